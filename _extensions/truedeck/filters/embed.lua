-- Puts data in a page, for the browser script or for the audit.

return function(id, value)
  local json = (next(value) and pandoc.json.encode(value) or "[]"):gsub("<", "\\u003c")
  quarto.doc.include_text("in-header", ('<script type="application/json" id="%s">%s</script>'):format(id, json))
end
