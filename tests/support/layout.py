"""Measuring what is in sight on a page."""

from itertools import combinations

# An observer's ratio allows for the window and for every box that scrolls or clips on the way to it.
_SHARES_IN_SIGHT = """(elements) => Promise.all(elements.map((element) => new Promise((resolve) => {
    const observer = new IntersectionObserver(([seen]) => { observer.disconnect(); resolve(seen.intersectionRatio); });
    observer.observe(element);
})))"""


def cut_off(page, selectors):
    """Those that match nothing, or something that is not wholly in sight."""
    shares = {each: page.locator(f"{each} >> visible=true").evaluate_all(_SHARES_IN_SIGHT) for each in selectors}
    return [selector for selector, found in shares.items() if min(found, default=0) < 0.97]


def overlapping(labels):
    """The pairs of texts whose boxes share more than their margins."""
    boxes = labels.evaluate_all("all => all.map((label) => [label.textContent, label.getBoundingClientRect()])")
    return [
        (first, second)
        for (first, a), (second, b) in combinations(boxes, 2)
        if min(a["right"], b["right"]) - max(a["left"], b["left"]) > 1
        and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 3
    ]


def scrolls(page):
    """Whether the app's main area scrolls sideways, and whether it scrolls down."""
    main = page.get_by_test_id("stMain")
    return tuple(main.evaluate("main => [main.scrollWidth > main.clientWidth, main.scrollHeight > main.clientHeight]"))
