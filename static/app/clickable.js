/** Shows markup that the server has escaped, and reports clicks on anything with a `data-id`. */

/** @type {WeakMap<Element, {root: HTMLElement, html: string, sizes: ResizeObserver}>} */
const mounted = new WeakMap();

/**
 * Streamlit calls this again whenever the data changes.
 * @param {{parentElement: HTMLElement, data: Uint8Array | string, setTriggerValue: (name: string, value: string) => void}} component
 */
export function mount({ parentElement, data, setTriggerValue }) {
  let entry = mounted.get(parentElement);
  if (!entry?.root.isConnected) {
    const root = parentElement.appendChild(document.createElement("div"));
    entry = { root, html: "", sizes: new ResizeObserver(scroll) };
    mounted.set(parentElement, entry);
  }
  const { root } = entry;
  /** @param {Event} event */
  const report = (event) => {
    const target = event.target instanceof Element && event.target.closest("[data-id]");
    if (!(target instanceof HTMLElement)) return;
    // Dragging over a row's text selects it, and ends in a click. Text that is selected elsewhere is no such thing.
    const selection = getSelection();
    const selecting = String(selection) && !(target instanceof HTMLButtonElement) && target.contains(selection?.focusNode ?? null);
    if (!selecting) setTriggerValue("click", target.dataset.id ?? "");
  };
  root.onclick = report;
  root.onkeydown = (event) => event.key === "Enter" && !(event.target instanceof HTMLButtonElement) ? report(event) : true;
  const html = typeof data === "string" ? data : new TextDecoder().decode(data);
  if (entry.html === html) return;

  const focused = root.contains(document.activeElement) && document.activeElement?.getAttribute("data-id");
  root.innerHTML = entry.html = html;
  for (const item of root.querySelectorAll("[data-id]")) {
    item.setAttribute("tabindex", "0");
    if (item instanceof HTMLElement && item.dataset.id === focused) item.focus({ preventScroll: true });
  }
  // Observing reports at once, and again when a panel beside the list takes some of its room.
  entry.sizes.disconnect();
  for (const list of root.querySelectorAll(".tail")) entry.sizes.observe(list);
}

/** Brings each list's current row into view, or else its end. @param {ResizeObserverEntry[]} lists */
function scroll(lists) {
  for (const { target: list } of lists) {
    const current = list.querySelector(".current");
    list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : list.scrollHeight;
  }
}
