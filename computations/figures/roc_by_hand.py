"""The seven customers: their walk along the ROC curve, and their places on two scales."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit as log_odds_of

from credit.cases import Flags
from credit.models import Floats
from figures import style
from figures.style import number
from truedeck import record

REACH, THRESHOLD = 4, 0.2


def _pens(default: Flags) -> list[style.Pen]:
    return [style.DEFAULTER if defaulted else style.NON_DEFAULTER for defaulted in default]


def draw_walk(names: list[str], default: Flags, tp: NDArray[np.int_], fp: NDArray[np.int_]) -> None:
    figure, axes = style.figure((5.2, 4.7))
    axes.plot(fp, tp, clip_on=False, zorder=3, **style.LDA.line)
    for name, pen, point in zip(names, _pens(default), zip(fp[1:], tp[1:], strict=True), strict=True):
        axes.plot(*point, pen.marker, color=pen.colour, markersize=14, clip_on=False, zorder=4)
        axes.annotate(name, point, xytext=(9, -23), textcoords="offset points", size=19, weight="semibold")
    axes.set_xticks(range(fp[-1] + 1), ["0", *(f"{count}/{fp[-1]}" for count in range(1, fp[-1])), "1"])
    axes.set_yticks(range(tp[-1] + 1), ["0", *(f"{count}/{tp[-1]}" for count in range(1, tp[-1])), "1"])
    axes.set(xlim=(-0.15, fp[-1] + 0.4), ylim=(-0.1, tp[-1] + 0.15), xlabel="False positive rate", ylabel="Sensitivity")
    axes.grid()
    record.figure(
        "roc_walk",
        figure,
        alt=f"""A staircase from the lower left corner to the upper right one, with a step for each of the customers
        {names[0]} to {names[-1]}: {", ".join(np.where(default, "up", "right"))}.""",
    )


def draw_two_scales(names: list[str], default: Flags, probability: Floats) -> None:
    # The upper scale is drawn in the units of the lower.
    upper, lower = REACH * (2 * probability - 1), log_odds_of(probability)
    cut = np.array([log_odds_of(THRESHOLD), REACH * (2 * THRESHOLD - 1)])
    figure, axes = style.figure((10.0, 3.45))
    for name, pen, ends in zip(names, _pens(default), zip(lower, upper, strict=True), strict=True):
        axes.plot(
            ends, [0, 1], marker=pen.marker, color=pen.colour, markersize=13, linewidth=1.5, clip_on=False, zorder=3
        )
        axes.text(np.interp(0.8, [0, 1], ends) + 0.1, 0.8, name, size=19, weight="semibold")
    axes.plot(cut, [0, 1], **style.GUIDE.line)
    for text, spot, offset in [
        (f"$t$ = {THRESHOLD}", (cut[1], 1), 32),
        (f"$c$ = {number(cut[0], 2)}", (cut[0], 0), -44),
    ]:
        arrow = {"arrowstyle": "->", "color": style.INK}
        axes.annotate(
            text.replace("-", "−"), spot, (0, offset), textcoords="offset points", ha="center", arrowprops=arrow
        )
    axes.set(xlim=(-REACH, REACH), ylim=(0, 1), yticks=[], xticks=range(-REACH, REACH + 1, 2), xlabel="Log odds")
    axes.spines["left"].set_visible(False)
    above = axes.secondary_xaxis("top")
    above.set_xticks([-REACH, 0, REACH], ["0", "0.5", "1"])
    above.set_xlabel("Probability")
    for scale in (axes, above):
        scale.tick_params(pad=7)
    record.figure(
        "two_scales",
        figure,
        alt="""The same customers on a probability scale and on a log odds scale, with a line joining each one's two
        places. No lines cross, not even the dotted one from the threshold to the cutoff.""",
    )
