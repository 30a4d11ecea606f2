\name{record}
\alias{truedeck}
\alias{record_value}
\alias{record_table}
\alias{record_claim}
\alias{record_figure}
\alias{record_data}
\title{Record what a lecture quotes}
\description{
  When \command{truedeck} runs the code, these calls store its results, and the lecture's numbers are checked against
  them. In a console they only check their arguments.
}
\usage{
record_value(key, result)
record_table(key, frame)
record_claim(key, holds)
record_figure(key, drawing, alt, width = 10, height = 4.7)
record_data(key, content)
}
\arguments{
  \item{key}{The name by which a document quotes it, made of letters, digits, dots, hyphens and underscores.}
  \item{result}{A number, a text, a date or a data frame. A list, a longer vector, a matrix or a fitted model gives each
    of its items as \code{key.name}. Items without a name count from 1.}
  \item{frame}{A data frame, a matrix, a table, a named vector, a fitted model, or a named list of fitted models.}
  \item{holds}{\code{TRUE} or \code{FALSE}.}
  \item{drawing}{Code that draws, a function that draws, or a plot that draws when it is printed.}
  \item{alt}{What the figure shows, in words.}
  \item{width, height}{The figure's size in inches.}
  \item{content}{Vectors, lists and data frames, which a widget reads as JSON. A vector of length one becomes a single
    value unless it is wrapped in \code{I()}.}
}
\value{\code{NULL}, invisibly.}
\examples{
fit <- lm(dist ~ speed, data = cars)
record_value("fit", fit)
record_table("terms", fit)
record_claim("speed_matters", coef(fit)[["speed"]] > 0)
record_data("cars", cars)
}
