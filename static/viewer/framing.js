/** What the camera keeps in view, and from where. It changes its aim only when it must, so the picture stays still. */

import { distanceToSee, PRESETS, direction } from "./camera.js";
import { add, boundsOf, distance, normalize, rotate, scale, subtract, turn } from "./math.js";
import { cornersOf, depthOf, isSmall } from "./targets.js";

/** @import {Camera} from "./camera.js" */
/** @import {Box, Frame, RobotPose, Target, Vector} from "./types.js" */

/** In a robot's frame: the foot of its base, and the highest places that its elbow and wrist reach in play. */
const ARM = [[-0.16, 0, 0], [-0.14, 0, 0.7], [0.2, 0, 0.75]];
/** How far from its base a robot works. */
const REACH = 0.95;
const MARGIN = 0.06;
/** A place that is taller hides what is behind it, so the camera looks down more steeply. */
const [TALL, STEEPER] = [0.06, 0.2];
/** A place that is taller is worked on from the side that faces a robot, so the camera tries to see that side. */
const MACHINE = 0.18;
/** A scene with a longer diagonal gets a floor, and the camera offers to follow a robot. */
const HALL = 2.6;
/** A thing that is further than this from every place and robot has been put away, out of the scene. */
const STORED = 1.5;
/** The default view takes the first of these azimuths, unless another hides much less or comes much closer. */
const AZIMUTHS = [PRESETS.reset[0], -0.3, 0, 0.6, -0.6, 0.8, -0.8, 1.05, -1.05, 1.7, -1.7];
const COSTS = { rank: 0.02, unusual: 0.12, allHidden: 2.5 };

/** @param {RobotPose} robot */
const armPoints = ({ position, yaw }) => ARM.map((point) => add(position, rotate(point, turn([0, 0, 1], yaw))));

/** @param {Target} target @returns {Vector[]} */
function pointsOf(target) {
  const { work_area: area, position } = target.thing;
  if (!area) return cornersOf({ ...target, half: add(target.half, [0.02, 0.02, 0]) });
  return area.flatMap(([x, y]) => [-MARGIN, MARGIN].flatMap((dx) => [-MARGIN, MARGIN].map((dy) => [x + dx, y + dy, position[2]])));
}

/** @type {(points: Vector[], targets: Target[], arms: Box[], base: Vector, elevation: number) => number} */
const bestAzimuth = (points, targets, arms, base, elevation) => {
  const machines = targets.filter(({ thing, half }) => thing.title && thing.role === "place" && 2 * half[2] > MACHINE);
  const fronts = machines.map(({ center, half }) => {
    const toBase = normalize(subtract(base, center).with(2, 0));
    return { center: add(center, scale(toBase, Math.hypot(half[0], half[1]))).with(2, center[2] - 0.7 * half[2]) };
  });
  const wanted = [...targets.filter((target) => isSmall(target) || target.thing.title), ...fronts];
  const tall = targets.filter(({ thing, half }) => thing.title && 2 * half[2] > TALL && thing.role === "place");
  const costs = AZIMUTHS.map((azimuth, rank) => {
    const back = direction(azimuth, elevation);
    /** @type {(box: Box, from: Vector) => boolean} */
    const hides = (box, from) => ![0, Infinity].includes(depthOf(box, from, back)); // at 0 it is inside
    const hidden = wanted.filter(({ center }) => [...arms, ...tall].some((box) => hides(box, center)));
    const share = hidden.length / Math.max(wanted.length, 1);
    return Math.log(distanceToSee(points, back)) + COSTS.allHidden * share + (rank && COSTS.unusual + COSTS.rank * rank);
  });
  return AZIMUTHS[costs.indexOf(Math.min(...costs))];
};

/** @param {Camera} camera @param {(robot: RobotPose) => Box[]} boxesOf Around an arm's links. */
export function createFraming(camera, boxesOf) {
  /** @type {Vector[]} */
  let points = [];
  /** @type {Vector[]} */
  let bounds = [];
  let [layout, aim, followed, angles] = ["", "", "", PRESETS.reset];

  /** @param {Vector} point */
  const inBounds = (point) => [0, 1].every((axis) => bounds[0][axis] <= point[axis] && point[axis] <= bounds[1][axis]);

  return {
    /** The lowest and the highest corner of a scene that is larger than a table. @type {Vector[] | undefined} */
    hall: undefined,

    /** @param {Frame} frame @param {Target[]} targets @param {boolean} following */
    update({ robots, acting }, targets, following) {
      const places = targets.filter(({ thing }) => thing.role === "place");
      const fixed = [...places.map(({ center }) => center), ...robots.map(({ position }) => position)];
      /** @param {Target} target */
      const inPlay = ({ thing, center }) => thing.role !== "scenery" && fixed.some((point) => distance(point, center) < STORED);
      const now = String([...robots, ...places.map(({ thing }) => thing)].map(({ name }) => name));
      const isNew = now !== layout;
      const strays = targets.filter((target) => (isNew || (!target.thing.work_area && !inBounds(target.center))) && inPlay(target));
      const travellers = robots.filter(({ position }) => isNew || !inBounds(position));
      if (strays.length || travellers.length) {
        const links = travellers.flatMap(boxesOf).map(({ center }) => center);
        points = [...(isNew ? [] : points), ...strays.flatMap(pointsOf), ...travellers.flatMap(armPoints), ...links];
        [layout, bounds] = [now, boundsOf(points)];
        const tables = targets.filter(({ thing }) => thing.work_area).flatMap(cornersOf);
        this.hall = distance(bounds[0], bounds[1]) > HALL ? boundsOf([...points, ...tables]) : undefined;
      }
      if (isNew) {
        const steep = robots.length > 1 || places.some(({ half, thing }) => !thing.work_area && 2 * half[2] > TALL);
        const elevation = PRESETS.reset[1] + (steep ? STEEPER : 0);
        angles = [bestAzimuth(points, strays, robots.flatMap(boxesOf), robots[0].position, elevation), elevation];
      }

      followed = acting ?? followed;
      const robot = following ? (robots.find(({ name }) => name === followed) ?? robots[0]) : undefined;
      const wanted = String(robot ? [layout, robot.name, robot.position] : [layout, points.length]);
      if (wanted === aim) return;
      aim = wanted;
      const near = robot && targets.filter((target) => inPlay(target) && distance(target.center, robot.position) < REACH);
      camera.aimAt(robot && near ? [...armPoints(robot), ...near.flatMap(pointsOf)] : points, angles, !isNew);
    },
  };
}
