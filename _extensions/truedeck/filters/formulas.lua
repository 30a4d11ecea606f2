-- Leaves formulas to the bundle's MathJax or KaTeX. Pandoc adds a CDN script to a page with math, so none may be left.

local bundle = require("./bundle")
local ENVIRONMENTS = "align alignat aligned alignedat array Bmatrix bmatrix cases CD dcases displaymath eqnarray "
  .. "equation flalign gather gathered math matrix multline pmatrix smallmatrix split subarray subequations Vmatrix vmatrix"

local method = PANDOC_WRITER_OPTIONS.html_math_method
method = type(method) == "table" and method.method or method
if method ~= "mathjax" and method ~= "katex" then
  return {}
end

local has_math = false

local function span(tex, style)
  has_math = true
  return pandoc.Span(pandoc.Str(tex), { class = "math " .. style })
end

local function formula_span(formula)
  -- Quarto gives a labelled equation a tag of its own, and TeX allows only one.
  local tex = formula.text:gsub("(\\tag%*?%s*%b{}.*)\\tag{[%w.]+}%s*$", "%1")
  return span(tex, formula.mathtype == "DisplayMath" and "display" or "inline")
end

-- A bare `\begin{align}` or `\eqref` is raw TeX to Pandoc.
local function raw_span(raw)
  if raw.format ~= "tex" and raw.format ~= "latex" then
    return nil
  end
  local environment = raw.text:match("^%s*\\begin{(%a+)%*?}")
  if environment and ENVIRONMENTS:find("%f[%a]" .. environment .. "%f[%A]") then
    return span(raw.text, "display")
  elseif method == "mathjax" and (raw.text:match("^\\eqref{") or raw.text:match("^\\ref{")) then
    return span(raw.text, "inline")
  end
end

local function raw_paragraph(raw)
  local formula = raw_span(raw)
  return formula and pandoc.Para({ formula })
end

local function attach()
  if has_math then
    bundle.attach("truedeck-" .. method, method .. ".js", method == "katex" and "katex.css")
  end
end

return { { Math = formula_span, RawInline = raw_span, RawBlock = raw_paragraph }, { Pandoc = attach } }
