// Stacked panels can be taller than a phone, so a widget's slider and readout stay at the top of the screen, under the
// navbar. This measures the heights that pinned.css needs for it.

import "./styles/pinned.css";

const OUTPUT = ".cell-output-display";
const SLIDER = `${OUTPUT}:has(input[type=range]):has(~ * .td-stacked)`;

function pileUp(cell) {
  let above = 0;
  for (const output of cell.querySelectorAll(`:scope > ${OUTPUT}`)) {
    output.style.setProperty("--td-pinned-above", `${above}px`);
    if (output.matches(SLIDER)) above += output.offsetHeight;
  }
}

export function pinControls() {
  const outputs = new ResizeObserver((entries) => {
    for (const { target } of entries) pileUp(target.parentElement);
  });
  for (const output of document.querySelectorAll(`${OUTPUT}:has([id^=ojs-cell-])`)) outputs.observe(output);

  const navbar = document.getElementById("quarto-header");
  const measure = () => document.body.style.setProperty("--td-navbar-height", `${navbar.offsetHeight}px`);
  if (navbar) new ResizeObserver(measure).observe(navbar);
}
