"""A page's blocks and their lines, as markdown-it reads them."""

import re
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from generator import limits
from generator.diagnostics import Place, error
from generator.markup import block_rules, table_cells
from generator.markup.source import PageText

# Spaces that word processors and input methods type, where Markdown wants a plain one.
LEAD = re.compile(r"(?m)^[ \t\xa0]*(?:(?:#{1,6}|[-*+>]|\d+[.)])[\xa0\u3000])?")
CONTAINERS = ("blockquote", "list_item", "box", "footnote")


class LinkDefinition(NamedTuple):
    address: str
    title: str
    place: Place


class Blocks(NamedTuple):
    page: PageText
    tree: SyntaxTreeNode
    link_definitions: dict[str, LinkDefinition]

    def lines_of_code(self) -> set[int]:
        """In the file. A block that starts the file does not count: it is likelier to be front matter."""
        blocks = (node for node in self.tree.walk() if node.type in ("fence", "code_block"))
        is_at_top = self.page.first_line == 1
        code = (node for node in blocks if not (is_at_top and node is self.tree.children[0]))
        return {self.page.first_line + row for node in code for row in rows_of(node)}


class _Parser(MarkdownIt):
    """Leaves addresses as they were typed. `links.py` checks them."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


@cache
def _parser() -> MarkdownIt:
    # Past its own limit the parser drops text without a word, so that limit lies beyond ours.
    parser = _Parser("commonmark", {"maxNesting": 2 * limits.NESTING + 5}).enable("table")
    parser.core.ruler.enableOnly(["block"])
    block_rules.add_to(parser.block.ruler)
    return parser


def read_blocks(page: PageText, unsafe_html: bool = False) -> Blocks:
    text = page.text
    if "\xa0" in text or "\u3000" in text:
        text = LEAD.sub(lambda lead: lead[0].replace("\xa0", " ").replace("\u3000", " "), text)
    references: dict[str, Any] = {}  # the parser fills it
    tokens = _parser().parse(table_cells.hide_inner_bars(text), {"unsafe_html": unsafe_html, "references": references})
    _check_nesting(tokens, page)
    for token in tokens:
        token.content = table_cells.with_bars(token.content)
    definitions = {
        label: LinkDefinition(each["href"], each["title"], page.start_of(each["map"][0]))
        for label, each in references.items()
    }
    return Blocks(page, SyntaxTreeNode(tokens), definitions)


def _check_nesting(tokens: list[Token], page: PageText) -> None:
    depth = 0
    for token in tokens:
        if token.type.rpartition("_")[0] in CONTAINERS:
            depth += token.nesting
            if depth > limits.NESTING and token.map:
                raise error(
                    f"this nests past the limit of {limits.NESTING} levels", page.start_of(token.map[0]), "flatten it"
                )


def opening_text(container: SyntaxTreeNode) -> SyntaxTreeNode | None:
    """The text of its first block, if that is a paragraph."""
    blocks = container.children
    return blocks[0].children[0] if blocks and blocks[0].type == "paragraph" else None


def rows_of(node: SyntaxTreeNode) -> range:
    assert node.map
    return range(*node.map)
