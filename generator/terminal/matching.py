"""What `build-site match` prints."""

from collections.abc import Iterator, Sequence

from generator.diagnostics import error, printable
from generator.puzzles.block import Puzzle
from generator.search.match import Match, MatchReport, match
from generator.terminal.messages import counted
from generator.terminal.typed_order import read_order

LISTED_MATCHES = 3


def match_order(puzzle: Puzzle, written: str) -> str:
    if not puzzle.has_moves:
        help = "to compare with an answer key, try its settings with `build-site solve --trace`"
        raise error("`match` is for puzzles with moves", puzzle.source.place, help)
    order = read_order(puzzle, written)
    report = match(puzzle.program, order)
    return "\n".join(map(printable, _matches(report) if report.matches else _first_difference(report, order)))


def _matches(report: MatchReport) -> Iterator[str]:
    heading = (
        "These visit the states in that order" if report.whole else "None ends there, but these begin in that order"
    )
    yield f"{heading} (a setting that is not named makes no difference):"
    for method in _methods_of(report.matches):
        ways = [each.settings for each in report.matches if each.method == method]
        for settings in ways[:LISTED_MATCHES]:
            parts = [f"{name}: {_as_typed(values)}" for name, values in settings.items()]
            yield f"  {method}: {{{', '.join(parts)}}}" if parts else f"  {method}, with any settings"
        if len(ways) > LISTED_MATCHES:
            yield f"  {method}: and {counted(len(ways) - LISTED_MATCHES, 'other combination')}"


def _first_difference(report: MatchReport, order: Sequence[str]) -> Iterator[str]:
    step = report.explained
    when = f"After {', '.join(order[:step])}" if step else "At that step"
    yield f"No method explains step {step + 1}, which visits {order[step]}. {when}:"
    for state, matches in report.expected.items():
        methods = ", ".join(_methods_of(matches))
        yield f"  the search would end under {methods}" if state is None else f"  {state} was expected by {methods}"


def _methods_of(matches: Sequence[Match]) -> list[str]:
    return list(dict.fromkeys(each.method for each in matches))


def _as_typed(values: Sequence[object]) -> str:
    first = values[0]
    if len(values) > 3 and isinstance(first, int) and list(values) == list(range(first, first + len(values))):
        return f"{first} to {values[-1]}"
    return " | ".join(str(value).lower() if isinstance(value, bool) else str(value) for value in values)
