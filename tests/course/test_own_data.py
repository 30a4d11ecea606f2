"""A lecturer's own export gives the same customers as a clean file, or an error that says what to mend."""

import csv
import gzip
import io
import re
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from credit.data import load_customers
from credit.models import fit, flagging_probability
from credit.spreadsheet import MAX_MEGABYTES
from truedeck import CourseError

PUBLISHED = gzip.decompress((Path(__file__).parent.parent / "reference/default.csv.gz").read_bytes()).decode()
SMALL = """\
default,student,balance,income
No,No,729.53,44361.63
Yes,No,1817.18,12106.13
No,Yes,0,31767.14
Yes,Yes,1529.25,9704.49
"""


def parsed(text):
    table = pd.read_csv(io.StringIO(text))
    return table.assign(default=table["default"] == "Yes", student=table["student"] == "Yes")


def each_line(text, change):
    return "".join(change(number, line) + "\n" for number, line in enumerate(text.splitlines()))


def european(text):
    return text.replace(",", ";").replace(".", ",")


def from_r(text, corner='"",'):
    quoted = re.sub(r"\b([A-Za-z]+)\b", r'"\1"', text)
    return each_line(quoted, lambda number, line: (f'"{number}",' if number else corner) + line)


EXPORTS = {
    "clean": lambda text: text,
    "write.csv": from_r,
    "write.csv2": lambda text: european(from_r(text)),
    "write.table": lambda text: from_r(text, corner=""),
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "decimal commas": european,
    "semicolons with points": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "upper case": str.upper,
    "lower case": str.lower,
    "true and false": lambda text: text.replace("Yes", "TRUE").replace("No", "FALSE"),
    "stray spaces": lambda text: each_line(text, lambda _, line: f" {line.replace(',', ' , ')}\u00a0"),
    "spaces round quotes": lambda text: from_r(text).replace(",", " , "),
    "empty rows": lambda text: "\n" + text.replace("\n", "\n\n,,,\n", 3) + "\n \n",
    "title": lambda text: "Default by student, balance and income\nExported 2024-05-01,,,\n\n" + text,
    "other columns": lambda text: each_line(text, lambda number, line: f'{number},{line},"Zoë,\nsee file"'),
    "addresses": lambda text: each_line(
        text, lambda _, line: f'{line},"Flat B, Mill Lane,\nUpton, Kent, UK, EU, Earth"'
    ),
    "dollar signs": lambda text: re.sub(r",(?=\d)", ",$ ", text).replace(" 1", "1"),
    "bars": lambda text: text.replace(",", "|"),
    "reordered": lambda text: each_line(text, lambda _, line: ",".join(reversed(line.split(",")))),
    "trailing delimiter": lambda text: each_line(text, lambda number, line: line + "," * bool(number)),
    "all at once": lambda text: ("\ufeffKunden;;;;\n\n" + european(from_r(text)).upper()).replace("\n", "\r\n"),
}


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "default.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_customers(path)

    return load


@pytest.mark.parametrize("text", [SMALL, PUBLISHED], ids=["small", "published"])
@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_gives_the_same_customers(load, export, text):
    pd.testing.assert_frame_equal(load(EXPORTS[export](text)), parsed(text), check_exact=True)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    cents=st.lists(st.integers(-(10**9), 10**9), min_size=8, max_size=8, unique=True),
    marks=st.sampled_from([".", ".,", ". ", ".'", ",", ",.", ",\u202f"]),
    delimiter=st.sampled_from(",;\t"),
)
def test_amounts_survive_any_local_spelling(tmp_path_factory, cents, marks, delimiter):
    amounts = [cent / 100 for cent in cents]
    spelt = [f"{amount:,.2f}".translate({ord("."): marks[0], ord(","): marks[1:]}) for amount in amounts]
    rows = zip(["No", "Yes"] * 2, ["No", "No", "Yes", "Yes"], spelt[:4], spelt[4:], strict=True)
    path = tmp_path_factory.mktemp("export") / "default.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([["default", "student", "balance", "income"], *rows])
    customers = load_customers(path)
    assert [*customers["balance"], *customers["income"]] == amounts


FAULTS = {
    "missing column": (SMALL.replace("income", "salary"), ":1: there are no columns called `income`"),
    "no header": (SMALL.partition("\n")[2], ":1: there are no columns called `default`"),
    "repeated column": (SMALL.replace("student", "default"), ":1: there are 2 columns called `default`"),
    "empty amount": (SMALL.replace("1817.18", ""), ":3: `balance` is empty"),
    "empty label": (SMALL.replace("No,Yes", "No,"), ":4: `student` is empty"),
    "unknown label": (SMALL.replace("Yes,Yes", "Maybe,Yes"), ":5: `default` is 'Maybe'. Write Yes or No"),
    "line counts title and gaps": ("Title\n\n" + SMALL.replace("Yes,Yes", "\n?,Yes"), ":8: `default` is '?'"),
    "NA": (SMALL.replace("9704.49", "NA"), ":5: `income` is 'NA'"),
    "overflow": (SMALL.replace("9704.49", "1e999"), ":5: `income` is '1e999'"),
    "mixed marks": (
        european(SMALL).replace("1817,18", "1817.18"),
        ":3: `balance` is '1817.18'. Write a number like 1234,",
    ),
    "ambiguous mark": (
        "default;student;balance;income\nNo;No;729;44.361\n",
        ":2: `income` is '44.361'. Its mark could set off decimals or thousands",
    ),
    "short row": (SMALL.replace(",31767.14", ""), ":4: the header has 4 cells, but this row has 3"),
    "unquoted decimal comma": (SMALL.replace("729.53", "729,53"), ":2: the header has 4 cells, but this row has 5"),
    "open quote": (SMALL.replace("44361.63", '44361.63,"note'), ":2: this row cannot be read"),
    "two open quotes": (each_line(SMALL, lambda n, line: line + [",note", ',"open'][n % 2]), ":2: this row cannot"),
    "row above the header": ("No,No,1,2\n" + SMALL, ":1: a full row stands above the header"),
    "totals": (SMALL + "Total,,4075.96,97939.39\n", ":6: `default` is 'Total'"),
    "single class": (SMALL.replace("\nYes", "\nNo"), ": `default` is No for every customer"),
    "no students": (SMALL.replace(",Yes", ",No"), ": `student` is No for every customer"),
    "single class in a stratum": (SMALL.replace("Yes,Yes", "No,Yes"), ": `default` is No for every student"),
    "header only": (SMALL.partition("\n")[0], ":1: there are no rows below the header"),
    "empty": ("", " is empty"),
    "utf-16": (SMALL.encode("utf-16"), " is not UTF-8 text"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named_with_its_place(load, fault):
    content, message = FAULTS[fault]
    with pytest.raises(CourseError, match=re.escape("default.csv" + message)):
        load(content)


def test_many_faults_are_counted_rather_than_listed(load):
    with pytest.raises(CourseError) as raised:
        load(PUBLISHED.replace("\nYes", "\nJa"))
    assert str(raised.value).splitlines()[5:] == ["333 cells in all need mending."]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CourseError, match=r"default\.csv cannot be read"):
        load_customers(tmp_path / "default.csv")


def test_an_oversized_file_is_refused_unread(tmp_path):
    path = tmp_path / "default.csv"
    with path.open("wb") as file:
        file.write(b"\xff")  # reading it would give another error
        file.truncate(MAX_MEGABYTES * 10**6 + 1)
    with pytest.raises(CourseError, match=f"over the limit of {MAX_MEGABYTES} MB"):
        load_customers(path)


def test_classes_that_a_line_separates_are_refused(load):
    with pytest.raises(CourseError, match="a line separates the classes"):
        fit("logit", load(SMALL))


def test_data_on_which_nobody_is_flagged_are_refused_with_the_cause(load):
    customers = load(PUBLISHED)
    customers["balance"] = customers["balance"].to_numpy()[::-1]
    with pytest.raises(CourseError, match="no customer more than an even chance"):
        flagging_probability("lda", customers)
