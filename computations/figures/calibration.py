"""Reliability diagrams of the two fits."""

import numpy as np
import pandas as pd

from figures import style
from figures.style import percent
from truedeck import record


def draw_reliability(
    bins: dict[str, pd.DataFrame], off: dict[str, pd.DataFrame], near_half: dict[str, dict[str, float]]
) -> None:
    """`off` has the bins whose interval misses the diagonal, and `near_half` the two middle bins taken together."""
    figure, both = style.panels(2, (11.5, 4.2))
    for axes, (key, title, pen) in zip(
        both, [("lda", "LDA", style.LDA), ("logit", "Logistic", style.LOGIT)], strict=True
    ):
        rows, ticks = bins[key], np.linspace(0, 1, 6)
        axes.plot([0, 1], [0, 1], linewidth=1.5, **style.GUIDE.line)
        axes.vlines(rows["predicted"], rows["low"], rows["high"], color=pen.colour, linewidth=2)
        axes.plot(rows["predicted"], rows["observed"], pen.marker, color=pen.colour, markersize=10, clip_on=False)
        pooled = near_half[key]["predicted"], near_half[key]["observed"]
        axes.axvspan(0.4, 0.6, color=style.ORANGE, alpha=0.15, linewidth=0)
        axes.plot(*pooled, "D", color=style.VERMILION, markersize=11, mec="white", zorder=4)
        axes.annotate(
            f"Both shaded bins:\n{percent(pooled[0], 0)} predicted,\n{percent(pooled[1], 0)} default",
            pooled,
            xytext=(0.63, 0.04),
            arrowprops={"arrowstyle": "-", "color": style.VERMILION, "relpos": (0, 1)},
        )
        axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), xticks=ticks, yticks=ticks)
        axes.set(title=title, xlabel="Predicted probability", ylabel="Share who default")
    record.figure(
        "reliability",
        figure,
        alt=f"""Reliability diagrams with an interval on each point. The diagonal misses {len(off["lda"])} of LDA's
        {len(bins["lda"])} intervals and {len(off["logit"])} of logistic regression's {len(bins["logit"])}. A diamond
        marks the two middle bins together, where LDA predicts {percent(near_half["lda"]["predicted"], 0)} and
        {percent(near_half["lda"]["observed"], 0)} default.""",
    )
