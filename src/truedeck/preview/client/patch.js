// Changes the open page into a newer one, and leaves alone all that is the same.
// Scripts have worked on the open page, so the newer one is compared with a model: the page as it was served.

const STAMP = "data-td-twin";
// Scripts rework these, so they are replaced whole.
const OPAQUE = "script, style, pre, img, svg, iframe, video, audio, .math, .td-ask, .panel-tabset-tabby, .nav-tabs";
// These work only if they were there when the page loaded.
const STARTED = `script, iframe, [id^=ojs-], .panel-tabset-tabby, [data-code-line-numbers], .code-annotation-code,
  .lightbox, .reveal, .reveal .footer, main, #quarto-header`;

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** From each element of the model to the one in the open page. */
export const twins = new WeakMap();

export function modelOf(html) {
  const model = parse(html);
  const open = new Map([...document.querySelectorAll(`[${STAMP}]`)].reverse().map((one) => [one.dataset.tdTwin, one]));
  for (const element of model.querySelectorAll(`[${STAMP}]`)) twins.set(element, open.get(element.dataset.tdTwin));
  for (const page of [model, document])
    for (const one of page.querySelectorAll(`[${STAMP}]`)) one.removeAttribute(STAMP);
  twins.set(model.body, document.body);
  return model;
}

const holds = (element, selector) => element.matches(selector) || element.querySelector(selector) !== null;
// MathJax refuses to hear of a label twice.
const needsLoad = (element) => holds(element, STARTED) || element.textContent.includes("\\label{");
// OJS holds on to the listing of each cell, whose line numbers move with every line that is added above it.
const isSame = (old, fresh) =>
  old.isEqualNode(fresh) || (old.matches("[data-source-offset] > pre") && old.textContent === fresh.textContent);
const isKin = (old, fresh) => old.tagName === fresh.tagName && !old.matches(OPAQUE) && !fresh.matches(OPAQUE);

/** For the fresh elements, in order, the old ones that they continue: the equal first, and then the likeliest. */
function pair(olds, news) {
  const pairs = new Map();
  const tests = [
    isSame,
    (old, fresh) => isKin(old, fresh) && old.id !== "" && old.id === fresh.id,
    (old, fresh) => isKin(old, fresh) && old.className === fresh.className,
    isKin,
  ];
  for (const test of tests) {
    let from = 0;
    news.forEach((fresh, index) => {
      if (!pairs.has(fresh)) {
        const later = news.slice(index).find((each) => pairs.has(each));
        const old = olds.slice(from, later && olds.indexOf(pairs.get(later))).find((each) => test(each, fresh));
        if (old) pairs.set(fresh, old);
      }
      if (pairs.has(fresh)) from = olds.indexOf(pairs.get(fresh)) + 1;
    });
  }
  return pairs;
}

function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const [value, classes] = [fresh.getAttribute(name), [...old.classList]];
    if (value === old.getAttribute(name)) continue;
    for (const element of [twins.get(old), old]) {
      if (name === "class") {
        element.classList.remove(...classes);
        element.classList.add(...fresh.classList);
      } else if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  }
}

function opened(node) {
  const copy = document.importNode(node, true);
  if (node.nodeType !== Node.ELEMENT_NODE) return copy;
  const copies = [copy, ...copy.querySelectorAll("*")];
  for (const [index, element] of [node, ...node.querySelectorAll("*")].entries()) twins.set(element, copies[index]);
  return copy;
}

/** What stays is not moved, and neither is anything that a script has added. */
function copyChildren(old, fresh, pairs) {
  const parent = twins.get(old);
  const withWrapper = (child) => [...parent.children].find((each) => each.contains(twins.get(child)));
  const kept = new Set(pairs.values());
  for (const child of old.children) if (!kept.has(child)) (withWrapper(child) ?? twins.get(child))?.remove();
  for (const node of [...parent.childNodes]) if (node.nodeType === Node.TEXT_NODE) node.remove();
  let last = null;
  for (const node of fresh.childNodes) {
    if (pairs.has(node)) last = withWrapper(pairs.get(node)) ?? last;
    else last = parent.insertBefore(opened(node), last ? last.nextSibling : parent.firstChild);
  }
  old.replaceChildren(...[...fresh.childNodes].map((node) => pairs.get(node) ?? node));
}

/** Adds to `steps`, and says whether that will do. */
function plan(old, fresh, steps) {
  if (isSame(old, fresh)) return true;
  if (!twins.get(old)) return false;
  const pairs = pair([...old.children], [...fresh.children]);
  const kept = new Set(pairs.values());
  const [gone, added] = [
    [...old.children].filter((one) => !kept.has(one)),
    [...fresh.children].filter((one) => !pairs.has(one)),
  ];
  if ([...gone, ...added].some(needsLoad)) return false;
  if (![...pairs].every(([child, earlier]) => plan(earlier, child, steps))) return false;
  const outline = (element) => JSON.stringify([...element.childNodes].map((node) => node.nodeValue));
  steps.push(() => {
    copyAttributes(old, fresh);
    if (!gone.length && !added.length && outline(old) === outline(fresh)) return null;
    copyChildren(old, fresh, pairs);
    return twins.get(old);
  });
  return true;
}

/** Returns the elements of the open page whose content changed, or null, having done nothing, if it must load again. */
export function patch(model, fresh) {
  for (const page of [model, fresh]) page.getElementById("td-marks")?.remove(); // which only the audit reads
  const steps = [];
  if (!model.head.isEqualNode(fresh.head) || !plan(model.body, fresh.body, steps)) return null;
  return steps.map((step) => step()).filter(Boolean);
}
