-- Turns `\val` and `\lit` into TeX, tells readers of the notes where each number came from,
-- and lists every mark in the page, for the audit.

local embed = require("./embed")
local recorded = require("./recorded")
local stars = require("./stars")
local is_page = quarto.doc.is_format("html:js")
local is_deck = quarto.doc.is_format("revealjs")
local seen = pandoc.List()
local in_body = true
local decimal_mark = "."

local function see(kind, key, text, shown)
  seen:insert({ kind = kind, key = key, text = text, shown = shown or text, body = in_body })
end

-- The tooltip's text.
local function origin(key, row, column)
  local entry = is_page and not is_deck and recorded.values[key] or {}
  if row then
    return ((entry.origins or {})[row] or {})[column]
  end
  return entry.origin
end

local function trimmed(text)
  return text:match("^[ \t\n]*(.-)[ \t\n]*$")
end

local function inside(braces)
  return braces:sub(2, -2)
end

-- The TeX without its marks, and attributes that say where its numbers came from, if any.
local function without_marks(source)
  local origins = {}
  local function value(braced_key, braced_number)
    local key, typed = trimmed(inside(braced_key)), trimmed(inside(braced_number)):gsub("[ \t\n]+", " ")
    -- The index lacks only a mark that was never checked, which the audit reports.
    local tex = recorded.tex[typed] or braced_number
    see("math", key, typed, tex)
    origins[#origins + 1] = origin(key)
    return tex
  end
  local tex = source:gsub("\\val%s*%b[]", "\\val"):gsub("\\val%s*(%b{})%s*(%b{})", value)
  tex = tex:gsub("\\lit%s*(%b{})", function(literal)
    literal = literal:gsub("(%d),(%d%d%d%f[%D])", "%1{,}%2"):gsub("\\?%%", "\\%%")
    -- Braces round the cells of an alignment would break it.
    return literal:find("&") and inside(literal) or literal
  end)
  return tex, #origins > 0 and { ["data-origin"] = table.concat(origins, "\n") } or nil
end

local function math_marks(formula)
  local tex, origins = without_marks(formula.text)
  formula.text = tex
  return origins and (formula.t == "RawBlock" and pandoc.Div or pandoc.Span)({ formula }, origins) or formula
end

-- A bare `\begin{align}` is raw TeX to Pandoc.
local function environment_marks(raw)
  if (raw.format == "tex" or raw.format == "latex") and raw.text:match("^%s*\\begin") then
    return math_marks(raw)
  end
end

local WRAPPERS = pandoc.List({ "Plain", "Para", "Emph", "Strong", "Strikeout" })

-- Puts a recorded text back, inside any emphasis, where dashes, quotes or a shortcode in it were taken for markup.
local function as_recorded(content, text)
  if #content == 1 and WRAPPERS:includes(content[1].t) then
    content[1].content = as_recorded(content[1].content, text)
    return content
  end
  return pandoc.Inlines(text)
end

local function span_marks(span)
  local key = span.attributes.v
  if key then
    local verbatim = (recorded.values[key] or {}).verbatim
    if type(verbatim) == "string" then
      span.content = as_recorded(span.content, verbatim)
    end
    see("pin", key, pandoc.utils.stringify(span))
    span.attributes["data-origin"] = origin(key)
  end
  if span.attributes.claim then
    see("claim", span.attributes.claim, "")
  end
  return span
end

-- The table, and whether it shows stars.
local function table_marks(key, grid)
  local row_number, verbatim, has_stars = 0, (recorded.values[key] or {}).verbatim, false
  for _, body in ipairs(grid.bodies) do
    for _, row in ipairs(body.body) do
      row_number = row_number + 1
      for column, cell in ipairs(row.cells) do
        local original = type(verbatim) == "table" and (verbatim[row_number] or {})[column]
        if original and #cell.contents == 1 then
          cell.contents = as_recorded(cell.contents, original)
        end
        local text = pandoc.utils.stringify(cell.contents)
        if text:match("%d") and not text:match("%a%a") then
          see("table", key, text)
          cell.attributes["data-origin"] = origin(key, row_number, column)
        end
        local is_number = (((recorded.values[key] or {}).is_number or {})[row_number] or {})[column]
        has_stars = (is_number and stars.set_apart(cell)) or has_stars
      end
    end
  end
  return grid, has_stars
end

local function div_marks(div)
  local key = div.attributes.v
  if div.attributes.claim then
    see("claim", div.attributes.claim, "")
  end
  if key then
    see("table", key, "")
    local has_stars
    div = quarto._quarto.ast.walk(div, {
      Table = function(grid)
        grid, has_stars = table_marks(key, grid)
        return grid
      end,
    })
    if has_stars then
      div.classes:insert("td-starred")
      div.content:insert(stars.legend(div.attributes.stars, decimal_mark))
    end
    return div
  end
end

local function printout_marks(block)
  if block.attributes.v then
    block.text = (recorded.values[block.attributes.v] or {}).printout or block.text
    see("printout", block.attributes.v, block.text)
    return block
  end
end

function Pandoc(document)
  local walk, settings = quarto._quarto.ast.walk, document.meta.truedeck
  decimal_mark = pandoc.utils.stringify(pandoc.utils.type(settings) == "table" and settings["decimal-mark"] or ".")
  local marks = {
    Math = math_marks,
    RawInline = environment_marks,
    RawBlock = environment_marks,
    Span = span_marks,
    Div = div_marks,
    CodeBlock = printout_marks,
  }
  document.blocks = walk(document.blocks, marks)
  in_body = false
  document.meta = pandoc.Pandoc({}, document.meta):walk(marks).meta
  if is_page then
    embed(document.meta, "td-marks", seen)
  end
  return document
end
