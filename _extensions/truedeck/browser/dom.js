/** Calls `tend` with the page's body now, and with each element whose content `preview` changes later. */
export function tendContent(tend) {
  tend(document.body);
  document.addEventListener("td-changed", ({ target }) => tend(target));
}

/** An element with attributes and children. A string among the children is text, never markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child) => child !== null && child !== undefined));
  return made;
}
