import re

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from generator.kinds.shared.drawing import text_width
from helpers import JUGS, ROOT, fenced, parse, words


def messages_in_use():
    found = [
        *extract_from_dir(ROOT / "generator"),
        *extract_from_dir(ROOT / "templates", [("**.html", "jinja2.ext:babel_extract")]),
    ]
    return {message if isinstance(message, str) else message[0] for _file, _line, message, *_rest in found}


@pytest.mark.parametrize("catalogue", sorted((ROOT / "templates/locales").glob("*.po")), ids=lambda path: path.stem)
def test_a_catalogue_has_every_message_and_no_other(catalogue):
    with catalogue.open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert {message.id[0] if message.pluralizable else message.id for message in messages} == messages_in_use()
    for message in messages:
        for form in message.string if message.pluralizable else [message.string]:
            assert form
            assert set(re.findall(r"%\(\w+\)s", form)) == set(re.findall(r"%\(\w+\)s", str(message.id)))


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("es", ["La mejor solución lleva 6 movimientos", "llenar 5", "[16.000,5]"]),
        ("ja", ["最善の解は6手で", "5を満たす", "[16,000.5]"]),
    ],
)
def test_generated_words_and_numbers_follow_the_language(site, lang, expected):
    html = site.html(f"---\nlang: {lang}\n---\n[{{{{ space.states * 1000 + 0.5 }}}}]" + fenced(JUGS))
    comments = re.findall(r'<span class="c1">([^<]*)', html)
    text = " ".join([words(parse(re.sub(r"(?s)<pre.*?</pre>", "", html))), *comments])
    assert all(each in text for each in expected)
    assert not re.search(r"\b(the|moves|search|node)\b", text)


def test_adding_a_language_is_adding_one_file(site):
    site.write("site.toml", 'lang = "de"')
    assert "no catalogue for `de`" in site.problems(fenced(JUGS))[0].message
    site.template(
        "locales/de.po",
        'msgid ""\nmsgstr "Content-Type: text/plain; '
        'charset=utf-8\\n"\n\nmsgid "fill %(jug)s"\nmsgstr "%(jug)s füllen"\n',
    )
    assert "5 füllen" in site.html(fenced(JUGS), strict=True)
    site.template("locales/de.po", '\nmsgid "fill %(jug)s"\nmsgstr "%(krug)s füllen"\n')
    (problem,) = site.try_build().problems
    assert (problem.path[-5:], problem.line) == ("de.po", 2)


def test_translations_link_to_each_other(site):
    site.write("a.md", "# A")
    site.write("ja/a.md", "---\nlang: ja\ntranslation_of: ../a.md\n---\n# あ")
    site.build(strict=True)
    assert '<a href="ja/a.html" lang="ja" hreflang="ja">日本語</a>' in site.read("a.html")
    assert '<a href="../a.html" lang="en" hreflang="en">English</a>' in site.read("ja/a.html")


def test_wide_characters_get_wide_boxes():
    assert text_width("東京駅") >= 36 > text_width("abc")


@pytest.mark.parametrize(
    ("typed", "code", "file"),
    [
        ("zh-CN", "zh-CN", "zh-CN"),
        ("zh_cn", "zh-CN", "zh_CN"),
        ("zh-hant-tw", "zh-Hant-TW", "zh-Hant"),
        ("pt-BR", "pt-BR", "pt"),
    ],
)
def test_a_language_may_have_a_script_and_a_region(site, typed, code, file):
    site.template(f"locales/{file}.po", 'msgid "Search"\nmsgstr "Find it"\n')
    site.html(f"---\nlang: {typed}\ndate: 2027-01-31\n---\n", strict=True)
    assert f'<html lang="{code}">' in site.read("page.html")
    assert "Find it" in site.read("page.html")


def test_a_number_in_a_template_follows_each_page_s_language(site):
    site.template("page.html", "{{ 12345 | number }}")
    for lang in ("en", "es"):
        site.write(f"{lang}.md", f"---\nlang: {lang}\n---\nText.")
    site.build()
    assert [site.read(f"{lang}.html") for lang in ("en", "es")] == ["12,345", "12.345"]
