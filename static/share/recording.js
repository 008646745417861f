/** Plays a branch onto a canvas, and records that with the browser's own encoder. */

import { timelineOf } from "../viewer/timeline.js";
import { createViewer } from "../viewer/viewer.js";
import { paint, SIZE } from "./picture.js";
import { motion, reading } from "./steps.js";

/** @import {Bytes} from "../viewer/bundle.js" */
/** @import {Frame} from "../viewer/types.js" */
/** @import {Branch, Step} from "./steps.js" */
/**
 * @typedef {object} Filming
 * @property {Branch} branch
 * @property {Bytes | Promise<Bytes>} bundle
 * @property {(id: string) => Promise<Bytes>} loadMesh
 * @property {number} speed Of the motions. Words get their time to be read at any speed.
 * @property {boolean} dark
 * @property {AbortSignal} signal
 */

/** The first that the browser can write is used. H.264 in MP4 plays in the most places. */
const FORMATS = ["video/mp4;codecs=avc1", "video/webm;codecs=vp8", "video/webm", "video/mp4"];
const FRAMES_PER_SECOND = 30;
/** In seconds. A computer that draws more slowly takes longer over the video. */
const LONGEST_FRAME = 1 / 12;
const BITS_PER_SECOND = 2_500_000;
/** Seconds for which the first and the last step stay up, at least. */
const STILLS = { first: 1, last: 2 };

/** What the video shows, in order. @param {Step[]} steps @param {Branch["looks"]} looks @param {number} speed */
function takesOf(steps, looks, speed) {
  return steps.flatMap((step, index) => {
    const least = index === steps.length - 1 ? STILLS.last : index ? 0 : STILLS.first;
    const still = { step, caption: step.speech, seconds: Math.max(reading(step).hold, least), moves: false, at: () => step.scene };
    if (!index) return [still];
    const from = steps[index - 1];
    const { seconds, moves, at } = timelineOf({ ...motion(from, step), number: index }, looks);
    const moving = { step: from, caption: from.speech, seconds: seconds / speed, moves, at: (/** @type {number} */ time) => at(time * speed) };
    return [moving, still];
  }).filter(({ seconds }) => seconds > 0);
}

/**
 * @param {HTMLCanvasElement} canvas Shows the video as it is made.
 * @param {HTMLElement} studio An element out of sight, for the 3D view. `viewer.css` must apply to it.
 * @param {Filming} filming
 * @param {(done: number, total: number) => void} onProgress In seconds.
 * @returns {Promise<Blob>}
 */
export async function record(canvas, studio, { branch, bundle, loadMesh, speed, dark, signal }, onProgress) {
  const mimeType = FORMATS.find((format) => globalThis.MediaRecorder?.isTypeSupported(format));
  if (!mimeType) throw new Error("this browser cannot record video.");
  const { title, looks, steps } = branch;
  const takes = takesOf(steps, looks, speed);
  const total = takes.reduce((sum, { seconds }) => sum + seconds, 0);
  [canvas.width, canvas.height] = [SIZE.width, SIZE.height];
  studio.style.cssText = `position:fixed;top:0;left:-${2 * SIZE.width}px;width:${SIZE.width}px;height:${SIZE.height - SIZE.strip}px`;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

  /** The frame that is being waited for. @type {{drawn: () => void, failed: (error: unknown) => void} | undefined} */
  let awaited;
  /** @type {unknown} */
  let problem;
  /** @param {unknown} error */
  const fail = (error) => awaited?.failed((problem ??= error));
  const meshes = new Set(Object.values(looks).flatMap(({ pieces }) => pieces.flatMap(({ mesh }) => mesh ?? [])));
  const files = new Map([...meshes].map((id) => [id, loadMesh(id)]));
  await Promise.allSettled(files.values());
  const viewer = createViewer(studio, {
    bundle,
    loadMesh: (id) => files.get(id) ?? loadMesh(id),
    onDrawn: () => awaited?.drawn(),
    onWebGL: (webgl) => webgl || fail(new Error("this browser is not drawing 3D scenes.")),
  });
  /** @type {(take: typeof takes[number], frame: Frame) => Promise<void>} */
  const show = ({ step, caption }, frame) =>
    new Promise((resolve, failed) => {
      if (problem || signal.aborted) return failed(problem ?? signal.reason);
      awaited = { failed, drawn: () => resolve(paint(pen, studio, { title, step, frame, caption, dark })) };
      viewer.update({ looks, scene: frame, marks: step.marks, caption, dark });
    });
  /** The recorder takes a frame only when the canvas is drawn on. */
  const repeat = async () => {
    await new Promise((resolve) => requestAnimationFrame(resolve));
    if (problem) throw problem;
    pen.drawImage(canvas, 0, 0);
  };

  const stream = canvas.captureStream(FRAMES_PER_SECOND);
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: BITS_PER_SECOND });
  /** @type {Blob[]} */
  const chunks = [];
  const stopped = new Promise((resolve) => (recorder.onstop = resolve));
  recorder.ondataavailable = ({ data }) => chunks.push(data);
  recorder.onerror = () => fail(new Error("the browser's video encoder failed."));

  // The recorder and the video's clock stop together: for a hidden tab, which draws nothing, and for a slow frame.
  let [heldAt, heldFor, drawingSlowly] = [0, 0, false];
  const now = () => ((recorder.state === "paused" ? heldAt : performance.now()) - heldFor) / 1000;
  const holdOrRun = () => {
    const hold = document.hidden || drawingSlowly;
    if (recorder.state !== (hold ? "recording" : "paused")) return;
    if (hold) heldAt = performance.now();
    else heldFor += performance.now() - heldAt;
    recorder[hold ? "pause" : "resume"]();
  };
  let slow = false;
  /** Once frames are slow to draw, each is drawn off the record and then held up. @type {typeof show} */
  const film = async (take, frame) => {
    const began = performance.now();
    drawingSlowly = slow;
    holdOrRun();
    await show(take, frame);
    const wasSlow = slow;
    [slow, drawingSlowly] = [performance.now() - began > 1000 * LONGEST_FRAME, false];
    holdOrRun();
    for (const until = now() + LONGEST_FRAME; wasSlow && now() < until; ) await repeat();
  };
  document.addEventListener("visibilitychange", holdOrRun);
  signal.addEventListener("abort", () => fail(signal.reason));

  try {
    do await film(takes[0], takes[0].at(0));
    while (studio.dataset.settled !== "true");
    recorder.start();
    let done = 0;
    for (const take of takes) {
      await film(take, take.at(0));
      for (let began = now(), time = 0; time < take.seconds; time = now() - began) {
        onProgress(done + time, total);
        await (take.moves ? film(take, take.at(time)) : repeat());
      }
      done += take.seconds;
    }
  } finally {
    document.removeEventListener("visibilitychange", holdOrRun);
    recorder.stop();
    for (const track of stream.getTracks()) track.stop();
    viewer.destroy();
  }
  await stopped;
  return new Blob(chunks, { type: mimeType.split(";")[0] });
}
