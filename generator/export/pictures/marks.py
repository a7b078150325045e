"""Boxes, lines and placed words."""

from generator.figures.shared.plates import Block, Pen


def boxed(inside: Block, fill: str, border: str, padding: tuple[float, float] = (7, 6)) -> Block:
    width, height = inside.width + 2 * padding[0], inside.height + 2 * padding[1]
    box = f'<rect width="{width:.1f}" height="{height:.1f}" rx="5" fill="{fill}" stroke="{border}"/>'
    return Block(box + inside.at(*padding), width, height)


def centred(inside: Block, width: float, height: float) -> Block:
    return Block(inside.at((width - inside.width) / 2, (height - inside.height) / 2), width, height)


def line(start: tuple[float, float], end: tuple[float, float], colour: str, width: float = 1) -> str:
    path = f"M{start[0]:.1f} {start[1]:.1f}L{end[0]:.1f} {end[1]:.1f}"
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>'


def label(pen: Pen, text: str, x: float, y: float, anchor: str) -> str:
    """One line, whose middle is at the height `y`."""
    written = pen.write_lines([text], anchor)
    return written.at(x - written.width * {"start": 0, "middle": 0.5, "end": 1}[anchor], y - written.height / 2)
