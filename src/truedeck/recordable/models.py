"""A fitted model of statsmodels, as values or as a regression table. `R/models.R` in the R package gives the same."""

import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from truedeck.recordable.refusal import Refusal

LEVEL = re.compile(r"(?:C\((?P<wrapped>[^,]+?)(?:,.*)?\)|(?P<bare>[^\[(]+))\[(?:T\.)?(?P<level>.*)\]")
FACTOR = re.compile(r"(?:\[[^\[\]]*\]|\([^()]*\)|[^:])+")
FIT = {"n": "Observations", "r_squared": "R²"}


class Term(NamedTuple):
    """What could not be estimated is None."""

    estimate: float | None
    se: float | None
    statistic: float | None
    p: float | None


def is_model(item: object) -> bool:
    return all(name in dir(item) for name in ("params", "bse", "pvalues"))


def are_models(item: object) -> bool:
    return isinstance(item, Mapping) and bool(item) and all(map(is_model, item.values()))


def items(key: str, model: Any) -> list[tuple[Any, float]]:
    """`slope.estimate`, `slope.se` and so on, and then the measures of the whole fit."""
    terms = {name: _present(term._asdict()) for name, term in _terms(key, model).items()}
    numbers = [((name, part), number) for name, parts in terms.items() for part, number in parts.items()]
    return [*numbers, *_fit(model).items()]


def table(key: str, model: Any) -> dict[str, Any]:
    """A row for each term."""
    terms = _terms(key, model)
    return {
        "columns": ["Term", "Estimate", "SE", "p"],
        "rows": [[name, term.estimate, term.se, term.p] for name, term in terms.items()],
        "labels": 1,
        "estimates": [{"cell": [row, 1], "error": [row, 2], "p": term.p} for row, term in enumerate(terms.values())],
    }


def side_by_side(key: str, models: Mapping[Any, Any]) -> dict[str, Any]:
    """A column for each model, with each standard error under its estimate."""
    columns, fits = [_terms(key, model) for model in models.values()], list(map(_fit, models.values()))
    rows: list[list[object]] = []
    estimates = []
    for name in dict.fromkeys(name for terms in columns for name in terms):
        found = [terms.get(name) for terms in columns]
        estimates += [
            {"cell": [len(rows), column], "error": [len(rows) + 1, column], "p": term.p}
            for column, term in enumerate(found, 1)
            if term
        ]
        rows.append([name, *(term.estimate if term else "" for term in found)])
        rows.append(["", *(term.se if term else "" for term in found)])
    for measure, label in FIT.items():
        if any(measure in fit for fit in fits):
            rows.append([label, *(fit.get(measure, "") for fit in fits)])
    return {"columns": ["", *map(str, models)], "rows": rows, "labels": 1, "estimates": estimates}


def _terms(key: str, model: Any) -> dict[str, Term]:
    if model.params.ndim != 1:
        raise Refusal(key, "is a model with several equations. Record the `params` and `pvalues` of each")
    names = list(map(str, model.params.index if hasattr(model.params, "index") else model.model.data.param_names))
    columns = zip(model.params, model.bse, model.tvalues, model.pvalues, strict=True)
    terms = [Term(*map(_finite, numbers)) for numbers in columns]
    readable = list(map(_readable, names))
    if len(set(names)) < len(names):
        raise Refusal(key, "is a model with two terms of the same name. Rename one of them")
    return dict(zip(readable if len(set(readable)) == len(names) else names, terms, strict=True))


def _fit(model: Any) -> dict[str, float]:
    size = getattr(model, "nobs", None)
    return _present({"n": size and int(size), "r_squared": _finite(getattr(model, "rsquared", math.nan))})


def _readable(term: str) -> str:
    """`C(region)[T.west]:age` reads `region: west × age`."""
    factors = [(LEVEL.fullmatch(factor), factor) for factor in FACTOR.findall(term)]
    named = [f"{level['wrapped'] or level['bare']}: {level['level']}" if level else text for level, text in factors]
    return "Intercept" if term == "const" else " × ".join(named)


def _finite(number: float) -> float | None:
    return float(number) if math.isfinite(number) else None


def _present(numbers: dict[str, Any]) -> dict[str, float]:
    return {name: number for name, number in numbers.items() if number is not None}
