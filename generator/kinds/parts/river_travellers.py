"""Reading who is to cross a river, and how many there are of each."""

import re
from collections.abc import Iterator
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
TRAILING_NUMBER = re.compile(r"(.*?) ?[ (（:：] ?(?!0)\d\d?[)）]?")
LEADING_NUMBER = re.compile(r"(?:[2-9]|\d\d)(?!(?:st|nd|rd|th|[ºª]|番)\b)([A-Za-zÀ-ÿ]+)")
SECOND_COUNT = re.compile(r"\d+ \D+ \d+ \D+")
CONJUNCTION = re.compile(r"(?:^| )(and|y|e|&) |(?<=[^\u3040-\u309f])(と)(?=[^\u3040-\u309f])|([;；])")
COUNT_HELP = "write a count as `3 sheep`, or give every traveller one: `{sheep: 3, Apollo 13: 1}`"


def read_party(field: Field) -> dict[str, int]:
    """How many there are of each name."""
    party, places = dict[str, int](), dict[str, Place]()
    for name, count, place in _groups(field):
        party[name] = party.get(name, 0) + count
        places.setdefault(name, place)
    if not 0 < len(party) <= limits.PIECES:
        raise field.error(f"give from 1 traveller to the limit of {limits.PIECES}", "list them: `[farmer, wolf, goat]`")
    check_spellings(places)
    return party


def _groups(field: Field) -> Iterator[tuple[str, int, Place]]:
    items = [field] if isinstance(field.content, dict) else _items(field)
    names = [item.text() for item in items if not isinstance(item.content, dict)]
    for item in items:
        if isinstance(item.content, dict):
            for name, count in item.pairs().items():
                yield str(name), count.integer(1, limits.PIECES), (count.key or count).place
        else:
            yield *_counted(item, names), item.place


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


def _counted(item: Field, names: list[str]) -> tuple[str, int]:
    text = " ".join(item.text().split())
    if item.style not in ("'", '"'):
        _refuse_slips(item, text, names)
    for form in COUNTED:
        if found := form.fullmatch(text):
            count = item.part(found["count"], found.start("count"), text)
            return found["name"], count.integer(1, limits.PIECES)
    return text, 1


def _refuse_slips(item: Field, text: str, names: list[str]) -> None:
    is_only = len(names) == 1
    if joint := CONJUNCTION.search(text) or (is_only and re.search("([/・と+&])", text)):
        word = next(filter(None, joint.groups()))
        raise item.error(
            f"this would be one traveller with `{word}` in its name",
            "separate the names with commas only; put a name that needs it in quotes",
        )
    if SECOND_COUNT.fullmatch(text) or (is_only and re.fullmatch("[A-Z]{3,}", text)):
        raise item.error(f"`{text}` would be one name", "separate the names with commas, or put this one in quotes")
    if not any(form.fullmatch(text) for form in COUNTED) and _hides_a_count(text, names):
        raise item.error(f"this would be one traveller called `{text}`", COUNT_HELP)


def _hides_a_count(text: str, names: list[str]) -> bool:
    """`child 1, child 2` are numbered and `2min, 5min` are labels, but `sheep 3, wolves 3` and `3M, 3C` are counted."""
    if trailing := TRAILING_NUMBER.fullmatch(text):
        return sum(name.startswith(trailing[1]) for name in names) == 1
    if leading := LEADING_NUMBER.fullmatch(text):
        return sum(name.endswith(leading[1]) for name in names) == 1
    return bool(COUNT_IN_WORDS.fullmatch(text))
