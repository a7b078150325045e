"""A build, phase by phase: read, render, plan, check, write."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path

from generator import TEMPLATES
from generator.diagnostics import ContentError, Diagnostic, Problems, suggest
from generator.language import catalogue_for, check_catalogue
from generator.project import SETTINGS_FILE, Project, Settings, read_settings, read_text
from generator.publish import cache as caches
from generator.publish import jobs
from generator.publish.jobs import Facts, PageSource, Workshop
from generator.publish.links import broken_links
from generator.publish.navigation import original_of
from generator.publish.output import Output, Written, check_apart, file_digest
from generator.publish.plan import Unit, check_collisions, plan
from generator.publish.sources import Source, code_fingerprint, find_sources, theme_files
from generator.publish.workers import WorkerDied, Workers
from generator.records import key_of

# Told what is being worked on, how much of it is done, and how much there is (0 if that is not known).
Progress = Callable[[str, int, int], None]
FIGURES_DEPEND_ON = ("figures/", "locales/", "static/colours.css", "static/drawing.css")
TIMINGS = key_of("timings")
SLOW_MILLISECONDS = 150
# Before a page has been timed, these mark it as likely to be slow.
SIGNS_OF_WORK = re.compile(r"(?im)^\s*(?:limits:|kind: *(?:tiles|blocks|rush|sokoban))|\b(?:sweep|audit)\(")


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
    problems: Problems = field(default_factory=Problems)
    failed: bool = False
    pages: int = 0
    puzzles: int = 0
    changed_files: int = 0


def build(options: Options, progress: Progress | None = None) -> Report:
    report = Report()
    cache_folder = options.content.resolve().parent / caches.FOLDER
    with report.problems.gather():
        if not options.content.is_dir():
            raise ContentError(
                Diagnostic(
                    "there is no such folder",
                    help="start one with `build-site new NAME --kind jugs`",
                    path=str(options.content),
                )
            )
        if options.output:
            check_apart(
                options.output,
                {
                    "content": options.content,
                    "templates": Project(options.content).templates,
                    "packaged templates": TEMPLATES,
                    "cache": cache_folder,
                },
            )
        try:
            with (
                caches.open_cache(cache_folder, options.cached, options.cached and bool(options.output)) as cache,
                Workers(options.jobs) as workers,
            ):
                _Build(options, report, cache, workers, progress).run()
        except WorkerDied:
            help = "it may have run out of memory; build again, with `--jobs 1` to find the page"
            raise ContentError(Diagnostic("a worker process died", help=help, path=str(options.content))) from None
        except OSError as failure:
            where = failure.filename or options.output or options.content
            raise ContentError(
                Diagnostic(
                    f"cannot go on: {failure.strerror or failure}",
                    help="check the disk's free space and permissions",
                    path=str(where),
                )
            ) from None
    report.problems[:] = sorted(
        set(report.problems), key=lambda each: (each.path, each.line, each.column, each.message)
    )
    report.failed = _fails(report.problems, options.strict)
    return report


def _fails(problems: Problems, strict: bool) -> bool:
    return any(strict or each.severity == "error" for each in problems)


class _Build:
    def __init__(
        self, options: Options, report: Report, cache: caches.Cache, workers: Workers, progress: Progress | None
    ) -> None:
        self.options, self.report, self.problems = options, report, report.problems
        self.cache, self.workers, self.progress = cache, workers, progress

    def run(self) -> None:
        options, problems = self.options, self.problems
        sources = find_sources(options.content, problems)
        project = Project(options.content, self._settings(), options.drafts, options.questions)
        theme = theme_files(project.templates, problems)
        self.workshop = self._workshop(project, theme)
        check_collisions([(source.output, str(source.file)) for source in sources if source.is_page], problems)
        page_sources = self._read([source for source in sources if source.is_page])
        rendered = self._render(page_sources)
        pages = {path: facts for path, facts in rendered.items() if "hidden" not in facts}
        self.report.pages, self.report.puzzles = len(pages), sum(len(page["puzzles"]) for page in pages.values())
        units = plan(self.workshop, page_sources, pages, [source for source in sources if not source.is_page], theme)
        unplanned = [
            (source.output, str(source.file)) for source in sources if source.is_page and source.output not in rendered
        ]
        check_collisions([(path, unit.origin) for unit in units for path in unit.paths], problems)
        files = {*(path for unit in units for path in unit.paths), *(path for path, _origin in unplanned)}
        self._check_pages(page_sources, pages, files, rendered.keys() - pages.keys())
        if not _fails(problems, options.strict):
            in_use = {
                key
                for path, facts in rendered.items()
                for key in (page_sources[path].key, page_sources[path].body_key, *facts.get("remembered", ()))
            }
            self._write(units, in_use)

    def _in_file(self, file: Path, read: Callable[[str], object]) -> None:
        text = ""
        try:
            read(text := read_text(file))
        except ContentError as failure:
            self.problems.extend(each.located(str(file), text) for each in failure.diagnostics)

    def _settings(self) -> Settings:
        found, file = [Settings()], self.options.content / SETTINGS_FILE
        if file.is_file() and file.resolve().is_relative_to(self.options.content.resolve()):
            self._in_file(file, lambda text: found.append(read_settings(text)))
        return found[-1]

    def _workshop(self, project: Project, theme: Mapping[str, Path]) -> Workshop:
        digests = {name: file_digest(file) for name, file in theme.items()}
        # An override may extend the packaged template that it hides.
        hidden = {
            name: file_digest(TEMPLATES / name)
            for name, file in theme.items()
            if not file.is_relative_to(TEMPLATES) and (TEMPLATES / name).is_file()
        }
        # Any template of the site's own might be included by a figure's.
        own_figures = any(
            name.startswith("figures/") and not file.is_relative_to(TEMPLATES) for name, file in theme.items()
        )
        for_figures = [
            (name, each, hidden.get(name))
            for name, each in digests.items()
            if own_figures or name.startswith(FIGURES_DEPEND_ON)
        ]
        for name, file in theme.items():
            if name.startswith("locales/") and name.endswith(".po") and not file.is_relative_to(TEMPLATES):
                self._in_file(file, check_catalogue)
        if any(each.path.endswith(".po") for each in self.problems):
            raise ContentError
        return Workshop(
            project, self.cache, key_of(code_fingerprint(), for_figures), key_of(code_fingerprint(), digests, hidden)
        )

    def _read(self, sources: Sequence[Source]) -> dict[str, PageSource]:
        project, read = self.workshop.project, dict[str, PageSource]()
        shared = (
            self.workshop.figure_fingerprint,
            project.settings,
            project.drafts,
            project.questions,
        )

        def keep(source: Source, text: str) -> None:
            read[source.output] = PageSource(source.file, source.output, text, key_of(shared, source.output, text))

        for source in sources:
            self._in_file(source.file, partial(keep, source))
        return read

    def _render(self, sources: Mapping[str, PageSource]) -> dict[str, Facts]:
        rendered = {path: facts for path, source in sources.items() if (facts := self.cache.get(source.key))}
        stale = [source for path, source in sources.items() if path not in rendered]
        if not stale:
            return rendered
        timings: dict[str, int] = self.cache.get(TIMINGS) or {}
        effort = {
            each.path: timings.get(each.path) or SLOW_MILLISECONDS * len(SIGNS_OF_WORK.findall(each.text))
            for each in stale
        }
        stale.sort(key=lambda source: -effort[source.path])
        slow, progress = sum(each >= SLOW_MILLISECONDS for each in effort.values()), self.progress
        watcher = None
        if self.workers.will_share(len(stale), slow):
            import_module("generator.pages.answers")  # once here, for forked workers to inherit
            import_module("generator.pages.page")
        elif progress:
            watcher = lambda doing, states: progress(doing, states, 0)  # noqa: E731
        for done, (position, result) in enumerate(
            self.workers.run([partial(jobs.render, self.workshop, each, watcher) for each in stale], slow), 1
        ):
            self.problems.extend(result.problems)
            if result.facts:
                path = stale[position].path
                rendered[path], timings[path] = result.facts, max(result.milliseconds, 1)
            if progress:
                progress("pages", done, len(stale))
        self.cache.put(TIMINGS, {path: timings[path] for path in sources if path in timings})
        return {path: rendered[path] for path in sources if path in rendered}

    def _check_pages(
        self, sources: Mapping[str, PageSource], pages: Mapping[str, Facts], files: set[str], drafts: set[str]
    ) -> None:
        for path, page in pages.items():
            found = list(broken_links(page, pages, files, drafts))

            def about(key: str, message: str, help: str, text: str = sources[path].text) -> Diagnostic:
                line = re.search(rf"(?im)^{key}\s*:", text)
                return Diagnostic(message, text.count("\n", 0, line.start()) + 1 if line else 1, 1, help, "warning")

            if (original := original_of(page)) and original not in files:
                found.append(
                    about(
                        "translation_of",
                        f"there is no page `{page['translation_of']}`",
                        suggest(original, pages).replace(".html", ".md"),
                    )
                )
            if not page["lang"].startswith("en") and not catalogue_for(page["lang"], self.workshop.project.templates):
                found.append(
                    about(
                        "lang",
                        f"there is no catalogue for `{page['lang']}`, so generated words are in English",
                        f"add templates/locales/{page['lang']}.po",
                    )
                )
            self.problems.extend(each.located(str(sources[path].file), sources[path].text) for each in found)

    def _write(self, units: Sequence[Unit], in_use: set[str]) -> None:
        folder = self.options.output
        if folder is None:
            self._produce(units, None, {})
            return
        state_key = key_of("output", code_fingerprint(), str(folder.resolve()))

        paths, keys = {path for unit in units for path in unit.paths}, [unit.key for unit in units]

        def recall() -> tuple[Output, list[str]]:
            state = self.cache.get(state_key) or {"units": [], "files": {}}
            return Output(folder, {path: Written(*each) for path, each in state["files"].items()}), state["units"]

        output, built = recall()
        if built == keys and output.is_as_left():
            return
        with output.locked():
            output, built = recall()  # another build may have held the lock
            done = set(built)
            stale = [unit for unit in units if unit.key not in done or not all(map(output.untouched, unit.paths))]
            present = {
                path: output.remembered[path].digest for unit in stale for path in unit.paths if output.untouched(path)
            }
            wanted = {path: output.remembered[path].digest for path in paths if path in output.remembered}
            wanted |= self._produce(stale, output.staging, present)
            if _fails(self.problems, self.options.strict):
                return
            files, self.report.changed_files, edited = output.commit(
                wanted, {unit.paths[0] for unit in units if unit.is_copy}
            )
            for path in edited:
                message = "this is no longer part of the site, and was left here because it has been edited"
                # In the students' edition it may hold answers.
                severity = "error" if self.options.questions else "warning"
                self.problems.append(
                    Diagnostic(message, help="delete it, or move it", severity=severity, path=str(folder / path))
                )
            self.cache.put(state_key, {"units": keys, "files": files})
        self.cache.prune({*in_use, state_key, TIMINGS})

    def _produce(self, units: Sequence[Unit], staging: Path | None, present: Mapping[str, str]) -> dict[str, str]:
        tasks = [
            partial(jobs.produce, unit.make, staging, {path: present[path] for path in unit.paths if path in present})
            for unit in units
        ]
        digests: dict[str, str] = {}
        # Laying a page out is quick, so it takes many to pay for starting processes.
        workers = self.workers if self.workers.pool or len(tasks) > 60 else Workers(1)
        for _position, result in workers.run(tasks):
            with self.problems.gather():
                if isinstance(result, ContentError):
                    raise result
                digests |= result
        return digests
