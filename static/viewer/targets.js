/** The things in sight, with their boxes, and which of them lies under a point of the screen. */

import { add, apply, bothTurns, memoized, ORIGIN, pose, rotate, scale, subtract, UPRIGHT } from "./math.js";

/** @import {Lens} from "./camera.js" */
/** @import {Box, Frame, Looks, Target, Thing, Vector} from "./types.js" */

/** An item is a little easier to hit than it looks. */
const SLACK = 0.004;
/** Anything smaller on the screen is hit within this many pixels. */
const LEAST_PIXELS = 5;
/** A drawer that has slid less is closed. */
export const AJAR = 0.01;

const targetMaker = memoized((/** @type {Looks} */ looks) =>
  memoized((/** @type {Thing} */ thing) => {
    const { role, position, orientation = UPRIGHT, slide = ORIGIN } = thing;
    const look = looks[thing.look];
    /** @type {(part: {position?: Vector, size: Vector, orientation?: Vector, slides?: boolean}) => Box} */
    const boxOf = (part) => ({
      center: add(add(position, rotate(part.position ?? ORIGIN, orientation)), part.slides ? slide : ORIGIN),
      half: scale(part.size, 0.5),
      orientation: bothTurns(orientation, part.orientation ?? UPRIGHT),
    });
    const whole = boxOf({ position: look.center, size: look.size });
    return { thing, ...whole, boxes: role === "place" && look.pieces.length ? look.pieces.map(boxOf) : [whole] };
  }),
);

/** @type {(frame: Frame, looks: Looks) => Target[]} */
export const targetsOf = ({ things }, looks) => {
  const closed = (/** @type {string} */ drawer) =>
    things.some(({ name, slide = ORIGIN }) => name === drawer && Math.hypot(...slide) < AJAR);
  return things.filter(({ within }) => !(within && closed(within))).map(targetMaker(looks));
};

/** @param {Target} target */
export const isSmall = ({ thing }) => thing.role === "item" || thing.role === "button";

/**
 * The nearest target under a screen point. Items win over the place that they lie in, and an arm hides nothing.
 * @type {(targets: Target[], lens: Lens, x: number, y: number) => Target | undefined}
 */
export const pick = (targets, lens, x, y) => {
  const ray = lens.ray(x, y);
  /** @type {(among: Target[], grown: (half: number, box: Box) => number) => Target | undefined} */
  const nearest = (among, grown) => {
    const depths = among.map(({ boxes }) =>
      Math.min(...boxes.map((box) => depthOf({ ...box, half: box.half.map((half) => grown(half, box)) }, lens.eye, ray))),
    );
    const least = Math.min(...depths);
    return least < Infinity ? among[depths.indexOf(least)] : undefined;
  };
  const reach = (/** @type {Box} */ { center }) => LEAST_PIXELS * lens.pixel * Math.hypot(...subtract(center, lens.eye));
  const small = targets.filter(isSmall);
  return (
    nearest(small, (half) => half) ??
    nearest(small, (half, box) => Math.max(half + SLACK, reach(box))) ??
    nearest(targets.filter(({ thing }) => thing.role === "place"), (half) => half)
  );
};

/** @param {Box} box */
export function cornersOf({ center, half: [x, y, z], orientation }) {
  const matrix = pose(center, orientation);
  return [-x, x].flatMap((i) => [-y, y].flatMap((j) => [-z, z].map((k) => apply(matrix, [i, j, k]).slice(0, 3))));
}

/** Points on the tops of a target's boxes, the middle of each first. @param {Target} target */
export function topPoints({ boxes }) {
  const shares = [0, 0.4, -0.4, 0.7, -0.7, 0.95, -0.95];
  return boxes.flatMap(({ center, half, orientation }) =>
    shares.flatMap((u) => shares.map((v) => add(center, rotate([u * half[0], v * half[1], 0.8 * half[2]], orientation)))),
  );
}

/** How far along a ray it enters a box, or Infinity. @param {Box} box @param {Vector} eye @param {Vector} ray */
export function depthOf({ center, half, orientation: [x, y, z, w] }, eye, ray) {
  const unturn = pose(ORIGIN, [-x, -y, -z, w]);
  const [from, along] = [apply(unturn, subtract(eye, center)), apply(unturn, ray)];
  let [enter, leave] = [0, Infinity];
  for (const axis of [0, 1, 2]) {
    const ends = [-half[axis], half[axis]].map((side) => (side - from[axis]) / along[axis]);
    [enter, leave] = [Math.max(enter, Math.min(...ends)), Math.min(leave, Math.max(...ends))];
  }
  return enter <= leave ? enter : Infinity;
}
