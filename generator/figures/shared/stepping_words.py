"""The sentences that the browser puts together as a reader steps. It fills in each `{name}`."""

from collections.abc import Callable

from generator.language import _, cached_by_language, ngettext

# A count of each kind that any language tells apart. The browser takes the form of the one that is like its own count.
SAMPLE_COUNTS = (0, 1, 2, 3, 5, 11)
STATE, OTHER, COUNT = "{state}", "{other}", "{count}"


@cached_by_language
def words() -> dict[str, object]:
    return {**_visits(), **_children(), **_calls(), **_predictions(), **_drawing()}


def trace_words() -> dict[str, str]:
    """What a trace says of a node. The build writes its first rows with these, and the browser the others."""
    return {
        "skipped": _("%(state)s, skipped", state=STATE),
        "reopened": _("reopened"),
        "replaces": _("replaces a more expensive node"),
        "repeat": _("repeat"),
        "refused": _("refused"),
        "beyond": _("past the bound"),
    }


def in_each_plural(wording: Callable[[int], str]) -> dict[int, str]:
    return {count: wording(count) for count in SAMPLE_COUNTS}


def _visits() -> dict[str, object]:
    return {
        "opening": _("Nothing has been visited yet."),
        "shown": _("the position shown"),
        "visit": _("Visit %(number)s takes %(state)s, %(why)s.", number="{number}", state=STATE, why="{why}"),
        "root": _("the start"),
        "goalRoot": _("a goal, from which the other side searches back"),
        "fromGoal": _("It is on the side that searches back from the goal."),
        "round": _("A new round begins, with %(bound)s.", bound="{bound}"),
        "resumed": _("the most promising postponed node, as nothing else waits"),
        "tied": _("It ties with %(other)s, and %(rule)s.", other=OTHER, rule="{rule}"),
        "anotherNode": _("another node"),
        "skip": _("Skip %(state)s: that state has been visited already.", state=STATE),
        "bounded": _("Skip %(state)s: it already costs as much as the best solution so far.", state=STATE),
        "goal": _("It is a goal."),
        "rest": _("The other %(count)s steps cannot be shown one by one.", count=COUNT),
    }


def _children() -> dict[str, object]:
    costs = {"state": STATE, "new": "{new}", "old": "{old}"}
    return {
        "depthLimit": _("It is at the depth limit, and is not expanded."),
        "childless": _("No child follows from it."),
        "children": _("Children: %(fates)s.", fates="{fates}"),
        "and": _("%(others)s and %(last)s", others="{others}", last="{last}"),
        "comma": _(", "),
        "kept": in_each_plural(lambda n: ngettext("%(num)s kept", "%(num)s kept", n, num=COUNT)),
        "postponed": in_each_plural(
            lambda n: ngettext(
                "%(num)s postponed for a higher estimate", "%(num)s postponed for a higher estimate", n, num=COUNT
            )
        ),
        "refused": in_each_plural(
            lambda n: ngettext(
                "%(num)s refused for a higher estimate", "%(num)s refused for a higher estimate", n, num=COUNT
            )
        ),
        "beyond": _("%(count)s past the bound", count=COUNT),
        "repeat": in_each_plural(
            lambda n: ngettext("%(num)s dropped as a repeat", "%(num)s dropped as repeats", n, num=COUNT)
        ),
        "reopened": _("%(state)s is reopened, since %(new)s beats %(old)s.", **costs),
        "replaces": _("%(state)s replaces a more expensive node, since %(new)s beats %(old)s.", **costs),
        "aChild": _("a child"),
        "goalChild": _("Its child %(state)s is a goal.", state=STATE),
        "someGoalChild": _("A kept child is a goal."),
        "meeting": _("The other side has reached %(state)s too, so the two sides meet there.", state=STATE),
        "cutByName": _("The level is done, and the beam cuts %(states)s.", states="{states}"),
        "cut": in_each_plural(
            lambda n: ngettext(
                "The level is done, and %(num)s node is cut from the beam.",
                "The level is done, and %(num)s nodes are cut from the beam.",
                n,
                num=COUNT,
            )
        ),
    }


def _calls() -> dict[str, object]:
    return {
        "last": _("the last position"),
        "written": _(
            "The solution is written down, and the call for %(state)s returns to look for others.", state=STATE
        ),
        "tooDeep": _("The call for %(state)s may go no deeper, so it returns.", state=STATE),
        "exhausted": _("The call for %(state)s has no child left to try, so it returns.", state=STATE),
        "earlier": _("an earlier position"),
        "backsUp": in_each_plural(
            lambda n: ngettext(
                "The search backs up %(num)s call, to %(state)s.",
                "The search backs up %(num)s calls, to %(state)s.",
                n,
                num=COUNT,
                state=STATE,
            )
        ),
        "toPostponed": _("The stack is empty, so the search turns to the nodes that it postponed."),
        "emptied": _("The stack is empty."),
        "handedBack": _("Each call on the stack hands the goal back to its caller."),
    }


def _predictions() -> dict[str, object]:
    return {
        "thatNode": _("that node"),
        "not": _("Not %(state)s.", state=STATE),
        "notWaiting": _("It is not waiting in the frontier."),
        "wasPostponed": _("It was postponed for its higher estimate, so it waits until nothing else does."),
        "notLowest": _("Its %(own)s is not the lowest: another waiting node has %(other)s.", own="{own}", other=OTHER),
        "notDeepest": _(
            "It is at depth %(own)s, and the search first finishes a deeper branch, at depth %(other)s.",
            own="{own}",
            other=OTHER,
        ),
        "notShallowest": _(
            "It is at depth %(own)s, and a node at depth %(other)s still waits.", own="{own}", other=OTHER
        ),
        "notFirstChild": _("An earlier child of the same node has not been tried yet."),
        "notOldest": _("It joined the frontier at visit %(own)s, and another node joined before it.", own="{own}"),
        "losesTie": _("It ties with another node at %(own)s, and %(rule)s.", own="{own}", rule="{rule}"),
        "otherSide": _("the side of the start goes first"),
        "oldestFirst": _("ties go to the oldest node"),
        "byRule": _("The rule is: %(rule)s.", rule="{rule}"),
    }


def _drawing() -> dict[str, object]:
    return {
        "more": _("+%(count)s more", count=COUNT),
        "repeats": in_each_plural(lambda n: ngettext("%(num)s repeat", "%(num)s repeats", n, num=COUNT)),
        "illegals": in_each_plural(lambda n: ngettext("%(num)s refused", "%(num)s refused", n, num=COUNT)),
        "fold": _("fold"),
        "unrecorded": _("These nodes came too late in the search to be opened."),
    }
