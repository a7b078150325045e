"""Slips in an edge that would make a valid graph, only not the author's."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from generator.diagnostics import Place, error
from generator.kinds.shared.kind import Road
from generator.names import check_spellings, likeness

EDGE_HELP = "write an edge as `A -> B: 2`, or as `A -- B: 2` for both ways"
QUOTE_HELP = "if that is the node's name, put it in double quotes within the edge"
# What clings to a name when an edge is written in some other notation: a second arrowhead, a label, a comment.
LEFT_OVERS = re.compile(r"^(?:[>＞]+ *|[-*•] +|\d+[.)] +|\|[^|]*\| *)| *(?:[<＜]+| [-=]+| (?:#|//).*|\[.*\])$")
MISPLACED_COST = re.compile(
    r"(?:[ :：=(（]| -+\(?)[ :：=(（]*(?:(?:cost|weight|coste?o?) *[:=]? *)?\d[\d.,]*(?: ?[a-z]{1,3})?[)）]?$"
)
CONJUNCTION = re.compile(r" (?:and|or|y|o|&) ")
JOINTS = re.compile(r"[\s,;；/&|と・{}\[\]]+")


def check_nodes(
    roads: Sequence[Road], places: Mapping[str, Place], named: Collection[str], quoted: Collection[str], priced: bool
) -> None:
    """`named` holds the names that other fields use, and `quoted` those that the author has vouched for."""
    check_spellings(places)
    mentions = Counter(node for road in roads for node in (road.source, road.target))
    sources, targets = {road.source for road in roads}, {road.target for road in roads}
    known = {*places, *named}
    for node, place in places.items():
        if node in named or node in quoted or (node in sources and node in targets):
            continue
        bare = LEFT_OVERS.sub("", node)
        if not priced:
            bare = MISPLACED_COST.sub("", bare)
        if (bare != node and bare in known) or re.search(r"[:：] ", node):
            raise error(f"this makes a node called `{node}`", place, f"{EDGE_HELP}; {QUOTE_HELP}")
        if _is_several(node, known):
            raise error(f"this makes one node called `{node}`", place, f"separate nodes with commas; {QUOTE_HELP}")
    _check_near_twins(places, mentions, targets, named)


def _is_several(node: str, known: Collection[str]) -> bool:
    joined = CONJUNCTION.split(node)
    if len(joined) > 1 and any(part in known for part in joined):
        return True
    parts = [part for part in JOINTS.split(node) if part]
    return len(parts) > 1 and all(part in known for part in parts)


def _check_near_twins(
    places: Mapping[str, Place], mentions: Counter[str], targets: Collection[str], named: Collection[str]
) -> None:
    """`a` and `A`, or `Peña` and `Pena`, may be two nodes, unless the way ends at one and goes on from the other."""
    twins = defaultdict(list)
    for node in places:
        if node not in named:
            twins[likeness(node).casefold().replace("ñ", "n")].append(node)
    for nodes in twins.values():
        dead_end = next((node for node in nodes if node in targets and mentions[node] == 1), None)
        unentered = next((node for node in nodes if node not in targets), None)
        if dead_end and unentered:
            raise error(
                f"`{dead_end}` leads nowhere, and nothing leads to `{unentered}`",
                places[dead_end],
                "spell a node one way throughout: letter case counts in a single letter, and so does the tilde of `ñ`",
            )
