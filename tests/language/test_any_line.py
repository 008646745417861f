"""Random lines, of which many are requests: a well-formed one, with words then dropped, added or swapped."""

from random import Random

import pytest

from playground.contract.vocabulary import DEFAULT_VOCABULARY
from playground.language import Arrange, Context, Open, Press, Request, RuleChange, resolve, understand
from playground.language.lexicon import lexicon_of
from tests.support.wordings import BLOCKS, KITCHEN, PANEL, SORTING, TWO_ARMS

ANY_WORD = sorted(token.text for token in lexicon_of(DEFAULT_VOCABULARY).entries.values())
FORMS = (
    "put T in P|move T to P|take T and drop it on P|T goes in P|put T in P and T in P|put T on T|pick up T|sort T|"
    "put everything except T in P|empty P|empty P into P|swap T and T|stack T|unstack T|open P|close P|press T|"
    "press T before T|put it back|do T|put T in P but leave T alone|never move T|always do T first|T always go in P|"
    "never press T|how many T are in P|where is T|did you finish T"
)
WORDS = [
    (SORTING, "a red cube|the blue cube|the red ones|two cubes|them|the rest", "the red tray|the green bin|the table"),
    (KITCHEN, "the jam|a jar|the dirty jars|the pen|the plate|the others", "the shelf|the sink|the drawer|it"),
    (BLOCKS, "the red block|base|the top block|the cubes|a cube", "the mat|the table|the tower"),
    (TWO_ARMS, "the soda|a can|the cans", "the relay|the crate|the left arm|the dock with the left arm"),
    (PANEL, "sw1|button 2|the red button|all buttons|sw0 and sw4", "the table"),
]


def random_line(random, things, places):
    choices = {"T": things.split("|"), "P": places.split("|")}
    forms = [form for form in FORMS.split("|") if ("press" in form) == ("sw1" in things)]
    form = " then ".join(random.choices(forms, k=random.choice([1, 1, 1, 2])))
    words = " ".join(random.choice(choices.get(word, [word])) for word in form.split()).split()
    for _ in range(random.choice([0, 0, 1, 2])):
        at, other = random.randrange(len(words)), random.choice([*words, random.choice(ANY_WORD), "", "7", "é", "?"])
        words[at : at + random.randrange(2)] = [other]
    return " ".join(words)


def check(wish, scene, context):
    bans = [rule.subject for rule in context.rules if rule.kind == "ban" and rule.subject and not rule.place]
    match wish:
        case Press():
            assert not any(ban.holds(scene.button(wish.button)) for ban in bans)
        case Open():
            assert scene.place(wish.place).open is not None
        case Arrange():
            for quota in wish.quotas:
                assert 0 < quota.count <= len(quota.items) == len(set(quota.items))
                assert quota.location not in quota.items
                if quota.location not in (*scene.locations, *scene.grippers):
                    assert scene.kind_of(scene.item(quota.location)).stackable
                moving = [item for item in map(scene.item, quota.items) if item.location != quota.location]
                assert not any(ban.holds(item) for ban in bans for item in moving)


@pytest.mark.parametrize(("scene", "things", "places"), WORDS)
def test_no_line_raises_and_every_request_fits_the_scene_and_the_bans(scene, things, places):
    random, requests, context = Random(0), 0, Context()
    for number in range(LINES := 150):
        context = context if number % 8 else Context()
        meaning = understand(random_line(random, things, places), scene, context=context)
        if isinstance(meaning, RuleChange):
            context = context.but(rules=meaning.rules)
        if isinstance(meaning, Request):
            requests += 1
            for wish in meaning.wishes:
                check(wish, scene, context)
            assert resolve(meaning.order, scene, DEFAULT_VOCABULARY, context) == meaning
            context = meaning.context
    assert requests >= LINES // 8
