# What `record_table` takes, in the form that docs/formats.md describes.

table_of <- function(key, x) {
  if (is_model(x)) return(regression_table(key, x))
  if (are_models(x)) return(side_by_side(key, x))
  if (is.data.frame(x)) return(frame_table(key, x))
  if (is.atomic(x) && length(dim(x)) == 2) return(matrix_table(key, x))
  if (is.atomic(x) && length(dim(x)) < 2 && !is.null(names(x))) {
    columns <- stats::setNames(list(names(x), bare(x)), c(names(dimnames(x)), "")[1])
    names(columns)[2] <- if (is.table(x) && !inherits(x, "summaryDefault") && is.integer(x)) "Count" else "Value"
    return(labelled(key, columns, 1))
  }
  refuse(
    key, "is a ", class(x)[1], ", but a table is a data frame, a matrix, a table of one or two ways, ",
    "a named vector, a fitted model, or a named list of models"
  )
}

# The labels of a data frame are its row names and the columns of text with which it begins.
frame_table <- function(key, frame) {
  columns <- as.list(frame)
  if (is.character(attr(frame, "row.names"))) columns <- c(stats::setNames(list(rownames(frame)), ""), columns)
  is_label <- vapply(columns, function(column) is.character(column) || is.factor(column), TRUE)
  labelled(key, columns, sum(cumprod(is_label)))
}

matrix_table <- function(key, x) {
  columns <- lapply(seq_len(ncol(x)), function(column) bare(x[, column]))
  names(columns) <- if (is.null(colnames(x))) seq_len(ncol(x)) else colnames(x)
  labels <- if (!is.null(rownames(x))) stats::setNames(list(rownames(x)), c(names(dimnames(x)), "")[1])
  c(labelled(key, c(labels, columns), length(labels)), crossed = is.table(x))
}

labelled <- function(key, columns, labels) {
  for (index in seq_len(labels)) columns[[index]] <- na_as_text(bare(columns[[index]]))
  c(grid_of(key, columns), labels = labels)
}

grid_of <- function(key, columns) {
  cells <- unname(lapply(columns, cells_of, key = key))
  rows <- lapply(seq_len(max(lengths(cells), 0)), function(row) lapply(cells, `[[`, row))
  list(columns = as.list(na_as_text(names(columns))), rows = rows)
}

cells_of <- function(key, column) {
  if (!is.atomic(column) || NCOL(column) > 1) refuse(key, "has a column that holds lists or columns. Unnest it first")
  column <- if (is.logical(column)) as.character(column) else bare(column)
  # R makes no difference between 2 and 2.0, so its column decides whether a number is a count.
  as_cell <- if (is.double(column) && any(column %% 1 != 0, na.rm = TRUE)) measured else identity
  lapply(column, function(cell) if (!is.na(cell)) as_cell(scalar(key, cell)))
}

na_as_text <- function(texts) ifelse(is.na(texts), "NA", texts)
