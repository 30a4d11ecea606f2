// Starts a deck: for the audience, in the speaker's window, or as pages to print.

import { tendContent } from "../dom.js";
import { typeset } from "../math/typeset.js";
import { contentReady, prepare } from "../ready.js";
import { leavesKeyToDeck, obeyClicker } from "./keys.js";
import { listSlidesAgain, nameSlides, tendMenu } from "./menu.js";
import { dropOptional, flagOptional, offerShortVersion } from "./optional.js";
import { layOutForPrint } from "./print.js";
import { leavesKeyToColumn, reflowOnPhones } from "./reading.js";
import { linkRelatedPages } from "./related.js";
import { mendScrollView } from "./scroll.js";
import { layOutSpeakerView, offerSpeakerView, SPEAKER_CONFIG } from "./speaker.js";
import { stepInOrder } from "./steps.js";
import { tendTabs } from "./tabs.js";
import { shareControls, sharePlace, showUpcoming } from "./together.js";
import { linkWindows, role } from "./windows.js";

const OLDEST_REVEAL = 5;
const query = new URLSearchParams(location.search);

/** Once reveal.js shows the first slide. */
function tend(deck) {
  const windows = linkWindows();
  stepInOrder(deck);
  offerShortVersion(deck, query.has("short"), windows);
  if (role === "upcoming") showUpcoming(deck, windows);
  else sharePlace(deck, windows);
  if (role === "speaker") layOutSpeakerView(deck);
  obeyClicker(deck);
  tendMenu();
  document.addEventListener("td-patched", () => {
    flagOptional();
    listSlidesAgain(deck);
  });
  if (role === "audience") {
    offerSpeakerView(deck, windows, query.has("notes"));
    linkRelatedPages(deck);
    reflowOnPhones(deck);
  }
  return windows;
}

async function present(initialize, config) {
  // The keys and plugins use an inner copy of `Reveal`, which only a plugin gets to see.
  let deck;
  const plugin = {
    id: "truedeck",
    init(inner) {
      deck = inner;
      mendScrollView(deck);
    },
  };
  flagOptional();
  nameSlides();
  await initialize({
    ...config,
    ...(role !== "audience" && SPEAKER_CONFIG),
    scrollActivationWidth: null,
    keyboardCondition: (event) => leavesKeyToDeck(event) && !leavesKeyToColumn(event),
    plugins: [plugin, ...config.plugins.filter((each) => each !== window.RevealNotes)],
  });
  const windows = tend(deck);
  await contentReady();
  tendTabs();
  shareControls(windows);
}

/** All at once, so that a deck which has loaded survives losing the network. */
function loadPictures(root) {
  for (const image of root.querySelectorAll("img[data-src]")) {
    image.src = image.dataset.src;
    image.removeAttribute("data-src");
  }
}

function start(initialize, config) {
  document.querySelector("meta[name=viewport]").content = "width=device-width, initial-scale=1";
  // reveal.js's own plugin for math would fetch another library from a CDN.
  config.plugins = config.plugins.filter((plugin) => plugin !== window.RevealMath);
  typeset(document.body);
  // Quarto lets an old copy of reveal.js in `_freeze/` replace its own. Such a deck runs as it always has.
  if (Number.parseInt(Reveal.VERSION, 10) < OLDEST_REVEAL) return initialize(config);
  tendContent(loadPictures);
  if (!query.has("print-pdf") && query.get("view") !== "print") return present(initialize, config);
  if (query.has("short")) dropOptional();
  return layOutForPrint(initialize, config);
}

/** Quarto starts reveal.js on the line after it loads, so the only way in between is to watch it arrive. */
export function whenDeckStarts() {
  Object.defineProperty(window, "Reveal", {
    configurable: true,
    set(reveal) {
      Object.defineProperty(window, "Reveal", { value: reveal, writable: true });
      const initialize = reveal.initialize;
      reveal.initialize = (config) => prepare(start(initialize, config));
    },
  });
}
