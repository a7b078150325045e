"""Proves the optima of a set of puzzles that you supply, at the default limits.

python -m benchmarks.proofs korf FILE        lines of an optimum and 16 tiles, with the goal 0 1 2 ... 15
python -m benchmarks.proofs push FILE        JSON: {"levels": {NAME: {"board": TEXT, "pushes": OPTIMUM}}}
python -m benchmarks.proofs move FILE        the same levels, by moves
"""

import json
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from textwrap import indent

import click

from generator import limits
from generator.puzzles.block import BlockSource, read_puzzle
from generator.puzzles.results import Results

Case = tuple[str, str, int | None]  # name, block, known optimum


def korf(path: Path) -> Iterator[Case]:
    lines = [line for line in path.read_text("utf-8").splitlines() if line.strip() and not line.startswith("#")]
    for number, line in enumerate(lines, 1):
        optimum, tiles = line.split(maxsplit=1)
        yield str(number), f"kind: tiles\nstart: {tiles}\ngoal: {' '.join(map(str, range(16)))}\n", int(optimum)


def sokoban(path: Path, metric: str) -> Iterator[Case]:
    for name, level in json.loads(path.read_text("utf-8"))["levels"].items():
        block = f"kind: sokoban\nmetric: {metric}\nboard: |2\n{indent(level['board'], '  ')}\n"
        yield name, block, level["pushes"] if metric == "push" else None


@click.command(help=__doc__)
@click.argument("which", type=click.Choice(["korf", "push", "move"]))
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--only", multiple=True, help="The name of a puzzle to try.")
@click.option("--prover-only", is_flag=True, help="Leave out the survey and the runs.")
def main(which: str, path: Path, only: tuple[str, ...], prover_only: bool) -> None:
    seconds, proved = [], 0
    for name, block, optimum in korf(path) if which == "korf" else sokoban(path, which):
        if only and name not in only:
            continue
        began = time.process_time()
        cut_short = f"limits: {{states: 1, visits: 1, proof: {limits.PROOF_NODES}}}" if prover_only else ""
        results = Results(read_puzzle(BlockSource(block + cut_short)))
        best = results.best
        seconds.append(time.process_time() - began)
        if best.route and optimum not in (None, best.route.cost):
            raise click.ClickException(f"{name} costs {best.route.cost}, and should cost {optimum}")
        proved += best.route is not None
        found = f"{best.route.cost} by the {best.proof}" if best.route else f"at least {best.at_least}"
        click.echo(f"{name}: {found}, {results.work_done:,} nodes, {seconds[-1]:.2f} s")
    click.echo(f"{proved} of {len(seconds)} proved in {sum(seconds):.1f} s of processor time")
    click.echo(f"median {median(seconds):.2f} s, worst {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
