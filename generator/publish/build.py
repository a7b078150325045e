"""A build, phase by phase: read, render, plan, check, write."""

from dataclasses import dataclass, field
from pathlib import Path

from generator import TEMPLATES
from generator.diagnostics import Diagnostic, Problems, file_error
from generator.project import Project, settings_of
from generator.publish import rendering, updating
from generator.publish.cache import FOLDER, Cache, open_cache
from generator.publish.jobs import BuildContext
from generator.publish.links import check_pages
from generator.publish.output import check_apart
from generator.publish.plan import check_collisions, plan
from generator.publish.rendering import Progress
from generator.publish.sources import find_sources, fingerprints, theme_files
from generator.publish.workers import WorkerDied, Workers


@dataclass(frozen=True)
class Options:
    content: Path
    output: Path | None  # None: check, and write nothing
    strict: bool = False
    drafts: bool = False
    questions: bool = False
    jobs: int = 1
    cached: bool = True


@dataclass
class Report:
    strict: bool
    problems: Problems = field(default_factory=Problems)
    pages: int = 0
    puzzles: int = 0
    changed_files: int = 0

    @property
    def failed(self) -> bool:
        return any(self.strict or each.severity == "error" for each in self.problems)


def build(options: Options, progress: Progress | None = None) -> Report:
    report, content, output = Report(options.strict), options.content, options.output
    cache_folder = content.resolve().parent / FOLDER
    with report.problems.gather():
        if not content.is_dir():
            raise file_error(content, "there is no such folder", "start one with `build-site new NAME --kind jugs`")
        if output:
            inputs = {"content": content, "templates": Project(content).templates, "cache": cache_folder}
            check_apart(output, inputs | {"packaged templates": TEMPLATES})
        try:
            with (
                open_cache(cache_folder, options.cached, options.cached and bool(output)) as cache,
                Workers(options.jobs) as workers,
            ):
                _phases(options, report, cache, workers, progress)
        except WorkerDied:
            help = "it may have run out of memory; build again, with `--jobs 1` to find the page"
            raise file_error(content, "a worker process died", help) from None
        except OSError as failure:
            message, help = (
                f"cannot go on: {failure.strerror or failure}",
                "check the disk's free space and permissions",
            )
            raise file_error(failure.filename or output or content, message, help) from None
    report.problems[:] = sorted(
        set(report.problems), key=lambda each: (each.path, each.line, each.column, each.message)
    )
    return report


def _phases(options: Options, report: Report, cache: Cache, workers: Workers, progress: Progress | None) -> None:
    problems = report.problems
    sources = find_sources(options.content, problems)
    project = Project(options.content, settings_of(options.content, problems), options.drafts, options.questions)
    theme = theme_files(project.templates, problems)
    context = BuildContext(project, cache, *fingerprints(theme))

    page_files = [source for source in sources if source.is_page]
    check_collisions([(source.output, str(source.file)) for source in page_files], problems)
    page_sources = rendering.read_pages(context, page_files, problems)
    rendered = rendering.render_pages(context, page_sources, workers, problems, progress)
    pages = {path: facts for path, facts in rendered.items() if "hidden" not in facts}
    report.pages, report.puzzles = len(pages), sum(len(page["puzzles"]) for page in pages.values())

    units = plan(context, page_sources, pages, [source for source in sources if not source.is_page], theme)
    claims = [(path, unit.origin) for unit in units for path in unit.paths]
    check_collisions(claims, problems)
    # A link to a page that has errors is no second error.
    files = {path for path, _origin in claims} | {source.output for source in page_files} - rendered.keys()
    problems += check_pages(project, page_sources, pages, files, drafts=rendered.keys() - pages.keys())
    if report.failed:
        return

    if options.output is None:
        updating.produce(units, workers, None, {})
    elif commit := updating.update(options.output, units, cache, workers):
        report.changed_files = commit.changed
        cache.prune({*rendering.keys_in_use(page_sources, rendered), updating.state_key(options.output)})
        problems += [_left_behind(options.output / path, options.questions) for path in commit.edited]


def _left_behind(file: Path, questions: bool) -> Diagnostic:
    """An error in the students' edition, where the file may hold answers."""
    message = "this is no longer part of the site, and was left here because it has been edited"
    return Diagnostic(
        message, help="delete it, or move it", severity="error" if questions else "warning", path=str(file)
    )
