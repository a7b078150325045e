from urllib.parse import unquote

from helpers import JUGS, fenced, having, parse, solve, words


def cards(site):
    site.build()
    return having(parse(site.read("puzzlepress/review.html")), "reviewed")


def test_no_two_trees_have_the_same_title(site):
    calls = "{{ tree(bfs) }} {{ tree(bfs) }} {{ tree(bfs, depth=2) }} {{ tree(bfs, step=3) }} {{ tree(again) }}"
    block = fenced(JUGS + "strategies: {bfs: {}, again: {method: bfs}}")
    for name in ("a.md", "b.md"):
        site.write(name, f"---\ntitle: <Jugs>\n---\n{block}{calls}\n\n## More\n{block}")
    titles = [words(card.find(".//h3")) for card in cards(site)]
    assert len(titles) == len(set(titles)) == 12
    assert titles[1] == "<Jugs> (a.html) · 1 Breadth-first search bfs, depth=2"


def test_a_card_tells_how_its_run_ended_and_offers_its_files(site):
    block = JUGS + "limits: {visits: 10}\nstrategies: [bfs, dfs]"
    site.write("a b/ü #1.md", fenced(block))
    stopped, solved = cards(site)
    runs = solve(block)["runs"]
    assert words(having(stopped, "result")[0]) == (
        f"stopped at a limit 10 visits in all · {runs['bfs']['generated']} nodes generated"
    )
    assert words(having(solved, "result")[0]).startswith(f"solved · {runs['dfs']['moves']} moves · not the best")
    assert ["on the solution" in words(having(card, "legend")[0]) for card in (stopped, solved)] == [False, True]
    files = [site.output / "puzzlepress" / unquote(link.get("href")) for link in having(solved, "downloads")[0]]
    assert [file.suffix for file in files if file.is_file()] == [".svg", ".dot"]


def test_a_site_without_trees_says_so(site):
    site.write("a.md", "Only words.")
    assert cards(site) == []
    assert "No page draws a search tree yet." in site.read("puzzlepress/review.html")
