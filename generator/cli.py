"""The `build-site` command. Each subcommand imports what it needs, so that the others start quickly."""

import gc
import io
import shlex
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from generator import __version__, limits
from generator.diagnostics import ContentError, Problems
from generator.publish.workers import cores, prepare_process
from generator.terminal.messages import show_problems
from generator.terminal.progress import progress_bar

if TYPE_CHECKING:
    from generator.publish.build import Options

FOLDER = click.Path(file_okay=False, path_type=Path)
PAGE = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
CONTENT = click.option("--content", type=FOLDER, metavar="DIR", help="The folder of pages.  [default: content]")
VARIANT = click.IntRange(1, limits.VARIANTS)
ONE_VARIANT = click.option(
    "--variant", type=VARIANT, metavar="K", help="Which variant of a page with `vary`.  [default: 1]"
)
USUAL_CONTENT = Path("content")
INTERRUPTED = 130


def build_options(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        CONTENT,
        click.option("--strict", is_flag=True, help="Fail on warnings too."),
        click.option("--drafts", is_flag=True, help="Include drafts."),
        click.option("--questions", is_flag=True, help="Make the students' edition, which holds no answers."),
        click.option("--variants", type=VARIANT, metavar="N", help="Also make N variants of each page with `vary`."),
        click.option(
            "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes to use.  [default: one a core]"
        ),
        click.option("--no-cache", is_flag=True, help="Neither read nor write the cache."),
        click.option("--quiet", "-q", is_flag=True, help="Print only errors and warnings."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def flags_given() -> dict[str, Any]:
    """Options count whether they stand before the subcommand or after it."""
    context = click.get_current_context()
    return {**context.find_root().params, **{name: value for name, value in context.params.items() if value}}


def options_for(flags: dict[str, Any], output: Path | None) -> "Options":
    from generator.publish.build import Options

    return Options(
        content=flags["content"] or USUAL_CONTENT,
        output=output,
        strict=flags["strict"],
        drafts=flags["drafts"],
        questions=flags["questions"],
        jobs=flags["jobs"] or cores(),
        cached=not flags["no_cache"],
        variants=flags["variants"] or 0,
    )


def run_build(output: Path | None) -> None:
    from generator.publish.build import build
    from generator.terminal.built import about_variants, show_report

    started, flags = time.perf_counter(), flags_given()
    options = options_for(flags, output)
    with progress_bar(flags["quiet"]) as progress:
        report = build(options, progress)
    took = f" in {time.perf_counter() - started:.2f} s"
    if output is None:
        show_report(report, flags["quiet"], "Checked", took)
    else:
        show_report(report, flags["quiet"], "Built", f" into {output}{took}")
        if options.variants and not report.failed and not flags["quiet"]:
            click.echo(about_variants(report, options, output))
    sys.exit(1 if report.failed else 0)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@build_options
@click.option("--output", type=FOLDER, metavar="DIR", help="Where the site goes.  [default: site, or site-questions]")
@click.version_option(__version__, prog_name="puzzlepress")
def build_site(output: Path | None, questions: bool, **_flags: Any) -> None:
    """Solve the puzzles in a folder of Markdown, and publish them as a site.

    With no command, builds content/ into site/. To begin from nothing:

    \b
        build-site new first --kind jugs
        build-site serve --open
    """
    if click.get_current_context().invoked_subcommand is None:
        run_build(output or Path("site-questions" if questions else "site"))


@build_site.command()
@build_options
def check(**_flags: Any) -> None:
    """Find every error and warning, without writing the site."""
    run_build(None)


@build_site.command()
@build_options
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="The port. 0 picks a free one.",
)
@click.option("--open", "open_browser", is_flag=True, help="Open the site in a browser.")
def serve(port: int, open_browser: bool, **_flags: Any) -> None:
    """Preview the site on this machine, following each save."""
    from generator.publish import preview
    from generator.terminal.built import show_report

    flags = flags_given()

    def ready(address: str) -> None:
        click.echo(f"Serving at {address} (Ctrl-C stops)")
        if open_browser:
            click.launch(address)

    try:
        listener = preview.listen(port)
    except OSError as failure:
        raise click.UsageError(
            f"cannot listen on port {port}: {failure.strerror}. Choose another with --port."
        ) from None
    with listener:
        preview.serve(
            options_for(flags, None), listener, lambda report: show_report(report, flags["quiet"], "Built"), ready
        )


@build_site.command()
@click.argument("name")
@click.option(
    "--kind",
    default="jugs",
    show_default=True,
    metavar="KIND",
    help="Such as jugs, tiles, graph, maze, sudoku or rules. An unknown kind lists them all.",
)
@CONTENT
def new(name: str, kind: str, **_flags: Any) -> None:
    """Write a working page to start from. Never overwrites."""
    from generator.terminal.new_page import file_called, kind_called, write_new_page

    content = flags_given()["content"] or USUAL_CONTENT
    file = file_called(name, content)
    with reporting():
        write_new_page(file, kind_called(kind))
    option = "" if content == USUAL_CONTENT else f" --content {shlex.quote(content.as_posix())}"
    click.echo(f"Wrote {file}. See it with: build-site serve --open{option}")


@build_site.command()
@PAGE
@click.option("--json", "as_json", is_flag=True, help="Print every result as JSON.")
@click.option("--trace", is_flag=True, help="Add the states that each run visited, in order.")
@click.option("--rules", is_flag=True, help="Print each puzzle as `kind: rules` or `kind: constraints` instead.")
@click.option("--program", "run", metavar="RUN", help="Print that run as a Python program instead.")
@click.option("--puzzle", "wanted", metavar="ID", help="Only this puzzle: its id, or its number on the page.")
@ONE_VARIANT
def solve(
    file: Path, as_json: bool, trace: bool, rules: bool, run: str | None, wanted: str | None, variant: int | None
) -> None:
    """Compare the methods on a page's puzzles, in the terminal."""
    from generator.terminal import solving
    from generator.terminal.page_puzzles import puzzle_called, puzzles_in

    if rules and (as_json or trace):
        raise click.UsageError("--rules solves nothing, so it cannot go with --json or --trace.")
    if run is not None and (rules or as_json or trace):
        raise click.UsageError("--program prints only Python, so it cannot go with --rules, --json or --trace.")
    with reporting(), puzzles_in(file, variant or 1) as every_puzzle, progress_bar() as progress:
        puzzles = every_puzzle if wanted is None else [puzzle_called(every_puzzle, wanted)]
        if run is not None:
            text = solving.as_program(puzzles, run, progress)
        elif rules:
            from generator.puzzles.as_rules import as_rules

            text = "\n".join(map(as_rules, puzzles)).rstrip()
        elif as_json:
            text = solving.as_json(puzzles, trace, progress)
        else:
            from generator.terminal.solve_text import as_text

            text = "\n\n\n".join(as_text(puzzle, trace, progress) for puzzle in puzzles)
    click.echo(text or f"{file} has no puzzle.")


@build_site.command()
@PAGE
@click.option(
    "--order", required=True, metavar="STATES", help='The visits, such as "S, A, B, G". Use ; if states hold commas.'
)
@click.option(
    "--puzzle", "wanted", metavar="ID", help="The puzzle's id, or its number on the page.  [default: the first]"
)
@ONE_VARIANT
def match(file: Path, order: str, wanted: str | None, variant: int | None) -> None:
    """Find the methods and settings that visit states in a given order."""
    from generator.terminal.matching import match_order
    from generator.terminal.page_puzzles import puzzle_called, puzzles_in

    with reporting(), puzzles_in(file, variant or 1) as puzzles:
        click.echo(match_order(puzzle_called(puzzles, wanted), order))


@build_site.command()
@PAGE
@click.option(
    "--format",
    type=click.Choice(["svg", "png", "pdf", "tex", "html"], case_sensitive=False),
    default="svg",
    show_default=True,
    help="With tex, tables are LaTeX and pictures are PDF. An html file is interactive.",
)
@click.option(
    "--output", type=FOLDER, metavar="DIR", help="Where the files go.  [default: figures, or figures-questions]"
)
@click.option("--questions", is_flag=True, help="Only what the students' edition shows.")
@click.option("--content", type=FOLDER, metavar="DIR", help="The folder of pages.  [default: found from FILE]")
@click.option("--quiet", "-q", is_flag=True, help="Print only errors, warnings and what was left out.")
@ONE_VARIANT
def export(file: Path, format: str, variant: int | None, **_flags: Any) -> None:
    """Write every figure of a page as a file of its own."""
    from generator.export import exporting
    from generator.terminal import exported

    flags, problems = flags_given(), Problems()
    output = flags["output"] or Path("figures-questions" if flags["questions"] else "figures")
    request = exporting.Request(file, format, output, flags["content"], flags["questions"], variant or 0)
    with reporting(), progress_bar(flags["quiet"]) as progress:
        made = exporting.export(request, problems, progress)
    if not flags["quiet"]:
        click.echo("\n".join(exported.listing(made, output)))
    for line in exported.omissions(made):
        click.echo(line, err=True)
    show_problems(problems)


@contextmanager
def reporting() -> Iterator[None]:
    try:
        yield
    except ContentError as failure:
        show_problems(failure.diagnostics)
        sys.exit(1)


def main() -> None:
    prepare_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        build_site(prog_name="build-site", standalone_mode=False)
    except click.ClickException as failure:
        failure.show()
        sys.exit(failure.exit_code)
    except click.Abort:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()  # or Python would go through every node of every run as it leaves
