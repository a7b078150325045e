"""Whether a name or a title speaks of an answer."""

import re
import unicodedata

from generator.diagnostics import is_near_miss

# In the packaged languages, without accents. Japanese has no spaces, so its words are looked for anywhere.
ANSWER_WORDS = ("answer", "answers", "solution", "solutions", "spoiler", "spoilers")
ANSWER_WORDS_SPANISH = ("respuesta", "respuestas", "solucion", "soluciones", "solucionario")
ANSWER_WORDS_JAPANESE = re.compile(r"答|正解|解法|解説|こたえ|ネタバレ|(?<!\w)解(?![^\W\d])")


def names_an_answer(text: str) -> bool:
    """Also with a slip of one letter, as in `anwser`."""
    text = unicodedata.normalize("NFKC", text).casefold()
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return bool(ANSWER_WORDS_JAPANESE.search(text)) or any(map(_is_answer_word, re.findall("[a-z]{5,}", unaccented)))


def _is_answer_word(word: str) -> bool:
    return any(is_near_miss(word, each) for each in (*ANSWER_WORDS, *ANSWER_WORDS_SPANISH))
