"""Water jugs: pour until the source is empty or the target is full."""

import re
from itertools import pairwise
from math import gcd
from string import ascii_lowercase

from generator import limits
from generator.diagnostics import counted
from generator.fields.field import Field, Keys
from generator.kinds.scenes.jugs import glasses, jugs_board
from generator.kinds.shared.handling import Handling, Manner, Motion
from generator.kinds.shared.kind import Kind, PuzzleModel, count_moves
from generator.language import _, listed, ngettext, number, sentences
from generator.numerals import could_be_list, number_or_list
from generator.rules.spec import MoveRule, Rules

THOUSANDS = re.compile(r"\d\d?[,，\s]\d{3}")


def translate(keys: Keys) -> PuzzleModel:
    sizes = [item.integer(least=1) for item in keys["capacities"].items()]
    if not 0 < len(sizes) <= limits.JUGS:
        raise keys["capacities"].error(f"give from 1 jug to the limit of {limits.JUGS}", "list their sizes: `[3, 5]`")
    start = (
        [amount or 0 for amount in _amounts(keys["start"], sizes, open_ended=False)]
        if "start" in keys
        else [0] * len(sizes)
    )
    tap = keys.truth("tap", not any(start))
    names = [
        f"{size}{ascii_lowercase[sizes[:n].count(size)]}" if sizes.count(size) > 1 else str(size)
        for n, size in enumerate(sizes)
    ]
    anywhere = _is_one_amount(keys["goal"], sizes)
    wanted: list[int | None] = [keys["goal"].integer()] if anywhere else _amounts(keys["goal"], sizes, open_ended=True)
    fixed = [(jug, amount) for jug, amount in enumerate(wanted) if amount is not None]
    if any(amount > max(sizes) for _jug, amount in fixed):
        _refuse_split_thousands(keys["capacities"])
    if anywhere:
        goal, distance = f"{wanted[0]} in water", f"min(abs(amount - {wanted[0]}) for amount in water)"
        goal_text = _("Measure exactly %(amount)s, in any jug.", amount=wanted[0])
    else:
        goal = " and ".join(f"water[{jug}] == {amount}" for jug, amount in fixed) or "true"
        distance = " + ".join(f"abs(water[{jug}] - {amount})" for jug, amount in fixed) or "0"
        parts = [_("%(amount)s in the jug of %(jug)s", amount=amount, jug=names[jug]) for jug, amount in fixed]
        goal_text = _("End with %(amounts)s.", amounts=listed(parts)) if parts else ""
    rules = Rules(
        let={"size": sizes, "names": names},
        state={"water": start},
        moves=_moves(len(sizes), tap),
        goal=goal,
        heuristics={"distance": distance},
    )
    jugs = _("The jugs hold %(sizes)s, and have no marks.", sizes=listed([number(size) for size in sizes]))
    if len(sizes) == 1:
        jugs = _("There is one jug, which holds %(size)s and has no marks.", size=sizes[0])
    pouring = _("A pour goes on until one jug is empty or the other is full.")
    supply = (
        _("Any jug may be filled at the tap, or emptied.")
        if tap
        else _("There is no tap, and no water may be thrown away.")
    )
    return PuzzleModel(
        rules,
        description=sentences(jugs, pouring, supply),
        goal_text=goal_text,
        show_names={"water": "water", "size": "size"},
        scene=lambda program: glasses(sizes),
        board=lambda program: jugs_board(sizes, names, tap),
        counted=count_moves if tap else lambda pours: ngettext("%(num)s pour", "%(num)s pours", pours),
        impossible=_impossible(
            sizes, start, [amount for _jug, amount in fixed], tap, not anywhere and None not in wanted
        ),
        handling=Handling(
            Manner.CARRY,
            _("Drag a jug to another, to the tap or to the drain. Or tap one and then the other.")
            if tap
            else _("Drag a jug to another to pour, or tap one and then the other."),
            _("that is not a way to pour"),
            Motion.POUR,
        ),
        assumptions=[supply, jugs, pouring],
        observed={_("Amounts that can be measured"): "water"},
        picture={"cells": "water"},
    )


def _is_one_amount(goal: Field, sizes: list[int]) -> bool:
    if not isinstance(goal.content, str):
        return False
    if not goal.is_numeral:
        return len(goal.items()) == 1
    # `100 200` is two amounts, unless a jug could hold 100,200.
    if " " in goal.text() and could_be_list(goal.text()) and (goal.maybe_number() or 0) > max(sizes):
        return False
    return goal.number_unless_list() is not None


def _refuse_split_thousands(capacities: Field) -> None:
    """`1,500,2,500` may be four jugs, but hardly with a goal that none of them can hold."""
    for first, second in pairwise(capacities.items()):
        line, column = first.end
        is_close = second.start == (line, column + 1)
        written = first.text() + capacities.source.lines[line][column : column + 1] + second.text()
        if is_close and THOUSANDS.fullmatch(written):
            raise number_or_list(written, first.place)


def _amounts(field: Field, sizes: list[int], open_ended: bool) -> list[int | None]:
    items = field.items()
    if len(items) != len(sizes):
        raise field.error(
            f"this gives {counted(len(items), 'amount')} for {counted(len(sizes), 'jug')}",
            "give one for each jug; in a goal, `_` means any",
        )
    amounts = [None if open_ended and item.text() in ("_", "＿") else item.integer() for item in items]
    for item, amount, size in zip(items, amounts, sizes, strict=True):
        if (amount or 0) > size:
            raise item.error(f"{amount} does not fit in a jug of {size}", "amounts are in the order of `capacities`")
    return amounts


def _moves(count: int, tap: bool) -> list[MoveRule]:
    each, the_tap, the_drain = [f"i in range({count})"], count, count + 1
    has_water = {_("that jug is empty"): "water[i] > 0"}
    at_the_tap = [
        MoveRule(
            _("fill %(jug)s", jug="{names[i]}"),
            ["water[i] = size[i]"],
            each,
            "water[i] < size[i]",
            reasons={_("that jug is already full"): "water[i] < size[i]"},
            gestures=f"[[{the_tap}, {the_tap}, i], [i, i, {the_tap}]]",
        ),
        MoveRule(
            _("empty %(jug)s", jug="{names[i]}"),
            ["water[i] = 0"],
            each,
            "water[i] > 0",
            reasons=has_water,
            gestures=f"[[i, i, {the_drain}]]",
        ),
    ]
    pour = MoveRule(
        "{names[i]} → {names[j]}",
        each=[f"i, j in permutations(range({count}), 2)"],
        when="water[i] > 0 and water[j] < size[j]",
        do=["amount = min(water[i], size[j] - water[j])", "water[i] -= amount", "water[j] += amount"],
        reasons={**has_water, _("the other jug is already full"): "water[j] < size[j]"},
        gestures="[[i, i, j]]",
    )
    return [*at_the_tap, pour] if tap else [pour]


def _impossible(sizes: list[int], start: list[int], wanted: list[int], tap: bool, every_jug: bool) -> str:
    divisor = gcd(*sizes, *start)
    for amount in wanted:
        if amount > max(sizes):
            return _("No jug can hold %(amount)s.", amount=amount)
        if amount % divisor:
            return _(
                "Every capacity and starting amount is a multiple of %(divisor)s, so every move leaves a multiple of "
                "%(divisor)s in each jug, and %(amount)s is not one.",
                divisor=divisor,
                amount=amount,
            )
    if not tap and (sum(wanted) > sum(start) or (every_jug and sum(wanted) < sum(start))):
        return _(
            "Pouring keeps the total at %(total)s, and the goal needs %(needed)s.", total=sum(start), needed=sum(wanted)
        )
    return ""


KIND = Kind(("capacities", "goal"), ("start", "tap"), translate, "capacities: [3, 5]\ngoal: 4\n")
