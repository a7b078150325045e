"""Reads the pages, and renders those that the cache does not hold, the slowest first."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module

from generator.diagnostics import Problems
from generator.project import read_file
from generator.publish import jobs
from generator.publish.jobs import BuildContext, PageSource
from generator.publish.sources import Source
from generator.publish.workers import Workers
from generator.records import Facts, key_of

# Told what is being worked on, how much of it is done, and how much there is (0 if that is not known).
Progress = Callable[[str, int, int], None]
TIMINGS = key_of("timings")
SLOW_MILLISECONDS = 150
# Before a page has been timed, these mark it as likely to be slow.
SIGNS_OF_WORK = re.compile(r"(?im)^\s*(?:limits:|kind: *(?:tiles|blocks|rush|sokoban))|\b(?:sweep|audit)\(")


def read_pages(context: BuildContext, sources: Sequence[Source], problems: Problems) -> dict[str, PageSource]:
    project, pages = context.project, dict[str, PageSource]()
    shared = key_of(context.figure_fingerprint, project.settings, project.drafts, project.questions)
    for source in sources:
        with problems.gather():
            text = read_file(source.file, str)
            pages[source.output] = PageSource(source.file, source.output, text, key_of(shared, source.output, text))
    return pages


def render_pages(
    context: BuildContext,
    sources: Mapping[str, PageSource],
    workers: Workers,
    problems: Problems,
    progress: Progress | None,
) -> dict[str, Facts]:
    """What each page that has no errors tells the others."""
    cache = context.cache
    rendered = {path: facts for path, source in sources.items() if (facts := cache.get(source.key, dict))}
    stale = [source for path, source in sources.items() if path not in rendered]
    if not stale:
        return rendered
    timings: dict[str, int] = cache.get(TIMINGS, dict[str, int]) or {}
    effort = {
        each.path: timings.get(each.path) or SLOW_MILLISECONDS * len(SIGNS_OF_WORK.findall(each.text)) for each in stale
    }
    stale.sort(key=lambda source: -effort[source.path])
    slow = sum(milliseconds >= SLOW_MILLISECONDS for milliseconds in effort.values())
    shared = workers.will_share(len(stale), slow)
    if shared:  # once here, for forked workers to inherit
        import_module("generator.pages.puzzle_solver")
        import_module("generator.pages.page")
    watcher = (lambda doing, states: progress(doing, states, 0)) if progress and not shared else None
    results = workers.run([partial(jobs.render, context, source, watcher) for source in stale], slow)
    for done, (position, result) in enumerate(results, 1):
        problems.extend(result.problems)
        if result.facts:
            path = stale[position].path
            rendered[path], timings[path] = result.facts, max(result.milliseconds, 1)
        if progress:
            progress("pages", done, len(stale))
    cache.put(TIMINGS, {path: timings[path] for path in sources if path in timings})
    return {path: rendered[path] for path in sources if path in rendered}


def keys_in_use(sources: Mapping[str, PageSource], rendered: Mapping[str, Facts]) -> set[str]:
    puzzles = (key for facts in rendered.values() for key in facts.get("remembered", ()))
    return {TIMINGS, *puzzles, *(key for source in sources.values() for key in (source.key, source.body_key))}
