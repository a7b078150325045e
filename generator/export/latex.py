"""A table as LaTeX, to `\\input`. It is no float, so it can stand in a slide, an exercise or a `table` of one's own."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from generator.export.tables import LONGEST_UNBROKEN, TableCell, TableContent
from generator.kinds.shared.drawing import text_width

# What a line of a plain `article` holds in each size, and the gap between two columns, in the pixels of `tables.py`.
LINE_IN_SIZE = {"small": 505, "footnotesize": 570, "scriptsize": 625}
COLUMN_GAP = 15
# A table of more lines than this may run over several pages.
MOST_LINES = 30

SPECIAL = {character: f"\\{character}" for character in "#%&_{}"}
# These could join what stands beside them.
SPECIAL |= {character: f"{{{character}}}" for character in "[]*-,'!?"}
# LaTeX's usual text font lacks these.
SPECIAL |= {character: f"\\texttt{{\\char{ord(character)}}}" for character in '"`^~'}
SPECIAL |= {"\\": r"$\backslash$", "<": "$<$", ">": "$>$", "|": "$|$", "$": r"{\char36}"}
SPECIAL |= {"\xa0": "~", "\u202f": r"\,", "\u2007": "~", "\u200d": "", "\ufe0f": ""}
SPECIAL |= {"–": "{--}", "—": "{---}", "‘": "{`}", "’": "{'}", "“": "{``}", "”": "{''}", "…": r"\dots{}"}
SPECIAL |= {"−": "$-$", "°": r"$^\circ$", "²": "$^2$", "³": "$^3$", "′": "$'$"}

SYMBOLS = {"→": "rightarrow", "←": "leftarrow", "↔": "leftrightarrow", "↑": "uparrow", "↓": "downarrow"}
SYMBOLS |= {"↗": "nearrow", "↘": "searrow", "↙": "swarrow", "↖": "nwarrow", "⇒": "Rightarrow", "↕": "updownarrow"}
SYMBOLS |= {"×": "times", "✕": "times", "╳": "times", "÷": "div", "±": "pm", "·": "cdot", "•": "bullet", "∞": "infty"}
SYMBOLS |= {"≤": "leq", "≥": "geq", "≠": "neq", "⊥": "bot", "∅": "emptyset", "●": "bullet", "○": "circ", "★": "star"}
SYMBOLS |= {"♠": "spadesuit", "♣": "clubsuit", "♥": "heartsuit", "♦": "diamondsuit", "✓": "surd", "λ": "lambda"}
SYMBOLS |= {"≈": "approx"}
SYMBOLS |= {letter: unicodedata.name(letter).split()[-1].lower() for letter in "αβγδεζηθικμνξπρστυφχψω"}
SYMBOLS |= {letter: unicodedata.name(letter).split()[-1].title() for letter in "ΓΔΘΞΠΣΥΦΨΩ"}

ESCAPES = str.maketrans(SPECIAL | {character: f"$\\{name}$" for character, name in SYMBOLS.items()})
NEEDS_T1 = re.compile("[«»‹›„‚ÐðÞþĐđŊŋĄąĘęĮįŲų]")
BEYOND_PDFLATEX = re.compile("[^\n -~\xa1-\u017eȘșȚț‹›„‚€]|[ĦħĸĿŀŉŦŧ]")
JAPANESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")


class LatexTable(NamedTuple):
    text: str
    packages: list[str]  # as `\usepackage` lines
    needs_unicode: bool  # it has characters that pdfLaTeX lacks


def escaped(text: str) -> str:
    """Braces that keep nothing apart are left out, so that the file is easy to edit."""
    return re.sub(r"(?<=[^\W_]){([-,'!?*\]\[])}(?=[^\W_]| |$)", r"\1", text.translate(ESCAPES))


def as_latex(grid: TableContent, title: str, caption: str, name: str) -> LatexTable:
    least = sum(width + COLUMN_GAP for width in grid.needs().least)
    size = next((size for size, room in LINE_IN_SIZE.items() if least <= room), "footnotesize")
    room = LINE_IN_SIZE[size]
    parts = [grid.only(columns) for columns in _column_groups(grid, room)]
    lines = [r"\begingroup", f"\\{size}"]
    lines += [r"\setlength{\tabcolsep}{0.4em}\setlength{\parindent}{0pt}\renewcommand{\arraystretch}{1.25}"]
    for number, part in enumerate(parts, 1):
        lines += _table(part, escaped(title) + (f" ({number}/{len(parts)})" if len(parts) > 1 else ""), room)
    if caption:
        lines.append(
            rf"\nopagebreak\vspace{{3pt}}\parbox[t]{{\linewidth}}{{\footnotesize\raggedright {escaped(caption)}}}\par"
        )
    body = "\n".join([*lines, r"\medskip", r"\endgroup", ""])
    packages, needs_unicode = _packages(body), bool(BEYOND_PDFLATEX.search(body))
    opening = [f"% Use it with \\input{{{name}}}. The preamble needs:", *(f"%   {line}" for line in packages)]
    if needs_unicode:
        opening.append("% Compile with LuaLaTeX, and a font that has every character below.")
    return LatexTable("\n".join([*opening, body]), packages, needs_unicode)


def _packages(body: str) -> list[str]:
    needed = {
        "{array}": True,
        "{longtable}": r"\begin{longtable}" in body,
        "[T1]{fontenc}": NEEDS_T1.search(body) and not BEYOND_PDFLATEX.search(body),
        "{luatexja}": JAPANESE.search(body),
    }
    return [rf"\usepackage{package}" for package, is_needed in needed.items() if is_needed]


def _column_groups(grid: TableContent, room: float) -> list[list[int]]:
    """A table that is too wide is cut into several, which all begin with its first column."""
    least, groups = grid.needs().least, [[0]]
    for column in range(1, len(least)):
        if len(groups[-1]) > 1 and sum(least[n] + COLUMN_GAP for n in (*groups[-1], column)) > room:
            groups.append([0])
        groups[-1].append(column)
    return groups


def _table(grid: TableContent, title: str, room: float) -> Iterator[str]:
    widths = grid.widths(room - COLUMN_GAP * len(grid.head))
    columns = _columns(grid, widths, room)
    head = [r"\hline", _row(grid.head), r"\hline"]
    heights = [grid.lines_to_write + 1 if grid.is_blank else _lines(row, widths) for row in grid.rows]
    rule = r" \hline" if grid.is_blank or max(heights, default=0) > 1 else ""
    strut = rf"\rule[-{1.8 * grid.lines_to_write - 0.4:g}em]{{0pt}}{{1em}}" if grid.is_blank else ""
    rows = [_row(row, strut) + rule for row in grid.rows] + ([] if rule else [r"\hline"])
    if sum(heights) <= MOST_LINES:
        yield rf"\par\medskip\textbf{{{title}}}\par\nopagebreak\smallskip"
        yield from (rf"\begin{{tabular}}{{{columns}}}", *head, *rows, r"\end{tabular}\par")
        return
    heading = rf"\makebox[0pt][l]{{\parbox[b]{{\linewidth}}{{\bfseries {title}}}}}"
    yield r"\par\setlength{\LTleft}{0pt}\setlength{\LTpre}{\medskipamount}\setlength{\LTpost}{0pt}"
    yield rf"\begin{{longtable}}{{{columns}}}"
    yield rf"\multicolumn{{{len(widths)}}}{{@{{}}l}}{{{heading}}} \\"
    yield from (*head, r"\endfirsthead", *head, r"\endhead", *rows, r"\end{longtable}")


def _columns(grid: TableContent, widths: Sequence[float], room: float) -> str:
    """Each is a share of the line, whatever the paper. A table to fill in takes the whole line."""
    taken = sum(widths) + COLUMN_GAP * len(widths)
    line = (taken if grid.is_blank else max(room, taken)) * 1.01
    margins = r"2\tabcolsep-2\arrayrulewidth" if grid.is_blank else r"2\tabcolsep"
    columns = [
        f"\n  >{{\\ragged{'left' if is_numeric else 'right'}\\arraybackslash}}"
        f"p{{\\dimexpr {(width + COLUMN_GAP) / line:.3f}\\linewidth-{margins}\\relax}}"
        for width, is_numeric in zip(widths, grid.numeric, strict=True)
    ]
    return f"|{'|'.join(columns)}|" if grid.is_blank else "".join(columns)


def _lines(row: Sequence[TableCell], widths: Sequence[float]) -> int:
    return max(ceil(cell.widths.whole / (width or 1)) for cell, width in zip(row, widths, strict=True))


def _row(cells: Sequence[TableCell], strut: str = "") -> str:
    return " & ".join(map(_cell, cells)) + strut + r" \\"


def _cell(cell: TableCell) -> str:
    text = "".join(map(_phrase, cell.phrases))
    return rf"\textbf{{{text}}}" if cell.is_bold and text else text


def _phrase(phrase: str) -> str:
    words = phrase.rstrip(" ")
    if text_width(words) > LONGEST_UNBROKEN:
        return r"\allowbreak{}".join(map(escaped, phrase))
    return escaped(words).replace(" ", "~") + phrase[len(words) :]
