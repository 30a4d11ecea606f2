// Added to each page as `preview` serves it. Keeps the page up to date, and the reader's place in it.

import { addressOf, goTo, placeIn, renumber } from "./deck.js";
import { renewPictures, takeUp } from "./files.js";
import { listen } from "./news.js";
import { showStatus } from "./panel.js";
import { modelOf, parse, patch } from "./patch.js";
import { restoreValues, values } from "./widgets.js";

const KEPT = `truedeck-preview:${location.pathname}${location.search}`;

let state = JSON.parse(document.getElementById("td-preview").textContent);
const model = modelOf(state.html);
const isDeck = () => window.Reveal?.isReady() ?? false;

/** The last resort, for a change of scripts, styles or settings. It never returns. */
function loadAgain(fresh, place) {
  sessionStorage.setItem(KEPT, JSON.stringify({ place, top: scrollY, values }));
  if (place) history.replaceState(history.state, "", addressOf(fresh, place));
  location.reload();
  return new Promise(() => {});
}

async function resume() {
  const kept = JSON.parse(sessionStorage.getItem(KEPT));
  sessionStorage.removeItem(KEPT);
  Object.assign(values, kept?.values);
  if (window.Reveal && !isDeck()) await new Promise((resolve) => addEventListener("ready", resolve));
  if (!kept) return;
  if (kept.place && isDeck()) goTo(model, kept.place);
  // Not for ever, or a cell that never finishes could not be mended.
  await Promise.race([window.truedeck?.ready, new Promise((resolve) => setTimeout(resolve, 5000))]);
  await restoreValues();
  if (!kept.place) scrollTo({ top: kept.top, behavior: "instant" }); // only now, as widgets change the page's height
}

async function update() {
  const query = new URLSearchParams({ page: location.pathname, version: state.version });
  const next = await (await fetch(new URL(`state?${query}`, import.meta.url))).json();
  const fresh = next.html === null ? model : parse(next.html);
  const place = isDeck() ? placeIn(model, fresh, Boolean(state.edition) && next.edition !== state.edition) : null;
  const files = Object.keys(next.revised).filter((name) => next.revised[name] !== state.revised[name]);
  if (!takeUp(files)) await loadAgain(fresh, place);
  if (fresh !== model) {
    // These views take the slides apart.
    const isRearranged = document.querySelector(".reveal-scroll, .reveal-print, .print-pdf");
    const changed = (!isRearranged && patch(model, fresh)) || (await loadAgain(fresh, place));
    for (const element of changed) element.dispatchEvent(new Event("td-changed", { bubbles: true }));
    if (place) {
      renumber(model, changed);
      goTo(model, place);
    }
    document.dispatchEvent(new Event("td-patched"));
  }
  renewPictures(next.revised);
  showStatus(next.status);
  state = next;
}

// One update at a time, and at most one that waits.
let updating = resume();
let isWaiting = false;

function hear(isThere) {
  if (!isThere) return showStatus({ headline: "The preview has stopped." });
  if (isWaiting) return;
  isWaiting = true;
  updating = updating
    .finally(() => {
      isWaiting = false;
    })
    .then(update)
    .catch((error) => console.warn("The preview could not update this page.", error));
}

showStatus(state.status);
listen(hear);
hear(true);
