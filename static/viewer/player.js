/** Plays each shot once, by the clock. A timer ends it, so playback goes on while nothing is drawn. */

import { motion, timelineOf } from "./timeline.js";

/** @import {Clip, Frame, View} from "./types.js" */

/** Seconds for which a motion that was started ahead waits at its end for its shot. */
const PATIENCE = 3;

export class Player {
  /** The number of the last finished shot. */
  shown;
  #onChange;
  /** @type {View | undefined} */
  #view;
  /** @type {{number: number | "ahead", timeline: ReturnType<typeof timelineOf>, clip?: Clip, drawn?: number} | undefined} */
  #current;
  /** The current shot's time at the moment `since`, and how fast it has run from then on. */
  #clock = { time: 0, since: 0, speed: 1 };
  #timer = 0;

  /**
   * @param {number} shown Shots up to this number are not played.
   * @param {() => void} onChange Called after each update, and when a shot ends.
   */
  constructor(shown, onChange) {
    this.shown = shown;
    this.#onChange = onChange;
  }

  /** The number of the shot being played, or "ahead". */
  get playing() {
    return this.#current?.number;
  }

  /** Whether the frame changes with time. It does not while a shot only gives time to read. */
  get moving() {
    return this.#current?.timeline.moves ?? false;
  }

  /** @param {View} view */
  update(view) {
    const answered = view.outlook !== this.#view?.outlook || view.shots.some(({ number }) => number > this.shown);
    this.#view = view;
    this.#clock = { time: this.#time(), since: performance.now(), speed: view.speed };
    if (this.playing === "ahead" && !answered) return this.#onChange();
    if (this.playing === "ahead") this.#takeUpShot(view);
    if (!view.shots.some(({ number }) => number === this.playing)) this.#current = undefined;
    this.#advance();
  }

  /**
   * Starts the motion that the next shot is expected to begin with, unless something is playing.
   * That shot then carries on from where the motion has got to. Any other answer from the page takes it back.
   * @param {Clip} clip
   */
  startAhead(clip) {
    const frame = this.frame();
    if (this.#current || !frame || !this.#view) return;
    const { seconds, at } = motion(frame, clip, this.#view.looks);
    const timeline = { seconds, moves: true, at: (/** @type {number} */ time) => at(Math.min(time / seconds, 1)) };
    this.#current = { number: "ahead", timeline, clip };
    this.#clock = { ...this.#clock, time: 0, since: performance.now() };
    const giveUp = () => {
      this.stop();
      this.#advance();
    };
    this.#timer = setTimeout(giveUp, 1000 * (seconds / this.#clock.speed + PATIENCE));
    this.#onChange();
  }

  /** When what is playing got its first frame. @param {number} now The time of the frame just drawn. */
  firstDrawn(now) {
    return this.#current && (this.#current.drawn ??= now);
  }

  /** @returns {Frame | undefined} */
  frame() {
    if (this.#current) return this.#current.timeline.at(this.#time());
    // Until the page has heard that its shots are over, its `scene` may be older than they are.
    return this.#view?.shots.at(-1)?.after ?? this.#view?.scene;
  }

  stop() {
    clearTimeout(this.#timer);
    this.#current = undefined;
  }

  /** @param {View} view */
  #takeUpShot({ shots, looks }) {
    const [ahead, shot] = [this.#current, shots.find(({ number }) => number > this.shown)];
    if (!ahead || !shot || JSON.stringify(shot.clips[0]) !== JSON.stringify(ahead.clip)) return;
    this.#clock.time = Math.min(this.#clock.time, ahead.timeline.seconds);
    this.#current = { number: shot.number, timeline: timelineOf(shot, looks), drawn: ahead.drawn };
  }

  #time() {
    const { time, since, speed } = this.#clock;
    return time + ((performance.now() - since) / 1000) * speed;
  }

  #advance() {
    clearTimeout(this.#timer);
    for (const shot of this.#view?.shots ?? []) {
      if (shot.number <= this.shown) continue;
      if (this.#current?.number !== shot.number) {
        this.#current = { number: shot.number, timeline: timelineOf(shot, this.#view?.looks ?? {}) };
        this.#clock = { ...this.#clock, time: 0, since: performance.now() };
      }
      const left = this.#current.timeline.seconds - this.#time();
      if (left > 0) {
        this.#timer = setTimeout(() => this.#advance(), Math.ceil((1000 * left) / this.#clock.speed));
        break;
      }
      this.shown = shot.number;
      this.#current = undefined;
    }
    this.#onChange();
  }
}
