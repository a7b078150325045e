"""Reading a graph's edges as people write them, so that each gives the graph that was meant, or an error."""

import re
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import chain

from generator.diagnostics import ContentError, Diagnostic, Place, Problems
from generator.fields.field import Field
from generator.kinds.parts.graph.edge_sides import BRACKETED, CLOSING_MARKS, QUOTED, Sides, WrittenEdge, masked
from generator.kinds.parts.graph.edge_tables import Link, links_of
from generator.kinds.parts.graph.misspelt_nodes import SpellingCheck
from generator.kinds.parts.graph.node_checks import EDGE_HELP, check_nodes
from generator.kinds.shared.kind import Road
from generator.names import check_spellings

SHAFT = r"(?:[-‐‑–—―−－]{1,20}|[=＝]{1,20}|ー)"
RIGHT_HEADS, LEFT_HEADS = ">＞→⇒⟶⟹➔➜➝➞➡⇨", "<＜←⇐⟵⟸⬅⇦"
ARROW = rf"[<＜]{SHAFT}(?: ?[>＞])?|{SHAFT} ?[>＞]|[→⇒⟶⟹➔➜➝➞➡⇨←⇐⟵⟸⬅⇦↔⇔⟷⇄⇆]\ufe0f?|--+|－－+|[—–―]+"
SPACED_ARROW, ANY_ARROW = re.compile(rf"(?<=\s)(?:{ARROW})(?=\s)"), re.compile(ARROW)
OPENING_QUOTE = re.compile("[\"“「«'‘]")
COST = re.compile(r"(.*)(?:: +|： *)(\S+)")
COST_HELP = "put a space after the colon; give every edge a cost, or none"


def read_roads(
    field: Field, start: str, goals: Collection[str], tables: Sequence[Collection[str]], directed: bool
) -> tuple[list[Road], list[Diagnostic]]:
    """The roads, and warnings. The names in the other fields help to tell a node that is meant from a slip."""
    listed = set(chain(*tables))
    named = {start, *goals, *listed}
    links = links_of(field, ANY_ARROW)
    edges = _without_closing_marks(_read_edges(field), named) if links is None else _from_links(links)
    if not edges:
        raise field.error("this graph has no edges", EDGE_HELP)
    if not directed:
        edges = [edge._replace(both_ways=True) for edge in edges]
    sides, problems = Sides(edges, start, goals, listed), Problems()
    # The names in a file are as good as quoted, since a program may have written them.
    sides.quoted |= {
        _name(end) for link in links or () for end in link[:2] if end.style in ("'", '"') or end.source.path
    }
    roads, costs, places = list[Road](), dict[tuple[str, str], Fraction](), dict[str, Place]()
    for edge in edges:
        try:
            for ends in sides.ends(edge):
                roads += _new_road(ends, edge, costs)
                for node in ends:
                    if node not in places:
                        places[node] = edge.field.place
        except ContentError as failure:
            problems += failure.diagnostics
    problems.raise_any()
    # `Aa` and `AA` are two nodes if an edge joins them, or if a table gives each a value of its own.
    check_spellings(places, told_apart=chain(costs, tables))
    check_nodes(roads, places, named | sides.quoted, priced=bool(edges[0].cost_text))
    spelling = SpellingCheck(roads, places, named, sides.quoted)
    spelling.refuse_broken_ways(start)
    return roads, sides.warnings + spelling.warnings()


def _read_edges(field: Field) -> list[WrittenEdge]:
    lines = list(_edges_and_costs(field))
    priced = any(cost for _line, cost in lines)
    edges, problems, costs = [], Problems(), {"": Fraction(1)}
    for line, cost in lines:
        try:
            sides = _split_at_arrow(line)
            if cost is None and priced:
                raise line.error(f"`{line.text()}` has no cost", COST_HELP)
            written = cost.text() if cost else ""
            if cost and written not in costs:  # a large graph has few different costs
                costs[written] = _cost(cost)
            edges.append(WrittenEdge(line, *sides, costs[written], written))
        except ContentError as failure:
            problems += failure.diagnostics
    problems.raise_any()
    return edges


def _from_links(links: list[Link]) -> list[WrittenEdge]:
    priced, edges, costs = any(link.cost for link in links), [], {"": Fraction(1)}
    for source, target, cost in links:
        if cost is None and priced:
            message = f"the edge from `{source.text()}` to `{target.text()}` has no cost"
            raise target.error(message, "give every edge a cost, or none")
        written = cost.text() if cost else ""
        if cost and written not in costs:
            costs[written] = cost.decimal()
        edges.append(WrittenEdge(target, _name(source), _name(target), False, False, costs[written], written, True))
    return edges


def _name(field: Field) -> str:
    return " ".join(field.text().split())


def _without_closing_marks(edges: list[WrittenEdge], named: set[str]) -> list[WrittenEdge]:
    """The `;` of `S -> A;` ends the edge, unless the name is spelled with it elsewhere."""
    exact = named | {edge.left for edge in edges}
    return [
        edge._replace(right=edge.right.rstrip(CLOSING_MARKS))
        if edge.right[-1] in CLOSING_MARKS and edge.right not in exact
        else edge
        for edge in edges
    ]


def _new_road(ends: tuple[str, str], edge: WrittenEdge, costs: dict[tuple[str, str], Fraction]) -> list[Road]:
    """The road, as far as `costs` does not hold it already."""
    source, target = ends
    ways = [ends, (target, source)] if edge.both_ways else [ends]
    fresh = []
    for way in ways:
        if way not in costs:
            costs[way] = edge.cost
            fresh.append(way)
        elif costs[way] != edge.cost:
            message = f"the edge from `{source}` to `{target}` already has another cost"
            raise edge.field.error(message, "keep one of them")
    return [Road(*fresh[0], edge.cost, len(fresh) == 2)] if fresh else []


def _edges_and_costs(field: Field) -> Iterator[tuple[Field, Field | None]]:
    """From a mapping, a list, a list of one-line mappings, or plain lines."""
    if isinstance(field.content, dict):
        for cost in field.content.values():
            assert cost.key
            yield cost.key, None if cost.is_blank else cost
    elif isinstance(field.content, list):
        for item in field.content:
            yield from _edges_and_costs(item)
    elif field.style != "|" and field.start[0] != field.end[0] and not re.search("[,;]", field.content):
        raise field.error("YAML joins these edges into one line", "start each with `- `, or end each with `: cost`")
    else:
        whole = field.text()
        for offset, text in _statements(whole):
            if priced := COST.fullmatch(text.rstrip(CLOSING_MARKS)):
                yield field.part(priced[1], offset, whole), field.part(priced[2], offset + priced.start(2), whole)
            else:
                yield field.part(text, offset, whole), None


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each edge in a text, after its offset. One ends with its line, or at a `,` or `;` before another arrow."""
    for line in re.finditer(r"(?m)^ *(?:[-*•] +|・)?([^#\s].*|#\S.*)", text):
        bare = masked(BRACKETED, masked(QUOTED, line[1]))
        first, has_arrow = 0, False
        for clause in re.finditer(r"[^,，、;；\s][^,，、;；]*", bare):
            if ANY_ARROW.search(clause[0]):
                if has_arrow:
                    yield line.start(1) + first, line[1][first : clause.start()].rstrip(CLOSING_MARKS)
                    first = clause.start()
                has_arrow = True
        yield line.start(1) + first, line[1][first:]


def _split_at_arrow(edge: Field) -> tuple[str, str, bool, bool]:
    """The two sides, whether the arrow points only left, and whether it goes both ways."""
    text = edge.text()
    bare = masked(QUOTED, text) if OPENING_QUOTE.search(text) else text
    arrows = list(SPACED_ARROW.finditer(bare)) or list(ANY_ARROW.finditer(bare))
    if len(arrows) != 1:
        raise edge.error(f"`{text}` is not one edge", EDGE_HELP)
    arrow = arrows[0]
    left, right = " ".join(text[: arrow.start()].split()), " ".join(text[arrow.end() :].split())
    if not left or not right.rstrip(CLOSING_MARKS):
        raise edge.error(f"`{text}` is not one edge", EDGE_HELP)
    points_left, points_right = arrow[0][0] in LEFT_HEADS, arrow[0].rstrip("\ufe0f")[-1] in RIGHT_HEADS
    return left, right, points_left and not points_right, points_left == points_right


def _cost(field: Field) -> Fraction:
    text = field.text()
    bare = text.rstrip(CLOSING_MARKS)
    return (field if bare == text else field.part(bare, 0, text)).decimal()
