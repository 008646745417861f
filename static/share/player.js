/** Plays the branch that `playground/runs/share.py` wrote into this page. */

import { createViewer } from "../viewer/viewer.js";
import { motion, reading, unpack } from "./steps.js";
import { makeVideo } from "./video.js";

/** @import {Shot} from "../viewer/types.js" */

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
/** @type {(id: string) => Uint8Array<ArrayBuffer>} */
const bytesIn = (id) => Uint8Array.from(atob(byId(id).textContent), (character) => character.charCodeAt(0));

const branch = await unpack(bytesIn("steps-data"));
const { looks, steps } = branch;
const models = { bundle: bytesIn("robot-data"), loadMesh: async (/** @type {string} */ id) => bytesIn(`mesh-${id}`) };
const last = steps.length - 1;
const darkness = matchMedia("(prefers-color-scheme: dark)");
/** @type {HTMLElement[]} */
const lines = [...byId("conversation").children];

/** The step that the panels show. The scene may be on its way to the next. */
let position = 0;
let playing = false;
let scene = steps[0].scene;
/** What the viewer is playing, and what follows it. @type {{shot: Shot, done: () => void} | undefined} */
let current;
let shotsMade = 0;

const viewer = createViewer(byId("scene"), {
  ...models,
  // Later, since the viewer may say this in the middle of an update.
  onShown: (number) => queueMicrotask(() => current?.shot.number === number && current.done()),
});

function draw() {
  const { speech, marks } = steps[position];
  const [shots, speed] = [current ? [current.shot] : [], Number(byId("speed").value)];
  byId("play").textContent = playing ? "Pause" : position === last && last > 0 ? "Replay" : "Play";
  viewer.update({ looks, scene, shots, speed, marks, caption: speech, dark: darkness.matches });
}

/** @param {number} step */
function goTo(step) {
  position = Math.max(0, Math.min(step, last));
  [scene, current] = [steps[position].scene, undefined];
  byId("scrubber").value = position;
  byId("position").textContent = `Step ${position} of ${last}`;
  byId("status").textContent = steps[position].status;
  for (const playhead of document.querySelectorAll(".playhead")) {
    for (const end of ["x1", "x2"]) playhead.setAttribute(end, `${(100 * position) / Math.max(last, 1)}%`);
  }
  for (const line of lines) line.classList.toggle("later", Number(line.dataset.step) > position);
  const [list, latest] = [byId("conversation"), lines.findLast((line) => !line.classList.contains("later"))];
  if (latest) list.scrollTop = latest.offsetTop + latest.offsetHeight - 0.8 * list.clientHeight;
}

/** @param {Omit<Shot, "number">} shot @param {() => void} done */
function shoot(shot, done) {
  current = { shot: { ...shot, number: ++shotsMade }, done };
  draw();
}

function readThenAdvance() {
  if (position === last) return rest(last);
  shoot(reading(steps[position]), advance);
}

function advance() {
  shoot(motion(steps[position], steps[position + 1]), () => {
    goTo(position + 1);
    readThenAdvance();
  });
}

/** @param {number} step */
function rest(step) {
  playing = false;
  goTo(step);
  draw();
}

function playOrPause() {
  playing = !playing && last > 0;
  if (playing && position < last) return advance();
  if (playing) {
    goTo(0);
    return readThenAdvance();
  }
  const frame = viewer.frame();
  if (frame) scene = { things: frame.things, robots: frame.robots };
  current = undefined;
  draw();
}

function film() {
  const [dialog, stopper] = [byId("filming"), new AbortController()];
  rest(position);
  dialog.onclose = () => stopper.abort();
  dialog.showModal();
  const speed = Number(byId("speed").value);
  makeVideo(byId("film"), branch.title, { branch, ...models, speed, dark: darkness.matches, signal: stopper.signal });
}

byId("video").addEventListener("click", film);
byId("close").addEventListener("click", () => byId("filming").close());
byId("play").addEventListener("click", playOrPause);
byId("back").addEventListener("click", () => rest(position - 1));
byId("forward").addEventListener("click", () => rest(position + 1));
byId("scrubber").addEventListener("input", () => rest(byId("scrubber").valueAsNumber));
byId("speed").addEventListener("change", draw);
darkness.addEventListener("change", draw);
for (const line of lines) line.addEventListener("click", () => rest(Number(line.dataset.step)));
for (const plot of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".plot"))) {
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.children[0].getBoundingClientRect();
    rest(Math.round((last * (clientX - left)) / width));
  });
}
for (const control of document.querySelectorAll(".controls :disabled")) control.removeAttribute("disabled");
rest(0);
