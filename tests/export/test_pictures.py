import io
import re
from collections import Counter
from functools import partial
from xml.etree import ElementTree

import pytest
import resvg_py
import typst
from PIL import Image
from pypdf import PdfReader

from generator import kinds
from generator.diagnostics import ContentError
from helpers import GRAPH, JUGS, fenced

WHITE, RED, FLOODED = (255, 255, 255), (0xC6, 0x28, 0x28), (0x9E, 0xCE, 0xF4)
BFS = fenced(JUGS + "strategies: [bfs]")
MAZE = fenced("kind: maze\nboard: |\n  S.......\n  .####...\n  ....5..G\nstrategies: [bfs, astar]")


def colours(picture):
    """The share of the picture that each colour takes."""
    png = picture if picture.startswith(b"\x89PNG") else resvg_py.svg_to_bytes(svg_string=picture.decode())
    image = Image.open(io.BytesIO(png)).convert("RGB")
    area = image.width * image.height
    return Counter({colour: count / area for count, colour in image.getcolors(area)})


def texts(svg):
    return ["".join(each.itertext()) for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def pdf_text(pdf):
    (page,) = PdfReader(io.BytesIO(pdf)).pages
    return "".join(page.extract_text().split())


@pytest.mark.parametrize("kind", kinds.NAMES)
def test_every_figure_of_every_kind_stands_alone(site, kind):
    example = kinds.kind_named(kind).example.partition("\nstrategies:")[0]
    text = fenced(f"kind: {kind}\n{example}\nstrategies: [iterative]")
    files, page = site.export(text, "svg"), site.page(text)
    titles = [ElementTree.fromstring(svg).findtext("{*}title") for svg in files.values()]
    assert {figure.get("data-title") for figure in page.iter("figure")} <= set(titles)
    for name, svg in files.items():
        assert not re.search(rb'var\(|color-mix|<style|<use|currentcolor|vector-effect|%"', svg), name
        shares = colours(svg)
        assert shares[WHITE] > 0.15 and shares[0, 0, 0] < 0.001, name
        if re.search("-(tree|race)-", name):
            assert shares[RED] > 0.0005, name


def test_the_standard_explanation_has_plain_names_that_prose_does_not_change(site):
    figures = ["board", "route-best", "comparison", "race-bfs", "program-bfs", "tree-bfs", "state-graph", "depths"]
    files = site.export(BFS, "svg")
    assert [name for name in files if "-p1-" in name] == [f"page-p1-{name}.svg" for name in figures]
    assert site.export("# A title\n\nSome words.\n" + BFS, "svg") == files


def test_figures_of_one_name_are_numbered_and_exercises_are_marked(site):
    calls = "tree(bfs)", "tree(bfs, depth=1)", "tree(bfs, blank=true)", "trace(bfs, blank=true)", 'state("3 0")'
    files = site.export(BFS + "\n\n".join(f"{{{{ {call} }}}}" for call in calls), "svg")
    names = "p1-board", "p1-tree-bfs", "p1-tree-bfs-2", "p1-tree-bfs-blank", "p1-trace-bfs-blank", "state-3-0"
    assert list(files) == [f"page-{name}.svg" for name in names]


def test_a_builds_tree_download_draws_outside_a_browser(site):
    site.html(BFS + '{{ tree(bfs, caption="Fish & <chips>") }}')
    svg = site.read("page.files/p1-bfs.svg").encode()
    assert not re.search(rb"var\(|color-mix|:is\(|:root", svg)
    assert {"Fish & <chips>", "on the solution", "dropped as a repeat"} <= set(texts(svg))
    shares = colours(svg)
    assert shares[WHITE] > 0.6 and shares[RED] > 0.005 and shares[0, 0, 0] == 0


def test_a_flood_shows_through_a_mazes_floor(site):
    files = site.export(MAZE, "svg")
    assert colours(files["page-p1-map-bfs.svg"])[FLOODED] > 0.1
    assert colours(files["page-p1-race-bfs-astar.svg"])[FLOODED] > 0.1
    assert "the latest visit" not in texts(files["page-p1-race-bfs-astar.svg"])


def test_a_race_names_each_town_and_gives_each_runs_result(site):
    svg = site.export(fenced(GRAPH + "strategies: [bfs, ucs]") + "{{ race() }}", "svg")["page-p1-race-bfs-ucs.svg"]
    assert {*"SABCG", "2 moves at a cost of 6", "3 moves at a cost of 3", "optimal"} <= set(texts(svg))


@pytest.mark.parametrize(
    "colour", ["#008080", "teal", "rgb(0 128 128)", "var(--mine)", "color-mix(in srgb, #000, #0ff 50.2%)"]
)
def test_the_themes_colours_and_the_pages_language_are_used(site, colour):
    dark = "@media (prefers-color-scheme: dark) { :root { --solution: pink; } }"
    light = "@media screen and (prefers-color-scheme: light) { html { --mine: teal; } }"
    site.template("static/custom.css", f":root {{ --solution: {colour}; }} a:unknown {{ fill: red }}{light}{dark}")
    svg = site.export("---\nlang: es\n---\n" + BFS + "{{ tree(bfs) }}", "svg")["page-p1-tree-bfs.svg"]
    assert colours(svg)[0, 128, 128] > 0.005 and not colours(svg)[RED]
    assert "El árbol de búsqueda de «bfs»" in texts(svg)


def test_a_png_has_its_text_and_its_red_solution(site, fonts):
    shares = colours(site.export(BFS + "{{ tree(bfs) }}", "png")["page-p1-tree-bfs.png"])
    assert shares[WHITE] > 0.6 and shares[RED] > 0.005 and shares[0x1F, 0x23, 0x28] > 0.001
    assert site.warnings == []


def test_a_pdf_has_real_text_and_is_the_same_each_time(site):
    text = BFS + "{{ tree(bfs) }}\n\n{{ comparison() }}"
    files = site.export(text, "pdf")
    assert all(words in pdf_text(files["page-p1-tree-bfs.pdf"]) for words in ("Thesearchtreeof", "onthesolution", "#1"))
    assert "bfssolved6" in pdf_text(files["page-p1-comparison.pdf"])
    assert site.export(text, "pdf", folder="again") == files


def test_without_fonts_a_png_is_refused_and_a_pdf_names_what_it_lacks(site, monkeypatch):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    monkeypatch.setattr(typst, "Compiler", partial(typst.Compiler, ignore_system_fonts=True))
    text = BFS + '{{ tree(bfs, caption="Tree 木") }}'
    with pytest.raises(ContentError, match="none of the usual fonts"):
        site.export(text, "png")
    assert "onthesolution" in pdf_text(site.export(text, "pdf")["page-p1-tree-bfs.pdf"])
    assert [each.message for each in site.warnings] == ["no font on this machine has 木, so they show as boxes"]
