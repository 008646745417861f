/** Draws a `Drawing`: two shadow maps, then the arms, the objects, the tables, what is translucent, and outlines. */

import { UNIT } from "./bundle.js";
import { createProgram, createShadowMap, uploadMesh } from "./gl.js";
import { lookFrom, memoized, multiply, normalize, pose, turn } from "./math.js";
import { SHADERS } from "./shaders.js";

/** @import {Lens} from "./camera.js" */
/** @import {Program} from "./gl.js" */
/** @import {Drawing, Mesh, Solid} from "./types.js" */

const SUN = normalize([0.3, -0.5, 1]);
const OUTLINE_PIXELS = 3;

/** The shadow maps cover just what the lens is on, so they stay sharp at any distance. @param {Lens} lens */
function sunCameraFor({ focus: { center, radius } }) {
  const squeeze = [1 / radius, 0, 0, 0, 0, 1 / radius, 0, 0, 0, 0, -1 / (radius + 1), 0, 0, 0, 0, 1];
  return multiply(squeeze, lookFrom(center, SUN));
}

/**
 * @param {WebGL2RenderingContext} gl
 * @returns {(drawing: Drawing, lens: Lens) => void}
 */
export function createRenderer(gl) {
  const programs = Object.fromEntries(Object.entries(SHADERS).map(([name, text]) => [name, createProgram(gl, text)]));
  const uploaded = memoized((/** @type {Mesh} */ mesh) => uploadMesh(gl, mesh));
  const startArmShadow = createShadowMap(gl, 0, 320);
  const startObjectShadow = createShadowMap(gl, 1, 1024);
  for (const program of Object.values(programs)) program.use({ unit: UNIT, sun: SUN, armShadow: 0, objectShadow: 1 });
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.CULL_FACE);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

  /** @param {Program} program @param {Solid[]} solids */
  function draw(program, solids) {
    for (const { mesh, model, color, opacity = 1, shine = 0, striped, repainted } of solids) {
      program.set({ model, color: [...color, opacity], shine, striped: striped ? 1 : 0, repainted: repainted ? 1 : 0 });
      uploaded(mesh)();
    }
  }

  return ({ tables, arms, hulls, objects, decals, ambient }, lens) => {
    const { matrix: camera, eye, pixel } = lens;
    const opaque = objects.filter((solid) => solid.opacity === undefined);
    const translucent = objects.filter((solid) => solid.opacity !== undefined);
    const outlines = objects.flatMap((solid) => (solid.outline ? { ...solid, color: solid.outline, opacity: 1 } : []));
    const sunCamera = sunCameraFor(lens);

    programs.flat.use({ camera: sunCamera, swell: 0 });
    startArmShadow();
    draw(programs.flat, hulls);
    startObjectShadow();
    draw(programs.flat, opaque);

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const light = { camera, eye, ambient, sunCamera, sunReach: lens.focus.radius };
    for (const [name, solids] of Object.entries({ arm: arms, object: opaque })) {
      programs[name].use(light);
      draw(programs[name], solids);
    }
    for (const table of tables) {
      const [x, y] = table.model.slice(12);
      programs.table.use({ ...light, middle: [x, y, Math.hypot(...table.model.slice(0, 3))] });
      draw(programs.table, [table]);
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
    draw(programs.object, translucent);

    // An outline is the inside of a slightly swollen copy.
    gl.cullFace(gl.FRONT);
    programs.flat.use({ camera, swell: OUTLINE_PIXELS * pixel });
    draw(programs.flat, outlines);
    gl.cullFace(gl.BACK);
    gl.disable(gl.BLEND);
  };
}
