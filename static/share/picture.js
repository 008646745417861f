/** One frame of a video: the 3D view with its labels, the captions, and a strip with the title and the progress. */

import { CAUSES } from "../viewer/overlay.js";

/** @import {Step} from "./steps.js" */
/** @import {Frame} from "../viewer/types.js" */

/** In pixels. The 3D view fills what the strip leaves. */
export const SIZE = { width: 1280, height: 720, strip: 84 };
const MARGIN = 28;
const BAR_WIDTH = 380;
const MAX_CAPTION_LINES = 4;
const LIGHT = { near: "#dde5f0", far: "#aebbd0", strip: "#ffffff", ink: "#1c2333", faint: "#566175", track: "#d9dee8", bar: "#3b5bdb" };
const DARK = { near: "#2b364c", far: "#0e121b", strip: "#1b202b", ink: "#e6e9f0", faint: "#a3adc0", track: "#303747", bar: "#8ba3ff" };

/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * Call it straight after the view has drawn: a WebGL canvas does not keep its picture.
 * @param {Pen} pen
 * @param {HTMLElement} view The viewer's element.
 * @param {{title: string, step: Step, frame: Frame, caption: [string, string][], dark: boolean}} moment
 */
export function paint(pen, view, { title, step, frame, caption, dark }) {
  const theme = dark ? DARK : LIGHT;
  const [width, height] = [SIZE.width, SIZE.height - SIZE.strip];
  const backdrop = pen.createRadialGradient(width / 2, height / 4, 0, width / 2, height / 4, width);
  backdrop.addColorStop(0, theme.near);
  backdrop.addColorStop(1, theme.far);
  pen.textBaseline = "middle";
  box(pen, backdrop, 0, 0, width, height);
  pen.globalAlpha = 1 - (frame.veil ?? 0);
  pen.drawImage(/** @type {HTMLCanvasElement} */ (view.querySelector("canvas")), 0, 0, width, height);
  copyLabels(pen, view);
  pen.globalAlpha = 1;

  pen.font = font(22);
  if (frame.change) bubble(pen, wrapped(pen, `${CAUSES[frame.change.cause]}: ${frame.change.text}`), 16, "#7c3aed");
  let bottom = height - 8;
  for (const [speaker, text] of caption.toReversed()) {
    const lines = wrapped(pen, `${speaker[0].toUpperCase()}${speaker.slice(1)}: ${text}`);
    bottom -= heightOf(lines) + 6;
    bubble(pen, lines, bottom, speaker === "user" ? "rgb(37 62 160 / 0.92)" : "rgb(12 16 26 / 0.88)");
  }

  const { have, total, text } = step.progress;
  const [barLeft, room] = [width - MARGIN - BAR_WIDTH, width - 3 * MARGIN - BAR_WIDTH];
  box(pen, theme.strip, 0, height, width, SIZE.strip);
  pen.textAlign = "left";
  write(pen, title, font(22, 700), theme.ink, MARGIN, height + 28, room);
  write(pen, step.status, font(18), theme.faint, MARGIN, height + 58, room);
  if (!total) return;
  write(pen, text, font(20, 600), theme.ink, barLeft, height + 28, BAR_WIDTH);
  box(pen, theme.track, barLeft, height + 52, BAR_WIDTH, 12, 6);
  box(pen, theme.bar, barLeft, height + 52, (BAR_WIDTH * have) / total, 12, 6);
}

/** The view's labels are elements above its canvas, so they are drawn again where it has put them. @param {Pen} pen @param {HTMLElement} view */
function copyLabels(pen, view) {
  const origin = view.getBoundingClientRect();
  /** @type {(node: Element) => DOMRect} */
  const rectOf = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return new DOMRect(x - origin.x, y - origin.y, width, height);
  };
  for (const leader of view.querySelectorAll(".leader:not([hidden])")) {
    const { transform, width, backgroundColor } = getComputedStyle(leader);
    pen.setTransform(new DOMMatrix(transform));
    box(pen, backgroundColor, 0, 0, parseFloat(width), 1);
    pen.resetTransform();
  }
  pen.textAlign = "center";
  for (const label of view.querySelectorAll(".label")) {
    const { x, y, width, height } = rectOf(label);
    box(pen, getComputedStyle(label).backgroundColor, x, y, width, height, 7);
    for (const line of label.children) {
      const [{ fontWeight, fontSize, fontFamily, color }, at] = [getComputedStyle(line), rectOf(line)];
      const face = `${fontWeight} ${fontSize} ${fontFamily}`;
      write(pen, line.textContent ?? "", face, color, at.x + at.width / 2, at.y + at.height / 2, width);
    }
  }
}

/** @type {(size: number, weight?: number) => string} */
const font = (size, weight = 400) => `${weight} ${size}px system-ui, sans-serif`;
const LINE = 28;
/** @param {string[]} lines */
const heightOf = (lines) => LINE * lines.length + 14;

/** @type {(pen: Pen, fill: string | CanvasGradient, x: number, y: number, width: number, height: number, corner?: number) => void} */
const box = (pen, fill, x, y, width, height, corner = 0) => {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(x, y, width, height, corner);
  pen.fill();
};

/** One line, cut short if it is wider than `room`. @type {(pen: Pen, text: string, face: string, color: string, x: number, y: number, room: number) => void} */
const write = (pen, text, face, color, x, y, room) => {
  [pen.font, pen.fillStyle] = [face, color];
  pen.fillText(shortened(pen, text, room), x, y);
};

/** @type {(pen: Pen, text: string, room: number) => string} */
const shortened = (pen, text, room) => {
  const { width } = pen.measureText(text);
  if (width <= room || text.length < 3) return text;
  return shortened(pen, `${text.slice(0, Math.floor((text.length * room) / width) - 1)}…`, room);
};

/** @type {(pen: Pen, text: string) => string[]} */
const wrapped = (pen, text) => {
  const [room, lines] = [0.84 * SIZE.width, [""]];
  for (const word of text.split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (lines.length < MAX_CAPTION_LINES && lines.at(-1) && pen.measureText(longer).width > room) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines.map((line) => shortened(pen, line, room));
};

/** White lines on a centred plate. @type {(pen: Pen, lines: string[], top: number, fill: string) => void} */
const bubble = (pen, lines, top, fill) => {
  const width = Math.max(...lines.map((line) => pen.measureText(line).width)) + 36;
  box(pen, fill, (SIZE.width - width) / 2, top, width, heightOf(lines), 12);
  [pen.textAlign, pen.fillStyle] = ["center", "#ffffff"];
  lines.forEach((line, row) => pen.fillText(line, SIZE.width / 2, top + 7 + LINE * (row + 0.5)));
};
