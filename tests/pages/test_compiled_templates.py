import sys

import pytest
from jinja2 import DictLoader, Environment

from generator.pages import compiled_templates
from generator.pages.compiled_templates import CompiledTemplates
from generator.pages.theme import Theme


@pytest.fixture
def package(tmp_path, monkeypatch):
    (tmp_path / "__pycache__").mkdir()
    (tmp_path / "options.py").write_text("", "utf-8")
    monkeypatch.setattr(compiled_templates, "PACKAGE", tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    return tmp_path


def rendered(package, source, **options):
    cache = CompiledTemplates(package / "options.py")
    return Environment(loader=DictLoader({"t": source}), bytecode_cache=cache, **options).get_template("t").render()


def test_a_template_is_compiled_again_only_when_it_or_the_options_change(package):
    assert rendered(package, "{{ '<' }}") == "<"
    assert rendered(package, "{{ '<' }}", autoescape=True) == "<"
    (package / "options.py").write_text("autoescape = True", "utf-8")
    assert rendered(package, "{{ '<' }}", autoescape=True) == "&lt;"
    assert rendered(package, "{{ '>' }}", autoescape=True) == "&gt;"


def test_a_package_that_cannot_be_written_still_renders(package):
    (package / "__pycache__").rmdir()
    assert rendered(package, "{{ 1 + 1 }}") == "2"


def test_nothing_of_a_site_s_own_is_kept_or_run_outside_the_sandbox(package, tmp_path):
    own = tmp_path / "templates"
    (own / "static").mkdir(parents=True)
    before_it_appeared = Theme(own)
    (own / "figures").mkdir()
    (own / "figures/source.html").write_text("own", "utf-8")
    assert Theme(own).render("figures/source.html") == "own"
    assert list((package / "__pycache__").iterdir()) == []
    assert before_it_appeared.environment.get_template("figures/source.html").filename != str(
        own / "figures/source.html"
    )
