-- A pin with the class `ask` is a question. It is wrapped, so that the pin itself stays as the audit expects it.

if not quarto.doc.is_format("html:js") then
  return {}
end

local is_deck = quarto.doc.is_format("revealjs")
local decimal_mark = "."

local function read_settings(meta)
  local mark = pandoc.utils.type(meta.truedeck) == "table" and meta.truedeck["decimal-mark"]
  decimal_mark = mark and pandoc.utils.stringify(mark) or decimal_mark
end

local function is_question(span)
  return span.attributes.v and span.classes:includes("ask")
end

local function answered(span)
  if is_question(span) then
    span.classes = span.classes:filter(function(class)
      return class ~= "ask"
    end)
    return span
  end
end

-- A fragment in the speaker's notes would take a click and show nothing.
local function answered_in_notes(div)
  if is_deck and div.classes:includes("notes") then
    return quarto._quarto.ast.walk(div, { Span = answered })
  end
end

local function wrapped(span)
  if not is_question(span) then
    return nil
  end
  if is_deck then
    span.classes:insert("fragment")
    return pandoc.Span(span, { class = "td-blank" })
  end
  return pandoc.Span(span, { class = "td-ask", ["data-decimal-mark"] = decimal_mark })
end

return { { Meta = read_settings, Div = answered_in_notes }, { Span = wrapped } }
