/** Asks for the page again once it is out of date. Its other half is `playground/app/watching.py`. */

const INTERVAL_MS = 1500;
const CONNECTION = "data-test-connection-state";

/** How to end the watch that an element has. @type {WeakMap<Element, () => void>} */
const watches = new WeakMap();

/** The catalog's version, or undefined while the server is away. @returns {Promise<number | undefined>} */
const currentVersion = () =>
  fetch("/catalog/version")
    .then((response) => response.json())
    .catch(() => undefined);

/**
 * Streamlit calls this at each change of data, and what it returns at unmount. That may come after a newer call, so it
 * ends only its own watch.
 * @param {{parentElement: HTMLElement, data: Uint8Array, setTriggerValue: (name: string, value: boolean) => void}} component
 */
export function mount({ parentElement, data, setTriggerValue }) {
  const drawn = JSON.parse(new TextDecoder().decode(data));
  const redraw = () => setTriggerValue("stale", true);
  let timer = setTimeout(look, INTERVAL_MS);

  async function look() {
    const version = await currentVersion();
    if (watches.get(parentElement) !== end || !parentElement.isConnected) return end();
    const dark = getComputedStyle(parentElement).colorScheme === "dark";
    if (version !== undefined && (version !== drawn.version || dark !== drawn.dark)) redraw();
    timer = setTimeout(look, INTERVAL_MS);
  }

  // A server that is back may know nothing of this page, and would ignore the first click on it.
  const app = parentElement.closest(`[${CONNECTION}]`);
  const observer = new MutationObserver(() => app?.getAttribute(CONNECTION) === "CONNECTED" && redraw());
  if (app) observer.observe(app, { attributeFilter: [CONNECTION] });

  function end() {
    clearTimeout(timer);
    observer.disconnect();
    if (watches.get(parentElement) === end) watches.delete(parentElement);
  }

  watches.get(parentElement)?.();
  watches.set(parentElement, end);
  return end;
}
