"""What the filters make of marks, in one real render."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from support.courses import bare_course

FLAGS, SECRET = '--verbose --- it\'s "so"...', "home: {{< env HOME >}}"
SCRIPT = f"""import pandas as pd
from truedeck import record
record.value("k", {{"rate": 0.2432, "n": 70000, "flags": {FLAGS!r}, "secret": {SECRET!r}, "mixed": "a*b* --c :smile:"}})
record.value("options", pd.DataFrame({{"Option": [{FLAGS!r}]}}))
record.value("log", "{{{{< include _none.qmd >}}}}\\n" + {SECRET!r})
"""
DECK = rf"""## Marks

$\val{{k.n}}{{70k}} \val[scale=100]{{k.rate}}{{24}}$

[{FLAGS}]{{v=k.flags}} [**?**]{{v=k.flags}} [?]{{v=k.mixed}} [?]{{v=k.secret}}

::: {{v=options}}
| Option |
|---|
| {FLAGS} |
:::

```{{.text v=log}}
```

```{{v=k.secret}}
{SECRET}
```
"""


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    course = bare_course(tmp_path_factory.mktemp("shown") / "course")
    course.write("computations/k.py", SCRIPT)
    course.write("slides/a.qmd", DECK)
    course.write("slides/_metadata.yml", course.read("slides/_metadata.yml") + "footer: 'Of [?]{v=k.n}'\n")
    course.run("update")
    course.run("build")
    return LexborHTMLParser(course.read("_site/slides/a.html"))


def texts(deck, selector):
    return [node.text().strip() for node in deck.css(selector)]


def test_recorded_text_reaches_the_page_as_text(deck):
    assert texts(deck, "[data-v='k.flags'], [data-v=options] td") == [FLAGS] * 3
    assert texts(deck, "[data-v='k.flags'] strong") == [FLAGS]
    assert texts(deck, "span[data-v='k.mixed'], span[data-v='k.secret']") == ["a*b* --c :smile:", SECRET]
    assert texts(deck, "pre") == [f"{{{{< include _none.qmd >}}}}\n{SECRET}", SECRET]


def test_the_tex_of_a_pin_comes_from_the_checker(deck):
    assert r"{70\mathrm{k}} {24}" in texts(deck, ".math")[0]


def test_a_pin_in_the_settings_is_shown(deck):
    assert "Of 70,000" in texts(deck, ".footer")
