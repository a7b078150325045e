"""Fills a page's slots: reads its puzzles, works out its live values, and asks for its figures."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from generator.diagnostics import ContentError, Place, Problems, error
from generator.figures.shared.records import FigureCall
from generator.markup.dialects import template_syntax
from generator.markup.slots import LiveValue, PuzzleBlock, Slot
from generator.pages.cached_puzzle import CachedPuzzle
from generator.pages.context import PageContext
from generator.pages.expressions import evaluate
from generator.pages.live_names import RESERVED, FigureRequest, LivePuzzle, PageNames, Withheld
from generator.pages.page_figures import PageFigures, show
from generator.pages.records import PuzzleCard
from generator.pages.sections import Sections

BLANK = '<span class="blank">\u2007\u2007\u2007\u2007</span>'
ID_LINE = re.compile(r"(?im)^ *id *: *(\w*)")
CHECK_OF_VERDICT = re.compile(r"\s*check\s*\(.*?(?:(\w+)\.)?best\.solvable")


class SlotFiller:
    def __init__(self, page_address: str, context: PageContext, problems: Problems) -> None:
        self.context, self.problems = context, problems
        self.figures = PageFigures(page_address)
        self.puzzles: dict[PuzzleBlock, CachedPuzzle] = {}  # those without errors
        self._cards: dict[CachedPuzzle, PuzzleCard] = {}  # of those that are shown
        self._calls: dict[CachedPuzzle, dict[Slot, FigureCall]] = {}
        self._verdicts_shown: set[CachedPuzzle] = set()  # or checked

    def fill(self, slots: list[Slot]) -> set[str]:
        """Returns the ids that the figures use."""
        sections = Sections(slots)
        values = [slot for slot in slots if isinstance(slot, LiveValue)]
        for block in sections.puzzles:
            self._read_puzzle(block)
        for block in self._asked_about(values, sections):
            self._solve(block)
        self._check_ids()
        self._evaluate(values, sections)
        # One at a time, since a puzzle's runs may be large. Those that no value asked about are solved only now.
        for number, (block, puzzle) in enumerate(list(self.puzzles.items()), 1):
            self._solve(block)
            if puzzle in self._cards:
                self._draw_figures(block, number, sections)
            puzzle.put_away()
        return self.figures.ids

    def cards(self) -> list[PuzzleCard]:
        shown = [puzzle for puzzle in self.puzzles.values() if puzzle in self._cards]
        return [replace(self._cards[puzzle], trees=self.figures.trees[puzzle]) for puzzle in shown]

    @contextmanager
    def _at(self, place: Place) -> Iterator[None]:
        """Gathers errors. Those that have no place of their own take this one."""
        with self.problems.gather():
            try:
                yield
            except ContentError as failure:
                moved = (
                    each._replace(line=place.line, column=place.column) if each.line == 1 and not each.path else each
                    for each in failure.diagnostics
                )
                raise ContentError(*moved) from None

    def _read_puzzle(self, block: PuzzleBlock) -> None:
        with self._at(block.place):
            puzzle = CachedPuzzle(block.source, block.place, self.context)
            self.problems += puzzle.warnings
            self.puzzles[block] = puzzle
            self._calls[puzzle] = {block: FigureCall("play")}

    def _asked_about(self, values: list[LiveValue], sections: Sections) -> list[PuzzleBlock]:
        nearest = {sections.nearest_puzzle(value) for value in values}
        words = {word for value in values for word in re.findall(r"\w+", value.source)}
        return [block for block, puzzle in self.puzzles.items() if block in nearest or puzzle.names.id in words]

    def _solve(self, block: PuzzleBlock) -> None:
        if block.is_withheld:
            return
        puzzle = self.puzzles[block]
        with self._at(block.place):
            self._cards[puzzle] = puzzle.card()
        if puzzle not in self._cards:
            del self.puzzles[block]

    def _check_ids(self) -> None:
        taken = {*RESERVED, *(run for puzzle in self.puzzles.values() for run in puzzle.names.runs)}
        for block, puzzle in self.puzzles.items():
            if (name := puzzle.names.id) in taken:
                written = ID_LINE.search(block.source)
                line = block.place.line + (block.source.count("\n", 0, written.end()) if written else 0)
                message, place = f"`{name}` already means something on this page", Place(line, block.place.column)
                self.problems += error(message, place, "give this puzzle another id").diagnostics
            elif name:
                taken.add(name)

    def _evaluate(self, values: list[LiveValue], sections: Sections) -> None:
        live = {block: LivePuzzle(puzzle) for block, puzzle in self.puzzles.items()}
        by_id = {each.puzzle.names.id: each for each in live.values() if each.puzzle.names.id}
        broken = [block for block in sections.puzzles if block not in live]
        broken_ids = {found[1] for block in broken if (found := ID_LINE.search(block.source))}
        for value in values:
            nearest = sections.nearest_puzzle(value)
            # An expression about a puzzle that has errors would only repeat them.
            if nearest not in broken and broken_ids.isdisjoint(re.findall(r"\w+", value.source)):
                with self._at(value.place):
                    self._show_value(value, PageNames(live[nearest] if nearest else None, by_id))

    def _show_value(self, value: LiveValue, names: PageNames) -> None:
        try:
            result = evaluate(value.source, names)
        except Withheld:
            if not re.match(r"\s*check\s*\(", value.source):
                value.html, value.text = BLANK, "____"
            return
        except ContentError:
            if cause := template_syntax(value.source, value.place):
                raise ContentError(cause) from None
            raise
        if (claim := CHECK_OF_VERDICT.match(value.source)) and (checked := names.by_id.get(claim[1], names.nearest)):
            self._verdicts_shown.add(checked.puzzle)
        if isinstance(result, str):
            value.show_text(result)
        elif isinstance(result, FigureRequest):
            value.text = None
            self._calls[result.puzzle][value] = result.call

    def _draw_figures(self, block: PuzzleBlock, number: int, sections: Sections) -> None:
        puzzle, is_explained = self.puzzles[block], False

        def draw(call: FigureCall, slot: Slot, anchor: Slot) -> None:
            """`anchor` gives the figure its section, and its errors their place."""
            nonlocal is_explained
            with self._at(anchor.place):
                drawn = self.figures.draw(FigureRequest(puzzle, call), number)
                show(drawn, slot, sections.heading_level_at(anchor))
                is_explained |= drawn.replaces_explanation
                if call.name == "verdict" or any(each.id.endswith("-verdict") for each in drawn.sections):
                    self._verdicts_shown.add(puzzle)

        for slot, call in self._calls[puzzle].items():
            # The block is itself the player, and its board is not drawn again in the same section.
            if call == FigureCall("play") and slot is not block and sections.share_heading(slot, block):
                slot.is_block = True
            else:
                draw(call, slot, slot)
        closing = self._closing_figure(puzzle, is_explained)
        # A fold has no heading of its own, so under a later one it would seem to be about something else.
        if closing and (gap := sections.gap_after(block, nearest=closing.name == "verdict")):
            draw(closing, gap, block)

    def _closing_figure(self, puzzle: CachedPuzzle, is_explained: bool) -> FigureCall | None:
        """The standard explanation. Without it, a “no solution” that the page does not check gets its evidence."""
        if puzzle.names.explain and not is_explained:
            return FigureCall("explain")
        if self._cards[puzzle].solvable is not False or puzzle in self._verdicts_shown:
            return None
        return FigureCall("verdict", named_values=(("folded", True),))
