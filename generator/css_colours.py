"""Works out a colour of CSS, for programs that know only `#rrggbb`."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2

from generator.stylesheets import between_commas


class Colour(NamedTuple):
    hex: str
    opacity: float = 1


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
            return read_colour(between_commas(call.arguments)[0])
        if function == "color-mix":
            colour = _mixed(*between_commas(call.arguments))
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
    of_first, of_second = shares
    if of_first is None:
        of_first = 0.5 if of_second is None else 1 - of_second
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
