"""A drawing as SVG."""

import io
from typing import Any

from truedeck.recordable.refusal import Refusal


def as_svg(key: str, drawing: Any) -> bytes:
    """With a fixed salt and no date, so that the same figure gives the same bytes."""
    if hasattr(drawing, "flat") and drawing.size:  # the array of Axes that `subplots` and pandas return
        drawing = drawing.flat[0]
    while not hasattr(drawing, "savefig") and getattr(drawing, "figure", drawing) not in (drawing, None):
        drawing = drawing.figure
    # The plots of plotnine and of seaborn.objects draw themselves, in their own theme, as they are saved.
    library = type(drawing).__module__.partition(".")[0]
    options = {"verbose": False} if library == "plotnine" else {}
    if not (save := getattr(drawing, "save" if _saves_itself(drawing, library) else "savefig", None)):
        wanted = "a Figure or an Axes of matplotlib, or a plot of seaborn or plotnine"
        raise Refusal(key, f"is {type(drawing).__name__} of {library}, but a figure is {wanted}")

    import matplotlib

    svg = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": key}):
        save(svg, format="svg", metadata={"Date": None, "Creator": None}, **options)
    return svg.getvalue()


def _saves_itself(drawing: Any, library: str) -> bool:
    return library in ("plotnine", "seaborn") and not hasattr(drawing, "savefig")
