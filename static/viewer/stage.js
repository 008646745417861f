/** The picture on the canvas and what the user does with it. It draws when asked to, and never otherwise. */

import { Camera } from "./camera.js";
import { listenToKeys, listenToPointers } from "./controls.js";
import { compose } from "./drawing.js";
import { createLabels } from "./labels.js";
import { createRenderer } from "./renderer.js";
import { createRobot } from "./robot.js";
import { pick, targetsOf, topPoints } from "./targets.js";

/** @import {Bundle} from "./bundle.js" */
/** @import {Actions} from "./controls.js" */
/** @import {createOverlay} from "./overlay.js" */
/** @import {Frame, Target, Vector, View} from "./types.js" */

/** The share of the height that is kept clear for captions. */
const CAPTION_ROOM = 0.12;
const MAX_PIXEL_RATIO = 2;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {WebGL2RenderingContext} gl
 * @param {Bundle} bundle
 * @param {ReturnType<typeof createOverlay>} overlay
 * @param {{redraw: () => void, onClick?: (click: {kind: string, name: string}) => void}} callbacks
 */
export function createStage(canvas, gl, bundle, overlay, { redraw, onClick }) {
  const { geometry } = bundle;
  const camera = new Camera(geometry);
  const robot = createRobot(bundle.links);
  const labels = createLabels(overlay.labels, geometry);
  let render = createRenderer(gl, bundle);
  let framed = { width: 0, height: 0, covered: 0 };
  /** What was last drawn, which is what a click means. */
  let seen = { targets: /** @type {Target[]} */ ([]), lens: camera.lens() };
  /** @type {string | undefined} */
  let hovered;
  /** @type {string | undefined} */
  let chosen;

  /** @param {string | undefined} name */
  const named = (name) => seen.targets.find((target) => target.name === name);

  /** @param {Target | undefined} target */
  const click = (target) => target && onClick?.({ kind: target.kind, name: target.name });

  /** A label stands for its tray or button, unless it covers a cube or another button. @param {Vector} point */
  function targetAt([x, y]) {
    const hit = pick(seen.targets, seen.lens, x, y);
    return hit?.kind === "cube" || hit?.kind === "button" ? hit : (named(labels.nameAt(x, y)) ?? hit);
  }

  /** @type {Actions} */
  const actions = {
    moved: redraw,
    hover(point) {
      const target = point && targetAt(point);
      const name = target?.kind === "table" ? undefined : target?.name;
      if (name === hovered) return;
      hovered = name;
      canvas.style.cursor = name ? "pointer" : "";
      redraw();
    },
    click: (point) => click(targetAt(point)),
    choose(step) {
      if (!step && !chosen) return;
      const index = seen.targets.findIndex(({ name }) => name === chosen);
      const from = index < 0 && step < 0 ? 0 : index;
      const target = step ? seen.targets.at((from + step) % seen.targets.length) : undefined;
      [chosen, hovered] = [target?.name, undefined];
      overlay.announce(target ? [target.name, target.description].filter(Boolean).join(": ") : "");
      redraw();
    },
    confirm: () => click(named(chosen)),
  };
  listenToPointers(canvas, camera, actions);
  listenToKeys(canvas, camera, actions);

  /** Once captions have been shown their room stays, so the camera does not jump as they come and go. */
  function frameFor(/** @type {number} */ width, /** @type {number} */ height, /** @type {boolean} */ captions) {
    const resized = width !== framed.width || height !== framed.height;
    const covered = captions ? CAPTION_ROOM : resized ? 0 : framed.covered;
    if (resized || covered !== framed.covered) camera.resize(width, height, covered);
    framed = { width, height, covered };
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  }

  return {
    camera,

    /** @param {Frame} frame @param {View} view @param {{width: number, height: number}} size */
    draw(frame, view, { width, height }) {
      frameFor(width, height, view.caption.length > 0);
      seen = { targets: targetsOf(frame, geometry), lens: camera.lens() };
      const active = hovered ?? chosen;
      render(compose(frame, view, active, geometry, robot), seen.lens);
      labels.place(frame, seen.targets, seen.lens, view.marks, active);
    },

    /** Uploads everything again, after the context was lost. */
    restore() {
      render = createRenderer(gl, bundle);
    },

    /** A point of the canvas where a click would hit this object. @param {string} name */
    pointOn(name) {
      const target = named(name);
      const inside = (/** @type {Vector} */ [x, y]) => x > 0 && y > 0 && x < framed.width && y < framed.height;
      const points = target ? topPoints(target).map(seen.lens.project) : [];
      return points.find((point) => point && inside(point) && targetAt(point.map(Math.floor)) === target);
    },
  };
}
