// For pages that ask for KaTeX, and for the `tex` of OJS.

import katex from "katex";
import "katex/dist/katex.min.css";
import { KATEX_OPTIONS } from "./katex-options.js";

function* typesetter(_root, spans) {
  for (const span of spans) {
    try {
      katex.render(span.dataset.tex, span, {
        ...KATEX_OPTIONS,
        displayMode: span.classList.contains("display"),
      });
    } catch (error) {
      span.textContent = span.dataset.tex;
      yield [span, error.message];
    }
  }
}

truedeck.katex = katex;
truedeck.typesetter ??= typesetter;
