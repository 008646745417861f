/** Turns the mouse, touches and the keyboard into camera moves and choices. */

/** @import {Camera, Preset} from "./camera.js" */
/** @import {Vector} from "./types.js" */
/**
 * @typedef {object} Actions
 * @property {(point?: Vector) => void} hover The pointer is over this point, or over none.
 * @property {(point: Vector) => void} click
 * @property {(step: number) => void} choose Choose the next (1) or the previous (-1) object, or none (0).
 * @property {() => void} confirm Click the chosen object.
 * @property {() => void} moved The camera has moved.
 */

export const KEY_HELP = [
  "Arrows: choose an object",
  "Enter: click it",
  "Shift + arrows: orbit",
  "Ctrl + arrows: pan",
  "+ and -: zoom",
  "1, 2, 3, 0: front, top, side, reset",
].join("\n");

/** A press that travels further is a drag. */
const CLICK_PIXELS = 5;
const KEY_PIXELS = 24;
const KEY_ZOOM = 1.15;
/** @type {Record<string, Vector>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, Preset>} */
const PRESET_KEYS = { 1: "front", 2: "top", 3: "side", 0: "reset" };

/** @param {HTMLCanvasElement} canvas @param {Camera} camera @param {Actions} actions */
export function listenToPointers(canvas, camera, actions) {
  /** @type {Map<number, Vector>} */
  const pressed = new Map();
  let dragged = false;
  /** @param {MouseEvent} event */
  const pointOf = (event) => [event.offsetX, event.offsetY];

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    dragged = pressed.size > 1;
  };
  canvas.onpointermove = (event) => {
    const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
    if (!from) return actions.hover(to);
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    dragged ||= Math.hypot(dx, dy) > CLICK_PIXELS;
    if (!dragged) return;
    const other = [...pressed.values()].find((point) => point !== from);
    if (other) {
      const span = (/** @type {Vector} */ [x, y]) => Math.max(1, Math.hypot(x - other[0], y - other[1]));
      camera.zoom(span(to) / span(from));
      camera.pan(dx / 2, dy / 2);
    } else if (event.shiftKey || event.buttons !== 1) camera.pan(dx, dy);
    else camera.orbit(dx, dy);
    pressed.set(event.pointerId, to);
    actions.hover();
    actions.moved();
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => pressed.delete(event.pointerId);
  canvas.onpointerleave = () => actions.hover();
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onclick = (event) => {
    if (!dragged && event.detail <= 1) actions.click(pointOf(event));
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    camera.zoom(Math.exp(-pixels * 0.0012));
    actions.moved();
  };
}

/** @param {HTMLCanvasElement} canvas @param {Camera} camera @param {Actions} actions */
export function listenToKeys(canvas, camera, actions) {
  /** @param {KeyboardEvent} event @returns {boolean} Whether the key is one of ours. */
  function handle({ key, shiftKey, ctrlKey, metaKey, altKey, repeat }) {
    const command = ctrlKey || metaKey;
    if (altKey || (command && !ARROWS[key])) return false;
    if (ARROWS[key]) {
      const [x, y] = ARROWS[key];
      if (command) camera.pan(x * KEY_PIXELS, y * KEY_PIXELS);
      else if (shiftKey) camera.orbit(x * KEY_PIXELS, y * KEY_PIXELS);
      else actions.choose(x + y);
    } else if (key === "Enter") {
      if (!repeat) actions.confirm();
    } else if (key === "+" || key === "=") camera.zoom(KEY_ZOOM);
    else if (key === "-") camera.zoom(1 / KEY_ZOOM);
    else if (PRESET_KEYS[key]) camera.show(PRESET_KEYS[key]);
    else return false;
    return true;
  }

  canvas.onkeydown = (event) => {
    if (event.key === "Escape") actions.choose(0);
    if (!handle(event)) return;
    event.preventDefault();
    event.stopPropagation();
    actions.moved();
  };
  canvas.onblur = () => actions.choose(0);
}
