-- Puts data in a page's head, for the browser script or for the audit. Quarto's `include_text` is slow with long texts.

return function(meta, id, value)
  local json = (next(value) and pandoc.json.encode(value) or "[]"):gsub("<", "\\u003c")
  local script = ('<script type="application/json" id="%s">%s</script>'):format(id, json)
  local head = meta["header-includes"] or pandoc.List()
  head:insert(pandoc.Blocks({ pandoc.RawBlock("html", script) }))
  meta["header-includes"] = head
end
