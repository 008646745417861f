"""What the robot says when it takes something on, gives it up, or is only spoken to."""

from collections.abc import Sequence

from playground.contract.wording import join
from playground.engine.board import Board
from playground.engine.state import StageRow, State
from playground.language import Rule, RuleChange, examples
from playground.language.meaning import Action
from playground.play.progress import opener_of, quoted
from playground.play.turns import Proposal, open_requests
from playground.world.scene import Scene


def acceptance(proposal: Proposal, state: State, undoing: StageRow | None) -> str:
    """What was understood, when it will be done, and whether the stage `undoing` will undo it again."""
    rows, first = proposal.preview.board.stages, proposal.preview.added[0]
    ahead = [row for row in rows[: rows.index(first)] if row.unfinished and row.origin != "completion"]
    words = [f"Understood: {proposal.asked.summary}"]
    if proposal.needs_no_work:
        words = [f"That {'will already be' if ahead else 'is already'} so: {proposal.asked.summary}"]
    elif len(ahead) > 1 and (opener := opener_of(rows, ahead[-1])) and opener.status != "waiting":
        words.append(f"I will first finish {quoted(opener.instruction or '')}")
    elif ahead:
        words.append("I will finish this checkpoint first." if len(ahead) == 1 else "It has to wait its turn.")
    replaced = {row.request for row in rows if row.cause == "replaced" and row.origin == "injected"}
    if dropped := [quoted(each.text) for each in open_requests(state) if each.id in replaced]:
        words.append(f"It takes the place of {join(dropped)}.")
    if undoing and (opener := opener_of(rows, undoing)):
        known = opener.request is not None or opener.id in {s.row.id for s in state.slots if s.row.status != "waiting"}
        work = quoted(opener.instruction or "") if known else "the work that follows"
        words.append(f'After that, {work} will undo it. To change the plan instead, begin with "actually".')
    return " ".join(words)


def rereading(proposal: Proposal) -> str:
    lead = "That is already so" if proposal.needs_no_work else "As things stand, that means"
    return f'Now for "{proposal.asked.text}". {lead}: {proposal.asked.summary}'


def withdrawal(text: str, scene: Scene) -> str:
    held = [item.name for item in scene.items if item.location in scene.grippers]
    return f'All right, I drop the request "{text}".' + (f" I am still holding {join(held)}." if held else "")


def stopping(state: State) -> str:
    left = join(quoted(each.text) for each in open_requests(state))
    return f'Stopped. Still to do: {left}. Say "carry on", or "never mind".' if left else "Stopped."


def rule_change(change: RuleChange, before: Sequence[Rule], board: Board) -> str:
    given = any(rule not in before for rule in change.rules)
    begun = {None, *(row.request for row in board.stages if row.calls)}
    at_work = any(row.unfinished and row.kind == "action" and row.request in begun for row in board.stages)
    return change.summary + (" That is for new requests, and not for the work in hand." if given and at_work else "")


def small_talk(action: Action, state: State, rules: Sequence[Rule]) -> str:
    """The answer to a greeting, to thanks, and to "what is this?", "what are the rules?" or "what can you do?"."""
    sentences = [f'"{each}"' for each in examples(state.scene, state.setup.vocabulary)]
    match action:
        case "greet":
            return " ".join(["Hello.", *(f"Try {each}." for each in sentences[:1])])
        case "thank":
            return "You are welcome."
        case "about":
            arms = "a simulated arm" if len(state.scene.robots) == 1 else f"{len(state.scene.robots)} simulated arms"
            return (
                f"This is Scenario Playground, and I am a robot with {arms}. My job is a list of checkpoints, and "
                "each is verified as I work. You can interrupt me at any time, with a request or a question."
            )
        case "rules":
            return (
                " ".join(rule.text for rule in rules) or 'There are no standing rules. To give one, say "from now on".'
            )
    commands = '"wait", "stop", "carry on", "never mind" and "undo that"'
    return f"Try {', '.join(sentences)}. I also follow {commands}." if sentences else f"I follow {commands}."
