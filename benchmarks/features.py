"""Every command, kind and figure through the command line; growth at ten times the size; refusals."""

import random
import sys
from itertools import product
from pathlib import Path
from string import ascii_lowercase

from benchmarks.pages import prose
from benchmarks.timing import BUILD_SITE, ROOT, Usage, heading, row, timed
from generator import kinds

PANCAKES = "kind: pancakes\nstart: 4 8 2 6 1 7 3 5\nstrategies: [bfs, astar]\nexplain: false"
VARIED = "kind: tiles\nstart: 123/456/78_\nstrategies: [astar]\nvary: {start: any}\nwhere: best.moves == 6"
HANOI = "kind: hanoi\ndiscs: 2"
ENGLISH_BOARD = """kind: grid
board: "##ooo## / ##ooo## / ooooooo / ooo_ooo / ooooooo / ##ooo## / ##ooo##"
moves: {jump: o o _ -> _ _ o}
directions: all
goal: "##___## / ##___## / _______ / ___o___ / _______ / ##___## / ##___##"
"""
FIGURES = (
    "",
    "explain()",
    "tree(bfs)",
    "tree(bfs, nodes=2000)",
    "trace(astar)",
    "state_graph()",
    "audit('gap')",
    "routes()",
)


def block(text: str) -> str:
    return f"```puzzle\n{text}\n```\n"


def graph(edges: int) -> str:
    chance, nodes = random.Random(edges), edges // 3
    pairs = {(n // 3, (n // 3 + chance.randint(1, 40)) % nodes) for n in range(edges)}
    return block(
        "kind: graph\nstart: n0\ngoal: n99\nedges:"
        + "".join(f"\n  n{a} -> n{b}: {chance.randint(1, 9)}" for a, b in sorted(pairs))
    )


def maze(side: int) -> str:
    chance = random.Random(side)
    rows = ["." + "".join(chance.choices("....#", k=side - 2)) + "." for _ in range(side)]
    rows[0], rows[-1] = "S" + "." * (side - 1), "." * (side - 1) + "G"
    return block("kind: maze\nboard: |" + "".join(f"\n  {each}" for each in rows))


def ladder(words: int) -> str:
    """As dense as can be: every string of four letters from a short alphabet."""
    letters = ascii_lowercase[: round(words**0.25)]
    listed = " ".join(map("".join, product(letters, repeat=4)))
    return block(f"kind: word_ladder\nstart: aaaa\ngoal: {letters[-1] * 4}\nwords: {listed}")


def knights_tour(side: int) -> str:
    return block(f"kind: maze\nsteps: knight\ntour: closed\nstart: 1, 1\nboard: {' / '.join(['.' * side] * side)}")


def route(moves: int) -> str:
    return block(
        f"kind: rules\nstate: {{k: 0}}\nmoves: [{{name: up, if: k < {moves}, do: k += 1}}]\ngoal: k == {moves}"
    )


def run(scratch: Path) -> None:
    (scratch / "content").mkdir()
    page = scratch / "content/page.md"

    def build(text: str, runs: int = 3) -> Usage:
        page.write_text(text, "utf-8")
        return timed([BUILD_SITE, "--no-cache"], scratch, runs=runs)

    heading("Command", "Time")
    order = ["match", "content/methods/road-map.md", "--order", "Ashby, Cove, Fell, Isle, Kirk"]
    for arguments in (["--help"], ["solve", "content/cups.md"], order, ["check", "--no-cache"]):
        row(f"`{' '.join(arguments[:2])}`", f"{timed([BUILD_SITE, *arguments], runs=5).seconds:.2f} s")

    heading("A cold build of one page", "Time")
    seconds = {name: build(block(f"kind: {name}\n{kinds.kind_named(name).example}")).seconds for name in kinds.NAMES}
    slowest = max(seconds, key=seconds.__getitem__)
    row("Each kind's starter page", f"{min(seconds.values()):.2f} to {seconds[slowest]:.2f} s (`{slowest}`)")
    for call in FIGURES:
        row(
            f"… and `{call}`" if call else "Eight pancakes, 40,320 states",
            f"{build(block(PANCAKES) + (call and f'{{{{ {call} }}}}')).seconds:.2f} s",
        )
    row("`sweep(discs=range(1, 11))`", f"{build(block(HANOI) + '{{ sweep(discs=range(1, 11)) }}').seconds:.2f} s")

    for name, runs in (("the standard runs", ""), ("`dfs` alone", "strategies: [dfs]")):
        row(f"English peg solitaire, {name}", f"{build(block(ENGLISH_BOARD + runs), runs=1).seconds:.1f} s")
    for side in (6, 8, 20):
        row(f"A closed knight's tour, {side}×{side}", f"{build(knights_tour(side)).seconds:.1f} s")

    page.write_text(block(VARIED), "utf-8")
    row(
        "Thirty 8-puzzle variants",
        f"{timed([BUILD_SITE, '--no-cache', '--variants', '30'], scratch, runs=3).seconds:.1f} s",
    )

    heading("Input", "As named", "Ten times that")
    sizes = {
        "7,000 words": lambda times: "\n\n".join(prose(random.Random(n)) for n in range(10 * times)),
        "400 footnotes": lambda times: "".join(f"Claim.[^{n}]\n\n[^{n}]: Source.\n\n" for n in range(400 * times)),
        "400 links": lambda times: "".join(f"[Link](https://example.org/{n})\n\n" for n in range(400 * times)),
        "2,000 blank lines": lambda times: "Before." + "\n" * 2000 * times + "After.",
        "A graph of 2,000 edges": lambda times: graph(2000 * times),
        "A maze of 4,000 cells": lambda times: maze(round((4000 * times) ** 0.5)),
        "A dense list of about 1,000 words": lambda times: ladder(1000 * times),
        "A route of 10,000 moves": lambda times: route(10_000 * times),
    }
    for name, make in sizes.items():
        row(
            name,
            *(
                f"{usage.seconds:.1f} s, {usage.megabytes:.0f} MB"
                for usage in (build(make(times)) for times in (1, 10))
            ),
        )

    sys.path.append(str(ROOT / "tests"))
    from test_limits import PAST_A_LIMIT

    refusals = {}
    for name, text in PAST_A_LIMIT.items():
        page.write_text(text, "utf-8")
        refusals[name] = timed(
            ["sh", "-c", f'ulimit -v 1000000; exec "{BUILD_SITE}" check'], scratch, runs=1, status=1
        ).seconds
    slowest = max(refusals, key=refusals.__getitem__)
    heading("Refusals under a 1 GB cap", "The slowest")
    row(f"{len(refusals)} inputs past a limit", f"{refusals[slowest]:.2f} s ({slowest})")
