/** Plays each shot once, by the clock. A timer ends it, so playback goes on while nothing is drawn. */

import { motion, timelineOf } from "./timeline.js";

/** @import {Clip, Frame, View} from "./types.js" */
/** @typedef {{number: number | "ahead", timeline: ReturnType<typeof timelineOf>, clip?: Clip, drawn?: number}} Playing */

/** Seconds for which a motion that was started ahead waits at its end for its shot. */
const PATIENCE = 3;
/** A slow frame makes the timer that ends a shot late. The motion that follows makes up for this much of that. */
const MAX_LATE_MS = 200;

export class Player {
  /** The number of the last finished shot. */
  shown;
  /** Milliseconds from the end of the last finished shot to the start of what is playing. */
  pause = 0;
  #endedAt = 0;
  #onChange;
  /** @type {View | undefined} */
  #view;
  /** @type {Playing | undefined} */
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
    const movedOn = view.outlook !== this.#view?.outlook || view.heard !== this.#view?.heard;
    const answered = movedOn || view.shots.some(({ number }) => number > this.shown);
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
   * @param {boolean} follows Whether it goes on from the shot that has just ended, and so starts when that did end.
   */
  startAhead(clip, follows) {
    const frame = this.frame();
    if (this.#current || !frame || !this.#view) return;
    const { seconds, at } = motion(frame, clip, this.#view.looks);
    const timeline = { seconds, moves: true, at: (/** @type {number} */ time) => at(Math.min(time / seconds, 1)) };
    const now = performance.now();
    this.#start({ number: "ahead", timeline, clip }, follows ? Math.max(this.#endedAt, now - MAX_LATE_MS) : now);
    const giveUp = () => {
      this.stop();
      this.#advance();
    };
    this.#timer = setTimeout(giveUp, 1000 * (seconds / this.#clock.speed + PATIENCE));
    this.#onChange();
  }

  /** Ends a shot whose time is up. Where frames are slow, its timer may have to wait for several. */
  catchUp() {
    const current = this.#current;
    if (current && current.number !== "ahead" && this.#time() >= current.timeline.seconds) this.#advance();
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

  /** @param {Playing} current */
  #start(current, since = performance.now()) {
    this.#clock = { ...this.#clock, time: 0, since };
    this.pause = since - this.#endedAt;
    return (this.#current = current);
  }

  #time() {
    const { time, since, speed } = this.#clock;
    return time + ((performance.now() - since) / 1000) * speed;
  }

  #advance() {
    clearTimeout(this.#timer);
    for (const shot of this.#view?.shots ?? []) {
      if (shot.number <= this.shown) continue;
      const current =
        this.#current?.number === shot.number
          ? this.#current
          : this.#start({ number: shot.number, timeline: timelineOf(shot, this.#view?.looks ?? {}) });
      const left = current.timeline.seconds - this.#time();
      if (left > 0) {
        this.#timer = setTimeout(() => this.#advance(), Math.ceil((1000 * left) / this.#clock.speed));
        break;
      }
      this.shown = shot.number;
      this.#endedAt = performance.now() + (1000 * left) / this.#clock.speed;
      this.#current = undefined;
    }
    this.#onChange();
  }
}
