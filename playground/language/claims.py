"""Checking each statement of a reply against the scene, and whether together they answer a question about it."""

from dataclasses import dataclass, field

from playground.contract.questions import SceneQuestion, place_of_its_color
from playground.contract.wording import colors_of, join
from playground.language.lexicon import Token
from playground.language.places import has_label
from playground.language.statements import Mention, Statement
from playground.language.tree import Phrase
from playground.world.scene import Scene
from playground.world.things import Button, Item

Names = frozenset[str]

_BUTTON_STATES = {"pressed": "pressed", "count_pressed": "pressed", "released": "released"}
_LISTS = ("contents", "holding", "pressed", "released")
_COUNTS = ("count", "count_pressed", "count_buttons")
TOPICS = (*_LISTS, *_COUNTS, "where", "present", "color", "state", "open", "sorted")


@dataclass
class Claim:
    """A statement, read in one way."""

    statement: Statement
    is_true: bool | None = True
    """None where the words leave it open."""
    where: list[str] = field(default_factory=list)
    qualities: list[Token | str] = field(default_factory=list)
    pool: Names = frozenset()
    """The things that it speaks of."""
    found: Names = frozenset()
    """Those of them that are where it says, and as it says."""
    identified: Names = frozenset()
    """Those found that it tells apart from others, by name, colour or kind."""
    is_counted: bool = False


class ClaimChecker:
    def __init__(self, question: SceneQuestion, scene: Scene) -> None:
        self.question, self.scene = question, scene
        topic = question.topic
        self._things: dict[str, Item | Button] = {item.name: item for item in scene.items}
        self._things |= {button.name: button for button in scene.buttons}
        self._where = [question.location] if question.location else scene.grippers if topic == "holding" else []
        self._qualities: list[Token | str] = [_BUTTON_STATES[topic]] if topic in _BUTTON_STATES else []
        if topic in (*_BUTTON_STATES, "count_buttons"):
            self._pool = frozenset(button.name for button in scene.buttons if question.button in (None, button.name))
        else:
            anywhere = SceneQuestion(topic="present", cube=question.cube) if question.cube else question
            self._pool = frozenset(item.name for item in anywhere.but(location=None).items(scene))
        self._asked = self._meeting(self._pool, self._where, self._qualities)
        self.claims: list[Claim] = []

    def check(self, statements: list[Statement]) -> None:
        """Each statement is read as an answer to the question if that makes it true, and otherwise as it stands."""
        for statement in statements:
            readings = [self._claim(statement, as_an_answer) for as_an_answer in (True, False)]
            self.claims.append(min(readings, key=lambda claim: {True: 0, None: 1, False: 2}[claim.is_true]))

    def left_out(self) -> str:
        """What a list that should be whole lacks."""
        listed = frozenset().union(*(claim.identified for claim in self.claims)) & self._asked
        is_a_list = self.question.topic in _LISTS and not self.question.button
        is_whole = all(claim.found <= claim.identified for claim in self.claims if not claim.statement.negated)
        return join(sorted(self._asked - listed)) if is_a_list and listed and is_whole else ""

    def is_answered(self) -> bool:
        """Whether the claims, which are all true, give what the question asks for."""
        topic, asked, stated = self.question.topic, self._asked, self._stated()
        about = [claim for claim in stated if self._where in ([], claim.where) and claim.pool >= self._pool]
        if topic in ("open", "sorted"):
            aspect = {"sorted"} if topic == "sorted" else {"open", "closed"}
            return any(aspect.intersection(claim.qualities) for claim in about if topic == "sorted" or claim.where)
        if topic in ("where", "color", "state"):
            told = [claim.found for claim in stated if not claim.statement.negated and self._tells(topic, claim)]
            return bool(asked) and asked <= frozenset().union(*told)
        if self.question.cube or self.question.button:
            aspects = ["where"] if self._where else ["state"] if self.question.states or self._qualities else ["color"]
            about = [claim for claim in stated if claim.pool >= self._pool and self._tells(aspects[0], claim)]
            return any(not claim.statement.negated or self._where in ([], claim.where) for claim in about)
        if not asked:
            return any(claim.is_counted and not claim.found and self._has_the_qualities(claim) for claim in about)
        affirmed = [
            c for c in stated if self._where in ([], c.where) and self._has_the_qualities(c) and not c.statement.negated
        ]
        if topic == "present":
            return any(claim.found & asked for claim in affirmed)
        identified = frozenset().union(*(claim.identified for claim in affirmed))
        is_counted = topic in _COUNTS and any(claim.is_counted and claim.found == asked for claim in affirmed)
        return is_counted or identified & self._pool == asked

    def _stated(self) -> list[Claim]:
        """Without a heading such as "here is what is on the table:"."""
        headings = [claim.statement.parent for claim in self.claims]
        return [c for c in self.claims if c.statement.mentions or not any(c.statement is each for each in headings)]

    def _has_the_qualities(self, claim: Claim) -> bool:
        return all(quality in claim.qualities for quality in self._qualities)

    def _tells(self, aspect: str, claim: Claim) -> bool:
        if aspect == "where":
            return len(claim.where) == 1
        phrases = [mention.phrase for mention in claim.statement.mentions]
        words = [quality for quality in claim.qualities if isinstance(quality, Token)]
        if aspect == "color":
            return any(word.has("hue") for word in words) or any(phrase.colors for phrase in phrases)
        return len(words) < len(claim.qualities) or any(word.has("trait") for word in words)

    def _claim(self, statement: Statement, as_an_answer: bool) -> Claim:
        parent = next((claim for claim in self.claims if claim.statement is statement.parent), None)
        previous = self.claims[-1] if self.claims else None
        if statement.unread or (parent and parent.is_true is None):
            return Claim(statement, None)
        claim = Claim(statement, True, statement.where, statement.qualities)
        elided = previous if statement.has_verb and not statement.has_conditions else None
        if source := parent or (elided if all(each.quantity != "it" for each in statement.mentions) else None):
            claim.where, claim.qualities = claim.where or source.where, claim.qualities or source.qualities
        is_a_fragment = not statement.has_verb and all(each.count is None for each in statement.mentions)
        is_bare = not (claim.where or claim.qualities) and (
            is_a_fragment or all(each.quantity == "all" for each in statement.mentions)
        )
        if (as_an_answer or is_bare) and not any(mention.restriction for mention in statement.mentions):
            counts = any(mention.quantity == "exactly" for mention in statement.mentions)
            claim.where = claim.where or (self._where if counts or not claim.qualities else [])
            claim.qualities = claim.qualities or self._qualities
        if {"open", "closed"}.intersection(claim.qualities):
            return self._about_a_drawer(claim)
        scope = parent.pool if parent and parent.statement.mentions else self._pool if as_an_answer else None
        earlier = previous.found or previous.pool if previous and previous.pool else self._asked or self._pool
        mentions = statement.mentions or [Mention(Phrase(marks={"it"}), "it")]
        truths = [self._add(claim, mention, scope, earlier) for mention in mentions]
        is_exhaustive = statement.only and not statement.negated and all(each.count is None for each in mentions)
        if is_exhaustive and (claim.where or claim.qualities or parent):
            everything = self._meeting(scope or frozenset(self._things), claim.where, claim.qualities)
            truths.append(everything <= claim.found)
        claim.is_true = False if False in truths else None if None in truths else True
        return claim

    def _about_a_drawer(self, claim: Claim) -> Claim:
        statement, claim.where = claim.statement, claim.where or self._where
        states = {self.scene.objects.get(name) for name in claim.where}
        is_plain = len(claim.qualities) == 1 and all(mention.quantity == "it" for mention in statement.mentions)
        claim.is_true = (states == set(claim.qualities)) != statement.negated if is_plain and len(states) == 1 else None
        claim.pool = self._pool
        return claim

    def _add(self, claim: Claim, mention: Mention, scope: Names | None, earlier: Names) -> bool | None:
        """Adds what one mention speaks of to the claim. Returns whether the claim is true of it."""
        phrase, statement = mention.phrase, claim.statement
        pool = self._spoken_of(mention, scope, earlier)
        meeting = self._meeting(pool, claim.where, claim.qualities)
        says_none = statement.negated and mention.quantity == "some"
        found = pool - meeting if statement.negated and not says_none else meeting
        is_one_of_many = mention.quantity == "some" and not phrase.has("plural") and len(found) > 1
        narrows = (
            phrase.colors or phrase.traits or phrase.labels or (phrase.noun and phrase.noun.among != self._all(pool))
        )
        claim.pool |= pool
        claim.found |= frozenset(sorted(found)[:1]) if is_one_of_many else found
        claim.is_counted = claim.is_counted or mention.count is not None or says_none
        if (narrows or (phrase.noun and phrase.noun.has("name"))) and not statement.negated:
            claim.identified |= frozenset(sorted(found)[:1]) if is_one_of_many else found
        if mention.quantity == "exactly":
            if statement.negated and not mention.count:  # "It is not empty."
                claim.found, claim.is_counted = meeting, False
                return bool(meeting)
            is_a_part = len(found) > (mention.count or 0) > 0 and not (statement.only or self._is_asked(found))
            is_a_part = is_a_part and statement.has_conditions
            return None if is_a_part else len(found) == mention.count and mention.out_of in (None, len(pool))
        if mention.quantity == "some":
            return bool(found) != says_none
        if not pool or mention.count not in (None, len(pool)):
            return False
        is_vague = not (phrase.has("plural", "all", "them", "both") or mention.count) or statement.negated
        if "sorted" in claim.qualities and statement.negated:
            return bool(found)
        return None if found and found != pool and is_vague else found == pool

    def _is_asked(self, found: Names) -> bool:
        return found <= self._asked

    def _all(self, pool: Names) -> Names:
        """Every item, or every button: whichever `pool` holds."""
        buttons = frozenset(button.name for button in self.scene.buttons)
        return buttons if pool & buttons else frozenset(self._things) - buttons

    def _spoken_of(self, mention: Mention, scope: Names | None, earlier: Names) -> Names:
        phrase = mention.phrase
        if mention.quantity == "it" or (phrase.has("them", "both") and not phrase.noun and not phrase.colors):
            return earlier
        is_named = bool(phrase.labels) or (phrase.noun is not None and phrase.noun.has("name"))
        is_a_denial = mention.count == 0 and (phrase.noun is not None or phrase.has("everything"))
        pool = phrase.noun.among if phrase.noun else self._all(self._pool)
        if phrase.has("other"):
            pool = pool.difference(*(claim.found for claim in self.claims))
        elif scope is not None and not (is_named or is_a_denial):
            pool &= scope
        qualities: list[Token | str] = [*phrase.traits, *(phrase.marks & {"pressed", "released"})]
        pool = frozenset(name for name in self._meeting(pool, [], qualities) if has_label(name, phrase))
        pool = frozenset(name for name in pool if not phrase.colors or colors_of(self._things[name]) & {*phrase.colors})
        restriction = mention.restriction or Statement()
        return self._meeting(pool, restriction.where, restriction.qualities)

    def _meeting(self, names: Names, where: list[str], qualities: list[Token | str]) -> Names:
        located = [name for name in names if not where or any(self.scene.is_at(name, each) for each in where)]
        return frozenset(name for name in located if all(self._is(self._things[name], each) for each in qualities))

    def _is(self, thing: Item | Button, quality: Token | str) -> bool:
        if isinstance(quality, Token):
            states = thing.states.items() if isinstance(thing, Item) else {}.items()
            return quality.value in colors_of(thing) or any(state in states for state in quality.states)
        if isinstance(thing, Button):
            return quality == self.scene.objects[thing.name]
        return quality == "sorted" and place_of_its_color(thing, self.scene) in (None, self.scene.place_of(thing.name))
