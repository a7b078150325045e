"""Reading a graph's edges as people write them, so that each gives the graph that was meant, or an error."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from generator.diagnostics import Place, Problems
from generator.fields.field import COMMA, Field
from generator.kinds.shared.kind import Road
from generator.kinds.shared.node_checks import EDGE_HELP, check_broken_ways, check_nodes
from generator.names import is_symbol

SHAFT = r"(?:[-‐‑–—―−－]{1,20}|[=＝]{1,20}|ー)"
RIGHT_HEADS, LEFT_HEADS = ">＞→⇒⟶⟹➔➜➝➞➡⇨", "<＜←⇐⟵⟸⬅⇦"
ARROW = rf"[<＜]{SHAFT}(?: ?[>＞])?|{SHAFT} ?[>＞]|[→⇒⟶⟹➔➜➝➞➡⇨←⇐⟵⟸⬅⇦↔⇔⟷⇄⇆]\ufe0f?|--+|－－+|[—–―]+"
SPACED_ARROW, ANY_ARROW = re.compile(rf"(?<=\s)(?:{ARROW})(?=\s)"), re.compile(ARROW)
QUOTED = re.compile(r"""(?<![\w'])(?:"[^"]+"|“[^“”]+”|「[^「」]+」|«[^«»]+»|'[^'>→]+'|‘[^‘’>→]+’)(?![\w'])""")
BRACKETED = re.compile(r"\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]|\{[^{}]*\}|<[^-=<>]*>")
COST = re.compile(r"(.*)(?:: +|： *)(\S+)")
CLOSING_MARKS = " ;；,，、。"


class WrittenEdge(NamedTuple):
    """Each side is a node, or several with commas between them."""

    field: Field
    left: str
    right: str
    points_left: bool
    points_right: bool
    cost: Fraction

    @property
    def both_ways(self) -> bool:
        return self.points_left == self.points_right

    @property
    def sources(self) -> str:
        return self.right if self.points_left and not self.both_ways else self.left

    @property
    def targets(self) -> str:
        return self.left if self.points_left and not self.both_ways else self.right


def read_roads(field: Field, start: str, goals: Collection[str], listed: Collection[str]) -> list[Road]:
    """`start`, `goals` and the names `listed` in tables help to tell a node with a comma in it from two nodes."""
    lines = list(_edges_and_costs(field))
    priced = any(cost for _line, cost in lines)
    edges, problems = [], Problems()
    for line, cost in lines:
        with problems.gather():
            edges.append(_read_edge(line, cost, priced))
    problems.raise_any()
    if not edges:
        raise field.error("this graph has no edges", EDGE_HELP)
    edges = _without_closing_marks(edges, {start, *goals, *listed})
    sides = _Sides(edges, start, goals, listed)
    roads, costs, places = list[Road](), dict[tuple[str, str], Fraction](), dict[str, Place]()
    for edge in edges:
        with problems.gather():
            for ends in product(sides.nodes(edge.sources, edge), sides.nodes(edge.targets, edge)):
                roads += _new_road(ends, edge, costs)
                for node in ends:
                    places.setdefault(node, edge.field.place)
    problems.raise_any()
    vouched = {start, *goals, *listed, *sides.quoted}
    check_nodes(roads, places, vouched, priced)
    check_broken_ways(roads, places, start, vouched)
    return roads


def _without_closing_marks(edges: list[WrittenEdge], named: set[str]) -> list[WrittenEdge]:
    """The `;` of `S -> A;` ends the edge, unless the name is spelled with it elsewhere."""
    exact = named | {edge.left for edge in edges}
    return [edge if edge.right in exact else edge._replace(right=edge.right.rstrip(CLOSING_MARKS)) for edge in edges]


def _new_road(ends: tuple[str, str], edge: WrittenEdge, costs: dict[tuple[str, str], Fraction]) -> list[Road]:
    """The road, as far as `costs` does not hold it already."""
    source, target = ends
    ways = [ends, (target, source)] if edge.both_ways else [ends]
    if any(costs.get(way, edge.cost) != edge.cost for way in ways):
        raise edge.field.error(f"the edge from `{source}` to `{target}` already has another cost", "keep one of them")
    fresh = [way for way in dict.fromkeys(ways) if way not in costs]
    costs.update(dict.fromkeys(fresh, edge.cost))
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
        bare = _masked(BRACKETED, _masked(QUOTED, line[1]))
        first, has_arrow = 0, False
        for clause in re.finditer(r"[^,，、;；\s][^,，、;；]*", bare):
            if ANY_ARROW.search(clause[0]):
                if has_arrow:
                    yield line.start(1) + first, line[1][first : clause.start()].rstrip(CLOSING_MARKS)
                    first = clause.start()
                has_arrow = True
        yield line.start(1) + first, line[1][first:]


def _masked(pattern: re.Pattern[str], text: str) -> str:
    """The text with its matches blotted out, so that nothing is found inside them."""
    return pattern.sub(lambda found: "x" * len(found[0]), text)


def _read_edge(edge: Field, cost: Field | None, priced: bool) -> WrittenEdge:
    text = edge.text()
    bare = _masked(QUOTED, text)
    arrows = list(SPACED_ARROW.finditer(bare)) or list(ANY_ARROW.finditer(bare))
    if len(arrows) != 1:
        raise edge.error(f"`{text}` is not one edge", EDGE_HELP)
    arrow = arrows[0]
    left, right = " ".join(text[: arrow.start()].split()), " ".join(text[arrow.end() :].split())
    if not left or not right.rstrip(CLOSING_MARKS):
        raise edge.error(f"`{text}` is not one edge", EDGE_HELP)
    if cost is None and priced:
        raise edge.error(f"`{text}` has no cost", "put a space after the colon; give every edge a cost, or none")
    points_left, points_right = arrow[0][0] in LEFT_HEADS, arrow[0].rstrip("\ufe0f")[-1] in RIGHT_HEADS
    return WrittenEdge(edge, left, right, points_left, points_right, _cost(cost) if cost else Fraction(1))


def _cost(field: Field) -> Fraction:
    text = field.text()
    bare = text.rstrip(CLOSING_MARKS)
    return (field if bare == text else field.part(bare, 0, text)).decimal()


def _parts(side: str) -> list[str]:
    """What stands between the commas, outside quotes and brackets."""
    if not COMMA.search(side):
        return [side]
    bare = _masked(BRACKETED, _masked(QUOTED, side))
    return [side[part.start() : part.end()].strip() for part in re.finditer(r"[^,，、､\s][^,，、､]*", bare)] or [side]


def _unquoted(name: str) -> str:
    return name[1:-1].strip() if QUOTED.fullmatch(name) else name


class _Sides:
    """Decides whether a side with a comma is one node, as `Paris, Texas` is, or several, as in `S -> A, B`."""

    def __init__(self, edges: list[WrittenEdge], start: str, goals: Collection[str], listed: Collection[str]) -> None:
        self.sources, self.targets = {edge.sources for edge in edges}, {edge.targets for edge in edges}
        self.mentions = Counter([*goals, *(side for edge in edges for side in (edge.sources, edge.targets))])
        self.parts = {side: _parts(side) for side in (*self.sources, *self.targets)}
        self.quoted = {_unquoted(part) for parts in self.parts.values() for part in parts if QUOTED.fullmatch(part)}
        self.certain = {start, *listed, *self.quoted}
        self.alone = self.certain | {parts[0] for parts in self.parts.values() if len(parts) == 1}
        self.names_have_commas = any(len(parts) > 1 and self._is_one_node(side) for side, parts in self.parts.items())

    def nodes(self, side: str, edge: WrittenEdge) -> list[str]:
        parts = [_unquoted(part) for part in self.parts[side]]
        if len(parts) == 1:
            return parts
        if self._is_one_node(side):
            return [side]
        some_are_nodes = any(part in self.alone for part in parts)
        if self.names_have_commas and not some_are_nodes:
            return [side]
        if self.names_have_commas or (side in self.sources and side in self.targets):
            raise edge.field.error(
                f"`{side}` could be one node or several",
                f'write "{side}" in quotes for one node, or give each edge a line of its own',
            )
        if parts[-1] not in self.alone and parts[-1][0].isdigit() and not parts[0][0].isdigit():
            raise edge.field.error(f"this makes a node called `{parts[-1]}`", EDGE_HELP)
        return parts

    def _is_one_node(self, side: str) -> bool:
        if side in self.certain:
            return True
        parts = self.parts[side]
        are_nodes = [part in self.alone for part in parts]
        if all(are_nodes) or any(map(QUOTED.fullmatch, parts)):
            return False
        if not all(map(is_symbol, parts)):
            return self.mentions[side] > 1
        # Textbooks name nodes by capitals, so `A, B` is never taken for one unasked.
        return side in self.sources and side in self.targets and not any(are_nodes) and not side.isupper()
