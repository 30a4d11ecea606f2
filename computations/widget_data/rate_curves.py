"""Four rates against the threshold, and what lowering it does to each."""

from credit.confusion import Confusion
from figures import style
from figures.style import percent
from truedeck import record

RATES = [
    ("Error rate", "error_rate", style.Pen(style.INK, style.DASH_DOT)),
    ("Sensitivity", "sensitivity", style.DEFAULTER),
    ("Specificity", "specificity", style.NON_DEFAULTER),
    ("False positive rate", "fpr", style.Pen(style.PURPLE, style.DOTTED)),
]


def record_rate_curves(matrix_at: dict[float, Confusion]) -> None:
    shown = [t for t in matrix_at if t <= 0.5][::2]
    usual, lowered = matrix_at[0.5], matrix_at[0.2]
    curves = {
        name: {
            **pen.widget,
            "rates": [round(getattr(matrix_at[t], rate), 4) for t in shown],
            "change": f"{percent(getattr(usual, rate))} → {percent(getattr(lowered, rate))}",
        }
        for name, rate, pen in RATES
    }
    record.data(
        "rate_curves", {"thresholds": shown, "marked": [0.5, 0.2], "guide": style.GUIDE.widget, "curves": curves}
    )
