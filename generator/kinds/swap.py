"""A row of pieces, sorted by swapping neighbours."""

from generator.diagnostics import counted
from generator.fields.field import Keys
from generator.kinds.shared.colours import looked_up, paint_tables
from generator.kinds.shared.drawing import (
    BOARD_ROOM,
    Scene,
    Sprite,
    label,
    path,
    placed,
    plain,
    raised,
    rect,
    small_print,
    spine,
    widest,
)
from generator.kinds.shared.handling import Handling, Manner
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.kinds.shared.pieces import Pieces, read_row
from generator.language import _, ngettext
from generator.names import check_spellings
from generator.rules.spec import Literal, MoveRule, Rules

HEIGHT = 22
UPRIGHT = 20


def translate(keys: Keys) -> PuzzleModel:
    pieces = read_row(keys)
    size = len(pieces.start)
    places: list[list[int]] = [
        [n for n, other in enumerate(pieces.goal) if other == piece] for piece in range(len(pieces.labels))
    ]
    let: dict[str, Literal] = {**pieces.let, "names": _names(keys, size - 1)}
    if len(set(pieces.start)) == size:
        let["home"], homes = [0, *(each[0] for each in places[1:])], "[home[piece] for piece in row]"
    else:  # equal pieces never need to pass each other
        let["home"], homes = places, f"[home[row[i]][count(row[:i], row[i])] for i in range({size})]"
    swap = MoveRule(
        "{names[i]}",
        each=[f"i in range({size - 1})"],
        do=["row[i], row[i + 1] = row[i + 1], row[i]"],
        gestures="[[i, 1, 0, i + 1], [i + 1, -1, 0, i]]",
    )
    rules = Rules(
        let=let,
        state={"row": pieces.start},
        define={"place": homes},
        moves=[swap],
        goal="row == target",
        heuristics={
            "descents": f"sum(place[i] > place[i + 1] for i in range({size - 1}))",
            "inversions": "sum(a > b for a, b in combinations(place, 2))",
        },
        show=pieces.shown("row"),
    )
    return PuzzleModel(
        rules,
        description=_("A move swaps two pieces that stand side by side."),
        goal_text=_("Put the pieces in the order %(order)s.", order=pieces.goal_order),
        show_names={"pieces": pieces.listed("row")},
        scene=lambda program: _scene(pieces),
        board=lambda program: _board(pieces, _names(keys, size - 1) if "names" in keys else []),
        counted=lambda swaps: ngettext("%(num)s swap", "%(num)s swaps", swaps),
        consistent_heuristics=("descents", "inversions"),
        handling=Handling(
            Manner.SLIDE,
            _("Drag a piece onto its neighbour, or tap one and then the other."),
            _("a piece can only change places with its neighbour"),
            goes_on=False,
        ),
        reversible=True,
        possible=_("Any row can be put in order from the left: swap each piece along to its place."),
    )


def _names(keys: Keys, count: int) -> list[str]:
    if "names" not in keys:
        return [f"{n}↔{n + 1}" for n in range(1, count + 1)]
    items = keys["names"].items(characters=count > 1)
    names = [item.text() for item in items]
    if len(names) != count:
        raise keys["names"].error(
            f"this gives {counted(len(names), 'name')} for {counted(count, 'swap')}",
            "name each pair of neighbours, from the left",
        )
    for position, item in enumerate(items):
        if names[position] in names[:position]:
            raise item.error(f"two swaps are called `{item.text()}`", "give each its own name")
    check_spellings({item.text(): item.place for item in items})
    return names


def _scene(pieces: Pieces) -> Scene:
    cell = widest(pieces.labels, 18)
    paints, sprites = pieces.paints, []
    for n in range(len(pieces.start)):
        tone, fill, ink = looked_up(paints, f"row[{n}]")
        name = label((n + 0.5) * cell, HEIGHT / 2, _name(pieces, n), ink)
        sprites.append(Sprite(rect(n * cell + 1, 1, cell - 2, HEIGHT - 2, tone, 3, fill) + name))
    return Scene(len(sprites) * cell, HEIGHT, "", sprites, paint_tables(paints))


def _board(pieces: Pieces, swap_names: list[str]) -> Scene:
    """Pieces on a shelf. Where words side by side would be too wide for a phone, they stand like books."""
    count, length = len(pieces.start), widest(pieces.labels, 22) + 4
    upright = count * length > BOARD_ROOM and 2 * UPRIGHT <= length <= BOARD_ROOM
    cell, height = (max(UPRIGHT, min(32, BOARD_ROOM // count)), length) if upright else (length, 28)
    cell = max(cell, widest(swap_names, 0) * 5 // 6)
    paints, sprites = pieces.paints, []
    for n in range(count):
        tone, fill, ink = looked_up(paints, f"row[{n}]")
        name = (spine if upright else label)((n + 0.5) * cell, height / 2 - 1, _name(pieces, n), ink)
        sprites.append(Sprite(raised(n * cell + 1.5, 0, cell - 3, height, tone, 3.5, fill=fill) + name, piece=n))
    shelf = placed(0, height, rect(0, 0, count * cell, 3, "timber", 1.5) + _captions(count, cell, swap_names))
    return Scene(
        count * cell,
        height + (24 if swap_names else 17),
        shelf,
        sprites,
        paint_tables(paints),
        cell=cell,
    )


def _captions(count: int, cell: int, swap_names: list[str]) -> str:
    """The author's names for the swaps, or else the numbers of the positions."""
    size = small_print(count * cell)
    if not swap_names:
        return "".join(label((n + 0.5) * cell, 10, str(n + 1), "faint", size) for n in range(count))
    arcs = path("".join(f"M{n * cell - 7} 6q7 7 14 0m-14 3v-3h3m8 0h3v3" for n in range(1, count)), "arrow")
    return arcs + "".join(label(n * cell, 17, plain(name), "faint", size) for n, name in enumerate(swap_names, 1))


def _name(pieces: Pieces, position: int) -> str:
    return f"{{{pieces.label(f'row[{position}]')}}}"


KIND = Kind(("start",), ("goal", "names"), translate, "start: 3 1 4 2\n")
