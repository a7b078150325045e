"""What the build gives the player: reasons, gestures and distances."""

import base64
import zlib

import pytest

from generator.diagnostics import ContentError
from generator.figures.shared.packed_distances import packed
from generator.puzzles.as_rules import as_rules
from helpers import JUGS, fenced, having, results

REASONED = """kind: rules
state: {k: 6}
moves:
  - name: halve
    if:
      "{k} is odd": k % 2 == 0
      it is too small: 12 // k < 5
    do: k //= 2
  - {name: drop, if: k > 1, do: k -= 1}
goal: k == 1
"""


def test_a_mapping_is_its_conditions_joined_by_and():
    joined = REASONED.replace('\n      "{k} is odd":', "").replace("\n      it is too small:", " and")
    assert results(REASONED).summary() == results(joined).summary()


def test_an_earlier_condition_guards_a_later_one():
    guarded = REASONED.replace("k % 2 == 0", "k != 0").replace("k > 1", "k > 0").replace("k == 1", "k == 7")
    assert results(guarded).best.solvable is False


def test_printed_rules_keep_their_reasons():
    printed = as_rules(results(REASONED).puzzle).removeprefix("```puzzle\n").removesuffix("```\n")
    assert results(printed).puzzle.model.rules.moves[0].reasons == results(REASONED).puzzle.model.rules.moves[0].reasons


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("12 // k < 5", "12 // j < 5", 7, "unknown name `j`"),
        ("12 // k < 5", "k) or (k", 7, ""),
        ("12 // k < 5", "", 7, ""),
        ("12 // k < 5", "k == 1 or 2", 7, ""),
        ("12 // k < 5", "12 // (k - 6) < 5", 7, "division by zero"),
        ("{k} is odd", "{j} is odd", 6, "unknown name `j`"),
    ],
)
def test_a_slip_in_a_mapping_is_reported_at_its_own_line(old, new, line, message):
    with pytest.raises(ContentError) as caught:
        results(REASONED.replace(old, new)).summary()
    first = caught.value.diagnostics[0]
    assert first.line == line
    assert message in first.message


@pytest.mark.parametrize(
    "block",
    [
        "kind: tiles\nstart: 412/53_",
        "kind: rules\nstate: {a: -300, b: 0}\ngoal: a == 700\nmoves:\n"
        "  - {name: up, if: a < 900, do: a += 100, cost: 2.5}\n  - {name: far, if: b == 0, do: b = 70000}",
    ],
)
def test_the_packed_table_holds_each_solvable_states_distance(block):
    space = results(block).space
    table = packed(space)
    planes, count = zlib.decompress(base64.b64decode(table["table"])), table["rows"]
    rows = []
    for row in range(count):
        values, written = [], planes[row::count]
        for column in table["columns"]:
            values.append(int(column["least"]) + int.from_bytes(written[: column["bytes"]]))
            written = written[column["bytes"] :]
        rows.append(values)
    known = zip(space.states(range(space.size)), space.moves_left, space.cost_left, strict=True)
    width = len(table["columns"])
    assert rows == sorted([*state, moves, cost][:width] for state, moves, cost in known if moves >= 0)


@pytest.mark.parametrize(("text", "players"), [("", 1), ("Try.\n\n{{ play() }}", 1), ("## Again\n\n{{ play() }}", 2)])
def test_a_board_is_not_drawn_twice_under_one_heading(site, text, players):
    assert len(having(site.page(fenced(JUGS) + "\n" + text), "play")) == players
