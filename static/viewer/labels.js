/** The names that float beside places, buttons, robots and items. */

import { element, setText } from "./dom.js";
import { add, boundsOf, clamp, distance, memoized, UPRIGHT } from "./math.js";
import { contains, findSpots } from "./placing.js";
import { cornersOf, isSmall } from "./targets.js";

/** @import {Lens} from "./camera.js" */
/** @import {Rect, Spot} from "./placing.js" */
/** @import {Box, Frame, RobotPose, Target, Vector} from "./types.js" */
/**
 * @typedef {object} Label
 * @property {string} name
 * @property {string} role
 * @property {string} style
 * @property {string[][]} forms A title and a detail, in each form that will do, the fullest first.
 * @property {Box} box
 *
 * @typedef {{marks: Record<string, string>, highlight: string[], active?: string, names: boolean}} Emphasis
 */

/** Earlier styles get room first. */
const STYLES = ["active", "mark", "robot", "place", "button", "item"];
const BELOW = [[0, 1], [0, -1], [-1, 0], [1, 0], [-0.6, 1], [0.6, 1], [-0.6, -1], [0.6, -1]];
const ABOVE = BELOW.map(([x, y]) => [x, -y]);
/** An item of fewer pixels is not labelled. */
const SPECK = 7;
const corners = memoized(cornersOf);

/** @type {(target: Target, emphasis: Emphasis) => Label | undefined} */
const labelFor = (target, { marks, highlight, active, names }) => {
  const { name, role, title = "", detail = "", description = "" } = target.thing;
  const mark = role === "item" && Object.hasOwn(marks, name) ? marks[name] : "";
  /** @type {(style: string, ...forms: string[][]) => Label} */
  const label = (style, ...forms) => ({ name, role, style, forms, box: target });
  if (role === "scenery") return undefined;
  if (name === active && !(role === "place" && title)) return label("active", [name, mark ? `${description}, ${mark}` : description]);
  if (mark) return label("mark", [mark, title], [mark, ""]);
  if (role === "item" && !names && !highlight.includes(name)) return undefined;
  if (title && detail) return label(role, [title, detail], [title, ""]);
  return title || detail ? label(role, [title, detail]) : undefined;
};

/** @type {(box: Box, lens: Lens) => Rect | undefined} */
const rectOf = (box, lens) => {
  const points = corners(box).map(lens.project);
  if (points.includes(null)) return undefined;
  const [[left, top], [right, bottom]] = boundsOf(/** @type {Vector[]} */ (points));
  const unfilled = box.half[2] > 0.06 ? 0.17 : 0.1; // a thing seen askew does not fill its rectangle, a tall one least
  const [dx, dy] = [unfilled * (right - left), unfilled * (bottom - top)];
  return { left: left + dx, top: top + dy, right: right - dx, bottom: bottom - dy };
};

/** @type {(box: Box, lens: Lens) => Rect | undefined} */
const roughRect = ({ center, half }, lens) => {
  const [point, reach] = [lens.project(center), half[0] / (lens.pixel * distance(center, lens.eye))];
  return point ? { left: point[0] - reach, top: point[1] - reach, right: point[0] + reach, bottom: point[1] + reach } : undefined;
};

/** @type {(rect: Rect | undefined, optional: boolean) => boolean} */
const isWorthIt = (rect, optional) => rect !== undefined && (!optional || rect.right - rect.left + rect.bottom - rect.top > 2 * SPECK);

/** @param {HTMLElement} layer @param {HTMLElement} obstacle Labels keep clear of it. @param {(robot: RobotPose) => Box[]} boxesOf */
export function createLabels(layer, obstacle, boxesOf) {
  /** @type {Map<string, {node: HTMLElement, line: HTMLElement, label: Label, spot: Spot}>} */
  let shown = new Map();
  /** Measuring makes the browser lay the page out, so each text is measured once. @type {Map<string, Vector>} */
  const sizes = new Map();
  const newNode = () => element("div", {}, element("span"), element("small"));
  let [measuredAt, taken] = ["", /** @type {Rect[]} */ ([])];
  document.fonts.ready.then(() => (measuredAt = ""));

  /** @type {(node: HTMLElement, style: string, form: string[]) => void} */
  const fill = (node, style, form) => {
    if (node.className !== `label ${style}`) node.className = `label ${style}`;
    form.forEach((text, line) => setText(node.children[line], text));
  };

  /** @param {Label[]} labels @param {Lens} lens */
  function measure(labels, { width, height }) {
    const now = String([width, height, obstacle.querySelectorAll("[hidden]").length]);
    if (now !== measuredAt) {
      const { offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight } = obstacle;
      [measuredAt, taken] = [now, [{ left, top, right: left + offsetWidth, bottom: top + offsetHeight }]];
      sizes.clear();
    }
    const probes = labels.flatMap(({ style, forms }) =>
      forms.flatMap((form) => {
        const key = JSON.stringify([style, form]);
        if (sizes.has(key)) return [];
        const node = layer.appendChild(newNode());
        fill(node, style, form);
        return { key, node };
      }),
    );
    for (const { key, node } of probes) sizes.set(key, [node.offsetWidth + 1, node.offsetHeight + 1]);
    for (const { node } of probes) node.remove();
  }

  /** @type {(line: HTMLElement, spot: Spot, owner: Rect) => void} */
  const lead = (line, { rect, apart }, owner) => {
    line.hidden = !apart;
    if (!apart) return;
    const middle = [(owner.left + owner.right) / 2, (owner.top + owner.bottom) / 2];
    const [x, y] = [clamp(middle[0], rect.left + 4, rect.right - 4), clamp(middle[1], rect.top + 1, rect.bottom - 2)];
    const end = [clamp(x, owner.left, owner.right), clamp(y, owner.top, owner.bottom)];
    const [dx, dy] = end.map((value, axis) => 0.75 * value + 0.25 * middle[axis] - [x, y][axis]);
    line.style.cssText = `width:${Math.hypot(dx, dy)}px;transform:translate(${x}px,${y}px) rotate(${Math.atan2(dy, dx)}rad)`;
  };

  return {
    /** @type {(frame: Frame, targets: Target[], lens: Lens, emphasis: Emphasis) => void} */
    place({ robots }, targets, lens, emphasis) {
      /** @type {Label[]} */
      const arms = (robots.length > 1 ? robots : []).map(({ name, position }) => {
        const box = { center: add(position, [0, 0, 0.05]), half: [0.1, 0.1, 0.05], orientation: UPRIGHT };
        return { name, role: "robot", style: "robot", forms: [[name, ""]], box };
      });
      const rects = new Map([...targets, ...arms.map(({ box }) => box)].map((box) => [box, rectOf(box, lens)]));
      const labels = [...arms, ...targets.flatMap((target) => labelFor(target, emphasis) ?? [])]
        .filter(({ box, style, name }) => isWorthIt(rects.get(box), style === "item" && !emphasis.highlight.includes(name)))
        .sort((a, b) => STYLES.indexOf(a.style) - STYLES.indexOf(b.style));
      measure(labels, lens);
      const keyOf = (/** @type {Label} */ { role, name }) => `${role} ${name}`;
      const wishes = labels.map((label) => ({
        owner: /** @type {Rect} */ (rects.get(label.box)),
        sizes: label.forms.map((form) => sizes.get(JSON.stringify([label.style, form])) ?? [0, 0]),
        sides: label.role === "item" ? ABOVE : BELOW,
        rings: label.style === "item" ? 1 : 3,
        last: shown.get(keyOf(label))?.spot.choice,
      }));
      const things = targets.filter((target) => isSmall(target) || target.thing.title).flatMap((box) => rects.get(box) ?? []);
      const links = robots.flatMap(boxesOf).flatMap((box) => roughRect(box, lens) ?? []);
      const screen = { width: lens.width, height: lens.height, taken, things, links };
      let spots = findSpots(wishes, screen);
      if (spots.some((spot, index) => labels[index].style === "button" && spot?.apart !== false)) {
        // In a crowd of buttons, only short labels all stay beside their own.
        for (const [index, label] of labels.entries()) {
          if (label.style === "button") [label.forms, wishes[index].sizes] = [label.forms.slice(-1), wishes[index].sizes.slice(-1)];
        }
        spots = findSpots(wishes, screen);
      }

      const old = shown;
      shown = new Map();
      for (const [index, label] of labels.entries()) {
        const spot = spots[index];
        if (!spot) continue;
        const { node, line } = old.get(keyOf(label)) ?? { node: layer.appendChild(newNode()), line: element("div", { class: "leader" }) };
        if (!line.isConnected) layer.prepend(line);
        fill(node, label.style, label.forms[spot.form]);
        node.style.transform = `translate(${spot.rect.left}px, ${spot.rect.top}px)`;
        lead(line, spot, wishes[index].owner);
        shown.set(keyOf(label), { node, line, label, spot });
      }
      for (const [key, { node, line }] of old) if (!shown.has(key)) for (const each of [node, line]) each.remove();
    },

    /** The thing whose label covers a point of the layer. @param {number} x @param {number} y */
    nameAt(x, y) {
      return [...shown.values()].find(({ label, spot }) => label.role !== "robot" && contains(spot.rect, [x, y]))?.label.name;
    },
  };
}
