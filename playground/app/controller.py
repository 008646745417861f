"""One tab's run, and all that the page does to it. It never calls Streamlit, so no rerun cuts a change in half."""

from playground.agents.agent import Decision
from playground.app.clicks import CallsOn, meaning_of_click
from playground.app.live_run import LiveRun
from playground.app.viewer import Click
from playground.engine.moves import Call, JointCalls, Move, Reply
from playground.engine.run import Node
from playground.engine.syntax import looks_like_call, parse_calls
from playground.language import Rule
from playground.play.interruptions import Preview
from playground.runs import clips_of


class PlayController(LiveRun):
    # Moves by hand

    def make(self, *moves: Move) -> None:
        if not self._repeats.is_repeat(moves):
            with self.acting(moves):
                for move in moves:
                    self._by_hand(move)

    def choose(self, call: Call) -> None:
        if not self._repeats.is_repeat(call):
            with self.acting(call):
                self._call_or_offer(call)

    def click(self, click: Click) -> None:
        if not self._repeats.is_repeat(("click", click.name)):
            with self.acting(("click", click.name)):
                meaning = meaning_of_click(self.session.state, click.name)
                if isinstance(meaning, CallsOn):
                    self.calls_on = meaning
                else:
                    self._call_or_offer(meaning)

    def enter(self, text: str) -> None:
        """A line from the command bar. A tool call is always the robot's."""
        with self.acting(text):
            if looks_like_call(text):
                self._call_or_offer(parse_calls(text, self.session.state.setup))
            elif self.speaker == "robot":
                self._by_hand(Reply(text=text))
            elif back := self.session.hear(text, self.shown):
                self.go_to(self.session.before_last_request() if back == "undo" else self.on_branch(0))

    def say(self, text: str) -> None:
        """A line as the user, whoever the bar was speaking as."""
        self.speaker = "user"
        self.enter(text)

    def say_example(self, text: str) -> None:
        if not self._repeats.is_repeat(text):
            self.say(text)

    def override(self, verdict: str) -> None:
        with self.acting():
            self.session.override(verdict)

    def set_interrupting(self, is_open: bool) -> None:
        with self._lock:
            self.interrupting = is_open
            with self._reporting():
                self.session.catch_up()
            self._drive()

    def inject(self, preview: Preview, *, robot_serves: bool) -> None:
        if self.interrupting:  # A second click finds the dialog closed.
            with self.acting():
                self.interrupting = False
                self.session.inject(preview, robot_serves=robot_serves)

    def withdraw(self, injection: int) -> None:
        with self.acting():
            self.session.withdraw(injection)

    def lift(self, rule: Rule) -> None:
        with self.acting():
            self.session.lift(rule)

    # Leaving it to the robot

    def step_once(self) -> None:
        with self.acting():
            self.driver.pause()
            if self.waiting is None:
                self.session.catch_up()
                self._asker.ask(self.driver.agent)

    def serve(self) -> None:
        """Let the robot do what the user has just asked, and then go back to its work."""
        with self.acting():
            self.driver.serve_active()

    def play(self, until: int | None = None) -> None:
        if not self._repeats.is_repeat("play or pause"):  # Each takes the other's place, under the pointer.
            with self.acting("play or pause"):
                self._reading_pause_due = False
                self.driver.play(until)

    def pause(self) -> None:
        if not self._repeats.is_repeat("play or pause"):
            with self.acting("play or pause"):
                self._halt()

    # Time travel

    def go_to(self, node: Node, *, replay: bool = False, towards: Node | None = None) -> None:
        """Show another step, and play on from there. `towards` chooses among the branches that go on from it."""
        with self.acting():
            self._halt()
            self.session.go_to(node)
            self._driving = False
            self.tip = self.saved.run.branch_end(node, towards or self.tip)
            self._save()
            self.playback.cut_to(node)
            if replay:
                self.playback.add(node, clips_of(node, self.services.world))

    def go_to_id(self, node_id: str, *, replay: bool = False) -> None:
        """As `go_to`, for an id that the browser sent."""
        if node := next((each for each in self.saved.run.nodes if str(each.id) == node_id), None):
            self.go_to(node, replay=replay)

    def undo(self) -> None:
        self.go_to(self.session.before_last_move())

    def redo(self) -> None:
        self.go_to(self.on_branch(self.session.head.depth + 1), replay=True)

    def start_over(self) -> None:
        self.go_to(self.on_branch(0))

    def _call_or_offer(self, call: Call | JointCalls) -> None:
        state = self.session.state
        known = isinstance(call, JointCalls) or call.name in {*state.setup.tools, *state.setup.skills}
        if (state.held or state.running) and known:
            self._halt()
            self.offered, self._driving = call, False
        else:
            self._by_hand(call)

    def _by_hand(self, move: Move) -> None:
        if self._asker.needs_remote_judge(move):
            self._halt()
            self._asker.make(Decision(move), "person")
        else:
            self.driver.by_hand(move)
            self._asker.waiting = None
