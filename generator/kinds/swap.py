"""A row of pieces, sorted by swapping neighbours."""

from generator.fields.field import Keys
from generator.kinds.shared.drawing import Scene, Sprite, colour, label, rect, widest
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.kinds.shared.pieces import Pieces, read_row
from generator.language import _, ngettext
from generator.names import check_spellings
from generator.rules.spec import Literal, MoveRule, Rules

HEIGHT = 22


def translate(keys: Keys) -> PuzzleModel:
    pieces = read_row(keys)
    size, cell = len(pieces.start), widest(pieces.labels, 18)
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
        taps=f"[[n * {cell}, 0, {cell}, {HEIGHT}] for n in [i, i + 1]]",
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
        scene=lambda program: _scene(pieces, cell),
        counted=lambda swaps: ngettext("%(num)s swap", "%(num)s swaps", swaps),
        consistent_heuristics=("descents", "inversions"),
        reversible=True,
    )


def _names(keys: Keys, count: int) -> list[str]:
    if "names" not in keys:
        return [f"{n}↔{n + 1}" for n in range(1, count + 1)]
    items = keys["names"].items(characters=count > 1)
    names = [item.text() for item in items]
    if len(names) != count:
        raise keys["names"].error(
            f"the swaps number {count}, and these names {len(names)}", "name each pair of neighbours, from the left"
        )
    for position, item in enumerate(items):
        if names[position] in names[:position]:
            raise item.error(f"two swaps are called `{item.text()}`", "give each its own name")
    check_spellings({item.text(): item.place for item in items})
    return names


def _scene(pieces: Pieces, cell: int) -> Scene:
    sprites = [
        Sprite(
            rect(n * cell + 1, 1, cell - 2, HEIGHT - 2, colour(f"row[{n}]"), 3)
            + label(n * cell + cell / 2, HEIGHT / 2, f"{{{pieces.label(f'row[{n}]')}}}", "on-piece"),
            piece=n,
        )
        for n in range(len(pieces.start))
    ]
    return Scene(len(sprites) * cell, HEIGHT, "", sprites, taps_in_any_order=True, cell=cell)


KIND = Kind(("start",), ("goal", "names"), translate, "start: 3 1 4 2\n")
