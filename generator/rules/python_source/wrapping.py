"""Expressions and constants as lines of a readable width."""

import ast
from collections.abc import Iterable, Sequence

from generator.rules.python_source.printing import ATOM, bare, code, links, precedence

WIDTH = 100
DATA_WIDTH = 110
INDENT = "    "


def indented(lines: Sequence[str], levels: int = 1) -> list[str]:
    return [INDENT * levels + line for line in lines]


def statement(before: str, node: ast.expr, depth: int, after: str = "") -> list[str]:
    """The lines of a statement that will stand `depth` levels in."""
    room = WIDTH - depth * len(INDENT)
    line = before + bare(node) + after
    return [line] if len(line) <= room else _wrapped(before, node, after, room)


def constant_lines(before: str, value: object, rows_apart: bool, after: str = "", room: int = DATA_WIDTH) -> list[str]:
    """With `rows_apart`, a table of plain values that is too long for one line has a line for each row."""
    line = before + repr(value) + after
    if len(line) <= room or not isinstance(value, tuple) or not value:
        return [line]
    inner = room - len(INDENT)
    items = [
        constant_lines("", item, rows_apart, ",", inner) if isinstance(item, tuple) else [f"{item!r},"]
        for item in value
    ]
    is_table = isinstance(value[0], tuple) and not any(isinstance(item, tuple) for item in value[0])
    fill_to = 0 if rows_apart and is_table else inner
    return [f"{before}(", *indented(_filled(items, fill_to)), f"){after}"]


def _wrapped(before: str, node: ast.expr, after: str, room: int) -> list[str]:
    line = before + code(node) + after
    if len(line) <= room:
        return [line]
    inner = room - len(INDENT)
    match node:
        case ast.Call(function, [ast.GeneratorExp() as items], []):
            return _wrapped(before + code(function), items, after, room)
        case ast.Call(function, arguments, options):
            before += code(function)
            lines = [line for argument in arguments for line in _wrapped("", argument, ",", inner)]
            lines += [line for option in options for line in _wrapped(f"{option.arg}=", option.value, ",", inner)]
        case ast.Tuple(items):
            fill_to = inner if all(isinstance(item, ast.Constant) for item in items) else 0
            lines = _filled((_wrapped("", item, ",", inner) for item in items), fill_to)
        case ast.Compare(ast.Name(), [_], [ast.Tuple() | ast.Call() as right]):
            return _wrapped(f"{before}{code(node.left)} {links(node)[1][0]}", right, after, room)
        case _ if precedence(node) < ATOM or isinstance(node, ast.GeneratorExp):
            lines = _chain(node, inner)
        case _:
            return [line]
    return [f"{before}(", *indented(lines), f"){after}"]


def _chain(node: ast.expr, room: int) -> list[str]:
    """One line for each operand, inside brackets that the caller writes."""
    lines = []
    for before, operand, least in links(node):
        line = before + code(operand, least)
        if len(line) <= room:
            lines.append(line)
        elif precedence(operand) < least:
            lines += [f"{before}(", *indented(_chain(operand, room - len(INDENT))), ")"]
        else:
            lines += _wrapped(before, operand, "", room)
    return lines


def _filled(items: Iterable[list[str]], width: int) -> list[str]:
    """Items of one line each share a line, up to this width."""
    lines: list[str] = []
    can_share = False
    for item in items:
        if can_share and len(item) == 1 and len(lines[-1]) + len(item[0]) < width:
            lines[-1] += " " + item[0]
        else:
            lines += item
        can_share = len(item) == 1
    return lines
