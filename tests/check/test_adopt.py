import pytest

from check.samples import recorded

RESULTS = recorded(n=9667, recall=0.2432, mean=803.9, a=0.9491, b=0.9494, k=13, big=10000, t=[["x"], [9667], [0.777]])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Of 9,667, **24.3%**.", "Of [9,667]{v=n}, **[24.3%]{v=recall}**."),
        ("\\$804 or $804", "[\\$804]{v=mean} or [\\$804]{v=mean}"),
        ("$n = 9{,}667, e^{0.243}$", "$n = \\val{n}{9{,}667}, e^{\\val{recall}{0.243}}$"),
        ("\ufeff## 0.9491 {#a}\r\n", "\ufeff## [0.9491]{v=a} {#a}\r\n"),
    ],
)
def test_what_is_pinned(page, before, after):
    assert page.adopted(before, RESULTS, write=False) == before
    assert page.adopted(before, RESULTS) == after
    assert page.problems(results=RESULTS) == []


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("0.949", "0.949  a, b (choose one)"),
        ("13", "13  k (too few digits to be sure)"),
        ("10,000", "10,000  big (too few digits to be sure)"),
        ("5,555", "5,555  (no key matches)"),
        ("0.777", "0.777  a cell of t (quote the table, or record this value)"),
        *(
            (text, "9,667  n (a pin does not fit here as the text stands)")
            for text in ("## 9,667", "`9,667`", "Wow!9,667", '![](a.png){fig-alt="9,667"}', "---\ntitle: 9,667\n---")
        ),
    ],
)
def test_what_is_only_listed(page, capsys, text, listed):
    assert page.adopted(text, RESULTS) == text
    assert capsys.readouterr().out.endswith(f": {listed}\n")


def test_a_near_miss_that_the_words_name_is_shown_first_and_nothing_is_written(page, capsys):
    results = recorded(miss_rate=0.2645, tax=0.271, rent=0.268, fee=0.2702, toll=0.2665)
    assert page.adopted("It misses 27% of them.", results) == "It misses 27% of them."
    said = capsys.readouterr()
    assert ": 27%  miss_rate (may be stale: computed 26%), fee, rent, tax, toll\n" in said.out
    assert "1 may be stale" in said.err


def test_a_number_that_a_slip_has_made_equal_to_another_key_is_not_pinned_to_it(page, capsys):
    text = "Rainfall in the north is 41.3."
    assert page.adopted(text, recorded(north__rainfall=41.2, south__wind=41.3)) == text
    assert "north.rainfall (may be stale: computed 41.2)" in capsys.readouterr().out


@pytest.mark.parametrize("text", ["It is −9,667 here.", "It is less than 24.3% here."])
def test_a_pin_that_the_words_round_it_would_spoil_is_not_written(page, text):
    assert page.adopted(text, RESULTS) == text


def test_a_cell_with_another_value_is_a_rival(page):
    assert page.adopted("0.243", recorded(recall=0.2432, t=[["x"], [0.2429]])) == "0.243"
