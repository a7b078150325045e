"""What a fenced block holds."""

import re

from markdown_it.tree import SyntaxTreeNode

from generator.diagnostics import error
from generator.markup.blocks import Blocks, rows_of
from generator.markup.slots import PuzzleBlock
from generator.markup.source import PageText

# The language comes first in `python title="x"`, `python:file.py`, `{.python}` and `python{1,3}`.
LANGUAGE = re.compile(r"\s*\{?\s*\.?([^\s`{}:,]*)")


def language_of(fence: SyntaxTreeNode) -> str:
    found = LANGUAGE.match(fence.info)
    return found[1].lower() if found else ""


def lines_of(fence: SyntaxTreeNode) -> list[str]:
    return fence.content.removesuffix("\n").split("\n") if fence.content else []


def is_closed(fence: SyntaxTreeNode) -> bool:
    return len(rows_of(fence)) == len(lines_of(fence)) + 2


def how_to_close(fence: SyntaxTreeNode) -> str:
    return f"end it with a line of {fence.markup}, and indent every line of it as far as the first"


def typed_text(fence: SyntaxTreeNode, page: PageText) -> str:
    """With the author's own spaces, some of which the parser was given as plain ones."""
    typed_rows = page.rows[rows_of(fence).start + 1 : rows_of(fence).stop]
    return "\n".join(
        typed[len(typed) - len(line) :] if not typed.isascii() and len(line) <= len(typed) else line
        for line, typed in zip(lines_of(fence), typed_rows, strict=False)
    )


def is_puzzle(node: SyntaxTreeNode) -> bool:
    return node.type == "fence" and language_of(node) == "puzzle"


def puzzle_block(fence: SyntaxTreeNode, page: PageText) -> PuzzleBlock:
    row = rows_of(fence).start
    column = page.rows[row].find(fence.markup)
    if not is_closed(fence):
        raise error("this `puzzle` block is never closed", page.place(row, column), how_to_close(fence))
    return PuzzleBlock(page.place(row + 1, column), text=None, is_block=True, source=typed_text(fence, page) + "\n")


def puzzle_blocks(blocks: Blocks) -> list[PuzzleBlock]:
    return [puzzle_block(node, blocks.page) for node in blocks.tree.walk() if is_puzzle(node)]
