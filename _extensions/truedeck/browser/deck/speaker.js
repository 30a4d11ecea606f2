// The speaker view: the deck itself in a second window, beside the upcoming slide, a timer and the notes.
// It replaces that of reveal.js, which sends old slides back to the audience and has no address to reload.

import "../styles/speaker.css";
import { element } from "../dom.js";
import { word } from "../words.js";
import { notify } from "./notice.js";
import { addressWith } from "./slides.js";
import { timer } from "./timer.js";
import { MOVES } from "./together.js";

const KEY = "S";
const LAYOUTS = ["default", "wide", "tall", "notes-only"];
const LAYOUT_STORE = "reveal-speaker-layout";

export const SPEAKER_CONFIG = {
  view: null,
  history: false,
  hash: true,
  autoSlide: 0,
  autoPlayMedia: false,
  showNotes: false,
  transition: "none",
  backgroundTransition: "none",
};

export function offerSpeakerView(deck, windows, atOnce) {
  function open() {
    const address = addressWith({ receiver: "speaker", notes: false, view: false });
    const view = windows.follower() ?? window.open(address, "td-speaker", "width=1100,height=700");
    if (view) view.focus();
    else notify(word("allow-pop-ups"));
  }
  deck.registerPlugin({ id: "notes", open }); // for Quarto's menu
  deck.addKeyBinding({ keyCode: KEY.charCodeAt(0), key: KEY, description: word("speaker-view") }, open);
  if (atOnce) open();
}

/** Those of the current fragment, if it has any, and otherwise the slide's. */
function notesOf(slide) {
  const within = (owner) => {
    const asides = [...owner.querySelectorAll("aside.notes")];
    const own = asides.filter((aside) => aside.closest(".fragment") === owner.closest(".fragment"));
    const copies = own.map((aside) => element("div", {}, ...aside.cloneNode(true).childNodes));
    return owner.dataset.notes ? [element("p", {}, owner.dataset.notes), ...copies] : copies;
  };
  const fragments = [...slide.querySelectorAll(".current-fragment")].flatMap(within);
  const flag = slide.matches(".td-optional") ? [element("p", {}, element("strong", {}, word("optional-slide")))] : [];
  return [...flag, ...(fragments.length ? fragments : within(slide))];
}

function notes(deck) {
  const pane = element("div", { class: "td-notes", role: "region", "aria-label": word("speaker-notes"), tabindex: 0 });
  let shown;
  const show = () => {
    const parts = notesOf(deck.getCurrentSlide());
    const wanted = JSON.stringify([deck.getSlidePastCount(), parts.map((part) => part.innerHTML)]);
    if (wanted === shown) return;
    shown = wanted;
    pane.replaceChildren(...parts);
    pane.scrollTop = 0;
  };
  for (const type of MOVES) deck.on(type, show);
  document.addEventListener("td-patched", show);
  show();
  return pane;
}

function layoutChooser(deck) {
  const options = LAYOUTS.map((layout) => element("option", { value: layout }, word(`layout-${layout}`)));
  const chooser = element("select", { "aria-label": word("layout") }, ...options);
  const apply = () => {
    document.body.dataset.layout = chooser.value;
    deck.layout();
  };
  chooser.value = localStorage.getItem(LAYOUT_STORE) ?? LAYOUTS[0];
  chooser.addEventListener("change", () => {
    localStorage.setItem(LAYOUT_STORE, chooser.value);
    chooser.blur();
    apply();
  });
  apply();
  return chooser;
}

export function layOutSpeakerView(deck) {
  document.title = `${word("speaker-view")}: ${document.title}`;
  document.body.classList.add("td-speaker-view");
  document.body.style.setProperty("--td-optional", JSON.stringify(word("optional")));
  // A link to another page must not take the view's place.
  for (const link of document.querySelectorAll(".reveal a[href]:not([href^='#'])")) link.target = "_blank";
  // Inert, or a click on it would take the clicker's keys away.
  const frame = element("iframe", { src: addressWith({ receiver: "upcoming" }), title: word("upcoming"), inert: "" });
  const mode = element("p", { class: "td-mode" }, word("skipping-optional"));
  document.body.append(
    element("div", { id: "upcoming-slide" }, frame, element("span", {}, word("upcoming"))),
    element(
      "div",
      { id: "speaker-controls" },
      element("header", {}, timer(deck), layoutChooser(deck)),
      mode,
      notes(deck),
    ),
  );
}
