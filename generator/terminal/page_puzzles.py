"""The puzzles of one page, for the commands that build nothing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from generator.addresses import default_address
from generator.data_files import folder_of
from generator.diagnostics import Problems, error, errors_in, located, suggest
from generator.language import speaking
from generator.markup.blocks import read_blocks
from generator.markup.fences import puzzle_blocks
from generator.markup.source import PageText
from generator.pages.front_matter import read_front_matter
from generator.pages.page_file import split_page
from generator.pages.variants import solve_variant
from generator.project import Project, content_folder_of, settings_of
from generator.puzzles.block import BlockSource, Puzzle
from generator.terminal.messages import show_problems
from generator.text_files import read_file


@contextmanager
def puzzles_in(file: Path, variant: int = 1) -> Iterator[list[Puzzle]]:
    """A page's puzzles, in its language. Errors raised while they are in use are given the file's name too."""
    content, problems = content_folder_of(file), Problems()
    project = Project(content, settings_of(content, problems))
    problems.raise_any()
    text, folder = read_file(file, str), folder_of(file, content)
    with errors_in(file, text):
        keys, body, first_line = split_page(text)
        front = read_front_matter(keys, default_address(file.name), problems)
        with speaking(front.lang or project.settings.lang, project.templates):
            puzzles = []
            for block in puzzle_blocks(read_blocks(PageText(body, first_line), project.settings.unsafe_html)):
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
