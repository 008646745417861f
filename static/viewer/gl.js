/** WebGL's ceremony: programs, vertex arrays and shadow maps. */

import { VERTEX_BYTES } from "./bundle.js";

/** @import {Mesh} from "./types.js" */
/** @typedef {Record<string, number | number[]>} Uniforms Those that a program does not use are skipped. */
/** @typedef {{use: (uniforms: Uniforms) => void, set: (uniforms: Uniforms) => void}} Program */

/** @type {(gl: WebGL2RenderingContext, sources: string[]) => Program} */
export const createProgram = (gl, sources) => {
  const program = gl.createProgram();
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type, i) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, sources[i]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error([gl.getProgramInfoLog(program), ...shaders.map((shader) => gl.getShaderInfoLog(shader))].join("\n"));
  }

  /** @type {Record<number, (location: WebGLUniformLocation | null, value: any) => void>} */
  const byType = {
    [gl.FLOAT]: (location, value) => gl.uniform1f(location, value),
    [gl.FLOAT_VEC3]: (location, value) => gl.uniform3fv(location, value),
    [gl.FLOAT_VEC4]: (location, value) => gl.uniform4fv(location, value),
    [gl.FLOAT_MAT4]: (location, value) => gl.uniformMatrix4fv(location, false, value),
    [gl.SAMPLER_2D_SHADOW]: (location, value) => gl.uniform1i(location, value),
  };
  const setters = new Map();
  for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
    const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, i));
    setters.set(name, byType[type].bind(null, gl.getUniformLocation(program, name)));
  }

  /** @param {Uniforms} uniforms */
  const set = (uniforms) => {
    for (const name in uniforms) setters.get(name)?.(uniforms[name]);
  };
  return {
    set,
    use(uniforms) {
      gl.useProgram(program);
      set(uniforms);
    },
  };
};

/** Uploads a mesh, and returns the function that draws it. @param {WebGL2RenderingContext} gl @param {Mesh} mesh */
export function uploadMesh(gl, { vertices, indices }) {
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 4, gl.SHORT, false, VERTEX_BYTES, 0);
  gl.vertexAttribPointer(1, 4, gl.BYTE, true, VERTEX_BYTES, 8);
  gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 12);
  for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
  return () => {
    gl.bindVertexArray(array);
    gl.drawElements(gl.TRIANGLES, indices.length, indices instanceof Uint32Array ? gl.UNSIGNED_INT : gl.UNSIGNED_SHORT, 0);
  };
}

/**
 * Makes a square depth texture, and returns the function that clears it and directs drawing to it.
 * @param {WebGL2RenderingContext} gl
 * @param {number} slot The texture unit that it stays bound to.
 * @param {number} size
 */
export function createShadowMap(gl, slot, size) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + slot);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT16, size, size);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  const target = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, target);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
  return () => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(0, 0, size, size);
    gl.clear(gl.DEPTH_BUFFER_BIT);
  };
}
