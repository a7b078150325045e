"""The site that `serve` shows. A saved page is shown at once, from memory, and an ordinary build then catches up.

That build has a process of its own, so that the next save never waits for it.
"""

import asyncio
import time
import unicodedata
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from watchfiles import awatch

from generator import TEMPLATES
from generator.addresses import default_address
from generator.diagnostics import Diagnostic, Problems
from generator.project import SETTINGS_FILE, Project, is_never_template
from generator.publish.build import Options, Report, build, worker_died
from generator.publish.kept_plan import KeptPlan
from generator.publish.sources import SourceFile, is_clutter
from generator.publish.workers import Helper, WorkerDied
from generator.text_files import file_within

# An editor's save is a few events within a moment.
QUIET_MILLISECONDS = 5
# A build waits for the save to be whole, or, if a page has been shown, for the browser to have drawn it.
SECONDS_BEFORE_BUILD = 0.03
SECONDS_AFTER_SHOWING = 0.2
# More at once come from a tool such as Git, and are left to the build.
MOST_SAVED_PAGES = 4


class LiveSite:
    def __init__(self, options: Options, on_built: Callable[[Report], None]) -> None:
        self.options, self.on_built = options, on_built
        self.content = options.content.resolve()
        self.templates = Project(self.content).templates
        self.plan: KeptPlan | None = None
        self.problems: list[Diagnostic] = []
        self.last_saved = ""  # as its problems name it
        self.version = 0
        self.assets_version = 0  # never the same twice, so that a browser may keep what it has loaded under one
        self.news, self.closing = asyncio.Condition(), asyncio.Event()
        self._saved: dict[str, dict[str, bytes]] = {}  # the files of each page that is newer than the last build
        self._helper, self._wants_build = Helper(), asyncio.Event()
        self._pause = 0.0
        self._failed = False
        # A page must not be rendered, and cached, with newer templates or settings than the plan has.
        self._theme_edits = self._theme_edits_in_plan = 0
        self._take(build(options))
        if self.plan:
            self.plan.warm_up()

    def saved_files(self) -> dict[str, bytes]:
        return {path: content for files in list(self._saved.values()) for path, content in files.items()}

    async def run(self) -> None:
        """Until it is closed."""
        async with asyncio.TaskGroup() as tasks:
            building = tasks.create_task(self._keep_building())
            try:
                await self._watch()
            finally:
                building.cancel()
                self._helper.stop()

    async def announce(self) -> None:
        self.version += 1
        async with self.news:
            self.news.notify_all()

    async def _watch(self) -> None:
        while not self.closing.is_set():
            inputs = self._inputs()
            missed_some = True  # a save may have come before the watching began
            # The timeout notices an input folder that comes or goes, without watching all that lies beside it.
            async for changes in awatch(
                *inputs or [TEMPLATES],
                watch_filter=lambda _change, path: self._is_input(Path(path)),
                step=QUIET_MILLISECONDS,
                stop_event=self.closing,
                rust_timeout=100,
                yield_on_timeout=True,
            ):
                moved = inputs != self._inputs()
                if changes or moved or missed_some:
                    await self._on_changes({Path(path) for _change, path in changes}, moved or missed_some)
                    missed_some = False
                if moved:
                    break

    def _inputs(self) -> list[Path]:
        return [folder for folder in (self.content, self.templates) if folder.is_dir()]

    def _is_input(self, path: Path) -> bool:
        return not (is_never_template if path.is_relative_to(self.templates) else is_clutter)(path.name)

    async def _on_changes(self, paths: Collection[Path], may_be_more: bool) -> None:
        if may_be_more or any(path.name == SETTINGS_FILE or not path.is_relative_to(self.content) for path in paths):
            self._theme_edits += 1
        self._pause = SECONDS_BEFORE_BUILD
        if self.plan and self.options.cached and self._theme_edits == self._theme_edits_in_plan:
            pages = [file for file in map(self._page_at, paths) if file and file.address in self.plan.surroundings]
            for file in pages if len(pages) <= MOST_SAVED_PAGES else ():
                await self._show(self.plan, file)
                self._pause = SECONDS_AFTER_SHOWING
        self._wants_build.set()

    def _page_at(self, path: Path) -> SourceFile | None:
        name = path.relative_to(self.content).as_posix()
        file = SourceFile(self.options.content / name, default_address(unicodedata.normalize("NFC", name)))
        return file if file.is_page and file_within(self.content, name) else None

    async def _show(self, plan: KeptPlan, file: SourceFile) -> None:
        errors, self.last_saved = Problems(), str(file.path)
        with errors.gather():
            if files := await asyncio.to_thread(plan.files_of, file):
                self._saved[file.address] = files
        others = (each for each in self.problems if each.severity != "error" or each.path != str(file.path))
        self.problems = list(dict.fromkeys([*errors, *others]))
        await self.announce()

    async def _keep_building(self) -> None:
        while await self._wants_build.wait():
            await asyncio.sleep(self._pause)
            self._wants_build.clear()
            saved, theme_edits = dict(self._saved), self._theme_edits
            try:
                report = await self._helper.run(partial(build, self.options))
            except WorkerDied:
                report = Report(self.options.strict, Problems(worker_died(self.options.content).diagnostics))
            if report.plan:
                self._theme_edits_in_plan = theme_edits
                self._saved = {name: files for name, files in self._saved.items() if files is not saved.get(name)}
            self._take(report)
            await self.announce()

    def _take(self, report: Report) -> None:
        if report.changed_files or report.failed or self._failed or report.problems != self.problems:
            self.on_built(report)
        if report.plan and (not self.plan or self.plan.assets_key != report.plan.assets_key):
            self.assets_version = time.time_ns()
        self.plan, self.problems, self._failed = report.plan or self.plan, report.problems, report.failed
