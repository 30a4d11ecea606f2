# Base R writes no JSON, and this package may need nothing else.

# A number that is no count, although it may happen to be whole.
measured <- function(number) structure(number, is_measured = TRUE)

as_json <- function(x) {
  if (is.null(x)) return("null")
  if (is.list(x)) {
    items <- vapply(x, as_json, "")
    if (is.null(names(x))) return(paste0("[", paste(items, collapse = ","), "]"))
    return(paste0("{", paste(vapply(names(x), quoted, ""), items, sep = ":", collapse = ","), "}"))
  }
  if (is.logical(x)) return(tolower(x))
  if (is.character(x)) return(quoted(x))
  # Seventeen digits give back the very same double.
  digits <- sprintf("%.17g", as.double(x))
  if (isTRUE(attr(x, "is_measured")) && !grepl("[.e]", digits)) paste0(digits, ".0") else digits
}

quoted <- function(text) {
  if (Encoding(text) == "latin1" || !validUTF8(text)) text <- iconv(text, sub("unknown", "", Encoding(text)), "UTF-8")
  if (is.na(text)) stop("A text is not valid UTF-8. Read it with the encoding that it was saved in.", call. = FALSE)
  text <- gsub("([\\\\\"])", "\\\\\\1", text, useBytes = TRUE)
  if (grepl("[\001-\037]", text, useBytes = TRUE)) {
    for (code in 1:31) text <- gsub(intToUtf8(code), sprintf("\\u%04x", code), text, fixed = TRUE, useBytes = TRUE)
  }
  Encoding(text) <- "UTF-8"
  paste0("\"", text, "\"")
}

append_json <- function(x, file) {
  connection <- file(file, "ab")
  on.exit(close(connection))
  writeLines(as_json(x), connection, useBytes = TRUE)
}
