/** How a frame looks: its colours, outlines, glows and contact shadows, as a list of solids to draw. */

import { add, clamp, memoized, mix, multiply, ORIGIN, pose, rotate, turn, UPRIGHT } from "./math.js";
import { shapeOf } from "./shapes.js";
import { AJAR, cornersOf } from "./targets.js";

/** @import {createMeshes} from "./meshes.js" */
/** @import {createRobot} from "./robot.js" */
/** @import {Decal, Drawing, Frame, Piece, RobotPose, Solid, Target, Vector, View} from "./types.js" */

/** @param {string} paint As #rrggbb. */
const rgb = (paint) => [1, 3, 5].map((start) => parseInt(paint.slice(start, start + 2), 16) / 255);

const LIGHT = { table: rgb("#d8d2c8"), ground: rgb("#b4bfcf"), hover: rgb("#111827"), highlight: rgb("#ff7a00"), ambient: 0.56 };
const DARK = { table: rgb("#596477"), ground: rgb("#2c3547"), hover: rgb("#ffffff"), highlight: rgb("#ffa733"), ambient: 0.5 };
const WHITE = rgb("#ffffff");
const METAL = rgb("#3b414d");
const WORLD_GLOW = rgb("#a56bff");
const SHADE = rgb("#0c101c");
const MOUNT = { size: [0.27, 0.23, 0.008], corner: 0.05 };

/** Height above a surface at which a decal does not flicker against it. */
const FILM = 0.0004;
/** A thing that is higher than this above a surface has no contact shadow on it. */
const CONTACT = 0.04;
/** Nor has one that is flatter than twice this. */
const FLAT = 0.002;
const SEE_THROUGH = 0.38;

/** Whether a piece of a drawer is tall enough to hide what lies in it. @type {(piece: Piece, drawer: Target) => boolean} */
const isFront = ({ slides = false, size }, { half }) => slides && size[2] > half[2];

/**
 * @param {Frame} frame
 * @param {Target[]} targets What is in sight.
 * @param {View} view
 * @param {{active?: string, hall?: Vector[]}} stage The name of the hovered or chosen thing, and the bounds of a large scene.
 * @param {{robot: ReturnType<typeof createRobot>, meshes: ReturnType<typeof createMeshes>}} models
 * @returns {Drawing}
 */
export function compose({ robots }, targets, { looks, dark, highlight, marks }, { active, hall }, { robot, meshes }) {
  const theme = dark ? DARK : LIGHT;
  const floors = targets.filter(({ thing }) => thing.floor);
  /** @type {Solid[][]} */
  const [tables, objects] = [hall ? [groundOf(hall, theme.ground)] : [], robots.map(mountOf)];
  /** @type {Decal[]} */
  const decals = [];

  for (const target of targets) {
    const { name, role, look, paint, position, orientation, slide = ORIGIN, glow = 0, scale = 1 } = target.thing;
    const mark = role === "item" && Object.hasOwn(marks, name) ? marks[name] : undefined;
    const chosen = role === "scenery" ? undefined : name === active ? theme.hover : highlight.includes(name) ? theme.highlight : undefined;
    const [fixed, slid] = [position, add(position, slide)].map((at) => pose(at, orientation, [scale, scale, scale]));
    const pulledOut = role === "place" && Math.hypot(...slide) >= AJAR;
    for (const piece of looks[look].pieces) {
      const shape = meshes.shapeFor(piece);
      if (!shape) continue;
      const isTable = piece.shape === "tabletop";
      (isTable ? tables : objects).push({
        mesh: shape.mesh,
        model: multiply(piece.slides ? slid : fixed, pose(piece.position ?? ORIGIN, piece.orientation, shape.stretch)),
        color: isTable ? theme.table : shape.colored && !piece.paint ? WHITE : rgb(piece.paint ?? paint),
        repainted: Boolean(piece.paint),
        shine: (piece.shine ?? 0) + 0.3 * glow + (name === active ? 0.14 : 0),
        outline: glow > 0.1 ? WORLD_GLOW : chosen,
        opacity: mark === "hidden" || (pulledOut && isFront(piece, target)) ? SEE_THROUGH : undefined,
        striped: mark === "ungraspable",
      });
    }
    if (role !== "scenery" && !target.thing.work_area) decals.push(...patchesUnder(target, floors, mark === "hidden" ? 0 : 0.5));
  }

  const arms = robots.map(robot.solids);
  return {
    tables,
    objects,
    decals,
    arms: arms.flatMap(({ visual }) => visual),
    hulls: arms.flatMap(({ collision }) => collision),
    ambient: theme.ambient,
  };
}

/** The floor of a hall, just below all that is in it. @param {Vector[]} bounds @param {Vector} color @returns {Solid} */
function groundOf([low, high], color) {
  const size = [...[0, 1].map((axis) => Math.ceil(2 * (high[axis] - low[axis])) / 2 + 0.5), 0.02];
  const { mesh, stretch } = shapeOf({ size, corner: 0.2 });
  return { mesh, model: pose(mix(low, high, 0.5).with(2, low[2] - size[2] / 2 - FILM), UPRIGHT, stretch), color };
}

/** The plate that a robot stands on. @param {RobotPose} robot @returns {Solid} */
function mountOf({ position, yaw }) {
  const orientation = turn([0, 0, 1], yaw);
  return { mesh: shapeOf(MOUNT).mesh, model: pose(add(position, rotate([-0.04, 0, 0], orientation)), orientation), color: METAL };
}

const bottomOf = memoized((/** @type {Target} */ target) => Math.min(...cornersOf(target).map(([, , z]) => z)));

/** A thing's contact shadow and glow, on the highest floor below it. @type {(target: Target, floors: Target[], shade: number) => Decal[]} */
const patchesUnder = (target, floors, shade) => {
  const { thing, center: [x, y], half, orientation: [i, j, k, w] = UPRIGHT } = target;
  const bottom = bottomOf(target);
  let height = -Infinity;
  for (const { thing: other } of floors) {
    const { position, slide = ORIGIN, floor: [width, depth, top] = ORIGIN } = other;
    const over = Math.abs(x - position[0] - slide[0]) < width / 2 && Math.abs(y - position[1] - slide[1]) < depth / 2;
    if (other !== thing && over && top < bottom + CONTACT / 4) height = Math.max(height, top);
  }
  if (height === -Infinity || (half[2] < FLAT && !thing.glow)) return [];
  const inset = (/** @type {number} */ side) => (side - Math.min(0.28 * side, 0.008)) * (thing.scale ?? 1);
  const sides = Math.hypot(i, j) < 0.1 ? half.slice(0, 2) : Array(2).fill(Math.min(...half));
  const patch = { center: [x, y, height + FILM], half: sides.map(inset), yaw: 2 * Math.atan2(k, w) };
  const shadow = { ...patch, blur: 0.026, color: [...SHADE, shade * clamp(1 - (bottom - height) / CONTACT, 0, 1)] };
  return thing.glow ? [shadow, { ...patch, blur: 0.09, color: [...WORLD_GLOW, 0.9 * thing.glow] }] : [shadow];
};
