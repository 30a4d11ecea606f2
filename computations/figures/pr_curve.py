"""Precision-recall curves: LDA's, and two tiny ones as steps and as straight lines."""

import numpy as np

from credit.confusion import Confusion
from credit.precision import PrecisionRecall
from figures import style
from figures.axes import pr_axes
from figures.style import number, percent
from truedeck import record

TITLES = {"tied": "One positive, tied with three negatives", "late": "A negative, then two positives"}


def draw_pr_curve(curve: PrecisionRecall, prevalence: float, marked: dict[float, Confusion]) -> None:
    figure, axes = style.figure(style.COLUMN)
    pr_axes(axes)
    recall, precision = curve.outline().T
    axes.fill_between(recall, precision, step="pre", color=style.SKY, alpha=0.25, linewidth=0)
    axes.step(recall, precision, where="pre", **style.LDA.line)
    axes.axhline(prevalence, linewidth=2, **style.GUIDE.line)
    axes.text(0.03, prevalence + 0.025, "chance: the prevalence")
    axes.plot(1, 1, "*", color=style.GREEN, markersize=22, clip_on=False)
    axes.annotate("ideal", (1, 1), (-14, -5), textcoords="offset points", ha="right")
    for t, matrix in marked.items():
        spot = matrix.sensitivity, matrix.tp / matrix.flagged
        axes.plot(*spot, "o", color=style.VERMILION, markersize=12, mec="white")
        axes.annotate(f"$t$ = {t}", spot, (10, 8), textcoords="offset points")
    record.figure(
        "pr_curve",
        figure,
        alt=f"""LDA's precision against its recall. The area under the steps is {number(curve.average_precision, 3)}.
        Chance is a level line at {percent(prevalence)}, and the ideal is the upper right corner.""",
    )


def draw_steps(cases: dict[str, PrecisionRecall], trapezoids: dict[str, float]) -> None:
    figure, both = style.panels(2, (11.0, 4.7))
    for axes, (key, steps) in zip(both, cases.items(), strict=True):
        recall, precision = np.append(steps.recall[::-1], 0), np.append(steps.precision[::-1], 1)
        title, lines = TITLES[key], trapezoids[key]
        pr_axes(axes)
        label = f"Steps: {number(steps.average_precision, 3)}"
        x, y = steps.outline().T
        axes.fill_between(x, y, step="pre", color=style.SKY, alpha=0.45, linewidth=0, label=label)
        axes.plot(recall, precision, color=style.VERMILION, dashes=style.DASHED, label=f"Lines: {number(lines, 3)}")
        axes.plot(steps.recall, steps.precision, "o", color=style.INK, markersize=11, clip_on=False)
        axes.plot(0, 1, "o", color=style.INK, mfc="white", markersize=11, clip_on=False, label="Added by software")
        axes.set_aspect("auto")
        axes.set_title(title, pad=14)
        axes.legend(loc="upper right", borderaxespad=0)
    record.figure(
        "pr_steps",
        figure,
        alt="""Two small precision-recall curves, each drawn as steps and as straight lines. On the left the lines
        enclose more than the steps do; on the right, less.""",
    )
