-- truedeck's own words: English, overlaid with the page's language and then with the author's `words` setting.

local embed = require("./embed")

local function translation(language)
  local file = io.open(quarto.utils.resolve_path("../words/" .. language .. ".json"), "rb")
  if not file then
    return {}
  end
  local words = pandoc.json.decode(file:read("a"), false)
  file:close()
  return words
end

local function embed_words(meta)
  local language = pandoc.utils.stringify(meta.lang or "en"):lower():match("^%a*")
  local words = translation("en")
  for _, overlay in ipairs({ translation(language), (meta.truedeck or {}).words or {} }) do
    for key, text in pairs(overlay) do
      words[key] = pandoc.utils.stringify(text)
    end
  end
  embed(meta, "td-words", words)

  -- `export` sets this for a one-file deck, whose title slide then owns up to it.
  if meta["truedeck-left-out"] then
    local before, after = words["left-out"]:match("^(.-){parts}(.*)$")
    local notice = (before or "") .. pandoc.utils.stringify(meta["truedeck-left-out"]) .. (after or "")
    local paragraph = pandoc.Div(pandoc.Plain(notice), { class = "td-left-out" })
    quarto.doc.include_text("after-body", pandoc.write(pandoc.Pandoc({ paragraph }), "html"))
  end
  return meta
end

return { { Meta = embed_words } }
