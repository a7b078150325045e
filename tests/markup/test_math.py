"""A formula is typeset as it was meant, or shown as typed with a warning."""

import re

import pytest

from helpers import having, words

MATHML = "{http://www.w3.org/1998/Math/MathML}"


def typeset(site, text):
    return site.page(f"# T\n\n{text}", strict=True)


@pytest.mark.parametrize(
    "formula",
    [
        "$$\nf = g\n+ h\n$$",
        "$$\nf\n=\ng\n$$",
        "$$\nf\n\n- g\n$$",
        "```math\nf\n```",
        "\\begin{align}\nf &= g \\\\\n- h\n\\end{align}",
        "\\[\nf\n- g\n\\]",
        r"$$\begin{aligned}a&=b\\c&=d\end{aligned}$$",
    ],
)
def test_displayed_math_is_one_formula(site, formula):
    assert re.fullmatch(r'<p><math display="block">[^&]*</math></p>', site.html(f"# T\n{formula}", strict=True))


@pytest.mark.parametrize("formula", ["$x$", "$$x$$", "$`x`$", r"\(x\)"])
def test_math_within_a_sentence_is_inline(site, formula):
    assert site.html(f"Let {formula} be.") == "<p>Let <math><mi>x</mi></math> be.</p>"


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        (r"\arg\min_x f", "argminxf"),
        ("50% + a % b", "50%+a%b"),
        ("a\n% a comment\n+ b", "a+b"),
        (r"\mbox{if} \text{ $x$ is}", "ifxis"),
        (r"\sum_{\substack{a\\b}}", "∑ab"),
        (r"\begin{split}a&=b\end{split}", "a=b"),
        (r"\begin{eqnarray}a&=&b\end{eqnarray}", "a=b"),
        (r"x \tag{7}", "x(7)"),
        (r"\large x", "x"),
        (r"\begin{cases}a\\[4pt]b\end{cases} \\[-1.5em] c", "{abc"),
        (r"\color{#f00}{x}", "x"),
    ],
)
def test_everyday_latex_is_typeset(site, formula, shown):
    assert re.sub(r"[\s\u2061\u2063]", "", words(typeset(site, f"$$\n{formula}\n$$"))) == shown


@pytest.mark.parametrize("formula", [r"a \\ b", r"a &= 1 \\ b &= 2", r"a \newline b"])
def test_a_line_break_gives_two_rows(site, formula):
    assert len(list(typeset(site, f"$${formula}$$").iter(f"{MATHML}mtr"))) == 2


def test_equations_are_numbered_through_the_page_and_share_macros(site):
    equation = "$$\\begin{{equation}}{}\\end{{equation}}$$\n\n".format
    page = typeset(site, "$\\newcommand{\\f}{y}$\n\n" + equation(r"x\label{a}") + equation(r"\f") + r"$\eqref{a}$")
    assert words(page) == "x(1) y(2) (1)"


@pytest.mark.parametrize(
    "formula", [r"\fracc{a}{b}", "x^", r"\frac{a \\ b}{c}", r"\eqref{later}", r"\def\a{\a}\a", "hash % size"]
)
def test_what_cannot_be_typeset_is_shown_as_typed_with_a_warning(site, formula):
    (problem,) = site.problems(f"a\n\nb ${formula}$")
    assert (problem.line, problem.column, problem.severity) == (3, 3, "warning")
    assert words(having(site.page(f"${formula}$"), "formula")[0]) == formula


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("$$\na\n+ b\n$$.", "a+b."),
        ("$$f = g\n+ h$$ where", "f=g+h where"),
        (r"$\newcommand{\f}[1]{g(#1)}\f{b}$", "g(b)"),
        (r"$1 \text{if $n$}$", "1if n"),
    ],
)
def test_a_formula_is_found_whole(site, text, shown):
    page = typeset(site, text)
    assert (len(list(page.iter(f"{MATHML}math"))), words(page)) == (1, shown)
