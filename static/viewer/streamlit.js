/** The viewer as a Streamlit component. Its other half is `playground/app/viewer.py`. */

import { createAhead } from "./ahead.js";
import { fetchBundle, fetchMesh } from "./assets.js";
import { element } from "./dom.js";
import { createViewer } from "./viewer.js";

/** @import {Clip, View} from "./types.js" */
/** @typedef {{number: number, name: string}} Click */
/** @typedef {{session: string, report: {shown: number, clicks: Click[], webgl: boolean}}} Memory */
/** @typedef {{data: Uint8Array, parentElement: ShadowRoot, setStateValue: (name: string, value: unknown) => void}} Component */

const decoder = new TextDecoder();
const MAX_CLICKS = 32;
/** A report that the page has not acted on for this long is taken to be lost. */
const REPEAT_MS = 3000;

/** What has been reported, by session: Streamlit's own key changes at a remount. @type {Map<string, Memory>} */
const memories = new Map();
/** @type {WeakMap<ShadowRoot, ReturnType<typeof connect>>} */
const mounted = new WeakMap();
/** @type {WeakMap<ShadowRoot, Component>} */
const latestCalls = new WeakMap();
let lastNumber = 0;

/** Grows with every call, and across reloads of the page too. */
const nextNumber = () => (lastNumber = Math.max(lastNumber + 1, Date.now()));

/** @param {string} session */
function memoryOf(session) {
  const memory = memories.get(session) ?? { session, report: { shown: 0, clicks: [], webgl: true } };
  memories.set(session, memory);
  return memory;
}

/**
 * Streamlit calls this at each change of data, and what it returns at unmount. It also calls that if the data changed
 * while this script was loading, by when a newer call has taken the viewer over.
 * @param {Component} component
 */
export function mount(component) {
  const connection = mounted.get(component.parentElement) ?? connect(component);
  mounted.set(component.parentElement, connection);
  connection.update(component);
  latestCalls.set(component.parentElement, component);
  return () => {
    if (latestCalls.get(component.parentElement) !== component) return;
    mounted.delete(component.parentElement);
    connection.close();
  };
}

/** @param {Component} component */
function connect({ data, parentElement, setStateValue }) {
  let memory = memoryOf(JSON.parse(decoder.decode(data)).session);
  /** @type {View & {session: string, height: string} | undefined} */
  let view;
  let [received, repeater] = ["", 0];

  /** @param {Partial<Memory["report"]>} news */
  function send(news) {
    Object.assign(memory.report, news);
    setStateValue("answer", { ...structuredClone(memory), serial: nextNumber() });
    repeatIfUnheard();
  }

  function repeatIfUnheard() {
    clearTimeout(repeater);
    if (!view) return;
    const unheard = view.shots.some(({ number }) => number <= memory.report.shown) || hasUnheardClick();
    if (unheard) repeater = setTimeout(send, REPEAT_MS, {});
  }

  const hasUnheardClick = () => (memory.report.clicks.at(-1)?.number ?? 0) > (view?.heard ?? 0);

  /** @param {Clip | undefined} clip @param {boolean} follows */
  const startAhead = (clip, follows) => clip && !hasUnheardClick() && viewer.startAhead(clip, follows);

  const root = parentElement.appendChild(element("div"));
  const ahead = createAhead(root);
  const viewer = createViewer(root, {
    bundle: fetchBundle(),
    loadMesh: fetchMesh,
    shown: memory.report.shown,
    onShown(shown) {
      startAhead(ahead.clipOf(null), true);
      send({ shown });
    },
    onClick(name) {
      startAhead(ahead.clipOf(name), false);
      send({ clicks: [...memory.report.clicks, { number: nextNumber(), name }].slice(-MAX_CLICKS) });
    },
    onPoint: ahead.point,
    onWebGL: (webgl) => webgl === memory.report.webgl || send({ webgl }),
  });

  return {
    /** @param {Component} component */
    update(component) {
      setStateValue = component.setStateValue;
      const text = decoder.decode(component.data);
      if (text === received) return;
      received = text;
      const wanted = (view = JSON.parse(received));
      if (wanted.session !== memory.session) {
        memory = memoryOf(wanted.session);
        viewer.forgetShots();
        if (root.dataset.webgl === "false") send({ webgl: false });
      }
      root.style.height = wanted.height;
      root.inert = wanted.height === "0px";
      ahead.update(wanted.outlook);
      viewer.update(wanted);
      repeatIfUnheard();
    },
    close() {
      clearTimeout(repeater);
      ahead.close();
      viewer.destroy();
      root.remove();
    },
  };
}
