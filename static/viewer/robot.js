/** The arm's forward kinematics. */

import { distance, memoized, mix, multiply, ORIGIN, pose, scale, turn, UPRIGHT } from "./math.js";

/** @import {Bundle} from "./bundle.js" */
/** @import {Box, Matrix, Mesh, RobotPose, Solid, Vector} from "./types.js" */
/**
 * @typedef {{xyz: Vector, rpy: Vector}} Origin
 * @typedef {{mesh: string, origin: Origin} | null} Shape
 * @typedef {{name: string, parent: string, type: string, axis: Vector, origin: Origin, visual: Shape, collision: Shape}} Link
 */

const LINK = [0.06, 0.07, 0.07];
const PAINT = [0.97, 0.97, 0.98];

/** @param {Origin} origin */
function originMatrix({ xyz, rpy: [roll, pitch, yaw] }) {
  const turns = [turn([0, 0, 1], yaw), turn([0, 1, 0], pitch), turn([1, 0, 0], roll)];
  return turns.reduce((matrix, next) => multiply(matrix, pose(ORIGIN, next)), pose(xyz));
}

/** @param {Bundle} bundle Its links come parents first. */
export function createRobot({ links, meshes }) {
  const origins = links.map((link) => originMatrix(link.origin));
  /** @param {"visual" | "collision"} role */
  const parts = (role) =>
    links.flatMap(({ name, [role]: shape }) => (shape ? { name, ...shape, offset: originMatrix(shape.origin) } : []));
  const shapes = { visual: parts("visual"), collision: parts("collision") };

  /** Each link's pose, by name. @param {RobotPose} robot */
  function poses({ position, yaw, joints }) {
    const base = pose(position, turn([0, 0, 1], yaw));
    /** @type {Map<string, Matrix>} */
    const found = new Map();
    let next = 0;
    links.forEach(({ name, parent, type, axis }, i) => {
      let matrix = multiply(found.get(parent) ?? base, origins[i]);
      if (type === "revolute") matrix = multiply(matrix, pose(ORIGIN, turn(axis, joints[next++])));
      if (type === "prismatic") matrix = multiply(matrix, pose(scale(axis, joints[next++])));
      found.set(name, matrix);
    });
    return found;
  }

  /** What draws an arm, what casts its shadow, and rough boxes around its links. @type {(robot: RobotPose) => {visual: Solid[], collision: Solid[], boxes: Box[]}} */
  const solids = memoized((robot) => {
    const posed = poses(robot);
    const [visual, collision] = [shapes.visual, shapes.collision].map((parts) =>
      parts.map(({ name, mesh, offset }) => ({
        mesh: /** @type {Mesh} */ (meshes.get(mesh)),
        model: multiply(/** @type {Matrix} */ (posed.get(name)), offset),
        color: PAINT,
      })),
    );
    const joints = [...posed.values()].map((matrix) => matrix.slice(12, 15));
    const centers = joints.flatMap((joint, i) => (i && distance(joint, joints[i - 1]) > LINK[0] ? [joint, mix(joint, joints[i - 1], 0.5)] : []));
    return { visual, collision, boxes: centers.map((center) => ({ center, half: LINK, orientation: UPRIGHT })) };
  });

  return { poses, solids };
}
