"""A bar ends a table's cell, unless the row is then too long and the bar is in a formula, a live value or code."""

import re

from generator.markup import patterns

HIDDEN_BAR = "\ufdd2"  # a noncharacter, which no page may hold
BAR = re.compile(r"(?<!\\)\|")
RULE_UNDER_HEADER = re.compile(r"(?=.*\|)[\s>]*+\|?(?:\s*+:?-++:?\s*+(?:\||$))+\s*$")
MAY_HOLD_BARS = patterns.any_of(patterns.CODE, patterns.COMMENT, patterns.FORMULA, patterns.LIVE_VALUE)


def count_cells(row: str) -> int:
    return len(BAR.split(row.lstrip(" \t>").strip().removeprefix("|").removesuffix("|")))


def hidden_in_row(row: str, columns: int) -> str:
    if count_cells(row) <= columns:
        return row
    return MAY_HOLD_BARS.sub(lambda found: BAR.sub(HIDDEN_BAR, found[0]), row)


def hide_inner_bars(text: str) -> str:
    if "|" not in text:
        return text
    rows, columns = text.split("\n"), 0
    for number, row in enumerate(rows):
        if "|" not in row:
            columns = 0
        elif columns:
            rows[number] = hidden_in_row(row, columns)
        elif number and RULE_UNDER_HEADER.match(row):
            columns = count_cells(row)
            rows[number - 1] = hidden_in_row(rows[number - 1], columns)
    return "\n".join(rows)


def with_bars(text: str) -> str:
    return text.replace(HIDDEN_BAR, "|")
