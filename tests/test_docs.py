"""The manual's examples work, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys

import pytest
import yaml

from generator import kinds
from generator.anchors import slug
from generator.cli import build_site
from generator.search.methods import METHODS
from helpers import ROOT, run

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(doc, *languages):
    found = re.findall(r"^(`{3,})(\w+)\n(.*?)^\1$", doc.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [(language, text) for _fence, language, text in found if language in languages]


@pytest.mark.parametrize("doc", [doc for doc in DOCS if examples(doc, "puzzle", "markdown")], ids=lambda doc: doc.name)
def test_pages_and_puzzles_build(site, doc):
    shown = examples(doc, "puzzle", "markdown")
    for name, text in re.findall(r"^`(\w+\.\w+)`.*:\n\n```text\n([^`]*)```", doc.read_text("utf-8"), re.MULTILINE):
        site.write(name, text)
    for number, (language, text) in enumerate(shown):
        site.write(
            f"{number}.md", text if language == "markdown" else f"```puzzle\n{text}```\n{{{{ check(best.solvable) }}}}"
        )
    assert site.build(strict=True).pages == len(shown)


def test_the_walk_through_can_be_followed(tmp_path):
    for language, text in examples(ROOT / "docs/first-site.md", "sh", "markdown", "toml"):
        if language == "sh":
            assert run(*shlex.split(text)[1:], cwd=tmp_path).returncode == 0
        else:
            (tmp_path / "content" / ("site.toml" if language == "toml" else "two-jugs.md")).write_text(text, "utf-8")
    assert "It takes 6 moves" in (tmp_path / "site/two-jugs.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["commands", "methods"])
def test_commands_run(name):
    for _language, text in examples(ROOT / f"docs/{name}.md", "sh"):
        done = run(*shlex.split(text)[1:], cwd=ROOT)
        assert done.returncode == 0
        if "--program" in text:
            printed = subprocess.run([sys.executable, "-"], input=done.stdout, capture_output=True, encoding="utf-8")
            assert f"`{printed.stdout.splitlines()[-1]}`" in (ROOT / f"docs/{name}.md").read_text("utf-8")
        else:
            assert "astar" in done.stdout or "exhaustive" in done.stdout


def test_the_pages_workflow_uploads_all_that_its_build_writes(site):
    ((_language, text),) = examples(ROOT / "docs/publishing.md", "yaml")
    steps = yaml.safe_load(text)["jobs"]["publish"]["steps"]
    (command,) = (step["run"] for step in steps if step.get("run", "").startswith("build-site"))
    (upload,) = (step["with"] for step in steps if "upload-pages-artifact" in step.get("uses", ""))
    site.write("page.md", "Text.")
    site.write(".well-known/security.txt", "Contact: nobody")
    assert run(*shlex.split(command)[1:], cwd=site.root).returncode == 0
    assert (site.root / upload["path"] / ".well-known/security.txt").is_file()
    assert upload["include-hidden-files"] is True


def test_the_theme_examples_work(site):
    for language, text in examples(ROOT / "docs/themes.md", "css", "jinja"):
        site.template("static/custom.css" if language == "css" else "page.html", text)
    assert "“page” is part of Puzzles." in site.html("text")
    assert "--accent" in site.read("puzzlepress/custom.css")


def test_every_kind_is_documented():
    manual = "".join((ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("kinds", "constraints"))
    assert sorted(re.findall(r"^## `(\w+)`", manual, re.MULTILINE)) == sorted(kinds.NAMES)


def undocumented(names, pattern, *pages):
    manual = "".join((ROOT / f"docs/{page}.md").read_text("utf-8") for page in pages)
    assert names
    return [name for name in names if pattern.format(name) not in manual]


def test_every_figure_is_documented():
    files = (ROOT / "generator/figures").rglob("*.py")
    figures = {file.stem for file in files if "\nFIGURE = " in file.read_text("utf-8")}
    assert undocumented(figures, "| `{}(", "figures", "constraints") == []


def test_every_method_and_setting_is_documented():
    assert undocumented(METHODS, "`{}`", "methods") == []
    assert undocumented({name for each in METHODS.values() for name in each.settings}, "\n| `{}` |", "methods") == []


def test_every_option_is_documented():
    commands = [build_site, *build_site.commands.values()]
    options = {name for command in commands for each in command.params for name in each.opts if name.startswith("--")}
    assert undocumented(options, "{}", "commands") == []


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links(doc):
    prose = re.sub(r"^(`{3,}).*?^\1$", "", doc.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    prose = re.sub("`[^`\n]*`", "", prose)
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = doc.parent / path if path else doc
        if not target.exists() or (
            anchor and anchor not in map(slug, re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE))
        ):
            broken.append((path, anchor))
    assert broken == []
