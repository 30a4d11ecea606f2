import pytest

from truedeck.system.errors import CourseError


def with_settings(settings, text=""):
    return f"---\ntitle: a\ntruedeck: {settings}\n---\n\n{text}"


def test_phrases_of_the_course_the_folder_and_the_page_add_up(page):
    page.write("truedeck: {literal: [10-fold]}", "_quarto.yml")
    page.write("truedeck: {literal: [top 5]}", "slides/_metadata.yml")
    assert page.problems(with_settings("{literal: [t = 0.5]}", "10-fold, top\n5, t = 0.5, $t=0.5$, $t$ = 0.5.")) == []


@pytest.mark.parametrize(
    ("text", "numeral"),
    [("t = 0.55", "0.55"), ("cost = 0.5", "0.5"), ("t = 0.5%", "0.5%"), ("110-fold", "110"), ("1.10-fold", "1.10")],
)
def test_a_phrase_does_not_hide_a_longer_number_or_word(page, text, numeral):
    assert page.problems(with_settings("{literal: [t = 0.5, 10-fold]}", text)) == [("unbound", numeral)]


def test_labels_add_up_and_the_nearest_language_counts(page):
    page.write("lang: de\ntruedeck: {labels: Blatt}", "_quarto.yml")
    assert page.problems(with_settings("{labels: [Nr.]}", "Kapitel 3, Blatt 4, Nr. 5")) == []
    assert page.problems("---\nlang: fr\n---\n\nKapitel 3, Blatt 4, Chapitre 5") == [("unbound", "3")]


def test_warn_softens_unbound_numerals_alone_and_the_nearest_setting_wins(page):
    page.write("truedeck: {unbound: warn}", "_quarto.yml")
    assert [problem.severity for problem in page.check("7 [3]{v=fit.n}").problems] == ["warning", "error"]
    assert [problem.severity for problem in page.check(with_settings("{unbound: error}", "7")).problems] == ["error"]


def test_the_decimal_mark_is_never_guessed(page):
    assert page.problems("[9,667]{v=fit.n} [0,950]{v=fit.auc}") == [("stale", "0,950")]
    text = with_settings('{decimal-mark: ","}', "[9,667]{v=fit.n} [0,950]{v=fit.auc} [9.667]{v=fit.n} 0,1")
    assert page.problems(text) == [("stale", "9,667"), ("unbound", "0,1")]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("warn", "must hold settings"),
        ("{literals: []}", "no setting `literals`"),
        ("{unbound: off}", '"error" or "warn"'),
        ("{decimal-mark: [a]}", "cannot be"),
        ("{literal: 10-fold}", "must be a list"),
        *((f"{{labels: {labels}}}", "must list words") for labels in ("[Kapitel 3]", "[3]", "['']", "{a: b}")),
        ("{literal: [{a: b}]}", "not a phrase"),
        *((f"{{literal: [{bare}]}}", "bare number") for bare in ("0.5", "'0.5'", "'95%'", "'$1,600'", "70K", "'1e-5'")),
    ],
)
def test_bad_settings_are_refused_with_their_place(page, settings, complaint):
    with pytest.raises(CourseError, match=rf"^slides/deck\.qmd:3: .*{complaint}"):
        page.check(with_settings(settings))
    page.write(f"truedeck: {settings}", "_quarto.yml")
    with pytest.raises(CourseError, match=rf"^_quarto\.yml: .*{complaint}"):
        page.check("")
