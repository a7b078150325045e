"""Prints to PDF, and reads the text that is on the paper."""

import io
import re
from collections import Counter
from itertools import product

import pdfplumber
import pytest
from playwright.sync_api import expect

from helpers import JUGS, RIVER, ROOT, Site, fenced, having, parse, words

LEAST_SIZE, LEAST_MARGIN = 6.995, 30  # points
EIGHT = "kind: tiles\nstart: 413/726/58_\nstrategies: [bfs, astar]\n"
WIDE_TABLE = "\n".join(
    "|".join(row) for row in ([f"heading{n}" for n in range(14)], "-" * 14, [*["123456"] * 13, "End"])
)
ROADS = ", ".join(f"Town{n} -> Town{n + 1}: 2" for n in range(9))
PAGES = {
    "explained": fenced(EIGHT),
    "tree": fenced(EIGHT) + "1. Draw it.\n\n    ??? answer\n        {{ tree(bfs, nodes=120) }}",
    "trace": fenced("kind: jugs\ncapacities: [11, 13]\ngoal: 12\nstrategies: [ucs]\nexplain: false")
    + "{{ trace(ucs) }}",
    "tables": fenced(RIVER + "explain: false") + f"{{{{ transitions() }}}}\n\n{WIDE_TABLE}",
    "turned": fenced(f"kind: graph\nedges: {{{ROADS}}}\nstart: Town0\ngoal: Town9\nexplain: false"),
    "tiled": fenced(JUGS + "explain: false") + "{{ state_graph(labels=true) }}",
    "worksheet": (ROOT / "content/teaching/worksheet.md").read_text("utf-8"),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("paper"))
    for name, text in PAGES.items():
        site.write(f"{name}.md", text)
    site.build()
    site.build(questions=True, output=site.output / "../sheets")
    return site


def text_on(page, paper="A4"):
    """Without its spaces, since lines may break anywhere. All of it must be legible, and within the margins."""
    text = ""
    with pdfplumber.open(io.BytesIO(page.pdf(format=paper))) as pdf:
        for sheet in pdf.pages:
            letters = [each for each in sheet.chars if each["text"].strip()]
            assert min(each["size" if each["upright"] else "width"] for each in letters) >= LEAST_SIZE
            assert all(each["x0"] >= LEAST_MARGIN and each["x1"] <= sheet.width - LEAST_MARGIN for each in letters)
            assert all(each["top"] >= LEAST_MARGIN and each["bottom"] <= sheet.height for each in letters)
            text += "".join(each["text"] for each in letters)
    return text.replace("ﬁ", "fi").replace("ﬂ", "fl")


@pytest.fixture(params=[("A4", True), ("Letter", False)], ids=str)
def printed(request, open_page, built):
    """Takes a paper, and whether scripts run."""
    paper, scripts = request.param

    def printed(name, edition="site"):
        file = built.root / edition / f"{name}.html"
        return parse(file.read_text("utf-8")), text_on(open_page(file, java_script_enabled=scripts), paper)

    return printed


def packed(element):
    return words(element).replace(" ", "")


def missing(elements, text):
    """The texts that are printed less often than they are shown."""
    return {each: count for each, count in Counter(map(packed, elements)).items() if text.count(each) < count}


@pytest.mark.parametrize("printed", list(product(["A4", "Letter"], [True, False])), indirect=True, ids=str)
def test_a_key_has_every_answer_and_its_sheet_only_the_hints(printed):
    (page, key), (_sheet_page, sheet) = printed("worksheet"), printed("worksheet", "sheets")
    answers, hints = ([fold.find(".//p") for fold in having(page, look)] for look in ("answer", "hint"))
    assert (len(answers), len(hints)) == (4, 2)
    assert not missing(answers + hints, key)
    assert len(missing(answers + hints, sheet)) == len(missing(answers, sheet)) == 4
    assert sheet.count("h=") == 6


def test_an_explanation_prints_without_its_controls(printed):
    page, text = printed("explained")
    assert not missing(having(page, "visit") + having(page, "scores") + having(page, "figure-title"), text)
    assert not re.search("Undo|Predict|Fullscreen|Runtherace|CSV|Download|Contents", text)
    assert "START" in text
    assert "GOAL" in text


def test_a_wide_tree_loses_no_node(printed):
    page, text = printed("tree")
    assert len(having(page, "node")) >= 120
    assert not missing(having(page, "visit") + having(page, "move") + having(page, "stub"), text)
    assert text.count("#") == 1 + sum(packed(badge).startswith("#") for badge in having(page, "visit"))
    assert "→A" in text


def test_a_long_trace_is_whole(printed):
    page, text = printed("trace")
    rows = page.findall(".//tbody/tr")
    assert len(rows) > 33
    assert not missing(rows, text)


def test_wide_tables_lose_no_column(printed):
    page, text = printed("tables")
    (folded,) = having(page, "folds-on-paper")
    cells = [cell for cell in folded.iter("td") if words(cell).startswith("✕")]
    assert cells
    assert all(cell.get("data-heading").replace(" ", "") + packed(cell) in text for cell in cells)
    assert "heading13" + "123456" * 13 + "End" in text


def test_a_wide_map_is_turned(printed):
    page, text = printed("turned")
    assert having(page, "turned")
    assert all(f"Town{n}" in text for n in range(10))
    assert "Part1" not in text


def test_a_larger_graph_is_tiled(printed):
    page, text = printed("tiled")
    assert "Part2of2" in text
    assert not missing(having(page, "move") + having(page, "role"), text)


def test_what_a_reader_did_changes_neither_the_paper_nor_the_screen(open_page, built):
    page = open_page(built.output / "explained.html")
    fresh, tree = text_on(page), page.locator("figure.tree").first
    page.locator(".player .moves button:not(.banned)").first.click()
    expect(page.locator(".tally")).to_contain_text("1")
    tree.locator("[data-do=first]").click()
    expect(tree.locator(".panel.active")).to_be_visible()
    shown = page.locator("figure, details[open]").count()
    assert text_on(page) == fresh
    assert page.locator("figure, details[open]").count() == shown
    expect(tree.locator(".panel.active")).to_be_visible()
