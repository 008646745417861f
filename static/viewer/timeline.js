/** A shot as a function of time: its clips, then its changes. */

import { clamp, ease, lerp, mix, mixTurns, subtract } from "./math.js";

/** @import {Change, Clip, Cube, Frame, Scene, Shot, Vector} from "./types.js" */
/** @typedef {{seconds: number, at: (share: number) => Frame}} Part */

const SECONDS = { transition: 2.2, reset: 1.2 };
/** How high the world lifts what it moves, brings or takes. */
const FLOAT = 0.14;
/** A cube that has shifted less has not been moved. */
const STILL = 0.002;

/** @type {(scene: Scene) => Frame} */
export const frameOf = ({ robots, items, places, buttons }) => ({
  joints: robots[0].arm.joints,
  cubes: items,
  trays: places.filter(({ kind }) => kind !== "table"),
  buttons,
});

/** @type {(shot: Shot) => {seconds: number, moves: boolean, at: (time: number) => Frame}} */
export const timelineOf = (shot) => {
  /** @type {Part[]} */
  const parts = [];
  let start = frameOf(shot.before);
  for (const clip of shot.clips.filter(({ joints }) => joints.length > 0)) {
    const part = motion(start, clip);
    parts.push(part);
    start = part.at(1);
  }
  let scene = shot.moved;
  for (const change of shot.changes) {
    parts.push((change.cause === "reset" ? fade : worldEvent)(scene, change));
    scene = change.scene;
  }

  return {
    seconds: parts.length ? parts.reduce((sum, part) => sum + part.seconds, 0) : (shot.hold ?? 0),
    moves: parts.length > 0,
    at(time) {
      for (const part of parts) {
        if (time < part.seconds) return part.at(time / part.seconds);
        time -= part.seconds;
      }
      return frameOf(shot.after);
    },
  };
};

/** The robot's recorded motion. @type {(start: Frame, clip: Clip) => Part} */
const motion = (start, clip) => {
  const [cubes, buttons] = [new Map(Object.entries(clip.items)), new Map(Object.entries(clip.buttons))];
  const last = clip.joints.length - 1;
  return {
    seconds: last / clip.fps,
    at(progress) {
      const index = Math.floor(progress * last);
      const [next, share] = [Math.min(index + 1, last), progress * last - index];
      return {
        joints: mix(clip.joints[index], clip.joints[next], share),
        trays: start.trays,
        cubes: start.cubes.map((cube) => {
          const track = cubes.get(cube.name);
          if (!track) return cube;
          const [a, b] = [track[index], track[next]];
          return { ...cube, position: mix(a.slice(0, 3), b, share), orientation: mixTurns(a.slice(3), b.slice(3), share) };
        }),
        buttons: start.buttons.map((button) => {
          const track = buttons.get(button.name);
          return track ? { ...button, depth: lerp(track[index], track[next], share) } : button;
        }),
      };
    },
  };
};

/** A reset: the old scene fades out, and the new one in. @type {(from: Scene, change: Change) => Part} */
const fade = (from, change) => ({
  seconds: SECONDS.reset,
  at: (share) => ({
    ...frameOf(share < 0.35 ? from : change.scene),
    change,
    veil: ease(share, 0, 0.3) - ease(share, 0.4, 0.75),
  }),
});

/** What the world changes glows, and floats by itself. @type {(from: Scene, change: Change) => Part} */
const worldEvent = (from, change) => ({
  seconds: SECONDS.transition,
  at(share) {
    const to = change.scene;
    const glow = ease(share, 0, 0.12) - ease(share, 0.85, 1);
    const progress = ease(share, 0.15, 0.8);
    /** @type {<T extends {name: string}>(old: T[], fresh: T[]) => T[]} */
    const swap = (old, fresh) => {
      const [shown, other] = progress < 0.5 ? [old, fresh] : [fresh, old];
      const same = new Set(other.map((thing) => JSON.stringify(thing)));
      return shown.map((thing) => (same.has(JSON.stringify(thing)) ? thing : { ...thing, glow }));
    };
    /** @type {(scene: Scene, name: string) => Cube | undefined} */
    const find = (scene, name) => scene.items.find((cube) => cube.name === name);
    const gone = from.items.filter(({ name }) => !find(to, name));
    return {
      change,
      joints: mix(from.robots[0].arm.joints, to.robots[0].arm.joints, progress),
      trays: swap(frameOf(from).trays, frameOf(to).trays),
      buttons: swap(from.buttons, to.buttons),
      cubes: [
        ...gone.map((cube) => ({ ...aloft(cube, progress), glow })),
        ...to.items.map((cube) => {
          const old = find(from, cube.name);
          if (!old) return { ...aloft(cube, 1 - progress), glow };
          const untouched = Math.hypot(...subtract(old.position, cube.position)) < STILL && old.color === cube.color;
          return untouched ? cube : { ...carried(old, cube, progress), glow };
        }),
      ],
    };
  },
});

/** @type {(position: Vector, height: number) => Vector} */
const raised = ([x, y, z], height) => [x, y, z + height];

/** On its way out of the scene: in place at 0, gone at 1. @param {Cube} cube @param {number} share */
function aloft(cube, share) {
  return { ...cube, position: raised(cube.position, 1.5 * FLOAT * share), size: clamp(4 * (1 - share), 0.001, 1) };
}

/** @param {Cube} from @param {Cube} to @param {number} share */
function carried(from, to, share) {
  const position = raised(mix(from.position, to.position, ease(share)), FLOAT * Math.sin(Math.PI * share));
  return { ...to, position, orientation: mixTurns(from.orientation, to.orientation, share) };
}
