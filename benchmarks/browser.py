"""In Chromium: from a save to the updated page, the heaviest page's load and step, search, and review."""

import re
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.builds import PAGES
from benchmarks.pages import write_pages
from benchmarks.timing import BUILD_SITE, ROOT, heading, once, row

LOADED = "performance.getEntriesByType('navigation')[0].loadEventEnd"
# From the event until the next frame has been drawn.
UNTIL_DRAWN = """async (act) => {
    const started = performance.now();
    await eval(act);
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - started;
}"""
STEP = "document.querySelector('.tree [data-do=next]').click()"
MOVE = "document.querySelector('.play .moves button:not(.banned)').click()"
HINT = """new Promise((done) => {
    new MutationObserver(done).observe(document.querySelector('.play .sentence'), { childList: true });
    document.querySelector('.play [data-do=hint]').click();
})"""
LARGEST_TREE = "```puzzle\nkind: tiles\nstart: 724/5_6/831\nstrategies: [bfs]\n```\n"
SEARCH = """new Promise((done) => {
    const input = document.querySelector('.search input');
    new MutationObserver(done).observe(document.querySelector('.found'), { childList: true });
    input.value = 'frontier';
    input.dispatchEvent(new Event('input'));
})"""
FILTER = """{
    const select = document.querySelector('select[name=method]');
    select.selectedIndex = select.selectedIndex ? 0 : 1;
    select.dispatchEvent(new Event('change', { bubbles: true }));
}"""
# Notes the end of the first frame that shows each save's words, and so the figures that are in sight.
NOTE_DRAWN = """{
    window.drawn = {};
    const look = () => {
        const words = document.querySelector("main")?.textContent.match(/Saved at \\d+/g) ?? [];
        requestAnimationFrame(() => setTimeout(() => words.forEach((each) => (drawn[each] ??= Date.now()))));
    };
    for (const event of ["DOMContentLoaded", "rebuilt"]) document.addEventListener(event, look);
}"""
OTHER_STARTS = {"jugs": ("start: [7, 9, 0]", "start: [9, 0, 7]"), "swap": ("start: 3 1 4 2", "start: 4 2 3 1")}
OPEN = "document.querySelector('[data-do=open]').click()"


def _review(page: Page, site: Path) -> None:
    loads = [page.goto((site / "puzzlepress/review.html").as_uri()) and page.evaluate(LOADED) for _ in range(5)]
    row(f"Loading the review page, with {page.locator('.reviewed').count()} trees", f"{median(loads):.0f} ms")
    row("Filtering it", f"{median(page.evaluate(UNTIL_DRAWN, FILTER) for _ in range(10)):.0f} ms")
    row("Opening one of its trees", f"{page.evaluate(UNTIL_DRAWN, OPEN):.0f} ms")


def _with_prose(text: str, words: str) -> str:
    return f"{text}\n{words}\n"


def _with_goal_text(text: str, words: str) -> str:
    return re.sub(r"(?m)^goal_text: .*\n", "", text).replace("```puzzle\n", f"```puzzle\ngoal_text: {words}\n", 1)


def _with_other_start(text: str, words: str) -> str:
    """Every figure changes, and what the prose checks no longer holds."""
    first, second = OTHER_STARTS["jugs" if "kind: jugs" in text else "swap"]
    text = re.sub(r"(?m)^start: .*", second if first in text else first, text)
    return _with_goal_text(re.sub(r"{{ check\(.*?}}", "", text), words)


def _save_to_browser(page: Page, project: Path, name: str) -> list[str]:
    """From writing the file until the browser has drawn the new words, with the puzzle in sight."""
    source, times = project / f"content/{name}.md", []
    with subprocess.Popen(
        [BUILD_SITE, "serve", "--port", "0", "-q"], cwd=project, stdout=subprocess.PIPE, text=True
    ) as server:
        assert server.stdout
        page.goto(f"{re.findall(r'http[^ ]+', server.stdout.readline())[0]}{name}.html")
        page.locator("figure.play").scroll_into_view_if_needed()
        time.sleep(10)  # for the build with which it starts
        for edit in (_with_prose, _with_goal_text, _with_other_start):
            delays = []
            for _ in range(9):
                time.sleep(0.7)
                words = f"Saved at {time.time_ns()}"
                text, saved = edit(source.read_text("utf-8"), words), time.time()
                source.write_text(text, "utf-8")
                page.wait_for_function("words => window.drawn?.[words]", arg=words, polling=200)
                delays.append(page.evaluate("words => drawn[words]", words) - 1000 * saved)
            times.append(f"{median(delays):.0f} ms")
        server.terminate()
    return times


def run(scratch: Path) -> None:
    write_pages(scratch / "many/content", PAGES)
    write_pages(scratch / "large/content", 10 * PAGES, seed=2)
    shutil.copytree(ROOT / "content", scratch / "own/content")
    (scratch / "largest/content").mkdir(parents=True)
    (scratch / "largest/content/page.md").write_text(LARGEST_TREE, "utf-8")
    for project in ("many", "own", "largest"):
        once([BUILD_SITE], scratch / project)
    heaviest = max((scratch / "own/site").rglob("*.html"), key=lambda path: path.stat().st_size)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        ).new_page()
        heading("From a save to the updated browser", "Prose edited", "Goal's text edited", "Start edited")
        previewing = page.context.browser.new_page()
        previewing.add_init_script(NOTE_DRAWN)
        row("In this project", *_save_to_browser(previewing, scratch / "own", "cups"))
        row("Among 200 pages", *_save_to_browser(previewing, scratch / "many", "page-7"))
        row("Among 2,000 pages", *_save_to_browser(previewing, scratch / "large", "page-7"))
        previewing.close()
        heading("In the browser", "Time")
        loads = [page.goto(heaviest.as_uri()) and page.evaluate(LOADED) for _ in range(5)]
        row(f"Loading the heaviest tutorial, {heaviest.stat().st_size // 1000} kB", f"{median(loads):.0f} ms")
        row("One step of its tree", f"{median(page.evaluate(UNTIL_DRAWN, STEP) for _ in range(9)):.0f} ms")
        page.goto((scratch / "largest/site/page.html").as_uri())
        page.locator(".tree input[type=range]").fill("19900")
        page.wait_for_selector(".node.current")
        row("One step near visit 20,000", f"{median(page.evaluate(UNTIL_DRAWN, STEP) for _ in range(9)):.0f} ms")
        row("The first hint on the 8-puzzle, loading included", f"{page.evaluate(UNTIL_DRAWN, HINT):.0f} ms")
        row("One move of it", f"{median(page.evaluate(UNTIL_DRAWN, MOVE) for _ in range(9)):.0f} ms")
        page.goto((scratch / "many/site/page-1.html").as_uri())
        row("The first search of 200 pages, index included", f"{page.evaluate(UNTIL_DRAWN, SEARCH):.0f} ms")
        _review(page, scratch / "many/site")
