"""Runoff from one design storm by the curve number method, and a pond that holds it back."""

from truedeck import record

RAIN, HECTARES = 78, 140
COVERS = {"forest": 60, "pasture": 69, "crops": 78, "suburb": 80, "paved": 98}


def runoff(number: float, rain: float = RAIN) -> float:
    storage = 25400 / number - 254
    return max(rain - 0.2 * storage, 0) ** 2 / (rain + 0.8 * storage)


record.value("storm", {"depth": RAIN, "site_ha": HECTARES})
for cover, number in COVERS.items():
    wet = 23 * number / (10 + 0.13 * number)
    record.value(cover, {"cn": number, "runoff": runoff(number), "coef": runoff(number) / RAIN})
    record.value(f"{cover}.wet", {"cn": wet, "runoff": runoff(wet), "coef": runoff(wet) / RAIN})
    record.value(f"{cover}.ia", 0.2 * (25400 / number - 254))

before, after = (runoff(COVERS[cover]) * HECTARES * 10 for cover in ("pasture", "suburb"))
record.value("volume", {"before": before, "after": after, "extra": after - before, "growth": after / before - 1})
for size, hours in (("small", 2), ("large", 6)):
    inflow = [after / 6 / 3600 * min(step, 48 - step) / 24 if step < 48 else 0 for step in range(200)]
    outflow = [0.0]
    for flow in inflow:
        outflow.append(outflow[-1] + (flow - outflow[-1]) / 4 / hours)
    top = max(outflow)
    record.value(f"pond.{size}", {"peak_out": top, "cut": 1 - top / max(inflow), "lag": outflow.index(top) / 4 - 6})
    record.value(f"pond.{size}.stored", top * hours * 3600)
record.value("pond.peak_in", max(inflow))
