"""Diagnostics and summaries."""

from collections.abc import Iterable, Sequence

import click

from generator.diagnostics import Diagnostic, display_width, printable


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def show_problems(problems: Iterable[Diagnostic]) -> None:
    for problem in problems:
        word = f"{problem.severity}:"
        styled = click.style(word, fg="red" if problem.severity == "error" else "yellow", bold=True)
        click.echo(str(problem).replace(f" {word} ", f" {styled} ", 1), err=True)


def columns(rows: Sequence[Sequence[str]], left: int) -> str:
    """A table whose first `left` columns are set left, and the others right."""
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - display_width(cell))
        return cell + padding if column < left else padding + cell

    lines = ("  ".join(padded(column, cell) for column, cell in enumerate(row)) for row in rows)
    return "\n".join(printable(line).rstrip() for line in lines)
