// MathJax's reader of TeX, set up like the one that Quarto would fetch for this page.

import "@mathjax/src/js/input/tex/action/ActionConfiguration.js";
import "@mathjax/src/js/input/tex/ams/AmsConfiguration.js";
import "@mathjax/src/js/input/tex/amscd/AmsCdConfiguration.js";
import "@mathjax/src/js/input/tex/base/BaseConfiguration.js";
import "@mathjax/src/js/input/tex/bbox/BboxConfiguration.js";
import "@mathjax/src/js/input/tex/boldsymbol/BoldsymbolConfiguration.js";
import "@mathjax/src/js/input/tex/braket/BraketConfiguration.js";
import "@mathjax/src/js/input/tex/bussproofs/BussproofsConfiguration.js";
import "@mathjax/src/js/input/tex/cancel/CancelConfiguration.js";
import "@mathjax/src/js/input/tex/cases/CasesConfiguration.js";
import "@mathjax/src/js/input/tex/centernot/CenternotConfiguration.js";
import "@mathjax/src/js/input/tex/color/ColorConfiguration.js";
import "@mathjax/src/js/input/tex/colortbl/ColortblConfiguration.js";
import "@mathjax/src/js/input/tex/configmacros/ConfigMacrosConfiguration.js";
import "@mathjax/src/js/input/tex/empheq/EmpheqConfiguration.js";
import "@mathjax/src/js/input/tex/enclose/EncloseConfiguration.js";
import "@mathjax/src/js/input/tex/extpfeil/ExtpfeilConfiguration.js";
import "@mathjax/src/js/input/tex/gensymb/GensymbConfiguration.js";
import "@mathjax/src/js/input/tex/html/HtmlConfiguration.js";
import "@mathjax/src/js/input/tex/mathtools/MathtoolsConfiguration.js";
import "@mathjax/src/js/input/tex/mhchem/MhchemConfiguration.js";
import "@mathjax/src/js/input/tex/newcommand/NewcommandConfiguration.js";
import "@mathjax/src/js/input/tex/noundefined/NoUndefinedConfiguration.js";
import "@mathjax/src/js/input/tex/physics/PhysicsConfiguration.js";
import "@mathjax/src/js/input/tex/tagformat/TagFormatConfiguration.js";
import "@mathjax/src/js/input/tex/textcomp/TextcompConfiguration.js";
import "@mathjax/src/js/input/tex/textmacros/TextMacrosConfiguration.js";
import "@mathjax/src/js/input/tex/unicode/UnicodeConfiguration.js";
import "@mathjax/src/js/input/tex/upgreek/UpgreekConfiguration.js";
import "@mathjax/src/js/input/tex/verb/VerbConfiguration.js";
import { TeX } from "@mathjax/src/js/input/tex.js";

const PACKAGES = `base action ams amscd bbox boldsymbol braket bussproofs cancel cases centernot color colortbl
  configmacros empheq enclose extpfeil gensymb html mathtools mhchem newcommand tagformat textcomp unicode upgreek
  verb`.split(/\s+/);

const SETS_UP_MATHJAX = /^\s*(?:window\.)?MathJax(?:\s*=|\.Hub\.Config)/m;

/** What the author's own scripts set, in the form of MathJax 3 (`MathJax = {tex}`) or 2 (`MathJax.Hub.Config`). */
function authorsOptions(scripts) {
  const given = [];
  for (const script of scripts.filter((text) => SETS_UP_MATHJAX.test(text))) {
    const page = { MathJax: { Hub: { Config: (options) => given.push(options) } } };
    try {
      given.push(new Function("window", `with (window) { ${script}\n }; return window.MathJax`)(page));
    } catch {} // it does more than set options, and those it has set so far count
  }
  const tex = Object.assign({}, ...given.map((options) => options?.tex ?? options?.TeX));
  const delimiters = Object.assign({}, ...given.map((options) => options?.tex ?? options?.tex2jax));
  return {
    macros: tex.macros ?? tex.Macros,
    environments: tex.environments,
    tags: tex.tags ?? tex.equationNumbers?.autoNumber?.toLowerCase(),
    inlineMath: delimiters.inlineMath,
    wantsPhysics: JSON.stringify(tex).includes("physics"),
  };
}

/** `scripts` are the texts of the page's own, and `formulas` is all the page's TeX. */
export function texInput({ scripts, formulas, isDeck, extras }) {
  const { wantsPhysics, macros, environments, tags, inlineMath } = authorsOptions(scripts);
  // Quarto's decks have version 2, where `\color` takes an argument and `\text` takes any character.
  const packages = [...PACKAGES, ...(isDeck ? [] : ["textmacros"]), ...extras.packages];
  if (wantsPhysics || formulas.includes("\\require{physics}")) packages.push("physics");
  return new TeX({
    ...extras,
    packages,
    // Every extension is here already, so `\require` has nothing to do.
    macros: { require: ["", 1], ...(isDeck && { color: ["\\textcolor{#1}{#2}", 2] }), ...macros },
    environments: environments ?? {},
    // A reference needs numbers to refer to.
    tags: tags ?? (/\\(eq)?ref\b/.test(formulas) ? "ams" : "none"),
    ...(inlineMath && { inlineMath: [["\\(", "\\)"], ...(inlineMath["[+]"] ?? inlineMath)] }),
  });
}
