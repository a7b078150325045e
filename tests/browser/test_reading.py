"""Math and old addresses, as a reader meets them."""

FORMULAS = r"""
$$\sum_{i=0}^{d} b^i = \frac{b^{d+1}-1}{b-1} \\ \int_0^\infty \sqrt{x}$$

$$f = g \tag{1}$$

$$\boxed{f} + \cancel{x}$$
"""


def test_math_that_fits_has_no_scrollbar_and_its_boxes_and_strokes_are_drawn(site, open_page):
    site.html(FORMULAS)
    page = open_page(site.output / "page.html", width=360)
    hidden = "each => each.map(math => [math.scrollWidth - math.clientWidth, math.scrollHeight - math.clientHeight])"
    assert page.locator("math").evaluate_all(hidden) == [[0, 0]] * 3
    assert page.locator("menclose[notation=box]").evaluate("box => getComputedStyle(box).borderTopWidth") == "1px"
    stroke = page.locator(".menclose-updiagonalstrike")
    assert stroke.bounding_box()["width"] > 5
    assert "gradient" in stroke.evaluate("stroke => getComputedStyle(stroke).backgroundImage")


def test_an_old_address_leads_to_the_page_and_keeps_its_anchor(site, open_page):
    site.html("---\naliases: [/2020/old/]\n---\n## Part")
    for scripts, anchor in ((True, "#part"), (False, "")):
        page = open_page((site.output / "2020/old/index.html").as_uri() + anchor, java_script_enabled=scripts)
        page.wait_for_url(f"**/page.html{anchor}")
        assert page.locator("h2").inner_text() == "Part"
