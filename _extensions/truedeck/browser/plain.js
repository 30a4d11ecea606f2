// An element as one line of plain text, with each typeset formula in it once.

const SIGNS = { msup: "^", msub: "_", mfrac: "/" };

const grouped = (part) => (/^([\d.]+|\p{L}+|.)$/u.test(part) ? part : `(${part})`);

/** Of the MathML that a formula carries for screen readers. */
function spell(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.textContent;
  const kind = node.localName;
  const parts = [...node.childNodes].map(spell).filter(Boolean);
  if (kind === "annotation") return "";
  if (kind === "msqrt") return `√${grouped(parts.join(""))}`;
  return kind in SIGNS ? parts.map(grouped).join(SIGNS[kind]) : parts.join("");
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
