import json
import re
import shlex
import shutil
import subprocess

from pypdf import PdfReader

from generator.export.latex import escaped
from helpers import JUGS, ROOT, fenced, run

NAMES = ["a_b & c", "50% #1", "\\input{x} ~^", "[x] <y> | $z$", "*año--¿sí?`", "α → β", "x" * 70]
AWKWARD = f"""kind: rules
state: {{k: 0}}
let: {{names: {json.dumps(NAMES, ensure_ascii=False)}}}
show: "{{names[k]}}"
moves: [{{name: "[go] 100%", if: k < 6, do: k += 1}}]
goal: k == 6
strategies: [bfs]"""
CUPS = "kind: jugs\ncapacities: [16, 9, 7]\nstart: [16, 0, 0]\ngoal: [8, 8, 0]\nstrategies: [bfs]"


def compiled(folder, document):
    """Each page's text, without spaces. Nothing may stick out of the page."""
    (folder / "notes.tex").write_text(document, "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "notes.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="latin-1", check=False)
    assert done.returncode == 0, done.stdout[-2000:]
    assert not re.findall(
        r"Overfull.*\n.*|Missing character.*|pdfTeX warning.*", (folder / "notes.log").read_text("latin-1")
    )
    return ["".join(page.extract_text().split()) for page in PdfReader(folder / "notes.pdf").pages]


def typeset(site, text):
    """With only the packages that the tables say they need."""
    tables = {name: table.decode() for name, table in site.export(text, "tex").items() if name.endswith(".tex")}
    packages = "".join(sorted(set(re.findall(r"(?m)^% +(\\usepackage.*)", "".join(tables.values())))))
    inputs = "".join(f"\\input{{figures/{name}}}" for name in tables)
    return compiled(site.root, f"\\documentclass{{article}}{packages}\\begin{{document}}{inputs}\\end{{document}}")


def test_the_manuals_commands_run_and_its_document_holds_a_tree_and_a_trace(tmp_path, pdflatex, fonts):
    manual = (ROOT / "docs/exporting.md").read_text("utf-8")
    shutil.copytree(ROOT / "content/teaching", tmp_path / "content/teaching")
    for command in re.findall(r"```sh\n(.*?)```", manual, re.DOTALL):
        done = run(*shlex.split(command)[1:], cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, "")
    assert all(list(tmp_path.glob(f"figures/{name}*")) for name in re.findall(r"teaching-slides-[\w.-]+", manual))
    text = "".join(compiled(tmp_path, re.search(r"```latex\n(.*?)```", manual, re.DOTALL)[1]))
    assert all(words in text for words in ("Thesearchtreeof", "onthesolution", "Frontier,nextfirst", "Cafe(8+0=8)"))


def test_an_authors_text_stays_text(site, pdflatex):
    text = "".join(typeset(site, fenced(AWKWARD) + '{{ transitions(caption="100% of A* & B") }}\n\n{{ trace(bfs) }}'))
    shown = "100%ofA*&B", "[go]100%", "50%#1", "\\input{x}", "[x]<y>|$z$", "o--¿s", "α→β", "x" * 70
    assert [each for each in shown if each not in text] == []


def test_a_long_table_repeats_its_headings_on_each_page(site, pdflatex):
    pages = typeset(site, fenced(CUPS + "\nexplain: false") + "{{ trace(bfs) }}")
    assert len(pages) > 1 and all("StepTaken" in page for page in pages)
    assert "31880" in pages[-1]


def test_a_wide_table_is_cut_and_loses_no_column(site, pdflatex):
    text = fenced("kind: jugs\ncapacities: [2, 3, 1]\ngoal: 2\nexplain: false") + "{{ transitions() }}"
    headings = ["".join(each.text.split()) for each in site.page(text).iterfind(".//thead//th")]
    printed = "".join(typeset(site, text)).replace("ﬁ", "fi")
    assert len(headings) == 14 and all(heading in printed for heading in headings)
    assert "(2/2)" in printed


def test_every_other_table_compiles(site, pdflatex):
    calls = (
        "comparison()",
        "routes()",
        "sweep(goal=[1, 2])",
        "trace(bfs, blank=true)",
        "transitions(blank=true)",
        "tree(ids)",
    )
    text = (
        "---\nlang: es\n---\n"
        + fenced(JUGS + "strategies: [bfs, ids]")
        + "\n\n".join(f"{{{{ {each} }}}}" for each in calls)
    )
    assert typeset(site, text)
    assert len(list(site.root.glob("figures/*.tex"))) == len(calls)


def test_a_table_that_pdflatex_cannot_set_says_so(site):
    table = site.export("---\nlang: ja\n---\n" + fenced(CUPS) + "{{ comparison() }}", "tex")["page-p1-comparison.tex"]
    assert b"%   \\usepackage{luatexja}\n% Compile with LuaLaTeX" in table


def test_a_table_that_is_cut_short_brings_its_csv(site):
    files = site.export(
        fenced("kind: hanoi\ndiscs: 5\nstrategies: [bfs]") + "{{ trace(bfs) }}\n\n{{ comparison() }}", "tex"
    )
    assert [name for name in files if name.endswith(".csv")] == ["page-p1-trace-bfs.csv"]
    assert files["page-p1-trace-bfs.csv"].count(b"\n") > 200


def test_plain_words_are_left_easy_to_edit():
    assert escaped("Depth-first, isn't it? A* -- no") == "Depth-first, isn't it? A* {-}{-} no"
