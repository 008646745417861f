"""Fixtures for every test: a data folder of its own, and a real Chromium for those that ask for `page`."""

import os
import signal
import sys

import pytest

from playground.magma import installation
from tests.support.browser import ROUGH_DRAWING, VIEWPORT, find_chromium, open_chromium


def pytest_configure():
    """A shell's background job ignores Ctrl-C, and would hand that down to the programs that tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.browser)


def pytest_runtest_setup(item):
    if item.get_closest_marker("magma") and not installation.is_installed():
        skip_unless_in_ci(f"MAGMA is not installed (`{installation.INSTALL_COMMAND}` adds it)")


def skip_unless_in_ci(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI does not skip such tests", pytrace=False)
    pytest.skip(reason)


@pytest.fixture(autouse=True)
def playground_home(tmp_path_factory, monkeypatch):
    """No test touches the user's runs."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PLAYGROUND_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def own_main(monkeypatch):
    """Streamlit's AppTest leaves its script as `__main__`, which a later test's worker processes would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        skip_unless_in_ci("there is no Chromium on PATH")
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)  # as long as an action waits; software drawing on a busy machine is slow
    with open_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def shared_tab(browser):
    """A tab that has seen the app loads it in a third of the time."""
    with browser.new_context(viewport=VIEWPORT, device_scale_factor=0.5) as context:
        context.add_init_script(ROUGH_DRAWING)
        yield context.new_page()


@pytest.fixture
def page(browser, request):
    """A blank tab. Mark a test `own_tab` if it changes the browser, or looks at the 3D picture."""
    if request.node.get_closest_marker("own_tab"):
        with browser.new_context(viewport=VIEWPORT) as context:
            yield context.new_page()
        return
    yield (tab := request.getfixturevalue("shared_tab"))
    for other in tab.context.pages[1:]:
        other.close()
    tab.context.clear_cookies()
    tab.set_viewport_size(VIEWPORT)
    tab.emulate_media(color_scheme="light")
    with tab.expect_navigation():  # Unlike goto, this keeps the tab's process, which holds the compiled scripts.
        tab.evaluate("try { localStorage.clear() } catch {} location.replace('about:blank')")
