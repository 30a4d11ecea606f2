# A fitted model, as values or as a regression table. `recordable/models.py` gives the same.

FIT_LABELS <- c(n = "Observations", r_squared = "R\u00b2")

is_model <- function(x) inherits(x, c("lm", "nls"))

are_models <- function(x) is.list(x) && length(x) > 0 && all(vapply(x, is_model, TRUE))

model_items <- function(key, model) {
  terms <- lapply(terms_of(key, model), function(term) Filter(Negate(is.null), term))
  c(Filter(length, terms), fit_of(model))
}

regression_table <- function(key, model) {
  terms <- terms_of(key, model)
  rows <- Map(function(name, term) list(name, term$estimate, term$se, term$p), names(terms), terms)
  estimates <- Map(function(row, term) estimate_at(row, 1, row, 2, term), seq_along(terms) - 1, terms)
  list(columns = list("Term", "Estimate", "SE", "p"), rows = unname(rows), labels = 1, estimates = estimates)
}

# A column for each model, with each standard error under its estimate.
side_by_side <- function(key, models) {
  if (is.null(names(models))) refuse(key, "has models without names. Name them, as in `list(Simple = a, Full = b)`")
  columns <- unname(lapply(models, terms_of, key = key))
  fits <- unname(lapply(models, fit_of))
  rows <- estimates <- list()
  for (name in unique(unlist(lapply(columns, names)))) {
    found <- lapply(columns, `[[`, name)
    for (column in which(lengths(found) > 0)) {
      estimates <- c(estimates, list(estimate_at(length(rows), column, length(rows) + 1, column, found[[column]])))
    }
    cells <- function(part) lapply(found, function(term) if (is.null(term)) "" else term[[part]])
    rows <- c(rows, list(c(name, cells("estimate")), c("", cells("se"))))
  }
  for (measure in intersect(names(FIT_LABELS), unlist(lapply(fits, names)))) {
    cells <- lapply(fits, function(fit) if (is.null(fit[[measure]])) "" else fit[[measure]])
    rows <- c(rows, list(c(FIT_LABELS[[measure]], cells)))
  }
  list(columns = as.list(c("", names(models))), rows = rows, labels = 1, estimates = estimates)
}

estimate_at <- function(row, column, error_row, error_column, term) {
  list(cell = list(row, column), error = list(error_row, error_column), p = term$p)
}

# What could not be estimated is NULL.
terms_of <- function(key, model) {
  if (inherits(model, "mlm")) refuse(key, "is a model with several equations. Fit and record each by itself")
  names <- names(stats::coef(model))
  # Not `summary`, whose method for `aov` gives no coefficients.
  summarised <- if (inherits(model, "aov")) stats::summary.lm(model) else summary(model)
  known <- stats::coef(summarised)
  if (!is.matrix(known) || ncol(known) != 4) {
    refuse(key, "is a model whose summary has no p-values. Record `coef(summary(model))`")
  }
  terms <- lapply(match(names, rownames(known)), function(row) {
    stats::setNames(lapply(known[row, ], finite), c("estimate", "se", "statistic", "p"))
  })
  readable <- vapply(names, readable_term, "", levels = model$xlevels)
  stats::setNames(terms, if (anyDuplicated(readable)) names else readable)
}

fit_of <- function(model) {
  r_squared <- if (class(model)[1] == "lm") finite(summary(model)$r.squared)
  c(list(n = stats::nobs(model)), if (!is.null(r_squared)) list(r_squared = r_squared))
}

# `regionwest:age` reads `region: west`, a multiplication sign and `age`.
readable_term <- function(term, levels) {
  if (term == "(Intercept)") return("Intercept")
  factors <- regmatches(term, gregexpr("(\\([^()]*\\)|[^:])+", term))[[1]]
  for (variable in names(levels)) {
    level <- match(factors, paste0(variable, levels[[variable]]))
    name <- sub("^(as\\.)?factor\\((.*)\\)$", "\\2", variable)
    factors <- ifelse(is.na(level), factors, paste0(name, ": ", levels[[variable]][level]))
  }
  paste(factors, collapse = " \u00d7 ")
}

finite <- function(number) if (is.finite(number)) measured(unname(number))
