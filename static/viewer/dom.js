/** Making and changing elements. Text only ever goes in as text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Leaves the page's layout alone when the text is already there. @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Sets the data attributes that differ. @param {HTMLElement} node @param {Record<string, unknown>} values */
export function setData(node, values) {
  for (const [name, value] of Object.entries(values)) {
    if (node.dataset[name] !== String(value)) node.dataset[name] = String(value);
  }
}
