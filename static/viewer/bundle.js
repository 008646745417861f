/** Unpacks what `playground/world/meshes/packing.py` packed. */

/** @import {Mesh, Vector} from "./types.js" */
/** @import {Link} from "./robot.js" */
/** @typedef {ArrayBuffer | Uint8Array<ArrayBuffer>} Bytes */
/**
 * @typedef {object} Bundle
 * @property {Map<string, Mesh>} meshes
 * @property {Link[]} links Of the robot.
 * @property {Vector} size Of a mesh from a file.
 * @property {boolean} plain Whether that file gave no colours.
 */

export const VERTEX_BYTES = 16;
/** Metres in one step of a vertex's position. */
export const UNIT = 2.5e-5;

/**
 * @param {Bytes} bytes Gzipped, or already unpacked on the way here.
 * @returns {Promise<Bundle>}
 */
export async function readBundle(bytes) {
  const blob = new Blob([bytes]);
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  const gzipped = first === 0x1f && second === 0x8b;
  const unpacked = gzipped ? new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))) : blob;
  const buffer = await unpacked.arrayBuffer();

  const headerBytes = new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, headerBytes)));
  const meshes = new Map();
  let offset = 4 + headerBytes;
  for (const mesh of header.meshes) {
    const vertices = new Uint8Array(buffer, offset, mesh.vertices * VERTEX_BYTES);
    const indices = new (mesh.vertices < 2 ** 16 ? Uint16Array : Uint32Array)(buffer, offset + vertices.byteLength, mesh.indices);
    meshes.set(mesh.name, { vertices, indices });
    offset += vertices.byteLength + Math.ceil(indices.byteLength / 4) * 4;
  }
  return { ...header, meshes };
}
