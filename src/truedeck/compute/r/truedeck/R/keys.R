# From the name of an item to its part of a key, by the rule of `recordable/names.py`.

KEY_LETTERS <- "\\p{L}\\p{M}\\p{N}_.-"

refuse_unusable <- function(key, names_file = FALSE) {
  if (!is_text(key)) stop("A key is one text, and comes first: `record_value(\"key\", x)`.", call. = FALSE)
  if (!grepl(sprintf("^(?![.-])[%s]+\\z", KEY_LETTERS), key, perl = TRUE)) {
    refuse(key, "is not a usable key. Use letters, digits, dots, hyphens and underscores")
  }
  if (names_file && any(charToRaw(key) > 127)) {
    refuse(key, "is not a usable key for a file. Use the letters a to z, without accents")
  }
}

keys_below <- function(key, names) {
  words <- strsplit(gsub("\u2212", "-", names), sprintf("[^%s]+", KEY_LETTERS), perl = TRUE)
  parts <- vapply(words, function(each) paste(each[nzchar(each)], collapse = "_"), "")
  if (!all(nzchar(parts))) {
    refuse(key, "has an item named `", names[!nzchar(parts)][1], "`, with no letter or digit to make a key of. Rename it")
  }
  keys <- sprintf("%s.%s", key, parts)
  if (twice <- anyDuplicated(keys)) {
    both <- names[keys == keys[twice]]
    refuse(keys[twice], "would be the key of both `", both[1], "` and `", both[2], "`. Rename one of them")
  }
  keys
}
