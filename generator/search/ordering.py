"""The `children` and `ties` settings."""

import re
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any

from generator.rules.program import Program, Step
from generator.search.node import Node, Successors
from generator.search.settings import Children, Ties
from generator.search.strategy import Strategy

NUMBER = re.compile("[0-9]+")


def in_order(successors: Successors, program: Program, strategy: Strategy) -> Successors:
    if strategy.one_move_per_child:
        return lambda state: _cheapest_to_each(successors(state))
    text, estimate = program.text, program.estimate(strategy.heuristic)
    orders: dict[Children, Successors] = {
        Children.LISTED: successors,
        Children.REVERSED: lambda state: successors(state)[::-1],
        Children.NAME: lambda state: sorted(successors(state), key=lambda step: name_order(text(step[1]))),
        Children.ESTIMATE: lambda state: sorted(successors(state), key=lambda step: estimate(step[1])),
    }
    return orders[strategy.children]


def _cheapest_to_each(steps: list[Step]) -> list[Step]:
    cheapest_last = sorted(steps, key=itemgetter(2, 0), reverse=True)
    return sorted({child: (move, child, cost) for move, child, cost in cheapest_last}.values())


def tie_breaker(program: Program, strategy: Strategy) -> Callable[[Node], Any]:
    """Of nodes with the same priority the one with the least key goes first, and after that the oldest."""
    if strategy.ties is Ties.NAME:
        name = cache(lambda state: name_order(program.text(state)))
        return lambda node: name(node.state)
    keys: dict[Ties, Callable[[Node], int]] = {
        Ties.OLDEST: lambda node: node.number,
        Ties.NEWEST: lambda node: -node.number,
        Ties.ESTIMATE: lambda node: node.h,
    }
    return keys[strategy.ties]


def name_order(text: str) -> str:
    """Letter case aside, and with 9 before 10. It is the same in every language, so a translation has the same runs.

    The key is one string, which is quick to compare: a number follows its length, and NUL ends the text before it.
    """
    return NUMBER.sub(_with_length, text.casefold()) + "\0\0" + text


def _with_length(number: re.Match[str]) -> str:
    return f"\0{chr(len(number[0]))}{number[0]}"
