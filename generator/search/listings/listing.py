"""Lines of Python, each marked with the part that it plays, so that stepping can light it."""

from collections.abc import Iterable, Sequence
from enum import Flag, auto
from typing import NamedTuple

INDENT = "    "
MOST_LINES = 25


class Role(Flag):
    """A line may play several."""

    START = auto()  # where the search, or a round of it, begins
    TAKE = auto()
    CHOOSE = auto()  # takes any node but a root
    RESUME = auto()  # takes a postponed node
    SKIP = auto()
    VISIT = auto()
    GOAL_TEST = auto()
    GOAL = auto()
    DEPTH_TEST = auto()
    DEPTH_LIMIT = auto()
    EXPAND = auto()
    REPEAT = auto()
    REFUSE = auto()
    BEYOND = auto()
    POSTPONE = auto()
    KEEP = auto()
    EARLY_GOAL = auto()
    MEET = auto()
    CUT = auto()
    CALL = auto()
    BACK_UP = auto()
    STOP = auto()  # nothing that is left could do better
    END = auto()  # nothing is left to try

    __hash__ = object.__hash__  # an enum's own is written in Python, and listings are looked up by their lines


class Line(NamedTuple):
    code: str
    role: Role | None = None
    remark: str = ""
    depth: int = 0
    helper: str = ""  # a function that the line calls, and that only the whole program has

    @property
    def text(self) -> str:
        remark = " ".join(self.remark.split())  # a line break in a translation would end the comment
        return INDENT * self.depth + (f"{self.code}  # {remark}".lstrip() if remark else self.code)


Listing = list[Line]
# A bare string is a line without a role, and None is a line that the settings leave out.
Part = str | Line | Sequence[Line] | None


def lines(*parts: Part) -> Listing:
    listing = []
    for part in parts:
        if isinstance(part, str):
            listing.append(Line(part))
        elif isinstance(part, Line):
            listing.append(part)
        elif part:
            listing += part
    return listing


def block(heading: str | Line, *body: Part) -> Listing:
    return lines(heading, [line._replace(depth=line.depth + 1) for line in lines(*body)])


def guard(condition: str, role: Role, *body: str, remark: str = "") -> Listing:
    """An `if` whose lines all play one part. The remark goes on its last line."""
    *others, last = body
    return block(Line(f"if {condition}:", role), [Line(code, role) for code in others], Line(last, role, remark))


def as_text(listing: Iterable[Line]) -> str:
    return "\n".join(line.text for line in listing)
