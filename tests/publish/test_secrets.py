"""A secret is hidden in random answers and drafts. Either the build stops, or no file of the site holds it."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import JUGS, Site, fenced, snapshot

SECRET = "zqxsecret"
BODIES = st.sampled_from(
    [
        SECRET,
        f"It is **{SECRET}**.\n\nAnd {SECRET} again.",
        f"## {SECRET}",
        f"- {SECRET}\n- b",
        f"```\n{SECRET}\n```",
        f"| a |\n|---|\n| {SECRET} |",
        f"$$\\text{{{SECRET}}}$$",
        f"![a map]({SECRET}.png)",
        f"A note.[^n]\n\n[^n]: {SECRET}",
        f"??? hint\n    {SECRET}",
        f"</div>\n\n{SECRET}",
        f"{{{{ '{SECRET}' }}}}",
        fenced(f"kind: swap\nstart: {SECRET} a").strip(),
    ]
)
TITLES = st.sampled_from(["answer", "Answer", "solution", "anwser", "respuesta", "解答", 'note "Show the answer"'])
QUESTIONS = st.sampled_from(["How many?", "# Part", "??? hint\n    Think.", "```\nboard", "- a", fenced(JUGS), "<div>"])


def indented(text, indent):
    return "\n".join(indent + line for line in text.split("\n"))


@st.composite
def answers(draw):
    body, title = draw(BODIES), draw(TITLES)
    form = draw(st.sampled_from(["fold", "fold", "callout", "details"]))
    if form == "details":
        return f"<details>\n<summary>{title}</summary>\n\n{body}\n\n</details>"
    if form == "callout":
        return indented(f"[!{title.split()[0]}]{draw(st.sampled_from(['', '-', '+']))} {title}\n{body}", "> ")
    mark = draw(st.sampled_from(["??? ", "???+ ", "!!! ", "???", "？？？ ", "?? ", "**??? ", "Why? ??? "]))
    return f"{mark}{title}\n" + indented(body, draw(st.sampled_from(["    ", "  ", "\t", "\xa0\xa0", "\u3000"])))


@st.composite
def sheets(draw):
    parts = []
    for question, answer in draw(st.lists(st.tuples(QUESTIONS, answers()), min_size=1, max_size=2)):
        opening, indent = draw(st.sampled_from([("", ""), ("", ""), ("1. Why?\n", "   "), ("", "> "), ("", "    ")]))
        parts += [question, draw(st.sampled_from(["\n", "\n\n"])), opening, indented(answer, indent), "\n\n"]
    return "".join(parts)


@st.composite
def drafts(draw):
    key = draw(st.sampled_from(["draft{}true", "Draft{}yes", '"draft"{}true', "published{}false", " draft{}True"]))
    frame = draw(st.sampled_from(["---\n{}\n---", "+++\n{}\n+++", "--\n{}\n--", "{}\n---", "# A\n---\n{}\n---", "{}"]))
    name = draw(st.sampled_from(["a.md", "a.markdown", "b/index.md", "a.md.txt", "A.MD"]))
    return name, frame.format(
        key.format(draw(st.sampled_from([": ", ":", " = ", "：", " : "])))
    ) + f"\n\n{draw(BODIES)}"


def leaks(name, text, **options):
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.write("site.toml", 'url = "https://example.org/"')
        site.write(name, text)
        if f"{SECRET}.png" in text:
            site.write(str(Path(name).with_name(f"{SECRET}.png")), SECRET)
        site.try_build(**options)
        return [path for path, data in snapshot(site.output).items() if SECRET.encode() in data]


def test_a_secret_in_plain_view_is_found():
    assert "a.html" in leaks("a.md", SECRET, questions=True)


@settings(max_examples=settings().max_examples // 2)
@given(sheets())
def test_no_answer_reaches_students(text):
    assert leaks("sheet.md", text, questions=True) == []


@settings(max_examples=settings().max_examples // 2)
@given(drafts())
def test_no_draft_is_published(draft):
    assert leaks(*draft) == []
