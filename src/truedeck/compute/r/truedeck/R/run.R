# How truedeck runs a script, or the cells of a page as knitr would.

run_job <- function() {
  outbox <- Sys.getenv("TRUEDECK_R_OUTBOX")
  job <- eval(parse(file.path(outbox, "job"), encoding = "UTF-8"), baseenv())
  current$process <- Sys.getpid()
  current$root <- normalizePath(".", "/")
  current$entries <- list()
  # At exit, because the code may end with `quit()`.
  reg.finalizer(current, function(...) hand_over(outbox), onexit = TRUE)
  options(keep.source = TRUE, device = function(...) grDevices::pdf(NULL, ...))
  setwd(job$folder)
  if (length(job$params)) assign("params", job$params, globalenv())
  for (cell in job$cells) {
    current$failure <- run_cell(cell)
    if (!is.null(current$failure)) break
    if (job$is_page && isNamespaceLoaded("knitr")) follow_knitr_folder()
  }
}

# The first failure, if the cell may have none.
run_cell <- function(cell) {
  current$statement <- list(file = cell$label, line = cell$line)
  statements <- tryCatch(parse_cell(cell), error = identity)
  if (inherits(statements, "error")) return(if (!cell$may_fail) syntax_failure(statements, cell))
  if (nzchar(cell$condition)) {
    failure <- attempt(is_wanted <- !isFALSE(eval(str2lang(cell$condition), globalenv())))
    if (!is.null(failure) || !is_wanted) return(failure)
  }
  for (index in seq_along(statements)) {
    current$statement$line <- attr(statements, "srcref")[[index]][[7]]
    failure <- attempt(run_statement(statements[index]))
    if (!is.null(failure) && !cell$may_fail) return(failure)
  }
  NULL
}

parse_cell <- function(cell) {
  lines <- c(character(cell$line - 1), strsplit(cell$code, "\n", fixed = TRUE)[[1]])
  source <- srcfilecopy(cell$label, lines)
  source$is_cell <- TRUE
  parse(text = lines, srcfile = source, keep.source = TRUE)
}

# Printing counts, because a plot may draw random numbers as it is printed.
run_statement <- function(statement) {
  result <- withVisible(eval(statement, globalenv()))
  if (result$visible) eval(quote(print(x)), list(x = result$value), globalenv())
}

attempt <- function(code) {
  place <- NULL
  tryCatch(
    {
      withCallingHandlers(code, error = function(error) place <<- place_in(sys.calls()))
      NULL
    },
    error = function(error) {
      if (is.null(place)) place <- current$statement
      call <- conditionCall(error)
      is_telling <- is.call(call) && !identical(call, quote(eval(statement, globalenv())))
      within <- if (is_telling) paste0("in ", deparse(call, nlines = 1), ": ")
      c(message = paste0(place$file, ":", place$line, ": ", within, conditionMessage(error)), place)
    }
  )
}

syntax_failure <- function(error, cell) {
  message <- conditionMessage(error)
  line <- regmatches(message, regexec(":(\\d+):\\d+", message))[[1]][2]
  last <- cell$line + nchar(gsub("[^\n]", "", cell$code))
  list(message = message, file = cell$label, line = if (is.na(line)) cell$line else min(as.integer(line), last))
}

follow_knitr_folder <- function() {
  folder <- getExportedValue("knitr", "opts_knit")$get("root.dir")
  if (!is.null(folder) && !identical(folder, current$knitr_folder)) setwd(current$knitr_folder <- folder)
}

hand_over <- function(outbox) {
  if (!identical(current$process, Sys.getpid())) return()
  # Installing a package writes this file anew.
  for (package in setdiff(loadedNamespaces(), "truedeck")) {
    folder <- if (package == "base") file.path(.Library, "base") else getNamespaceInfo(package, "path")
    append_json(list("named", file.path(folder, "Meta", "package.rds"), ""), file.path(outbox, "journal"))
  }
  entries <- paste(unlist(current$entries), collapse = ",")
  text <- sprintf('{"version":%d,"entries":[%s],"failure":%s}', HANDOVER_VERSION, entries, as_json(current$failure))
  writeLines(text, file.path(outbox, "handover"), useBytes = TRUE)
}
