"""How a puzzle is played by hand. A move's `gestures` are lists of numbers, whose meaning is its kind's `Manner`."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto

from msgspec import Struct

from generator.rules.spec import Literal

# As a gesture's piece: this move is about some other position, so trying it here means nothing.
NOT_HERE = -1


class Manner(StrEnum):
    """Pieces and places are numbered by the scene."""

    SLIDE = auto()  # [piece, cells across, cells down, the piece's number afterwards]. It keeps to its track
    JUMP = auto()  # the same, but the piece is lifted over the board
    CARRY = auto()  # [piece, the place that it leaves, the place that it goes to]
    FLIP = auto()  # [piece, its place]. The pieces before it come along
    FERRY = auto()  # [the bank that they leave, how many of each sort cross]
    CELLS = auto()  # the cells that the author names. The browser adds what it sees from the cells that change
    PATTERN = auto()  # [piece, its place] for a tap, or as CARRY. A piece has the number of its place
    SPELL = auto()  # [a letter's tile, its place]. The reader then chooses among `letters`


class Motion(StrEnum):
    """How a move is animated."""

    GLIDE = auto()
    LIFT = auto()
    POUR = auto()
    TURN = auto()
    CROSS = auto()


class Handling(Struct, frozen=True):
    manner: Manner
    invitation: str  # how to play, in a sentence
    no_such_move: str  # the reason for a gesture that no move has
    motion: Motion = Motion.GLIDE
    has_walker: bool = False  # piece 0 is always in hand, so that a tap says where it goes
    one_tap: bool = False  # a piece has only one way to go, so that a tap on it is enough
    goes_on: bool = True  # one slide may make several moves
    move_wording: str = "{move}"  # for a sentence, where a move's name alone would mislead
    let: Mapping[str, Literal] = {}  # more names for gestures and reasons
    letters: Sequence[str] = ()  # that can be put on a tile
    # For a ferry: each traveller's sort, and why one cannot board or cross.
    sorts: Sequence[int] = ()
    refusals: Mapping[str, str] = {}
