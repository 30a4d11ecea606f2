"""Gains in held-out AUC, fold by fold."""

import numpy as np
import pandas as pd

from figures import style
from figures.style import number
from truedeck import record

METHODS = {"lda": ("LDA", style.LDA), "logit": ("Logistic", style.LOGIT)}


def draw_gains(gains: dict[str, dict[str, pd.Series]], summary: dict[str, dict[str, dict[str, float]]]) -> None:
    folds = len(gains["income"]["lda"])
    figure, both = style.panels(2, (11.0, 4.0), sharex=True, sharey=True)
    jitter = np.linspace(0.12, 0.4, folds)
    for axes, step, title in zip(both, gains, ["Adding income to balance", "Adding the student strata"], strict=True):
        axes.axvline(0, linewidth=2, **style.GUIDE.line)
        for row, (method, (_, pen)) in enumerate(METHODS.items()):
            mean, low, high = summary[step][method].values()
            axes.plot(gains[step][method], row + jitter, pen.marker, color=pen.colour, alpha=0.35, markersize=6, mew=0)
            axes.plot([low, high], [row, row], color=pen.colour, linewidth=4)
            axes.plot(mean, row, pen.marker, color=pen.colour, markersize=13, mec="white")
        axes.set_yticks(range(len(METHODS)), [label for label, _ in METHODS.values()])
        axes.set(title=title, xlabel="Gain in held-out AUC", ylim=(1.6, -0.35))
        axes.locator_params(axis="x", nbins=4)
    record.figure(
        "cv_gains",
        figure,
        alt=f"""Gains in held-out AUC on each of {folds} folds, with their means and intervals. For LDA the mean gain is
        {number(summary["income"]["lda"]["mean"], 4)} from income and {number(summary["strata"]["lda"]["mean"], 4)} from
        the strata.""",
    )
