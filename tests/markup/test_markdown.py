import re

import pytest

from helpers import JUGS, fenced, having, words


def squeezed(html):
    return re.sub(r"\s*\n\s*", "", html)


NESTED = "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"
CODE = '<pre class="highlight" tabindex="0"><code>{}</code></pre>'.format
LINK = '<a href="{0}">{0}</a>'.format
BOX = '<div class="admonition {}"><p class="admonition-title">{}</p>{}</div>'.format


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Use A*, not IDA*.", "<p>Use A*, not IDA*.</p>"),
        ("- a\n  - b\n  1. c", "<ul><li>a<ul><li>b</li></ul><ol><li>c</li></ol></li></ul>"),
        ("a\\\nb \\% \\*c\\* $HOME/$USER #$.#$", "<p>a<br>b % *c* $HOME/$USER #$.#$</p>"),
        ("See https://example.org/a_b.", '<p>See <a href="https://example.org/a_b">https://example.org/a_b</a>.</p>'),
        ("[a](https://example.org/?$b&$c)", '<p><a href="https://example.org/?$b&amp;$c">a</a></p>'),
        ("> [!TIP]\n> a", '<div class="admonition tip"><p class="admonition-title">Tip</p><p>a</p></div>'),
        ("A*は速い。IDA*も。*a*, b*", "<p>A*は速い。IDA*も。<em>a</em>, b*</p>"),
        ("**A* search** and *plan A*", "<p><strong>A* search</strong> and <em>plan A</em></p>"),
        ("![a](my map.png)", '<p><img src="my%20map.png" alt="a"></p>'),
        ("**「七回」**です", "<p><strong>「七回」</strong>です</p>"),
        ("(https://example.org/wiki/Pail_(puzzle))", f"<p>({LINK('https://example.org/wiki/Pail_(puzzle)')})</p>"),
        ("https://example.org/a。次", f"<p>{LINK('https://example.org/a')}。次</p>"),
        ("www.example.org, *a*", '<p><a href="http://www.example.org">www.example.org</a>, <em>a</em></p>'),
        ("[https://a.org](https://a.org)", f"<p>{LINK('https://a.org')}</p>"),
        (
            "[1] [2]\n\n[1]: https://a.org\n[2]: https://b.org",
            '<p><a href="https://a.org">1</a> <a href="https://b.org">2</a></p>',
        ),
        ("[a](https://a.org/{{ 1 + 1 }} '{{ 'b' }}')", '<p><a href="https://a.org/2" title="b">a</a></p>'),
        ("![a *b* `c`](https://a.org/d.png)", '<p><img src="https://a.org/d.png" alt="a b c"></p>'),
        ("a ` ` b", "<p>a <code> </code> b</p>"),
        ("    S.G\nText.", f"{CODE('S.G')}<p>Text.</p>"),
        ("- a\n-\n- b", "<ul><li>a</li><li></li><li>b</li></ul>"),
        ("from <S> to <G>, or <s> to <t>", "<p>from &lt;S&gt; to &lt;G&gt;, or &lt;s&gt; to &lt;t&gt;</p>"),
        ("<s>old</s> &amp;amp; \\&lt; &bogus;", "<p><s>old</s> &amp;amp; &amp;lt; &amp;bogus;</p>"),
        ("<div>a&#2;b&#xFDD0;</div>", "<div>ab</div>"),
        ("<!-- a --> *b*", "<p> <em>b</em></p>"),
        ("- a <!-- b\n\n??? answer\n    c\n--> d", "<ul><li>a  d</li></ul>"),
        ("#\u3000題\n-\xa0a", '<h1 id="題">題</h1><ul><li>a</li></ul>'),
        ("> [!tip] *A* title\n> a", BOX("tip", "<em>A</em> title", "<p>a</p>")),
        ("> [!tip]- A title\n> a", '<details class="tip"><summary>A title</summary><p>a</p></details>'),
        ('!!! note inline end "N"\n    a', BOX("note", "N", "<p>a</p>")),
        ("${{ 5 }}–${{ 6 }} and ${{ 7 }} or ${{8}}", "<p>$5–$6 and $7 or $8</p>"),
        ("#S..#", "<p>#S..#</p>"),
        ("- a\n  - b\n- c", NESTED),
        ("- a\n    - b\n- c", NESTED),
        ("* a\n\t* b\n* c", NESTED),
        ("Steps:\n1) a\n2) b", "<p>Steps:</p><ol><li>a</li><li>b</li></ol>"),
        ("1. a\n   ```\n   x < y\n   ```\n2. b", f"<ol><li>a{CODE('x &lt; y')}</li><li>b</li></ol>"),
        ("> a\n> - b", "<blockquote><p>a</p><ul><li>b</li></ul></blockquote>"),
        ("Go <left> if a<b and c>d.", "<p>Go &lt;left&gt; if a&lt;b and c&gt;d.</p>"),
        ("<kbd>K</kbd> H<sub>2</sub><br>x <!-- a\n\nb --> y", "<p><kbd>K</kbd> H<sub>2</sub><br>x  y</p>"),
        (
            "<details><summary>S</summary>\n\n*a*\n\n</details>",
            "<details><summary>S</summary><p><em>a</em></p></details>",
        ),
        ("`{{ x }}` and \\{{ y }}", "<p><code>{{ x }}</code> and {{ y }}</p>"),
        ("    {{ x }}", CODE("{{ x }}")),
        ("````\n```puzzle\nkind: x\n```\n````", CODE("```puzzlekind: x```")),
        ("{% raw %} and {# x #}", "<p>{% raw %} and {# x #}</p>"),
        ("It costs $5 or $6. ~~No~~", "<p>It costs $5 or $6. <del>No</del></p>"),
        ("??? hint\n    - a", '<details class="hint"><summary>Hint</summary><ul><li>a</li></ul></details>'),
        (
            '!!! note "N *x*"\n    a',
            '<div class="admonition note"><p class="admonition-title">N <em>x</em></p><p>a</p></div>',
        ),
    ],
)
def test_markdown_reads_as_on_github(site, text, html):
    assert squeezed(site.html(f"# T\n\n{text}\n")) == html


def test_tables_tasks_code_and_math(site):
    html = site.html(
        "Look:\n| a | b |\n|---|--:|\n| 1 | 2 |\n\n- [x] done\n\n```python\ndef f(): pass\n```\n\n$x^{{2}}$"
    )
    assert '<td align="right">2</td>' in html
    assert '<input type="checkbox" disabled="" checked=""' in html
    assert '<span class="k">def</span>' in html
    assert "<msup><mi>x</mi>" in html


def test_dollar_signs_in_a_table_keep_their_cells(site):
    page = site.page("|a|b|\n|-|-|\n|$5|6$|\n|`x\\|y`|z|")
    assert [words(cell) for cell in page.iter("td")] == ["$5", "6$", "x|y", "z"]


def test_bars_in_a_formula_or_code_stay_in_their_cell(site):
    page = site.page(
        "| $|V|$ | b |\n|-|-|\n| $O(|V| + |E|)$ | `x|y` |\n| {{ [1, 2] | length }} | $\\|V\\|$ |", strict=True
    )
    assert [words(cell) for cell in page.iter() if cell.tag in ("th", "td")] == [
        "|V|",
        "b",
        "O(|V|+|E|)",
        "x|y",
        "2",
        "|V|",
    ]


def test_cells_that_a_table_has_no_column_for_are_named(site):
    (problem,) = site.problems("|a|b|\n|-|-|\n|1|2|\n|1|2|3|")
    assert (problem.line, problem.severity) == (4, "warning")


@pytest.mark.parametrize("info", ["python:file.py", 'python title="x"', "{.python}", "Python{1,3}"])
def test_the_language_is_the_first_word_of_a_fence(site, info):
    assert '<span class="k">pass</span>' in site.html(f"```{info}\npass\n```")


def test_a_named_anchor_can_be_linked_to(site):
    assert '<a name="x"></a>' in site.html('<a name="x"></a>A [link](#x).', strict=True)


def test_a_broken_link_is_reported_where_it_stands(site):
    problems = site.problems('a.md\n\n- b [c](a.md)\n\n<p><img src="d.png" alt=""></p>\n\n[e]\n\n[e]: f.md')
    assert [(problem.line, problem.column) for problem in problems] == [(3, 9), (5, 4), (9, 1)]


def test_footnotes_are_numbered_as_cited_and_lead_back(site):
    page = site.page("a[^z] b[^Y] c[^z]\n\n[^y]: why[^x]\n\n  more\n\n[^x]: ex\n[^z]: zed", strict=True)
    assert words(page) == "a1 b2 c1 zed ↩ ↩ why3 more ↩ ex ↩"
    ids = {element.get("id") for element in page.iter()}
    assert {link.get("href")[1:] for link in page.iter("a")} == ids - {None}


@pytest.mark.parametrize("opening", ["<!-- c -->\n---", "+++", "—"])
def test_front_matter_that_would_be_shown_as_text_is_an_error(site, opening):
    assert "front matter" in site.problems(f"{opening}\ndraft: true\n---\n")[0].message


HOSTILE = """<script>go()</script>

<img src="x.png" alt="" onerror="go()"> [a](javascript:go()) [b]({{ "javascript:go()" }})
$\\href{javascript:go()}{c} \\text{<script>}$ [c](JaVa&#9;script:go()) <a href="{{ " java" }}script:go()">d</a>
"""


def test_scripts_work_only_with_unsafe_html(site):
    html = site.html(HOSTILE)
    assert not re.search(r"<script|onerror|href=", html)
    site.write("site.toml", "unsafe_html = true")
    assert "<script>go()</script>" in site.html(HOSTILE)


CLEAN = "---\ntitle: Café\n---\nIt takes {{ best.moves }}.\n" + fenced(JUGS + "explain: false")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.replace("---\n", "---  \n"),
        "\n\n" + CLEAN,
        CLEAN.replace("é", "e\u0301"),
    ],
    ids=["mark", "crlf", "cr", "no newline", "blanks", "blank lines", "combining"],
)
def test_a_file_as_saved_gives_the_same_page(site, saved):
    site.html(CLEAN)
    clean = site.read("page.html")
    site.html(saved)
    assert site.read("page.html") == clean


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_told_to_save_as_utf8(site, encoding):
    (problem,) = site.problems(CLEAN.encode(encoding))
    assert problem.path.endswith("page.md")
    assert "UTF-8" in problem.help


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("---\ntitle: 2048\n---\n", "2048"),
        ("---\ntitle: Cats & <Dogs>\n---\n", "Cats &amp; &lt;Dogs&gt;"),
        ("Intro\n\n# A *b*\n", "A b"),
        ("text", "page"),
    ],
)
def test_titles(site, text, title):
    site.html(text)
    assert f"<title>{title} · " in site.read("page.html")


@pytest.mark.parametrize("title", ["Jugs: part two", "Puzzle #2", "Puzzle # 2"])
def test_a_title_is_never_shortened(site, title):
    (problem,) = site.problems(f"---\ntitle: {title}\n---\n")
    assert problem.line == 2
    assert "quotes" in problem.message + problem.help


def test_an_anchor_that_the_author_chose_is_not_taken_by_an_earlier_heading(site):
    html = site.html("# T\n## Rules\n## The real ones {#rules}")
    assert re.findall(r'<h2 id="(.*?)"', html) == ["rules-1", "rules"]


def test_anchors_are_readable_and_distinct(site):
    assert re.findall(r'<h2 id="(.*?)"', site.html("# T\n## 解法\n## Café, again!\n## 解法\n## X {#own}")) == [
        "解法",
        "café-again",
        "解法-1",
        "own",
    ]


def test_footnotes_do_not_leak_between_pages(site):
    site.write("a.md", "One[^n]\n\n[^n]: first note\n")
    page = site.page("Two[^n]\n\n[^n]: second note\n[^unused]: never cited\n")
    assert words(having(page, "footnote")[0]) == "second note ↩"
    assert "second" not in site.read("a.html")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a\n\nb {{ best", 3, "never closed"),
        ("a\n```puzzle\nkind: jugs", 2, "never closed"),
        ("a <!-- b", 1, "never closed"),
        ("??? answer\nFive.", 1, "indent"),
        ("??? answer\n\u3000五回。", 1, "full-width"),
        ("a\n\n- b\n  > c `d` {{ nothing }}", 4, "nothing"),
        ("a\n\n| b |\n|-|\n| c |\n| {{ nothing }} |", 6, "nothing"),
        ("a[^1]\n\n[^1]: b\n    {{ nothing }}", 4, "nothing"),
        ("<div>\n" * 200, 151, "limit"),
    ],
)
def test_broken_markup_is_an_error_at_its_line(site, text, line, words):
    (problem,) = site.problems(text)
    assert problem.line == line
    assert words in problem.message + problem.help
