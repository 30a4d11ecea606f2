-- Quarto's frame round a callout of the usual look. One with options of its own is left to foreign.lua.

local is_deck = quarto.doc.is_format("revealjs")
local NAMES = { note = "Note", tip = "Tip", warning = "Warning", caution = "Caution", important = "Important" }
local ICON = '<div class="callout-icon-container"><i class="callout-icon"></i></div>'

-- In a format of its own, so that it is not taken for the author's raw HTML.
local function html(text)
  return pandoc.RawInline("html5", text)
end

function Div(div)
  local kind = #div.classes == 1 and div.classes[1]:match("^callout%-(%a+)$")
  if not NAMES[kind] or div.identifier ~= "" or #div.attributes > 0 then
    return nil
  end
  local body = div.content
  local title = body[1] and body[1].t == "Header" and body:remove(1).content
  if #body == 0 then
    return nil
  end
  local head = pandoc.Inlines(html(('<div class="callout callout-style-default callout-%s callout-titled">'):format(kind)))
  if is_deck then
    head:insert(html('<div class="callout-body"><div class="callout-title">' .. ICON .. "<p>"))
    head:extend({ pandoc.Strong(title or NAMES[kind]), html('</p></div><div class="callout-content">') })
  else
    head:insert(html('<div class="callout-header d-flex align-content-center">' .. ICON))
    head:insert(html('<div class="callout-title-container flex-fill">'))
    head:insert(title and pandoc.Span(NAMES[kind], { class = "screen-reader-only" }) or pandoc.Str(NAMES[kind]))
    head:extend(title or {}):insert(html('</div></div><div class="callout-body-container callout-body">'))
  end
  local foot = html(("</div>"):rep(is_deck and 3 or 2))
  return pandoc.List({ pandoc.Plain(head) }):extend(body):extend({ pandoc.Plain(foot) })
end
