/** The arm's forward kinematics. */

import { multiply, pose, scale, turn } from "./math.js";

/** @import {Item, Matrix, Vector} from "./types.js" */
/**
 * @typedef {{xyz: Vector, rpy: Vector}} Origin
 * @typedef {{mesh: string, origin: Origin} | null} Shape
 * @typedef {{name: string, parent: string, type: string, axis: Vector, origin: Origin, visual: Shape, collision: Shape}} Link
 */

const ZERO = [0, 0, 0];
const PAINT = [0.97, 0.97, 0.98];

/** @param {Origin} origin */
function originMatrix({ xyz, rpy: [roll, pitch, yaw] }) {
  const turns = [turn([0, 0, 1], yaw), turn([0, 1, 0], pitch), turn([1, 0, 0], roll)];
  return turns.reduce((matrix, next) => multiply(matrix, pose(ZERO, next)), pose(xyz));
}

/** @param {Link[]} links Parents first. */
export function createRobot(links) {
  const origins = links.map((link) => originMatrix(link.origin));
  /** @param {"visual" | "collision"} role */
  const parts = (role) =>
    links.flatMap(({ name, [role]: shape }) => (shape ? { name, ...shape, offset: originMatrix(shape.origin) } : []));
  const shapes = { visual: parts("visual"), collision: parts("collision") };

  return {
    /** Each link's pose, by name. @param {Vector} joints */
    poses(joints) {
      /** @type {Map<string, Matrix>} */
      const poses = new Map();
      let next = 0;
      links.forEach(({ name, parent, type, axis }, i) => {
        let matrix = multiply(poses.get(parent) ?? pose(ZERO), origins[i]);
        if (type === "revolute") matrix = multiply(matrix, pose(ZERO, turn(axis, joints[next++])));
        if (type === "prismatic") matrix = multiply(matrix, pose(scale(axis, joints[next++])));
        poses.set(name, matrix);
      });
      return poses;
    },

    /** @type {(poses: Map<string, Matrix>, role: "visual" | "collision") => Item[]} */
    items: (poses, role) =>
      shapes[role].map(({ name, mesh, offset }) => ({
        mesh,
        model: multiply(/** @type {Matrix} */ (poses.get(name)), offset),
        color: PAINT,
      })),
  };
}
