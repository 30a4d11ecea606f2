-- Attaches truedeck's browser bundle, which stands in for everything that Quarto would fetch from a CDN.

if not quarto.doc.is_format("html:js") then
  return {}
end

local bundle = require("./bundle")
local embed = require("./embed")
local has_ojs, uses_loaders = false, false

local function note_ojs(element)
  has_ojs = has_ojs or element.identifier:match("^ojs%-") ~= nil
end

local function note_loaders(raw)
  for script in raw.text:gmatch("<script.-</script>") do
    uses_loaders = uses_loaders or script:find("require") or script:find("jQuery") or script:find("jupyter%.widget")
  end
end

-- Quarto adds RequireJS and jQuery for any HTML that a Python cell shows, be it only a DataFrame.
local function without_loaders(raw)
  raw.text = raw.text
    :gsub('<script src="https://[^"]*/requirejs@[^>]*></script>', "")
    :gsub('<script src="https://[^"]*/jquery@[^>]*data%-relocate%-top[^>]*></script>', "")
    :gsub("<script [^>]*>define%('jquery'.-</script>", "")
  return raw
end

local function attach(document)
  local source = pandoc.path.make_relative(quarto.doc.input_file, quarto.project.directory):gsub("\\", "/")
  embed(document.meta, "td-source", { source })
  bundle.attach("truedeck", "page.js", "page.css")
  if has_ojs then
    bundle.attach("truedeck-katex", "katex.js", "katex.css")
    bundle.attach("truedeck-ojs", "ojs.js", "ojs.css")
    -- Modules run in order: this one after the OJS runtime, and before the page's cells.
    quarto.doc.include_text("before-body", '<script type="module">truedeck.lendLibraries()</script>')
  end
  document.blocks:walk({ RawBlock = note_loaders })
  return uses_loaders and document or document:walk({ RawBlock = without_loaders })
end

local own = { { Div = note_ojs, Span = note_ojs }, { Pandoc = attach } }
return pandoc.List(require("./words")):extend(require("./plotly")):extend(own):extend(require("./formulas"))
