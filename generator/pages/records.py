"""What is known of a page once it is rendered. Templates see these fields, and the cache holds them."""

from decimal import Decimal

from msgspec import Struct

from generator.figures.shared.records import TreeLink


class RunCell(Struct, frozen=True):
    """A run, as the index's table of every method shows it."""

    name: str  # empty if it is the method's own
    outcome: str
    optimal: bool | None
    cost: int | Decimal | None
    visited: int


class PuzzleCard(Struct, frozen=True):
    """What the index and the review page show of a puzzle. The students' edition has only the first three."""

    id: str | None
    kind: str
    picture: str  # SVG
    verdict: str = ""
    states: int | None = None
    runs_by_method: dict[str, RunCell] = {}
    trees: list[TreeLink] = []
