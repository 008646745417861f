/** The mesh of a piece that has none from a file. Each is a profile swept around a rounded rectangle. */

import { UNIT, VERTEX_BYTES } from "./bundle.js";

/** @import {Mesh, Piece, Vector} from "./types.js" */
/** @typedef {{out: number, z: number, slope: number}} ProfilePoint `slope` is the normal's angle above level. */
/** @typedef {{mesh: Mesh, stretch: Vector}} Shape A centred mesh, and what it is scaled by to have a piece's size. */

const QUARTER = Math.PI / 2;
const BEVEL = 0.003;
const THINNEST = 2e-4;
/** A vertex reaches only so far, so anything longer is built small. */
const LONGEST = 1.5;

/** @type {Map<string, Shape>} */
const built = new Map();

/** @param {Piece} piece @returns {Shape} */
export function shapeOf({ shape = "box", size, corner, wall = 0, floor = 0 }) {
  const key = String([shape, size, corner, wall, floor]);
  const found = built.get(key) ?? build(shape, size.map((side) => Math.max(side, THINNEST)), corner, wall, floor);
  built.set(key, found);
  return found;
}

/** @type {(shape: string, size: Vector, corner: number | undefined, wall: number, floor: number) => Shape} */
const build = (shape, [x, y, z], corner, wall, floor) => {
  if (shape === "sphere") {
    const profile = [...arc(0, 0, 0.5, -QUARTER, 8), ...arc(0, 0, 0.5, 0, 8)];
    return { mesh: sweep([0, 0], profile, 8, UNIT), stretch: [x, y, z] };
  }
  const factor = Math.max(1, Math.max(x, y, z) / LONGEST);
  const [bevel, unit, stretch] = [Math.min(BEVEL, x / 4, y / 4, z / 2.5), UNIT * factor, [factor, factor, factor]];
  /** @type {(radius: number) => ProfilePoint[]} */
  const side = (radius) => [...arc(radius - bevel, bevel - z / 2, bevel, -QUARTER), ...arc(radius - bevel, z / 2 - bevel, bevel, 0)];
  if (shape === "cylinder") return { mesh: sweep([0, 0], side(x / 2), 8, unit), stretch: [factor, (factor * y) / x, factor] };
  if (shape === "basin") {
    const [inner, fillet] = [0.012, 0.004];
    const hollow = [
      ...arc(inner + bevel, z / 2 - bevel, bevel, QUARTER),
      ...arc(inner - fillet, floor + fillet - z / 2, -fillet, QUARTER).reverse(),
    ];
    return { mesh: sweep([x / 2 - wall - inner, y / 2 - wall - inner], [...side(inner + wall), ...hollow], 6, unit), stretch };
  }
  const radius = Math.min(corner ?? bevel, x / 2, y / 2);
  return { mesh: sweep([x / 2 - radius, y / 2 - radius], side(radius), corner ? 8 : 3, unit), stretch };
};

/**
 * A quarter circle about (`out`, `z`), from the slope `start` on. A negative radius makes it hollow.
 * @type {(out: number, z: number, radius: number, start: number, steps?: number) => ProfilePoint[]}
 */
const arc = (out, z, radius, start, steps = 3) =>
  Array.from({ length: steps + 1 }, (_, step) => {
    const slope = start + (QUARTER * step) / steps;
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
