"""What the player of a constraint puzzle says. The browser fills in each `{name}`."""

from generator.figures.shared.playing_words import MOVE, stale_game
from generator.figures.shared.stepping_words import COUNT, in_each_plural
from generator.language import _, ngettext

VARIABLE, REASON = "{variable}", "{reason}"


def tally(filled: int | str, total: int | str) -> str:
    return _("%(filled)s of %(total)s", filled=filled, total=total)


def words() -> dict[str, object]:
    return {
        "tally": tally("{filled}", "{total}"),
        "made": _("Last move: %(move)s.", move=MOVE),
        "cleared": _("%(variable)s is empty again.", variable=VARIABLE),
        "whichValue": _("Now choose a value for %(variable)s.", variable=VARIABLE),
        "whichVariable": _("First choose a place on the board."),
        "noSuchValue": _("%(variable)s cannot be “%(value)s”.", variable=VARIABLE, value="{value}"),
        "given": _("This %(value)s is given, and cannot be changed.", value="{value}"),
        "breaks": _("%(move)s is not allowed: %(reason)s.", move=MOVE, reason=REASON),
        "stillBroken": _("%(move)s is still not allowed: %(reason)s.", move=MOVE, reason=REASON),
        "wipedOut": _("No value is left for %(variable)s.", variable=VARIABLE),
        "pencilled": _("Pencil marks show which values would break no rule."),
        "emptied": _("The board is empty again. Undo brings your game back."),
        "keys": _("The arrow keys move the cursor. Type a value or press Enter. Backspace erases."),
        "stale": stale_game(),
        "solved": _("Solved! Every rule is met."),
    }


def hint_words() -> dict[str, object]:
    return {
        "hint": _("Try %(move)s.", move=MOVE),
        "onlyValue": _("Any other value there would break a rule."),
        "putIn": _("Put it in"),
        "takeBack": _("Take back %(move)s.", move=MOVE),
        "takeOut": _("Take it back"),
        "dead": _("There is no solution from here."),
        "offKnown": _("These choices may work, but they fit none of the solutions that this page holds."),
        "unsolvable": _("No values can meet every rule: this puzzle has no solution."),
        "unique": _("It is the only solution."),
        "others": in_each_plural(
            lambda n: ngettext("There is %(num)s other solution.", "There are %(num)s other solutions.", n, num=COUNT)
        ),
        "othersAtLeast": in_each_plural(
            lambda n: ngettext(
                "There is at least %(num)s other solution.", "There are at least %(num)s other solutions.", n, num=COUNT
            )
        ),
        "othersUnknown": _("It is not known whether there are other solutions."),
    }
