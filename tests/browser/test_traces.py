from playwright.sync_api import expect

from helpers import fenced


def test_the_current_row_comes_into_its_frame_and_the_page_stays_still(open_page, site):
    site.html(fenced("kind: hanoi\ndiscs: 4\nstrategies: [bfs]") + "{{ tree(bfs) }}\n\n{{ trace(bfs) }}")
    page = open_page(site.output / "page.html")
    page.locator("figure.tree input[type=range]").fill("40")
    row, frame = page.locator("tr.current"), page.locator(".framed")
    expect(row).to_have_count(1)
    scrolled, before = page.evaluate("scrollY"), row.get_attribute("data-step")
    page.keyboard.press("ArrowRight")
    expect(row).to_have_attribute("data-step", str(int(before) + 1))
    inner, outer, headings = (each.bounding_box() for each in (row, frame, frame.locator("thead")))
    assert outer["y"] + headings["height"] - 2 <= inner["y"] <= outer["y"] + outer["height"] - inner["height"]
    assert page.evaluate("scrollY") == scrolled
