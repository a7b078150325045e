"""Past the stepped visits a record leaves out what the browser can work out. It must then agree with the run."""

import msgspec
import pytest

from generator import kinds, limits
from generator.figures.shared.context import FigureContext
from generator.figures.shared.folding import Room, fold
from generator.figures.shared.playing import picture_data
from generator.figures.shared.stepping import SteppingData
from generator.search.view import Fate
from helpers import KINDS_WITH_MOVES, ROOT, results

READ = """(json) => {
    const record = new puzzlepress.SearchRecord(JSON.parse(json));
    const sizes = record.sizes(Infinity);
    return Array.from({ length: record.count }, (_each, node) => [
        record.position(node).text,
        record.parent(node) === null ? "" : record.move(node).name,
        record.isKept(node),
        record.fate(node) === "visited" ? record.visitNumber(node) : null,
        sizes[node],
    ]);
}"""
STRATEGIES = "{dfs: {}, recursive: {repeats: skip}, bfs: {}, ids: {}, backwards: {method: dfs, children: reversed}}"


@pytest.mark.parametrize("kind", KINDS_WITH_MOVES)
def test_every_recorded_node_has_its_state_its_move_its_visit_and_its_size(open_page, monkeypatch, kind):
    monkeypatch.setattr(limits, "STEPPED_VISITS", 2)
    page = open_page("about:blank")
    for script in ("core", "rules_interpreter", "search_record"):
        page.add_script_tag(path=ROOT / f"templates/static/{script}.js")
    example = kinds.kind_named(kind).example.split("strategies:")[0]
    solved = results(f"kind: {kind}\n{example}\nlimits: {{visits: 400}}\nstrategies: {STRATEGIES}")
    context = FigureContext(solved)
    for name in solved.puzzle.strategies:
        view = solved.view(name)
        stepping = SteppingData(context, name, view, fold(view, Room(30, route=12)))
        data = stepping.as_plain_data() | {"rules": picture_data(context)}
        nodes = [view.node(number) for number, position in enumerate(stepping.position) if position >= 0]
        assert page.evaluate(READ, msgspec.json.encode(data, enc_hook=str).decode()) == [
            [
                solved.program.text(node.state),
                view.label(node),
                node.kept,
                view.visits_by(node.taken) if node.fate is Fate.VISITED else None,
                view.size(node.number),
            ]
            for node in nodes
        ]
