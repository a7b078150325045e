"""How an author's names are read, in every kind: an exact match wins, and two spellings of one name are an error."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from generator.diagnostics import Place, Problems, error
from generator.language import HIRAGANA, own_letters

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
        visible = NOT_ASCII.sub(lambda found: "" if _is_invisible(found[0]) else found[0], name)
        name = unicodedata.normalize("NFKC", visible.translate(LOOK_ALIKES)).translate(LOOK_ALIKES)
    name = " ".join(name.split())
    bare = re.sub(r"(?<=[\w'\")]) ?[.,;:!?]$", "", name).strip('"')
    if bare.startswith(("'", "`")):  # only then is a closing one a quote, and no prime
        bare = bare.strip("'`")
    return bare.strip() or name


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or character == "\ufe0f"


def is_symbol(name: str) -> bool:
    return bool(SYMBOL.fullmatch(name))


def likeness(name: str) -> str:
    """What all the spellings of one name have in common."""
    name = tidied(name)
    if is_symbol(joined := IDLE_MARKS.sub("", name)):
        return joined
    return IDLE_MARKS.sub("", _unaccented(name.casefold())).translate(HIRAGANA)


def _unaccented(text: str) -> str:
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


def check_spellings(places: Mapping[str, Place]) -> None:
    """`places` holds where each name is first written."""
    problems, earlier = Problems(), defaultdict[str, list[str]](list)
    for name, place in places.items():
        alike = earlier[likeness(name)]
        if (other := next((each for each in alike if not _gap_has_moved(each, name)), None)) is not None:
            problems += error(
                f"`{name}` and `{other}` (line {places[other].line}) are two spellings of one name",
                place,
                "spell it one way throughout; if they are different things, give one of them another name",
            ).diagnostics
        alike.append(name)
    problems.raise_any()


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
