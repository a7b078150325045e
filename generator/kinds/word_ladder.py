"""From one word to another, a letter at a time, through the words of a list."""

from generator.alphabet import alphabetical
from generator.fields.field import Keys
from generator.kinds.parts.ladder_words import Ladder, capital, read_ladder
from generator.kinds.readers import word_files
from generator.kinds.shared.drawing import BOARD_ROOM, Area, Scene, Sprite, label, raised, rect, widest
from generator.kinds.shared.handling import Handling, Manner
from generator.kinds.shared.kind import Kind, PuzzleModel
from generator.language import _, ngettext, sentences
from generator.names import unaccented
from generator.rules.spec import Formula, Literal, MoveRule, Rules

SMALL_TILE, TILE, RIM = 18, 28, 4


def translate(keys: Keys) -> PuzzleModel:
    ladder = read_ladder(keys)
    length, letters_at = len(ladder.start), ladder.letters_at
    alphabet = sorted({letter for letters in letters_at for letter in letters}, key=alphabetical)
    change = MoveRule(
        "→ " + _spelled_out("new", length),
        each=[f"at in range({length})", "letter in choices[at]"],
        when="letters[at] != letter and letters[:at] + [letter] + letters[at + 1:] in spellings",
        do=["letters[at] = letter", "new = letters"],
        gestures="[[at, at]]",
    )
    rules = Rules(
        let={
            "words": ladder.words,
            "spellings": Formula("[[letter for letter in entry] for entry in words]"),
            "choices": ["".join(letters) for letters in letters_at],
            "target": list(ladder.goal),
        },
        state={"letters": list(ladder.start)},
        moves=[change],
        goal="letters == target",
        heuristics={"differences": "sum(letter != wanted for letter, wanted in zip(letters, target))"},
        show=_spelled_out("letters", length),
    )
    word_count = ngettext(
        "The list has %(num)s word of that length.", "The list has %(num)s words of that length.", len(ladder.words)
    )
    return PuzzleModel(
        rules,
        description=sentences(_("A move changes one letter, and must make a word in the list."), word_count),
        goal_text=_("End with “%(goal)s”.", goal=ladder.goal),
        scene=lambda program: _scene(ladder, alphabet),
        board=lambda program: _board(ladder, alphabet),
        show_names={"letters": "letters", "word": "words[index(spellings, letters)]"},
        handling=Handling(
            Manner.SPELL,
            _("Tap a letter, then choose or type a new one."),
            _("“%(word)s” is not in the list", word="{word}"),
            letters=alphabet,
        ),
        consistent_heuristics=("differences",),
        reversible=True,
        assumptions=[word_count, *_accents_in_words(ladder, alphabet)],
        observed={_("Words reached"): "words[index(spellings, letters)]"},
        doubts=ladder.doubts,
        picture={"cells": "letters"},
    )


def _spelled_out(letters: str, length: int) -> str:
    """Without the spaces that a list is shown with."""
    return "".join(f"{{{letters}[{at}]}}" for at in range(length))


def _accents_in_words(ladder: Ladder, alphabet: list[str]) -> list[str]:
    if ladder.ignores_accents:
        return [_("Accents are ignored.")]
    has_accents = any(letter != unaccented(letter) for letter in map(str.lower, alphabet))
    return [_("A letter with an accent is a letter of its own.")] if has_accents else []


def _faces(alphabet: list[str]) -> dict[str, Literal]:
    return {"alphabet": alphabet, "faces": list(map(capital, alphabet))}


def _face(at: int) -> str:
    return f"{{faces[index(alphabet, letters[{at}])]}}"


def _tone(at: int) -> str:
    """A letter that the goal has in that place is green."""
    return f"piece {{'c3' if letters[{at}] == target[{at}] else 'fleece'}}"


def _scene(ladder: Ladder, alphabet: list[str]) -> Scene:
    width = min(SMALL_TILE, widest(map(capital, alphabet), 14))
    sprites = [
        Sprite(
            rect(at * width + 0.75, 1, width - 1.5, SMALL_TILE - 2, _tone(at), 2.5)
            + label((at + 0.5) * width, SMALL_TILE / 2, _face(at), "on-piece")
        )
        for at in range(len(ladder.start))
    ]
    return Scene(len(sprites) * width, SMALL_TILE, "", sprites, _faces(alphabet))


def _board(ladder: Ladder, alphabet: list[str]) -> Scene:
    length = len(ladder.start)
    side = max(SMALL_TILE, min(TILE, (BOARD_ROOM - 2 * RIM) // length))
    places = [Area(RIM + at * side, RIM, side, side) for at in range(length)]
    sprites = [
        Sprite(
            raised(x + 1, y + 1, side - 2, side - 2, _tone(at), 3)
            + label(x + side / 2, y + side / 2 - 0.5, _face(at), "on-piece", side * 4 // 7 + 2),
            piece=at,
        )
        for at, (x, y, _width, _height) in enumerate(places)
    ]
    width, height = length * side + 2 * RIM, side + 2 * RIM
    return Scene(width, height, rect(0, 0, width, height, "piece timber", 6), sprites, _faces(alphabet), places=places)


EXAMPLE = """\
start: cold
goal: warm
words: |
  bold bolt card care cart cold colt cord core corn
  gold hold ward ware warm wart word wore worm worn
strategies: [bfs, dfs, astar]
"""
KIND = Kind(("start", "goal", "words"), ("ignore_accents",), translate, EXAMPLE, word_files.READER)
