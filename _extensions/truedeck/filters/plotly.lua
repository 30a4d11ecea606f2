-- Plotly's figures ask a CDN for their script. They get the copy in the Python package, if it is of the same generation.

local bundle = require("./bundle")
local SCRIPT = "plotly.min.js"

local file = io.open(bundle.path(SCRIPT), "rb")
if not file then
  return {}
end
local generation = file:read(200):match("plotly%.js v(%d+)%.") or "unknown"
file:close()

local is_local = false

local function note_version(raw)
  is_local = is_local or raw.text:find("cdn%.plot%.ly/plotly%-" .. generation .. "%.") ~= nil
end

local function without_cdn(raw)
  if not is_local or not raw.text:find("[Pp]lotly") then
    return nil
  end
  raw.text = raw.text
    :gsub('<script[^>]*src="https://cdn%.plot%.ly/[^>]*></script>', "")
    :gsub('<script type="module">import "https://cdn%.plot%.ly/[^"]*"</script>', "")
    -- The Python package went through RequireJS until its version 6.
    :gsub("if %(typeof require !== 'undefined'%) %b{}", "")
    :gsub('require%(%["plotly"%], ', "((draw) => draw(Plotly))(")
  -- Only a label in TeX needs Plotly's own MathJax.
  if not raw.text:find('"%$[^"]*%$"') then
    raw.text = raw.text:gsub('<script src="https://[^"]*/mathjax/[^>]*></script>', "")
  end
  return raw
end

local function attach()
  if is_local then
    bundle.attach("truedeck-plotly", SCRIPT)
  end
end

return { { RawBlock = note_version }, { RawBlock = without_cdn, Pandoc = attach } }
