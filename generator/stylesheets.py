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


class Colour(NamedTuple):
    hex: str
    opacity: float = 1


def read_rules(css: str) -> list[Rule]:
    """Those that hold on any screen, and those of dark mode."""
    return list(_rules(tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True), False, False))


def _rules(nodes: Iterable[Any], is_dark: bool, is_optional: bool) -> Iterator[Rule]:
    for node in nodes:
        if node.type == "qualified-rule":
            yield Rule(_between_commas(node.prelude), read_declarations(node.content), is_dark, is_optional)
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


def _between_commas(tokens: Iterable[Any]) -> list[str]:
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


@lru_cache(maxsize=1024)
def read_colour(text: str) -> Colour | None:
    """None for anything else, such as `none`."""
    if found := re.fullmatch(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", text.lower()):
        digits = found[1] if len(found[1]) > 4 else "".join(digit * 2 for digit in found[1])
        return Colour(f"#{digits[:6]}", round(int(digits[6:] or "ff", 16) / 255, 3))
    return None if text in ("", "none") else _worked_out(text)


def _worked_out(text: str) -> Colour | None:
    from coloraide import Color  # slow to load, and the packaged trees do not need it

    call = tinycss2.parse_one_component_value(text)
    function = call.lower_name if call.type == "function" else ""
    try:
        if function == "light-dark":
            return read_colour(_between_commas(call.arguments)[0])
        if function == "color-mix":
            colour = _mixed(*_between_commas(call.arguments))
        elif function in ("oklch", "oklab", "lch", "lab") and _words(call.arguments)[0].serialize() == "from":
            colour = _relative(function, *_words(call.arguments)[1:])
        else:
            colour = Color(text)
    except (ValueError, TypeError, LookupError):  # a browser too passes over a value that it cannot read
        return None
    return read_colour(colour.convert("srgb").to_string(hex=True, fit="clip"))


def _mixed(space: str, first: str, second: str) -> Any:
    from coloraide import Color

    colours, shares = [], []
    for part in (first, second):
        share = re.search(r"^([\d.]+)%|([\d.]+)%$", part)
        if not (colour := read_colour(re.sub(r"^[\d.]+%|[\d.]+%$", "", part).strip())):
            raise ValueError(part)
        colours.append(Color(colour.hex).set("alpha", colour.opacity))
        shares.append(float(share[1] or share[2]) / 100 if share else None)
    of_first = shares[0] if shares[0] is not None else 0.5 if shares[1] is None else 1 - shares[1]
    return colours[0].mix(colours[1], 1 - of_first, space=space.removeprefix("in").strip())


def _relative(space: str, origin: Any, *channels: Any) -> Any:
    """As in `oklch(from red min(l, 0.5) c h)`."""
    from coloraide import Color

    if len(channels) != 3 or not (start := read_colour(origin.serialize())):
        raise ValueError(origin)
    values = dict(zip(space.removeprefix("ok"), Color(start.hex).convert(space).coords(nans=False), strict=True))
    return Color(space, [_channel(each, values) for each in channels], start.opacity)


def _channel(token: Any, values: Mapping[str, float]) -> float:
    if token.type == "function":
        choose = {"min": min, "max": max}[token.lower_name]
        return choose(_channel(each, values) for each in _words(token.arguments))
    return values[token.lower_value] if token.type == "ident" else float(token.serialize())


def _words(tokens: Iterable[Any]) -> list[Any]:
    return [token for token in tokens if token.type != "whitespace" and token != ","]
