"""`build-site solve` and `build-site match`."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from generator.addresses import default_address
from generator.data_files import folder_of
from generator.diagnostics import Problems, error, errors_in, located, printable, suggest
from generator.language import speaking
from generator.markup.blocks import read_blocks
from generator.markup.fences import puzzle_blocks
from generator.markup.source import PageText
from generator.pages.front_matter import read_front_matter
from generator.pages.page_file import split_page
from generator.pages.variants import solve_variant
from generator.project import SETTINGS_FILE, Project, content_folder_of, read_file, settings_of
from generator.puzzles.block import BlockSource, Puzzle
from generator.puzzles.results import results_of
from generator.records import dumps
from generator.search.match import Match, match
from generator.terminal.messages import columns, counted, show_problems

LISTED_STATES = 40
LISTED_MATCHES = 3
SAMPLED_STATES = 2_000


@contextmanager
def puzzles_in(file: Path, variant: int = 1) -> Iterator[list[Puzzle]]:
    """A page's puzzles, in its language. Errors raised while they are in use are given the file's name too."""
    content = next((folder for folder in file.resolve().parents if (folder / SETTINGS_FILE).is_file()), None)
    problems = Problems()
    lang = settings_of(content, problems).lang if content else "en"
    problems.raise_any()
    text, folder = read_file(file, str), folder_of(file, content_folder_of(file.parent.resolve() / file.name))
    with errors_in(file, text):
        keys, body, first_line = split_page(text)
        front = read_front_matter(keys, default_address(file.name), problems)
        with speaking(front.lang or lang, content and Project(content).templates):
            puzzles = []
            for block in puzzle_blocks(read_blocks(PageText(body, first_line))):
                with problems.gather():
                    source = BlockSource(block.source, block.place.line, block.place.column - 1, folder)
                    puzzles.append(solve_variant(source, front.seed, variant).puzzle)
            problems.raise_any()
            show_problems(located((each for puzzle in puzzles for each in puzzle.model.warnings), file, text))
            yield puzzles


def puzzle_called(puzzles: Sequence[Puzzle], wanted: str | None) -> Puzzle:
    """By its id or its number. With neither, the first."""
    if not puzzles:
        raise error("this page has no puzzle", help="add a `puzzle` block")
    by_name = {str(number): puzzle for number, puzzle in enumerate(puzzles, 1)}
    by_name |= {puzzle.id: puzzle for puzzle in puzzles if puzzle.id}
    if wanted is not None and wanted not in by_name:
        raise error(f"this page has no puzzle `{wanted}`", help=suggest(wanted, by_name))
    return by_name[wanted or "1"]


def as_program(puzzles: Sequence[Puzzle], run: str, watcher: Callable[[str, int], None] | None) -> str:
    """`run` is the run of that name in the first puzzle that has one, or is written as on a page: `small.astar`."""
    from generator.puzzles.programs import Programs

    runs = {name: (puzzle, name) for puzzle in reversed(puzzles) for name in puzzle.strategies}
    by_id = {f"{puzzle.id}.{name}": (puzzle, name) for puzzle in puzzles if puzzle.id for name in puzzle.strategies}
    if (found := runs.get(run) or by_id.get(run)) is None:
        help = suggest(run, [*runs, *by_id]) if runs else "add a `puzzle` block with `strategies`"
        raise error(f"there is no run `{run}` here", help=help)
    puzzle, name = found
    return Programs(results_of(puzzle, watcher)).source(name).rstrip()


def as_json(puzzles: Sequence[Puzzle], trace: bool, watcher: Callable[[str, int], None] | None) -> str:
    return dumps({"puzzles": [results_of(puzzle, watcher).summary(with_order=trace) for puzzle in puzzles]})


def as_text(puzzle: Puzzle, trace: bool, watcher: Callable[[str, int], None] | None) -> str:
    if not puzzle.has_moves:
        from generator.terminal.constraint_text import as_text as constraint_text

        return constraint_text(puzzle, trace, watcher)
    from generator.figures.shared import tables, verdicts
    from generator.figures.shared.context import context_of
    from generator.figures.shared.evidence import Finding, evidence

    context = context_of(results := results_of(puzzle, watcher))

    def chain(states: Sequence[tuple[int, ...]], arrow: str, most: int) -> str:
        return printable(arrow.join(map(results.program.text, states[:most]))) + (
            f"{arrow}…" if len(states) > most else ""
        )

    parts = [
        f"{puzzle.id or puzzle.kind} (line {puzzle.source.first_line - 1}): "
        f"{verdicts.headline(context)} {verdicts.grounds(context)}"
    ]
    if puzzle.drawn_values:
        parts.append(printable(f"Drawn: {puzzle.drawn_values}"))
    if results.best.route:
        parts.append(chain(results.best.route.states, " → ", LISTED_STATES))
    if found := evidence(context):
        texts = enumerate(map(results.program.text, found.positions))
        positions = [Finding("" if row else found.positions_label, text) for row, text in texts]
        parts.append(columns([*found.findings, *positions], left=2))
    if puzzle.strategies:
        table = tables.comparison(context)
        parts.append(columns([table.columns, *([cell.text for cell in row] for row in table.cells)], left=2))
    if trace:
        orders = {name: results.view(name).order() for name in puzzle.strategies}
        parts += [f"{printable(name)}: {chain(order, '; ', len(order))}" for name, order in orders.items()]
    return "\n\n".join(parts)


def _squeezed(text: str) -> str:
    return re.sub(r"\s+", "", text)


def _read_order(puzzle: Puzzle, written: str) -> list[str]:
    """Spaces within a state may be left out."""
    program = puzzle.program
    sample = program.named_states or program.sample(SAMPLED_STATES)
    known = {program.text(state) for state in sample}
    comma = "" if any(", " in text for text in known) else r"|, " if any("," in text for text in known) else "|[,、]"
    # Between brackets a comma separates two states, as in `(0, 0), (3, 0)`.
    comma += "" if any(re.search(r"\),? ?\(", text) for text in known) else r"|(?<=\)),?\s*(?=\()"
    parts = (" ".join(part.split()) for part in re.split(rf"[;\n→]|->{comma}", written))
    exact = {program.usual_text(state): program.text(state) for state in sample} | {text: text for text in known}
    bracketed = any(text.startswith("(") for text in known)
    order = [exact.get(part, part if bracketed else part.strip("()")) for part in parts if part]
    if len(order) == 1 and order[0] not in known:
        order = next((parts for parts in (order[0].split(), list(order[0])) if known.issuperset(parts)), order)
    if not order:
        raise error("`--order` names no state", puzzle.source.place, 'write it like --order "S, A, B, G"')
    by_squeezed = {_squeezed(text).casefold(): text for text in sorted(known)}
    if len(by_squeezed) == len(known):
        order = [by_squeezed.get(_squeezed(text).casefold(), text) for text in order]
    for text in order if program.named_states or len(sample) < SAMPLED_STATES else ():
        if text not in known:
            raise error(
                f"`--order` names `{text}`, which is no state of this puzzle",
                puzzle.source.place,
                suggest(text, sorted(known)),
            )
    return order


def _as_typed(values: Sequence[object]) -> str:
    if (
        len(values) > 3
        and isinstance(first := values[0], int)
        and list(values) == list(range(first, first + len(values)))
    ):
        return f"{first} to {values[-1]}"
    return " | ".join(str(value).lower() if isinstance(value, bool) else str(value) for value in values)


def _described(matches: Sequence[Match]) -> list[str]:
    lines = []
    for method in dict.fromkeys(each.method for each in matches):
        ways = [each.settings for each in matches if each.method == method]
        for settings in ways[:LISTED_MATCHES]:
            parts = [f"{name}: {_as_typed(values)}" for name, values in settings.items()]
            lines.append(f"  {method}: {{{', '.join(parts)}}}" if parts else f"  {method}, with any settings")
        if len(ways) > LISTED_MATCHES:
            lines.append(f"  {method}: and {counted(len(ways) - LISTED_MATCHES, 'other combination')}")
    return lines


def match_order(puzzle: Puzzle, written: str) -> str:
    if not puzzle.has_moves:
        help = "to compare with an answer key, try its settings with `build-site solve --trace`"
        raise error("`match` is for puzzles with moves", puzzle.source.place, help)
    order = _read_order(puzzle, written)
    report = match(puzzle.program, order)
    if report.matches:
        heading = (
            "These visit the states in that order" if report.whole else "None ends there, but these begin in that order"
        )
        lines = [f"{heading} (a setting that is not named makes no difference):", *_described(report.matches)]
    else:
        step = report.explained
        lines = [
            f"No method explains step {step + 1}, which visits {order[step]}. "
            + (f"After {', '.join(order[:step])}:" if step else "At that step:")
        ]
        for state, matches in report.expected.items():
            methods = ", ".join(dict.fromkeys(each.method for each in matches))
            lines.append(
                f"  the search would end under {methods}" if state is None else f"  {state} was expected by {methods}"
            )
    return "\n".join(map(printable, lines))
