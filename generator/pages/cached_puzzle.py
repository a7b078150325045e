"""One puzzle's results and figures, cached apart from the prose around them, and worked out only if missing."""

import gc
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from generator import language
from generator.data_files import are_unchanged
from generator.diagnostics import Diagnostic, Place
from generator.figures.shared.records import DrawnFigure, FigureCall, Placement
from generator.pages.context import MAY_READ_FILE, MAY_VARY, PageContext
from generator.pages.figure_files import keep_files
from generator.pages.records import PuzzleCard
from generator.records import key_of, loads

if TYPE_CHECKING:
    from generator.pages.puzzle_solver import PuzzleSolver

# Figures that the page no longer asks for are kept up to this number, since an edit may be undone.
SPARE_FIGURES = 20
# After so many nodes and states, a puzzle leaves enough behind to pay for collecting it.
WORTH_COLLECTING = 100_000


class Leftovers:
    """Runs that only the garbage collector can free. That waits for the next puzzle, since there may be none."""

    are_large = False

    def clear_if_large(self) -> None:
        if self.are_large:
            self.are_large = False
            gc.collect()


LEFTOVERS = Leftovers()


class PuzzleNames(Struct, frozen=True):
    id: str | None
    explain: bool
    runs: list[str]
    is_drawn: bool


class StoredPuzzle(Struct):
    names: PuzzleNames
    warnings: list[Diagnostic]  # as if the block stood at line 0, column 0, since it may move
    card: PuzzleCard | None = None
    summary_json: str = ""  # as `solve --json` prints it, without the routes
    route_parts: dict[str, list[str] | bool | None] = {}
    measures: dict[str, dict[str, str]] = {}
    figures: dict[str, DrawnFigure] = {}
    data_files: dict[str, str] = {}  # the digests of those that all this was worked out from


class CachedPuzzle:
    def __init__(self, text: str, place: Place, context: PageContext) -> None:
        self.text, self.place, self.context = text, place, context
        # A block that draws nothing is solved once for all the variants of its page.
        draw = (context.seed, context.variant or 1) if MAY_VARY.search(text) else None
        edition = (language.current(), context.project.questions, context.figure_fingerprint)
        folder = context.folder.prefix if context.folder and MAY_READ_FILE.search(text) else None
        self.key = key_of("puzzle", text, draw, folder, *edition)
        self._has_news = False
        self._figures_in_use: set[str] = set()
        stored = context.store.get(self.key, StoredPuzzle)
        is_current = stored and are_unchanged(context.project.content, stored.data_files)
        self._stored = stored if stored and is_current else self._newly_read()
        self.names = self._stored.names
        self.warnings = _moved(self._stored.warnings, place.line, place.column)

    def _newly_read(self) -> StoredPuzzle:
        warnings = _moved(self._solver.puzzle.model.warnings, -self.place.line, -self.place.column)
        return StoredPuzzle(self._solver.names(), warnings)

    @cached_property
    def _solver(self) -> "PuzzleSolver":
        # A page whose puzzles are all cached never loads the solver.
        from generator.pages.puzzle_solver import PuzzleSolver

        self._has_news = True
        return PuzzleSolver(self.text, self.place, self.context)

    def card(self) -> PuzzleCard:
        if not self._stored.card:
            LEFTOVERS.clear_if_large()
            self._stored.card = self._solver.card()
        return self._stored.card

    @cached_property
    def summary(self) -> Any:
        self._stored.summary_json = self._stored.summary_json or self._solver.summary_json()
        return loads(self._stored.summary_json)

    def route_part(self, run: str | None, part: str) -> list[str] | bool | None:
        key, parts = ascii((run, part)), self._stored.route_parts
        if key not in parts:
            parts[key] = self._solver.route_part(run, part)
        return parts[key]

    def measure(self, call: FigureCall) -> dict[str, str]:
        key, measures = key_of(call), self._stored.measures
        if key not in measures:
            measures[key] = self._solver.measure(call)
        return measures[key]

    def figure(self, call: FigureCall, placement: Placement) -> DrawnFigure:
        key, figures = key_of(call, placement), self._stored.figures
        if key not in figures:
            figures[key] = self._newly_drawn(call, placement)
        self._figures_in_use.add(key)
        return figures[key]

    def _newly_drawn(self, call: FigureCall, placement: Placement) -> DrawnFigure:
        LEFTOVERS.clear_if_large()
        figure, files = self._solver.figure(call, placement)
        if not files:
            return figure
        key = key_of("files", self.key, call, placement, self._solver.data_files())
        keep_files(self.context.store, key, files)
        return replace(figure, files_key=key)

    @property
    def data_files(self) -> dict[str, str]:
        """Once it is saved."""
        return self._stored.data_files

    def save(self) -> None:
        if not self._has_news:
            return
        self._stored.data_files = self._solver.data_files() | self._stored.data_files
        spare = [key for key in self._stored.figures if key not in self._figures_in_use]
        for key in spare[:-SPARE_FIGURES]:
            del self._stored.figures[key]
        self.context.store.put(self.key, self._stored)

    def put_away(self) -> None:
        """Saves what was worked out, and lets go of the survey and the runs."""
        if not self._has_news:
            return
        self.save()
        LEFTOVERS.are_large |= self._solver.results.work_done > WORTH_COLLECTING
        del self._solver
        self._has_news = False


def _moved(warnings: Iterable[Diagnostic], lines: int, columns: int) -> list[Diagnostic]:
    """Those in a data file stay where they are."""
    return [
        each if each.path else each._replace(line=each.line + lines, column=each.column + columns) for each in warnings
    ]
