/** An orbiting camera. A preset frames the points that it is given, at any size; the user's moves are kept on top of that. */

import { add, apply, boundsOf, clamp, distance as between, dot, ease, lookFrom, mix, multiply, normalize, scale, viewAxes } from "./math.js";

/** @import {Matrix, Vector} from "./types.js" */
/**
 * @typedef {object} Lens The camera at one instant. Screen points are in CSS pixels from the top left.
 * @property {Matrix} matrix
 * @property {Vector} eye
 * @property {Vector} back The direction that it looks from.
 * @property {number} pixel The size of a pixel one metre away.
 * @property {number} width
 * @property {number} height
 * @property {{center: Vector, radius: number}} focus A ball around what matters in the picture.
 * @property {(point: Vector) => Vector | null} project Null for a point behind the camera.
 * @property {(x: number, y: number) => Vector} ray
 */

/** Azimuth from +x, and elevation. */
export const PRESETS = { front: [0, 0.5], top: [0, 1.55], side: [-Math.PI / 2, 0.42], reset: [0.3, 0.52] };
/** @typedef {keyof typeof PRESETS} Preset */

const TAN_HALF_FIELD = Math.tan((13 * Math.PI) / 180);
const MARGIN = 0.95;
const GLIDE_MS = 400;

/** @type {(azimuth: number, elevation: number) => Vector} */
export const direction = (azimuth, elevation) => [
  Math.cos(azimuth) * Math.cos(elevation),
  Math.sin(azimuth) * Math.cos(elevation),
  Math.sin(elevation),
];

/** @param {Vector[]} points */
function ballAround(points) {
  const [low, high] = boundsOf(points);
  const center = mix(low, high, 0.5).with(2, low[2] + 0.2 * (high[2] - low[2]));
  return { center, radius: Math.max(0.3, ...points.map((point) => between(point, center))) };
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
  const pivot = dot(ballAround(points).center, back);
  const target = add(add(scale(right, across.at(depth)), scale(up, upward.at(depth))), scale(back, pivot));
  return { target, distance: depth - pivot };
}

/** In a picture of the usual shape. @type {(points: Vector[], back: Vector) => number} */
export const distanceToSee = (points, back) => fit(points, back, 2, 0).distance;

export class Camera {
  #points = [[0, 0, 0], [1, 1, 1]];
  #ball = ballAround(this.#points);
  #size = { width: 1, height: 1, covered: 0 };
  /** @type {Preset} */
  #preset = "reset";
  /** How far the user has orbited from the preset. */
  #turned = [0, 0];
  /** Those of the preset "reset", which suit the scene. */
  #home = PRESETS.reset;
  #zoom = 1;
  #pan = [0, 0, 0];
  #framing = { target: [0, 0, 0], distance: 1 };
  #glide = { from: [0], start: -Infinity };

  get gliding() {
    return performance.now() < this.#glide.start + GLIDE_MS;
  }

  /** @param {number} width @param {number} height @param {number} covered As for `fit`. */
  resize(width, height, covered) {
    this.#size = { width, height, covered };
    this.#framing = fit(this.#points, direction(...this.#presetAngles()), width / height, covered);
  }

  /** Frames other points. @param {Vector[]} points @param {Vector} home Azimuth and elevation. @param {boolean} gliding */
  aimAt(points, home, gliding) {
    if (gliding) this.#startGlide();
    [this.#points, this.#ball, this.#home] = [points, ballAround(points), home];
    this.resize(this.#size.width, this.#size.height, this.#size.covered);
  }

  /** @param {Preset} preset */
  show(preset) {
    this.#startGlide();
    [this.#preset, this.#turned, this.#zoom, this.#pan] = [preset, [0, 0], 1, [0, 0, 0]];
    this.resize(this.#size.width, this.#size.height, this.#size.covered);
  }

  #startGlide() {
    const [azimuth, ...rest] = this.#state();
    this.#turned[0] = Math.atan2(Math.sin(this.#turned[0]), Math.cos(this.#turned[0]));
    const from = [Math.atan2(Math.sin(azimuth), Math.cos(azimuth)), ...rest];
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#glide = { from, start: performance.now() };
  }

  /** @returns {[number, number]} */
  #presetAngles() {
    const [azimuth, elevation] = this.#preset === "reset" ? this.#home : PRESETS[this.#preset];
    return [azimuth, elevation];
  }

  /** Turns the scene as a drag by so many pixels would. @param {number} dx @param {number} dy */
  orbit(dx, dy) {
    const [, elevation] = this.#presetAngles();
    this.#turned = [this.#turned[0] - dx * 0.007, clamp(this.#turned[1] + dy * 0.007, 0.06 - elevation, PRESETS.top[1] - elevation)];
  }

  /** Slides the scene by so many pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const [azimuth, elevation, distance] = this.#state();
    const { right, up } = viewAxes(direction(azimuth, elevation));
    const shift = scale(add(scale(right, -dx), scale(up, dy)), (2 * TAN_HALF_FIELD * distance) / this.#size.height);
    this.#pan = add(this.#pan, shift).map((value) => clamp(value, -this.#ball.radius, this.#ball.radius));
  }

  /** @param {number} factor Above 1 moves closer. */
  zoom(factor) {
    this.#zoom = clamp(this.#zoom * factor, 0.4, 7 * this.#ball.radius);
  }

  /** @returns {Lens} */
  lens() {
    const { width, height } = this.#size;
    const [azimuth, elevation, distance, ...target] = this.#state();
    const { right, up, back } = viewAxes(direction(azimuth, elevation));
    const eye = add(target, scale(back, distance));
    const pixel = (2 * TAN_HALF_FIELD) / height;
    const [near, far] = [distance / 20, 2 * distance + 10 * this.#ball.radius];
    const [whole, seen] = [1.1 * this.#ball.radius + 0.1, 0.8 * pixel * distance * Math.hypot(width, height)];
    const perspective = [
      ...[2 / (pixel * width), 0, 0, 0],
      ...[0, 2 / (pixel * height), 0, 0],
      ...[0, 0, (far + near) / (near - far), -1],
      ...[0, 0, (2 * far * near) / (near - far), 0],
    ];
    const matrix = multiply(perspective, lookFrom(eye, back));
    return {
      matrix,
      eye,
      back,
      pixel,
      width,
      height,
      focus: seen < whole ? { center: target, radius: seen } : { center: this.#ball.center, radius: whole },
      project(point) {
        const [x, y, , w] = apply(matrix, point);
        return w > near ? [((1 + x / w) * width) / 2, ((1 - y / w) * height) / 2] : null;
      },
      ray(x, y) {
        const aside = add(scale(right, (x - width / 2) * pixel), scale(up, (height / 2 - y) * pixel));
        return normalize(add(aside, scale(back, -1)));
      },
    };
  }

  /** Azimuth, elevation, distance and the target's three coordinates. */
  #state() {
    const [azimuth, elevation] = add(this.#presetAngles(), this.#turned);
    const angles = [azimuth, clamp(elevation, 0.06, PRESETS.top[1])];
    const goal = [...angles, this.#framing.distance / this.#zoom, ...add(this.#framing.target, this.#pan)];
    const { from, start } = this.#glide;
    return this.gliding ? mix(from, goal, ease(performance.now() - start, 0, GLIDE_MS)) : goal;
  }
}
