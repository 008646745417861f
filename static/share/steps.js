/** A branch as `playground/runs/share.py` packs it, and the shots that play it. */

/** @import {Change, Clip, Frame, Looks, Shot} from "../viewer/types.js" */
/**
 * @typedef {object} Step
 * @property {Frame} scene
 * @property {Clip[]} clips
 * @property {Frame | null} moved The scene between the clips and the changes, if there are changes.
 * @property {Change[]} changes
 * @property {[string, string][]} speech Speaker and text.
 * @property {Record<string, string>} marks
 * @property {string} status
 * @property {{have: number, total: number, text: string}} progress
 *
 * @typedef {{title: string, looks: Looks, steps: Step[]}} Branch
 */

/** Time to read what is said: seconds, and more for each character. */
const READING = { least: 0.8, perCharacter: 0.035, most: 6 };

/** @param {Uint8Array<ArrayBuffer>} bytes @returns {Promise<Branch>} */
export function unpack(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** A step held still, for as long as its words take to read. @param {Step} step @returns {Omit<Shot, "number">} */
export function reading({ scene, speech }) {
  const characters = speech.reduce((sum, [, text]) => sum + text.length, 0);
  const hold = characters && Math.min(READING.least + READING.perCharacter * characters, READING.most);
  return { clips: [], changes: [], before: scene, moved: scene, after: scene, hold };
}

/** The motion from one step to the next. @param {Step} from @param {Step} to @returns {Omit<Shot, "number">} */
export function motion(from, { clips, changes, moved, scene: after }) {
  return { clips, changes, before: from.scene, moved: moved ?? after, after, hold: READING.least };
}
