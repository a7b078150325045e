"""River crossings, and bridges by night."""

import keyword
import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import islice

from generator import limits
from generator.fields.field import Field, Keys
from generator.kinds.parts.river_travellers import read_party
from generator.kinds.scenes.crossing import crossing_board
from generator.kinds.shared.drawing import Scene, Sprite, circle, colour, label, path, plain, rect, widest
from generator.kinds.shared.handling import Handling, Manner, Motion
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.language import _, listed, ngettext, number, sentences
from generator.names import KnownNames
from generator.rules import conditions, syntax
from generator.rules.spec import Literal, MoveRule, Rules
from generator.rules.values import fraction_text

ROW, RIVER, CHIP = 18, 26, 17
MOST_CHIPS = 16
MOST_FIGURES = 200


def translate(keys: Keys) -> PuzzleModel:
    party = _party(keys["travellers"])
    names, counts = list(party), list(party.values())
    seats = keys["seats"].integer(least=1)
    rowers = _rowers(keys["rowers"], names) if "rowers" in keys else names
    times = _times(keys["times"], names) if "times" in keys else {}
    most = limits.UNROLLED_MOVES // 2
    sizes = range(1, min(seats, sum(counts)) + 1)
    loads = list(islice((load for size in sizes for load in _loads(counts, size)), most + 1))
    if len(loads) > most:
        raise keys["seats"].error(
            f"these crossings pass the limit of {limits.UNROLLED_MOVES:,} moves", "use fewer seats or travellers"
        )
    crossings: list[Literal] = []
    for load in loads:
        aboard = {name: count for name, count in zip(names, load, strict=True) if count}
        if any(name in aboard for name in rowers):
            who = " + ".join(_several(name, count) for name, count in aboard.items())
            crossings.append([who, load, max(times.get(name, Fraction(1)) for name in aboard)])
    rules = Rules(
        let={
            "total": counts,
            "loads": crossings,
            "tags": [[_several(name, n) for n in range(party[name] + 1)] for name in names],
        },
        state={"near": counts, "boat": 0},
        define={"far": "[everyone - waiting for everyone, waiting in zip(total, near)]"},
        moves=[_crossing(side) for side in (0, 1)],
        forbid={reason: _on_either_bank(condition, names) for reason, condition in keys.pairs("unsafe").items()},
        goal="boat == 1 and not any(near)",
        heuristics={"remaining": "sum(near)"},
        show=(
            '{[tag[n] for tag, n in zip(tags, near)]} {"* |" if boat == 0 else "| *"} {[tag[n] for tag, '
            "n in zip(tags, far)]}"
        ),
    )
    bridge = (
        keys.choice("scene", ("bridge", "boat") if times and "rowers" not in keys else ("boat", "bridge")) == "bridge"
    )
    crossing_rules = _crossing_rules(seats, rowers if set(rowers) != set(names) else [], bridge)
    shown_times = {name: number(Decimal(fraction_text(time))) for name, time in times.items()}
    party_text = listed([_several(*each) for each in party.items()])
    return PuzzleModel(
        rules,
        description=sentences(*crossing_rules, _timing(shown_times), _dangers(list(keys.pairs("unsafe")), bridge)),
        goal_text=_("Bring everyone across the bridge.") if bridge else _("Bring everyone to the far bank."),
        show_names=_show_names(names, rules),
        scene=lambda program: _chips(party, bridge) if sum(counts) <= MOST_CHIPS else _rows(party, bridge),
        board=(lambda program: crossing_board(party, shown_times, seats, bridge))
        if sum(counts) <= MOST_FIGURES
        else None,
        counted=lambda count: ngettext("%(num)s crossing", "%(num)s crossings", count),
        reversible=True,
        handling=_handling(counts, seats, rowers, bridge) if sum(counts) <= MOST_FIGURES else None,
        assumptions=[_("The travellers are %(party)s.", party=party_text), *crossing_rules],
        observed={_("Travellers across at once"): "sum(far)"},
    )


def _party(field: Field) -> dict[str, int]:
    party = read_party(field)
    if len({_identifier(name) for name in party}) < len(party):
        raise field.error(
            "two of these names differ only in their punctuation", "conditions could not tell them apart; rename one"
        )
    return party


def _rowers(field: Field, names: list[str]) -> list[str]:
    if not (items := field.names(KnownNames(names))):
        raise field.error("nobody could row", "name those who can, or remove `rowers` if everyone can")
    return list(dict.fromkeys(item.choice(names, "traveller") for item in items))


def _times(field: Field, names: list[str]) -> dict[str, Fraction]:
    times = field.for_each(KnownNames(names), "traveller", "time")
    return {name: time.decimal() for name, time in zip(names, times, strict=True)}


def _several(name: str, count: int) -> str:
    return "" if count == 0 else name if count == 1 else f"{name} ×{count}"


def _loads(counts: list[int], size: int) -> Iterator[list[int]]:
    """Every way to fill `size` seats, those listed first going first."""
    if not size:
        yield [0] * len(counts)
    elif size <= sum(counts):
        for taken in range(min(size, counts[0]), -1, -1):
            yield from ([taken, *rest] for rest in _loads(counts[1:], size - taken))


def _crossing(side: int) -> MoveRule:
    here, sign = ("far", "+") if side else ("near", "-")
    return MoveRule(
        "← {who}" if side else "{who} →",
        each=["who, load, time in loads"],
        when=f"boat == {side} and all(there >= going for there, going in zip({here}, load) if going)",
        do=[f"near = [waiting {sign} going for waiting, going in zip(near, load)]", f"boat = {1 - side}"],
        cost="time",
        gestures=f"[[{side}] + load]",
    )


def _handling(counts: list[int], seats: int, rowers: list[str], bridge: bool) -> Handling:
    if bridge:
        invitation = _("Drag or tap those who cross onto the bridge, then drag or tap the torch.")
        leaderless = _("only these can carry the torch: %(names)s", names=listed(rowers))
        empty, away = _("someone must carry the torch"), _("the torch is at the other end")
    else:
        invitation = _("Drag or tap travellers into the boat, then drag or tap the boat.")
        leaderless = _("only these can row: %(names)s", names=listed(rowers))
        empty, away = _("the boat never crosses empty"), _("the boat is at the other bank")
    return Handling(
        Manner.FERRY,
        invitation,
        leaderless,
        Motion.CROSS,
        sorts=[sort for sort, count in enumerate(counts) for _traveller in range(count)],
        refusals={"empty": empty, "away": away, "full": _("at most %(seats)s can cross at a time", seats=seats)},
    )


def _identifier(name: str) -> str:
    """How a condition spells a traveller: `black sheep` is `black_sheep`."""
    spelled = "".join(character if f"_{character}".isidentifier() else "_" for character in name)
    return spelled if spelled.isidentifier() and not keyword.iskeyword(spelled) else f"_{spelled}"


def _show_names(names: list[str], rules: Rules) -> dict[str, str]:
    """A traveller with a name that the rules use, such as `total`, is offered as `_total`."""
    taken, offered = {*rules.let, *rules.state, *rules.define}, {}
    for sort, name in enumerate(map(_identifier, names)):
        offered[f"_{name}" if name in taken else name] = f"near[{sort}]"
    return offered | {name: name for name in ("near", "far", "boat")}


def _on_either_bank(condition: Field, names: list[str]) -> str:
    code, identifiers = condition.code(), [_identifier(name) for name in names]
    if not isinstance(condition.content, str) or "," in re.sub(r"\(.*\)|\[.*\]", "", code):
        raise condition.error(
            "a condition is needed here, and this is a list", "write it like `wolf and goat and not farmer`"
        )
    parsed = syntax.expression(code, condition.place)
    parsed.check_names([*identifiers, "true", "false"])
    conditions.check_condition(parsed)
    conditions.check_logic(parsed)
    return code.within("any((", f") for [{', '.join(identifiers)}] in [near, far])")


def _crossing_rules(seats: int, only_rowers: list[str], bridge: bool) -> list[str]:
    if bridge:
        room = _("At most %(seats)s can cross the bridge at a time, and never without the torch.", seats=seats)
        leaders = _("Only these can carry the torch: %(names)s.", names=listed(only_rowers))
    else:
        room = _("At most %(seats)s can cross at a time, and the boat never crosses empty.", seats=seats)
        leaders = _("Only these can row: %(names)s.", names=listed(only_rowers))
    return [room, leaders] if only_rowers else [room]


def _timing(times: dict[str, str]) -> str:
    speeds = [f"{name} {time}" for name, time in times.items()]
    return _("A crossing takes as long as its slowest traveller: %(times)s.", times=listed(speeds)) if times else ""


def _dangers(reasons: list[str], bridge: bool) -> str:
    if not reasons:
        return ""
    if bridge:
        return _("This must never happen at either end of the bridge: %(dangers)s.", dangers="; ".join(reasons))
    return _("This must never happen on either bank: %(dangers)s.", dangers="; ".join(reasons))


def _landscape(bank: int, height: int, bridge: bool) -> tuple[str, Sprite]:
    banks, middle = rect(0, 0, 2 * bank + RIVER, height, "land", 4) + rect(bank, 0, RIVER, height, "river"), height // 2
    if bridge:
        lantern = circle(f"{bank + 6} + boat * {RIVER - 12}", middle, 4, "piece flame")
        return banks + rect(bank, middle - 6, RIVER, 12, "oak"), Sprite(lantern)
    return banks, Sprite(path(f"M{{{bank + 1} + boat * {RIVER - 18}}} {middle + 2}h16l-3 5h-10zm7-1v-10l7 10z", "boat"))


def _chips(party: dict[str, int], bridge: bool) -> Scene:
    """Each traveller is a disc with an initial."""
    individuals = [(kind, name, n) for kind, (name, count) in enumerate(party.items()) for n in range(count)]
    counts = set(party.values())
    columns = max(counts) if len(counts) == 1 and 1 < max(counts) <= 4 else 2 if len(individuals) <= 6 else 4
    bank, height = columns * CHIP + 2, max(26, -(-len(individuals) // columns) * CHIP + 2)
    background, boat = _landscape(bank, height, bridge)
    sprites = [boat]
    for seat, (kind, name, n) in enumerate(individuals):
        x, y = f"{seat % columns * CHIP + 9.5} + (near[{kind}] <= {n}) * {bank + RIVER}", seat // columns * CHIP + 9.5
        initial = re.sub(r"^\W+(?=\w)", "", name)[0].upper()
        sprites.append(Sprite(circle(x, y, 8, colour(kind + 1)) + label(x, y, plain(initial), "on-piece")))
    return Scene(2 * bank + RIVER, height, background, sprites)


def _rows(party: dict[str, int], bridge: bool) -> Scene:
    """Each sort of traveller has a row, with its name in full."""
    bank, height = widest((_several(*each) for each in party.items()), 30) + 8, len(party) * ROW + 4
    background, boat = _landscape(bank, height, bridge)
    sprites = [
        Sprite(
            rect(left + 3, kind * ROW + 3, bank - 6, ROW - 2, colour(kind + 1), 8)
            + label(left + bank / 2, kind * ROW + 11, f"{{tags[{kind}][{side}[{kind}]]}}", "on-piece"),
            f"{side}[{kind}] > 0",
        )
        for kind in range(len(party))
        for side, left in (("near", 0), ("far", bank + RIVER))
    ]
    return Scene(2 * bank + RIVER, height, background, [boat, *sprites])


EXAMPLE = """\
travellers: [farmer, fox, goose, beans]
seats: 2
rowers: [farmer]
unsafe:
  the fox eats the goose: fox and goose and not farmer
  the goose eats the beans: goose and beans and not farmer
"""
KIND = Kind(("travellers", "seats"), ("rowers", "unsafe", "times", "scene"), translate, EXAMPLE)
