"""LaTeX to MathML. What cannot be typeset exactly is shown as it was typed, with a warning."""

import re
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

from generator import limits
from generator.diagnostics import Place, Problems, error, warning
from generator.markup.slots import Slot

if TYPE_CHECKING:
    from math_core import LatexToMathML

MACROS = {"mbox": r"\text{#1}", "substack": r"\begin{subarray}{c}#1\end{subarray}"}
# Common LaTeX that the converter does not read, and the same in words that it does.
RESPELLINGS = [
    (re.compile(r"\\\\\*?\[\s*-?[\d.]+\s*[a-z]{2}\s*\]"), r"\\\\"),  # it would print the `[4pt]` of `\\[4pt]`
    (re.compile(r"(?<!\\)\\(?:tiny|small|normalsize|large|Large|LARGE|huge|Huge)(?![A-Za-z])"), " "),
    (re.compile(r"\\(begin|end)\{split\}"), r"\\\1{aligned}"),
    (re.compile(r"\\begin\{eqnarray\*?\}"), r"\\begin{darray}{rcl}"),
    (re.compile(r"\\end\{eqnarray\*?\}"), r"\\end{darray}"),
    (re.compile(r"(\\(?:text)?color)\{#(\w)(\w)(\w)\}"), r"\1[HTML]{\2\2\3\3\4\4}"),
    (re.compile(r"(\\(?:text)?color)\{#(\w{6})\}"), r"\1[HTML]{\2}"),
]
# `%` starts a comment only where it cannot be a percentage or a remainder: at the start of a line, or after `\\`.
COMMENT_OR_PERCENT = re.compile(r"(?m)(?P<before>^|\\\\)[ \t]*%.*|\\.|(?P<percent>%)")
MAY_BE_COMMENT = re.compile(r"(?<!\d)(?<!\d )% *[^\W\d]{2}")
TEXT_WITH_MATH = re.compile(r"\\text\{[^{}$]*\$[^{}]*\}")
STRUCTURE = re.compile(r"\\begin\{[^{}]*\}|\\end\{[^{}]*\}|\\substack\s*\{|\\[A-Za-z]+|\\.|[{}&]")


class Typesetter:
    """For one page, whose equations are numbered in order and may use each other's macros."""

    def __init__(self, problems: Problems) -> None:
        self.problems = problems

    @cached_property
    def _converter(self) -> "LatexToMathML":
        from math_core import LatexToMathML

        return LatexToMathML(
            macros=MACROS, fancy_error=False, allow_unreliable_rendering=True, global_group=True, id_prefix="eq:"
        )

    def slot(self, formula: str, place: Place, is_displayed: bool) -> Slot:
        from math_core import LatexError

        if len(formula) > limits.MATH_LENGTH:
            raise error(f"a formula has a limit of {limits.MATH_LENGTH:,} characters", place, "split it up")
        try:
            html = self._converter.convert_with_global_state(_in_rows(_respelled(formula)), displaystyle=is_displayed)
            if "??)</a>" in html:
                raise LatexError("it refers to an equation that does not stand above it")
        except LatexError as failure:
            reason = re.sub(r"^\d+: |\.$", "", str(failure))
            help = "it is shown as typed; fix its LaTeX, or write `\\$` for a dollar sign"
            self.problems.append(warning(f"cannot typeset this formula: {reason}", place, help))
            html = f'<code class="formula">{escape(formula.strip())}</code>'
        return Slot(place, html, text=formula.strip())


def _respelled(formula: str) -> str:
    for pattern, replacement in RESPELLINGS:
        formula = pattern.sub(replacement, formula)
    formula = TEXT_WITH_MATH.sub(lambda text: re.sub(r"(?<!\\)\$([^$]*)\$", r"}\1\\text{", text[0]), formula)
    return COMMENT_OR_PERCENT.sub(_without_comment, formula)


def _without_comment(found: re.Match[str]) -> str:
    from math_core import LatexError

    if found["percent"] and MAY_BE_COMMENT.match(found.string, found.start()):
        raise LatexError(r"this `%` could be a sign or a comment; write `\%`, or give the comment its own line")
    if found["percent"]:
        return r"\%"
    return found[0] if found["before"] is None else found["before"]


def _in_rows(formula: str) -> str:
    """The converter drops a line break outside an environment, so a formula that has one is put in one."""
    outer = _outer_commands(formula)
    if r"\tag" in outer:
        environment = "align*" if "&" in outer else "gather*"
    elif "&" in outer:
        environment = "aligned"
    elif outer & {r"\\", r"\newline"}:
        environment = "gathered"
    else:
        return formula
    return rf"\begin{{{environment}}}{formula}\end{{{environment}}}".replace(r"\newline", r"\\")


def _outer_commands(formula: str) -> set[str]:
    from math_core import LatexError

    outer, groups = set(), list[str]()
    for token in STRUCTURE.findall(formula):
        if token.startswith((r"\begin{", r"\substack")) or token == "{":
            groups.append(token)
        elif token.startswith(r"\end{") or token == "}":
            del groups[-1:]
        elif not groups:
            outer.add(token)
        elif token == r"\\" and groups[-1] in ("{", r"\begin{equation}", r"\begin{equation*}"):
            raise LatexError(r"`\\` cannot start a new line there; put the lines in `\begin{aligned}`")
    return outer
