"""The words of a ladder: its two ends, and those entries of a list that could stand between them."""

import unicodedata
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from generator import limits
from generator.alphabet import alphabetical
from generator.diagnostics import ContentError, Diagnostic, suggest
from generator.fields.field import Field, Keys
from generator.names import KnownNames, tidied, unaccented


class Ladder(Struct, frozen=True):
    start: str
    goal: str
    words: list[str]  # with both ends
    ignores_accents: bool
    doubts: list[Diagnostic]

    @property
    def letters_at(self) -> list[list[str]]:
        """For each position, the letters that some word has there."""
        return [sorted(set(letters), key=alphabetical) for letters in zip(*self.words, strict=True)]


class Spelling(Struct, frozen=True):
    """One way to write every word, whatever its case in the list."""

    in_capitals: bool
    ignores_accents: bool
    with_digits: bool

    def of(self, text: str) -> str:
        if text.isascii():
            return text.upper() if self.in_capitals else text.lower()
        small = "".join(letter.lower()[0] for letter in tidied(text))
        small = unaccented(small) if self.ignores_accents else small
        return "".join(map(capital, small)) if self.in_capitals else small

    def is_word(self, text: str) -> bool:
        """Unlike `cat's` and `x-ray`."""
        categories = "LMN" if self.with_digits else "LM"
        return text.isalpha() or all(unicodedata.category(letter)[0] in categories for letter in text)


def capital(letter: str) -> str:
    """`ß` has none of one letter."""
    return letter.upper() if len(letter.upper()) == 1 else letter


def read_ladder(keys: Keys) -> Ladder:
    ends = [keys["start"], keys["goal"]]
    typed = [tidied(end.text()) for end in ends]
    has_digits = any(map(str.isdigit, "".join(typed)))
    spelling = Spelling(typed[0].isupper(), keys.truth("ignore_accents", False), has_digits)
    start, goal = map(spelling.of, typed)
    _check_ends(ends, start, goal, spelling)
    entries = [(spelling.of(str(entry.content)), entry) for entry in _entries(keys["words"])]
    listed = {word for word, _entry in entries if len(word) == len(start) and spelling.is_word(word)}
    _check_count(keys.get("file", keys["words"]), len(listed), len(start))
    known = KnownNames(listed)
    start, goal = (known.find(end) or end for end in (start, goal))
    words = {*listed, start, goal}
    doubts = [*_unlisted_ends(ends, [start, goal], listed), *_lost_words(entries, words, start, goal)]
    doubted = [each for doubt in doubts for each in doubt.diagnostics]
    return Ladder(start, goal, sorted(words), spelling.ignores_accents, doubted)


def _check_ends(ends: Sequence[Field], start: str, goal: str, spelling: Spelling) -> None:
    for field, word in zip(ends, (start, goal), strict=True):
        if not word or not spelling.is_word(word):
            raise field.error(f"`{field.text()}` is not one word", "write only its letters, with no spaces or marks")
        if len(word) > limits.WORD_LENGTH:
            raise field.error(f"this word passes the limit of {limits.WORD_LENGTH} letters", "use a shorter one")
    if len(start) != len(goal):
        message = f"`{goal}` has {len(goal)} letters, and `{start}` has {len(start)}"
        raise ends[1].error(message, "a move changes a letter, and never adds or removes one")


def _entries(field: Field) -> Iterator[Field]:
    """In a block, spaces always separate two words. A file's reader has settled that already."""
    if field.source.path:
        assert isinstance(field.content, list)
        yield from field.content
        return
    if isinstance(field.content, str) and field.text().endswith((".txt", ".csv", ".dic")):
        raise field.error("`words` lists the words themselves", f"write `file: {field.text()}`")
    for item in field.items():
        if isinstance(item.content, str) and len(item.text().replace(";", " ").split()) == 1:
            yield item.part(item.text().strip(";."), 0, item.text())
        else:
            yield from (word for part in _parts(item) for word in _entries(part))


def _parts(item: Field) -> list[Field]:
    if not isinstance(item.content, str):
        return item.items()
    text = item.text()
    return [item.part(word, text.find(word), text) for word in text.replace(";", " ").split()]


def _check_count(field: Field, count: int, length: int) -> None:
    if not count:
        raise field.error(
            f"no word in this list has {length} letters", "list the words that may be steps of the ladder"
        )
    if count * length > limits.LADDER_LETTERS:
        message = f"the {count:,} words of {length} letters pass the limit of {limits.LADDER_LETTERS:,} letters in all"
        raise field.error(message, "use a shorter list")


def _unlisted_ends(fields: Sequence[Field], ends: Sequence[str], listed: Collection[str]) -> Iterator[ContentError]:
    for field, end in zip(fields, ends, strict=True):
        if end not in listed:
            hint = suggest(end, sorted(word for word in listed if sorted(word) == sorted(end) or word[:2] == end[:2]))
            help = f"{hint} If not, " if hint.startswith("did") else "if it is spelled right, "
            yield field.error(f"there is no ladder, and `{end}` is not in the list", f"{help}add it to the list")


def _lost_words(entries: Sequence[tuple[str, Field]], words: set[str], start: str, goal: str) -> Iterator[ContentError]:
    """The first entry that was left out, and that may be the reason why there is no ladder."""
    if not entries[0][1].source.path:
        for word, entry in entries:
            if word not in words:
                message = f"there is no ladder, and `{word}` is left out: it is not a word of {len(start)} letters"
                yield entry.error(message, "correct it, or remove it")
                return
    hidden = {part: entry for text, entry in entries if " " in text for part in text.split() if part not in words}
    hidden = {part: entry for part, entry in hidden.items() if len(part) == len(start)}
    route = _route(start, goal, {*words, *hidden}) if hidden else []
    if needed := next((word for word in route if word in hidden), None):
        message = f"there is no ladder without `{needed}`, and this line is left out as a phrase or a title"
        yield hidden[needed].error(message, "give each word its own line, or start this one with `#`")


def _route(start: str, goal: str, words: Collection[str]) -> list[str]:
    """Any one ladder, from its goal back, or none."""

    def blanked(word: str) -> list[str]:
        return [f"{word[:at]} {word[at + 1 :]}" for at in range(len(word))]

    groups: dict[str, list[str]] = {}
    for word in sorted(words):
        for pattern in blanked(word):
            groups.setdefault(pattern, []).append(word)
    before, pending = {start: start}, [start]
    for word in pending:
        fresh = [other for pattern in blanked(word) for other in groups.pop(pattern, ()) if other not in before]
        before |= dict.fromkeys(fresh, word)
        pending += fresh
    route = [goal] if goal in before else []
    while route and route[-1] != start:
        route.append(before[route[-1]])
    return route
