"""Reads where the discs of the Towers of Hanoi start and end."""

from generator import limits
from generator.diagnostics import counted
from generator.fields.field import Field, Keys
from generator.names import KnownNames

HELP = "give each disc's peg, the smallest first, as `B A A`; or each peg's discs, as `{A: [3, 2], B: [1]}`"


def read_ends(keys: Keys, names: list[str]) -> tuple[list[int], list[int]]:
    """Each disc's peg, the smallest first. One peg alone stands for the whole tower."""
    given = {end: _pegs(keys[end], names) for end in ("start", "goal") if end in keys}
    discs = keys.integer("discs", max(map(len, given.values()), default=0), 1, limits.DISCS)
    for end, pegs in given.items():
        if len(pegs) > limits.DISCS:
            raise keys[end].error(f"this passes the limit of {limits.DISCS} discs", "use fewer")
        if "discs" not in keys and discs == 1:
            raise keys[end].error("`discs` is missing", "add a line `discs: …`")
        if len(pegs) != discs and (len(pegs) != 1 or isinstance(keys[end].content, dict)):
            raise keys[end].error(f"this places {counted(len(pegs), 'disc')}, and the puzzle has {discs}", HELP)
    start, goal = given.get("start", [0]), given.get("goal", [len(names) - 1])
    return start * (discs // len(start)), goal * (discs // len(goal))


def _pegs(field: Field, names: list[str]) -> list[int]:
    if isinstance(field.content, dict):
        return _by_peg(field, names)
    if not (items := field.items(characters=True)):
        raise field.error("this places no disc", HELP)
    return [_peg(item, names) for item in items]


def _peg(field: Field, names: list[str]) -> int:
    if (name := KnownNames(names).find(field.text().upper())) is None:
        raise field.error(f"there is no peg `{field.text()}`", f"the pegs are {', '.join(names)}; {HELP}")
    return names.index(name)


def _by_peg(field: Field, names: list[str]) -> list[int]:
    """Discs are numbered from 1, the smallest. They can lie in only one order, so any order may be written."""
    peg_of: dict[int, int] = {}
    for tower in field.pairs().values():
        assert tower.key
        for item in [] if tower.is_blank else tower.items():
            if (disc := item.integer(1, limits.DISCS)) in peg_of:
                raise item.error(f"disc {disc} is here twice", "each disc lies on one peg")
            peg_of[disc] = _peg(tower.key, names)
    discs = range(1, max(peg_of, default=1) + 1)
    if missing := [disc for disc in discs if disc not in peg_of]:
        raise field.error(f"disc {missing[0]} is on no peg", "number the discs from 1, the smallest")
    return [peg_of[disc] for disc in discs]
