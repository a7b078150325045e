"""Whether a name or a title speaks of an answer, or of a hint, in a packaged language."""

import re
import unicodedata

from generator.diagnostics import is_near_miss

# Without accents. Japanese has no spaces, so its words are looked for anywhere.
WORDS = ("answer", "answers", "solution", "solutions", "spoiler", "spoilers")
SPANISH_WORDS = ("respuesta", "respuestas", "solucion", "soluciones", "solucionario", "resolucion")
JAPANESE_WORDS = re.compile(r"答|正解|解法|解説|略解|解き方|こたえ|ネタバレ|(?<!\w)解(?![^\W\d])")
# These mean other things in a longer title.
SHORT_FORMS = re.compile(r"""(?:^|["“\]]\s*)(?:ans|soln?|rpta|key|clave)\W*\d*\W*$""")
HINT_WORD = r"(?:hint|pista|ヒント)"
HINT_TITLE = re.compile(rf"\W*(?:{HINT_WORD}(?:s\b|(?![a-z])).*|(?:\w+ ){{1,2}}{HINT_WORD}\W*\d*)", re.DOTALL)


def _plain(text: str) -> str:
    words_apart = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", words_apart))
    return unicodedata.normalize("NFC", unaccented).casefold().strip()


def names_an_answer(text: str) -> bool:
    """Also with a slip of one letter, as in `anwser`."""
    plain = _plain(text)
    if JAPANESE_WORDS.search(plain) or SHORT_FORMS.search(plain):
        return True
    words = re.findall("[a-z]{5,}", f"{plain} {text.lower()}")
    return any(map(_is_answer_word, words))


def _is_answer_word(word: str) -> bool:
    # `resolution` is one letter from the Spanish word, and means something else.
    return word != "resolution" and any(is_near_miss(word, each) for each in (*WORDS, *SPANISH_WORDS))


def names_a_hint(text: str) -> bool:
    """`Hint 2` and `Need a hint?` do. `Still stuck after the hints?` does not."""
    return bool(HINT_TITLE.fullmatch(_plain(text)))
