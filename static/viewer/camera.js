/** An orbiting camera. A preset frames the workspace at any size; the user's moves are kept on top of that. */

import { add, apply, clamp, dot, ease, lookFrom, mix, multiply, normalize, scale, viewAxes } from "./math.js";

/** @import {Geometry, Matrix, Vector} from "./types.js" */
/**
 * @typedef {object} Lens The camera at one instant. Screen points are in CSS pixels from the top left.
 * @property {Matrix} matrix
 * @property {Vector} eye
 * @property {Vector} back The direction that it looks from.
 * @property {number} pixel The size of a pixel one metre away.
 * @property {number} width
 * @property {number} height
 * @property {(point: Vector) => Vector | null} project Null for a point behind the camera.
 * @property {(x: number, y: number) => Vector} ray
 */

/** Azimuth from +x, and elevation. */
export const PRESETS = { front: [0, 0.5], top: [0, 1.55], side: [-Math.PI / 2, 0.42], reset: [0.3, 0.52] };
/** @typedef {keyof typeof PRESETS} Preset */

const TAN_HALF_FIELD = Math.tan((13 * Math.PI) / 180);
const [NEAR, FAR] = [0.1, 30];
const MARGIN = 0.95;
const GLIDE_MS = 400;
/** The highest places that the elbow and the wrist reach in play. */
const ARM_TOP = [[-0.14, 0, 0.7], [0.2, 0, 0.75]];

/** @type {(azimuth: number, elevation: number) => Vector} */
const direction = (azimuth, elevation) => [
  Math.cos(azimuth) * Math.cos(elevation),
  Math.sin(azimuth) * Math.cos(elevation),
  Math.sin(elevation),
];

/** What a preset keeps in view: every place where an object can stand, and the arm. @param {Geometry} geometry */
function workspace({ TRAY_CENTERS, TABLE_CELLS, TRAY_INNER, CUBE_SIZE }) {
  /** @type {(reach: number) => (center: Vector) => Vector[]} */
  const around = (reach) => ([x, y]) => [-reach, reach].flatMap((dx) => [[x + dx, y - reach, 0], [x + dx, y + reach, 0]]);
  const trays = TRAY_CENTERS.flatMap(around(TRAY_INNER[0] / 2 + 0.03));
  return [...trays, ...TABLE_CELLS.flatMap(around(1.5 * CUBE_SIZE)), ...ARM_TOP];
}

/**
 * The nearest camera in the direction `back` that sees all `points`.
 * @param {Vector[]} points
 * @param {Vector} back
 * @param {number} aspect
 * @param {number} covered The share of the picture's height, at the bottom, to keep clear.
 */
function fit(points, back, aspect, covered) {
  const { right, up } = viewAxes(back);
  /** The closest eye, along `back` and along `axis`, whose two sides with these slopes hold every point. */
  const squeeze = (/** @type {Vector} */ axis, /** @type {number} */ low, /** @type {number} */ high) => {
    const above = Math.max(...points.map((point) => dot(point, axis) + high * dot(point, back)));
    const below = Math.min(...points.map((point) => dot(point, axis) - low * dot(point, back)));
    return { depth: (above - below) / (low + high), at: (/** @type {number} */ depth) => (above + below + (low - high) * depth) / 2 };
  };
  const slope = TAN_HALF_FIELD * MARGIN;
  const across = squeeze(right, slope * aspect, slope * aspect);
  const upward = squeeze(up, slope * (1 - 2 * covered), slope);
  const depth = Math.max(across.depth, upward.depth);
  const pivot = dot([0.3, 0, 0.15], back);
  const target = add(add(scale(right, across.at(depth)), scale(up, upward.at(depth))), scale(back, pivot));
  return { target, distance: depth - pivot };
}

export class Camera {
  #points;
  #size = { width: 1, height: 1, covered: 0 };
  /** @type {Preset} */
  #preset = "reset";
  #angles = PRESETS.reset;
  #zoom = 1;
  #pan = [0, 0, 0];
  #framing = { target: [0, 0, 0], distance: 1 };
  #glide = { from: [0], start: -Infinity };

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.#points = workspace(geometry);
  }

  get gliding() {
    return performance.now() < this.#glide.start + GLIDE_MS;
  }

  /** @param {number} width @param {number} height @param {number} covered As for `fit`. */
  resize(width, height, covered) {
    this.#size = { width, height, covered };
    const [azimuth, elevation] = PRESETS[this.#preset];
    this.#framing = fit(this.#points, direction(azimuth, elevation), width / height, covered);
  }

  /** @param {Preset} preset */
  show(preset) {
    const [azimuth, ...rest] = this.#state();
    const from = [Math.atan2(Math.sin(azimuth), Math.cos(azimuth)), ...rest];
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#glide = { from, start: performance.now() };
    [this.#preset, this.#angles, this.#zoom, this.#pan] = [preset, PRESETS[preset], 1, [0, 0, 0]];
    this.resize(this.#size.width, this.#size.height, this.#size.covered);
  }

  /** Turns the scene as a drag by so many pixels would. @param {number} dx @param {number} dy */
  orbit(dx, dy) {
    this.#angles = [this.#angles[0] - dx * 0.007, clamp(this.#angles[1] + dy * 0.007, 0.06, PRESETS.top[1])];
  }

  /** Slides the scene by so many pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const [azimuth, elevation, distance] = this.#state();
    const { right, up } = viewAxes(direction(azimuth, elevation));
    const shift = scale(add(scale(right, -dx), scale(up, dy)), (2 * TAN_HALF_FIELD * distance) / this.#size.height);
    this.#pan = add(this.#pan, shift).map((value) => clamp(value, -0.8, 0.8));
  }

  /** @param {number} factor Above 1 moves closer. */
  zoom(factor) {
    this.#zoom = clamp(this.#zoom * factor, 0.5, 5);
  }

  /** @returns {Lens} */
  lens() {
    const { width, height } = this.#size;
    const [azimuth, elevation, distance, ...target] = this.#state();
    const { right, up, back } = viewAxes(direction(azimuth, elevation));
    const eye = add(target, scale(back, distance));
    const pixel = (2 * TAN_HALF_FIELD) / height;
    const perspective = [
      ...[2 / (pixel * width), 0, 0, 0],
      ...[0, 2 / (pixel * height), 0, 0],
      ...[0, 0, (FAR + NEAR) / (NEAR - FAR), -1],
      ...[0, 0, (2 * FAR * NEAR) / (NEAR - FAR), 0],
    ];
    const matrix = multiply(perspective, lookFrom(eye, back));
    return {
      matrix,
      eye,
      back,
      pixel,
      width,
      height,
      project(point) {
        const [x, y, , w] = apply(matrix, point);
        return w > NEAR ? [((1 + x / w) * width) / 2, ((1 - y / w) * height) / 2] : null;
      },
      ray(x, y) {
        const aside = add(scale(right, (x - width / 2) * pixel), scale(up, (height / 2 - y) * pixel));
        return normalize(add(aside, scale(back, -1)));
      },
    };
  }

  /** Azimuth, elevation, distance and the target's three coordinates. */
  #state() {
    const goal = [...this.#angles, this.#framing.distance / this.#zoom, ...add(this.#framing.target, this.#pan)];
    const { from, start } = this.#glide;
    return this.gliding ? mix(from, goal, ease(performance.now() - start, 0, GLIDE_MS)) : goal;
  }
}
