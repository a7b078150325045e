"""A stack of pancakes, sorted by flipping the top few."""

from itertools import pairwise

from generator.fields.field import Keys
from generator.kinds.shared.drawing import Area, Scene, Sprite, label, path, rect, widest
from generator.kinds.shared.handling import Handling, Manner, Motion
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.kinds.shared.pieces import Pieces, read_row
from generator.language import _, ngettext
from generator.rules.lower_bound import LowerBound
from generator.rules.spec import MoveRule, Rules

THICKNESS = 13


def translate(keys: Keys) -> PuzzleModel:
    pieces = read_row(keys)
    size, kinds = len(pieces.start), range(len(pieces.labels))
    touching = {frozenset(pair) for pair in pairwise([*pieces.goal, 0])}  # 0 is the plate
    apart = [[int(frozenset((a, b)) not in touching) for b in kinds] for a in kinds]
    flip = MoveRule(
        _("flip %(count)s", count="{n}"),
        each=[f"n in range(2, {size + 1})"],
        do=["stack = reversed(stack[:n]) + stack[n:]"],
        gestures="[[n - 1, n - 1]]",
    )
    rules = Rules(
        let={**pieces.let, "apart": apart},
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
        show_names={"pieces": pieces.listed("stack")},
        scene=lambda program: _scene(pieces),
        board=lambda program: _board(pieces),
        counted=lambda flips: ngettext("%(num)s flip", "%(num)s flips", flips),
        consistent_heuristics=("gap",),
        lower_bound=lambda program: _lower_bound(apart, size),
        reversible=True,
        possible=_(
            "Any stack can be sorted from the bottom up: flip a pancake to the top, and then down to its place."
        ),
        handling=Handling(
            Manner.FLIP,
            _("Tap a pancake, or pull it sideways, to turn it over with all that lies on it."),
            _("turning over the top pancake alone changes nothing"),
            Motion.TURN,
        ),
        picture={"cells": "stack", "columns": 1},
    )


def _lower_bound(apart: list[list[int]], size: int) -> LowerBound:
    from generator.kinds.bounds.gaps import gap_bound

    return gap_bound(apart, size)


def _scene(pieces: Pieces) -> Scene:
    growth = max(1, min(4, 28 // len(pieces.labels)))
    width = widest(pieces.labels, 16) + 2 * growth * len(pieces.labels)
    sprites = []
    for n in range(len(pieces.start)):
        inset = f"({len(pieces.labels)} - stack[{n}]) * {growth}"
        cake = rect(inset, n * THICKNESS + 1, f"{width} - 2 * {inset}", THICKNESS - 1, "piece batter", 6)
        sprites.append(Sprite(cake + _name(pieces, n, width / 2, n * THICKNESS + 7)))
    plate = len(sprites) * THICKNESS + 1
    return Scene(width, plate + 3, rect(0, plate, width, 3, "wall", 1.5), sprites)


def _board(pieces: Pieces) -> Scene:
    count, sizes = len(pieces.start), len(pieces.labels)
    thickness, growth = 20 if count <= 12 else 15, max(1, min(11, 84 // sizes))
    width = widest(pieces.labels, 30) + 2 * growth * sizes + 12
    sprites = []
    for n in range(count):
        inset, top = f"(({sizes} - stack[{n}]) * {growth} + 6)", n * thickness
        across = f"{width} - 2 * {inset}"
        cake = rect(inset, top + 0.5, across, thickness - 1, "piece crust", thickness / 2 - 1)
        cake += rect(inset, top + 3, across, thickness - 6, "batter", thickness / 2 - 3)
        sprites.append(Sprite(cake + _name(pieces, n, width / 2, top + thickness / 2), piece=n))
    floor = count * thickness
    plate = path(f"M0 {floor}h{width}q-4 7-22 7l-2 3H24l-2-3q-18 0-22-7z", "piece c1")
    places = [Area(0, n * thickness, width, thickness) for n in range(count)]
    return Scene(width, floor + 10, plate, sprites, places=places)


def _name(pieces: Pieces, position: int, x: float, y: float) -> str:
    return label(x, y, f"{{{pieces.label(f'stack[{position}]')}}}", "on-piece")


KIND = Kind(("start",), ("goal",), translate, "start: 3 1 5 2 4\n")
