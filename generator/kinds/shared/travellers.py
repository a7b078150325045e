"""Reading who is to cross a river, and how many there are of each."""

import re
from itertools import pairwise

from generator import limits
from generator.diagnostics import Place
from generator.fields.field import Field
from generator.names import check_spellings

COUNTER = "[人匹頭羽個名組]"
COUNTED = (
    re.compile(rf"(?P<count>\d+)(?: ?[x×] | ?× ?| |{COUNTER}の ?)(?P<name>\D.*)"),  # 3 sheep, 3 x sheep, 3匹の羊
    re.compile(r"(?P<name>.*?\S)(?: ?[×*] ?| x ?)(?P<count>\d+)"),  # sheep ×3
    re.compile(rf"(?P<name>\D*?[^\d\s])が? ?(?P<count>\d+){COUNTER}"),  # 羊3匹
)
NUMBER_WORDS = "two|three|four|five|six|seven|eight|nine|ten|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez"
COUNT_IN_WORDS = re.compile(rf"(?i)(?:{NUMBER_WORDS}) .*|.*[二三四五六七八九十]{COUNTER}(?:の.*)?")
TRAILING_NUMBER = re.compile(r"(.*?) ?[ (（:：] ?\d+[)）]?")
CONJUNCTION = re.compile(r"(?:^| )(and|y|e|&) |(?<=[^\u3040-\u309f])(と)(?=[^\u3040-\u309f])|([;；])(?!$)")
COUNT_HELP = "write a count as `3 sheep`, or give every traveller one: `{sheep: 3, Apollo 13: 1}`"


def read_party(field: Field) -> dict[str, int]:
    """How many there are of each name."""
    party, places = dict[str, int](), dict[str, Place]()
    if isinstance(field.content, dict):
        for name, count in field.pairs().items():
            party[str(name)], places[name] = count.integer(1, limits.PIECES), (count.key or count).place
    else:
        items = _items(field)
        for item in items:
            name, number = _counted(item, items)
            party[name] = party.get(name, 0) + number
            places.setdefault(name, item.place)
    if not 0 < len(party) <= limits.PIECES:
        raise field.error(f"give from 1 traveller to the limit of {limits.PIECES}", "list them: `[farmer, wolf, goat]`")
    check_spellings(places)
    return party


def _items(field: Field) -> list[Field]:
    """Where only spaces separate the names, a count or an `and` among them would be taken for a traveller."""
    items = field.items()
    if len(items) == len(field.items(spaces=False)):
        return items
    words = [item.text() for item in items]
    if len(words) == 2 and words[0].isdecimal() and not words[1].isdecimal():
        return field.items(spaces=False)
    for (word, item), (following, _next) in pairwise(zip(words, items, strict=True)):
        mixed = _is_count(word) != _is_count(following)
        joins = word in ("and", "&") or (word in ("y", "e", "と") and len(following) > 1)
        if mixed or joins:
            odd = following if mixed and _is_count(following) else word
            raise item.error(f"this would make a traveller called `{odd}`", "separate the names with commas only")
    return items


def _is_count(word: str) -> bool:
    return bool(re.fullmatch(rf"(?i)[x×]?\d+|one|uno|{NUMBER_WORDS}", word))


def _counted(item: Field, items: list[Field]) -> tuple[str, int]:
    text = " ".join(item.text().split())
    if item.style not in ("'", '"'):
        _refuse_slips(item, text, items)
    for form in COUNTED:
        if found := form.fullmatch(text):
            count = item.part(found["count"], found.start("count"), text)
            return found["name"], count.integer(1, limits.PIECES)
    return text, 1


def _refuse_slips(item: Field, text: str, items: list[Field]) -> None:
    if joint := CONJUNCTION.search(text) or (len(items) == 1 and re.search("([/・と+&])", text)):
        word = next(filter(None, joint.groups()))
        raise item.error(
            f"this would be one traveller with `{word}` in its name",
            "separate the names with commas only; put a name that needs it in quotes",
        )
    # `child 1, child 2` are numbered, and `sheep 3, wolves 3` are counted.
    trailing = TRAILING_NUMBER.fullmatch(text)
    alone = trailing and sum(other.text().startswith(trailing[1]) for other in items) == 1
    is_count = any(form.fullmatch(text) for form in COUNTED)
    if not is_count and (alone or COUNT_IN_WORDS.fullmatch(text)):
        raise item.error(f"this would be one traveller called `{text}`", COUNT_HELP)
