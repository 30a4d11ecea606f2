# What `record_value` takes apart.

LONGEST_LIST <- 1000

values_in <- function(key, result) {
  if (is.data.frame(result)) {
    return(list(list(kind = "table", key = key, value = grid_of(key, as.list(result)))))
  }
  if (is_printout(result)) result <- paste(utils::capture.output(print(result)), collapse = "\n")
  if (inherits(result, "POSIXlt")) result <- as.POSIXct(result)
  items <- items_of(key, result)
  if (is.null(items)) {
    value <- scalar(key, result)
    return(list(list(kind = if (is.character(value)) "text" else "number", key = key, value = value)))
  }
  if (length(items) > LONGEST_LIST) {
    refuse(key, "has ", length(items), " items. Record those that you quote, or use record_data for a widget")
  }
  names <- if (is.null(names(items))) character(length(items)) else names(items)
  keys <- keys_below(key, ifelse(is.na(names), "NA", ifelse(nzchar(names), names, seq_along(items))))
  do.call(c, unname(Map(values_in, keys, items)))
}

is_printout <- function(x) is.list(x) && startsWith(class(x)[1], "summary.")

# NULL for a single value. R names many of those, as `quantile(x, 0.5)` does, and the name is dropped.
items_of <- function(key, x) {
  if (is_model(x)) return(model_items(key, x))
  if (inherits(x, "htest")) return(test_items(x))
  if (is.list(x)) return(as.list(x))
  if (!is.atomic(x) || length(x) == 0 || (length(x) == 1 && !is.table(x))) return(NULL)
  if (length(dim(x)) > 1) return(apply(x, 1, as_items))
  as_items(x)
}

# A one-sided interval has only one end that can be quoted.
test_items <- function(test) {
  items <- Filter(Negate(is.null), unclass(test))
  if (length(items$conf.int) == 2) items$conf.int <- Filter(is.finite, list(`1` = test$conf.int[1], `2` = test$conf.int[2]))
  items
}

as_items <- function(x) {
  if (length(dim(x)) > 1) return(apply(x, 1, as_items))
  stats::setNames(lapply(seq_along(x), function(index) unname(x[[index]])), names(x))
}

scalar <- function(key, x) {
  if (length(x) == 0) refuse(key, "is empty. Mend the computation, or record a text")
  if (!is.atomic(x) || is.complex(x) || is.raw(x)) {
    refuse(key, "is a ", class(x)[1], ". Record a number, a text, a date, a list or a table")
  }
  if (is.na(x) || is.infinite(x)) {
    refuse(key, "is ", format(unclass(x)), ", which no lecture can quote. Mend the computation, or record a text")
  }
  if (is.logical(x)) refuse(key, "is TRUE or FALSE. Record it with record_claim, or turn it into a text")
  bare(x)
}

# Without names or a class. A date becomes the text `2009-03-14`.
bare <- function(x) {
  if (is.factor(x)) return(as.character(x))
  if (inherits(x, c("Date", "POSIXt"))) return(unname(format(x)))
  as.vector(unclass(x))
}

# For a widget. A data frame becomes a list of rows.
plain <- function(key, x) {
  if (is.data.frame(x)) {
    return(lapply(seq_len(nrow(x)), function(row) lapply(x, function(column) plain(key, column[[row]]))))
  }
  if (is.list(x)) return(lapply(x, plain, key = key))
  if (is.null(x)) return(NULL)
  if (!is.atomic(x) || is.complex(x) || is.raw(x)) {
    refuse(key, "holds a ", class(x)[1], ". Use numbers, texts, lists and data frames")
  }
  if (length(x) != 1 || inherits(x, "AsIs") || is.array(x)) return(plain(key, as_items(without_as_is(x))))
  if (is.infinite(x)) refuse(key, "holds infinity, which JSON cannot. Use NA for what is undefined")
  if (is.na(x)) NULL else bare(x)
}

without_as_is <- function(x) structure(x, class = setdiff(oldClass(x), "AsIs"))
