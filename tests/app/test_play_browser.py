"""The Play page in a real browser, on a real server."""

import re
import signal

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from tests.support.app import running_app
from tests.support.browser import ROUGH_DRAWING, click_object, screen_point, viewer, wait_for_viewer
from tests.support.pages import PlayPage

FOUR_CUBES = "/?preset=four.Four"
FOUR = """
format: 1
name: Four
environment: color_sorting
scene: {colors: [red, blue], composition: {table: {red: 2, blue: 2}}}
stages:
"""
FOUR += "".join(
    f"  - type: SortByColorStage\n    arguments: {{n: {n}, instruction: {'Sort.' if n == 1 else 'none'},"
    " assignment: {red_tray: {red: 2}, blue_tray: {blue: 2}}}\n"
    for n in (1, 2, 3, 4)
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    (folder / "four.yaml").write_text(FOUR)
    with running_app(folder, "--scenarios", "four.yaml") as started:
        yield started


def test_sorting_by_clicking_and_typing_through_an_interruption(page, server):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.on("websocket", lambda socket: requests.append(socket.url.replace("ws:", "http:")))
    play = PlayPage(page, server.url + FOUR_CUBES)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")

    page.mouse.dblclick(*screen_point(page, "red_cube_1"))
    click_object(page, "red_tray", settled=False)
    play.sees("status", "Stage 2 of 4")
    play.at_step(2)
    play.type("move red_cube_2 to the red tray")
    play.sees("status", "2 of 3 needed")

    play.interrupt("Question")
    play.inject()
    play.sees("conversation", "How many cubes are on the table?")
    expect(page.get_by_role("radio", name="As robot")).to_be_checked()
    play.type("two")
    play.sees("status", "Stage 4 of 5")

    play.type('take(name="blue_cube_1")')
    play.interrupt("Extra request", "put red_cube_1 on the table")
    play.inject()
    play.type('put(target="blue_tray")')
    play.choose("Let the robot do it")
    play.sees("status", "Stage 6 of 6")
    play.type("sort all the cubes")
    play.ends("succeeded")
    assert all(url.startswith((server.url, f"blob:{server.url}", "data:")) for url in requests)


def test_held_work_is_shown_in_order_and_can_be_suspended_in_one_click_and_resumed(page, server):
    play = PlayPage(page, f"{server.url}/?preset=press_button.InterruptedSequence&seed=3")
    first, second, third = re.findall(r"sw\d", play.part("status").locator(".said").inner_text())
    click_object(page, first)
    play.sees("notices", "An interruption is waiting")
    click_object(page, second)
    play.sees("conversation", re.compile(rf"{first} is pressed.*{second}.*Wait!"))
    page.set_viewport_size({"width": 1280, "height": 720})
    expect(play.part("conversation").locator(".line").last).to_be_in_viewport()
    (urgent,) = re.findall(r"sw\d", play.part("status").locator(".said").inner_text())
    play.press("tool-press_button")
    page.get_by_role("menuitem", name=urgent).click()
    play.choose("Suspend and run this")
    play.choose("Resume")
    play.sees("status", "Stage 4 of 5")
    click_object(page, third)
    play.choose("Let the robot reply")
    play.ends("succeeded")


@pytest.mark.parametrize(
    ("kind", "words", "sign"),
    [
        ("Extra request", "put blue_cube_2 in the red tray", "blue_cube_2 is in red_tray"),
        ("Question", None, "cubes on the table"),
        ("Change of plan", "actually, put the red cubes in the blue tray", "red_cube_2 is in blue_tray"),
        ("Stop", None, "Understood."),
        ("World event", None, "A person puts"),
        ("Fault", None, "dropped the command"),
    ],
)
def test_each_kind_interrupts_a_running_skill_and_play_finishes_the_run(page, server, kind, words, sign):
    play = PlayPage(page, server.url + FOUR_CUBES, fast=False)
    play.type("sort_cubes()")
    play.button("pause").wait_for()
    dialog = play.interrupt(kind, words)
    expect(dialog).to_contain_text("The robot waits while this is open")
    play.inject()
    page.get_by_role("radio", name="4×").click()
    play.sees("conversation", sign, timeout=90_000)
    play.part("play").wait_for(timeout=90_000)
    if play.button("play").is_enabled():
        play.press("play")
    play.ends("succeeded")


OFF_SCRIPT = [
    "hello there",
    "what can you do?",
    "how many blocks are on the table",
    "could you put a blue block in the red bin please",
    "don't touch the red ones",
    "put the purple cube in the bin",
    "wait",
    "where is red cube 1?",
    "carry on",
    "asdf qwer",
    "![x](/x.png) <img src=x onerror=alert(1)>",
    "press sw3",
    "move it",
    "stop",
    "PICK UP THE LEFTMOST CUBE",
    "is the blue tray empty?",
    "undo that",
    "=1+1",
    "make me a coffee",
    "move a red cbue to the blue bowl",
]


def test_twenty_off_script_lines_leave_a_run_that_can_be_finished(page, server):
    play = PlayPage(page, server.url + FOUR_CUBES, fast=False)
    play.press("play")
    for number, line in enumerate(OFF_SCRIPT):
        if number < 2:
            expect(viewer(page)).not_to_have_attribute("data-playing", "")
        elif number == 4:
            page.get_by_role("radio", name="4×").click()
        play.type(line)
        if line == "undo that":
            play.settle()
        else:
            play.sees("conversation", line)
        expect(play.part("conversation").locator("img")).to_have_count(0)
    play.part("play").wait_for(timeout=90_000)
    if play.button("play").is_enabled():
        play.press("play")
    play.ends("succeeded")


def test_fail_read_rewind_branch_refresh_and_share(page, tmp_path):
    with running_app(tmp_path) as server:
        play = PlayPage(page, f"{server.url}/?preset=press_button.ButtonSequence")
        click_object(page, "sw1")
        play.sees("notices", 'The log check rejected press_button(id="sw1")')
        play.tab("Inspector")
        play.sees("inspection", re.compile(r"return -1.*Log\('sw1', function='press_button', stage_id=0\)"))
        for section, text in [("What an agent is shown", "cancel_current_action"), ("The source", "class Pressed")]:
            page.get_by_text(section).click()
            play.sees("history", text)
        play.choose("Undo")
        play.at_step(0)
        play.press("play")
        play.ends("succeeded")

        page.reload()
        play.ends("succeeded")
        play.tab("Branches")
        play.part("branch-rows").get_by_text("failed at step 1").click()
        play.ends("failed")
        play.part("branch-rows").get_by_text("succeeded at step 3").click()
        play.tab("Tool log")
        play.part("tool-log").get_by_text("sw0 is pressed").click()
        play.at_step(1)
        play.settle()
        box = play.part("timeline").locator(".bars .point").nth(2).bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=50)
        play.at_step(3)

        play.press("share")
        with page.expect_download() as download:
            page.get_by_role("button", name="Web page").click()
        download.value.save_as(shared := tmp_path / "run.html")
    page.goto(shared.as_uri())
    wait_for_viewer(page, webgl=True)
    page.get_by_role("button", name=re.compile("^(Play|Pause)")).wait_for()
    if page.get_by_role("button", name="Play", exact=True).count():
        page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_text("The run succeeded.")).to_be_visible()


def test_a_killed_server_comes_back_to_the_same_step_with_its_skill_held(page, tmp_path):
    with running_app(tmp_path) as server:
        play = PlayPage(page, f"{server.url}/?preset=color_sorting.QuestionWhileSorting")
        play.type("sort_cubes()")
        play.sees("notices", "the next call of sort_cubes, is held", timeout=60_000)
        server.stop(signal.SIGKILL)
        server.start()
        play.open(page.url)
        play.at_step(5)
        play.choose("Do this, then carry on")
        play.ends("succeeded")
        play.sees("conversation", "reaches the end of sort_cubes")


def test_two_tabs_do_not_affect_each_other_and_on_one_run_they_make_branches(page, server):
    one = PlayPage(page, f"{server.url}/?preset=press_button.ButtonSequence")
    one.type("press_button(sw0)")
    one.at_step(1)
    two = PlayPage(page.context.new_page(), page.url)
    two.type("press_button(sw4)")
    two.ends("failed")
    one.type("press_button(sw1)")
    one.sees("status", "Stage 3 of 3")
    two.page.reload()
    two.ends("failed")
    two.tab("Branches")
    expect(two.part("branch-rows").locator("tr")).to_have_count(2)


@pytest.mark.own_tab
def test_without_webgl_the_plan_appears_and_can_be_clicked(page, server):
    page.add_init_script(
        "const real = HTMLCanvasElement.prototype.getContext;"
        "HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {"
        "  return kind.startsWith('webgl') ? null : real.call(this, kind, ...rest); };"
    )
    play = PlayPage(page, server.url + FOUR_CUBES)
    for step, (trace, point) in enumerate([(1, 0), (0, 0)], 1):
        target = play.part("plan").locator(".scatterlayer .trace").nth(trace).locator(".point").nth(point)
        target.wait_for(state="attached")
        play.settle()
        box = target.bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=50)
        play.at_step(step)
    play.sees("conversation", "red_cube_1 is in red_tray")


def test_one_click_plays_the_demo_to_its_end(page, server):
    play = PlayPage(page, server.url)
    play.press("demo")
    expect(viewer(page)).to_contain_text("There are 2 cubes on the table.", timeout=90_000)
    play.sees("plain-progress", "Done: 4 of 4 cubes placed.", timeout=90_000)
    page.keyboard.press("i")
    expect(play.button("start-over")).to_be_disabled()
    expect(page.get_by_role("dialog")).to_contain_text("The user says")
    play.settle()
    page.keyboard.press("Escape")
    expect(play.button("start-over")).to_be_enabled()
    expect(page.get_by_role("dialog")).to_have_count(0)
    play.type("what is left to do?")
    expect(viewer(page)).to_contain_text("Nothing is left to do.")
    play.settle()
    page.keyboard.press("Escape")
    page.keyboard.press("s")
    play.sees("plain-progress", "0 of 4 cubes placed.")


def test_an_address_with_a_mistake_says_so_and_still_shows_a_scene(page, server):
    for query, cause in [
        ("preset=four.yaml", "no preset"),
        ("preset=four.Four&seed=x", "whole number"),
        ("run=nope", "no saved run"),
    ]:
        PlayPage(page, f"{server.url}/?{query}", fast=False).sees("notices", cause)


def test_an_idle_page_asks_for_no_rerun_until_the_theme_changes(page, server):
    """A rerun on a timer can make Streamlit drop the end of the one before it."""
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    play = PlayPage(page, server.url + FOUR_CUBES, fast=False)
    play.part("timeline").locator(".bars").wait_for()
    play.settle()
    sent.clear()
    for _ in range(2):
        with page.expect_response("**/catalog/version"):
            pass
    assert not any(BackMsg.FromString(frame).HasField("rerun_script") for frame in sent)
    page.emulate_media(color_scheme="dark")
    wait_for_viewer(page, theme="dark")


def test_a_foreseen_motion_starts_before_the_server_answers_and_none_starts_after_pause_or_undo(page, server):
    play = PlayPage(page, server.url + FOUR_CUBES, fast=False)
    wait_for_viewer(page, settled=True)
    viewer(page).evaluate(STOP_THE_CLOCK_AND_NOTE_PLAYING)
    page.mouse.move(*screen_point(page, "blue_cube_2"))
    expect(viewer(page)).to_have_attribute("data-ahead", re.compile("blue_cube_2"))
    click_object(page, "blue_cube_2")
    page.wait_for_function("window.played.length === 2", polling=50)
    play.press("play")
    expect(viewer(page)).to_have_attribute("data-ahead", "[null]")
    page.evaluate("window.now += 10000")  # which ends the motion
    page.wait_for_function("window.played.length === 4", polling=50)
    expect(viewer(page)).to_have_attribute("data-ahead", "[null]")
    play.press("pause")
    page.evaluate("window.now += 10000")
    play.at_step(2)
    wait_for_viewer(page, settled=True)
    assert [each == "ahead" for each in page.evaluate("window.played")] == [True, False, True, False]

    page.mouse.move(*(point := screen_point(page, "blue_cube_1")))
    expect(viewer(page)).to_have_attribute("data-ahead", re.compile("blue_cube_1"))
    page.evaluate(HOLD_MESSAGES)  # The server has yet to hear of the Undo when the click comes.
    play.press("undo")
    page.mouse.click(*point)
    assert page.evaluate("window.played.slice(4)") == []
    page.evaluate("window.release()")


HOLD_MESSAGES = """() => {
    const [send, held] = [WebSocket.prototype.send, []];
    WebSocket.prototype.send = function (message) { held.push([this, message.slice()]); };
    window.release = () => {
        WebSocket.prototype.send = send;
        for (const [socket, message] of held) socket.send(message);
    };
}"""


STOP_THE_CLOCK_AND_NOTE_PLAYING = """root => {
    window.now = performance.now();
    performance.now = () => window.now;
    window.played = [];
    new MutationObserver(() => {
        const { playing } = root.dataset;
        if (playing && playing !== window.played.at(-1)) window.played.push(playing);
    }).observe(root, { attributeFilter: ["data-playing"] });
}"""


@pytest.mark.own_tab
def test_a_move_that_is_typed_before_the_viewer_has_loaded_is_still_shown(page, server):
    held = []
    page.add_init_script(ROUGH_DRAWING)
    page.route("**/viewer/streamlit.js", lambda route: held.append(route))
    page.goto(f"{server.url}/?preset=press_button.ButtonSequence")
    (play := PlayPage(page)).type("press_button(sw0)")
    play.sees("scrubbing", "Step 0 of 1")
    held[0].continue_()
    play.at_step(1)
