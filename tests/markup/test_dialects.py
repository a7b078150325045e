"""The syntax of other tools is named, with what to write in its place."""

import pytest

from helpers import JUGS, fenced


@pytest.mark.parametrize(
    ("text", "severity", "cause", "instead"),
    [
        ("![a]({{ site.baseurl }}/a.png)", "error", "Jekyll", "`/`"),
        ("[a]({{ '/a' | relative_url }})", "error", "Jekyll", "`/`"),
        ("{{ page.title }}", "error", "Jekyll", "value"),
        ('{{< figure src="a.png" >}}', "error", "Hugo", "!["),
        ('[a]({{< ref "a.md" >}})', "error", "Hugo", ".md"),
        ("{{% notice %}}", "error", "Hugo", "Markdown"),
        ("{% highlight ruby %}\nx\n{% endhighlight %}", "warning", "Jekyll", "```"),
        ("{% include a.html %}", "warning", "Liquid", "Markdown"),
        ('{% include a.html\n  b="c" %}', "warning", "Liquid", "Markdown"),
        ("So $ x + y $ is", "warning", "spaces", "$x + y$"),
        ("See [[a link]].", "warning", "wiki", "[text]("),
        ("![[a.png]]", "warning", "Obsidian", "!["),
        ("a ==b c== d", "warning", "Obsidian", "<mark>"),
        ('=== "Tab"\n    a', "warning", "MkDocs", "fold"),
        (":::details A\nb\n:::", "warning", "Zenn", "??? hint"),
        ('[a](https://a.org){:target="_blank"}', "warning", "attribute", "HTML"),
        ("```mermaid\ngraph TD\n```", "warning", "Mermaid", "picture"),
        ('<video src="a.mp4" controls></video>', "warning", "<video>", "unsafe_html"),
        ("<style>\np { color: red }\n</style>", "warning", "<style>", "unsafe_html"),
        ("![a](data:image/png;base64,AAAA)", "warning", "data:", "file"),
    ],
)
def test_the_cause_is_named_at_its_line(site, text, severity, cause, instead):
    problem = site.problems(f"First.\n\n{text}\n")[0]
    assert (problem.line, problem.severity) == (3, severity)
    assert cause in problem.message
    assert instead in problem.help


@pytest.mark.parametrize(
    "text",
    [
        "The board [[1, 2], [3, 4]], [[1]](https://a.org), a == b == c, 5%% more, a || b || c, x^[2].",
        "`{% raw %}`, `[[a]]`, $a ==b== c$ <!-- :::a --> \\{% a %}",
        "```\n{% highlight %} {{< figure >}}\n```",
        "{{ [[1, 2]] | length }} {{ 1==1 and 2==2 }}",
        "5 $ + 6 $ is $11.",
        "Type <input> or <path>.",
        "{{ site.best.moves }}" + fenced(JUGS + "id: site"),
    ],
)
def test_what_only_looks_like_another_dialect_passes(site, text):
    assert site.problems(text) == []


def test_unsafe_html_keeps_media_and_their_files_are_checked(site):
    site.write("site.toml", "unsafe_html = true")
    html = '<video src="a.mp4" controls=""></video> <svg viewBox="0 0 1 1"><path d="M0 0"/></svg>'
    (problem,) = site.problems(html + '\n\n<script src="https://a.org/b.js">if (a < b && "{{ c }}") go()</script>')
    assert "a.mp4" in problem.message
    assert '<video src="a.mp4" controls=""></video>' in site.read("page.html")
    assert '<path d="M0 0"></path></svg>' in site.read("page.html")
    assert '<script src="https://a.org/b.js">if (a < b && "{{ c }}") go()</script>' in site.read("page.html")
