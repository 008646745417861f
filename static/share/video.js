/** Making a video while the person watches, and saving it. The app and the exported page both show this. */

import { element } from "../viewer/dom.js";
import { record } from "./recording.js";

/** @import {Filming} from "./recording.js" */

/** @param {number} seconds */
const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/**
 * @param {HTMLElement} root Filled with the picture and how far it has got. It needs `video.css` and `viewer.css`.
 * @param {string} name Of the file, without its suffix.
 * @param {Filming} filming Its signal ends the recording, or lets go of the finished video.
 */
export async function makeVideo(root, name, filming) {
  const canvas = element("canvas", { role: "img", "aria-label": "The video, as it is recorded" });
  const [bar, words] = [element("progress", { "aria-label": "Recorded so far" }), element("span", {}, "Getting ready…")];
  const studio = element("div", { inert: "" });
  root.classList.add("video");
  root.replaceChildren(canvas, element("p", {}, bar, words), studio);
  try {
    const video = await record(canvas, studio, filming, (done, total) => {
      bar.value = done / total;
      words.textContent = `Recording, ${clock(done)} of ${clock(total)}. It waits while this tab is hidden.`;
    });
    const file = `${name}.${video.type.split("/")[1]}`;
    const link = element("a", { href: URL.createObjectURL(video), download: file }, file);
    filming.signal.addEventListener("abort", () => URL.revokeObjectURL(link.href));
    bar.value = 1;
    words.replaceChildren("Your video is ready: ", link, ` (${(video.size / 1e6).toFixed(1)} MB)`);
    link.click();
  } catch (error) {
    bar.remove();
    canvas.remove();
    words.textContent = `No video was made: ${error instanceof Error ? error.message : error}`;
  }
  words.role = "status";
}
