// A deck on paper: a page a slide, with every tab and fragment showing, and more pages where one would lose something.

import "../styles/print.css";
import { contentReady } from "../ready.js";
import { allSlides } from "./slides.js";
import { unfoldTabs } from "./tabs.js";

const SMALLEST_ZOOM = 0.2;
const SLACK = 4; // px
const MAY_OVERLAP = ".r-stack > :not(:has(.fragment)), .r-stack .fragment, .absolute.fragment, .absolute .fragment";

/** Shrink a slide's unfolded tabs until it fits. Small ones stand side by side. */
function fit(tabset, { height }) {
  const slide = tabset.closest("section");
  const panels = tabset.querySelector(".tab-content");
  panels.style.gridTemplateColumns = `repeat(auto-fit, ${panels.clientWidth - 1}px)`;
  for (let zoom = 1; slide.scrollHeight > height && zoom > SMALLEST_ZOOM; zoom -= 0.02) tabset.style.zoom = zoom;
}

function overlap(one, other) {
  if (one.contains(other) || other.contains(one)) return false;
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return across > SLACK && down > SLACK;
}

/** Fragments that lie on top of each other get a page for each of their steps. */
function separateLayers(slide) {
  const pieces = [...slide.querySelectorAll(MAY_OVERLAP)];
  const layers = pieces.filter((piece) => pieces.some((other) => overlap(piece, other)));
  const stepOf = (layer) => (layer.matches(".fragment") ? Number(layer.dataset.fragmentIndex) : -1);
  const steps = new Set(layers.map((layer) => (layer.matches(".fade-out") ? -1 : stepOf(layer))));
  if (steps.size < 2) return;

  const page = slide.parentElement;
  for (const step of [...steps].sort((a, b) => a - b)) {
    for (const layer of layers) {
      layer.classList.add("td-layer");
      layer.classList.toggle("visible", stepOf(layer) <= step);
      layer.classList.toggle("current-fragment", stepOf(layer) === step);
    }
    if (step < Math.max(...steps)) page.before(copyOf(page));
  }
}

function copyOf(page) {
  const copy = page.cloneNode(true);
  const canvases = page.querySelectorAll("canvas");
  for (const [i, canvas] of copy.querySelectorAll("canvas").entries())
    canvas.getContext("2d").drawImage(canvases[i], 0, 0);
  return copy;
}

/** What scrolls on the screen runs on over further pages. */
function runOn(slide, { height }) {
  const scrolls = (box) => box.matches("pre code") || /auto|scroll/.test(getComputedStyle(box).overflowY);
  const isCut = (box) => box.scrollHeight > Math.min(box.clientHeight, height) + SLACK;
  const boxes = [slide, ...slide.querySelectorAll(":not(.math, .math *)")].filter((box) => isCut(box) && scrolls(box));
  for (const box of boxes) box.classList.add("td-scrolled");
  if (!boxes.length) return;
  const page = slide.parentElement;
  page.style.setProperty("--td-page-height", page.style.height);
  page.classList.add("td-long");
}

export async function layOutForPrint(initialize, config) {
  unfoldTabs();
  const paginated = new Promise((resolve) => document.addEventListener("pdf-ready", resolve));
  await initialize({ ...config, pdfMaxPagesPerSlide: 1, pdfSeparateFragments: false });
  await paginated;
  await contentReady();
  for (const tabset of document.querySelectorAll(".td-unfolded")) fit(tabset, config);
  for (const slide of allSlides()) {
    runOn(slide, config);
    separateLayers(slide);
  }
}
