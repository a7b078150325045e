"""The order of words in the page's language."""

import re
import unicodedata
from typing import Any

from generator import language

# Letters that an alphabet holds in their own right, in order, by the letter that they follow.
OWN_LETTERS = {
    "es": {"n": "ñ"},
    "sv": {"z": "åäö"},
    "fi": {"z": "åäö"},
    "da": {"z": "æøå"},
    "nb": {"z": "æøå"},
    "cs": {"c": "č", "r": "ř", "s": "š", "z": "ž"},
    "pl": {"a": "ą", "c": "ć", "e": "ę", "l": "ł", "n": "ń", "o": "ó", "s": "ś", "z": "źż"},
}
HIRAGANA = {katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)}
FULL_SIZE_KANA = str.maketrans("ぁぃぅぇぉっゃゅょゎゕゖ", "あいうえおつやゆよわかけ")
PAST_EVERY_LETTER = 0x10FF00


def alphabetical(text: str) -> tuple[Any, ...]:
    """A sort key for names, as the page's language orders them: letter case and accents aside, and 9 before 10."""
    folded = text.casefold()
    parts = re.split(r"([0-9]+)", base_letters(folded))
    return [(len(part), part) if n % 2 else part for n, part in enumerate(parts)], folded, text


def base_letters(text: str) -> str:
    """The text as a dictionary files it: `á` under `a`, `ガ` under `か`, and a Spanish `ñ` after every `n`."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text)
    for before, letters in own_letters().items():
        for rank, letter in enumerate(letters):
            filed = before + chr(PAST_EVERY_LETTER + rank)
            text = text.replace(letter, filed).replace(letter.upper(), filed.upper())
    bare = "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))
    return bare.translate(HIRAGANA).translate(FULL_SIZE_KANA)


def own_letters() -> dict[str, str]:
    return OWN_LETTERS.get(language.current().partition("-")[0], {})
