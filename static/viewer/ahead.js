/** Fetches the motions that are likely to come next. Its other half is `playground/app/ahead.py`. */

import { setData } from "./dom.js";

/** @import {Clip} from "./types.js" */

/** Asks for the likeliest motion, whatever is under the pointer. */
const LIKELIEST = "";

/** @param {string} outlook @param {string} pointed @returns {Promise<{click: string | null, clip: Clip} | null>} */
const fetchMotion = (outlook, pointed) =>
  fetch(`/ahead/${outlook}?${new URLSearchParams({ pointed })}`)
    .then((response) => response.json())
    .catch(() => null);

/** What is known of one outlook. The clip under `null` is the robot's own next one. @param {string} [outlook] */
const nothingKnown = (outlook) => ({
  outlook,
  asked: /** @type {Set<string>} */ (new Set()),
  clips: /** @type {Map<string | null, Clip>} */ (new Map()),
  disturbed: false,
});

/** @param {HTMLElement} root The viewer's. Its `data-ahead` lists whose motions are at hand. */
export function createAhead(root) {
  let known = nothingKnown();
  /** @type {string | undefined} */
  let pointed;
  let asking = false;

  const list = () => setData(root, { ahead: JSON.stringify([...known.clips.keys()]) });

  async function ask() {
    const { outlook, asked, clips } = known;
    const wanted = [pointed, LIKELIEST].find((name) => name !== undefined && !asked.has(name) && !clips.has(name));
    if (asking || !outlook || wanted === undefined || clips.has(null)) return;
    asked.add(wanted);
    asking = true;
    const found = await fetchMotion(outlook, wanted);
    asking = false;
    if (found) clips.set(found.click, found.clip);
    list();
    ask();
  }

  /** It may have been Pause or Undo, of which the server has yet to tell. Their shortcuts are letters. @param {Event} event */
  function disturb(event) {
    const isLetter = event instanceof KeyboardEvent && /^[a-z]$/i.test(event.key);
    known.disturbed ||= isLetter || !event.composedPath().includes(root);
  }
  const listening = new AbortController();
  for (const kind of ["pointerup", "keydown"]) addEventListener(kind, disturb, { capture: true, signal: listening.signal });

  return {
    /** @param {string | undefined} outlook Names the server's present situation. */
    update(outlook) {
      if (outlook === known.outlook) return;
      known = nothingKnown(outlook);
      list();
      ask();
    },

    /** @param {string | undefined} name The thing under the pointer. */
    point(name) {
      pointed = name;
      ask();
    },

    /** @param {string | null} click The thing clicked, or null for the robot's own next motion. */
    clipOf: (click) => (known.disturbed ? undefined : known.clips.get(click)),

    close() {
      known = nothingKnown();
      listening.abort();
    },
  };
}
