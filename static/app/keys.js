/** Lets Escape leave the command bar, where the page's shortcuts would only type letters. */

/** @param {KeyboardEvent} event */
function leaveTheBar({ key, target }) {
  if (key === "Escape" && target instanceof HTMLElement && target.closest(".st-key-command")) target.blur();
}

/** Streamlit calls this at each change of data, and what it returns at unmount. */
export function mount() {
  document.addEventListener("keydown", leaveTheBar);
  return () => document.removeEventListener("keydown", leaveTheBar);
}
