// In the notes, a pin with the class `ask` is a box that takes an answer. In a deck it is a fragment, and needs no script.

import { isNumber, judge } from "./answers.js";
import { element, tendContent } from "./dom.js";
import { word } from "./words.js";

const LONGEST_NAME = 120;

function pinIn(box) {
  const pin = box.querySelector(".ask");
  const { round, scale } = pin.dataset;
  const beforePercent = /^\s?%/.test(box.nextSibling?.textContent ?? "");
  return { text: pin.textContent, point: box.dataset.decimalMark, round, scale, beforePercent };
}

/** With each formula once, and no answer. */
function spoken(content) {
  for (const part of content.querySelectorAll(".td-ask, .katex-html, annotation, mjx-container > svg")) part.remove();
  return content.textContent.replace(/\s+/g, " ").trim();
}

/** What a screen reader calls the box: its row and column in a table, or else the words that lead up to it. */
function question(box) {
  const cell = box.closest("td");
  if (cell) {
    const headings = [cell.parentElement.cells[0], cell.closest("table").tHead?.rows[0].cells[cell.cellIndex]];
    return headings.map((heading) => (heading ? spoken(heading.cloneNode(true)) : "")).join(" ");
  }
  const block = box.parentElement.closest(":not(span, strong, em)");
  const before = [...block.querySelectorAll(".td-ask")];
  const lead = document.createRange();
  lead.selectNodeContents(block);
  if (before.indexOf(box) > 0) lead.setStartAfter(before[before.indexOf(box) - 1]);
  lead.setEndBefore(box);
  return spoken(lead.cloneContents()).slice(-LONGEST_NAME);
}

function addControls(box) {
  const pin = pinIn(box);
  const field = element("input", {
    type: "text",
    // A phone's number pad has no minus sign.
    inputmode: isNumber(pin) && !/[-−]/.test(pin.text) ? "decimal" : "text",
    placeholder: "?",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-label": `${word("ask-answer")}: ${question(box)}`,
  });
  const button = (action) => element("button", { type: "button", "data-action": action }, word(`ask-${action}`));
  box.parentElement.classList.toggle("td-asking", box.parentElement.matches("li") && !box.nextSibling);
  box.prepend(element("span", { class: "td-ask-controls" }, field, button("check"), button("show")));
  box.append(element("span", { class: "td-verdict", role: "status" }));
}

function say(box, verdict) {
  box.dataset.verdict = verdict;
  box.querySelector(".td-verdict").textContent = verdict && word(`ask-${verdict}`);
  box.querySelector("input").ariaInvalid = verdict !== "" && verdict !== "right";
}

/** The controls go, so the focus moves to what took their place. */
function reveal(box, verdict) {
  say(box, verdict);
  box.classList.add("td-answered");
  box.tabIndex = -1;
  box.focus({ preventScroll: true });
}

function check(box) {
  const field = box.querySelector("input");
  if (!field.value.trim()) return field.focus();
  const verdict = judge(field.value, pinIn(box));
  return verdict === "right" ? reveal(box, verdict) : say(box, verdict);
}

export function askQuestions() {
  tendContent((root) => {
    for (const box of root.querySelectorAll(".td-ask:not(a *, :has(input))")) addControls(box);
  });

  // On the document, so that the copy in a cross-reference's preview works too.
  const on = (type, selector, act) =>
    document.addEventListener(type, (event) => {
      if (event.target.matches?.(`.td-ask ${selector}`)) act(event.target.closest(".td-ask"), event);
    });
  on("click", "[data-action=check]", check);
  on("click", "[data-action=show]", (box) => reveal(box, ""));
  on("keydown", "input", (box, { key }) => key === "Enter" && check(box));
  on("input", "input", (box) => say(box, ""));
}
