"""A graph given edge by edge, as in a textbook's exercise."""

from generator.diagnostics import counted, suggest
from generator.fields.field import Field, Keys, spelled
from generator.kinds.parts.graph.edges import read_roads
from generator.kinds.parts.graph.positions import read_positions
from generator.kinds.readers import edge_files
from generator.kinds.shared.handling import NOT_HERE, Handling, Manner
from generator.kinds.shared.kind import Kind, PuzzleModel, RoadMap
from generator.language import _, listed
from generator.names import KnownNames
from generator.rules.spec import INFINITY, Literal, MoveRule, Rules


def translate(keys: Keys) -> PuzzleModel:
    # Any other heuristic is an expression, as in every kind.
    estimates = {name: field for name, field in keys.pairs("heuristics").items() if isinstance(field.content, dict)}
    tables = [*estimates.values(), *filter(None, [keys.get("positions")])]
    in_tables = [table.pairs() for table in tables]
    start, directed = keys["start"].text(), keys.truth("directed", True)
    roads, warnings = read_roads(keys["edges"], start, _possible_goals(keys["goal"]), in_tables, directed)
    if "costs" in keys:  # only `vary` gives these
        costs = keys["costs"].items()
        if len(costs) != len(roads):
            raise keys["costs"].error(
                f"this gives {counted(len(costs), 'cost')} for {counted(len(roads), 'edge')}", "write `1..9`"
            )
        roads = [road._replace(cost=cost.decimal()) for road, cost in zip(roads, costs, strict=True)]
    nodes = KnownNames(node for road in roads for node in (road.source, road.target))
    start, goals = _node(keys["start"], nodes), _goals(keys["goal"], nodes)
    edges: list[Literal] = []
    for source, target, cost, both_ways in roads:
        edges.append((source, target, cost))
        if both_ways:
            edges.append((target, source, cost))
    let: dict[str, Literal] = {"edges": edges, "goals": goals}
    heuristics = {}
    for number, (name, table) in enumerate(estimates.items(), 1):
        let["nodes"] = list(nodes.names)
        let[f"estimates{number}"] = [_estimate(field) for field in table.for_each(nodes, "node", "estimate")]
        heuristics[name] = f"estimates{number}[index(nodes, at)]"
    positions = read_positions(keys.get("positions"), nodes, "node")
    follow = MoveRule(
        "→ {target}",
        each=["source, target, length in edges"],
        when="at == source",
        do=["at = target"],
        cost="length",
        gestures=f"[[0 if at == source else {NOT_HERE}, index(places, source), index(places, target)]]",
    )
    return PuzzleModel(
        Rules(let=let, state={"at": start}, moves=[follow], goal="at in goals", heuristics=heuristics),
        description=_("A move follows one edge."),
        goal_text=_("Go from %(start)s to %(goal)s.", start=start, goal=goals[0])
        if len(goals) == 1
        else _("Go from %(start)s to any of %(goals)s.", start=start, goals=listed(goals)),
        show_names={"at": "at"},
        handling=Handling(
            Manner.CARRY,
            _("Tap the next node, or drag the marker to it."),
            _("no edge leads there from here"),
            has_walker=True,
            let={"places": list(nodes.names)},
        ),
        road_map=RoadMap(list(nodes.names), roads, positions),
        observed={_("Nodes reached"): "at"},
        warnings=warnings,
    )


def _possible_goals(field: Field) -> set[str]:
    """Until the nodes are known, a comma in the goal may separate two of them or be part of one."""
    names = {item.text() for item in field.items(spaces=False)}
    return names | {field.text()} if isinstance(field.content, str) else names


def _node(field: Field, nodes: KnownNames) -> str:
    if (node := nodes.find(field.text())) is None:
        raise field.error(f"no edge touches a node `{field.text()}`", suggest(field.text(), nodes.names))
    return node


def _goals(field: Field, nodes: KnownNames) -> list[str]:
    if not (items := field.names(nodes)):
        raise field.error("`goal` names no node", "give one node, or a list")
    return list(dict.fromkeys(_node(item, nodes) for item in items))


def _estimate(field: Field) -> Literal:
    return INFINITY if spelled(field.text()) in ("inf", ".inf", "infinity", "∞") else field.decimal()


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
KIND = Kind(("edges", "start", "goal"), ("directed", "heuristics", "positions"), translate, EXAMPLE, edge_files.READER)
