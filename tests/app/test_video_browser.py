"""The video of a branch, recorded by a real browser and then played in it."""

from base64 import b64encode

from playwright.sync_api import expect

from tests.support.app import running_app
from tests.support.pages import PlayPage

# The length, and the colours in the first and the last frame at points of `static/share/picture.js`'s layout.
WATCH = """async (encoded) => {
    const video = document.createElement("video");
    video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0))]));
    await new Promise((resolve, reject) => ([video.onloadeddata, video.onerror] = [resolve, reject]));
    const pen = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext("2d");
    video.muted = true;
    const frameAt = async (time) => {  // Played up to, since "seeked" can come before the frame does.
        await new Promise((resolve) => ([video.onseeked, video.currentTime] = [resolve, Math.max(0, time - 0.7)]));
        await video.play();
        while (video.currentTime < time && !video.ended) await new Promise((resolve) => setTimeout(resolve, 20));
        video.pause();
        pen.drawImage(video, 0, 0);
        const isBlue = (x, y) => { const [red, , blue] = pen.getImageData(x, y, 1, 1).data; return blue > red + 80; };
        return { caption: isBlue(640, 584), bar: [900, 1200].map((x) => isBlue(x, 694)) };
    };
    const [first, last] = [await frameAt(0.2), await frameAt(video.duration)];
    return { size: [video.videoWidth, video.videoHeight], seconds: video.currentTime, first, last };
}"""


def test_share_gives_a_video_with_the_branchs_captions_and_progress(page, tmp_path):
    with running_app(tmp_path) as server:
        play = PlayPage(page, f"{server.url}/?preset=press_button.ButtonSequence")
        play.type("press_button(sw0)")
        play.at_step(1)
        play.press("share")
        with page.expect_download(timeout=90_000) as download:
            play.press("video")
        expect(page.get_by_role("dialog")).to_contain_text(f"Your video is ready: {download.value.suggested_filename}")
        video = page.evaluate(WATCH, b64encode(download.value.path().read_bytes()).decode())
    assert video["size"] == [1280, 720] and video["seconds"] > 3
    assert video["first"] == {"caption": True, "bar": [False, False]}
    assert video["last"] == {"caption": False, "bar": [True, False]}
