"""How an author's names are read, in every kind: an exact match wins, and two spellings of one name are an error."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache, cached_property

from generator.alphabet import HIRAGANA, own_letters
from generator.diagnostics import Diagnostic, Place, Problems

LOOK_ALIKES = str.maketrans("‘’´`ʼ′“”„«»「」‐‑–—−ヶ、。", '\'\'\'\'\'\'"""""""-----ケ,.')
# A letter as mathematics uses it: `a`, `A'`, `h2`. Its case and accent are all that tell it from another.
SYMBOL = re.compile(r"[^\W\d_]\d*'*")
# Letters with a stroke, which Unicode does not take apart as it does those with an accent.
STROKED = {"ł": "l", "ø": "o", "đ": "d", "ı": "i"}
# Cyrillic and Greek capitals, and digits, that pass for Latin letters.
DOUBLES = str.maketrans("АВЕКМНОРСТХΑΒΕΖΗΙΚΜΝΟΡΤΥΧÑ0", "ABEKMHOPCTXABEZHIKMNOPTYXNO")
NOT_ASCII = re.compile(r"[^\x00-\x7f]")
GAP = re.compile(r"[ _-]")
IDLE_MARKS = re.compile(
    r"""
    (?<=[^\W\d_]{2}) [ _-] (?=[^\W\d_]{2})           # New York, New-York
    | (?<=[^\W\d_]) [ ] (?=\d) | (?<=\d) [ ] (?=[^\W\d_])  # Room 1
    | (?<=[^\w ]) [ ] | [ ] (?=[^\w ])               # (1, 2)
    | (?<=[\u3040-\u9fff]) [ ] | [ ] (?=[\u3040-\u9fff])
    | (?<=[^\W\d_]{2}) \. [ ]? (?=[^\W\d_]{2})       # St. Louis
    """,
    re.VERBOSE,
)


def tidied(name: str) -> str:
    """A name without what typing adds to it unasked: odd widths and quotes, invisible marks, a closing comma."""
    if not name.isascii():
        visible = NOT_ASCII.sub(lambda found: _plain_sign(found[0]), name)
        name = unicodedata.normalize("NFKC", visible)
    name = " ".join(name.split())
    if name[:1].isalnum() and name[-1].isalnum():
        return name
    bare = re.sub(r"(?<=[\w'\")]) ?[.,;:!?]$", "", name).strip('"')
    if bare.startswith(("'", "`")):  # only then is a closing one a quote, and no prime
        bare = bare.strip("'`")
    return bare.strip() or name


@cache
def _plain_sign(sign: str) -> str:
    if unicodedata.category(sign) == "Cf" or sign == "\ufe0f":  # invisible
        return ""
    return unicodedata.normalize("NFKC", sign.translate(LOOK_ALIKES)).translate(LOOK_ALIKES)


def is_symbol(name: str) -> bool:
    return bool(SYMBOL.fullmatch(name))


def likeness(name: str) -> str:
    """What all the spellings of one name have in common."""
    name = tidied(name)
    joined = name if name.isalnum() else IDLE_MARKS.sub("", name)
    if is_symbol(joined):
        return joined
    plain = unaccented(joined.casefold())
    return plain if plain.isascii() else plain.translate(HIRAGANA)


def unaccented(text: str) -> str:
    """Only Latin letters lose their accents. `ñ`, `が` and `й` are letters of their own."""
    return NOT_ASCII.sub(lambda found: _base_letter(found[0]), text)


def _base_letter(letter: str) -> str:
    base = STROKED.get(letter) or unicodedata.normalize("NFD", letter)[0]
    is_own = letter == "ñ" or any(letter in letters for letters in own_letters().values())
    return base if base.isascii() and base.isalpha() and not is_own else letter


def outline(name: str) -> str:
    """Looser than `likeness`. Names that share it, as `a` and `A` or `01` and `1` do, may be one or two."""
    plain = re.sub(r"_(?=\d)|(?<!\d)0+(?=\d)", "", likeness(name))
    return re.sub("(?<=[AOU])E", "", plain.upper().translate(DOUBLES))  # `ue` stands in for `ü`


def resemble(first: str, second: str) -> bool:
    """Whether one name might be a slip for the other. That is worth a remark, and never an error."""
    from difflib import SequenceMatcher

    if outline(first) == outline(second):
        return True
    mine, theirs = (re.findall(r"\w+", name.casefold()) for name in (first, second))
    if mine and theirs and (set(mine) < set(theirs) or set(theirs) < set(mine)):
        return True
    are_words = all(len(name) > 4 and not re.search(r"[\d_]", name) for name in (first, second))
    return are_words and SequenceMatcher(None, likeness(first), likeness(second)).ratio() > 0.7


def _gap_has_moved(first: str, second: str) -> bool:
    """`TT_FFF` and `TTF_FF` are two positions, and not two spellings."""
    mine, theirs = ([len(word) for word in GAP.split(tidied(name))] for name in (first, second))
    return len(mine) == len(theirs) and sum(mine) == sum(theirs) and mine != theirs


def check_spellings(places: Mapping[str, Place], told_apart: Iterable[Collection[str]] = ()) -> None:
    """`places` holds where each name is first written. The names within a group of `told_apart` surely differ."""
    by_likeness = defaultdict[str, list[str]](list)
    for name in places:
        by_likeness[likeness(name)].append(name)
    alike = [names for names in by_likeness.values() if len(names) > 1]
    distinct = _with_twins(told_apart) if alike else set()
    problems = Problems()
    for names in alike:
        for position, name in enumerate(names):
            other = next((each for each in names[:position] if _are_one(each, name, distinct)), None)
            if other is not None:
                message = f"`{name}` and `{other}` (line {places[other].line}) are two spellings of one name"
                help = "spell it one way throughout; if they are different things, give one of them another name"
                problems.append(Diagnostic.at(places[name], message, help))
    problems.raise_any()


def _with_twins(groups: Iterable[Collection[str]]) -> set[str]:
    """The names that share a group with another of the same likeness."""
    found = set()
    for group in map(set, groups):
        counts = Counter(map(likeness, group))
        found |= {name for name in group if counts[likeness(name)] > 1}
    return found


def _are_one(first: str, second: str, distinct: Collection[str]) -> bool:
    return not (first in distinct and second in distinct) and not _gap_has_moved(first, second)


class KnownNames:
    """The names that a value may refer to."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = dict.fromkeys(names)

    def find(self, written: str) -> str | None:
        """The name that is spelled exactly so, or else the only one that could be meant."""
        if written in self.names:
            return written
        key = likeness(written)
        near = [name for name in self._by_likeness.get(key.casefold(), ()) if not _gap_has_moved(name, written)]
        meant = [name for name in near if likeness(name) == key] or near
        return meant[0] if len(meant) == 1 else None

    @cached_property
    def _by_likeness(self) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for name in self.names:
            groups[likeness(name).casefold()].append(name)
        return groups
