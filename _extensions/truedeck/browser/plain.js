// An element as one line of plain text, with each typeset formula in it once.

const SIGNS = { msup: "^", msub: "_", mfrac: "/" };

/** Of KaTeX's MathML, or of MathJax's SVG, which names the same parts. */
function spell(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.textContent;
  if (node.dataset.c) return String.fromCodePoint(Number.parseInt(node.dataset.c, 16));
  const kind = node.dataset.mmlNode ?? node.localName;
  const parts = [...node.childNodes].map(spell).filter(Boolean);
  const grouped = parts.map((part) => (/^([\d.]+|.)$/u.test(part) ? part : `(${part})`));
  if (kind === "annotation" || kind === "defs") return "";
  if (kind === "msqrt" && !node.dataset.mmlNode) return `√${grouped.join("")}`;
  return kind in SIGNS ? grouped.join(SIGNS[kind]) : parts.join("");
}

export function plainText(root) {
  const copy = root.cloneNode(true);
  for (const formula of copy.querySelectorAll("span.math")) {
    // Normalised, because a formula's italic letters are characters of their own.
    formula.replaceWith(spell(formula.querySelector("math") ?? formula).normalize("NFKC"));
  }
  return copy.textContent
    .replace(/[\u2061-\u2064]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
