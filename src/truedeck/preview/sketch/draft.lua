-- A reader for Pandoc that takes a request in JSON, and answers with each of its texts as HTML.

local OWN = pandoc.path.directory(PANDOC_SCRIPT_FILE)

-- As much of Quarto as truedeck's own filters ask for.
local function stand_in(request, format)
  local function nothing() end
  local function is_format(name)
    return name == "html:js" or name == format
  end
  local function walk(element, filter)
    return element:walk(filter)
  end
  return {
    doc = { is_format = is_format, include_text = nothing, add_html_dependency = nothing },
    project = { directory = request.project, profile = request.profiles },
    _quarto = { ast = { walk = walk } },
  }
end

local function run(folder, name, globals)
  local file = assert(io.open(pandoc.path.join({ folder, name .. ".lua" }), "rb"))
  local code = file:read("a")
  file:close()
  return assert(load(code, "@" .. name, "t", setmetatable(globals, { __index = _G })))()
end

-- A filter returns its passes, or one pass, or else its global functions are one.
local function passes_of(folder, name)
  local globals, pass = {}, {}
  local returned = run(folder, name, globals)
  if returned and (returned[1] or not next(returned)) then
    return returned
  end
  for kind, handler in pairs(returned or globals) do
    pass[kind] = handler
  end
  return { pass }
end

local function all_passes(request)
  local function beside_filter(name)
    return name:match("^%./") and function()
      return run(request.filters, name, {})
    end
  end
  local function known_reference(cite)
    local html = request.references[pandoc.utils.stringify(cite.content):match("^@(.*)") or ""]
    return html and pandoc.RawInline("html5", html)
  end
  table.insert(package.searchers, 1, beside_filter)
  local passes = pandoc.List()
  for _, name in ipairs({ "figures", "student", "ask", "marks" }) do
    passes:extend(passes_of(request.filters, name))
  end
  passes:insert({ Cite = known_reference })
  passes:extend(request.usual_callouts and passes_of(OWN, "callouts") or {})
  return passes:extend(passes_of(OWN, "foreign")):extend(passes_of(request.filters, "formulas"))
end

function Reader(input, options)
  local request = pandoc.json.decode(tostring(input), false)
  local format = request.is_deck and "revealjs" or "html"
  quarto = stand_in(request, format)
  PANDOC_WRITER_OPTIONS = pandoc.WriterOptions({
    html_math_method = request.math,
    slide_level = request.slide_level,
    incremental = request.incremental,
    section_divs = true,
    wrap_text = "none",
  })
  local passes, definitions = all_passes(request), #pandoc.read(request.definitions).blocks

  local function draft(text)
    local document = pandoc.read(request.definitions .. "\n\n" .. text .. "\n", "markdown-table_attributes", options)
    document.blocks = pandoc.Blocks({ table.unpack(document.blocks, definitions + 1) })
    document.meta.truedeck = { ["decimal-mark"] = request.decimal_mark }
    document.meta["auto-stretch"] = request.stretches
    for _, pass in ipairs(passes) do
      document = document:walk(pass)
    end
    return pandoc.write(document, format, PANDOC_WRITER_OPTIONS)
  end

  return pandoc.Pandoc(pandoc.RawBlock("html", pandoc.json.encode(pandoc.List(request.texts):map(draft))))
end
