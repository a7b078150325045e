"""Lets the prover ask where a value goes, and not only which value a variable takes.

Where variables differ and have only as many values as there are of them, each value is taken exactly once. So each
gets a field of its own, whose bits are copies of the variables' bits for that value. One that has a single bit left is
what a Sudoku solver calls a hidden single.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from generator.rules.constraints.bits import BitFields, bits_of
from generator.rules.constraints.program import ConstraintProgram


class Places:
    """Its fields are the variables' own, `shift` bits higher, and below them the places."""

    def __init__(self, program: ConstraintProgram, start: int) -> None:
        own, places = program.fields, list[list[int]]()
        self.is_crowded = False  # some variables that differ have too few values between them
        for group in program.unrolled.groups:
            by_value = _choices_by_value(program, group, start)
            self.is_crowded |= len(by_value) < len(group)
            places += by_value if len(by_value) == len(group) > 2 else []
        self.fields = BitFields([*map(len, own.choices), *map(len, places)])
        self.shift = self.fields.length - own.length
        self.choice_at = [0] * self.shift + list(range(own.length))
        self._copies = [1 << (choice + self.shift) for choice in range(own.length)]
        self._settles = [own.flags[variable] << self.shift for variable in own.owner]
        for field, choices in enumerate(places, len(program.variables)):
            for choice, bit in zip(choices, self.fields.choices[field], strict=True):
                self.choice_at[bit] = choice
                self._copies[choice] |= 1 << bit
                self._settles[choice] |= self.fields.flags[field]
        self.left_open: Callable[[int], int] = cache(lambda choice: self.fields.all_flags ^ self._settles[choice])

    def with_copies(self, choices: int) -> int:
        return sum(self._copies[choice] for choice in bits_of(choices))


def _choices_by_value(program: ConstraintProgram, group: list[int], start: int) -> list[list[int]]:
    by_value = defaultdict[object, list[int]](list)
    for variable in group:
        for value, choice in zip(program.variables[variable].values, program.fields.choices[variable], strict=True):
            if start >> choice & 1:
                by_value[value].append(choice)
    return list(by_value.values())
