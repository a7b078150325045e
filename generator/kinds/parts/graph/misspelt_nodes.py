"""Two nodes that may be one, misspelt. The edges between them are lost, and a worse route would be called the best."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from generator.diagnostics import Diagnostic, Place, error, is_near_miss, warning
from generator.kinds.shared.kind import Road
from generator.names import is_symbol, outline, tidied

# A larger graph was written by a program, which does not misspell.
MOST_NODES_TYPED = 300
# A run of letters, which a capital may start as in `NewYork`. An ideograph, a digit or a mark stands alone.
WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z\u3400-\u9fff]+|\S")
# Shorter words are one letter away from too many others.
SHORTEST_WORD = 4
LONGER_NAME = re.compile(r"(\w{4,}(?: \w+)*) [^\W\d_]{4,}|(\w{2,})[駅市町県港]")


class SpellingCheck:
    def __init__(
        self, roads: Sequence[Road], places: Mapping[str, Place], named: Collection[str], quoted: Collection[str]
    ) -> None:
        """Names that are in quotes, or that other fields use too, are surely meant as they are spelled."""
        if len(quoted) == len(places):  # quoting every node, as DOT files do, vouches for none
            quoted = ()
        self.places, self.vouched, self.quoted = places, {*named, *quoted}, quoted
        self.ways = {(road.source, road.target) for road in roads}
        self.ways |= {(road.target, road.source) for road in roads if road.both_ways}
        self.arrow_heads = {road.target for road in roads if not road.both_ways}
        self.mentions = Counter(node for road in roads for node in (road.source, road.target))

    def refuse_broken_ways(self, start: str) -> None:
        """`a` and `A`, or `Peña` and `Pena`, may be two nodes, unless a way ends at one and goes on from the other."""
        entered = self._reached(start) | self.arrow_heads
        unentered = {outline(node): node for node in self.places if node not in entered and node not in self.vouched}
        for node in self.places if unentered else ():
            if node in entered and self._is_loose_end(node) and (twin := unentered.get(outline(node))):
                raise error(
                    f"`{node}` leads nowhere, and nothing leads to `{twin}` (line {self.places[twin].line})",
                    self.places[node],
                    "spell a node one way throughout, letter case included; if they are two, put one in double quotes",
                )

    def warnings(self) -> list[Diagnostic]:
        if len(self.places) > MOST_NODES_TYPED:
            return []
        found = []
        for pairs in (_same_outline(self.places), _one_letter_apart(self.places), _shortened(self.places)):
            partners = Counter(node for pair in pairs for node in pair)
            # Where some such names surely are different nodes, that is how this graph names them, as in a word ladder.
            if max(partners.values(), default=0) == 1 and not any(self._are_two(*pair) for pair in pairs):
                found += [each for pair in pairs for each in self._warning(pair)]
        return list(dict.fromkeys(found))

    def _warning(self, pair: tuple[str, str]) -> Iterator[Diagnostic]:
        suspect, meant = sorted(pair, key=lambda node: (node in self.vouched, self.mentions[node]))
        # `a` and `A`, or `Kansas` and `Kansas City`, are as likely to be two, unless one is hardly used.
        is_faint = is_symbol(suspect) or abs(len(suspect) - len(meant)) > 1
        if self._is_loose_end(suspect) or not is_faint:
            yield warning(
                f"`{suspect}` is a different node from `{meant}`",
                self.places[suspect],
                f'if they are one, spell it one way; if they are two, write "{suspect}" in double quotes in an edge',
            )

    def _are_two(self, first: str, second: str) -> bool:
        """The author says so, or as one node they would have an edge to itself, or the same edge twice."""
        if first in self.quoted or second in self.quoted or (first in self.vouched and second in self.vouched):
            return True
        renamed = {tuple(second if node == first else node for node in way) for way in self.ways if first in way}
        return (second, second) in renamed or not renamed.isdisjoint(self.ways)

    def _is_loose_end(self, node: str) -> bool:
        return self.mentions[node] == 1 and node not in self.vouched

    def _reached(self, start: str) -> set[str]:
        onward = defaultdict(list)
        for source, target in self.ways:
            onward[source].append(target)
        reached, pending = {start}, [start]
        for node in pending:
            fresh = [target for target in onward[node] if target not in reached]
            reached.update(fresh)
            pending += fresh
        return reached


def _same_outline(nodes: Iterable[str]) -> list[tuple[str, str]]:
    groups = defaultdict(list)
    for node in nodes:
        groups[outline(node)].append(node)
    return [pair for group in groups.values() for pair in combinations(group, 2)]


def _one_letter_apart(nodes: Iterable[str]) -> list[tuple[str, str]]:
    """Within one word, and not at its first letter: few mistype that, and `Valencia` is not `Palencia`."""
    groups = defaultdict(list)
    for node in nodes:
        words = [word.casefold() for word in WORD.findall(tidied(node))]
        for position, word in enumerate(words):
            groups[*words[:position], word[0] + "…", *words[position + 1 :]].append((word, node))
    return [
        (first, second)
        for group in groups.values()
        for (word, first), (other, second) in combinations(group, 2)
        if word != other and max(len(word), len(other)) >= SHORTEST_WORD and is_near_miss(word, other)
    ]


def _shortened(nodes: Collection[str]) -> list[tuple[str, str]]:
    """`Rimnicu` beside `Rimnicu Vilcea`, or `品川` beside `品川駅`."""
    longer = filter(None, map(LONGER_NAME.fullmatch, nodes))
    return [(short, name[0]) for name in longer if (short := name[1] or name[2]) in nodes]
