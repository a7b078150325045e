"""One YAML value, and the ways to read it: as text, a number, a list, a board or code."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from generator import limits, numerals
from generator.diagnostics import ContentError, Place, Problems, error, suggest
from generator.names import KnownNames
from generator.rules.spec import Code

LARGEST_COST = 10**100
COMMA = re.compile(r"[,，、､]")
ENCLOSED = re.compile(
    r"[(（][^()（）]*[)）]|[\[［][^\[\]［］]*[\]］]|\{[^{}]*\}|“[^“”]*”|「[^「」]*」|⟨[^⟨⟩]*⟩|<\w[^<>]*[, ]\w+>"
)
# As a reader counts them: a flag, or a sign with its accents, its skin tone and whatever is joined to it.
CHARACTER = "[🇦-🇿]{2}|\\S(?:[\u0300-\u036f\u20e3\ufe0e\ufe0f\uff9e\uff9f🏻-🏿]|\u200d\\S)*"
TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
BOARD_HELP = "write the board as a `|` block, with each row indented below the key"


class SourceText(NamedTuple):
    """The lines of a YAML document, and where they stand in their file."""

    lines: list[str]
    first_line: int
    indent: int
    path: str = ""  # of a data file, whose lines are not YAML

    def place(self, line: int, column: int) -> Place:
        return Place(self.first_line + line, self.indent + column + 1, self.path, self.lines[line] if self.path else "")


def spelled(text: str) -> str:
    """A keyword however it was typed: `Rush Hour` is `rush_hour`, and `A*` is `astar`."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", text).casefold().replace("*", "star"))


class Field(Struct, frozen=True):
    content: "str | list[Field] | dict[str, Field]"
    source: SourceText
    start: tuple[int, int]
    end: tuple[int, int]
    style: str  # of a scalar its quote or block sign, of a collection "flow"
    key: "Field | None"

    @property
    def place(self) -> Place:
        return self.source.place(*self.start)

    @property
    def height(self) -> int:
        if isinstance(self.content, str):
            return 0
        inner = self.content.values() if isinstance(self.content, dict) else self.content
        return 1 + max((field.height for field in inner), default=0)

    @property
    def is_blank(self) -> bool:
        return self.content == "" and not self.style

    @property
    def _subject(self) -> str:
        return f"`{self.key.content}`" if self.key else "this"

    def error(self, message: str, help: str) -> ContentError:
        return error(message, self.place, help)

    def comment(self) -> str:
        """What YAML dropped from the end of an unquoted value's line."""
        if self.style or not isinstance(self.content, str) or self.end[0] >= len(self.source.lines):
            return ""
        rest = self.source.lines[self.end[0]][self.end[1] :].strip()
        return rest if rest.startswith("#") else ""

    def text(self, prose: bool = False) -> str:
        """In `prose`, what looks like a comment is more likely part of the sentence."""
        if not isinstance(self.content, str):
            if self.style == "flow" and self.start[0] == self.end[0]:
                return self.source.lines[self.start[0]][self.start[1] : self.end[1]]
            raise self.error(
                f"{self._subject} needs a single value",
                "put text with `: ` in it in quotes, and join conditions with `and`",
            )
        comment = self.comment()
        if comment and (prose or re.match(r"#[\d{]", comment) or (comment[1:2].strip() and not self.content)):
            raise self.error(
                f"YAML would drop `{comment}` as a comment", "put the value in quotes, or the comment on its own line"
            )
        if self.is_blank:
            raise self.error(f"{self._subject} needs a value", "give it one, or remove the key")
        if self.style == '"' and re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]", self.content):
            raise self.error("a backslash here makes a control character", "use single quotes")
        return unicodedata.normalize("NFC", self.content).strip()

    def locate(self, offset: int, text: str) -> Place:
        """Where a character of this field's text stands, however YAML folded or unindented it."""
        wanted = len("".join(text[:offset].split()))
        line, column = (self.start[0] + 1, 0) if self.style in ("|", ">") else self.start
        column += self.style in ("'", '"')
        for number in range(line, min(self.end[0] + 1, len(self.source.lines))):
            for found in re.finditer(r"\S", self.source.lines[number][column:]):
                if not wanted:
                    return self.source.place(number, column + found.start())
                wanted -= 1
            column = 0
        return self.source.place(*self.end) if self.start[0] == self.end[0] else self.place

    def code(self) -> Code:
        text = self.text()
        return Code(text, lambda offset: self.locate(offset, text))

    def part(self, text: str, offset: int, whole: str) -> "Field":
        """A piece of this field's text, as a field of its own."""
        if self.start[0] == self.end[0] and len(whole) > 500:
            at = (self.start[0], self.start[1] + offset)
        else:
            place = self.locate(offset, whole) if len(whole) <= 2000 else self.place
            at = (place.line - self.source.first_line, place.column - 1 - self.source.indent)
        return Field(text, self.source, at, (at[0], at[1] + len(text)), "part", None)

    def choice(self, choices: Collection[str], what: str) -> str:
        text = self.text()
        if (found := KnownNames(choices).find(text)) is not None:
            return found
        alike = [choice for choice in choices if spelled(choice) == spelled(text)]
        if len(alike) != 1:
            raise self.error(f"unknown {what} `{text}`", suggest(text, choices))
        return alike[0]

    def truth(self) -> bool:
        if (truth := TRUTHS.get(spelled(self.text()))) is None:
            raise self.error(f"{self._subject} must be true or false", "write `true` or `false`")
        return truth

    def maybe_number(self) -> Fraction | None:
        return numerals.read_number(self.text(), self.place) if isinstance(self.content, str) else None

    def number_unless_list(self) -> Fraction | None:
        """For a value that may be either. None if it is no number, and an error if it could be both."""
        if self.is_numeral and numerals.could_be_list(self.text()):
            raise numerals.number_or_list(self.text(), self.place)
        return self.maybe_number()

    @property
    def is_numeral(self) -> bool:
        return isinstance(self.content, str) and numerals.is_number(self.text())

    def decimal(self) -> Fraction:
        """A cost or an estimate."""
        number = self.maybe_number()
        if number is None:
            raise self.error(f"`{self.text()}` is not a number", "write digits, with a point for decimals: `2.5`")
        if number > LARGEST_COST:
            raise self.error("this passes the limit of 100 digits", "use a smaller unit, or `inf` for an estimate")
        if number < 0:
            raise self.error(f"`{self.text()}` is negative", "a cost or an estimate is 0 or more")
        return number

    def integer(self, least: int = 0, most: int | None = None) -> int:
        number = self.maybe_number()
        if number is None or number.denominator > 1 or re.fullmatch(r"[1-9]\d{0,2}\.000", self.text()):
            raise self.error(f"`{self.text()}` is not a whole number", "write it in digits, such as `12` or `1,000`")
        if number < least:
            raise self.error(f"{self._subject} must be at least {least}", f"{number} is too small")
        if most is not None and number > most:
            raise self.error(f"{self._subject} passes the limit of {most:,}", f"use {most:,} or less")
        return int(number)

    def items(self, spaces: bool = True, characters: bool = False) -> list["Field"]:
        """A list, however it is written. Where there are commas, only they separate."""
        if isinstance(self.content, dict):
            raise self.error(f"{self._subject} needs a list", "write it as `[a, b, c]`")
        if isinstance(self.content, list) and not (len(self.content) == 1 and self.style == "flow"):
            self.check_commas()
            return self.content
        if isinstance(self.content, list):
            only = self.content[0]
            return only.items(spaces, characters) if isinstance(only.content, str) and not only.style else self.content
        text = self.text()
        is_several = COMMA.search(text) or characters or (spaces and " " in text)
        inner = text[1:-1] if is_several and ENCLOSED.fullmatch(text) else text
        if spaces:
            numerals.check_list(inner, self.place)
        if COMMA.search(inner):
            pattern = r"[^,，、､\s](?:[^,，、､\n]*[^,，、､\s])?"
        elif characters and len(text.split()) == 1:
            pattern = CHARACTER
        else:
            pattern = r"\S+" if spaces else r"\S(?:.*\S)?"
        return [self.part(found[0], found.start() + (inner != text), text) for found in re.finditer(pattern, inner)]

    def names(self, known: KnownNames) -> list["Field"]:
        """One name, or a list of them. A name may hold commas and spaces, so the known ones tell which is meant."""
        if isinstance(self.content, str) and known.find(self.text()):
            return [self]
        items = self.items(spaces=False)
        if len(items) != 1 or known.find(items[0].text()):
            return items
        words = self.items()
        return words if any(known.find(word.text()) for word in words) else items

    def check_commas(self) -> None:
        """YAML splits a list in `[ ]` at every comma, even at one that was meant to stand inside a number."""
        if self.style != "flow" or not isinstance(self.content, list) or len(self.content) < 2:
            return
        written, previous = "", None
        for item in self.content:
            if previous:
                touching = item.start == (previous.end[0], previous.end[1] + 1)
                written += "," if touching else ", "
            written += item.content if isinstance(item.content, str) and not item.style else "…"
            previous = item
        numerals.check_list(written, self.place)

    def pairs(self) -> dict[str, "Field"]:
        """A mapping whose keys are the author's own."""
        if self.is_blank:
            return {}
        if not isinstance(self.content, dict):
            raise self.error(f"{self._subject} needs `key: value` pairs", "put a space after each colon")
        return {field.key.code(): field for field in self.content.values() if field.key}

    def for_each(self, known: KnownNames, owner: str, what: str) -> list["Field"]:
        """A mapping's values in the order of the names, each of which must be a key exactly once."""
        given: dict[str, Field] = {}
        for written, field in self.pairs().items():
            assert field.key
            if (name := known.find(written)) is None:
                hint = "put a space after the colon" if ":" in written else suggest(written, known.names)
                raise field.key.error(f"there is no {owner} `{written}`", hint)
            if name in given:
                raise field.key.error(f"`{name}` is given twice, here as `{written}`", "keep one of them")
            given[name] = field
        if missing := [f"`{name}`" for name in known.names if name not in given]:
            names = ", ".join(missing if len(missing) <= 8 else [*missing[:8], "…"])
            raise (self.key or self).error(f"no {what} is given for {names}", f"give every {owner} its {what}")
        return [given[name] for name in known.names]

    def known_keys(self, names: Iterable[str], required: Iterable[str] = ()) -> "Keys":
        names = list(names)
        by_spelling, found, problems = {spelled(name): name for name in names}, dict[str, Field](), Problems()
        for written, field in self.pairs().items():
            with problems.gather():
                assert field.key
                if (name := by_spelling.get(spelled(written))) is None:
                    hint = "put a space after the colon" if ":" in written else suggest(written, names)
                    raise field.key.error(f"unknown key `{written}`", hint)
                if name in found:
                    raise field.key.error(f"`{name}` is given twice", "keep one of them")
                found[name] = field
        problems.raise_any()
        for name in required:
            if name not in found:
                raise self.error(f"`{name}` is missing", f"add a line `{name}: …`")
        return Keys(found)

    def rows(self) -> list["Field"]:
        """A board's rows, with their inner spaces."""
        if not self.source.path:
            self._refuse_lost_rows()
        if isinstance(self.content, dict):
            raise self.error(f"{self._subject} needs a board", BOARD_HELP)
        if isinstance(self.content, list):
            return self.content
        if self.style == ">" or (self.style != "|" and self.start[0] != self.end[0] and "/" not in self.content):
            raise self.error("YAML joins these rows into one line", BOARD_HELP)
        if not self.content.strip():
            raise self.error("this board is empty", BOARD_HELP)
        if len(self.content) > 3 * limits.BOARD_CELLS:
            raise self.error(f"this board passes the limit of {limits.BOARD_CELLS:,} cells", "use a smaller one")
        text = self.content.replace("／", "/")
        if self.style == "|" and "/" not in text:
            return list(self._block_rows(text))
        padded = " / " in text
        pattern = r"[^/\n\s](?:[^/\n]*[^/\n\s])?" if padded else r"[^/\n]+"
        return [self.part(found[0], found.start(), text) for found in re.finditer(pattern, text)]

    def block_lines(self) -> list["Field"]:
        """Those of a `|` block that are not empty."""
        return list(self._block_rows(str(self.content)))

    def _block_rows(self, text: str) -> Iterator["Field"]:
        rows = [(line, row.rstrip()) for line, row in enumerate(text.split("\n"), self.start[0] + 1) if row.strip()]
        for line, row in rows:
            end = len(self.source.lines[line].rstrip())
            yield Field(row, self.source, (line, end - len(row)), (line, end), "part", None)

    def _refuse_lost_rows(self) -> None:
        """Outside a `|` block, `#` starts a comment, and the board would silently be another."""
        lines = self.source.lines
        first, outer = self.key.start if self.key else self.start
        if self.style == "|":  # only what follows the block can have been lost
            first = self.start[0] + self.content.rstrip().count("\n") + 2 if isinstance(self.content, str) else first
        for number in range(first, len(lines)):
            line = lines[number]
            indent = len(line) - len(line.lstrip())
            if (
                number > max(self.start[0], self.end[0] - 1)
                and line.strip()
                and indent <= outer
                and line.lstrip()[0] not in "-#"
            ):
                break
            bare = re.sub(r"""'[^']*'|"[^"]*\"""", lambda found: "x" * len(found[0]), line)
            if lost := re.search(r"(?:^|(?<=[\s\[,]))#(?:[#.@+$*SG_\d /\]-]*$|\S*[#.])", bare):
                place = self.source.place(number, lost.start())
                raise error(
                    "YAML reads this `#` as the start of a comment, and would drop part of the board", place, BOARD_HELP
                )


class Keys(dict[str, Field]):
    """A mapping's fields under their proper names."""

    def truth(self, name: str, default: bool) -> bool:
        return self[name].truth() if name in self else default

    def integer(self, name: str, default: int, least: int = 0, most: int | None = None) -> int:
        return self[name].integer(least, most) if name in self else default

    def choice(self, name: str, choices: Collection[str]) -> str:
        """The first choice is the default."""
        return self[name].choice(choices, name) if name in self else next(iter(choices))

    def prose(self, name: str) -> str:
        return self[name].text(prose=True) if name in self and not self[name].is_blank else ""

    def pairs(self, name: str) -> Mapping[str, Field]:
        return self[name].pairs() if name in self else {}
