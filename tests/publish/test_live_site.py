import asyncio
import cProfile
import pstats
from concurrent.futures import ThreadPoolExecutor

import pytest

from generator.publish.build import Options
from generator.publish.live_site import LiveSite
from generator.publish.sources import SourceFile
from helpers import JUGS, Site, fenced, snapshot

PUZZLE = fenced(JUGS + "strategies: [bfs]")
EDITS = [
    ("a.md", "# A\n\nOther words, [b](part/b.md)." + PUZZLE),
    ("a.md", "---\ntitle: Renamed\ntags: [x]\norder: 9\n---\n" + PUZZLE.replace("goal: 4", "goal: 2")),
    ("part/b.md", "---\npermalink: /moved/\n---\n"),
    ("../templates/figures/tree.html", "A tree"),
    ("a.md", "{{ wrong }}"),
    ("a.md", "Mended." + PUZZLE),
    ("part/b.md", ""),
    ("a.md", None),
]


def test_after_each_save_the_site_comes_to_equal_a_clean_build(site):
    site.write("a.md", "# A" + PUZZLE)
    site.write("part/b.md", "# B")
    live = LiveSite(Options(site.content, site.output, drafts=True, keeps_plan=True), lambda _report: None)

    def is_as_clean(clean):
        if clean.failed:
            return live.problems == clean.problems
        return not live.saved_files() and not live.problems and snapshot(site.output) == snapshot(site.root / "clean")

    async def edit():
        running = asyncio.create_task(live.run())
        try:
            for name, text in EDITS:
                await asyncio.sleep(0.3)
                (site.content / name).unlink() if text is None else site.write(name, text)
                clean = site.try_build(output=site.root / "clean", drafts=True, cached=False)
                async with asyncio.timeout(60), live.news:
                    await live.news.wait_for(lambda clean=clean: is_as_clean(clean))
        finally:
            live.closing.set()
            await running

    with ThreadPoolExecutor() as thread:  # Playwright may have left a loop running in this one
        thread.submit(asyncio.run, edit()).result()


@pytest.mark.parametrize("questions", [False, True])
def test_a_saved_page_is_what_the_build_will_write(site, questions):
    site.write("part/a.md", "---\npermalink: /first/\n---\n")
    file = site.write("part/b.md", "Old.")
    plan = site.build(keeps_plan=True, questions=questions).plan
    file.write_text("It takes {{ best.moves }}, as in [a](a.md)." + PUZZLE)
    files = plan.files_of(SourceFile(file, "part/b.html"))
    site.build(cached=False, questions=questions)
    assert files == {name: data for name, data in snapshot(site.output).items() if name.startswith("part/b.")}


def test_showing_a_saved_page_takes_no_more_work_among_many(tmp_path):
    calls = []
    for count in (5, 3, 100):  # the first loads the libraries
        site = Site(tmp_path / str(count))
        files = [site.write(f"{number}.md", "Old.") for number in range(count)]
        plan = site.build(keeps_plan=True).plan
        files[1].write_text("New.")
        with cProfile.Profile() as profile:
            plan.files_of(SourceFile(files[1], "1.html"))
        calls.append(pstats.Stats(profile).total_calls)
    assert calls[2] < 1.1 * calls[1]
