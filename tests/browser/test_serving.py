import http.client
import re
import subprocess

import pytest
from playwright.sync_api import expect

from helpers import COMMAND, JUGS, fenced

LONG_PAGE = "---\ndraft: true\n---\nIt takes {{ best.moves }}.\n\n" + "More text.\n\n" * 80


@pytest.fixture
def port(site):
    site.write("page.md", LONG_PAGE + fenced(JUGS))
    with subprocess.Popen(
        [*COMMAND, "serve", "--port", "0", "--quiet"], cwd=site.root, stdout=subprocess.PIPE, text=True
    ) as server:
        yield int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
        server.terminate()


def test_a_page_is_edited_broken_and_mended(open_page, site, port):
    page = open_page(f"http://127.0.0.1:{port}/page.html")
    page.evaluate("scrollTo(0, 900)")
    site.write("page.md", LONG_PAGE + fenced(JUGS.replace("goal: 4", "goal: 3")))
    expect(page.get_by_text("It takes 1.")).to_have_count(1, timeout=20_000)
    page.wait_for_function("scrollY === 900")

    site.write("page.md", LONG_PAGE + fenced(JUGS.replace("goal", "gaol")))
    expect(page.locator("#pp-errors")).to_contain_text("did you mean `goal`?", timeout=20_000)
    site.write("page.md", LONG_PAGE + fenced(JUGS))
    expect(page.get_by_text("It takes 6.")).to_have_count(1, timeout=20_000)
    expect(page.locator("#pp-errors")).to_be_hidden()

    site.template("static/custom.css", "h1 { color: rgb(1, 2, 3) }")
    expect(page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)", timeout=20_000)
    assert not site.output.exists()


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [
        ("/", "localhost", 200),
        ("/", "elsewhere.example", 400),
        ("/page.md", "localhost", 404),
        ("/../content/page.md", "localhost", 404),
        ("/.puzzlepress-files.json", "localhost", 404),
    ],
)
def test_it_serves_the_site_and_nothing_else(port, path, host, status):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request("GET", path, headers={"Host": host})
    assert connection.getresponse().status == status
