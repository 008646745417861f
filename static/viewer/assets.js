/** Fetches meshes from the app's server. */

const LOAD_MS = 60000;
/** @type {Promise<ArrayBuffer> | undefined} */
let download;

/** @param {string} path */
async function fetchAsset(path) {
  const response = await fetch(`/assets/${path}`, { signal: AbortSignal.timeout(LOAD_MS) });
  if (!response.ok) throw new Error(`the server answered ${response.status}.`);
  return response.arrayBuffer();
}

export function fetchBundle() {
  if (!download) {
    download = fetchAsset("robot.bin");
    download.catch(() => (download = undefined));
  }
  return download;
}

/** @param {string} id */
export const fetchMesh = (id) => fetchAsset(`meshes/${encodeURIComponent(id)}`);
