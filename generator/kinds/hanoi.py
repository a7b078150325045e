"""The Towers of Hanoi, with any number of pegs."""

from string import ascii_uppercase

from generator import limits
from generator.fields.field import Keys
from generator.kinds.shared.drawing import Area, Scene, Sprite, colour, label, path, rect
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.language import _
from generator.rules.spec import MoveRule, Rules


def translate(keys: Keys) -> PuzzleModel:
    discs = keys["discs"].integer(1, limits.DISCS)
    pegs = keys.integer("pegs", 3, least=2, most=len(ascii_uppercase))
    names = list(ascii_uppercase[:pegs])
    thickness, growth = (6, 2) if discs <= 5 else (4, 1) if discs <= 16 else (2, 1)
    column, floor = 12 + 2 * growth * discs, (discs + 1) * thickness
    move = MoveRule(
        "{names[a]} → {names[b]}",
        each=[f"a, b in permutations(range({pegs}), 2)"],
        when="top[a] < top[b]",
        do=["peg[top[a]] = b"],
        taps=f"[[p * {column}, 0, {column}, {floor + 18}] for p in [a, b]]",
    )
    rules = Rules(
        let={"names": names},
        state={"peg": [0] * discs},  # of each disc, the smallest first
        define={"top": f"[index(peg + [p], p) for p in range({pegs})]"},
        moves=[move],
        goal=f"all(p == {pegs - 1} for p in peg)",
        heuristics={"misplaced": f"sum(p != {pegs - 1} for p in peg)"},
        show="{[names[p] for p in peg]}",
    )

    def scene(labelled: bool) -> Scene:
        middles = [peg * column + column // 2 for peg in range(pegs)]
        stand = path(f"M1 {floor + 1}h{pegs * column - 2}" + "".join(f"M{x} 1v{floor}" for x in middles), "fitting")
        stand += "".join(
            label(x, floor + 11, name, "faint") for x, name in zip(middles, names, strict=True) if labelled
        )
        sprites = []
        for disc in range(discs):
            half = 4 + growth * (disc + 1)
            y = f"{floor - thickness} - {thickness} * count(peg[{disc + 1}:], peg[{disc}])"
            sprites.append(
                Sprite(
                    rect(f"peg[{disc}] * {column} + {column // 2 - half}", y, 2 * half, thickness, colour(disc + 1), 2),
                    piece=disc,
                )
            )
        height = floor + (18 if labelled else 3)
        places = [Area(peg * column, 0, column, height) for peg in range(pegs)]
        return Scene(pegs * column, height, stand, sprites, places=places)

    return PuzzleModel(
        rules,
        description=_("A move takes the top disc of one peg to another. A disc never lies on a smaller one."),
        goal_text=_("Move the whole tower from peg A to peg %(last)s.", last=names[-1]),
        scene=lambda program: scene(labelled=False),
        board=lambda program: scene(labelled=True),
        consistent_heuristics=("misplaced",),
        reversible=True,
        assumptions=[_("There are %(pegs)s pegs.", pegs=pegs)],
    )


KIND = Kind(("discs",), ("pegs",), translate, "discs: 3\n")
