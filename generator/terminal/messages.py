"""Diagnostics and summaries."""

from collections.abc import Iterable, Sequence

import click

from generator.diagnostics import Diagnostic, display_width, printable


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def show_problems(problems: Iterable[Diagnostic]) -> None:
    for problem in problems:
        word = f"{problem.severity}:"
        styled = click.style(word, fg="red" if problem.severity == "error" else "yellow", bold=True)
        click.echo(str(problem).replace(f" {word} ", f" {styled} ", 1), err=True)


def columns(rows: Sequence[Sequence[str]], left: int) -> str:
    """A table whose first `left` columns are set left, and the others right."""
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        pads = [" " * (width - display_width(cell)) for cell, width in zip(row, widths, strict=True)]
        lines.append(
            "  ".join(
                cell + pad if n < left else pad + cell for n, (cell, pad) in enumerate(zip(row, pads, strict=True))
            )
        )
    return "\n".join(printable(line).rstrip() for line in lines)
