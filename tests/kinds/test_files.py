"""`file:`, in each format."""

from decimal import Decimal

import pytest

from generator.data_files import DataFolder
from generator.diagnostics import ContentError
from generator.puzzles.block import BlockSource, read_puzzle
from generator.puzzles.results import Results

ONE_PUSH, TWO_PUSHES = "#####\n#@$.#\n#####\n", " #####\n##   #\n#@$ .#\n######\n"
COLLECTION = f"; Two small ones\n#########\n\n; 1\n\n{ONE_PUSH}\n; 2\n'Longer'\n\n{TWO_PUSHES}"
MAP = "type octile\nheight 3\nwidth 4\nmap\n.G@.\n.S.T\n....\n"
ENDS = "start: 1, 1\ngoal: 3, 4\n"
ROUTE = "kind: graph\nstart: S\ngoal: G\n"


@pytest.fixture
def read(tmp_path):
    def read(block, name, text):
        (tmp_path / name).write_bytes(text.encode())
        source = BlockSource(f"{block}\nfile: {name}\nstrategies: [astar]", folder=DataFolder(tmp_path, "."))
        return Results(read_puzzle(source))

    return read


def cost(results):
    return results.best_summary()["cost"]


def roads(results):
    return [(*road[:2], float(road.cost), road.both_ways) for road in results.puzzle.model.road_map.roads]


@pytest.mark.parametrize(
    ("level", "text"),
    [
        ("level: 2", COLLECTION),
        ("level: longer", COLLECTION),
        ("level: '2'", COLLECTION),
        ("level: 2", "\ufeff" + COLLECTION.replace("\n", "  \r\n")),
        ("level: 2", f"Level #1\n{ONE_PUSH}# 2\n{TWO_PUSHES}"),
        ("level: B", f"Title: The set\n\n{ONE_PUSH}Title: A\n\n{TWO_PUSHES}Title: B\nAuthor: Me\n"),
        ("level: B", f"Title: A\n{ONE_PUSH}\nTitle: B\n{TWO_PUSHES}"),
        ("", TWO_PUSHES.replace(" ", "-")),
        ("", "-5#|2#3-#|#pb-.#|3(##)\n"),
        (
            "level: B",
            "<Set>\n<Level Id='B'>" + "".join(f"<L>{row}</L>\n" for row in TWO_PUSHES.splitlines()) + "</Level></Set>",
        ),
    ],
)
def test_a_sokoban_level_is_chosen_by_number_or_title(read, level, text):
    assert cost(read(f"kind: sokoban\n{level}", "set.txt", text)) == 2


def test_a_moving_ai_map_brings_its_benchmarks_rules_unless_the_block_has_its_own(read):
    assert cost(read(f"kind: maze\n{ENDS}", "a.map", MAP)) == Decimal("3.82842712")
    assert cost(read("kind: maze\nstart: 1, 2\ngoal: 2, 3", "a.map", MAP)) == 2
    assert cost(read(f"kind: maze\n{ENDS}diagonal: 1.5", "a.map", MAP)) == 4
    assert cost(read(f"kind: maze\n{ENDS}steps: orthogonal", "a.map", MAP)) == 5
    assert cost(read(f"kind: maze\n{ENDS}steps: king", "a.map", MAP)) == 3


def test_a_blocks_legend_changes_only_the_roles_that_it_names(read):
    assert cost(read("kind: maze\nlegend: {goal: o}", "a.lay", "%%%%%\n%Po %\n")) == 1
    assert cost(read("kind: maze\nstart: 1, 2\ngoal: 1, 4\nlegend: {floor: .GS@}", "a.map", MAP)) == 2


def test_a_pacman_layout_leads_to_the_nearest_dot(read):
    assert cost(read("kind: maze", "a.lay", "%%%%%%\n%P% .%\n%oG %%\n%%%%%%\n")) == 5


@pytest.mark.parametrize(
    "text", ["3\n 1  2  3\n 4  0  6\n 7  5  8\n\n", "3 1 2 3 4 0 6 7 5 8", "1,2,3\n4,_,6\n7,5,8", "1 2 3 4 0 6 7 5 8"]
)
def test_tiles_are_read_with_or_without_their_size(read, text):
    assert cost(read("kind: tiles", "puzzle.txt", text)) == 2


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "S,New York,2.5\nNew York,G,1\n"),
        ("a.csv", '\ufeffFrom,To,Cost\r\n"S","New York","2.5"\r\n,,\r\nNew York,G,1,\r\n'),
        ("a.csv", "Roads\n\nhere;there;km\nS;New York;2,5\nNew York;G;1\n"),
        ("a.csv", ",km,target,source,note\n0,2.5,New York,S,slow\n1,1,G,New York\n"),
        ("a.csv", ",from,,to,cost\n,S,,New York,2.5\n,New York,,G,1"),
        ("a.csv", "S,,New York,2.5\nNew York,,G,1"),
        ("a.tsv", "# roads\nS\tNew York\t2.5\nNew York\tG\t1"),
        ("a.dot", 'digraph { S -> G [style=invis]; S -> "New York" [label=2.5]; "New York" -> G [label=1] }'),
        ("a.txt", 'S  "New York" 2.5\n"New York" G 1'),
        ("a.dot", 'digraph { G; // S -> G\n S -> "New York" [label=2.5]; edge [weight=1]; "New York" -> G:n }'),
        (
            "a.txt",
            'strict digraph x {\n"New York" -> S [dir=back, cost=2.5, weight=9]\n"New York" -> G [len=1, label=fast] }',
        ),
    ],
)
def test_edges_are_read_from_rows_and_from_dot(read, name, text):
    assert roads(read(ROUTE, name, text)) == [("S", "New York", 2.5, False), ("New York", "G", 1, False)]


def test_dot_keeps_the_order_and_the_direction_of_its_edges(read):
    found = roads(read(ROUTE, "a.dot", "graph { A; B; G\n S -- G\n A -- G\n S -- {B A} }"))
    assert found == [(*ends, 1, True) for ends in ("SG", "AG", "SB", "SA")]


@pytest.mark.parametrize(
    ("block", "name", "text", "line", "words"),
    [
        ("kind: sokoban\nlevel: 2", "a.xsb", COLLECTION.replace("$ .", "$x."), 15, "`x` has no meaning"),
        ("kind: sokoban\nlevel: 2", "a.xsb", COLLECTION.replace("$ .", "$@."), 15, "2 keepers"),
        ("kind: sokoban", "a.xsb", "nothing\n", 1, "no Sokoban level"),
        ("kind: sokoban", "a.xsb", "9999(9999(#@))\n", 1, "limit"),
        ("kind: sokoban", "a.slc", "<a>\n<b></a>", 2, "XML"),
        (f"kind: maze\n{ENDS}", "a.map", MAP.replace(".S.T", ".S."), 6, "this row has 3"),
        (f"kind: maze\n{ENDS}", "a.map", MAP.replace(".S.T", ".S.?"), 6, "`?` has no meaning"),
        (f"kind: maze\n{ENDS}", "a.map", MAP.removesuffix("....\n"), 2, "has 2 rows"),
        ("kind: maze", "a.lay", "%%%%%\n%P  %\n%.P %\n", 3, "2 starts"),
        ("kind: tiles", "a.txt", "2\n1 2\n2 0\n", 3, "twice"),
        ("kind: tiles", "a.txt", "\n3\n1 2\n3 0\n", 2, "4 follow"),
        (ROUTE, "a.csv", "from,to,cost\nS,A,1\nA,G,far\n", 3, "not a number"),
        (ROUTE, "a.csv", "S,A,1\n\nA,G\n", 3, "has no cost"),
        (ROUTE, "a.csv", "S,A,1\nA,G,2,5\n", 2, "4 values"),
        (ROUTE, "a.csv", "S;A;1\nA;G;1,250\n", 2, "two ways"),
        (ROUTE, "a.csv", "from,to,km,minutes\nS,G,1,2\n", 1, "could be the cost"),
        (ROUTE, "a.dot", "digraph {\nS -> A\nA -> -> G\n}", 3, "syntax error"),
        (ROUTE, "a.dot", 'digraph {\nS -> G\nG -> ""\n}', 3, "empty name"),
        (ROUTE, "a.dot", "digraph {\nS -> 1a\na -> G\n}", 2, "1a"),
        (ROUTE, "a.dot", "digraph {\nS -> A [weight=1]\n\nA -> G\n}", 4, "has no cost"),
        (ROUTE, "a.dot", "digraph {\nS -> G [weight=1, label=2]\n}", 2, "could be this edge's cost"),
    ],
)
def test_an_error_is_at_the_data_files_own_line(read, capfd, block, name, text, line, words):
    with pytest.raises(ContentError) as caught:
        read(block, name, text)
    problem = caught.value.diagnostics[0]
    assert words in problem.message
    assert (problem.path.endswith(name), problem.line, problem.source_line) == (True, line, text.split("\n")[line - 1])
    assert not capfd.readouterr().err


@pytest.mark.parametrize(
    ("block", "text", "words"),
    [
        ("kind: sokoban", COLLECTION, "has 2 levels"),
        ("kind: sokoban\nlevel: 3", COLLECTION, "is number 2"),
        ("kind: sokoban\nlevel: Shorter", COLLECTION, "no levels called"),
        ("kind: sokoban\nboard: '#@$.#'", COLLECTION, "both given"),
        ("kind: maze\ngoal: 1, 1", MAP, "has no start"),
        ("kind: maze\ngoal: 1, 1\nstart: 1, 3", MAP, "is a wall"),
    ],
)
def test_an_error_in_the_block_stays_in_the_page(read, block, text, words):
    with pytest.raises(ContentError) as caught:
        read(block, "a.txt", text)
    assert words in caught.value.diagnostics[0].message
    assert not caught.value.diagnostics[0].path
