"""Playing a run's recorded moves against today's code. No judge or agent is ever asked."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from playground.catalog import Catalog
from playground.catalog.source import Source
from playground.contract.wording import counted
from playground.engine.moves import Reply, Ruling
from playground.engine.run import Node, Run, node_of
from playground.engine.turn import RefusedError
from playground.runs.differences import Difference, first_difference
from playground.runs.reopening import RecordedWorld, failure_of
from playground.runs.runfile import parse, read_file
from playground.runs.saved import Restart, SavedRun
from playground.runs.scene_differences import same_poses
from playground.world.physics import PHYSICS


@dataclass(frozen=True)
class ReplayReport:
    played: SavedRun
    """The same moves on today's code. Its head is as far towards the recorded head as they got."""
    differences: tuple[Difference, ...]
    """The first on each branch that has one, earliest first."""
    steps: int
    """The recorded moves, on all branches."""
    branches: int
    dropped: int
    """Recorded moves that could not be made, or that follow such a move."""
    errors: tuple[Difference, ...]
    """Each move at which today's code raised."""
    stale: tuple[Difference, ...]
    """Each recorded verdict on a reply whose expected answer has changed."""

    @property
    def reached(self) -> Node:
        """As far towards the recorded tip as the moves got."""
        return self.played.chosen or self.played.tip

    @property
    def matches(self) -> bool:
        return not self.differences

    def __str__(self) -> str:
        played = f"{counted(self.steps, 'step')} on {counted(self.branches, 'branch')}"
        if self.matches:
            return f"Every verdict matches: {played}."
        return "\n".join([f"The replay of {played} differs.", *map(str, self.differences)])


def replay(
    saved: SavedRun, catalog: Catalog, against: Source | None = None, *, only_head: bool = False
) -> ReplayReport:
    """Check every branch, or only the way to the head. Raises ScenarioError only if the scenario cannot be started."""
    run, twins = _starts(saved, catalog, against)
    differences, errors, stale = [], [], []
    parted: set[int] = set()
    nodes = saved.head.path() if only_head else saved.run.nodes
    for old in nodes:
        difference = None
        if old.parent is None:
            difference = first_difference(old, twins[old.id])
        elif old.move and (parent := twins.get(old.parent.id)):
            try:
                twins[old.id], _ = run.grow(parent, old.move, RecordedWorld(old.motions, PHYSICS), old.note)
            except Exception as error:
                difference = failure_of(old, error)
                errors += [] if isinstance(error, RefusedError) else [difference]
            else:
                outdated = _stale_verdict(old, old.parent, parent)
                stale += [outdated] if outdated else []
                difference = outdated or first_difference(old, twins[old.id])
        if old.parent and old.parent.id in parted:
            parted.add(old.id)
        elif difference:
            parted.add(old.id)
            differences.append(difference)
    head, reached = (next(twins[n.id] for n in aim.ancestry() if n.id in twins) for aim in (saved.head, saved.tip))
    return ReplayReport(
        played=SavedRun(against or saved.source_of(saved.run.root), run, head, saved.name, chosen=reached),
        differences=tuple(sorted(differences, key=lambda each: each.step)),
        steps=sum(node.parent is not None for node in nodes),
        branches=1 if only_head else len(saved.run.leaves()),
        dropped=sum(node.id not in twins for node in nodes),
        errors=tuple(errors),
        stale=tuple(stale),
    )


def carry_on(saved: SavedRun, report: ReplayReport) -> Node:
    """Add the replayed head's branch to `saved.run`, beside the old steps. Returns its end, to save and play on from.

    Steps that the run already holds are shared. If the very first differs, the branch gets a root of its own.
    """
    run, (first, *later) = saved.run, report.played.head.path()
    source = report.played.source_of(first)
    roots = (node for node in run.nodes if node.parent is None and saved.source_of(node) == source)
    at = _same_among(roots, first) or run.add(Restart(**{**vars(first), "id": len(run.nodes), "source": source}))
    for node in later:
        at = _same_among(run.children(at), node) or run.add(replace(node, id=len(run.nodes), parent=at))
    return at


def assert_replays(path: str | PathLike[str], scenarios: Iterable[str | PathLike[str]] = ()) -> None:
    """For pytest: fail, with the step and the field, unless the run file replays as it was recorded."""
    __tracebackhide__ = True
    report = replay(as_recorded(read_file(Path(path))), Catalog([Path(each) for each in scenarios]))
    if not report.matches:
        raise AssertionError(f"{Path(path)}: {report}")


def as_recorded(data: bytes) -> SavedRun:
    """A run file's steps just as they were stored, for viewing or replaying. It needs no scenario's code."""
    return parse(data).as_recorded()


def _starts(saved: SavedRun, catalog: Catalog, against: Source | None) -> tuple[Run, dict[int, Node]]:
    """A new run with a root for each source that `saved` has, and the root that stands for each recorded one."""
    source = against or saved.source_of(saved.run.root)
    run = Run.starting_with(catalog.start(source))
    started, twins = [(source, run.root)], {}
    for old in (node for node in saved.run.nodes if node.parent is None):
        source = against or saved.source_of(old)
        root = next((node for known, node in started if known == source), None)
        if root is None:
            first = node_of(catalog.start(source), len(run.nodes), None, None, old.note)
            started.append((source, root := run.add(Restart(**vars(first), source=source))))
        twins[old.id] = root
    return run, twins


def _stale_verdict(old: Node, old_parent: Node, new_parent: Node) -> Difference | None:
    was, now = old_parent.board.expected_answer, new_parent.board.expected_answer
    if isinstance(old.move, Reply | Ruling) and old.move.verdict and was and now and was != now:
        return Difference.at(old, "the expected answer", f'"{was}"', f'"{now}", so the recorded verdict is stale')
    return None


def _same_among(nodes: Iterable[Node], new: Node) -> Node | None:
    shown = (new.move, new.note, new.events, new.board)
    alike = (old for old in nodes if old.state and (old.move, old.note, old.events, old.board) == shown)
    return next((old for old in alike if same_poses(old.scene, new.scene)), None)
