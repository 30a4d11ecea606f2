-- Attaches files of truedeck's browser bundle, which it writes before a render.

local bundle = {}

function bundle.path(name)
  return pandoc.path.join({ quarto.project.directory or ".", "artifacts", ".cache", "bundle", name })
end

function bundle.attach(name, script, stylesheet)
  quarto.doc.add_html_dependency({
    name = name,
    scripts = { bundle.path(script) },
    stylesheets = { stylesheet and bundle.path(stylesheet) or nil },
  })
end

return bundle
