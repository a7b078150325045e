"""Figures made of pictures of states: a start and a goal, a route, and any other row of drawings."""

from math import ceil, sqrt

from generator.export.cascade import StyledNode
from generator.export.pictures.drawings import Drawings
from generator.export.pictures.marks import boxed, centred
from generator.figures.shared.plates import NARROWEST, Block, beside, flowed, stacked
from generator.language import _

GOAL_WORDS, STRIP, WIDEST_STRIP = 220, 640, 1100


def in_a_row(node: StyledNode, drawings: Drawings) -> Block:
    """Its drawings, with any arrows and words that stand among them."""
    ink, faint = drawings.palette.ink, drawings.palette.faint
    blocks = []
    for part in [node] if node.element.tag == "svg" else node.all("svg, .towards, .stage > p"):
        if part.element.tag == "svg":
            blocks.append(drawings.copy(part))
        elif "towards" in part.classes:
            blocks.append(faint._replace(size=24).write(part.text()))
        else:
            blocks.append(ink._replace(size=15).write(part.text(), GOAL_WORDS, "middle"))
    return beside(blocks, gap=20)


def start_and_goal(figure: StyledNode, drawings: Drawings) -> Block:
    if task := figure.first(".task"):
        return _board_and_rules(task, drawings)
    if not (ends := list(figure.all(".ends > div"))):
        return in_a_row(figure, drawings)
    start, goal = (in_a_row(end, drawings) for end in (ends[0], ends[-1]))
    # On the page, the goal gives way to the board that is played on.
    if ends[0].first("svg") and (svg := ends[-1].first("svg")):
        goal = drawings.copy(svg, (start.width, start.height))
    faint, height = drawings.palette.faint, max(start.height, goal.height)
    start, goal = (
        stacked([faint._replace(is_bold=True).write(name, anchor="middle"), centred(block, block.width, height)], 6)
        for name, block in ((_("Start"), start), (_("Goal"), goal))
    )
    return beside([start, faint._replace(size=24).write("→"), goal], gap=20)


def _board_and_rules(task: StyledNode, drawings: Drawings) -> Block:
    board, ink = in_a_row(task, drawings), drawings.palette.ink._replace(size=14)
    room = max(NARROWEST, board.width)
    lines = [task.text_of(".aim > p"), *(f"• {clue.text()}" for clue in task.all(".clues > li"))]
    return stacked([board, ink.write_lines([part for line in lines for part in ink.lines([line], room)])], 12)


def filmstrip(figure: StyledNode, drawings: Drawings) -> Block:
    palette, trail = drawings.palette, stacked([in_a_row(stage, drawings) for stage in figure.all(".stage")])
    legs = [boxed(palette.ink.write(leg.text()), "none", palette["rule"], (5, 1)) for leg in figure.all(".legs > li")]
    frames = [_frame(frame, drawings) for frame in figure.all("ol:not(.legs) > li")]
    width, height = (max((getattr(each, side) for each in frames), default=0) for side in ("width", "height"))
    cards = [boxed(centred(frame, width, height), "none", palette["rule"]) for frame in frames]
    # A long route is about as wide as it is tall.
    room = min(WIDEST_STRIP, max(STRIP, ceil(sqrt(sum(card.width * card.height for card in cards)))))
    return stacked([trail, flowed(legs, max(NARROWEST, trail.width), 4, 4), flowed(cards, room, 7, 7)])


def _frame(frame: StyledNode, drawings: Drawings) -> Block:
    ink, faint = drawings.palette.ink, drawings.palette.faint
    if not (svg := frame.first("svg")):
        return faint.write(frame.text(), 90, "middle")
    picture = drawings.copy(svg)
    room = max(picture.width, 135)
    under = [faint.write(part.text(), room, "middle") for part in frame.all(".notation")]
    under += [
        faint.write(" · ".join(filter(None, [each.text_of("b"), each.text("b")])), room, "middle")
        for each in frame.all("small")
    ]
    return stacked([ink._replace(is_bold=True).write(frame.text_of(".move"), room, "middle"), picture, *under], 3)
