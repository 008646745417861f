/** The meshes that come from files, loaded by id when they are first drawn. */

import { readBundle } from "./bundle.js";
import { shapeOf } from "./shapes.js";

/** @import {Bundle, Bytes} from "./bundle.js" */
/** @import {Shape} from "./shapes.js" */
/** @import {Mesh, Piece} from "./types.js" */

/** @param {(id: string) => Promise<Bytes>} load @param {() => void} onLoaded Called once none is on its way. */
export function createMeshes(load, onLoaded) {
  /** @type {Map<string, Bundle | "loading" | "missing">} */
  const bundles = new Map();
  let loading = 0;

  /** @param {string} id */
  async function fetchMesh(id) {
    bundles.set(id, "loading");
    loading++;
    bundles.set(id, await load(id).then(readBundle).catch(() => /** @type {const} */ ("missing")));
    if (--loading === 0) onLoaded();
  }

  return {
    loading: () => loading > 0,

    /**
     * What draws a piece: nothing while its mesh is on its way, and its plain shape if that never comes.
     * @param {Piece} piece
     * @returns {(Shape & {colored?: boolean}) | undefined}
     */
    shapeFor(piece) {
      if (!piece.mesh) return shapeOf(piece);
      if (!bundles.has(piece.mesh)) fetchMesh(piece.mesh);
      const bundle = bundles.get(piece.mesh) ?? "missing";
      if (bundle === "loading") return undefined;
      if (bundle === "missing") return shapeOf(piece);
      const stretch = piece.size.map((side, axis) => (side && bundle.size[axis] ? side / bundle.size[axis] : 1));
      return { mesh: /** @type {Mesh} */ (bundle.meshes.get(piece.mesh)), stretch, colored: !bundle.plain };
    },
  };
}
