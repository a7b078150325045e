"""The two sides of a written edge, and the nodes that each names."""

import re
from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from generator.diagnostics import Diagnostic, warning
from generator.fields.field import COMMA, Field
from generator.kinds.parts.graph.node_checks import EDGE_HELP
from generator.names import is_symbol

QUOTED = re.compile(r"""(?<![\w'])(?:"[^"]+"|“[^“”]+”|「[^「」]+」|«[^«»]+»|'[^'>→]+'|‘[^‘’>→]+’)(?![\w'])""")
BRACKETED = re.compile(r"\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]|\{[^{}]*\}|<[^-=<>]*>")
CLOSING_MARKS = " ;；,，、。"


class WrittenEdge(NamedTuple):
    """Each side is a node, or several with commas between them."""

    field: Field
    left: str
    right: str
    points_left: bool
    both_ways: bool
    cost: Fraction
    cost_text: str
    is_one_edge: bool = False  # each side is surely one node, as in a table

    @property
    def sources(self) -> str:
        return self.right if self.points_left else self.left

    @property
    def targets(self) -> str:
        return self.left if self.points_left else self.right


def masked(pattern: re.Pattern[str], text: str) -> str:
    """The text with its matches blotted out, so that nothing is found inside them."""
    return pattern.sub(lambda found: "x" * len(found[0]), text)


def _parts(side: str) -> list[str]:
    """What stands between the commas, outside quotes and brackets."""
    if not COMMA.search(side):
        return [side]
    bare = masked(BRACKETED, masked(QUOTED, side))
    return [side[part.start() : part.end()].strip() for part in re.finditer(r"[^,，、､\s][^,，、､]*", bare)] or [side]


def _unquoted(name: str) -> str:
    return name[1:-1].strip() if QUOTED.fullmatch(name) else name


class Sides:
    """Decides whether a side with a comma is one node, as `Paris, Texas` is, or several, as in `S -> A, B`."""

    def __init__(self, edges: list[WrittenEdge], start: str, goals: Collection[str], listed: Collection[str]) -> None:
        edges = [edge for edge in edges if not edge.is_one_edge]
        sources, targets = [edge.sources for edge in edges], [edge.targets for edge in edges]
        self.passed_through = set(sources) & set(targets)
        self.mentions = Counter([*goals, *sources, *targets])
        self.parts = {side: _parts(side) for side in {*sources, *targets}}
        self.quoted = {_unquoted(part) for parts in self.parts.values() for part in parts if QUOTED.fullmatch(part)}
        self.certain = {start, *listed, *self.quoted}
        self.alone = self.certain | {parts[0] for parts in self.parts.values() if len(parts) == 1}
        with_commas = {side: parts for side, parts in self.parts.items() if len(parts) > 1}
        self.names_have_commas = any(map(self._is_one_node, with_commas))
        leaving, entering = (
            {part for side in each for part in with_commas.get(side, ())} for each in (sources, targets)
        )
        self.used_elsewhere = {*self.alone, *goals, *(leaving & entering)}
        self.lists = sum(map(self._is_list, with_commas.values()))
        self.warnings: list[Diagnostic] = []

    def ends(self, edge: WrittenEdge) -> list[tuple[str, str]]:
        if edge.is_one_edge:
            return [(edge.left, edge.right)]
        ends = list(product(self._nodes(edge.sources, edge), self._nodes(edge.targets, edge)))
        if len(ends) > 1 and len(COMMA.split(edge.cost_text.rstrip(CLOSING_MARKS))) == len(ends):
            message = f"`{edge.cost_text}` could be one cost or a cost for each edge"
            raise edge.field.error(message, "give each edge a line of its own")
        return ends

    def _nodes(self, side: str, edge: WrittenEdge) -> list[str]:
        parts = [_unquoted(part) for part in self.parts[side]] if self.quoted else self.parts[side]
        if len(parts) == 1:
            return parts
        if self._is_one_node(side) or (self.names_have_commas and self.alone.isdisjoint(parts)):
            return [side]
        help = f'write "{side}" in quotes for one node, or give each edge a line of its own'
        if self.names_have_commas or side in self.passed_through:
            raise edge.field.error(f"`{side}` could be one node or several", help)
        if not self.lists:
            self.warnings.append(warning(f"`{side}` is read as one node", edge.field.place, help))
            return [side]
        if parts[-1] not in self.alone and parts[-1][0].isdigit() and not parts[0][0].isdigit():
            raise edge.field.error(f"this makes a node called `{parts[-1]}`", EDGE_HELP)
        if self.lists == 1 and not all(map(self._is_surely_a_node, self.parts[side])):
            self.warnings.append(warning(f"`{side}` is read as {len(parts)} nodes", edge.field.place, help))
        return parts

    def _is_list(self, parts: list[str]) -> bool:
        """The `B` of `Terminal, B` is no node unless something else says so."""
        return all(map(self._is_surely_a_node, parts)) or not self.used_elsewhere.isdisjoint(map(_unquoted, parts))

    def _is_surely_a_node(self, part: str) -> bool:
        return part in self.used_elsewhere or is_symbol(part) or bool(QUOTED.fullmatch(part))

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
        return side in self.passed_through and not any(are_nodes) and not side.isupper()
