/** The picture on the canvas and what the user does with it. It draws when asked to, and never otherwise. */

import { Camera } from "./camera.js";
import { listenToKeys, listenToPointers } from "./controls.js";
import { compose } from "./drawing.js";
import { createFraming } from "./framing.js";
import { createLabels } from "./labels.js";
import { createRenderer } from "./renderer.js";
import { createRobot } from "./robot.js";
import { isSmall, pick, targetsOf, topPoints } from "./targets.js";

/** @import {Bundle} from "./bundle.js" */
/** @import {Preset} from "./camera.js" */
/** @import {Actions} from "./controls.js" */
/** @import {createMeshes} from "./meshes.js" */
/** @import {createOverlay} from "./overlay.js" */
/** @import {Frame, RobotPose, Target, Vector, View} from "./types.js" */

/** The share of the height that is kept clear for captions. */
const CAPTION_ROOM = 0.12;
const MAX_PIXEL_RATIO = 2;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {WebGL2RenderingContext} gl
 * @param {Bundle} bundle
 * @param {ReturnType<typeof createMeshes>} meshes
 * @param {ReturnType<typeof createOverlay>} overlay
 * @param {{redraw: () => void, onClick?: (name: string) => void, onPoint?: (name?: string) => void}} callbacks
 */
export function createStage(canvas, gl, bundle, meshes, overlay, { redraw, onClick, onPoint }) {
  const camera = new Camera();
  const models = { robot: createRobot(bundle), meshes };
  const boxesOf = (/** @type {RobotPose} */ robot) => models.robot.solids(robot).boxes;
  const framing = createFraming(camera, boxesOf);
  const labels = createLabels(overlay.labels, overlay.views, boxesOf);
  let render = createRenderer(gl);
  let framed = { width: 0, height: 0, covered: 0 };
  /** What was last drawn, which is what a click means. */
  let seen = { targets: /** @type {Target[]} */ ([]), lens: camera.lens() };
  /** @type {string | undefined} */
  let hovered;
  /** @type {string | undefined} */
  let chosen;

  /** @param {string | undefined} name */
  const named = (name) => seen.targets.find(({ thing }) => thing.name === name);

  /** @param {Target | undefined} target */
  const click = (target) => target && onClick?.(target.thing.name);

  /** A label stands for its thing, unless it covers an item or a button. @param {Vector} point */
  function targetAt([x, y]) {
    const hit = pick(seen.targets, seen.lens, x, y);
    return hit && isSmall(hit) ? hit : (named(labels.nameAt(x, y)) ?? hit);
  }

  /** @type {Actions} */
  const actions = {
    moved: redraw,
    hover(point) {
      const target = point && targetAt(point);
      const name = target?.thing.work_area ? undefined : target?.thing.name;
      if (name === hovered) return;
      hovered = name;
      onPoint?.(hovered ?? chosen);
      canvas.style.cursor = name ? "pointer" : "";
      redraw();
    },
    click: (point) => click(targetAt(point)),
    choose(step) {
      if (!step && !chosen) return;
      const index = seen.targets.findIndex(({ thing }) => thing.name === chosen);
      const from = index < 0 && step < 0 ? 0 : index;
      const target = step ? seen.targets.at((from + step) % seen.targets.length)?.thing : undefined;
      [chosen, hovered] = [target?.name, undefined];
      onPoint?.(chosen);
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

    /** @param {Preset} preset */
    show(preset) {
      camera.show(preset);
      redraw();
    },

    /** @param {Frame} frame @param {View} view @param {{width: number, height: number}} size */
    draw(frame, view, { width, height }) {
      frameFor(width, height, view.caption.length > 0);
      const targets = targetsOf(frame, view.looks);
      framing.update(frame, targets, overlay.offer("follow", Boolean(framing.hall)));
      overlay.offer("follow", Boolean(framing.hall));
      seen = { targets: targets.filter(({ thing }) => thing.role !== "scenery"), lens: camera.lens() };
      const active = hovered ?? chosen;
      render(compose(frame, targets, view, { active, hall: framing.hall }, models), seen.lens);
      const names = overlay.offer("names", frame.things.some(({ role, title, detail }) => role === "item" && (title || detail)));
      labels.place(frame, seen.targets, seen.lens, { marks: view.marks, highlight: view.highlight, active, names });
    },

    /** Uploads everything again, after the context was lost. */
    restore() {
      render = createRenderer(gl);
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
