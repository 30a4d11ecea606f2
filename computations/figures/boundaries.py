"""The customers, with the line on which each fit gives an even chance."""

import pandas as pd

from credit.models import Linear
from figures import style
from figures.scatter import add_legend, draw_boundary, scatter
from figures.style import number
from truedeck import record


def draw_boundaries(customers: pd.DataFrame, lda: Linear, logit: Linear) -> None:
    median_income = customers["income"].median()
    figure, axes = scatter(customers)
    draw_boundary(axes, lda, customers, style.LDA, "LDA")
    draw_boundary(axes, logit, customers, style.LOGIT, "Logistic")
    side = "Yes" if lda.slopes["balance"] > 0 else "No"
    axes.text(1, 1, f"predict {side} →", transform=axes.transAxes, ha="right", va="top")
    add_legend(figure)
    record.figure(
        "boundaries",
        figure,
        alt=f"""Income against balance, with two straight boundaries. At the median income, LDA's solid line is at a
        balance of {number(lda.boundary(median_income))} dollars and the dashed logistic line at
        {number(logit.boundary(median_income))}.""",
    )
