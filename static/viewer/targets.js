/** What can be clicked in a frame, and which of it lies under a point of the screen. */

import { add, apply, pose, subtract, UPRIGHT } from "./math.js";
import { TABLE_THICKNESS } from "./shapes.js";

/** @import {Lens} from "./camera.js" */
/** @import {Frame, Geometry, Target, Vector} from "./types.js" */

/** A cube is a little easier to hit than it looks. */
const CUBE_SLACK = 0.004;

/** @param {string} name */
const spaced = (name) => name.replaceAll("_", " ");

/** In the order in which the keyboard visits them. @type {(frame: Frame, geometry: Geometry) => Target[]} */
export const targetsOf = (frame, geometry) => {
  const { CUBE_SIZE, TRAY_INNER, TRAY_WALL_THICKNESS, TRAY_WALL_HEIGHT, TABLE_X, TABLE_Y } = geometry;
  /** @type {(position: Vector, size: Vector, bottom?: number) => Pick<Target, "center" | "half" | "orientation">} */
  const standing = (position, size, bottom = 0) => ({
    center: [...position, bottom + size[2] / 2],
    half: size.map((side) => side / 2),
    orientation: UPRIGHT,
  });
  const [buttonX, buttonY, buttonZ] = geometry.BUTTON_BASE;
  const traySize = [TRAY_INNER[0] + 2 * TRAY_WALL_THICKNESS, TRAY_INNER[1] + 2 * TRAY_WALL_THICKNESS, TRAY_WALL_HEIGHT];
  const tableSize = [TABLE_X[1] - TABLE_X[0], TABLE_Y[1] - TABLE_Y[0], TABLE_THICKNESS];
  const tableMiddle = [(TABLE_X[0] + TABLE_X[1]) / 2, (TABLE_Y[0] + TABLE_Y[1]) / 2];

  return /** @type {Target[]} */ ([
    ...frame.cubes.map(({ name, color, location, position, orientation }) => ({
      kind: "cube",
      name,
      color,
      description: `${color} cube, ${{ table: "on the table", loose: "loose" }[location] ?? `in the ${spaced(location)}`}`,
      center: position,
      half: Array(3).fill(CUBE_SIZE / 2 + CUBE_SLACK),
      orientation,
    })),
    ...frame.buttons.map(({ name, color, position, pressed }) => ({
      kind: "button",
      name,
      color,
      description: `${color} button, ${pressed ? "pressed" : "released"}`,
      ...standing(position, [buttonX, buttonY, buttonZ + geometry.BUTTON_CAP_HEIGHT]),
    })),
    ...frame.trays.map(({ name, color, position }) => ({
      kind: "tray",
      name,
      color,
      description: `${color} tray`,
      ...standing(position, traySize),
    })),
    { kind: "table", name: "table", color: "", description: "", ...standing(tableMiddle, tableSize, -TABLE_THICKNESS) },
  ]);
};

/**
 * The nearest target under a screen point. Cubes win over the tray that they lie in, and the arm hides nothing.
 * @type {(targets: Target[], lens: Lens, x: number, y: number) => Target | undefined}
 */
export const pick = (targets, lens, x, y) => {
  const ray = lens.ray(x, y);
  const hits = targets
    .map((target) => ({ target, distance: distanceTo(target, lens.eye, ray) }))
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance)
    .map(({ target }) => target);
  return hits.find(({ kind }) => kind === "cube" || kind === "button") ?? hits[0];
};

/** Points on a target's top, its middle first. @param {Target} target */
export function topPoints({ center, half }) {
  const shares = [0, 0.4, -0.4, 0.7, -0.7, 0.95, -0.95];
  return shares.flatMap((u) => shares.map((v) => add(center, [u * half[0], v * half[1], 0.8 * half[2]])));
}

/** How far along a ray it enters a target's box, or Infinity. @param {Target} target @param {Vector} eye @param {Vector} ray */
function distanceTo({ center, half, orientation: [x, y, z, w] }, eye, ray) {
  const unturn = pose([0, 0, 0], [-x, -y, -z, w]);
  const [from, along] = [apply(unturn, subtract(eye, center)), apply(unturn, ray)];
  let [enter, leave] = [0, Infinity];
  for (const axis of [0, 1, 2]) {
    const ends = [-half[axis], half[axis]].map((side) => (side - from[axis]) / along[axis]);
    [enter, leave] = [Math.max(enter, Math.min(...ends)), Math.min(leave, Math.max(...ends))];
  }
  return enter <= leave ? enter : Infinity;
}
