/**
 * The 3D viewer. It needs `viewer.css`, and nothing else from the page around it.
 *
 *     const viewer = createViewer(element, { bundle, loadMesh, onClick, onShown });
 *     viewer.update({ looks, scene, shots });
 *
 * The element gets the viewer as `element.viewer`, and says what it is doing in data attributes:
 *
 * | data-         |                                                                                   |
 * | ------------- | --------------------------------------------------------------------------------- |
 * | ready         | "true" once a scene is drawn, or it is clear that none can be                     |
 * | webgl         | whether it can draw                                                               |
 * | playing       | the number of the shot being played, "ahead" for a motion with no shot yet, or "" |
 * | shown         | the number of the last finished shot                                              |
 * | change        | "transition" or "reset" while one is on screen, or ""                             |
 * | settled       | "true" while nothing is playing, loading or due to be drawn                       |
 * | frames        | how many frames it has drawn                                                      |
 * | busy-ms       | the main thread's time in all of those                                            |
 * | started       | the number of the last shot to get a frame                                        |
 * | started-at    | `performance.now()` after that shot's first frame, which may have been ahead      |
 * | pause-ms      | how long the playback stood still before that shot                                |
 */

import { readBundle } from "./bundle.js";
import { KEY_HELP } from "./controls.js";
import { element, setData } from "./dom.js";
import { createMeshes } from "./meshes.js";
import { createOverlay } from "./overlay.js";
import { Player } from "./player.js";
import { createStage } from "./stage.js";

/** @import {Bytes} from "./bundle.js" */
/** @import {Clip, View} from "./types.js" */

const DEFAULTS = { shots: [], speed: 1, highlight: [], marks: {}, caption: [], dark: false };

/**
 * @param {HTMLElement} root Filled by the viewer. The page gives it its height.
 * @param {object} options
 * @param {Bytes | Promise<Bytes>} options.bundle From `playground.world.meshes.panda.robot_bundle`.
 * @param {(id: string) => Promise<Bytes>} options.loadMesh From `playground.world.meshes.mesh_bundle`. It may fail.
 * @param {number} [options.shown] Shots up to this number count as played.
 * @param {(name: string) => void} [options.onClick]
 * @param {(name?: string) => void} [options.onPoint] Another thing is under the pointer, or chosen by key.
 * @param {(shown: number) => void} [options.onShown] A shot has ended, or several at once.
 * @param {() => void} [options.onDrawn] A frame is on the canvas, where it can be copied until this returns.
 * @param {(webgl: boolean) => void} [options.onWebGL] It has turned out that the viewer can draw, or cannot.
 */
export function createViewer(root, { bundle, loadMesh, shown = 0, onClick, onPoint, onShown, onDrawn, onWebGL }) {
  const description = `3D scene of the robot at work. ${KEY_HELP.replaceAll("\n", ". ")}.`;
  const canvas = element("canvas", { tabindex: "0", role: "application", "aria-label": description });
  const overlay = createOverlay(KEY_HELP, (preset) => stage?.show(preset), redraw);
  const meshes = createMeshes(loadMesh, redraw);
  const gl = canvas.getContext("webgl2", { antialias: true });
  const player = new Player(shown, played);
  /** @type {ReturnType<typeof createStage> | undefined} */
  let stage;
  /** @type {View | undefined} */
  let view;
  /** Undefined while the meshes load. @type {boolean | undefined} */
  let webgl;
  let size = { width: 0, height: 0 };
  let [request, frames, busyMs, destroyed] = [0, 0, 0, false];

  function played() {
    setData(root, { playing: player.playing ?? "", shown: player.shown });
    redraw();
    if (player.shown !== shown) onShown?.((shown = player.shown));
  }

  function redraw() {
    const drawable = webgl && view && size.width > 0 && size.height > 0;
    if (drawable && !destroyed) request ||= requestAnimationFrame(draw);
    if (webgl !== undefined && view && !drawable && !root.clientHeight) setData(root, { ready: true });
    setData(root, { settled: webgl !== undefined && !request && player.playing === undefined });
  }

  function draw() {
    player.catchUp();
    request = 0;
    const began = performance.now();
    const frame = player.frame();
    if (!stage || !view || !frame || !webgl || !size.width || !size.height) return redraw();
    const wasGliding = stage.camera.gliding;
    stage.draw(frame, view, size);
    overlay.showChange(frame);
    const end = performance.now();
    busyMs += end - began;
    setData(root, { ready: true, change: frame.change?.cause ?? "", frames: ++frames, busyMs: busyMs.toFixed(1) });
    const { playing, moving } = player;
    if (playing !== undefined) {
      setData(root, { started: playing, startedAt: player.firstDrawn(end), pauseMs: player.pause.toFixed(1) });
    }
    if (moving || wasGliding || stage.camera.gliding) redraw();
    else setData(root, { settled: playing === undefined && !meshes.loading() });
    onDrawn?.();
  }

  /** @param {string} problem Why nothing can be drawn, or "". */
  function setProblem(problem) {
    if (destroyed) return;
    webgl = !problem;
    overlay.showNotice(problem);
    setData(root, problem ? { webgl, ready: true } : { webgl });
    onWebGL?.(webgl);
    if (view) player.update(view);
  }

  /** Prepares the context, new or restored, and returns the problem if there is one. */
  async function start() {
    if (!gl) return "This browser has no WebGL 2, so it cannot draw the 3D scene.";
    const unpacked = await readBundle(await bundle);
    if (stage) stage.restore();
    else if (!destroyed) stage = createStage(canvas, gl, unpacked, meshes, overlay, { redraw, onClick, onPoint });
    return "";
  }

  /** @param {Error} error */
  const failed = (error) => `The 3D scene could not be loaded: ${error.message}`;
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks for it back
    setProblem("The browser has paused 3D drawing.");
  });
  canvas.addEventListener("webglcontextrestored", () => start().catch(failed).then(setProblem));
  const observer = new ResizeObserver(([{ contentRect }]) => {
    size = contentRect;
    redraw();
  });
  observer.observe(root);
  addEventListener("resize", redraw); // also fires when the pixel ratio changes with the page's zoom

  const viewer = {
    /** @param {Partial<View> & Pick<View, "looks" | "scene">} wanted */
    update(wanted) {
      view = { ...DEFAULTS, ...wanted };
      setData(root, { theme: view.dark ? "dark" : "light" });
      overlay.showCaption(view.caption);
      if (webgl !== undefined) player.update(view);
    },

    /** @param {Clip} clip @param {boolean} follows As `Player.startAhead`. */
    startAhead: (clip, follows) => player.startAhead(clip, follows),

    /** Starts a new numbering of shots. */
    forgetShots() {
      player.stop();
      shown = player.shown = 0;
    },

    /** What is on screen now. */
    frame: () => player.frame(),

    /** Where in the window a click would hit this object, or null if it is out of sight. @param {string} name */
    screenPoint(name) {
      const point = stage?.pointOn(name);
      const { left, top } = canvas.getBoundingClientRect();
      return point ? { x: left + point[0], y: top + point[1] } : null;
    },

    destroy() {
      destroyed = true;
      player.stop();
      observer.disconnect();
      removeEventListener("resize", redraw);
      cancelAnimationFrame(request);
      gl?.getExtension("WEBGL_lose_context")?.loseContext(); // a page may hold only a few contexts
      root.replaceChildren();
    },
  };

  root.classList.add("viewer");
  root.replaceChildren(canvas, overlay.root);
  setData(root, { ready: false, settled: false, playing: "", shown, frames });
  overlay.showNotice("Loading the scene…");
  start().catch(failed).then(setProblem);
  return Object.assign(root, { viewer }).viewer;
}
