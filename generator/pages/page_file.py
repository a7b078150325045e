"""Separates a page's front matter, in YAML or TOML, from its Markdown."""

import json
import re
from typing import NamedTuple

from generator.diagnostics import Place, error
from generator.fields.document import read_document
from generator.fields.field import Field
from generator.text_files import read_toml

OPENING = re.compile(r"\s*(?:(?P<yaml>-{3,})|\+{3})[ \t\xa0]*\n")
YAML_CLOSING = re.compile(r"(?m)^ ?(?:-{3,}|\.\.\.)[ \t\xa0]*$")
TOML_CLOSING = re.compile(r"(?m)^ *\+{3}[ \t\xa0]*$")
A_KEY = re.compile(r"""(?m)^[ \t]*+["']?[\w-]+["']? *[:：=]|^(?i:draft) *$""")
# Older tools write `title: ! 'text'`, in which the `!` says nothing.
EMPTY_TAG = re.compile(r"""(?<=\w: )!(?= ["'])""")
ASTRAY = re.compile(
    r"""\s*+(?:<!--(?s:.*?)-->\s*)?(?:-{2,}|\+{3}|[—–]+-?|\{)[ \t]*\n"""
    r"""(?:.+\n){0,9}?[ \t]*["']?(?:title|draft)["']? *[:=]"""
)


class PageFile(NamedTuple):
    keys: dict[str, Field]  # of the front matter, as they were typed
    body: str
    first_line: int  # of the body


def split_page(text: str) -> PageFile:
    opening = OPENING.match(text)
    if not opening:
        if ASTRAY.match(text):
            help = "start the file with a line of `---`, and write `key: value`"
            raise error("this front matter would be shown as text", help=help)
        return PageFile({}, text, 1)
    closing = (YAML_CLOSING if opening["yaml"] else TOML_CLOSING).search(text, opening.end())
    inside = text[opening.end() : closing.start() if closing else text.find("\n", opening.end())]
    is_empty = closing and all(line.lstrip()[:1] in ("", "#") for line in inside.split("\n")) and "\n\n" not in inside
    if not (A_KEY.search(inside) or is_empty or ASTRAY.match(text)):
        return PageFile({}, text, 1)  # the page starts with a rule
    first_line = opening[0].count("\n") + 1
    if not closing:
        mark = "---" if opening["yaml"] else "+++"
        raise error("this front matter is never closed", Place(first_line - 1, 1), f"end it with a line of `{mark}`")
    yaml = EMPTY_TAG.sub(" ", inside) if opening["yaml"] else _as_yaml(inside, first_line)
    keys = read_document(yaml, first_line).pairs()
    return PageFile(
        {str(key): value for key, value in keys.items()}, text[closing.end() :], text.count("\n", 0, closing.end()) + 1
    )


def _as_yaml(toml: str, first_line: int) -> str:
    """With each key on its own line still, so that one reader serves both and its errors point to the right place."""
    lines: list[str] = []
    for key, value, place in sorted(read_toml(toml, first_line), key=lambda entry: entry[2]):
        lines += [""] * (place.line - first_line - len(lines))
        lines.append(f"{json.dumps(key, ensure_ascii=False)}: {json.dumps(value, ensure_ascii=False, default=str)}")
    return "\n".join(lines)
