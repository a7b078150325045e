"""What the player says. The browser fills in each `{name}`."""

from generator.figures.shared.context import FigureContext
from generator.figures.shared.stepping_words import COUNT, in_each_plural
from generator.kinds.shared.boards import direction_names
from generator.language import _, ngettext, number

MOVE, LENGTH = "{move}", "{length}"


def words(context: FigureContext) -> dict[str, object]:
    counted = context.model.counted
    return {
        "counted": in_each_plural(lambda n: counted(n).replace(number(n), COUNT)),
        "priced": _("%(moves)s at a cost of %(cost)s", moves="{moves}", cost="{cost}"),
        "ways": direction_names(),
        **_moving(),
        **_hints(),
        **_winning(),
    }


def stale_game() -> str:
    return _("The game in this address does not fit the puzzle, so only its first moves were made.")


def _moving() -> dict[str, object]:
    return {
        "refused": _("Not allowed: %(reason)s.", reason="{reason}"),
        "notNow": _("“%(move)s” cannot be done in this position", move=MOVE),
        "noChange": _("“%(move)s” would change nothing", move=MOVE),
        "limit": _("it passes a limit of this puzzle"),
        "notInLine": _("choose a place in a straight line from the piece"),
        "keys": _("The arrow keys move the cursor. Enter picks up and puts down."),
        "made": _("Last move: %(move)s.", move=MOVE),
        "whereTo": _("Now choose where it goes."),
        "whereToOr": _("Now choose where it goes, or one of these:"),
        "which": _("Which move do you mean?"),
        "whichLetter": _("Now choose or type the new letter."),
        "stale": stale_game(),
    }


def _hints() -> dict[str, object]:
    return {
        "hint": _("Try “%(move)s”. From here the best route takes %(length)s.", move=MOVE, length=LENGTH),
        "foundHint": _("Try “%(move)s”. From here a known route takes %(length)s.", move=MOVE, length=LENGTH),
        "rejoin": _("Try “%(move)s”, which leads back towards the best route known.", move=MOVE),
        "offRoute": _("You have left the best route known."),
        "dead": _("This is a dead end: no goal can be reached from here."),
        "stuck": _("This is a dead end: no move is left."),
        "unsolvable": _("No moves can reach the goal: this puzzle has no solution."),
        "undo": in_each_plural(lambda n: ngettext("Undo %(num)s move.", "Undo %(num)s moves.", n, num=COUNT)),
        "undoAtLeast": in_each_plural(
            lambda n: ngettext("Undo at least %(num)s move.", "Undo at least %(num)s moves.", n, num=COUNT)
        ),
        "goBack": _("Take me back"),
    }


def _winning() -> dict[str, object]:
    return {
        "solved": _("Solved in %(length)s.", length=LENGTH),
        "perfect": _("Nobody could do better."),
        "shorter": _("The shortest solution takes %(length)s.", length=LENGTH),
        "cheaper": _("The cheapest solution costs %(cost)s.", cost="{cost}"),
        "unbeaten": _("None of the searches did better."),
        "foundBetter": _("One of the searches took %(length)s.", length=LENGTH),
        "watch": _("Watch the best"),
        "watching": _("This is that route. Tap the board to take over."),
        "watched": _("That route took %(length)s.", length=LENGTH),
    }
