/** The names that float beside trays, buttons, and marked or pointed-at cubes. */

import { element, setText } from "./dom.js";
import { add, clamp, subtract } from "./math.js";

/** @import {Lens} from "./camera.js" */
/** @import {Frame, Geometry, Target, Vector} from "./types.js" */
/**
 * @typedef {object} Label
 * @property {string} style
 * @property {string} title
 * @property {string} [detail]
 * @property {Vector} anchor
 * @property {boolean} above Whether it stands on its anchor or hangs from it.
 * @property {number} [room] Its greatest width, in metres.
 */

/**
 * @param {Target} target
 * @param {{frame: Frame, lens: Lens, geometry: Geometry, mark?: string, active: boolean}} context
 * @returns {Label | undefined}
 */
function labelFor({ kind, name, color, description, center, half }, { frame, lens, geometry, mark, active }) {
  const [x, y] = lens.back;
  /** The middle of the edge nearest to the viewer (1) or furthest away (-1). @type {(side: number, z: number) => Vector} */
  const edge = (side, z) =>
    add(center, Math.abs(x) > Math.abs(y) ? [side * Math.sign(x) * half[0], 0, z] : [0, side * Math.sign(y) * half[1], z]);
  /** Whether another of these stands between this target and the viewer. @param {{position: Vector}[]} others */
  const behind = (others) =>
    others.some(({ position }) => {
      const [dx, dy] = subtract(position, center);
      return (dx * x + dy * y) / Math.hypot(x, y) > 0.75 * Math.hypot(dx, dy);
    });
  /** @param {boolean} above */
  const beside = (above) => ({ above, anchor: above ? edge(-1, half[2]) : edge(1, -half[2]) });

  if (kind === "tray") {
    const title = description[0].toUpperCase() + description.slice(1);
    return { style: "tray", title, ...beside(behind(frame.trays)) };
  }
  if (kind === "button") {
    const pressed = frame.buttons.some((button) => button.name === name && button.pressed);
    const words = active ? { detail: description } : { detail: color, room: geometry.BUTTON_SPACING };
    return { style: "button", title: pressed ? `✓${name}` : name, ...words, ...beside(behind(frame.buttons)) };
  }
  const onTop = { above: true, anchor: add(center, [0, 0, 1.4 * half[2]]) };
  if (kind === "cube" && active) {
    return { style: "cube", title: name, detail: mark ? `${description}, ${mark}` : description, ...onTop };
  }
  if (kind === "cube" && mark) return { style: "mark", title: mark, ...onTop };
  return undefined;
}

/** @param {HTMLElement} layer @param {Geometry} geometry */
export function createLabels(layer, geometry) {
  /** @type {Map<string, HTMLElement>} */
  let nodes = new Map();

  return {
    /** @type {(frame: Frame, targets: Target[], lens: Lens, marks: Record<string, string>, active?: string) => void} */
    place(frame, targets, lens, marks, activeName) {
      const em = clamp(0.022 * Math.min(lens.width, lens.height), 12, 18); // as in viewer.css, without a layout
      const placed = new Map();
      /** @type {Vector[]} */
      const badges = [];
      for (const target of targets) {
        const { name } = target;
        const active = name === activeName;
        const label = labelFor(target, { frame, lens, geometry, mark: marks[name], active });
        const point = label && lens.project(label.anchor);
        if (!label || !point) continue;
        const node = nodes.get(name) ?? layer.appendChild(element("div", {}, element("span"), element("small")));
        placed.set(name, node);
        setText(node.children[0], label.title);
        node.className = `label ${label.style}${active ? " active" : ""}`;
        const metre = 1 / (lens.pixel * Math.hypot(...subtract(lens.eye, label.anchor)));
        const room = (label.room ?? Infinity) * metre;
        const cramped = room < 1.9 * em;
        setText(node.children[1], cramped ? "" : (label.detail ?? ""));
        node.style.maxWidth = label.room ? `max(3em, ${Math.round(room)}px)` : "";
        let [x, y] = [Math.round(point[0]), Math.round(point[1]) + (label.above ? -4 : 4)];
        if (!label.above && y < lens.height) y = Math.min(y, lens.height - (label.detail && !cramped ? 2.8 : 2) * em);
        if (cramped && placed.size % 2 && !label.above) y -= Math.round(room + 2 * em); // every other one on top
        if (label.style === "mark") {
          while (badges.some((badge) => Math.abs(badge[0] - x) < 6 * em && Math.abs(badge[1] - y) < 1.4 * em)) y -= 2;
          badges.push([x, y]);
        }
        node.style.transform = `translate(${x}px, ${y}px) translate(-50%, ${label.above ? -100 : 0}%)`;
      }
      for (const [name, node] of nodes) if (!placed.has(name)) node.remove();
      nodes = placed;
    },

    /** The tray or button whose label covers a point of the layer. @param {number} x @param {number} y */
    nameAt(x, y) {
      const origin = layer.getBoundingClientRect();
      for (const [name, node] of nodes) {
        if (!node.matches(".tray, .button")) continue;
        const { left, right, top, bottom } = node.getBoundingClientRect();
        const [pageX, pageY] = [origin.left + x, origin.top + y];
        if (left <= pageX && pageX <= right && top <= pageY && pageY <= bottom) return name;
      }
      return undefined;
    },
  };
}
