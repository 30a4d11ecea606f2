"""A seeded random walk through a deck, in both windows, held against a model of where each move should land.

`WALK_SEED` in the environment chooses another walk.
"""

import os
import random
from dataclasses import dataclass, replace

from selenium.webdriver import Keys

from support.browser import PHONE
from support.speaker import SpeakerView

SEED = os.environ.get("WALK_SEED", "1")
SLIDES = ["title-slide", "today", "first", "steps", "detour", "widget", "second", "aside", "third", "math", "boxes"]
SLIDES += ["layers", "long", "tabs", "conclusion", "spares", "spare"]
OPTIONAL = {"detour", "second", "aside", "spares", "spare"}
FRAGMENTS = {"steps": 2, "aside": 1, "layers": 2}
STEPS = {Keys.PAGE_DOWN: 1, Keys.ARROW_RIGHT: 1, Keys.SPACE: 1, Keys.PAGE_UP: -1, Keys.ARROW_LEFT: -1}
SEEN = """
    const slide = Reveal.getCurrentSlide(), short = new URL(location).searchParams.has("short");
    return [slide.id, slide.querySelectorAll(".fragment.visible").length, short]"""


@dataclass(frozen=True)
class Model:
    slide: str = SLIDES[0]
    shown: int = 0
    short: bool = False

    def kept(self, slides):
        return [slide for slide in slides if not (self.short and slide in OPTIONAL)]

    def step(self, direction):
        if 0 <= self.shown + direction <= FRAGMENTS.get(self.slide, 0):
            return replace(self, shown=self.shown + direction)
        order = SLIDES[::direction]
        beyond = self.kept(order[order.index(self.slide) + 1 :])
        if not beyond:
            return self
        return replace(self, slide=beyond[0], shown=0 if direction > 0 else FRAGMENTS.get(beyond[0], 0))

    def jump(self, slide):
        """A slide that lies behind has been shown in full."""
        if slide == self.slide:
            return self
        behind = SLIDES.index(slide) < SLIDES.index(self.slide)
        return replace(self, slide=slide, shown=FRAGMENTS.get(slide, 0) if behind else 0)


def seen(browser):
    return Model(*browser.run(SEEN))


def move(name, model, view, chance):
    """Make one move, and return the model after it."""
    window = chance.choice([view.audience, view.current_slide])
    match name:
        case "step":
            key = chance.choice(list(STEPS))
            for _ in range(chance.randint(1, 4)):
                window().press(key)
                model = model.step(STEPS[key])
        case "menu":
            model = model.jump(chance.choice(SLIDES))
            window().pick_in_menu(model.slide)
        case "end":
            key, index = chance.choice([(Keys.HOME, 0), (Keys.END, -1)])
            window().press(key)
            model = model.jump(model.kept(SLIDES)[index])
        case "short":
            window().press("x")
            model = replace(model, short=not model.short)
        case "scroll view":
            view.audience().press("r", "r")
        case "turn":
            size = view.audience().run("return [innerWidth, innerHeight]")
            view.audience().turn(*PHONE)
            view.audience().turn(*size)
        case "reload the speaker":
            view.current_slide().reload()
        case "reload the audience":
            view.until(lambda: view.audience().run("return location.hash") == f"#/{model.slide}")
            view.audience().reload()
            view.until_linked()
            model = replace(model, shown=0)
    return model


def test_every_window_lands_where_the_model_does(deck):
    chance = random.Random(f"{SEED} {deck.driver.name}")
    moves = ["step"] * 14 + ["menu"] * 6 + ["short"] * 3 + ["end", "scroll view", "turn"] * 2
    moves += ["reload the speaker", "reload the audience"]
    chance.shuffle(moves)
    model, view = Model(), SpeakerView(deck)
    for count, name in enumerate(moves, 1):
        model = move(name, model, view, chance)
        for window, expected in ((view.audience, model), (view.current_slide, model), (view.upcoming, model.step(1))):
            deck.comes_to(lambda: seen(window()), expected, f"{window.__name__}, after move {count}: {name}")  # noqa: B023
    view.audience().assert_clean()
