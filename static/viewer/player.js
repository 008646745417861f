/** Plays each shot once, by the clock. A timer ends it, so playback goes on while nothing is drawn. */

import { timelineOf } from "./timeline.js";

/** @import {Frame, View} from "./types.js" */

export class Player {
  /** The number of the last finished shot. */
  shown;
  #onChange;
  /** @type {View | undefined} */
  #view;
  /** @type {{number: number, timeline: ReturnType<typeof timelineOf>} | undefined} */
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

  /** The number of the shot being played. */
  get playing() {
    return this.#current?.number;
  }

  /** Whether the frame changes with time. It does not while a shot only gives time to read. */
  get moving() {
    return this.#current?.timeline.moves ?? false;
  }

  /** @param {View} view */
  update(view) {
    this.#view = view;
    this.#clock = { time: this.#time(), since: performance.now(), speed: view.speed };
    if (!view.shots.some(({ number }) => number === this.playing)) this.#current = undefined;
    this.#advance();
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
