"""In these examples, «» surround each numeral that must be reported. Nothing else may be."""

import re

import pytest

REPORTED = [
    "It keeps «6» leaves at K = «13», and «2» of them are pure.",
    "«1%», «1» percent, **«1»**%, «0.0», «\\$1», «€0», «1.0» and «01»",
    "From «$640» to «$2,150», or «804 €», or USD«500»",
    "«82K», the «61»st, «1»st, «2»D and «10»-fold",
    "«−3.6», «+0.01», p < «.001», «4»–«9», «3.4e-12», «½» and «\uff13\uff17»",
    "a*«5», _«5»_, ~«5», ~~«5»~~, top-«5», x«2.5» and x«50%»",
    "准确率为«91.4»",
    "n = «2000», «2,000», «2000%», «\\$2019», «-2019», «1899», «2100» and «2019.5»",
    "In this example «37» fail, and in this table «38» do.",
    "Table 3, «252» cases; Step «0.01»; Figure «23.1%»; Table «1,200»; Figure 2 - «45» errors",
    "It is «30»:1, or «50»:«50», on May «45».",
    "«10»^-5^, «2»^8^ and «10»<sup>3</sup>",
    "$«42» + «0.5» + «2.0» + «2\\%» + «8{,}412» + «0{,}1» + «2000»$",
    "$«10»^{-5} + «2.1 \\times 10^{-5}» + x^{«0.5»} + x^«2.5» + e^{«-10.6» + x}$",
    "$x\\approx«42» \\le«30» \\times«5» + \\frac{«3»}{«8»} + \\text{in «12» cases}$",
    "$\\underbrace{a + b}_{«252»} + \\mathrm{err}_{K=«13»} + x_{\\text{top «5»}}$",
    "[«23»]{.fragment} [a «6%»]{claim=wins} [«7»](a.html '«8»') ^[«9»]",
    "[9,667]{v=fit.n}«.5» and [9,667]{v=fit.n}«1»",
    "`«3.7»`, `«91%»` and `«2019»`",
    "# Top «5»\n\nTop «6»\n---",
    "::: notes\n«17.3»\n:::\n\n::: {.notes}\n- «18»\n:::\n\n<aside class='notes'>«19»</aside>",
    '![«0.88»](a-3.png){width=50% fig-alt="«0.89»"}\n\n::: {.callout-tip title="Top «5»"}\n:::',
    "a[^7]\n\n[^7]: «8»\n\n    «9»",
    '```{python}\n#| fig-cap: "«0.72»"\n#| fig-width: 7\n#| fig-subcap:\n#|   - a «3»\nx = 4\n```',
    '```{ojs}\n//| fig-alt: a «3»\n```\n\n```{r, fig.width=7, fig.cap="a «4»"}\n```',
    '---\ntitle: "«87%»"\nsubtitle: é «12»\nformat:\n  revealjs:\n    width: 1280\n    footer: «13»\n---',
    "---\ntitle-slide-attributes:\n  data-notes: Say «14».\n---\n\n## a {data-notes='«15»'}",
    '<p style="width: 50%">«0.61»</p>\n\n<table><tr><td>«0»</td></tr></table>\n\n<img src="3.png" alt="«4»">',
    "| a | 0 |\n|---|---|\n| «0» | **«1»** |\n| $«2»$ | 0 or 1 |\n\n: Top «5»",
    "+---+---+\n| a | «0» |\n+---+---+",
    "a    b\n---  ---\nc    «0»",
    "```\n[1] «0.87»\n```\n\n```text\n«88»\n```\n\n    «89»",
    "## a {.lit}\n\n3\n\n### b\n\n4\n\n## c\n\n«5»",
    "## a {.lit}\n\n3\n\n::: callout-tip\n## b\n4\n:::\n\n5\n\n---\n\n«6»",
    "::: a\n## a {.lit}\n3\n:::\n\n«4»",
    "We saw\n«252». It was a lot.",
    "- We saw\n  «252». And\n- then\n«253». More.\n\nSteps:\n\n- a\n  1. b\n  2. c",
    "An open <!-- comment hides no «7», nor an open ` tick «8».",
]
EXEMPT = [
    "F1, C4.5, ISLR2, item_07, H2O, word2vec, v1.2.3, COVID-19 and β2",
    "0, 1, 0/1, (0,1), 0–1 loss, between −1 and 1, `1`",
    "x^2^, H~2~O, R^2, m<sup>3</sup>, R² and x₃",
    "$\\frac{1}{2}\\sum_{i=1}^n (y_i - \\beta_0 - \\beta_3 x_{i3})^2 + 2\\pi + \\tfrac12$",
    "$x_{12} + x^{-3} + x_{i,3} + x^{(4)} + x_{n-3} + \\sum_{k=3}^{10} + \\underbrace{x_3}_{a}$",
    "$$a \\\\[4pt] b \\hspace{3em} \\color{#0072B2} \\phantom{00} \\tag{3}$$ {#eq-3}",
    "Chapter 4, Figure&nbsp;2.3, Exercises 5–7, Lecture\n2, **Week** 3, Sections 4.4.2 and 4.5, Table 3a, Slide 9",
    "Step 2, as in lecture 2 (slide 4), see p. 148, pp. 3--5, Eq. (4) and §3",
    "2019, the 1990s, 2019–20, 2019-2021, 2031-03-14, 14/03/2031, 14 March 2031, March 14th, 10:30 and 9am",
    "Three models, and twice the parameters.",
    "3. a\n4. b\n\n(5) c",
    "`max_depth=4`, `r nrow(d) - 5` and `{python} round(x, 3)`",
    "```r\nk = 15\n```\n\n````{.markdown}\n```\n3\n```\n````\n\n```{python}\n# 4\n```\n\n```{=latex}\n5\n```",
    "```{pyodide-python}\nx = 3\n```\n\n```{{r}}\n#| fig-cap: a 3\n```\n\n```{webr-r, a=3}\n3\n```\n\n```{c++}\n3\n```",
    "<!-- 3\n---\n4\n-->\n\n<!--\n===\n5\n-->\n\n\\begin{gather}\n2x_{12} \\\\[4pt]\n\n\\lit{3}\n\\end{gather}",
    "<!-- 3\n\n4 -->\n\n<style>\np { top: 3px }\n</style>",
    "[a](b/3.html) <https://a.org/4> https://a.org/5?b=6 doi:10.1000/182\n\n[c]: d/7.html",
    "[@james2021, p. 148; @other, 12] @fig-3 @sec-4.2 {{< video 3.mp4 >}} &#8211; :100:",
    "---\ndate: 2031-03-14\nfig-width: 7\n---",
    "[5,280]{.lit}, $\\lit{4}p$, [$3$]{.lit}, `3.7`{.lit}, ![3](a.png){.lit}\n\n```{.lit}\n3\n```",
    "::: {.lit}\n3\n\n::: notes\n4\n:::\n:::\n\n# a 3 {.lit}\n\n---\n\n## 4",
    ': a {#tbl-3 tbl-colwidths="[30,70]"}',
]


@pytest.mark.parametrize("example", REPORTED + EXEMPT)
def test_exactly_the_marked_numerals_are_unbound(page, example):
    expected = [("unbound", numeral) for numeral in re.findall("«(.*?)»", example)]
    assert page.problems(re.sub("[«»]", "", example)) == expected
