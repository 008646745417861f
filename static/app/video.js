/** The video dialog's content. Its other half is `playground/app/panels/video.py`. */

import { unpack } from "../share/steps.js";
import { makeVideo } from "../share/video.js";
import { fetchBundle, fetchMesh } from "../viewer/assets.js";
import { element } from "../viewer/dom.js";

/** @type {WeakMap<Element, () => void>} */
const mounted = new WeakMap();

/**
 * Streamlit may call this again at a rerun, which must not start the recording again. It calls the result at unmount.
 * @param {{parentElement: HTMLElement, data: {branch: string, name: string, speed: number, dark: boolean}}} component
 */
export function mount({ parentElement, data }) {
  const close = mounted.get(parentElement) ?? open(parentElement, data);
  mounted.set(parentElement, close);
  return close;
}

/** @param {HTMLElement} parent @param {Parameters<typeof mount>[0]["data"]} data */
function open(parent, { branch: packed, name, speed, dark }) {
  const [host, root, stopper] = [parent.appendChild(element("div")), element("div"), new AbortController()];
  const sheets = ["viewer/viewer.css", "share/video.css"].map((path) => element("link", { rel: "stylesheet", href: `/assets/${path}` }));
  const styled = sheets.map((sheet) => new Promise((resolve) => (sheet.onload = sheet.onerror = resolve)));
  host.attachShadow({ mode: "open" }).append(...sheets, root);
  Promise.all([unpack(Uint8Array.from(atob(packed), (character) => character.charCodeAt(0))), ...styled]).then(([branch]) =>
    makeVideo(root, name, { branch, bundle: fetchBundle(), loadMesh: fetchMesh, speed, dark, signal: stopper.signal }),
  );
  return () => {
    stopper.abort();
    mounted.delete(parent);
    host.remove();
  };
}
