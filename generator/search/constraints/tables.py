"""What the constraints on one or two variables allow, worked out once and kept as masks of values."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache, reduce
from operator import or_

from generator.rules.constraints.bits import bits_of
from generator.rules.constraints.program import ConstraintProgram, differing
from generator.rules.constraints.unrolling import Constraint


class Tables:
    def __init__(self, program: ConstraintProgram, constraints: Iterable[Constraint]) -> None:
        self.program, self.fields = program, program.fields
        self.start = self.fields.all_values  # what the constraints on one variable leave
        self.wide: list[Constraint] = []  # those on three or more, which have too many cases for a table
        self._codes = program.codes_of({})  # what the constraints are tested on
        self._supposed = 0  # the bits of choices that those codes are known to stand for
        self._bit_of_code = [
            {code: 1 << choice for code, choice in zip(codes, choices, strict=True)}
            for codes, choices in zip(program.codes, self.fields.choices, strict=True)
        ]
        self._unequal: list[list[int]] = [[] for _variable in program.variables]
        self._pairs: list[list[tuple[Constraint, int]]] = [[] for _variable in program.variables]
        for constraint in constraints:
            self._file(constraint)
        self.kept_by: Callable[[int], int] = cache(self._kept_by)
        self.kept_by_any: Callable[[int], int] = lru_cache(100_000)(self._kept_by_any)

    def _file(self, constraint: Constraint) -> None:
        match constraint.scope, differing(constraint):
            case [variable], [_variable, int(code)]:
                self.start &= ~self._bit_of_code[variable].get(code, 0)
            case [variable], _:
                self.start &= ~self.ruled_out([constraint], variable)
            case [first, second], [_, _]:
                self._unequal[first].append(second)
                self._unequal[second].append(first)
            case [first, second], _:
                self._pairs[first].append((constraint, second))
                self._pairs[second].append((constraint, first))
            case _:
                self.wide.append(constraint)

    def suppose(self, choices: int, masks: int) -> None:
        """For `ruled_out`: a choice for each variable under the `masks`. Most are the same as the time before."""
        for choice in bits_of(choices & ~self._supposed):
            variable = self.fields.owner[choice]
            self._codes[variable] = self.program.codes[variable][self.fields.position(choice)]
        self._supposed = self._supposed & ~masks | choices

    def ruled_out(self, constraints: Iterable[Constraint], variable: int) -> int:
        """The bits of the variable's values that fail one of them, given the choices supposed for the others."""
        codes, bit_of_code, failing = self._codes, self._bit_of_code[variable], 0
        supposed, left = codes[variable], self.program.codes[variable]
        for constraint in constraints:
            holds, passing = self.program.test(constraint), []
            for code in left:
                codes[variable] = code
                if holds(codes):
                    passing.append(code)
                else:
                    failing |= bit_of_code[code]
            if not (left := passing):
                break
        codes[variable] = supposed
        return failing

    def _kept_by(self, choice: int) -> int:
        """The values that a choice leaves. To its own variable it leaves just itself."""
        variable = self.fields.owner[choice]
        self.suppose(1 << choice, self.fields.masks[variable])
        gone, code = self.fields.masks[variable] ^ (1 << choice), self._codes[variable]
        for other in self._unequal[variable]:
            gone |= self._bit_of_code[other].get(code, 0)
        for constraint, other in self._pairs[variable]:
            gone |= self.ruled_out([constraint], other)
        return self.fields.all_values ^ gone

    def _kept_by_any(self, choices: int) -> int:
        return reduce(or_, map(self.kept_by, bits_of(choices)))


@lru_cache(maxsize=1)
def tables_of(program: ConstraintProgram) -> Tables:
    """All the runs of a puzzle share them."""
    return Tables(program, program.constraints)
