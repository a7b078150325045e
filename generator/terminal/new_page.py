"""`build-site new`: a working page to start from."""

import json
from pathlib import Path

import click

from generator import kinds
from generator.addresses import default_address, is_page, title_from_name
from generator.diagnostics import file_error
from generator.fields.field import spelled
from generator.pages.front_matter import date_and_name
from generator.publish.sources import is_clutter

PAGE = """\
---
title: {title}
---
Introduce your puzzle here. Numbers come from the solver: {numbers}.

```puzzle
kind: {kind}
{fields}```
"""
OF_MOVES = "{{ space.states }} positions can be reached,\nand the best solution takes {{ best.moves }} moves"
OF_CONSTRAINTS = "of {{ space.assignments }} ways to fill it in,\nthe rules allow {{ best.solutions }}"


def kind_called(written: str) -> str:
    known = {spelled(each): each for each in kinds.NAMES}
    if spelled(written) not in known:
        raise click.UsageError(f"unknown kind `{written}`. The kinds are {', '.join(kinds.NAMES)}.")
    return known[spelled(written)]


def file_called(name: str, content: Path) -> Path:
    """The name may have the content folder before it, and `.md` after it."""
    page = Path(name if is_page(name) else f"{name}.md")
    file = page if page.is_relative_to(content) else content / page
    if not file.resolve().is_relative_to(content.resolve()) or any(map(is_clutter, file.relative_to(content).parts)):
        raise click.UsageError(
            f"`{name}` would not be a page inside {content}. Give a name such as `first` or `week-1/jugs`."
        )
    return file


def write_new_page(file: Path, kind: str) -> None:
    """Never overwrites, even a name in another letter case, which is the same file on some systems."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if any(other.name.casefold() == file.name.casefold() for other in file.parent.iterdir()):
            raise file_error(file, "this page exists already", "choose another name")
        with file.open("x", encoding="utf-8", newline="\n") as page:
            page.write(_text(file, kind))
    except OSError as failure:
        raise file_error(
            failure.filename or file, f"cannot write this: {failure.strerror}", "choose another name"
        ) from None


def _text(file: Path, kind: str) -> str:
    _date, name = date_and_name(default_address(file.name))
    title = title_from_name(name)
    return PAGE.format(
        title=title if title.replace(" ", "").isalnum() else json.dumps(title, ensure_ascii=False),
        numbers=OF_MOVES if kinds.kind_named(kind).has_moves else OF_CONSTRAINTS,
        kind=kind,
        fields=kinds.kind_named(kind).example,
    )
