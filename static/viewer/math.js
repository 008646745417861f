/** Vectors, quaternions (x, y, z, w) and matrices, as plain arrays. */

/** @import {Matrix, Vector} from "./types.js" */

export const ORIGIN = [0, 0, 0];
export const UPRIGHT = [0, 0, 0, 1];

/** @type {(a: Vector, b: Vector) => Vector} */
export const add = (a, b) => a.map((value, i) => value + b[i]);

/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => a.map((value, i) => value - b[i]);

/** @type {(a: Vector, factor: number) => Vector} */
export const scale = (a, factor) => a.map((value) => value * factor);

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vector) => Vector} */
export const normalize = (a) => scale(a, 1 / Math.hypot(...a));

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {(a: number, b: number, share: number) => number} */
export const lerp = (a, b, share) => a + (b - a) * share;

/** @type {(a: Vector, b: Vector, share: number) => Vector} */
export const mix = (a, b, share) => a.map((value, i) => lerp(value, b[i], share));

/** Rises smoothly from 0 at `from` to 1 at `to`. @type {(value: number, from?: number, to?: number) => number} */
export const ease = (value, from = 0, to = 1) => {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
};

/** Between two orientations, the short way round. @type {(a: Vector, b: Vector, share: number) => Vector} */
export const mixTurns = (a, b, share) => normalize(mix(a, dot(a, b) < 0 ? scale(b, -1) : b, share));

/** @type {(axis: Vector, angle: number) => Vector} */
export const turn = (axis, angle) => [...scale(axis, Math.sin(angle / 2)), Math.cos(angle / 2)];

/** The turn `b`, and then `a`. @type {(a: Vector, b: Vector) => Vector} */
export const bothTurns = ([x, y, z, w], [i, j, k, r]) => [
  w * i + x * r + y * k - z * j,
  w * j - x * k + y * r + z * i,
  w * k + x * j - y * i + z * r,
  w * r - x * i - y * j - z * k,
];

/** @type {(a: Vector, b: Vector) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

/** Stretches along each axis, turns, and moves. @type {(position: Vector, orientation?: Vector, stretch?: Vector) => Matrix} */
export const pose = (position, [x, y, z, w] = UPRIGHT, [a, b, c] = [1, 1, 1]) => [
  a * (1 - 2 * (y * y + z * z)), a * 2 * (x * y + z * w), a * 2 * (x * z - y * w), 0,
  b * 2 * (x * y - z * w), b * (1 - 2 * (x * x + z * z)), b * 2 * (y * z + x * w), 0,
  c * 2 * (x * z + y * w), c * 2 * (y * z - x * w), c * (1 - 2 * (x * x + y * y)), 0,
  position[0], position[1], position[2], 1,
];

/** @type {(vector: Vector, orientation: Vector) => Vector} */
export const rotate = (vector, orientation) => apply(pose(ORIGIN, orientation), vector).slice(0, 3);

/** The least and the greatest value along each axis. @type {(points: Vector[]) => Vector[]} */
export const boundsOf = (points) =>
  [Math.min, Math.max].map((extreme) => points.reduce((found, point) => found.map((value, i) => extreme(value, point[i]))));

/** `work` on an object, done once for as long as that object lives. @type {<K extends object, V>(work: (key: K) => V) => (key: K) => V} */
export const memoized = (work) => {
  const results = new WeakMap();
  return (key) => (results.has(key) ? results : results.set(key, work(key))).get(key);
};

/** @type {(m: Matrix, vector: Vector) => Vector} */
export const apply = (m, [x, y, z, w = 1]) =>
  [0, 1, 2, 3].map((row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12] * w);

/** @type {(a: Matrix, b: Matrix) => Matrix} */
export const multiply = (a, b) =>
  b.map((_, i) => {
    const row = i % 4;
    const top = i - row;
    return a[row] * b[top] + a[row + 4] * b[top + 1] + a[row + 8] * b[top + 2] + a[row + 12] * b[top + 3];
  });

/** The axes of a viewer who stands in the direction `back`, with z up. @param {Vector} back */
export function viewAxes(back) {
  const right = normalize(cross([0, 0, 1], back));
  return { right, up: cross(back, right), back };
}

/** From the world to the space of a viewer at `eye`. @type {(eye: Vector, direction: Vector) => Matrix} */
export const lookFrom = (eye, direction) => {
  const { right, up, back } = viewAxes(direction);
  const columns = [0, 1, 2].flatMap((i) => [right[i], up[i], back[i], 0]);
  return [...columns, -dot(right, eye), -dot(up, eye), -dot(back, eye), 1];
};
