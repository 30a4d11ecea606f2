"""The cells that each rate uses, and the F scores against the threshold."""

from collections.abc import Mapping

import numpy as np
from matplotlib.patches import Rectangle

from credit.cases import Flags
from credit.confusion import Confusion
from credit.models import Floats
from credit.sweep import Sweep, f_score
from figures import style
from figures.style import number, percent
from truedeck import record


def draw_matrix_rates(usual: Confusion) -> None:
    """Each rate is one cell, as a share of one row or one column."""
    counts = np.array([[usual.tp, usual.fn], [usual.fp, usual.tn]])
    names = np.array([["TP", "FN"], ["FP", "TN"]])
    rates = {"Recall": [(0, 0), (0, 1)], "Precision": [(0, 0), (1, 0)], "Specificity": [(1, 1), (1, 0)]}
    figure, matrices = style.panels(3, (11.5, 3.3), sharey=True, gridspec_kw={"wspace": 0.1})
    for axes, (rate, (top, other)) in zip(matrices, rates.items(), strict=True):
        for (row, column), count in np.ndenumerate(counts):
            fill, ink = {top: (style.BLUE, "white"), other: ("#cfe6f5", style.INK)}.get(
                (row, column), ("white", style.MUTED)
            )
            axes.add_patch(Rectangle((column, row), 1, 1, facecolor=fill, edgecolor=style.RULE))
            text = f"{names[row, column]}\n{number(count)}"
            axes.text(column + 0.5, row + 0.5, text, color=ink, ha="center", va="center", size=20)
        (first_row, first_column), (rows, columns) = np.minimum(top, other), np.abs(np.subtract(top, other)) + 1
        axes.add_patch(Rectangle((first_column, first_row), columns, rows, fill=False, linewidth=3.5, clip_on=False))
        axes.set(xlim=(0, 2), ylim=(2, 0), frame_on=False)
        axes.set_xticks([0.5, 1.5], ["Predict Yes", "Predict No"])
        axes.set_yticks([0.5, 1.5], ["Defaulted", "Did not"])
        axes.tick_params(length=0, pad=6)
        axes.set_title(f"{rate} {percent(counts[top] / (counts[top] + counts[other]))}", size=21, pad=10)
    record.figure(
        "matrix_rates",
        figure,
        alt=f"""LDA's confusion matrix, three times. Recall, {percent(usual.sensitivity)}, is TP as a share of the top
        row. Precision, {percent(usual.precision)}, is TP as a share of the left column. Specificity,
        {percent(usual.specificity)}, is TN as a share of the bottom row.""",
    )


def draw_f_scores(default: Flags, probability: Floats, betas: Mapping[str, float], best: dict[str, float]) -> None:
    sweep = Sweep.of(default, probability)
    grid = np.arange(0, probability.max(), 0.005)
    along_grid = [Confusion.at(t, default, probability) for t in grid]
    pens = [style.Pen(style.BLUE, style.DASHED, "s"), style.LDA, style.Pen(style.VERMILION, style.DASH_DOT, "^")]
    figure, axes = style.figure()
    for (score, beta), pen in zip(betas.items(), pens, strict=True):
        peak = best[score], f_score(sweep, beta).max()
        axes.plot(grid, [f_score(matrix, beta) for matrix in along_grid], **pen.line)
        axes.vlines(peak[0], 0, peak[1], linewidth=1.5, **style.GUIDE.line)
        axes.plot(*peak, pen.marker, color=pen.colour, markersize=13, mec="white")
        axes.plot([], [], marker=pen.marker, markersize=10, label=f"$F_{{{beta}}}$", **pen.line)
    axes.set(xlim=(0, 1), ylim=(0, None), xlabel="Threshold $t$", ylabel="LDA’s F score")
    axes.legend(loc="upper right", fontsize=23, handlelength=2.6, labelspacing=0.3)
    record.figure(
        "f_scores",
        figure,
        alt=f"""Three F scores of LDA against the threshold. With beta 2 the peak is at {best["f2"]}, with beta 1 at
        {best["f1"]}, and with beta 0.5 at {best["f_half"]}.""",
    )
