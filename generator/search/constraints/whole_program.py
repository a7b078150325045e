"""A run over a constraint puzzle as a program that stands alone."""

from collections.abc import Iterator
from textwrap import dedent

from generator.language import _
from generator.rules.constraints.program import ConstraintProgram
from generator.rules.constraints.python_source import puzzle_source
from generator.rules.program import Program
from generator.rules.python_source.helpers import comment, function
from generator.search.listings.listing import Listing, as_text
from generator.search.listings.support import names_in
from generator.search.settings import Inference
from generator.search.strategy import Strategy

IMPORTS = {
    "deque": "from collections import deque",
    "combinations": "from itertools import combinations",
    "inf": "from math import inf",
}


def whole_program(program: Program, run: Strategy, lines: Listing, most_visits: int) -> str:
    assert isinstance(program, ConstraintProgram)
    blocks = [as_text(lines), _main(run)]
    # Each helper comes before those that it may need, and is written above what needs it.
    for heading, summary, body in _helpers(run):
        if heading.partition("(")[0] in names_in("\n".join(blocks)):
            blocks.insert(0, function(heading, summary, dedent(body).strip().splitlines()))
    code = "\n\n".join([puzzle_source(program), f"MOST_VISITS = {most_visits:_}\nvisits = 0", *blocks])
    imports = [line for name, line in IMPORTS.items() if name in names_in(code)]
    heading = comment(_("%(method)s. Run this file with Python 3.9 or later.", method=run.title))
    return "\n".join([heading, "import sys", *imports, "", code, ""])


def _helpers(run: Strategy) -> Iterator[tuple[str, str, str]]:
    yield (
        "visit()",
        _("Counts a visit."),
        """
        global visits
        if visits == MOST_VISITS:
            raise TimeoutError
        visits += 1
        """,
    )
    yield _ordering(run)
    yield (
        "degree(variable, assignment)",
        _("In how many constraints it stands with another variable that has no value yet."),
        "return sum(sum(each not in assignment for each in variables) > 1 for variables, _ in CONSTRAINTS[variable])",
    )
    yield (
        "keep_arcs(assignment, remaining)",
        _("Crosses out each value that some other variable has no partner for, until nothing changes."),
        """
        remaining = dict(remaining)
        waiting = {each for variables, _ in newest_constraints(assignment) for each in variables if each in remaining}
        while waiting and all(remaining.values()):
            variable = waiting.pop()
            outcomes = [forward_check({**assignment, variable: value}, remaining) for value in remaining[variable]]
            for other in outcomes[0]:
                partnered = {value for outcome in outcomes for value in outcome[other]}
                if len(partnered) < len(remaining[other]):
                    remaining[other] = [value for value in remaining[other] if value in partnered]
                    waiting.add(other)
        return remaining
        """,
    )
    yield (
        "forward_check(assignment, remaining)",
        _("The values that the variables without one have left, after the newest choice."),
        """
        remaining = {each: values for each, values in remaining.items() if each not in assignment}
        for variables, test in newest_constraints(assignment):
            unassigned = [each for each in variables if each not in assignment]
            if len(unassigned) == 1:
                values = remaining[unassigned[0]]
                remaining[unassigned[0]] = [v for v in values if test(*(assignment.get(each, v) for each in variables))]
        return remaining
        """,
    )
    yield (
        "newest_constraints(assignment)",
        _("Those on the variable that was chosen last, or at the start all of them."),
        "return [each for variable in list(assignment)[-1:] or VALUES for each in CONSTRAINTS[variable]]",
    )
    yield (
        "legal_values(variable, assignment)",
        "",
        "return [value for value in VALUES[variable] if consistent({**assignment, variable: value}, variable)]",
    )
    yield (
        "consistent(assignment, variable)",
        _("Whether this variable meets each of its constraints that can be checked so far."),
        """
        for variables, test in CONSTRAINTS[variable]:
            values = [assignment[each] for each in variables if each in assignment]
            if len(values) == len(variables) and not test(*values):
                return False
        return True
        """,
    )


def _ordering(run: Strategy) -> tuple[str, str, str]:
    legal = "remaining = {each: legal_values(each, assignment) for each in values if each not in assignment}"
    body = f"""
        {legal if run.inference is Inference.NONE else "remaining = values"}
        def values_left(value):
            return sum(map(len, forward_check({{**assignment, variable: value}}, remaining).values()))
        return sorted(values[variable], key=values_left, reverse=True)
    """
    summary = _("A variable's values, starting with the one that leaves the others the most.")
    return "least_constraining_first(variable, assignment, values)", summary, body


def _main(run: Strategy) -> str:
    body = [
        "try:",
        "    solution = search()",
        "except TimeoutError:",
        f"    print({_('The search was stopped at a limit.')!r}, file=sys.stderr)",
        f"    solution = {'solutions[0] if solutions else None' if run.method.exhaustive else None}",
        *(["print(f'solutions={len(solutions)}', file=sys.stderr)"] if run.method.exhaustive else []),
        "if solution:",
        "    choices = list(solution.items())",
        "    print(*(show(dict(choices[:made])) for made in range(len(choices) + 1)), sep='\\n')",
        "print(f'moves={len(solution) if solution else None} visited={visits}')",
    ]
    return function("main()", "", body) + "\n\nif __name__ == '__main__':\n    main()"
