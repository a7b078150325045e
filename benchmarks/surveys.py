"""Whole state spaces through `build-site solve --json`, beside didppy's breadth-first search of the same moves."""

import json
import operator
import re
from concurrent.futures import ProcessPoolExecutor
from functools import reduce
from pathlib import Path
from typing import Any

import didppy

from benchmarks import plain_loops
from benchmarks.timing import BUILD_SITE, call_seconds, heading, row, timed
from generator.puzzles.block import BlockSource, read_puzzle
from generator.rules.terms import Node, Term, conjuncts

PUZZLES = Path(__file__).parent / "puzzles"
WIDE = ("tiles", "pancakes", "cube", "lights-out", "hanoi-4-pegs", "rush-hour")
PEER_SECONDS = 15
JOINS = {"add": operator.add, "sub": operator.sub, "mod": operator.mod, "and": operator.and_, "or": operator.or_}
JOINS |= {"eq": operator.eq, "ne": operator.ne, "lt": operator.lt, "le": operator.le}
# didppy shares no subexpression, so Hanoi gets a move for each disc, as one would model it there by hand.
HANOI_FOR_THE_PEER = """
kind: rules
state: {peg: "= [0] * 11"}
moves:
  - name: move
    for: [d in range(11), "a, b in permutations(range(4), 2)"]
    if: peg[d] == a and all(peg[e] != a and peg[e] != b for e in range(d))
    do: peg[d] = b
goal: false
"""


def _peer_rate(block: str) -> float:
    """States a second. With no goal in reach it lists the space, and it measures no distances."""
    program, model = read_puzzle(BlockSource(block)).program, didppy.Model()
    slots = [model.add_int_var(target=value) for value in program.start]

    def translated(term: Term) -> Any:
        if not isinstance(term, Node):
            return term
        args = list(map(translated, term.args))
        return slots[term.data] if term.op == "slot" else ~args[0] if term.op == "not" else reduce(JOINS[term.op], args)

    for move in program.moves:
        effects = [(slots[slot], translated(term)) for slot, term in move.updates.items()]
        guards = list(map(translated, conjuncts(move.enabled)))
        model.add_transition(
            didppy.Transition("move", cost=1 + didppy.IntExpr.state_cost(), preconditions=guards, effects=effects)
        )
    model.add_base_case([slots[0] < 0])
    solution = didppy.BreadthFirstSearch(model, keep_all_layers=True, time_limit=PEER_SECONDS, quiet=True).search()
    return float(solution.expanded / solution.time)


def run(_scratch: Path) -> None:
    """Our time is the whole command's, with its start-up and its distances. didppy's is only that of its search."""
    heading("Survey", "States", "`solve --json`", "Bytes a state", "Our states a second", "didppy's", "Ratio")
    idle = timed([BUILD_SITE, "--help"]).megabytes
    for name in WIDE:
        page = PUZZLES / f"{name}.md"
        usage = timed([BUILD_SITE, "solve", page, "--json"], runs=7)
        states = json.loads(usage.output)["puzzles"][0]["space"]["states"]
        block = HANOI_FOR_THE_PEER if "hanoi" in name else re.split("```(?:puzzle)?", page.read_text("utf-8"))[1]
        with ProcessPoolExecutor(1) as apart:  # so that no measure inherits another's memory
            ours, theirs = states / usage.seconds, apart.submit(_peer_rate, block).result()
        size = (usage.megabytes - idle) * 2**20 / states
        row(
            name,
            f"{states:,}",
            f"{usage.seconds:.2f} s",
            f"{size:.0f}",
            f"{ours / 1e6:.2f} M",
            f"{theirs / 1e6:.3f} M",
            f"{ours / theirs:.1f}×",
        )
    heading("Deep and narrow", "Ours", "A plain loop that only counts", "Ratio")
    ours = timed([BUILD_SITE, "solve", PUZZLES / "hanoi-deep.md", "--json"]).seconds
    plain = call_seconds(lambda: plain_loops.hanoi_states(12))
    row("Hanoi, 12 discs", f"{ours:.2f} s", f"{plain:.2f} s", f"{plain / ours:.1f}×")
