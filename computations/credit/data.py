"""The credit card customers. data/README.md says what a file of your own must hold."""

from pathlib import Path

import numpy as np
import pandas as pd

from truedeck import CourseError

from .spreadsheet import read_columns

DATA = Path("data/default.csv")
LABELS, AMOUNTS = ["default", "student"], ["balance", "income"]
ANSWERS = dict.fromkeys(["yes", "y", "true", "t", "1"], 1) | dict.fromkeys(["no", "n", "false", "f", "0"], 0)
MOST_COMPLAINTS = 5
# An amount with each decimal mark. Thousands may be set off by the other mark, a space or an apostrophe.
SPELLINGS = {
    mark: rf"[-+−]?(\$\s*)?(?=\{mark}?\d)(\d*|[1-9]\d?\d?([{other}\s'’]\d{{3}})+)(\{mark}\d*)?([eE][-+]?\d+)?"
    for mark, other in [(".", ","), (",", ".")]
}


def load_customers(path: Path = DATA) -> pd.DataFrame:
    """One row a customer: `default` and `student` are True or False, `balance` and `income` are dollars."""
    table = read_columns(path, LABELS + AMOUNTS)
    labels, amounts = table[LABELS].stack(), table[AMOUNTS].stack()

    # The decimal mark is the one under which more amounts can be read.
    readable = pd.DataFrame({mark: amounts.str.fullmatch(spelling) for mark, spelling in SPELLINGS.items()})
    mark = readable.sum().idxmax()
    if readable["."].equals(readable[","]):
        doubtful = amounts[readable[mark] & amounts.str.contains("[.,]")]
        _refuse(path, doubtful, "Its mark could set off decimals or thousands. Export the amounts with two decimals")
    digits = amounts.where(readable[mark]).str.replace("−", "-").str.replace(rf"[^-\deE{mark}]", "", regex=True)
    answers, dollars = labels.str.lower().map(ANSWERS), digits.str.replace(",", ".").astype(float)
    _refuse(path, labels[answers.isna()], "Write Yes or No, or remove the row")
    _refuse(path, amounts[~np.isfinite(dollars)], f"Write a number like 1234{mark}56, or remove the row")

    columns = {name: answers[:, name] == 1 for name in LABELS} | {name: dollars[:, name] for name in AMOUNTS}
    customers = pd.DataFrame(columns).reset_index(drop=True)
    _require_variety(customers, path)
    return customers


def _refuse(path: Path, cells: pd.Series, remedy: str) -> None:
    """Stop if there are any such cells. They are indexed by line and column."""
    complaints = [
        f"{path.as_posix()}:{line}: `{column}` is {repr(cell[:40]) if cell else 'empty'}. {remedy}."
        for (line, column), cell in cells.head(MOST_COMPLAINTS).items()
    ]
    if len(cells) > MOST_COMPLAINTS:
        complaints.append(f"{len(cells):,} cells in all need mending.")
    if complaints:
        raise CourseError("\n".join(complaints))


def _require_variety(customers: pd.DataFrame, path: Path) -> None:
    """The fits need both classes, and amounts that vary, among students and among the rest."""
    student = customers["student"]
    groups = [
        ("customer", customers, LABELS + AMOUNTS),
        ("student", customers[student], ["default", *AMOUNTS]),
        ("non-student", customers[~student], ["default", *AMOUNTS]),
    ]
    for who, group, names in groups:
        for name in names:
            if group[name].nunique() == 1:
                only = group[name].iloc[0]
                shown = ("Yes" if only else "No") if name in LABELS else f"{only:g}"
                raise CourseError(
                    f"{path.as_posix()}: `{name}` is {shown} for every {who}, so the classifiers cannot be fitted. "
                    f"Include {who}s who differ in it."
                )
