/** The Author page's timelines and its text editor. Streamlit calls each again whenever its data changes. */

import { mount as mountClickable } from "./clickable.js";

/** Milliseconds without a key press, after which the text is sent. */
const TYPING_PAUSE = 400;

/** @type {WeakMap<Element, number | null>} */
const lastChosen = new WeakMap();

/**
 * Clickable markup that keeps the chosen stage in view.
 * @param {Omit<Parameters<typeof mountClickable>[0], "data"> & {data: {html: string, chosen: number | null}}} component
 */
export function timelines(component) {
  const { parentElement, data } = component;
  mountClickable({ ...component, data: data.html });
  if (lastChosen.get(parentElement) === data.chosen) return;
  lastChosen.set(parentElement, data.chosen);
  parentElement.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * @typedef {object} EditorData
 * @property {string} session Changes when the tab outlives its server.
 * @property {number} heard The time of the last typing that the server has taken.
 * @property {string} text
 * @property {number} wrong The line at fault, or 0.
 * @property {[number, number] | null} marked The first and last line of the chosen stage.
 */

/** A text area over a copy of its lines, which holds their numbers and marks and gives the text area its size. */
class Editor {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.root = parent.appendChild(element("div", "editor"));
    const sheet = this.root.appendChild(element("div", "sheet"));
    this.lines = sheet.appendChild(element("div", "lines"));
    this.lines.ariaHidden = "true";
    this.input = sheet.appendChild(document.createElement("textarea"));
    this.input.ariaLabel = "The scenario file";
    this.input.spellcheck = false;
    this.input.autocapitalize = "off";
    /** @type {EditorData | null} */
    this.data = null;
    /** @type {(typed: {text: string, at: number}) => void} */
    this.send = () => {};
    /** Runs while there is typing that has not been sent. */
    this.timer = 0;
    /** The time of the typing that was sent and has not been heard yet, or 0. */
    this.unheard = 0;
    this.input.oninput = () => {
      this.sendSoon();
      this.draw();
    };
    this.input.onblur = () => this.flush();
    this.input.onkeydown = (event) => this.keepIndent(event);
  }

  sendSoon() {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.flush(), TYPING_PAUSE);
  }

  flush() {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = 0;
    this.unheard = Date.now();
    this.send({ text: this.input.value, at: this.unheard });
  }

  /** @param {KeyboardEvent} event */
  keepIndent(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    const before = this.input.value.slice(0, this.input.selectionStart);
    const indent = before.slice(before.lastIndexOf("\n") + 1).match(/^ *(- +)?/)?.[0] ?? "";
    // Unlike setting the value, this keeps the browser's own undo.
    if (indent && document.execCommand("insertText", false, `\n${" ".repeat(indent.length)}`)) event.preventDefault();
  }

  /** @param {EditorData} data */
  show(data) {
    const before = this.data;
    this.data = data;
    if (data.heard === this.unheard) this.unheard = 0;
    if (this.unheard && before?.session !== data.session) this.sendSoon();
    // The server's text replaces ours only once it has taken in all that was typed.
    if (!this.timer && !this.unheard && this.input.value !== data.text) this.input.value = data.text;
    this.draw();
    if (document.activeElement === this.input) return;
    if (String([before?.wrong, before?.marked?.[0]]) === String([data.wrong, data.marked?.[0]])) return;
    const line = this.lines.querySelector(".wrong, .marked");
    const top = line instanceof HTMLElement ? line.offsetTop : 0;
    const { scrollTop, clientHeight } = this.root;
    if (top < scrollTop || top > scrollTop + clientHeight * 0.7) this.root.scrollTop = top - 40;
  }

  draw() {
    const [first, last] = this.data?.marked ?? [0, 0];
    const texts = this.input.value.split("\n");
    const rows = [...this.lines.children];
    for (const extra of rows.slice(texts.length)) extra.remove();
    texts.forEach((text, index) => {
      const row = rows[index] ?? this.lines.appendChild(document.createElement("div"));
      const number = index + 1;
      const mark = number === this.data?.wrong ? "wrong" : number >= first && number <= last ? "marked" : "";
      if (row.className !== mark) row.className = mark;
      if (row.textContent !== text) row.textContent = text;
    });
  }
}

/** @type {WeakMap<Element, Editor>} */
const editors = new WeakMap();

/** @param {{parentElement: HTMLElement, data: EditorData, setStateValue: (name: string, value: object) => void}} component */
export function editor({ parentElement, data, setStateValue }) {
  let mounted = editors.get(parentElement);
  if (!mounted?.root.isConnected) editors.set(parentElement, (mounted = new Editor(parentElement)));
  mounted.send = (typed) => setStateValue("typed", typed);
  mounted.show(data);
}

/**
 * @param {string} tag
 * @param {string} className
 */
function element(tag, className) {
  return Object.assign(document.createElement(tag), { className });
}
