/** Keeps the browser's history as the server names its entries. See `playground/app/address.py`. */
{
  const ENTRY = "_entry";
  const HOME = "play";
  const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
  /** @type {Set<string>} */
  const seen = new Set();
  /** The server's name for the entry that the browser is at. Null until the server has drawn it. @type {string | null} */
  let current = null;

  /** @type {typeof push} */
  const write = (state, title, url) => {
    const address = new URL(url ?? "", location.href);
    const entry = address.searchParams.get(ENTRY);
    address.searchParams.delete(ENTRY);
    if (entry === null || (seen.has(entry) && entry !== current)) return; // Streamlit's own, or one that came too late.
    // The path follows the name too. Streamlit changes it out of step with the query, and so gives one page another's.
    const page = entry.split(".")[0];
    const isHere = page === (location.pathname.slice(1) || HOME);
    address.pathname = isHere ? location.pathname : page === HOME ? "/" : page;
    const isNew = !isHere || (current !== null && entry !== current && address.href !== location.href);
    seen.add((current = entry));
    (isNew ? push : replace)(state, title, address);
  };

  history.pushState = history.replaceState = write;
  addEventListener("popstate", () => (current = null));
}
