"""Slips in an edge that would make a valid graph, only not the author's."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from generator.diagnostics import Place, error
from generator.kinds.shared.kind import Road
from generator.names import is_symbol

EDGE_HELP = "write an edge as `A -> B: 2`, or as `A -- B: 2` for both ways"
QUOTE_HELP = "if that is the node's name, put it in double quotes within the edge"
# What clings to a name when an edge is written in some other notation.
LEFT_OVERS = re.compile(
    r"""
    ^[>＞]+\ * | \ *[<＜]{1,3}$ | \ [-=.]+$    # part of an arrow
    | ^[-*•]\ + | ^\d+[.)]\ +             # an item's bullet or number
    | ^\|[^|]*\|\ * | \ *\[[^\[]*\]$ | (?<=\w)\([^(]*\)$  # a label in Mermaid or DOT
    | \ +(?:\#|//).*$                     # a comment
    """,
    re.VERBOSE,
)
EMPHASIS = re.compile(r"\*+(.+?)\*+|\$(.+)\$|\((.+)\)")
MISPLACED_COST = re.compile(
    r"(?:[ :：=(（]| -+\(?)[ :：=(（]{0,4}(?:(?:cost|weight|coste?o?) *[:=]? *)?\d[\d.,]*(?: ?[a-z]{1,3})?[)）]?$"
)
CONJUNCTION = re.compile(r" (?:and|or|y|o|&) ")
JOINTS = re.compile(r"[\s,;；/&|と・{}\[\]]+")


class Slip(NamedTuple):
    message: str
    help: str


LEFT_OVER = Slip("this makes a node called `{}`", EDGE_HELP)
SEVERAL = Slip("this makes one node called `{}`", "separate nodes with commas")


def check_nodes(roads: Sequence[Road], places: Mapping[str, Place], vouched: Collection[str], priced: bool) -> None:
    """`vouched` holds the names that are in quotes or that other fields use, and so are surely meant."""
    passed_through = {road.source for road in roads} & {road.target for road in roads}
    known = {*places, *vouched}
    slips = {node: slip for node in places if (slip := _slip(node, known, priced))}
    # Where a name that is surely meant looks like a slip, that is how this graph's nodes are named.
    notation = {slip for node, slip in slips.items() if node in vouched or node in passed_through}
    for node, slip in slips.items():
        if slip not in notation:
            raise error(slip.message.format(node), places[node], f"{slip.help}; {QUOTE_HELP}")


def _slip(node: str, known: Collection[str], priced: bool) -> Slip | None:
    if node.isascii() and node.isalnum():
        return None
    bare = _bare(node, priced)
    if (bare != node and bare in known) or re.search(r"[:：] ", node):
        return LEFT_OVER
    return SEVERAL if _is_several(node, known) else None


def _bare(node: str, priced: bool) -> str:
    if emphasised := EMPHASIS.fullmatch(node):
        return next(filter(None, emphasised.groups()))
    bare = LEFT_OVERS.sub("", node)
    return bare if priced else MISPLACED_COST.sub("", bare)


def _is_several(node: str, known: Collection[str]) -> bool:
    joined = CONJUNCTION.split(node)
    if len(joined) > 1 and any(part in known for part in joined):
        return True
    parts = [part for part in JOINTS.split(node) if part]
    are_nodes = [part in known for part in parts]
    looks_like_a_list = node[0] in "[{" or all(map(is_symbol, parts))
    return len(parts) > 1 and (all(are_nodes) or (looks_like_a_list and any(are_nodes)))
