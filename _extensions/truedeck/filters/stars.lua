-- Stars of significance in a checked table. Their legend is made here, from the levels that they were checked by.

local recorded = require("./recorded")
local stars = {}

-- Sets a number's stars apart, so that they can hang beside its column. Says whether it had any.
function stars.set_apart(cell)
  local block = #cell.contents == 1 and cell.contents[1]
  if not (block and block.t == "Plain" and pandoc.utils.stringify(block):match("%d[^%a]*%*}?$")) then
    return false
  end
  local inlines = block.content
  local digits, marks = (inlines[#inlines].t == "Str" and inlines[#inlines].text or ""):match("^(.-)(%*+)$")
  if marks then
    inlines[#inlines] = pandoc.Str(digits)
    inlines:insert(pandoc.Span(marks, { class = "td-stars" }))
    cell.contents = { pandoc.Plain(inlines) }
  end
  return true
end

function stars.legend(levels, decimal_mark)
  local inlines, count = pandoc.Inlines({}), 0
  for level in (levels or recorded.stars):gmatch("%S+") do
    count = count + 1
    inlines:extend({
      pandoc.Str((count > 1 and "\u{2003}" or "") .. ("*"):rep(count) .. "\u{a0}"),
      pandoc.Emph("p"),
      pandoc.Str("\u{a0}<\u{a0}" .. level:gsub("[.,]", decimal_mark)),
    })
  end
  return pandoc.Div(pandoc.Para(inlines), { class = "td-legend" })
end

return stars
