# Where an entry goes: to truedeck's own run, to the report of Quarto's run, or in a console nowhere.

HANDOVER_VERSION <- 1
WITNESS <- "artifacts/.cache/witness"

# `run_job` fills this.
current <- new.env()

keep <- function(entry) {
  outbox <- Sys.getenv("TRUEDECK_R_OUTBOX")
  if (!nzchar(outbox)) {
    testify(entry)
  } else if (identical(current$process, Sys.getpid())) {
    current$entries[[length(current$entries) + 1]] <- as_json(c(entry, place_in(sys.calls())))
  } else {
    # What a worker records ends with it, and its errors may go unheard.
    place <- place_in(sys.calls())
    append_json(list("lost", as_json(list(entry$key, place$file, place$line)), ""), file.path(outbox, "journal"))
  }
  invisible()
}

testify <- function(entry) {
  quarto <- Sys.getenv(c("QUARTO_PROJECT_ROOT", "QUARTO_DOCUMENT_PATH", "QUARTO_DOCUMENT_FILE"), names = FALSE)
  folder <- file.path(quarto[1], WITNESS)
  if (!nzchar(quarto[1]) || !dir.exists(folder)) return()
  if (entry$kind == "figure") entry$content <- ""
  entry <- c(entry, file = quarto[3], line = 1)
  report <- list(version = HANDOVER_VERSION, entries = list(entry), page = file.path(quarto[2], quarto[3]))
  append_json(report, file.path(folder, paste0(Sys.getpid(), ".jsonl")))
}

# The innermost of these calls that stands in the course's own code.
place_in <- function(calls) {
  for (call in rev(calls)) {
    reference <- attr(call, "srcref")
    file <- if (!is.null(reference)) own_file(attr(reference, "srcfile"))
    if (!is.null(file)) return(list(file = file, line = reference[[7]]))
  }
  if (is.null(current$statement)) list(file = "<worker>", line = 1) else current$statement
}

own_file <- function(source) {
  if (isTRUE(source$is_cell)) return(source$filename)
  if (is.null(source$wd) || is.null(current$root)) return(NULL)
  paths <- c(file.path(source$wd, source$filename), source$filename)
  path <- normalizePath(paths[file.exists(paths)][1], "/", mustWork = FALSE)
  if (isTRUE(startsWith(path, paste0(current$root, "/")))) substring(path, nchar(current$root) + 2)
}
