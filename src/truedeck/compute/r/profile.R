# Stands in for the user's profile, and adds truedeck's library after it. R_LIBS would not outlive renv or .Renviron.
local({
  own <- c(Sys.getenv("TRUEDECK_R_PROFILE"), ".Rprofile", "~/.Rprofile")
  for (file in utils::head(own[file.exists(own)], 1)) source(file)
  .libPaths(c(Sys.getenv("TRUEDECK_R_LIBRARY"), .libPaths()))
})
