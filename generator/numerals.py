"""How an author's numbers are read, in every kind. What the page's language could read two ways is an error.

A point for decimals, with `,`, `_` or a space between thousands, is understood on every page. Where the language has
a decimal comma, its own way is understood too.
"""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import cache

from generator import language, limits
from generator.diagnostics import ContentError, Place, error

EXPONENT = r"(?:[eE][-+]?\d{1,3})?"
WITH_POINT = re.compile(rf"[-+]?(?:(?:[1-9]\d{{0,2}}(?:[,_ ]\d{{3}})+|\d+)(?:\.\d+)?|\.\d+){EXPONENT}", re.ASCII)
WITH_COMMA = re.compile(rf"[-+]?(?:[1-9]\d{{0,2}}(?:[._ ]\d{{3}})+|\d+)(?:,\d+)?{EXPONENT}", re.ASCII)
CODES = re.compile(r"\d{3}(?:[, ]\d{3}){2,}")  # 100 010 001
RAISED = re.compile("[¹²³⁰-₉]")


def plain_digits(text: str) -> str:
    """Full-width and circled digits as plain ones. A power stays raised, or `10²` would be 102."""
    if text.isascii() or RAISED.search(text):
        return text
    return unicodedata.normalize("NFKC", text).replace("−", "-")


@cache
def _has_decimal_comma(code: str) -> bool:
    if code == language.ENGLISH.code:
        return False  # without loading Babel
    from babel.numbers import get_decimal_symbol

    return get_decimal_symbol(code.replace("-", "_")) == ","


def _readings(text: str) -> list[Decimal]:
    found = []
    if WITH_POINT.fullmatch(text):
        found.append(Decimal(re.sub("[,_ ]", "", text)))
    if WITH_COMMA.fullmatch(text) and _has_decimal_comma(language.current()):
        found.append(Decimal(re.sub("[._ ]", "", text).replace(",", ".")))
    return sorted(set(found), reverse=True)


def is_number(text: str) -> bool:
    return _is_digits(text) or bool(_readings(plain_digits(text)))


def _is_digits(text: str) -> bool:
    return text.isascii() and text.isdigit()


def read_number(text: str, place: Place) -> Fraction | None:
    """None if the text is no number."""
    if _is_digits(text) and len(text) <= limits.DIGITS:
        return Fraction(int(text))
    readings = _readings(text := plain_digits(text))
    if not readings:
        return None
    if len(text) > limits.DIGITS:
        raise error(f"this number passes the limit of {limits.DIGITS:,} digits", place, "use a shorter one")
    if len(readings) > 1:
        whole, decimal = map(_spelled_out, sorted(readings, key=abs, reverse=True))
        raise error(
            f"in this page's language, `{text}` could be read in two ways",
            place,
            f"write `{whole}` if the mark separates thousands, or `{decimal}` if it starts the decimals",
        )
    return Fraction(readings[0])


def unmistakable(digits: str) -> str:
    """A number with a decimal point, written so that it reads back: on a Spanish page 1.125 is `1.1250`."""
    return digits + "0" if len(_readings(digits)) > 1 else digits


def _spelled_out(number: Decimal) -> str:
    digits = f"{number:f}"
    return unmistakable(digits.rstrip("0").rstrip(".") if "." in digits else digits)


def could_be_list(text: str) -> bool:
    """Whether a number's groups could be items: `1,500` could be 1 and 500, but nobody lists `000`."""
    return bool(re.search("[, ]", text := plain_digits(text))) and not re.search(r"[, ]0\d", text)


def number_or_list(text: str, place: Place) -> ContentError:
    text = plain_digits(text)
    as_number = " or ".join(f"`{_spelled_out(reading)}`" for reading in _readings(text))
    if not could_be_list(text):
        return error(f"here `{text}` would be split into a list", place, f"write {as_number}")
    as_list = ", ".join(re.split("[, ]", text))
    return error(
        f"`{text}` could be one number or a list",
        place,
        f"write {as_number} for one number, or `{as_list}` for several",
    )


def check_list(text: str, place: Place) -> None:
    """Refuses a list whose commas or spaces may stand inside its numbers, as in `1,500, 2,500` or `1,000,2,000`."""
    text = plain_digits(text).strip()
    if CODES.fullmatch(text):
        return
    runs = re.split(r"[,;]?\s+|[、;]", text)
    for run in runs if len(runs) > 1 else ():
        if "," in run and _readings(run):
            raise number_or_list(run, place)
    separator = "," if "," in text or "、" in text else " "
    if thousands := re.search(rf"(?<![\w.])[1-9]\d{{0,2}}{separator}0\d\d(?!\w)", text, re.ASCII):
        raise number_or_list(thousands[0], place)
