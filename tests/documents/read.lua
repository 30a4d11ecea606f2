-- Reads a JSON list of documents with Quarto's own reader, and writes the list of their syntax trees.
package.path = arg[1] .. "/pandoc/datadir/?.lua;" .. package.path
function param() end
local reader = require("readqmd")

local trees = {}
for index, text in ipairs(pandoc.json.decode(io.read("a"))) do
  local options = pandoc.ReaderOptions({ extensions = pandoc.format.default_extensions("markdown") })
  trees[index] = pandoc.write(reader.readqmd(text, options), "json")
end
io.write("[", table.concat(trees, ","), "]")
