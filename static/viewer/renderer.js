/** Draws a `Drawing`: two shadow maps, then the table, the arm, the objects, their outlines and what is translucent. */

import { createProgram, createShadowMap, uploadMesh } from "./gl.js";
import { lookFrom, multiply, normalize, pose, turn } from "./math.js";
import { SHADERS } from "./shaders.js";
import { buildShapes } from "./shapes.js";

/** @import {Bundle} from "./bundle.js" */
/** @import {Lens} from "./camera.js" */
/** @import {Program} from "./gl.js" */
/** @import {Drawing, Item} from "./types.js" */

const SUN = normalize([0.3, -0.5, 1]);
const SUN_REACH = 0.85;
const SUN_CAMERA = multiply(
  [1 / SUN_REACH, 0, 0, 0, 0, 1 / SUN_REACH, 0, 0, 0, 0, -0.8, 0, 0, 0, 0, 1],
  lookFrom([0.3, 0, 0], SUN),
);
const OUTLINE_PIXELS = 3;

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Bundle} bundle
 * @returns {(drawing: Drawing, lens: Lens) => void}
 */
export function createRenderer(gl, { meshes, geometry, unit }) {
  const programs = Object.fromEntries(Object.entries(SHADERS).map(([name, text]) => [name, createProgram(gl, text)]));
  const shapes = [...meshes, ...buildShapes(geometry, unit)];
  const drawMesh = Object.fromEntries(shapes.map(([name, mesh]) => [name, uploadMesh(gl, mesh)]));
  const startArmShadow = createShadowMap(gl, 0, 320);
  const startObjectShadow = createShadowMap(gl, 1, 1024);
  for (const program of Object.values(programs)) {
    program.use({ unit, sun: SUN, sunCamera: SUN_CAMERA, armShadow: 0, objectShadow: 1 });
  }
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.CULL_FACE);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

  /** @param {Program} program @param {Item[]} items */
  function drawItems(program, items) {
    for (const { mesh, model, color, opacity = 1, shine = 0, striped } of items) {
      program.set({ model, color: [...color, opacity], shine, striped: striped ? 1 : 0 });
      drawMesh[mesh]();
    }
  }

  return ({ table, arm, hulls, objects, decals, ambient }, { matrix: camera, eye, pixel }) => {
    const solid = objects.filter((item) => item.opacity === undefined);
    const translucent = objects.filter((item) => item.opacity !== undefined);
    const outlines = objects.flatMap((item) => (item.outline ? { ...item, color: item.outline } : []));

    programs.flat.use({ camera: SUN_CAMERA, swell: 0 });
    startArmShadow();
    drawItems(programs.flat, hulls);
    startObjectShadow();
    drawItems(programs.flat, solid);

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    for (const [name, items] of Object.entries({ arm, object: solid, table: [table] })) {
      programs[name].use({ camera, eye, ambient });
      drawItems(programs[name], items);
    }

    gl.enable(gl.BLEND);
    gl.depthMask(false);
    programs.decal.use({ camera });
    for (const { center, half, yaw, blur, color } of decals) {
      programs.decal.set({ model: pose(center, turn([0, 0, 1], yaw)), extent: [...half, blur], color });
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
    gl.depthMask(true);
    programs.object.use({});
    drawItems(programs.object, translucent);

    // An outline is the inside of a slightly swollen copy.
    gl.cullFace(gl.FRONT);
    programs.flat.use({ camera, swell: OUTLINE_PIXELS * pixel });
    drawItems(programs.flat, outlines.map((item) => ({ ...item, opacity: 1 })));
    gl.cullFace(gl.BACK);
    gl.disable(gl.BLEND);
  };
}
