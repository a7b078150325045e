"""The Towers of Hanoi, with any number of pegs."""

from string import ascii_uppercase

from generator.fields.field import Keys
from generator.kinds.parts.hanoi_discs import read_ends
from generator.kinds.shared.drawing import FONT_SIZE, Area, Scene, Sprite, colour, label, legible, path, placed, rect
from generator.kinds.shared.handling import Handling, Manner, Motion
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.language import _
from generator.rules.lower_bound import LowerBound
from generator.rules.program import Program
from generator.rules.spec import MoveRule, Rules


def translate(keys: Keys) -> PuzzleModel:
    pegs = keys.integer("pegs", 3, least=2, most=len(ascii_uppercase))
    names = list(ascii_uppercase[:pegs])
    start, goal = read_ends(keys, names)
    discs, is_tower = len(start), len(set(goal)) == 1
    # Each disc's peg, and the peg that it is to reach.
    pairs, wanted = ("p in peg", str(goal[0])) if is_tower else ("p, wanted in zip(peg, target)", "wanted")
    move = MoveRule(
        "{names[a]} → {names[b]}",
        each=[f"a, b in permutations(range({pegs}), 2)"],
        when="top[a] < top[b]",
        do=["peg[top[a]] = b"],
        reasons={
            _("peg %(peg)s has no disc", peg="{names[a]}"): f"top[a] < {discs}",
            _("a disc never lies on a smaller one"): "top[a] < top[b]",
        },
        gestures="[[top[a], a, b]]",
    )
    rules = Rules(
        let={"names": names} if is_tower else {"names": names, "target": goal},
        state={"peg": start},  # of each disc, the smallest first
        define={"top": f"[index(peg + [p], p) for p in range({pegs})]"},
        moves=[move],
        goal=f"all(p == {wanted} for {pairs})",
        heuristics={"misplaced": f"sum(p != {wanted} for {pairs})"},
        show="{[names[p] for p in peg]}",
    )

    return PuzzleModel(
        rules,
        description=_("A move takes the top disc of one peg to another. A disc never lies on a smaller one."),
        goal_text=_goal_text(start, [names[peg] for peg in goal]),
        show_names=_show_names(discs, pegs),
        scene=lambda program: _scene(discs, pegs),
        board=lambda program: _board(discs, names),
        consistent_heuristics=("misplaced",),
        lower_bound=lambda program: _lower_bound(program, pegs),
        reversible=True,
        possible=_("With three pegs or more, the discs can be moved into any position, the largest first.")
        if pegs > 2
        else "",
        handling=Handling(
            Manner.CARRY,
            _("Drag a disc to another peg, or tap one peg and then another."),
            _("only the top disc of a peg can move"),
            Motion.LIFT,
        ),
        assumptions=[_("There are %(pegs)s pegs.", pegs=pegs)],
    )


def _lower_bound(program: Program, pegs: int) -> LowerBound:
    from generator.kinds.bounds.disc_patterns import disc_bound

    return disc_bound([program.goal_slots[disc] for disc in range(len(program.start))], pegs)


def _goal_text(start: list[int], goal: list[str]) -> str:
    if len(set(goal)) > 1:
        return _("Put the discs, from the smallest to the largest, on pegs %(pegs)s.", pegs=" ".join(goal))
    if any(start):
        return _("Move every disc to peg %(peg)s.", peg=goal[0])
    return _("Move the whole tower from peg A to peg %(last)s.", last=goal[0])


def _show_names(discs: int, pegs: int) -> dict[str, str]:
    tower = f"[disc + 1 for disc in reversed(range({discs})) if peg[disc] == p]"
    return {"peg": "peg", "letters": "[names[p] for p in peg]", "towers": f"[{tower} for p in range({pegs})]"}


def _below(disc: int) -> str:
    """How many discs lie under this one."""
    return f"count(peg[{disc + 1}:], peg[{disc}])"


def _scene(discs: int, pegs: int) -> Scene:
    thickness, growth = (6, 2) if discs <= 5 else (4, 1) if discs <= 16 else (2, 1)
    column, floor = 12 + 2 * growth * discs, (discs + 1) * thickness
    rods = "".join(f"M{peg * column + column // 2} 1v{floor}" for peg in range(pegs))
    sprites = []
    for disc in range(discs):
        half = 4 + growth * (disc + 1)
        x, y = f"peg[{disc}] * {column} + {column // 2 - half}", f"{floor - thickness} - {thickness} * {_below(disc)}"
        sprites.append(Sprite(rect(x, y, 2 * half, thickness, colour(disc + 1), 2)))
    return Scene(pegs * column, floor + 3, path(f"M1 {floor + 1}h{pegs * column - 2}{rods}", "fitting"), sprites)


def _board(discs: int, names: list[str]) -> Scene:
    thickness = 14 if discs <= 7 else max(3, 110 // discs)
    growth = max(1, min(8, 30 // discs))
    column, headroom = 2 * (12 + growth * discs) + 4, thickness + 8
    floor = headroom + discs * thickness + 12
    width, height = len(names) * column, floor + 18
    background = "".join(
        rect((peg + 0.5) * column - 3, headroom, 6, floor - headroom + 3, "piece timber", 3)
        for peg in range(len(names))
    )
    background += rect(0, floor, width, height - floor, "piece timber", 4)
    size = legible(FONT_SIZE, len(names) * column, most=18)
    background += "".join(
        label((peg + 0.5) * column, floor + 9, name, "ink name", size) for peg, name in enumerate(names)
    )
    sprites = []
    for disc in range(discs):
        half = 10 + growth * (disc + 1)
        shapes = rect(-half, 0, 2 * half, thickness, colour(disc + 1), thickness / 2)
        shapes += path(f"M{7 - half} 4h{2 * half - 14}", "gleam") if thickness >= 10 else ""
        x, y = f"peg[{disc}] * {column} + {column // 2}", f"{floor - thickness} - {thickness} * {_below(disc)}"
        sprites.append(Sprite(placed(x, y, shapes), piece=disc))
    places = [Area(peg * column, 0, column, height) for peg in range(len(names))]
    return Scene(width, height, background, sprites, places=places)


KIND = Kind(("discs",), ("pegs", "start", "goal"), translate, "discs: 3\n", stand_ins=("start", "goal"))
