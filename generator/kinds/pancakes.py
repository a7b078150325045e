"""A stack of pancakes, sorted by flipping the top few."""

from itertools import pairwise

from generator.fields.field import Keys
from generator.kinds.shared.drawing import Area, Scene, Sprite, colour, label, rect, widest
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.kinds.shared.pieces import Pieces, read_row
from generator.language import _, ngettext
from generator.rules.spec import MoveRule, Rules

THICKNESS = 13


def translate(keys: Keys) -> PuzzleModel:
    pieces = read_row(keys)
    size, kinds = len(pieces.start), range(len(pieces.labels))
    touching = {frozenset(pair) for pair in pairwise([*pieces.goal, 0])}  # 0 is the plate
    growth = max(1, min(4, 28 // len(pieces.labels)))
    width = widest(pieces.labels, 16) + 2 * growth * len(pieces.labels)
    flip = MoveRule(
        _("flip %(count)s", count="{n}"),
        each=[f"n in range(2, {size + 1})"],
        do=["stack = reversed(stack[:n]) + stack[n:]"],
        taps=f"[[0, (n - 1) * {THICKNESS}, {width}, {THICKNESS}]]",
    )
    rules = Rules(
        let={**pieces.let, "apart": [[int(frozenset((a, b)) not in touching) for b in kinds] for a in kinds]},
        state={"stack": pieces.start},
        moves=[flip],
        goal="stack == target",
        heuristics={"gap": "sum(apart[upper][lower] for upper, lower in zip(stack, stack[1:] + [0]))"},
        show=pieces.shown("stack"),
    )
    return PuzzleModel(
        rules,
        description=_("A move slides a spatula under any pancake and turns over all that lies on it."),
        goal_text=_("Stack them as %(order)s, from the top.", order=pieces.goal_order),
        scene=lambda program: _scene(pieces, width, growth),
        counted=lambda flips: ngettext("%(num)s flip", "%(num)s flips", flips),
        consistent_heuristics=("gap",),
        reversible=True,
        picture={"cells": "stack", "columns": 1},
    )


def _scene(pieces: Pieces, width: int, growth: int) -> Scene:
    sprites = []
    for n in range(len(pieces.start)):
        inset = f"({len(pieces.labels)} - stack[{n}]) * {growth}"
        cake = rect(inset, n * THICKNESS + 1, f"{width} - 2 * {inset}", THICKNESS - 1, colour(f"stack[{n}]"), 6)
        sprites.append(
            Sprite(
                cake + label(width / 2, n * THICKNESS + 7, f"{{{pieces.label(f'stack[{n}]')}}}", "on-piece"), piece=n
            )
        )
    plate = len(sprites) * THICKNESS + 1
    places = [Area(0, n * THICKNESS, width, THICKNESS) for n in range(len(sprites))]
    return Scene(width, plate + 3, rect(0, plate, width, 3, "wall", 1.5), sprites, places=places)


KIND = Kind(("start",), ("goal",), translate, "start: 3 1 5 2 4\n")
