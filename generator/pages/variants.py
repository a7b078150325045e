"""Draws a block's variants. The Kth is the Kth draw that is new and meets `where`, however many are asked for."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from generator import language, limits
from generator.data_files import are_unchanged
from generator.diagnostics import ContentError
from generator.puzzles.block import BlockSource, Puzzle, read_puzzle
from generator.puzzles.results import Results, Watcher, results_of
from generator.puzzles.starts import Starts

if TYPE_CHECKING:
    from generator.pages.where import Miss

# In the units of `limits.DRAWING_WORK`, which are about one visit each.
WORK_OF_A_DRAW, WORK_OF_READING, WORK_OF_A_MOVE = 150, 800, 40
# However much they cost, so many draws are tried.
FEWEST_DRAWS = 8
# With `start: any`, so many combinations of the other values are in turn at once. Each holds its survey.
SURVEYS_HELD = 12


def solve_variant(source: BlockSource, seed: str, variant: int, watcher: Watcher | None = None) -> Results:
    """A block without `vary` is the same in every variant."""
    puzzle = read_puzzle(source)
    if not puzzle.vary:
        return results_of(puzzle, watcher)
    folder = _draws_of(source, seed, language.current()).block.source.folder
    if folder and not are_unchanged(folder.content, folder.digests):
        _draws_of.cache_clear()
    drawn = _draws_of(source, seed, language.current()).variant(variant, watcher)
    # What is worked out for a page is not kept with the draws.
    return results_of(drawn.puzzle, watcher, drawn.origin)


@lru_cache(maxsize=4)
def _draws_of(source: BlockSource, seed: str, _language: str) -> "Draws":
    """The variants of a page share their search, and their survey."""
    return Draws(read_puzzle(source), seed)


class Draws:
    def __init__(self, block: Puzzle, seed: str) -> None:
        assert block.vary
        self.block, self.vary, self.seed = block, block.vary, f"{seed} {block.id or ''}"
        # It loads Jinja, which `solve` needs for nothing else.
        from generator.pages.where import Where

        self.where = Where(block.keys["where"]) if "where" in block.keys else None
        self.found: list[Results] = []
        self.failure: ContentError | None = None
        self._draws, self._seen = self._all_draws(), set[str]()
        self._first_error: ContentError | None = None
        self._nearest: tuple[Miss, str] | None = None
        self._tried = self._work = 0

    def variant(self, number: int, watcher: Watcher | None) -> Results:
        while len(self.found) < number and not self.failure:
            try:
                self._find_another(watcher)
            except ContentError as failure:
                self.failure = failure
        if self.failure and len(self.found) < number:
            raise self.failure
        return self.found[number - 1]

    def _find_another(self, watcher: Watcher | None) -> None:
        self._tried = self._work = 0
        for results in self._draws:
            self._tried += 1
            if results and self._is_new(results) and self._suits(results):
                self.found.append(results_of(results.puzzle, None, results.origin))
                return
            self._work += WORK_OF_A_DRAW + (results.work_done if results else 0)
            if watcher:
                watcher("draws", self._tried)
            if self._work > limits.DRAWING_WORK and self._tried >= FEWEST_DRAWS:
                raise self._giving_up(is_certain=False)
        raise self._giving_up(is_certain=True)

    def _is_new(self, results: Results) -> bool:
        is_new = (drawn := results.puzzle.drawn_values) not in self._seen
        self._seen.add(drawn)
        return is_new

    def _suits(self, results: Results, by_distance_only: bool = False) -> bool:
        results.proof_nodes = min(results.proof_nodes, limits.DRAWING_WORK)
        miss = self.where and self.where.miss(results, by_distance_only)
        if miss and (not self._nearest or miss[:2] > self._nearest[0][:2]):
            self._nearest = miss, results.puzzle.drawn_values
        return not miss

    def _all_draws(self) -> Iterator[Results | None]:
        """None for values that make no puzzle, such as a start that does not fit its jugs."""
        if not self.vary.any_start:
            yield from self._combinations()
            return
        combinations, in_turn = self._combinations(), deque[Iterator[Results]]()
        while True:
            if len(in_turn) < SURVEYS_HELD and (own := next(combinations, False)) is not False:
                if not isinstance(own, Results):
                    yield None
                    continue
                in_turn.appendleft(Starts(own, self.seed).shuffled(lambda each: self._suits(each, True)))
                self._work += own.work_done if self.vary.options else 0
            if not in_turn:
                return
            if results := next(starts := in_turn.popleft(), None):
                in_turn.append(starts)
            yield results

    def _combinations(self) -> Iterator[Results | None]:
        for index in self.vary.shuffled(self.seed):
            self._work += WORK_OF_READING
            try:
                results = results_of(self.block.with_values(self.vary.values(index), are_drawn=True))
                self._work += WORK_OF_A_MOVE * len(results.program.moves)
            except ContentError as failure:
                self._first_error = self._first_error or failure
                yield None
            else:
                yield results

    def _giving_up(self, is_certain: bool) -> ContentError:
        if self._first_error and not self._seen and not self._nearest:
            return self._first_error
        puzzles = f"{len(self.found):,} different puzzle{'' if len(self.found) == 1 else 's'}"
        if not self.where or not self._nearest:
            message = f"`vary` gives only {puzzles}" if is_certain else f"`vary` gave {puzzles}, and then only repeats"
            return self.vary.field.error(message, "widen its ranges, or ask for fewer variants")
        if is_certain:
            verdict = f"`where` is met by only {puzzles}" if self.found else "no puzzle that `vary` gives meets `where`"
        else:
            after = f"after {puzzles}, " if self.found else ""
            verdict = f"{after}none of {self._tried:,} draws met `where`, so the search stopped"
        miss, values = self._nearest
        nearest = f"the nearest miss, `{values}`, fails `{miss.part}`"
        help = "loosen the condition or widen `vary`" + (", or ask for fewer variants" if self.found else "")
        return self.where.field.error(
            f"{verdict}; {nearest}" + (f": it comes to {miss.found}" if miss.found else ""), help
        )
