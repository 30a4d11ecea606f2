"""One look for figures and widgets. Importing this module sets matplotlib's defaults.

Colours are Okabe and Ito's, which readers with any common colour blindness can tell apart. Lines differ in dash too.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import font_source_sans_pro
import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.layout_engine import ConstrainedLayoutEngine

from truedeck import spell

INK, MUTED, RULE = "#1b2733", "#55626e", "#d5dce2"
BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"
FROM_THEME = {INK: "var(--td-ink)", MUTED: "var(--td-muted)"}  # A widget is drawn on the page itself.
SOLID, DASHED, DOTTED, DASH_DOT = (), (4, 2), (1, 1.6), (5, 1.6, 1, 1.6)  # in line widths
LINE_WIDTH = 2.5
FONT = "Source Sans Pro"


@dataclass(frozen=True)
class Pen:
    colour: str
    dash: tuple[float, ...] = SOLID
    marker: str = "o"

    @property
    def line(self) -> dict[str, Any]:
        """For matplotlib: `axes.plot(x, y, **pen.line)`."""
        return {"color": self.colour, "linestyle": (0, self.dash) if self.dash else "solid"}

    @property
    def widget(self) -> dict[str, str | None]:
        """For `record.data`: a colour and an SVG dash array."""
        dash = " ".join(f"{LINE_WIDTH * part:g}" for part in self.dash)
        return {"colour": FROM_THEME.get(self.colour, self.colour), "dash": dash or None}


# A thing keeps its pen through the whole course.
DEFAULTER, NON_DEFAULTER = Pen(VERMILION, SOLID, "^"), Pen(BLUE, DASHED, "o")
LDA, LOGIT = Pen(INK, SOLID, "o"), Pen(GREEN, DASHED, "s")
LDA_BALANCE, LDA_INCOME = Pen(ORANGE, DASHED), Pen(PURPLE, DASH_DOT)
GUIDE = Pen(MUTED, DOTTED)  # cutoffs, diagonals and other reference lines
CULTIVAR = {"A": Pen(BLUE, SOLID, "o"), "B": Pen(VERMILION, DASHED, "^"), "C": Pen(GREEN, DASH_DOT, "s")}

# Sizes in inches, which a slide shows at 96 px each: across it, or in one of its columns.
WIDE, COLUMN = (10.0, 4.7), (6.0, 5.4)

for face in ("Regular", "It", "Semibold"):
    fontManager.addfont(Path(font_source_sans_pro.__file__).parent / "files" / f"SourceSansPro-{face}.ttf")

matplotlib.rcParams.update(
    {
        "font.family": FONT,
        "font.size": 16,
        "mathtext.fontset": "custom",
        "mathtext.rm": FONT,
        "mathtext.it": f"{FONT}:italic",
        "mathtext.bf": f"{FONT}:semibold",
        "mathtext.cal": FONT,
        "text.color": INK,
        "axes.titlesize": 17,
        "axes.titleweight": "semibold",
        "axes.titlelocation": "left",
        "axes.labelsize": 17,
        "axes.labelcolor": INK,
        "axes.edgecolor": MUTED,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "xtick.color": MUTED,
        "ytick.color": MUTED,
        "grid.color": RULE,
        "lines.linewidth": LINE_WIDTH,
        "legend.frameon": False,
        "savefig.dpi": 160,  # of rasterised layers
    }
)


def figure(size: tuple[float, float] = WIDE) -> tuple[Figure, Axes]:
    drawing = Figure(figsize=size, layout="constrained")
    return drawing, drawing.subplots()


def panels(count: int, size: tuple[float, float] = WIDE, **options: Any) -> tuple[Figure, list[Axes]]:
    """Two or more panels side by side. `options` go to `Figure.subplots`: `sharey`, `width_ratios` and so on."""
    drawing = Figure(figsize=size, layout=ConstrainedLayoutEngine(wspace=0.06))
    return drawing, list(drawing.subplots(1, count, **options))


def number(value: float | None, places: int = 0) -> str | None:
    """A result as a widget or alt text shows it, rounded as a pin is. None stays None."""
    return None if value is None else spell(float(value), places)


def percent(value: float | None, places: int = 1) -> str | None:
    return None if value is None else spell(float(value), places, percent=True)
