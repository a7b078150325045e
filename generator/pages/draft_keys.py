"""Whether a page says that it is a draft. If it may have meant to, that is an error, so that it is not published."""

import re
from collections.abc import Container

from generator.diagnostics import Place, error, is_near_miss
from generator.drafts import DRAFT_WORDS, SAYS_DRAFT
from generator.fields.field import TRUTHS, Field, spelled

KEYS = ("draft", "published", "publish")
STATE_KEYS = ("status", "state", "visibility", "estado")
PUBLISHED_WORDS = re.compile("(?<!ignore)publi(?:sh|cad|car)|公開")
HELP = "write `draft: true`, with no indent, between two lines of `---` at the very top of the file"


def is_draft(written: dict[str, Field]) -> bool:
    if any(_says_draft(spelled(key), value) for key, value in written.items()):
        return True
    for key, value in written.items():
        _check_no_near_miss(key, value)
    return False


def _says_draft(key: str, value: Field) -> bool:
    if key == "draft":
        return value.truth()
    if key in ("published", "publish"):
        is_date = isinstance(value.content, str) and re.match(r"\d{4}\D\d", value.content)
        return not value.is_blank and not is_date and not value.truth()
    return key in STATE_KEYS and any(re.fullmatch(DRAFT_WORDS, word) for word in _words(value))


def _words(value: Field) -> list[str]:
    items = value.content if isinstance(value.content, list) else [value]
    return [spelled(item.content) for item in items if isinstance(item.content, str)]


def _check_no_near_miss(typed: str, value: Field) -> None:
    key, words = spelled(typed), _words(value)
    is_switch = any(word in (*TRUTHS, "0", "1", "", "sí", "si", "はい") or is_near_miss(word, "true") for word in words)
    is_off = any(TRUTHS.get(word) is False for word in words)
    is_like_our_key = any(is_near_miss(key, each) for each in (*KEYS, "unpublished")) or re.search(DRAFT_WORDS, key)
    is_like_state = any(is_near_miss(key, each) for each in STATE_KEYS)
    if key not in KEYS and (
        (is_switch and is_like_our_key)
        or (is_off and PUBLISHED_WORDS.search(key))
        or (is_like_state and any(is_near_miss(word, "draft") for word in words))
    ):
        assert value.key
        help = "write `draft: true` or `draft: false`, or give this key another name"
        raise value.key.error(f"`{typed}` may mean that this page is a draft, but is not read so", help)


def check_not_meant_as_draft(text: str, first_body_line: int, lines_of_code: Container[int]) -> None:
    """For a page that is no draft. Code may show how drafts are marked, and a comment in the front matter is off."""
    if not re.search(f"{DRAFT_WORDS}|publish", text.casefold()):
        return
    for number, line in enumerate(text.split("\n"), 1):
        found = SAYS_DRAFT.search(line) or (number < first_body_line and re.fullmatch(f"(?i)(?:{DRAFT_WORDS}) *", line))
        if not found or number in lines_of_code or line.count("`", 0, found.start()) % 2:
            continue
        if number >= first_body_line or not line.lstrip().startswith("#"):
            message = "this says that the page is a draft, but not where that is read"
            raise error(message, Place(number, found.start() + 1), f"{HELP}; or put this in backticks to show it")
