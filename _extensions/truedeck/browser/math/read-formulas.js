// Run by Node during a build. For each formula on standard input, it gives an error or the formula as plain text.

import { readFileSync } from "node:fs";
import { liteAdaptor } from "@mathjax/src/js/adaptors/liteAdaptor.js";
import { STATE } from "@mathjax/src/js/core/MathItem.js";
import { RegisterHTMLHandler } from "@mathjax/src/js/handlers/html.js";
import { mathjax } from "@mathjax/src/js/mathjax.js";
import { SVG } from "@mathjax/src/js/output/svg.js";
import katex from "katex";
import { KATEX_OPTIONS } from "./katex-options.js";
import { texInput } from "./mathjax-input.js";

const JOINTS = { mfrac: "/", msup: "^", msub: "_", msubsup: "_^", munderover: "_^" };
const { method, scripts, formulas, isDeck } = JSON.parse(readFileSync(0, "utf8"));

function spelled(node) {
  if (node.kind === "text") return node.getText();
  if (node.kind === "mphantom") return "";
  const parts = node.childNodes.map((child) => (child ? spelled(child) : ""));
  const joints = JOINTS[node.kind];
  if (node.kind === "msqrt") return `√(${parts.join("")})`;
  if (node.kind === "mspace" || node.kind === "mtd") return `${parts.join("")} `;
  if (!joints) return parts.join("");
  const grouped = parts.map((part) => (/.[-+−×⋅/ ]/.test(part.trim()) ? `(${part})` : part));
  return grouped.reduce((text, part, index) => (part ? text + joints[index - 1] + part : text));
}

function formatError(_input, error) {
  throw error;
}

RegisterHTMLHandler(liteAdaptor());
const extras = { packages: [], formatError };
const input = texInput({ scripts, formulas: formulas.join(" "), isDeck, extras });
const page = mathjax.document("", { InputJax: input, OutputJax: new SVG() });

function read([tex, display]) {
  try {
    if (method === "katex") katex.renderToString(tex, { ...KATEX_OPTIONS, displayMode: display });
  } catch (error) {
    return { error: error.rawMessage ?? error.message };
  }
  try {
    return { text: spelled(page.convert(tex, { display, end: STATE.COMPILED })).replace(/[\u2061-\u2064]/g, "") };
  } catch (error) {
    return method === "katex" ? {} : { error: error.message };
  }
}

console.log(JSON.stringify(formulas.map(read)));
