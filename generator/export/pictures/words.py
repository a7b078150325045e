"""Tables and programs as pictures, for slides."""

from html import escape

from generator.diagnostics import display_width
from generator.export.cascade import StyledNode
from generator.export.pictures.drawings import Drawings, paint, tagged
from generator.export.pictures.marks import line
from generator.export.tables import TableCell, read_table
from generator.figures.shared.plates import WIDEST, Block, stacked
from generator.kinds.shared.drawing import FONT_SIZE

PADDING, WRITTEN_LINE = (7, 5), 26
CODE_LINE, CODE_ADVANCE = 17, 0.61 * FONT_SIZE
CODE_FONTS = "Menlo, Consolas, 'DejaVu Sans Mono', 'Liberation Mono', 'Noto Sans Mono', monospace"


def table(figure: StyledNode, drawings: Drawings) -> Block:
    grid, palette = read_table(next(figure.all("table")), for_paper=False), drawings.palette
    widths = grid.widths(WIDEST - 2 * PADDING[0] * len(grid.head))
    edges = [sum(widths[:n]) + 2 * PADDING[0] * n for n in range(len(widths) + 1)]
    parts, top = [], 0.0
    for row in (grid.head, *grid.rows):
        is_head = row is grid.head
        blocks = [_cell(*each, drawings) for each in zip(row, widths, grid.numeric, strict=True)]
        tallest = max(block.height for block in blocks)
        for block, left, width, is_numeric in zip(blocks, edges, widths, grid.numeric, strict=False):
            x = left + PADDING[0] + (width - block.width if is_numeric else 0)
            parts.append(block.at(x, top + PADDING[1] + (tallest - block.height if is_head else 0)))
        top += max(tallest, 0 if is_head else grid.lines_to_write * WRITTEN_LINE) + 2 * PADDING[1]
        parts.append(line((0, top), (edges[-1], top), palette["line" if is_head else "rule"], 2 if is_head else 1))
    if grid.is_blank:
        parts += [line((x, 0), (x, top), palette["rule"]) for x in edges[1:-1]]
    return Block("".join(parts), edges[-1], top + 1)


def _cell(cell: TableCell, width: float, is_numeric: bool, drawings: Drawings) -> Block:
    pen = drawings.palette.ink._replace(is_bold=cell.is_bold)
    words = pen.write_lines(pen.lines(cell.phrases, width + 0.5), "end" if is_numeric else "start")
    return stacked([drawings.copy(cell.picture), words], 2, across=0) if cell.picture else words


def program(figure: StyledNode, drawings: Drawings) -> Block:
    lines, longest = [], 0
    for number, code in enumerate(figure.all(".line")):
        spans = "".join(_token(token) + _code(token.element.tail) for token in code.children)
        lines.append(
            f'<text xml:space="preserve" y="{number * CODE_LINE + FONT_SIZE}">{_code(code.element.text)}{spans}</text>'
        )
        longest = max(longest, display_width("".join(code.element.itertext()).rstrip()))
    looks = {"font-family": CODE_FONTS, "font-size": str(FONT_SIZE), "fill": drawings.palette["ink"]}
    markup = tagged("g", looks, "".join(lines))
    return Block(markup, longest * CODE_ADVANCE, len(lines) * CODE_LINE)


def _token(token: StyledNode) -> str:
    return tagged("tspan", paint("fill", token.style.values["color"]), _code(token.element.text))


def _code(text: str | None) -> str:
    return escape((text or "").rstrip("\n"))
