"""What a build, `check` and `serve` print."""

from collections.abc import Iterator
from pathlib import Path

import click

from generator.diagnostics import printable
from generator.publish.build import Options, Report
from generator.publish.variant_pages import address_of
from generator.terminal.messages import counted, show_problems


def show_report(report: Report, quiet: bool, verb: str, ending: str = "") -> None:
    """On success, as in “Built 3 pages with 4 puzzles”, and then the ending."""
    show_problems(report.problems)
    errors = sum(problem.severity == "error" for problem in report.problems)
    warnings = len(report.problems) - errors
    if report.failed:
        click.echo(f"Stopped by {counted(errors, 'error') if errors else counted(warnings, 'warning')}.", err=True)
    elif not quiet:
        for line in _left_out(report):
            click.echo(printable(line))
        summary = f"{verb} {counted(report.pages, 'page')} with {counted(report.puzzles, 'puzzle')}{ending}"
        click.echo(f"{summary} ({counted(warnings, 'warning')})" if warnings else summary)


def _left_out(report: Report) -> Iterator[str]:
    for file, count in report.withheld_blocks.items():
        yield f"{file}: withheld {counted(count, 'block')}"
    drafts = counted(report.drafts, "draft")
    if report.files_of_drafts:
        yield f"Left out {drafts} and {counted(report.files_of_drafts, 'other file')} that only drafts use"
    elif report.drafts:
        yield f"Left out {drafts}"


def about_variants(report: Report, options: Options, output: Path) -> str:
    if not report.varied_pages:
        return "No page has `vary`, so there are no variants."
    what, other = ("sheet", "keys, leave out") if options.questions else ("key", "sheets, add")
    files = ", ".join(str(output / address_of(page, "all")) for page in report.varied_pages)
    return printable(f"To print {counted(options.variants, what)}, open {files}. For the {other} --questions.")
