/** The meshes of everything but the arm. Each is a profile swept around a rounded rectangle. */

import { VERTEX_BYTES } from "./bundle.js";

/** @import {Geometry, Mesh, Vector} from "./types.js" */
/** @typedef {{out: number, z: number, slope: number}} ProfilePoint `slope` is the normal's angle above level. */

const QUARTER = Math.PI / 2;
const BEVEL_STEPS = 3;
export const TABLE_THICKNESS = 0.03;

/** @type {(geometry: Geometry, unit: number) => Map<string, Mesh>} */
export const buildShapes = (geometry, unit) => {
  const { CUBE_SIZE, BUTTON_BASE, BUTTON_CAP_RADIUS, BUTTON_CAP_HEIGHT, TABLE_X, TABLE_Y } = geometry;
  /** @type {(size: Vector, bottom: number, top: number, corner: number, bevel: number, steps?: number) => Mesh} */
  const slab = ([x, y], bottom, top, corner, bevel, steps = 6) => {
    const profile = [
      ...arc(corner - bevel, bottom + bevel, bevel, -QUARTER),
      ...arc(corner - bevel, top - bevel, bevel, 0),
    ];
    return sweep([x / 2 - corner, y / 2 - corner], profile, steps, unit);
  };
  /** @type {(radius: number, top: number, bevel: number) => Mesh} */
  const disc = (radius, top, bevel) => slab([2 * radius, 2 * radius], 0, top, radius, bevel, 8);
  return new Map([
    ["table", slab([TABLE_X[1] - TABLE_X[0], TABLE_Y[1] - TABLE_Y[0]], -TABLE_THICKNESS, 0, 0.05, 0.005, 8)],
    ["mount", slab([0.27, 0.23], -0.004, 0.004, 0.05, 0.003)],
    ["cube", slab([CUBE_SIZE, CUBE_SIZE], -CUBE_SIZE / 2, CUBE_SIZE / 2, 0.003, 0.003, 3)],
    ["tray", tray(geometry, unit)],
    ["base", slab(BUTTON_BASE, 0, BUTTON_BASE[2], 0.01, 0.003)],
    ["ring", disc(BUTTON_CAP_RADIUS + 0.005, 0.002, 0.001)],
    ["cap", disc(BUTTON_CAP_RADIUS, BUTTON_CAP_HEIGHT, 0.004)],
  ]);
};

/** @param {Geometry} geometry @param {number} unit */
function tray({ TRAY_INNER, TRAY_WALL_HEIGHT, TRAY_WALL_THICKNESS, TRAY_FLOOR }, unit) {
  const [corner, bevel, fillet] = [0.012, 0.003, 0.004];
  const outer = corner + TRAY_WALL_THICKNESS;
  const profile = [
    ...arc(outer - bevel, bevel, bevel, -QUARTER),
    ...arc(outer - bevel, TRAY_WALL_HEIGHT - bevel, bevel, 0),
    ...arc(corner + bevel, TRAY_WALL_HEIGHT - bevel, bevel, QUARTER),
    ...arc(corner - fillet, TRAY_FLOOR + fillet, -fillet, QUARTER).reverse(),
  ];
  return sweep([TRAY_INNER[0] / 2 - corner, TRAY_INNER[1] / 2 - corner], profile, 6, unit);
}

/**
 * A quarter circle about (`out`, `z`), from the slope `start` on. A negative radius makes it hollow.
 * @type {(out: number, z: number, radius: number, start: number) => ProfilePoint[]}
 */
const arc = (out, z, radius, start) =>
  Array.from({ length: BEVEL_STEPS + 1 }, (_, step) => {
    const slope = start + (QUARTER * step) / BEVEL_STEPS;
    return { out: out + radius * Math.cos(slope), z: z + radius * Math.sin(slope), slope };
  });

/**
 * A closed solid: a ring for each point of `profile`, around a rectangle with the half sides `core`.
 * @type {(core: Vector, profile: ProfilePoint[], cornerSteps: number, unit: number) => Mesh}
 */
const sweep = (core, profile, cornerSteps, unit) => {
  const ring = 4 * (cornerSteps + 1);
  const vertices = new DataView(new ArrayBuffer(profile.length * ring * VERTEX_BYTES));
  const indices = [];
  for (const [level, { out, z, slope }] of profile.entries()) {
    for (let i = 0; i < ring; i++) {
      const corner = Math.floor(i / (cornerSteps + 1));
      const angle = (QUARTER * (i - corner)) / cornerSteps;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const position = [[1, -1, -1, 1][corner] * core[0] + out * cos, [1, 1, -1, -1][corner] * core[1] + out * sin, z];
      const normal = [cos * Math.cos(slope), sin * Math.cos(slope), Math.sin(slope)];
      const here = level * ring + i;
      for (let axis = 0; axis < 3; axis++) {
        vertices.setInt16(here * VERTEX_BYTES + 2 * axis, Math.round(position[axis] / unit), true);
        vertices.setInt8(here * VERTEX_BYTES + 8 + axis, Math.round(127 * normal[axis]));
        vertices.setUint8(here * VERTEX_BYTES + 12 + axis, 255);
      }
      const next = level * ring + ((i + 1) % ring);
      if (level > 0) indices.push(here - ring, next - ring, next, here - ring, next, here);
    }
  }
  const last = (profile.length - 1) * ring;
  for (let i = 1; i < ring - 1; i++) indices.push(0, i + 1, i, last, last + i, last + i + 1);
  return { vertices, indices: new Uint16Array(indices) };
};
