"""What a generated program may need beside its rules. It gets only what it uses."""

from collections.abc import Collection, Iterator

from generator.language import _

IMPORTS = {
    "Counter": "collections",
    "Decimal": "decimal",
    "DefaultContext": "decimal",
    "getcontext": "decimal",
    "Fraction": "fractions",
    "lru_cache": "functools",
    "combinations": "itertools",
    "permutations": "itertools",
    "product": "itertools",
}

AS_TEXT = """\
if isinstance(value, tuple):
    gap = ' / ' if any(isinstance(item, tuple) for item in value) else ' '
    return gap.join(map(as_text, value))
"""
TRUTH_AS_TEXT = """\
if isinstance(value, bool):
    return 'true' if value else 'false'
"""
DECIMAL_AS_TEXT = """\
if isinstance(value, Decimal):
    return f'{(value + 0).normalize():f}' if value.is_finite() else 'inf'
"""
AS_NUMBERS = """\
if isinstance(value, tuple):
    return tuple(map(as_numbers, value))
return int(value) if isinstance(value, bool) else value
"""
REPLACED = """\
if not indexes:
    return value
items = list(items)
items[indexes[0]] = replaced(items[indexes[0]], indexes[1:], value)
return tuple(items)
"""
GROUP_ROWS = """\
groups = {}
for row in rows:
    groups.setdefault(row[column], []).append(row)
return groups
"""
NUMBERED_MOVES = """\
seen = Counter()
for name, child, cost in legal_moves(state):
    seen[name] += 1
    yield name if seen[name] == 1 else f'{name} ({seen[name]})', child, cost
"""
# Each helper, with the names that it uses.
HELPERS = {
    "as_text": (),
    "as_numbers": (),
    "replaced": (),
    "group_rows": (),
    "floor_divide": ("Fraction",),
    "modulo": ("floor_divide", "Fraction"),
}
# Stand among the names used, and say which cases `as_text` needs.
SHOWS_LISTS, SHOWS_TRUTHS, SHOWS_DECIMALS = "shows lists", "shows truths", "shows decimals"


def function(heading: str, summary: str, body: list[str]) -> str:
    escaped = " ".join(summary.split()).replace("\\", "\\\\").replace('"', '\\"')
    lines = [f'"""{escaped}"""', *body] if summary else body
    return "\n".join([f"def {heading}:", *(f"    {line}" if line else "" for line in lines)])


def comment(text: str) -> str:
    return "# " + " ".join(text.split())


def import_lines(used: Collection[str]) -> list[str]:
    by_module: dict[str, list[str]] = {}
    for name, module in IMPORTS.items():
        if name in used:
            by_module.setdefault(module, []).append(name)
    return [f"from {module} import {', '.join(names)}" for module, names in by_module.items()]


def helper_functions(used: Collection[str]) -> Iterator[str]:
    if "as_text" in used:
        cases = {SHOWS_LISTS: AS_TEXT, SHOWS_TRUTHS: TRUTH_AS_TEXT, SHOWS_DECIMALS: DECIMAL_AS_TEXT}
        lines = [line for case, code in cases.items() if case in used for line in code.splitlines()]
        yield function("as_text(value)", _("A value as the page writes it."), [*lines, "return str(value)"])
    if "as_numbers" in used:
        yield function("as_numbers(value)", _("The value, with 1 for True and 0 for False."), AS_NUMBERS.splitlines())
    if "replaced" in used:
        summary = _("A copy of nested tuples, with one item replaced.")
        yield function("replaced(items, indexes, value)", summary, REPLACED.splitlines())
    if "group_rows" in used:
        summary = _("The rows of a table, by their value in one column.")
        yield function("group_rows(rows, column)", summary, GROUP_ROWS.splitlines())
    if "floor_divide" in used:
        summary = _("Division that rounds down, also for negative decimals.")
        yield function("floor_divide(a, b)", summary, ["return Fraction(a) // Fraction(b)"])
    if "modulo" in used:
        yield function("modulo(a, b)", "", ["return a - b * floor_divide(a, b)"])
