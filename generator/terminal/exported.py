"""What `build-site export` prints."""

from collections.abc import Iterator
from pathlib import Path

from generator.diagnostics import printable
from generator.export.exporting import Export
from generator.terminal.messages import columns, counted


def listing(made: Export, output: Path) -> Iterator[str]:
    if made.titles:
        yield columns(list(made.titles.items()), left=2)
    for name in made.removed:
        yield printable(f"Removed {name}, which the page no longer has")
    yield printable(f"Wrote {counted(len(made.files), 'file')} into {output}")
    if made.packages:
        yield "The preamble needs: " + " ".join(sorted(made.packages))
    if made.needs_unicode:
        yield "Some tables have characters that pdfLaTeX lacks. Use LuaLaTeX, with a font that has them."


def omissions(made: Export) -> Iterator[str]:
    for name, why in made.left_out.items():
        yield printable(f"Left out {name}: {why}")
