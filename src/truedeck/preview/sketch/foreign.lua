-- Puts a comment in the place of whatever only Quarto can render. It holds a digest, so that an edit there shows.

local is_deck = quarto.doc.is_format("revealjs")
local stretches = false

local CROSS_REFERENCES = "fig tbl lst thm lem cor prp cnj def exm exr sol rem alg tip nte wrn imp cau"
-- Patterns of classes. What these hold may be hidden, moved or rearranged.
local REARRANGED = { "content%-.*", "cell.*", "aside", "footer", "hidden", "column%-.*", "quarto%-.*", "lightbox" }
-- These only get a frame round what they hold.
local FRAMED = { "callout.*", "panel%-.*", "proof", "solution", "remark", "r?%-?stretch", "nostretch" }
local PLAIN_ATTRIBUTES = "v claim round op scale width height style title lang fig%-alt fragment%-index data%-.*"

local function comment(kind, element)
  return ("<!--td-foreign-%s %s-->"):format(kind, pandoc.utils.sha1(tostring(element)))
end

local function inline(element)
  return pandoc.RawInline("html", comment("inline", element))
end

local function block(element)
  return pandoc.RawBlock("html", comment("block", element))
end

local function framed(marker, frame, content)
  return pandoc.List({ marker(frame) }):extend(content):extend({ marker("end") })
end

local function matches_any(word, patterns)
  return pandoc.List(patterns):find_if(function(pattern)
    return word:match("^" .. pattern .. "$")
  end) ~= nil
end

local function words(text)
  local found = {}
  for word in text:gmatch("%S+") do
    found[#found + 1] = word
  end
  return found
end

local function has_class(element, patterns)
  return element.classes:find_if(function(class)
    return matches_any(class, patterns)
  end) ~= nil
end

local function is_plain(element)
  for name in pairs(element.attributes) do
    if not matches_any(name, words(PLAIN_ATTRIBUTES)) then
      return false
    end
  end
  local is_referable = matches_any(element.identifier:match("^(%a+)%-") or "", words(CROSS_REFERENCES))
  return not (is_referable or element.identifier == "refs" or has_class(element, REARRANGED) or has_class(element, FRAMED))
end

-- A heading becomes the title of a callout or a tab, and starts no section.
local function title(header)
  return pandoc.Plain(pandoc.List({ inline(header.attr) }):extend(header.content))
end

local function div(element)
  local has_title = element.content[1] and element.content[1].t == "Header"
  if has_class(element, REARRANGED) then
    return block(element)
  elseif has_title or not is_plain(element) then
    return framed(block, element.attr, element.content:walk({ Header = title }))
  end
end

local function span(element)
  return not is_plain(element) and inline(element) or nil
end

local function header(element)
  if not is_plain(element) or (not is_deck and element.classes:includes("appendix")) then
    element.content:insert(1, inline(pandoc.Attr("", element.classes, element.attributes)))
    return element
  end
end

local function image(element)
  local is_picture = matches_any(element.src:lower():match("^[^:]*%.(%a+)$") or "", words("svg png jpe?g gif webp"))
  if stretches or not is_picture or not is_plain(element) then
    return inline(element)
  end
end

local function figure(element)
  local picture = element.content:walk({
    Image = function(each)
      each.caption = {}
      return inline(each)
    end,
  })
  return framed(block, tostring(element.attr) .. tostring(picture), element.caption.long)
end

local function link(element)
  if not (element.target:match("^https?://") and is_plain(element)) then
    return framed(inline, element.target .. tostring(element.attr), element.content)
  end
end

-- A caption that ends in attributes makes a table float, with the caption above it.
local function grid(element)
  local caption = element.caption.long
  if pandoc.utils.stringify(caption):match("{.*}%s*$") then
    element.caption.long = {}
    return framed(block, "table", caption:extend({ block("body"), element }))
  end
end

-- `html5` is the format of what the sketch has put in itself.
local function raw(marker)
  return function(element)
    local is_known = element.format == "tex" or element.format == "latex" or element.format == "html5"
    if not (is_known or element.text:match("^<br ?/?>$") or element.text:match("^<!%-%-.*%-%->$")) then
      return marker(element)
    end
  end
end

-- Labels of equations, shortcodes, inline code that runs, and footnotes that are defined in another section.
local function inlines(elements)
  local kept, shortcode = pandoc.List(), nil
  for _, element in ipairs(elements) do
    local text = (element.t == "Str" or element.t == "Code" or element.t == "Math") and element.text or ""
    local label, formula = text:match("^{#(eq%-[^}]*)}$"), kept[#kept - 1]
    if label and formula and formula.t == "Math" then
      kept:remove()
      formula.text = formula.text .. " td-foreign-tag"
      kept[#kept] = pandoc.Span({ formula }, { id = label })
    elseif shortcode or text:find("{{<", 1, true) then
      shortcode = not text:find(">}}", 1, true)
      kept:insert(inline(element))
    elseif element.t == "Code" and (text:match("^{%w+} ") or text:match("^r ") or #element.classes > 0) then
      kept:insert(inline(element))
    elseif element.t == "Str" and (text:find("[^", 1, true) or text:find("{#", 1, true) or text:find("${", 1, true)) then
      kept:insert(inline(element))
    else
      kept:insert(element)
    end
  end
  return kept
end

-- A paragraph that holds nothing else may become any kind of block.
local function paragraph(element)
  local function is_own(each)
    return each.t ~= "Space" and not (each.t == "RawInline" and each.text:match("^<!%-%-td%-foreign"))
  end
  return not element.content:find_if(is_own) and block(element) or nil
end

local function quotation(element)
  return is_deck and framed(block, "quotation", element.content) or nil
end

local function read_settings(meta)
  stretches = meta["auto-stretch"]
end

return {
  { Meta = read_settings, RawInline = raw(inline), RawBlock = raw(block), Cite = inline, Note = inline },
  { Figure = figure, Table = grid, CodeBlock = block },
  { Inlines = inlines, Image = image, Link = link, Span = span },
  { Para = paragraph, Div = div, Header = header, BlockQuote = quotation },
}
