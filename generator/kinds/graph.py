"""A graph given edge by edge, as in a textbook's exercise."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from fractions import Fraction

from generator.diagnostics import Problems, suggest
from generator.fields.field import Field, Keys, spelled
from generator.kinds.shared.kind import Kind, PuzzleModel, Road, RoadMap
from generator.language import _, listed
from generator.rules.spec import INFINITY, Literal, MoveRule, Rules

ARROWS = r"<-+>|-+>|<-+|--+|↔|→|←|—|–"
EDGE_HELP = "write an edge as `A -> B: 2`, or as `A -- B: 2` for both ways"


def translate(keys: Keys) -> PuzzleModel:
    ends = [
        keys["start"],
        *keys["goal"].items(spaces=False),
    ]
    if isinstance(keys["goal"].content, str):  # its commas may be part of one name
        ends.append(keys["goal"])
    roads = _roads(keys["edges"], {end.text() for end in ends})
    nodes = dict.fromkeys(node for road in roads for node in (road.source, road.target))
    start, goals = _node(keys["start"], nodes), _goals(keys["goal"], nodes)
    edges: list[Literal] = []
    for source, target, cost, both_ways in roads:
        edges += [(source, target, cost), (target, source, cost)][: 1 + both_ways]
    let: dict[str, Literal] = {"edges": edges, "goals": goals}
    heuristics = {}
    for number, (name, table) in enumerate(keys.pairs("heuristics").items(), 1):
        let["nodes"] = list(nodes)
        let[f"estimates{number}"] = [_estimate(field) for field in _for_every_node(table, nodes, "estimate")]
        heuristics[name] = f"estimates{number}[index(nodes, at)]"
    positions = (
        [_position(field) for field in _for_every_node(keys["positions"], nodes, "position")]
        if "positions" in keys
        else []
    )
    follow = MoveRule(
        "→ {target}", each=["source, target, length in edges"], when="at == source", do=["at = target"], cost="length"
    )
    return PuzzleModel(
        Rules(let=let, state={"at": start}, moves=[follow], goal="at in goals", heuristics=heuristics),
        description=_("A move follows one edge."),
        goal_text=_("Go from %(start)s to %(goal)s.", start=start, goal=goals[0])
        if len(goals) == 1
        else _("Go from %(start)s to any of %(goals)s.", start=start, goals=listed(goals)),
        road_map=RoadMap(list(nodes), roads, dict(zip(nodes, positions, strict=False))),
    )


def _edge_fields(field: Field) -> Iterator[tuple[Field, Field | None]]:
    """Each edge and its cost, from a mapping, a list, or a list of one-line mappings."""
    if isinstance(field.content, dict):
        yield from ((cost.key, None if cost.is_blank else cost) for cost in field.content.values() if cost.key)
        return
    if isinstance(field.content, list):
        items = field.content
    elif field.style == "|" or field.start[0] == field.end[0] or "," in field.content:
        items = field.items(spaces=False)
    else:
        raise field.error("YAML joins these edges into one line", "start each with `- `, or end each with `: cost`")
    for item in items:
        if isinstance(item.content, dict):
            yield from _edge_fields(item)
        elif priced := re.fullmatch(r"(.*): +(\S+)", text := item.text()):
            yield item.part(priced[1], 0, text), item.part(priced[2], priced.start(2), text)
        else:
            yield item, None


def _roads(field: Field, named: Collection[str]) -> list[Road]:
    roads, problems = list[Road](), Problems()
    costs: dict[tuple[str, str], Fraction] = {}
    written: dict[str, Field] = {}
    edges = list(_edge_fields(field))
    priced = any(cost for _edge, cost in edges)
    for edge, cost in edges:
        with problems.gather():
            text = edge.text()
            parts = re.split(rf"\s+({ARROWS})\s+", text)
            parts = parts if len(parts) == 3 else re.split(rf"\s*({ARROWS})\s*", text)
            if len(parts) != 3 or not all(parts):
                raise edge.error(f"`{text}` is not one edge", EDGE_HELP)
            source, arrow, target = (" ".join(part.split()) for part in parts)
            if cost is None and priced:
                raise edge.error(
                    f"`{text}` has no cost", "put a space after the colon; give every edge a cost, or none"
                )
            forth, back = arrow.endswith((">", "→")), arrow.startswith(("<", "←"))
            ends = (target, source) if back and not forth else (source, target)
            road = Road(*ends, cost.decimal() if cost else Fraction(1), forth == back)
            written.setdefault(road.target, edge)
            ways = [ends, (ends[1], ends[0])][: 1 + road.both_ways]
            if any(costs.get(way, road.cost) != road.cost for way in ways):
                raise edge.error(f"the edge from `{source}` to `{target}` already has another cost", "keep one of them")
            if fresh := [way for way in dict.fromkeys(ways) if way not in costs]:
                roads.append(Road(*fresh[0], road.cost, len(fresh) == 2))
                costs.update(dict.fromkeys(fresh, road.cost))
    problems.raise_any()
    if not roads:
        raise field.error("this graph has no edges", EDGE_HELP)
    _refuse_slips(roads, written, named)
    return roads


def _refuse_slips(roads: list[Road], written: dict[str, Field], named: Collection[str]) -> None:
    """A node that is mentioned once, and nearly spells another, is a slip that would make a different graph."""
    mentions = Counter(node for road in roads for node in (road.source, road.target))
    unentered = {
        road.source.casefold(): road.source for road in roads if road.source not in written and road.source not in named
    }
    for node, edge in written.items():
        if mentions[node] > 1 or node in named:
            continue
        if (bare := re.sub(r"[ :(]+[\d.]+\)?$", "", node)) != node and (bare in mentions or bare in named):
            raise edge.error(f"this makes a node called `{node}`", EDGE_HELP)
        if "," in node and all(part.strip() in mentions for part in node.split(",")):
            raise edge.error(f"this makes one node called `{node}`", "give each edge a line of its own")
        if other := unentered.get(node.casefold()):
            raise edge.error(
                f"`{node}` leads nowhere, and nothing leads to `{other}`", "letter case counts in a node's name"
            )


def _node(field: Field, nodes: Collection[str]) -> str:
    if (name := " ".join(field.text().split())) not in nodes:
        raise field.error(f"no edge touches a node `{name}`", suggest(name, nodes))
    return name


def _goals(field: Field, nodes: Collection[str]) -> list[str]:
    if isinstance(field.content, str) and field.text() in nodes:
        return [field.text()]
    items = field.items(spaces=False)
    if len(items) == 1 and items[0].text() not in nodes and all(word.text() in nodes for word in field.items()):
        items = field.items()
    if not items:
        raise field.error("`goal` names no node", "give one node, or a list")
    return list(dict.fromkeys(_node(item, nodes) for item in items))


def _for_every_node(table: Field, nodes: Collection[str], what: str) -> list[Field]:
    given = {_node(field.key, nodes): field for field in table.pairs().values() if field.key}
    if missing := [node for node in nodes if node not in given]:
        names = ", ".join(f"`{node}`" for node in missing[:8]) + ", …" * (len(missing) > 8)
        raise (table.key or table).error(f"no {what} is given for {names}", f"give every node its {what}")
    return [given[node] for node in nodes]


def _estimate(field: Field) -> Literal:
    return INFINITY if spelled(field.text()) in ("inf", ".inf", "infinity", "∞") else field.decimal()


def _position(field: Field) -> tuple[float, float]:
    numbers = [item.maybe_number() for item in field.items()]
    match numbers:
        case [Fraction() as x, Fraction() as y] if max(abs(x), abs(y)) < 10**12:
            return float(x), float(y)
    raise field.error("a position is two numbers", "write `[x, y]`, with y going up")


EXAMPLE = """\
edges:
  S -> A: 1
  S -> B: 4
  A -> B: 2
  A -> G: 9
  B -> G: 3
start: S
goal: G
heuristics:
  guess: {S: 5, A: 4, B: 2, G: 0}
strategies: [bfs, dfs, ucs, astar]
"""
KIND = Kind(("edges", "start", "goal"), ("heuristics", "positions"), translate, EXAMPLE)
