// MathJax, drawing SVG so that it needs no font files.

import { MathJaxMhchemFontExtension } from "@mathjax/mathjax-mhchem-font-extension/js/svg.js";
import { MathJaxTexFont } from "@mathjax/mathjax-tex-font/js/svg.js";
import { AssistiveMmlHandler } from "@mathjax/src/js/a11y/assistive-mml.js";
import { browserAdaptor } from "@mathjax/src/js/adaptors/browserAdaptor.js";
import { RegisterHTMLHandler } from "@mathjax/src/js/handlers/html.js";
import { mathjax } from "@mathjax/src/js/mathjax.js";
import { SVG } from "@mathjax/src/js/output/svg.js";
import { texInput } from "./mathjax-input.js";

const FAULTS = "[data-mjx-error], [data-mml-node=mtext][fill=red][data-latex^='\\\\']:not([data-latex*='{'])";
let page;

function start(spans) {
  MathJaxTexFont.addExtension(MathJaxMhchemFontExtension);
  AssistiveMmlHandler(RegisterHTMLHandler(browserAdaptor()));
  const input = texInput({
    scripts: [...document.querySelectorAll("script:not([src])")].map((script) => script.text),
    formulas: spans.map((span) => span.dataset.tex).join(" "),
    isDeck: document.querySelector(".reveal") !== null,
    extras: { packages: ["noundefined"] },
  });
  const output = new SVG({ fontData: MathJaxTexFont, fontCache: "local", linebreaks: { inline: false } });
  return mathjax.document(document, { InputJax: input, OutputJax: output });
}

/** It looks through all of `root`, because in Quarto math also works in raw HTML, such as a DataFrame's. */
function* typesetter(root, spans) {
  page ??= start(spans);
  for (const span of spans) {
    const [opening, closing] = span.classList.contains("display") ? ["\\[", "\\]"] : ["\\(", "\\)"];
    span.textContent = `${opening}${span.dataset.tex}${closing}`;
  }
  page.options.elements = [root];
  page.reset().render();
  // The copy for screen readers must not double a fragment.
  for (const copy of root.querySelectorAll("mjx-assistive-mml .fragment")) copy.classList.remove("fragment");
  for (const span of spans) {
    const fault = span.querySelector(FAULTS);
    if (fault) yield [span, fault.dataset.mjxError ?? `Undefined control sequence ${fault.dataset.latex}`];
    else if (!span.querySelector("mjx-container")) yield [span, "Missing close brace"];
  }
}

truedeck.typesetter = typesetter;
