/** A shot as a function of time: its clips, whatever moved without a clip, and then its changes. */

import { clamp, distance, ease, lerp, mix, mixTurns, ORIGIN, subtract, UPRIGHT } from "./math.js";

/** @import {Change, Clip, Frame, Looks, RobotPose, Shot, Thing, Vector} from "./types.js" */
/** @typedef {{seconds: number, at: (share: number) => Frame}} Part */

const SECONDS = { transition: 2.2, reset: 1.2, travel: 1.1 };
/** How high the world lifts what it moves, brings or takes. */
const FLOAT = 0.14;
/** A thing that has shifted less has not been moved. */
const STILL = 0.004;

/** @type {(shot: Shot, looks: Looks) => {seconds: number, moves: boolean, at: (time: number) => Frame}} */
export const timelineOf = (shot, looks) => {
  /** @type {Part[]} */
  const parts = [];
  let frame = shot.before;
  /** @param {Part} part */
  const play = (part) => {
    parts.push(part);
    frame = part.at(1);
  };
  for (const clip of shot.clips) if (clip.joints.length > 0) play(motion(frame, clip, looks));
  const rest = shot.changes.length ? shot.moved : shot.after;
  if (hasMoved(frame, rest)) play(travel(frame, rest));
  frame = rest;
  for (const change of shot.changes) {
    parts.push((change.cause === "reset" ? fade : worldEvent)(frame, change));
    frame = change.scene;
  }

  return {
    seconds: parts.length ? parts.reduce((sum, part) => sum + part.seconds, 0) : shot.hold,
    moves: parts.length > 0,
    at(time) {
      for (const part of parts) {
        if (time < part.seconds) return part.at(time / part.seconds);
        time -= part.seconds;
      }
      return shot.after;
    },
  };
};

/** @type {(frame: Frame, thing: Thing) => Thing | undefined} */
const find = (frame, { name, role }) => frame.things.find((thing) => thing.name === name && thing.role === role);

/** @type {(a: Thing, b: Thing) => boolean} */
const isStill = (a, b) => distance(a.position, b.position) + distance(a.slide ?? ORIGIN, b.slide ?? ORIGIN) < STILL;

/** @type {(from: Frame, to: Frame) => RobotPose | undefined} */
const traveller = (from, to) => to.robots.find(({ position }, i) => distance(position, from.robots[i]?.position ?? position) > STILL);

/** @type {(from: Frame, to: Frame) => boolean} */
const hasMoved = (from, to) =>
  Boolean(traveller(from, to)) || to.things.some((thing) => thing.role !== "button" && !isStill(thing, find(from, thing) ?? thing));

/** One robot's recorded motion. @type {(start: Frame, clip: Clip, looks: Looks) => Part} */
export const motion = (start, clip, looks) => {
  const [items, places] = [clip.items, clip.places].map((tracks) => new Map(Object.entries(tracks ?? {})));
  const buttons = new Map(Object.entries(clip.buttons ?? {}));
  const [last, acting] = [clip.joints.length - 1, clip.robot ?? start.robots[0].name];
  return {
    seconds: last / clip.fps,
    at(progress) {
      const index = Math.floor(progress * last);
      const [next, share] = [Math.min(index + 1, last), progress * last - index];
      /** @param {Thing} thing @returns {Thing} */
      const moved = (thing) => {
        if (thing.role === "button") {
          const depths = buttons.get(thing.name);
          return depths ? { ...thing, slide: [0, 0, -lerp(depths[index], depths[next], share)] } : thing;
        }
        const track = (thing.role === "item" ? items : places).get(thing.name);
        if (!track) return thing;
        const [a, b] = [track[index], track[next]];
        const position = mix(a.slice(0, 3), b, share);
        if (thing.role === "item") return { ...thing, position, orientation: mixTurns(a.slice(3), b.slice(3), share) };
        const slides = looks[thing.look].pieces.some((piece) => piece.slides);
        return slides ? { ...thing, slide: subtract(position, thing.position).with(2, 0) } : { ...thing, position };
      };
      const joints = mix(clip.joints[index], clip.joints[next], share);
      return {
        acting,
        things: start.things.map(moved),
        robots: start.robots.map((robot) => (robot.name === acting ? { ...robot, joints } : robot)),
      };
    },
  };
};

/** What a tool has set down elsewhere, robots included, glides there. @type {(from: Frame, to: Frame) => Part} */
const travel = (from, to) => {
  const acting = traveller(from, to)?.name;
  return { seconds: SECONDS.travel, at: (share) => ({ ...between(from, to, share, 0), acting }) };
};

/** A reset: the old scene fades out, and the new one in. @type {(from: Frame, change: Change) => Part} */
const fade = (from, change) => ({
  seconds: SECONDS.reset,
  at: (share) => ({ ...(share < 0.35 ? from : change.scene), change, veil: ease(share, 0, 0.3) - ease(share, 0.4, 0.75) }),
});

/** What the world changes glows, and floats by itself. @type {(from: Frame, change: Change) => Part} */
const worldEvent = (from, change) => ({
  seconds: SECONDS.transition,
  at: (share) => ({ ...between(from, change.scene, ease(share, 0.15, 0.8), ease(share, 0, 0.12) - ease(share, 0.85, 1)), change }),
});

/** @type {(from: Frame, to: Frame, share: number, glow: number) => Frame} */
const between = (from, to, share, glow) => {
  const [along, lift] = [ease(share), FLOAT * Math.sin(Math.PI * share)];
  const carriedAlong = Boolean(traveller(from, to));
  /** @param {Thing} thing @returns {Thing} */
  const changing = (thing) => {
    const old = find(from, thing);
    if (!old) return { ...aloft(thing, 1 - share), glow };
    const shown = share < 0.5 ? old : thing;
    if (isStill(old, thing)) {
      return old.paint === thing.paint && old.look === thing.look && old.detail === thing.detail ? thing : { ...shown, glow };
    }
    const floats = thing.role === "item" && !carriedAlong && !(thing.within && thing.within === old.within);
    return {
      ...shown,
      glow,
      within: floats ? undefined : thing.within,
      position: raised(mix(old.position, thing.position, along), floats ? lift : 0),
      orientation: mixTurns(old.orientation ?? UPRIGHT, thing.orientation ?? UPRIGHT, along),
      slide: mix(old.slide ?? ORIGIN, thing.slide ?? ORIGIN, along),
    };
  };
  const gone = from.things.filter((thing) => !find(to, thing));
  return {
    things: [...gone.map((thing) => ({ ...aloft(thing, share), glow })), ...to.things.map(changing)],
    robots: to.robots.map((robot, i) => {
      const { position, yaw, joints } = from.robots[i] ?? robot;
      const turned = yaw + along * Math.atan2(Math.sin(robot.yaw - yaw), Math.cos(robot.yaw - yaw));
      return { ...robot, position: mix(position, robot.position, along), yaw: turned, joints: mix(joints, robot.joints, along) };
    }),
  };
};

/** @type {(position: Vector, height: number) => Vector} */
const raised = ([x, y, z], height) => [x, y, z + height];

/** On its way out of the scene: in place at 0, gone at 1. @param {Thing} thing @param {number} share */
function aloft(thing, share) {
  return { ...thing, position: raised(thing.position, 1.5 * FLOAT * share), scale: clamp(4 * (1 - share), 0.001, 1) };
}
