"""A build, phase by phase: read, render, plan, check, write."""

from pathlib import Path

from msgspec import Struct, field

from generator import TEMPLATES
from generator.diagnostics import ContentError, Diagnostic, Problems, file_error
from generator.pages.records import PageRecord
from generator.project import Project, settings_of
from generator.publish import assets, rendering, updating
from generator.publish.cache import FOLDER, Cache, open_cache
from generator.publish.jobs import BuildContext
from generator.publish.kept_plan import KeptPlan, has_own_scripts
from generator.publish.links import LinkChecker
from generator.publish.output import STAGING, check_apart
from generator.publish.placing import place_pages
from generator.publish.plan import Planner, check_collisions
from generator.publish.rendering import Progress
from generator.publish.sources import find_sources, fingerprints, theme_files
from generator.publish.variant_pages import variant_sources
from generator.publish.workers import WorkerDied, Workers
from generator.records import key_of


class Options(Struct, frozen=True):
    content: Path
    output: Path | None  # None: check, and write nothing
    strict: bool = False
    drafts: bool = False
    questions: bool = False
    jobs: int = 1
    cached: bool = True
    variants: int = 0
    keeps_plan: bool = False


class Report(Struct):
    strict: bool
    problems: Problems = field(default_factory=Problems)
    pages: int = 0
    puzzles: int = 0
    is_written: bool = False
    changed_files: int = 0
    varied_pages: list[str] = []  # the paths of those that have numbered variants
    drafts: int = 0  # left out
    files_of_drafts: int = 0  # left out with them
    withheld_blocks: dict[Path, int] = {}  # in the students' edition, for each page
    plan: KeptPlan | None = None  # if it was asked for, and the output is up to date

    @property
    def failed(self) -> bool:
        if self.is_written:  # a warning that came of the writing cannot undo it
            return False
        return any(self.strict or each.severity == "error" for each in self.problems)


def build(options: Options, progress: Progress | None = None) -> Report:
    report = Report(options.strict)
    with report.problems.gather():
        try:
            _build(options, report, progress)
        except WorkerDied:
            raise worker_died(options.content) from None
        except OSError as failure:
            # A staged file's name would mean nothing to the author.
            file = failure.filename if STAGING not in str(failure.filename) else None
            message, help = (
                f"cannot go on: {failure.strerror or failure}",
                "check the disk's free space and permissions",
            )
            raise file_error(file or options.output or options.content, message, help) from None
    report.problems[:] = sorted(
        set(report.problems), key=lambda each: (each.path, each.line, each.column, each.message)
    )
    return report


def worker_died(content: Path) -> ContentError:
    help = "it may have run out of memory; build again, with `--jobs 1` to find the page"
    return file_error(content, "a worker process died", help)


def _build(options: Options, report: Report, progress: Progress | None) -> None:
    content, output = options.content, options.output
    if not content.is_dir():
        raise file_error(content, "there is no such folder", "start one with `build-site new NAME --kind jugs`")
    project = Project(content, settings_of(content, report.problems), options.drafts, options.questions)
    cache_folder = content.resolve().parent / FOLDER
    if output:
        others = {"content": content, "templates": project.templates, "packaged templates": TEMPLATES}
        check_apart(output, others | {"cache": cache_folder, "files that were set aside": project.set_aside})
    with (
        open_cache(cache_folder, options.cached, options.cached and bool(output)) as cache,
        Workers(options.jobs) as workers,
    ):
        _phases(project, options, report, cache, workers, progress)


def _phases(
    project: Project, options: Options, report: Report, cache: Cache, workers: Workers, progress: Progress | None
) -> None:
    problems, output = report.problems, options.output
    files = find_sources(project.content, problems)
    theme = theme_files(project.templates, problems)
    context = BuildContext(project, cache, *fingerprints(theme))

    page_files = [file for file in files if file.is_page]
    check_collisions([(file.address, str(file.path)) for file in page_files], problems)
    placed = place_pages(context, files, problems)
    rendered = rendering.render_pages(context, placed.sources, workers, problems, progress)
    pages = {address: page.record for address, page in rendered.items() if page.record}
    drafts = rendered.keys() - pages.keys()

    numbered = variant_sources(placed.sources, pages, options.variants)
    more_sources = {address: source for sources in numbered.values() for address, source in sources.items()}
    more = rendering.render_pages(context, more_sources, workers, problems, progress)
    more_pages = {address: page.record for address, page in more.items() if page.record}
    variants = {
        name: [(more_pages[address], source) for address, source in sources.items() if address in more_pages]
        for name, sources in numbered.items()
    }
    report.varied_pages = [pages[name].card.path for name in variants]

    copies = assets.choose(
        project, [file for file in files if not file.is_page], placed, pages, drafts, theme, problems
    )
    planner = Planner(context, placed.sources, pages, variants)
    units = planner.plan(copies.published, theme, problems)
    claims = [(path, unit.origin) for unit in units for path in unit.paths]
    check_collisions(claims, problems)
    moved = placed.addresses.moved
    # A link to a page that has errors is no second error.
    unrendered = {moved.get(file.address, file.address) for file in page_files if file.address not in rendered}
    checker = LinkChecker(pages, {path for path, _origin in claims} | unrendered, drafts | copies.of_drafts)
    problems += checker.check_pages(project, placed.sources)

    report.drafts, report.files_of_drafts = len(drafts), len(copies.of_drafts)
    _count(report, {placed.sources[address].file: page for address, page in pages.items()}, project.questions)
    if report.failed:
        return
    if output is None:
        updating.produce(units, workers, None, {})
    elif commit := updating.update(output, units, cache, workers, project.set_aside):
        report.is_written, report.changed_files = True, commit.changed
        in_use = [*rendering.keys_in_use(placed.sources, pages), *rendering.keys_in_use(more_sources, more_pages)]
        cache.prune({*in_use, *placed.cache_keys, updating.state_key(output)})
        problems += [_was_set_aside(output / path, copy) for path, copy in commit.set_aside.items()]
    if options.keeps_plan:
        assets_key = key_of(context.theme_fingerprint, [unit.key for unit in units if unit.is_copy])
        scripted = has_own_scripts(project, theme)
        report.plan = KeptPlan(context, placed.addresses, planner.surroundings, assets_key, scripted)


def _count(report: Report, pages: dict[Path, PageRecord], for_students: bool) -> None:
    report.pages, report.puzzles = len(pages), sum(len(page.card.puzzles) for page in pages.values())
    if for_students:
        report.withheld_blocks = {file: page.withheld_blocks for file, page in pages.items()}


def _was_set_aside(file: Path, copy: Path) -> Diagnostic:
    shown = copy.relative_to(Path.cwd()) if copy.is_relative_to(Path.cwd()) else copy
    message = f"this was edited after it was built, so it has been moved to `{shown}`"
    help = "make the change in the content or templates folder, where it will last"
    return Diagnostic(message, help=help, severity="warning", path=str(file))
