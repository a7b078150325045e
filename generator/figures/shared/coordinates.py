"""Numbers as a drawing writes them. The same few come up thousands of times, and a float is slow to write."""

from functools import lru_cache


@lru_cache(maxsize=1 << 14)
def short(number: float) -> str:
    return f"{number:g}"
