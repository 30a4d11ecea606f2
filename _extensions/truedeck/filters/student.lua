-- The student edition has no speaker notes, in any of the forms that reveal.js reads. Under `truedeck build` they have
-- been emptied already; under a plain `quarto render` they are still whole.

if not pandoc.List(quarto.project.profile):includes("student") then
  return {}
end

local function without_attributes(element)
  element.attributes["data-notes"] = nil
  element.attributes["notes"] = nil
  return element
end

local function without_notes(element)
  return element.classes:includes("notes") and {} or without_attributes(element)
end

local function without_title_notes(meta)
  if meta["title-slide-attributes"] then
    meta["title-slide-attributes"]["data-notes"] = nil
  end
  return meta
end

-- The patterns of an attribute's value: in double quotes, in single quotes and bare.
local VALUES = { '"([^"]*)"', "'([^']*)'", "([^%s>\"']+)" }

local function opens_notes(name, tag)
  for _, value in ipairs((name == "aside" or name == "div" or name == "span") and VALUES or {}) do
    local classes = tag:match("%s[Cc][Ll][Aa][Ss][Ss]%s*=%s*" .. value)
    if classes then
      return (" " .. classes .. " "):find("%snotes%s") ~= nil
    end
  end
  return false
end

-- `open` is the element of notes that has not been closed yet: its tag's name, and how deep that is nested by now.
local function outside_notes(html, open)
  local kept, from = {}, 1
  for start, slash, name, stop in html:gmatch("()<(/?)(%a[%w-]*)[^<>]*>()") do
    name = name:lower()
    if open.depth > 0 and name == open.name then
      open.depth = open.depth + (slash == "" and 1 or -1)
      from = stop
    elseif open.depth == 0 and slash == "" and opens_notes(name, html:sub(start, stop - 1)) then
      table.insert(kept, html:sub(from, start - 1))
      open.name, open.depth = name, 1
    end
  end
  html = table.concat(kept) .. (open.depth == 0 and html:sub(from) or "")
  for _, value in ipairs(VALUES) do
    html = html:gsub("(<%a[^<>]-)%s+data%-notes%s*=%s*" .. value, "%1")
  end
  return html
end

local function is_html(element)
  return (element.t == "RawBlock" or element.t == "RawInline")
    and (element.format:match("html") or element.format == "revealjs")
end

local function starts_slide(element)
  local level = PANDOC_WRITER_OPTIONS.slide_level or 2
  return element.t == "HorizontalRule" or (element.t == "Header" and element.level <= level)
end

local function closes_after(elements, index, open)
  local ahead = { name = open.name, depth = open.depth }
  for later = index + 1, #elements do
    local html = is_html(elements[later]) and elements[later].text:lower() or ""
    for slash in html:gmatch("<(/?)" .. ahead.name .. "[%s>]") do
      ahead.depth = ahead.depth + (slash == "" and 1 or -1)
      if ahead.depth == 0 then
        return true
      end
    end
  end
  return false
end

-- Pandoc reads `<aside class="notes">…</aside>` as two raw tags with ordinary content between them.
local function without_raw_notes(elements)
  local kept, open = pandoc.List(), { depth = 0 }
  for index, element in ipairs(elements) do
    -- Notes that are never closed end with their slide, as they do in a browser.
    if open.depth > 0 and starts_slide(element) and not closes_after(elements, index, open) then
      open.depth = 0
    end
    if is_html(element) then
      element.text = outside_notes(element.text, open)
      if element.text:match("%S") then
        kept:insert(element)
      end
    elseif open.depth == 0 then
      kept:insert(element)
    end
  end
  return kept
end

-- Quarto fails on a deck's quotation that has nothing left in it.
local function without_empty(quotation)
  return #quotation.content == 0 and {} or nil
end

return {
  { Div = without_notes, Span = without_notes, Header = without_attributes, Meta = without_title_notes },
  { Blocks = without_raw_notes, Inlines = without_raw_notes },
  { BlockQuote = without_empty },
}
