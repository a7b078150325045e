"""A route, state by state."""

from itertools import accumulate, groupby
from typing import NamedTuple

from generator.figures.shared.context import FigureContext
from generator.figures.shared.pictures import Painter, Picture
from generator.kinds.shared.drawing import BOARD_ROOM
from generator.language import _, ngettext, number
from generator.search.run import Route

LONGEST, HEAD, TAIL = 90, 24, 12


class Frame(NamedTuple):
    """Without a picture, it stands for the folded middle of a long route."""

    number: int
    move: str
    picture: Picture | None = None
    cost: str = ""
    notation: str = ""


def frames(context: FigureContext, route: Route, longest: int = LONGEST) -> list[Frame]:
    program, last = context.program, len(route.moves)
    shown = range(last + 1) if last <= longest else [*range(HEAD + 1), *range(last - TAIL + 1, last + 1)]
    spent = list(accumulate(map(program.step_cost, route.moves, route.states), initial=0)) if context.priced else []
    painter = _painter(context)
    strip = [_frame(context, 0, _("start"), painter.draw(route.states[0]))]
    for n in shown[1:]:
        if n > strip[-1].number + 1:
            hidden = n - strip[-1].number - 1
            strip.append(Frame(n - 1, ngettext("%(num)s more move", "%(num)s more moves", hidden)))
        before = route.states[n - 1]
        cost = _("total %(cost)s", cost=context.amount(spent[n])) if spent else ""
        move = program.step_name(route.moves[n - 1], before)
        strip.append(_frame(context, n, move, painter.draw(route.states[n], before), cost))
    return strip


def _painter(context: FigureContext) -> Painter:
    """The small picture, unless only the board would fit a phone, as with a row of long words."""
    small = context.pictured.scene
    if small and small.width > BOARD_ROOM and (board := context.large.scene) and board.width <= BOARD_ROOM:
        return context.large
    return context.pictured


def _frame(context: FigureContext, number: int, move: str, picture: Picture, cost: str = "") -> Frame:
    return Frame(number, move, picture, cost, picture.alt if context.has_notation and context.pictured.scene else "")


def legs(context: FigureContext, route: Route, longest: int = LONGEST) -> list[str]:
    """A route's moves in words, each stretch of one move as “right ×3”."""
    names = map(context.program.step_name, route.moves, route.states)
    stretches = [(name, len(list(same))) for name, same in groupby(names)]
    words = [name if count == 1 else f"{name} ×{number(count)}" for name, count in stretches]
    if len(words) > longest:
        hidden = sum(count for _name, count in stretches[HEAD:-TAIL])
        words[HEAD:-TAIL] = ["… " + ngettext("%(num)s more move", "%(num)s more moves", hidden) + " …"]
    return words
