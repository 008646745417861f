/** Finds room on the screen for labels, so that none overlaps another. */

import { clamp } from "./math.js";

/** @import {Vector} from "./types.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Rect In CSS pixels. */
/**
 * @typedef {object} Wish A label that wants a spot.
 * @property {Rect} owner What it names.
 * @property {Vector[]} sizes Its width and height in each of its forms, the fullest first.
 * @property {Vector[]} sides The directions from its owner that it may lie in, the best first.
 * @property {number} rings How many of its own heights it may be moved away.
 * @property {number} [last] The `choice` that it had in the last frame, which is kept where it still does.
 *
 * @typedef {{rect: Rect, form: number, choice: number, apart: boolean}} Spot `apart` if it needs a line to its owner.
 */

const GAP = 2;
/** What makes one spot worse than another. A step down `Wish.sides` costs 1. */
const COSTS = { ring: 7, shorterForm: 16, coveredThing: 45, crossedThing: 30, coveredLink: 10, moving: 4 };

/** @type {(a: Rect, b: Rect) => number} */
const overlap = (a, b) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

/** @type {(rect: Rect, point: Vector) => boolean} */
export const contains = ({ left, top, right, bottom }, [x, y]) => left <= x && x <= right && top <= y && y <= bottom;

/**
 * A spot for each wish in turn, or undefined where there is no room.
 * @param {Wish[]} wishes
 * @param {{width: number, height: number, taken: Rect[], things: Rect[], links: Rect[]}} screen
 * Labels keep off `taken`, and if they can, off `things` and the arms' `links`.
 * @returns {(Spot | undefined)[]}
 */
export function findSpots(wishes, { width, height, taken: reserved, things, links }) {
  const taken = [...reserved];
  return wishes.map(({ owner, sizes, sides, rings, last }) => {
    const [x, y] = [(owner.left + owner.right) / 2, (owner.top + owner.bottom) / 2];
    if (x < 0 || y < 0 || x > width || y > height) return undefined;
    /** @type {Spot | undefined} */
    let best;
    let [least, choice] = [rings > 1 ? Infinity : COSTS.coveredThing, -1];
    for (const [form, [across, down]] of sizes.entries()) {
      for (let ring = 0; ring <= rings; ring++) {
        for (const [rank, [dx, dy]] of sides.entries()) {
          let cost = rank + COSTS.ring * ring + COSTS.shorterForm * form + (++choice === last ? 0 : COSTS.moving);
          if (cost >= least) continue;
          const away = GAP + ring * 0.8 * down;
          const wanted = [
            x + dx * ((owner.right - owner.left + across) / 2 + away) - across / 2,
            y + dy * ((owner.bottom - owner.top + down) / 2 + away) - down / 2,
          ];
          const left = Math.round(Math.max(GAP, Math.min(wanted[0], width - across - GAP)));
          const top = Math.round(Math.max(GAP, Math.min(wanted[1], height - down - GAP)));
          const rect = { left, top, right: left + across, bottom: top + down };
          if (taken.some((other) => overlap(rect, other) > 0)) continue;
          const halfway = [(x + clamp(x, left, rect.right)) / 2, (y + clamp(y, top, rect.bottom)) / 2];
          for (const thing of things) {
            cost += (COSTS.coveredThing * overlap(rect, thing)) / Math.max(1, overlap(thing, thing));
            if (contains(thing, halfway) && !contains(thing, [x, y]) && !contains(owner, halfway)) cost += COSTS.crossedThing;
          }
          for (const link of links) cost += (COSTS.coveredLink * overlap(rect, link)) / Math.max(1, Math.min(across * down, overlap(link, link)));
          if (cost < least) [least, best] = [cost, { rect, form, choice, apart: ring > 0 || (dx !== 0 && dy !== 0) }];
        }
      }
    }
    if (best) taken.push({ left: best.rect.left - 1, top: best.rect.top - 1, right: best.rect.right + 1, bottom: best.rect.bottom + 1 });
    return best;
  });
}
