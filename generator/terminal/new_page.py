"""`build-site new`: a working page to start from."""

import json
from pathlib import Path

from generator import kinds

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


def write_new_page(file: Path, kind: str) -> None:
    """Raises FileExistsError rather than overwrite."""
    words = file.stem.replace("-", " ").replace("_", " ")
    title = words[:1].upper() + words[1:]
    text = PAGE.format(
        title=title if title.replace(" ", "").isalnum() else json.dumps(title, ensure_ascii=False),
        numbers=OF_MOVES if kinds.kind_named(kind).has_moves else OF_CONSTRAINTS,
        kind=kind,
        fields=kinds.kind_named(kind).example,
    )
    file.parent.mkdir(parents=True, exist_ok=True)
    if any(other.name.casefold() == file.name.casefold() for other in file.parent.iterdir()):
        raise FileExistsError
    with file.open("x", encoding="utf-8", newline="\n") as page:
        page.write(text)
