"""Reads the site's style sheets, and makes their values literal, for programs that know less CSS than a browser."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2

# Most computers have one of these. Outside a browser, `sans-serif` alone may find no font.
COMMON_FONTS = ("Helvetica Neue", "Arial", "DejaVu Sans", "Liberation Sans", "Noto Sans", "FreeSans")
# Without these, resvg takes the first font that has the characters, which may be a Chinese one.
JAPANESE_FONTS = ("Hiragino Sans", "Yu Gothic", "Noto Sans CJK JP", "Noto Sans JP")
DARK = re.compile(r"prefers-color-scheme\s*:\s*dark")
ANY_LIGHT_SCREEN = re.compile(r"@layer.*|@media(?:\s|only|screen|all|and|\(\s*prefers-color-scheme\s*:\s*light\s*\))*")
TEST_OF_COLOUR = re.compile(r"@supports\s*\(\s*color\s*:")
INNERMOST_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:(?!var\()[^()]|\((?:(?!var\()[^()])*\))*))?\)")
FONT = re.compile(r"(?P<before>.*?)(?P<size>[\d.]+(?:px|pt|r?em))(?:\s*/\s*\S+)?\s+(?P<family>.+)")
MOST_NESTED = 20


class Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool = False


class Rule(NamedTuple):
    selectors: list[str]
    declarations: list[Declaration]
    is_dark: bool = False  # it holds only in dark mode
    is_optional: bool = False  # it holds only in a program that can work its colours out


def read_rules(css: str) -> list[Rule]:
    """Those that hold on any screen, and those of dark mode."""
    return list(_rules(tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True), False, False))


def _rules(nodes: Iterable[Any], is_dark: bool, is_optional: bool) -> Iterator[Rule]:
    for node in nodes:
        if node.type == "qualified-rule":
            yield Rule(between_commas(node.prelude), read_declarations(node.content), is_dark, is_optional)
        elif node.type == "at-rule" and node.content:
            opening = f"@{node.lower_at_keyword} {tinycss2.serialize(node.prelude)}"
            is_for_dark, tests_colour = bool(DARK.search(opening)), bool(TEST_OF_COLOUR.match(opening))
            if is_for_dark or tests_colour or ANY_LIGHT_SCREEN.fullmatch(opening):
                inner = tinycss2.parse_rule_list(node.content, True, True)
                yield from _rules(inner, is_dark or is_for_dark, is_optional or tests_colour)


def read_declarations(source: Any) -> list[Declaration]:
    return [
        Declaration(node.name, tinycss2.serialize(node.value).strip(), node.important)
        for node in tinycss2.parse_blocks_contents(source, skip_comments=True)
        if node.type == "declaration"
    ]


def between_commas(tokens: Iterable[Any]) -> list[str]:
    parts = [""]
    for token in tokens:
        if token == ",":
            parts.append("")
        else:
            parts[-1] += token.serialize()
    return [part.strip() for part in parts]


def without_variables(value: str, variables: Mapping[str, str]) -> str:
    for _depth in range(MOST_NESTED):
        if "var(" not in value:
            return value
        value = INNERMOST_VARIABLE.sub(lambda found: variables.get(found[1], (found[2] or "").strip()), value)
    return ""  # as in a browser, variables that name each other have no value


def font_parts(shorthand: str) -> dict[str, str]:
    if not (found := FONT.match(shorthand)):
        return {}
    weight = re.search(r"\b(?:\d00|bold)\b", found["before"])
    return {
        "font-style": "italic" if "italic" in found["before"] else "normal",
        "font-weight": weight[0] if weight else "400",
        "font-size": found["size"],
        "font-family": found["family"],
    }


@lru_cache(maxsize=64)
def with_common_fonts(family: str, lang: str = "") -> str:
    names = [name.strip(" \"'") for name in family.split(",")]
    if lang.partition("-")[0] == "ja" and names[0] == "system-ui":
        names[1:1] = JAPANESE_FONTS
    if names[-1] == "sans-serif":
        names[-1:] = [*COMMON_FONTS, "sans-serif"]
    return ", ".join(f"'{name}'" if " " in name else name for name in dict.fromkeys(names))
