"""Generated pages, each of about 700 words with a small puzzle of its own and the whole standard explanation."""

import random
from itertools import combinations
from pathlib import Path

VOCABULARY = [
    "the",
    "a",
    "search",
    "state",
    "move",
    "goal",
    "tree",
    "frontier",
    "route",
    "node",
    "child",
    "cost",
    "estimate",
    "level",
    "visit",
    "puzzle",
    "is",
    "takes",
    "finds",
    "keeps",
    "drops",
    "reaches",
    "waits",
    "every",
    "first",
    "best",
    "cheapest",
    "deepest",
    "oldest",
    "before",
    "after",
    "until",
    "because",
    "so",
    "and",
    "but",
    "not",
    "of",
    "in",
    "from",
    "to",
]


def prose(chance: random.Random) -> str:
    def sentence() -> str:
        words = chance.choices(VOCABULARY, k=14)
        words[5] = chance.choice(["{}", "{}", "{}", "*{}*", "**{}**", "`{}`"]).format(words[5])
        return " ".join(words).capitalize() + "."

    def paragraph() -> str:
        return " ".join(sentence() for _ in range(4))

    return "\n\n".join(
        f"## Part {n}\n\n{paragraph()}\n\n- {sentence()}\n- {sentence()}\n\n{paragraph()}" for n in range(1, 6)
    )


def puzzle(chance: random.Random, number: int) -> str:
    def shuffled(size: int) -> str:
        return " ".join(map(str, chance.sample(range(1, size + 1), size)))

    small, large = sorted(chance.sample(range(3, 12), 2))
    nodes = "SABCDEG"
    edges = {(a, b) for a in range(6) for b in (a + 1, chance.randint(a + 1, 6))}
    maze = [["#" if chance.random() < 0.15 else "." for _ in range(5)] for _ in range(4)]
    maze[0][0], maze[-1][-1] = "S", "G"
    return [
        f"kind: jugs\ncapacities: [{small}, {large}]\ngoal: {chance.randrange(1, large)}",
        f"kind: swap\nstart: {shuffled(4)}",
        f"kind: jugs\ncapacities: [{small + large}, {large}, {small}]\nstart: [{small + large}, 0, "
        f"0]\ngoal: {chance.randrange(1, small)}",
        f"kind: pancakes\nstart: {shuffled(4)}",
        "kind: graph\nstart: S\ngoal: G\nedges:"
        + "".join(f"\n  {nodes[a]} -> {nodes[b]}: {chance.randint(1, 9)}" for a, b in sorted(edges)),
        f"kind: maze\nboard: '{'/'.join(map(''.join, maze))}'",
    ][
        number % 6
    ] + f"\ndescription: This is puzzle {number}."  # no two blocks alike, so that none is cached for another


def eight_puzzles(count: int, seed: int = 1) -> str:
    """A page of blocks with random starts that can be solved."""
    chance, blocks = random.Random(seed), list[str]()
    while len(blocks) < count:
        tiles = chance.sample("12345678", 8)
        if sum(a > b for a, b in combinations(tiles, 2)) % 2 == 0:
            tiles.insert(chance.randrange(9), "_")
            start = "/".join("".join(tiles[first : first + 3]) for first in (0, 3, 6))
            blocks.append(f"```puzzle\nkind: tiles\nstart: {start}\n```\n")
    return "\n".join(blocks)


def write_pages(content: Path, count: int, seed: int = 1) -> None:
    content.mkdir(parents=True, exist_ok=True)
    chance = random.Random(seed)
    for number in range(count):
        text = f"---\ntitle: Puzzle {number}\n---\n{prose(chance)}\n\n```puzzle\n{puzzle(chance, number)}\n```\n"
        (content / f"page-{number}.md").write_text(text, "utf-8")
