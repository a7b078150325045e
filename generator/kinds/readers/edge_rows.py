"""Rows of `from, to, cost`, as spreadsheets and graph tools write them."""

import csv
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from generator.diagnostics import counted
from generator.fields.field import Field, spelled

# A comma is tried after the marks that cannot be part of a number.
DELIMITERS = "\t;|, "
HEADINGS = {
    "from": r"from|source|src|origin|start|tail|de|desde|origen|始点|出発|(?:node|city|vertex|town)[1a]",
    "to": r"to|target|dst|dest|destination|end|head|hasta|hacia|destino|終点|到着|(?:node|city|vertex|town)[2b]",
    "cost": r"cost[eo]?|weight|dist(?:ance|ancia)?|length|peso|コスト|距離|重み",
}
ROW_HELP = "write each row as `from, to, cost`, or as `from, to`"
THOUSANDS_OR_DECIMALS = re.compile(r"([1-9]\d{0,2})[,.](\d{3})")


def read_rows(lines: Sequence[Field]) -> list[Field]:
    """Each edge as a list of its two ends, and its cost if it has one."""
    lines = [line for line in lines if not re.match(r"\s*(?:#|%|//|\"?sep=|$)", str(line.content))]
    delimiter = _delimiter([str(line.content) for line in lines])
    rows = _without_headings(_without_empty_columns(list(_cells(lines, delimiter))))
    if delimiter == ";":
        rows = [[*row[:2], *map(_with_decimal_point, row[2:])] for row in rows]
    return [replace(row[0], content=row) for row in rows]


def _with_decimal_point(cost: Field) -> Field:
    """Spreadsheets write semicolons where the comma is the decimal mark."""
    text = cost.text()
    if parts := THOUSANDS_OR_DECIMALS.fullmatch(text):
        help = f"write `{parts[1]}{parts[2]}`, or `{text}0` for decimals"
        raise cost.error(f"between semicolons, `{text}` could be read in two ways", help)
    return replace(cost, content=text.replace(",", ".")) if re.fullmatch(r"\d+,\d+", text) else cost


def _without_empty_columns(rows: list[list[Field]]) -> list[list[Field]]:
    filled = {at for row in rows for at, cell in enumerate(row) if cell.content}
    return [[cell for at, cell in enumerate(row) if at in filled] for row in rows]


def _delimiter(lines: list[str]) -> str:
    bare = [re.sub(r'"[^"]*"', "x", line).strip(" ") for line in lines[:200]]
    return next((mark for mark in DELIMITERS if 2 * sum(mark in line for line in bare) > len(bare)), ",")


def _cells(lines: Sequence[Field], delimiter: str) -> Iterator[list[Field]]:
    reader = csv.reader((f"{line.content}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    first = 0
    try:
        for texts in reader:
            line, first = lines[first], reader.line_num
            cells = [_cell(line, " ".join(text.split())) for text in texts]
            while cells and not cells[-1].content:
                cells.pop()
            if cells:
                yield cells
    except csv.Error as failure:
        raise lines[first].error(f"cannot read this row: {failure}", "close its quotes") from None


def _cell(line: Field, text: str) -> Field:
    row, column = line.start[0], line.start[1] + max(0, str(line.content).find(text))
    style = '"' if f'"{text}"' in str(line.content) else "part"
    return Field(text, line.source, (row, column), (row, column + len(text)), style, None)


def _without_headings(rows: list[list[Field]]) -> list[list[Field]]:
    """Titles may stand above the headings. Headings that are known choose the columns."""
    for number, row in enumerate(rows[:20]):
        columns = {role: at for at, cell in reversed(list(enumerate(row))) if (role := _role(cell))}
        names_both_ends = "from" in columns and "to" in columns and not any(cell.is_numeral for cell in row)
        if names_both_ends and (len(row) > 2 or not _are_nodes(row, rows[number + 1 :])):
            return _chosen_columns(row, rows[number + 1 :], columns)
    while len(rows) > 1 and len(rows[0]) == 1:
        rows = rows[1:]
    if len(rows) > 1 and _is_heading(rows[0], rows[1:]):
        return rows[1:]
    return rows


def _role(heading: Field) -> str | None:
    name = spelled(re.sub(r"[(\[].*", "", str(heading.content)))
    return next(
        (role for role, names in HEADINGS.items() if re.fullmatch(rf"(?:{names})(?:node|id|city)?", name)), None
    )


def _are_nodes(row: list[Field], others: list[list[Field]]) -> bool:
    """As in an edge from `start` to `end`."""
    names = {cell.content for cell in row[:2]}
    return any(cell.content in names for other in others for cell in other[:2] if _texts(other) != _texts(row))


def _texts(row: list[Field]) -> list[str]:
    return [str(cell.content) for cell in row]


def _is_heading(row: list[Field], others: list[list[Field]]) -> bool:
    if _are_nodes(row, others) or len(row) != len(others[0]):
        return False
    return not any(cell.is_numeral for cell in row) and str(others[0][-1].content)[0].isdigit()


def _chosen_columns(headings: list[Field], rows: list[list[Field]], columns: dict[str, int]) -> list[list[Field]]:
    rows = [row for row in rows if _texts(row) != _texts(headings)]
    for row in rows:
        if len(row) > len(headings):
            message = f"this row has {len(row)} values under {counted(len(headings), 'heading')}"
            raise row[0].error(message, "put a value that has a comma in double quotes")
    wanted = [columns["from"], columns["to"], *_cost_column(headings, rows, columns)]
    chosen = []
    for row in rows:
        cells = [row[at] if at < len(row) else replace(row[-1], content="") for at in wanted]
        chosen.append(cells)
        if any(cell.content == "Undirected" for at, cell in enumerate(row) if at not in wanted):  # as Gephi writes
            chosen.append([cells[1], cells[0], *cells[2:]])
    return chosen


def _cost_column(headings: list[Field], rows: list[list[Field]], columns: dict[str, int]) -> list[int]:
    named = [at for at, heading in enumerate(headings) if _role(heading) == "cost"]
    # A column with no heading, or called `id`, numbers the rows.
    others = [
        at
        for at, each in enumerate(headings)
        if at not in columns.values() and spelled(str(each.content)) not in ("", "id")
    ]
    found = named or [at for at in others if any(at < len(row) and row[at].is_numeral for row in rows[:200])]
    if len(found) > 1:
        first, second = (headings[at] for at in found[:2])
        message = f"`{first.content}` or `{second.content}` could be the cost"
        raise second.error(message, "call one of them `cost`, and the other by a name such as `note`")
    return found
