"""A map whose regions are to be coloured, so that no two with a common border are alike."""

import keyword
import re
from collections.abc import Collection

from msgspec.structs import replace

from generator import limits
from generator.diagnostics import ContentError
from generator.fields.field import Field, Keys
from generator.kinds.parts.graph.edges import ANY_ARROW, read_roads
from generator.kinds.parts.graph.node_checks import EDGE_HELP
from generator.kinds.parts.graph.positions import read_positions
from generator.kinds.shared.constraint_fields import RULE_KEYS
from generator.kinds.shared.kind import Kind, PuzzleModel, RoadMap
from generator.language import _, listed
from generator.names import KnownNames, check_spellings
from generator.rules.constraints.spec import Declaration, Different, constraint_rules
from generator.rules.parsing import BUILT_IN, identifier

BORDER_HELP = "write each border as `A -- B`, with two dashes"
ONE_NAME = re.compile(r"[\w'’.]+(?: [\w'’.]+)*")


def translate(keys: Keys) -> PuzzleModel:
    borders, islands = _islands_apart(keys["borders"])
    tables = [keys.pairs("positions")] if "positions" in keys else []
    try:
        roads, warnings = read_roads(borders, "", (), tables, directed=False)
    except ContentError as failure:
        reworded = (each._replace(help=each.help.replace(EDGE_HELP, BORDER_HELP)) for each in failure.diagnostics)
        raise ContentError(*reworded) from None
    for road in roads:
        if road.source == road.target:
            raise borders.error(f"`{road.source}` borders itself, so it could have no colour", "check that border")
    bordering = KnownNames(region for road in roads for region in (road.source, road.target))
    islands += [each for each in _without_neighbours(borders) if not bordering.find(each.text())]
    regions = [*bordering.names, *dict.fromkeys(_island(each, bordering) for each in islands)]
    colours, numbers = _colours(keys["colours"]), {region: number for number, region in enumerate(regions)}
    positions = read_positions(keys.get("positions"), KnownNames(regions), "region")
    region_at: dict[tuple[float, float], str] = {}
    for region, position in positions.items():
        if (first := region_at.setdefault(position, region)) != region:
            raise keys["positions"].error(
                f"`{first}` and `{region}` have the same position", "one would hide the other"
            )
    rules = constraint_rules(
        [Declaration("colour", colours, [str(len(regions))])],
        define={name: f"colour[{number}]" for name, number in _nameable(numbers).items()},
        different=[
            Different(
                [f"colour[{numbers[first]}]", f"colour[{numbers[second]}]"],
                _("%(first)s borders %(second)s", first=first, second=second),
            )
            for first, second, _cost, _both_ways in roads
        ],
        labels=regions,
    )
    return PuzzleModel(
        rules,
        goal_text=_(
            "Colour the regions with %(colours)s, so that no two neighbours are alike.", colours=listed(colours)
        ),
        description=_("A line joins two regions that share a border."),
        regions=RoadMap(regions, roads, positions),
        warnings=warnings,
    )


def _islands_apart(field: Field) -> tuple[Field, list[Field]]:
    """A name that stands alone in the list is a region without neighbours."""
    if not isinstance(field.content, list):
        return field, []
    borders, islands = list[Field](), list[Field]()
    for item in field.content:
        is_island = isinstance(item.content, str) and ONE_NAME.fullmatch(item.text())
        (islands if is_island else borders).append(item)
    return (replace(field, content=borders), islands) if borders else (field, [])


def _without_neighbours(field: Field) -> list[Field]:
    """Where each region lists its neighbours, those that list none."""
    lists = field.content.values() if isinstance(field.content, dict) else ()
    empty = (each.key for each in lists if each.key and (each.is_blank or not each.content))
    return [name for name in empty if not ANY_ARROW.search(name.text())]


def _island(field: Field, bordering: KnownNames) -> str:
    """`[A -- B, C]` may have been meant as two borders of `A`, and `A B` as one."""
    if known := next(filter(None, map(bordering.find, [field.text(), *field.text().split()])), None):
        help = "write each border as `A -- B`; a name alone is a region without neighbours"
        raise field.error(f"`{field.text()}` stands alone, and yet `{known}` has borders", help)
    return field.text()


def _nameable(numbers: dict[str, int]) -> dict[str, int]:
    """Conditions can name a region, with `_` for each space."""
    names = {identifier(region.replace(" ", "_")): number for region, number in numbers.items()}
    taken: Collection[str] = {"colour", *BUILT_IN, *keyword.kwlist}
    return {name: number for name, number in names.items() if name.isidentifier() and name not in taken}


def _colours(field: Field) -> list[str]:
    usual = [_("red"), _("green"), _("blue"), _("yellow"), _("purple"), _("orange"), _("pink"), _("brown")]
    if field.is_numeral and not re.search("[, ]", field.text()):
        count = field.integer(1, limits.COLOURS)
        return usual[:count] if count <= len(usual) else [str(number) for number in range(1, count + 1)]
    items = field.items()
    if not 0 < len(items) <= limits.COLOURS:
        raise field.error(
            f"a map takes 1 to the limit of {limits.COLOURS} colours", "write `[red, green, blue]` or `3`"
        )
    names = [item.text() for item in items]
    for number, item in enumerate(items):
        if item.text() in names[:number]:
            raise item.error(f"`{item.text()}` is given twice", "each would count as a colour; keep one")
    check_spellings({item.text(): item.place for item in items})
    return names


EXAMPLE = """\
borders: [North -- East, North -- West, North -- Centre, South -- East, South -- West, South -- Centre, East -- Centre]
colours: [red, green, blue]
"""
KIND = Kind(("borders", "colours"), ("positions", *RULE_KEYS), translate, EXAMPLE, has_moves=False)
