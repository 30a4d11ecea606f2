"""Named columns out of a CSV file, as R or a spreadsheet saves it."""

import csv
import io
import re
from pathlib import Path

import pandas as pd

from truedeck import CourseError

MAX_MEGABYTES = 50
TOP_ROWS = 50  # in which the header is looked for


def read_columns(path: Path, names: list[str]) -> pd.DataFrame:
    """Their cells as text, indexed by line. Other columns, empty rows and a title above the header are passed over."""
    file, rows = path.as_posix(), _read_rows(path, names)
    if not rows:
        raise CourseError(f"{file} is empty. It needs a header, and rows with {', '.join(names)}.")
    start = max(list(rows)[:TOP_ROWS], key=lambda line: len({cell.lower() for cell in rows[line]} & {*names}))
    header = [cell.lower() for cell in rows.pop(start)]
    for name in names:
        if header.count(name) != 1:
            found = f"{header.count(name) or 'no'} columns called `{name}` in {', '.join(header)[:120]!r}"
            raise CourseError(f"{file}:{start}: there are {found}. There must be one.")
    for line in [line for line in rows if line < start]:
        if sum(map(bool, rows.pop(line))) >= sum(map(bool, header)):
            raise CourseError(f"{file}:{line}: a full row stands above the header. Move it below, or remove it.")
    if not rows:
        raise CourseError(f"{file}:{start}: there are no rows below the header. Export the data again.")

    # R's write.table starts each row with a unique name, and gives that column no heading.
    if len({cells[0] for cells in rows.values() if len(cells) == len(header) + 1 and cells[-1]}) == len(rows):
        header.insert(0, "")
    for line, cells in rows.items():
        if len(cells) < len(header) or any(cells[len(header) :]):
            raise CourseError(
                f"{file}:{line}: the header has {len(header)} cells, but this row has {len(cells)}. "
                "Complete or remove the row, and put quotes round any cell that holds the delimiter."
            )
    return pd.DataFrame(rows.values(), index=list(rows))[[header.index(name) for name in names]].set_axis(names, axis=1)


def _read_rows(path: Path, names: list[str]) -> dict[int, list[str]]:
    file = path.as_posix()
    try:
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise CourseError(f"{file} is over the limit of {MAX_MEGABYTES} MB. Export fewer rows or columns.")
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise CourseError(f"{file} cannot be read: {error.strerror}. Put the data there.") from None
    except UnicodeDecodeError:
        raise CourseError(f'{file} is not UTF-8 text. Save it as "CSV UTF-8".') from None

    # The delimiter is what follows a heading.
    after = re.search(rf"""(?i)(?:^|[,;\t|\n])[ "]*(?:{"|".join(names)})[ "]*([,;\t|])""", text)
    # Strict, so that a quotation mark left open cannot swallow rows. That allows no space after a closing one.
    tight = io.StringIO(re.sub(r'"[ \xa0]+(?=[,;\t|]|$)', '"', text, flags=re.MULTILINE))
    reader = csv.reader(tight, delimiter=after[1] if after else ",", skipinitialspace=True, strict=True)
    rows, line = {}, 1
    try:
        for cells in reader:
            rows[line], line = [cell.strip() for cell in cells], reader.line_num + 1
    except csv.Error as error:
        raise CourseError(f"{file}:{line}: this row cannot be read ({error}). Close its quotation mark.") from None
    return {line: cells for line, cells in rows.items() if any(cells)}
