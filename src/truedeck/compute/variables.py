"""The environment's variables, as a computation finds them."""

import os

from truedeck.project.course import Course
from truedeck.project.profiles import project_variables

# Fixed hashing and one thread keep sets and sums in the same order on every run.
DEFAULT_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# No window opens, and a table that is turned into text has the same width in every terminal.
FIXED_ENVIRONMENT = {"MPLBACKEND": "Agg", "COLUMNS": "80", "LINES": "24"}


def variables_for(course: Course, has_cells: bool) -> dict[str, str]:
    """Cells get those of the project's `_environment` too, as they do from Quarto."""
    own = project_variables(course.root, course.profiles) if has_cells else {}
    own = {name: text for name, text in own.items() if not name.startswith("QUARTO_")}
    root = dict.fromkeys(("QUARTO_PROJECT_DIR", "QUARTO_PROJECT_ROOT"), str(course.root.resolve()))
    return {**DEFAULT_ENVIRONMENT, **own, **os.environ, **FIXED_ENVIRONMENT, **root}
