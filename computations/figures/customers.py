"""The customers, by whether they defaulted."""

import pandas as pd

from figures.scatter import add_legend, scatter
from figures.style import number
from truedeck import record


def draw_customers(customers: pd.DataFrame) -> None:
    mean_balance = customers.groupby("default")["balance"].mean()
    figure, _ = scatter(customers)
    add_legend(figure)
    record.figure(
        "customers",
        figure,
        alt=f"""Scatter plot of income against balance. Defaulters, drawn as triangles, have a mean balance of
        {number(mean_balance[True])} dollars; the others, drawn as dots, of {number(mean_balance[False])}.""",
    )
