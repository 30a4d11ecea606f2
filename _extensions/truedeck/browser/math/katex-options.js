// The macros are shared by the whole page, so that a \newcommand holds for later formulas.
// Trust lets `\htmlClass` and `\href` work, in what is the author's own TeX.
export const KATEX_OPTIONS = { globalGroup: true, macros: {}, strict: false, trust: true };
