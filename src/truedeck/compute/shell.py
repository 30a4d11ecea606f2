"""Run the Python cells of a page or a notebook as Jupyter would, under the names and lines at which they stand."""

import ast
import linecache
import os
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from types import CodeType
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from truedeck.compute.printed import digests_of
from truedeck.documents.code_cells import CodeCell

INLINE_FIGURES = "module://matplotlib_inline.backend_inline"


class _Compiler(CachingCompiler):
    """All of a cell's code comes through here, also the part that a magic such as `%%time` compiles for itself."""

    cell: CodeCell
    is_whole_cell = True

    def ast_parse(self, source: str, filename: str = "", symbol: str = "exec") -> Any:
        above, self.is_whole_cell = self.cell.line - 1 + self._lines_above(source), False
        return super().ast_parse("\n" * above + source, self.cell.label, symbol)

    def __call__(self, source: Any, filename: str, symbol: str, **options: Any) -> CodeType:
        return super().__call__(source, self.cell.label if isinstance(source, ast.AST) else filename, symbol, **options)

    def _lines_above(self, source: str) -> int:
        if self.is_whole_cell:
            return 0
        first, lines = source.strip().partition("\n")[0], self.cell.code.split("\n")
        return next((index for index, line in enumerate(lines) if first in line), min(len(lines) - 1, 1))


class Shell(InteractiveShell):
    """It has no screen, and a failure is reported by whoever ran the cell."""

    swallowed: BaseException | None = None  # by a magic such as `%%capture`

    def enable_gui(self, gui: object = None) -> None:
        pass

    def enable_matplotlib(self, gui: object = None) -> Any:
        return super().enable_matplotlib("inline")  # type: ignore[no-untyped-call]

    def showtraceback(self, *_: object, **__: object) -> None:
        self.swallowed = self.swallowed or sys.exception()

    showsyntaxerror = showindentationerror = showtraceback
    system = InteractiveShell.system_raw
    kernel = None  # by which pandas knows a notebook from a terminal, and lays out its tables


class _Result(DisplayHook):
    def write_output_prompt(self) -> None:
        pass


def start_shell(profile: Path) -> Shell:
    os.environ["MPLBACKEND"] = INLINE_FIGURES
    if matplotlib := sys.modules.get("matplotlib"):
        matplotlib.rcParams["backend"] = INLINE_FIGURES
    config = Config({"HistoryManager": {"enabled": False}})
    given = {"ojs_define": lambda **_: None}  # as Quarto does
    return Shell.instance(
        config=config, ipython_dir=str(profile), compiler_class=_Compiler, displayhook_class=_Result, user_ns=given
    )


def run_cells(
    shell: Shell, cells: tuple[CodeCell, ...], printed: list[list[str]]
) -> tuple[CodeCell, BaseException] | None:
    """Returns the cell that failed, and how. What each cell of a notebook prints is added to `printed`."""
    _lend_lines(cells)
    compiler: Any = shell.compile
    for cell in cells:
        compiler.cell, compiler.is_whole_cell, shell.swallowed = cell, True, None
        with redirect_stdout(StringIO()) as output:
            result = shell.run_cell(cell.code, store_history=True)  # type: ignore[no-untyped-call]
        printed += [digests_of(output.getvalue())] if cell.cell else []
        if (error := result.error_before_exec or result.error_in_exec or shell.swallowed) and not cell.may_fail:
            return cell, error
    return None


def _lend_lines(cells: tuple[CodeCell, ...]) -> None:
    """Tracebacks and `inspect` ask `linecache`, which cannot read a notebook."""
    texts: dict[str, dict[int, str]] = {}
    for cell in cells:
        texts.setdefault(cell.label, {}).update(enumerate(cell.code.split("\n"), start=cell.line))
    for label, lines in texts.items():
        linecache.cache[label] = (0, None, [f"{lines.get(each, '')}\n" for each in range(1, max(lines) + 1)], label)
