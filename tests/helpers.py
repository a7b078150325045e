"""What the tests share."""

import ast
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import html5lib
import pytest

from generator import kinds
from generator.diagnostics import ContentError, Problems
from generator.export.exporting import Request, export
from generator.publish.build import Options, build
from generator.puzzles.block import BlockSource, read_puzzle
from generator.puzzles.programs import Programs
from generator.puzzles.results import results_of

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "generator"]
KINDS_WITH_MOVES = [name for name in kinds.NAMES if kinds.kind_named(name).has_moves]
CONSTRAINT_KINDS = [name for name in kinds.NAMES if name not in KINDS_WITH_MOVES]
JUGS = "kind: jugs\ncapacities: [3, 5]\ngoal: 4\n"
JIGSAW = "kind: swap\nstart: 4231\nnames: [I, C, D]\n"
RIVER = """kind: river
travellers: farmer, wolf, goat, cabbage
seats: 2
rowers: farmer
unsafe:
  the wolf eats the goat: wolf and goat and not farmer
  the goat eats the cabbage: goat and cabbage and not farmer
"""
GRAPH = """kind: graph
edges: {S -> B: 1, S -> A: 1, S -> C: 3, B -> G: 5, A -> C: 1, C -> G: 1}
start: S
goal: G
heuristics: {h: {S: 3, A: 2, B: 1, C: 1, G: 0}, high: {S: 0, A: 9, B: 0, C: 9, G: 0}}
"""
DIAMOND = """kind: graph
edges: {S -> A: 1, S -> B: 2, A -> B: 3, A -> S: 1, A -> C: 2, B -> C: 1, C -> G: 4}
start: S
goal: G
"""


def results(block):
    return results_of(read_puzzle(BlockSource(dedent(block).lstrip("\n"))))


def example_of(kind):
    return f"kind: {kind}\n{kinds.kind_named(kind).example}"


def solve(block):
    return results(block).summary(with_order=True)


def only_run(settings, puzzle=GRAPH):
    return solve(f"{puzzle}strategies:\n  run: {{{settings}}}")["runs"]["run"]


def refusal(block):
    """The first diagnostic that a block gets."""
    with pytest.raises(ContentError) as caught:
        solve(block)
    return caught.value.diagnostics[0]


def source_of(solved, name):
    return Programs(solved).source(name)


def load_program(source):
    """The names that a downloaded program defines, without starting it."""
    names = {"__name__": "program"}
    exec(compile(ast.parse(source, feature_version=(3, 9)), "program", "exec"), names)
    return names


def fenced(block):
    return f"\n```puzzle\n{dedent(block).strip()}\n```\n\n"


def run(*arguments, cwd, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], cwd=cwd, capture_output=True, encoding="utf-8", check=False, **options
    )


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def parse(html):
    return html5lib.parse(html, namespaceHTMLElements=False)


def having(root, *looks):
    """The elements that have all these classes."""
    return [
        each for each in root.iter() if isinstance(each.tag, str) and set(looks) <= set(each.get("class", "").split())
    ]


def words(element):
    return " ".join("".join(element.itertext()).split())


class Site:
    """A project in a scratch folder."""

    def __init__(self, root):
        self.root, self.content, self.output = root, root / "content", root / "site"
        self.content.mkdir(parents=True, exist_ok=True)

    def write(self, name, text):
        path = self.content / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def template(self, name, text):
        return self.write(f"../templates/{name}", text)

    def try_build(self, **options):
        return build(Options(self.content, **{"output": self.output, **options}))

    def build(self, **options):
        report = self.try_build(**options)
        assert not report.failed, "\n".join(map(str, report.problems))
        return report

    def read(self, name):
        return (self.output / name).read_text("utf-8")

    def html(self, text, **options):
        """The body of one page, built."""
        self.write("page.md", text)
        self.build(**options)
        return re.search(r"</h1>\n(.*)</article>", self.read("page.html"), re.DOTALL)[1].strip()

    def page(self, text, **options):
        return parse(self.html(text, **options))

    def export(self, text, format, folder="figures", **options):
        """The files of one page's figures, by name."""
        self.warnings = Problems()
        return export(Request(self.write("page.md", text), format, self.root / folder, **options), self.warnings).files

    def problems(self, text, **options):
        self.write("page.md", text)
        return self.try_build(**options).problems
