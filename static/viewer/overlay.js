/** Everything that lies over the picture: the banner, captions, camera buttons, key help and notices. */

import { PRESETS } from "./camera.js";
import { element, setText } from "./dom.js";

/** @import {Preset} from "./camera.js" */
/** @import {Frame} from "./types.js" */

export const CAUSES = { transition: "World event", reset: "Scene reset" };

/** @typedef {"follow" | "names"} Switch */

/** @param {string} keyHelp @param {(preset: Preset) => void} onPreset @param {() => void} onSwitch */
export function createOverlay(keyHelp, onPreset, onSwitch) {
  /** @type {(text: string, title: string, on: boolean) => HTMLElement} */
  const toggle = (text, title, on) => {
    const button = element("button", { type: "button", title, "aria-pressed": String(on), hidden: "" }, text);
    button.onclick = () => {
      button.ariaPressed = String(button.ariaPressed !== "true");
      onSwitch();
    };
    return button;
  };
  const switches = {
    names: toggle("Names", "Label the items, where there is room", true),
    follow: toggle("Follow", "Stay close to the robot that last moved", false),
  };
  const buttons = /** @type {Preset[]} */ (Object.keys(PRESETS)).map((preset) => {
    const title = preset[0].toUpperCase() + preset.slice(1);
    const button = element("button", { type: "button", "aria-label": `${title} view` }, title);
    button.onclick = () => onPreset(preset);
    return button;
  });
  const labels = element("div", { class: "overlay", "aria-hidden": "true" });
  const veil = element("div", { class: "veil" });
  const banner = element("div", { class: "banner", role: "status", hidden: "" }, element("b"), element("span"));
  const views = element("div", { class: "views", role: "group", "aria-label": "Camera" }, ...Object.values(switches), ...buttons);
  const keys = element("div", { class: "keys", "aria-hidden": "true" }, keyHelp);
  const caption = element("div", { class: "caption" });
  const notice = element("div", { class: "notice" });
  const spoken = element("div", { class: "spoken", "aria-live": "polite" });
  let captioned = "";

  return {
    root: element("div", { class: "overlay" }, labels, veil, banner, views, keys, caption, notice, spoken),
    labels,
    views,

    /** Shows a switch if it would make a difference, and says whether it is on. @param {Switch} name @param {boolean} useful */
    offer(name, useful) {
      if (switches[name].hidden === useful) switches[name].hidden = !useful;
      return useful && switches[name].ariaPressed === "true";
    },

    /** @param {Frame} frame */
    showChange({ change, veil: opacity = 0 }) {
      veil.style.opacity = String(opacity);
      veil.hidden = !opacity;
      banner.hidden = !change;
      if (!change) return;
      banner.dataset.cause = change.cause;
      setText(banner.children[0], CAUSES[change.cause]);
      setText(banner.children[1], change.text);
    },

    /** @param {[string, string][]} lines */
    showCaption(lines) {
      if (captioned === JSON.stringify(lines)) return;
      captioned = JSON.stringify(lines);
      caption.replaceChildren(...lines.map(([speaker, text]) => element("p", {}, element("b", {}, speaker), text)));
    },

    /** Says why there is no picture, or with "" that there is one. @param {string} text */
    showNotice(text) {
      setText(notice, text);
      notice.hidden = !text;
      labels.hidden = views.hidden = Boolean(text);
    },

    /** For screen readers. @param {string} text */
    announce: (text) => setText(spoken, text),
  };
}
