"""Where a search is stuck, in words: the state, its estimate, and its children's."""

from generator.figures.shared.context import FigureContext
from generator.language import _, listed, sentences
from generator.search.view import SearchView, TreeNode

MOST_NAMED, LONGEST_NAME = 6, 40


def stuck_sentences(context: FigureContext, view: SearchView) -> str:
    assert view.stuck is not None
    node = view.node(view.stuck)
    children, text = view.children(node), context.program.text(node.state)
    where = (
        _("The search is stuck at %(state)s.", state=text)
        if len(text) <= LONGEST_NAME
        else _("The search is stuck at the last position that it visited.")
    )
    if not children:
        return sentences(where, _("No move can be made there."))
    own, lowest = view.estimate(node), min(map(view.estimate, children))
    if lowest > own:
        why = _("That is a local minimum: its estimate is %(own)s, and every move raises it.", own=context.amount(own))
    else:
        why = _("That is on a plateau: its estimate is %(own)s, and no move lowers it.", own=context.amount(own))
    return sentences(where, why, _estimates(context, view, children, lowest))


def _estimates(context: FigureContext, view: SearchView, children: list[TreeNode], lowest: int) -> str:
    if len(children) > MOST_NAMED:
        return _(
            "The lowest estimate of its %(count)s children is %(lowest)s.",
            count=len(children),
            lowest=context.amount(lowest),
        )
    each = [
        _("%(estimate)s after “%(move)s”", estimate=context.amount(view.estimate(child)), move=view.label(child))
        for child in children
    ]
    return _("The estimate would be %(estimates)s.", estimates=listed(each))
