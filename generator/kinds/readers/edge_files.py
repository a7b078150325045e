"""A graph's edges, from DOT or from rows such as CSV has."""

import re

from generator.fields.field import Field, Keys
from generator.kinds.readers.data_file import DataFile, Reader
from generator.kinds.readers.edge_rows import read_rows

OPENS_DOT = re.compile(r"(?im)^[ \t]*(?:strict\s+)?(?:di)?graph\b[^{,;]{0,200}\{")


def read(file: DataFile, _keys: Keys) -> dict[str, Field]:
    if file.suffix in (".dot", ".gv") or OPENS_DOT.search(file.text):
        from generator.kinds.readers.dot_edges import read_dot  # it loads Graphviz

        return read_dot(file)
    rows = read_rows([file.field(line, number) for number, line in enumerate(file.lines)])
    file.check_edge_count(len(rows))
    return {"edges": file.field(rows)}


READER = Reader("edges", read)
