"""The site's colours and widths, and its numbers."""

from io import BytesIO

import pytest
from coloraide import Color
from PIL import Image

from generator import language
from helpers import JUGS, fenced

ACCENTS = ["#000", "#fff", "#888", "#7a3e9d", *(f"hsl({hue} 100% 50%)" for hue in range(0, 360, 20))]
# As the screen shows them.
COLOURS = """(names) => names.map((name) => {
    const canvas = document.createElement("canvas").getContext("2d");
    canvas.fillStyle = getComputedStyle(document.body).getPropertyValue(`--${name}`);
    canvas.fillRect(0, 0, 1, 1);
    return `rgb(${canvas.getImageData(0, 0, 1, 1).data.slice(0, 3).join(" ")})`;
})"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_any_one_accent_can_be_read_in_both_schemes(site, open_page, scheme):
    site.html("text")
    page = open_page(site.output / "page.html", color_scheme=scheme)
    seen = set()
    for chosen in ACCENTS:
        page.add_style_tag(content=f":root {{ --accent: {chosen}; }}")
        accent, *grounds = page.evaluate(COLOURS, ["accent", "paper", "panel", "card", "wash"])
        assert min(Color(accent).contrast(ground) for ground in grounds) >= 4.5, chosen
        seen.add(accent)
    assert len(seen) >= len(ACCENTS) - 2


def test_an_export_has_the_colours_of_the_page(site, open_page):
    site.template("static/custom.css", ":root { --accent: gold; }")
    text = fenced(JUGS) + "{{ tree(iterative) }} {{ depths() }}"
    site.html(text)
    on_page = open_page(site.output / "page.html").evaluate(COLOURS, ["accent", "wash"])
    pictures = b"".join(site.export(text, "svg").values()).decode()
    fills = {Color(part[:7]).to_string() for part in pictures.split('fill="')[1:] if part.startswith("#")}
    for colour in on_page:
        assert min(Color(colour).distance(fill, space="srgb") for fill in fills) < 0.01


def test_a_task_list_is_set_as_any_other_list(site, open_page):
    site.html("- plain\n- [x] done *and* dusted")
    plain, task = (item.bounding_box() for item in open_page(site.output / "page.html").locator("main li").all())
    assert task["height"] == pytest.approx(plain["height"], abs=3)


@pytest.mark.parametrize(("view", "ground"), [("drawing", "rgb(255, 255, 255)"), ("dark", "rgb(39, 44, 51)")])
def test_a_downloaded_tree_is_dark_where_its_address_asks(site, open_page, view, ground):
    site.html(fenced(JUGS) + "{{ tree(iterative) }}")
    page = open_page(f"{next(site.output.glob('page.files/*.svg')).as_uri()}#{view}")
    assert page.evaluate("getComputedStyle(document.querySelector('.ground')).fill") == ground


def test_a_transparent_picture_has_a_light_ground_in_the_dark(site, open_page):
    site.write("a.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><path d="M0 0h9v20H0"/></svg>')
    site.html("![half](a.svg)")
    shot = Image.open(BytesIO(open_page(site.output / "page.html", color_scheme="dark").locator("img").screenshot()))
    assert [shot.convert("L").getpixel((x, 10)) for x in (4, 15)] == [0, 255]


@pytest.mark.parametrize("name", ["cups.html", "teaching/worksheet.html", "methods/road-map.html"])
def test_figures_have_the_width_of_the_text_or_of_the_page(open_page, tutorials, name):
    page = open_page(tutorials / name, width=1280)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    widths = page.locator(".flow > :is(figure, details)").evaluate_all("all => all.map((each) => each.offsetWidth)")
    assert set(widths) == {624, 992}


@pytest.mark.parametrize(
    "name", ["index.html", "classics/hanoi.html", "puzzlepress/tags.html", "puzzlepress/review.html"]
)
@pytest.mark.parametrize("width", [360, 1280])
def test_the_header_and_footer_line_up_with_the_page(open_page, tutorials, name, width):
    page = open_page(tutorials / name, width=width)
    assert len({page.locator(each).first.bounding_box()["x"] for each in (".home", "h1", ".colophon a")}) == 1


@pytest.mark.parametrize("lang", ["es", "pl", "ar-EG", "en-IN", "zh-CN"])
def test_the_scripts_write_numbers_as_the_build_does(site, open_page, lang):
    site.html(f"---\nlang: {lang}\n---\n")
    numbers = [7, 1234, 1234567, 0.12345]
    with language.speaking(lang):
        expected = [language.number(each) for each in numbers]
    assert open_page(site.output / "page.html").evaluate("all => all.map(puzzlepress.number)", numbers) == expected
