"""Reliability diagrams of the two fits."""

import numpy as np
import pandas as pd

from figures import style
from truedeck import record


def draw_reliability(bins: dict[str, pd.DataFrame], off: dict[str, pd.DataFrame]) -> None:
    """`off` has the bins whose interval misses the diagonal."""
    figure, both = style.panels(2, (10.0, 4.2))
    for axes, (key, title, pen) in zip(
        both, [("lda", "LDA", style.LDA), ("logit", "Logistic", style.LOGIT)], strict=True
    ):
        rows, ticks = bins[key], np.linspace(0, 1, 6)
        axes.plot([0, 1], [0, 1], linewidth=1.5, **style.GUIDE.line)
        axes.vlines(rows["predicted"], rows["low"], rows["high"], color=pen.colour, linewidth=2)
        axes.plot(rows["predicted"], rows["observed"], pen.marker, color=pen.colour, markersize=10, clip_on=False)
        axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), xticks=ticks, yticks=ticks, aspect="equal")
        axes.set(title=title, xlabel="Predicted probability", ylabel="Share who default")
    record.figure(
        "reliability",
        figure,
        alt=f"""Reliability diagrams with an interval on each point. The diagonal misses {len(off["lda"])} of LDA's
        {len(bins["lda"])} intervals and {len(off["logit"])} of logistic regression's {len(bins["logit"])}.""",
    )
