"""Renders the pages that the cache does not hold, the slowest first."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib import import_module

from generator.data_files import are_unchanged
from generator.diagnostics import Problems
from generator.pages.records import PageRecord
from generator.publish import jobs
from generator.publish.jobs import BuildContext, PageSource, RenderedPage
from generator.publish.workers import Workers
from generator.records import key_of

# Told what is being worked on, how much of it is done, and how much there is (0 if that is not known).
Progress = Callable[[str, int, int], None]
TIMINGS = key_of("timings")
SLOW_MILLISECONDS = 150
# Before a page has been timed, these mark it as likely to be slow.
SIGNS_OF_WORK = re.compile(r"limits:|kind: *(?:tiles|blocks|rush|sokoban)|sweep\(|audit\(")


def render_pages(
    context: BuildContext,
    sources: Mapping[str, PageSource],
    workers: Workers,
    problems: Problems,
    progress: Progress | None,
) -> dict[str, RenderedPage]:
    """Every page that has no errors."""
    cache = context.cache
    rendered = {address: page for address, source in sources.items() if (page := _cached(context, source))}
    stale = [address for address in sources if address not in rendered]
    if not stale:
        return rendered
    timings: dict[str, int] = cache.get(TIMINGS, dict[str, int]) or {}
    effort = {address: timings.get(address) or _guessed_milliseconds(sources[address]) for address in stale}
    stale.sort(key=lambda address: -effort[address])
    slow = sum(milliseconds >= SLOW_MILLISECONDS for milliseconds in effort.values())
    shared = workers.will_share(len(stale), slow)
    if shared:  # once here, for forked workers to inherit
        import_module("generator.pages.puzzle_solver")
        import_module("generator.pages.page")
    watcher = (lambda doing, states: progress(doing, states, 0)) if progress and not shared else None
    results = workers.run([partial(jobs.render, context, sources[address], watcher) for address in stale], slow)
    for done, (position, result) in enumerate(results, 1):
        problems.extend(result.problems)
        if result.page:
            rendered[stale[position]], timings[stale[position]] = result.page, max(result.milliseconds, 1)
        if progress:
            progress("pages", done, len(stale))
    if not any(source.variant for source in sources.values()):
        cache.put(TIMINGS, {address: timings[address] for address in sources if address in timings})
    return {address: rendered[address] for address in sources if address in rendered}


def _cached(context: BuildContext, source: PageSource) -> RenderedPage | None:
    page = context.cache.get(source.key, RenderedPage)
    return None if page and page.record and not are_unchanged(context.project.content, page.record.data_files) else page


def _guessed_milliseconds(source: PageSource) -> int:
    return SLOW_MILLISECONDS * len(SIGNS_OF_WORK.findall(source.text.lower()))


def keys_in_use(sources: Mapping[str, PageSource], pages: Mapping[str, PageRecord]) -> Iterator[str]:
    yield TIMINGS
    yield from (key for page in pages.values() for key in page.cache_keys)
    yield from (key for source in sources.values() for key in (source.key, source.body_key))
