"""Exact fractions as the decimals that a page prints."""

from decimal import Decimal
from fractions import Fraction

MOST_EXACT_PLACES = 60


def as_decimal(number: Fraction) -> Decimal:
    """Exact where the digits end, and otherwise rounded."""
    places = next((n for n in range(MOST_EXACT_PLACES) if not 10**n % number.denominator), None)
    if places is not None:
        return Decimal(f"{round(number * 10**places)}e-{places}")
    return rounded(number)


def rounded(number: Fraction) -> Decimal:
    """To two places, or three figures if that is more.

    A rounded number never ends in 0, so it cannot pass for a rounder one: 99.99966… is 99.9997, not 100.
    """
    places = 2
    if 0 < abs(number) < 1:
        places += len(str(number.denominator // abs(number.numerator)))
    while (digits := round(number * 10**places)) % 10 == 0 and digits != number * 10**places:
        places += 1
    return Decimal(f"{digits}e-{places}")
