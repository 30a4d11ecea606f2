// The speaker's clock, timer and pacing. Pacing follows reveal.js: `totalTime`, `defaultTiming` and `data-timing`.

import { element } from "../dom.js";
import { word } from "../words.js";

const START_STORE = `td-started ${location.pathname}`;

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** Seconds for each slide, or none if the deck sets no pace. */
function allowances(deck) {
  const { totalTime, defaultTiming } = deck.getConfig();
  if (!totalTime && !defaultTiming) return [];
  const own = deck.getSlides().map((slide) => Number(slide.dataset.timing) || 0);
  const usual = totalTime ? (totalTime - sum(own)) / own.filter((seconds) => !seconds).length : defaultTiming;
  return own.map((seconds) => seconds || usual);
}

function spell(seconds) {
  const digits = new Date(1000 * Math.abs(Math.round(seconds))).toISOString().slice(11, 19).replace(/^00:/, "");
  return Math.round(seconds) < 0 ? `−${digits}` : digits;
}

export function timer(deck) {
  const plan = allowances(deck);
  const [elapsed, pace, clock] = ["td-elapsed", "td-pace", "td-clock"].map((name) => element("b", { class: name }));
  const labelled = (tag, key, reading) => element(tag, {}, element("small", {}, word(key)), reading);
  const reset = labelled("button", "time-click-to-reset", elapsed);

  function tick() {
    const seconds = (Date.now() - sessionStorage.getItem(START_STORE)) / 1000;
    elapsed.textContent = spell(seconds);
    pace.textContent = spell(sum(plan.slice(0, deck.getSlidePastCount() + 1)) - seconds);
    clock.textContent = new Date().toLocaleTimeString([], { timeStyle: "short" });
  }

  reset.addEventListener("click", () => {
    sessionStorage.setItem(START_STORE, Date.now() - 1000 * sum(plan.slice(0, deck.getSlidePastCount())));
    reset.blur();
    tick();
  });
  if (!sessionStorage.getItem(START_STORE)) sessionStorage.setItem(START_STORE, Date.now());
  tick();
  setInterval(tick, 1000);
  deck.on("slidechanged", tick);
  const pacing = plan.length ? labelled("span", "left-for-this-slide", pace) : null;
  return element("div", { class: "td-timer" }, reset, pacing, labelled("span", "clock", clock));
}
