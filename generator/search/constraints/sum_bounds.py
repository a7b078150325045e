"""Rules out the values that would make a sum too large or too small, whatever the other variables take."""

from functools import lru_cache
from math import inf

from generator.rules.constraints.bits import BitFields, bits_of
from generator.rules.constraints.sums import Sum

REMEMBERED = 5_000


class Part:
    """What one variable adds."""

    def __init__(self, fields: BitFields, variable: int, amounts: list[int]) -> None:
        self.mask, self.amounts = fields.masks[variable], dict(zip(fields.choices[variable], amounts, strict=True))
        self.span, self.outside = lru_cache(REMEMBERED)(self._span), lru_cache(REMEMBERED)(self._outside)

    def _span(self, left: int) -> tuple[int, int]:
        amounts = [self.amounts[choice] for choice in bits_of(left)]
        return min(amounts), max(amounts)

    def _outside(self, least: float, most: int) -> int:
        return sum(1 << choice for choice, amount in self.amounts.items() if not least <= amount <= most)


class SumBounds:
    def __init__(self, fields: BitFields, total: Sum) -> None:
        self.constant, self.is_exact = total.constant, total.is_exact
        self.parts = [Part(fields, variable, amounts) for variable, amounts in total.parts.items()]

    def ruled_out(self, remaining: int) -> int:
        """Every variable must still have a value. Where the sum cannot be met, one of them loses them all."""
        spans = [part.span(remaining & part.mask) for part in self.parts]
        lows, highs = zip(*spans, strict=True)
        # How far above its lowest amount any one part may be, and how far below its highest.
        may_rise, may_fall = -self.constant - sum(lows), self.constant + sum(highs) if self.is_exact else inf
        if may_rise < 0 or may_fall < 0:
            return self.parts[0].mask
        gone, slack = 0, min(may_rise, may_fall)
        for part, (low, high) in zip(self.parts, spans, strict=True):
            if high - low > slack:
                gone |= part.outside(max(low, high - may_fall) if self.is_exact else low, min(high, low + may_rise))
        return gone
