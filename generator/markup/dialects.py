"""Names the syntax of other tools that we do not read, and says what to write in its place."""

import re
from typing import NamedTuple

from generator.diagnostics import Diagnostic, Place, warning
from generator.markup import patterns, unread_folds
from generator.markup.answer_words import names_an_answer
from generator.markup.reading import Reading
from generator.markup.source import Passage


class Dialect(NamedTuple):
    pattern: str
    name: str
    instead: str
    may_hide: bool = False  # its own tool keeps the text from view, so it may hold an answer


BOX = "write `!!! note` for a box or `??? hint` for a fold, and indent its text"
DIALECTS = (
    Dialect(
        r"\{%-?\s*highlight\b(?s:.{0,500}?)%\}", "Jekyll's `highlight` tag", "write a fenced block, as in ```python"
    ),
    Dialect(
        r"\{%-?\s*(?:post_url|link)\b(?s:.{0,500}?)%\}",
        "Jekyll's link tag",
        "link to the file, as in `[text](post.md)`",
    ),
    Dialect(
        r"\{%-?\s*raw\b(?s:.{0,500}?)%\}", "Liquid's `raw` tag", "remove it; code is shown as typed, and so is `\\{{`"
    ),
    Dialect(
        r"\{%-?\s*(?!end)[a-z](?s:.{0,500}?)%\}", "a Liquid or Jinja tag", "write out its result in Markdown", True
    ),
    Dialect(r"\{:[ .#:a-z][^{}\n]*\}|(?<=\))\{ ?[.a-z][^{}\n]*[=.][^{}\n]*\}", "an attribute list", "use HTML", True),
    Dialect(r"!\[\[[^\[\]\n]+\]\]", "an Obsidian embed", "write `![a description](picture.png)`"),
    Dialect(r"(?<!!)\[\[(?=[^\[\]\n,]*[^\W\d])[^\[\]\n]+\]\](?![(\[])", "a wiki link", "write `[text](page.md)`"),
    Dialect(r"(?<![\w%])%%(?!%)(?s:.*?%%|\s.*)", "an Obsidian comment", "write `<!-- a comment -->`", True),
    Dialect(r"(?<![\w=])==[^\s=][^=\n]*(?<!\s)==(?![\w=])", "Obsidian's highlighting", "write `<mark>text</mark>`"),
    Dialect(r"(?<=[\w.])\^\[[^\]\n]* [^\]\n]*\]", "an inline footnote", "write `[^1]`, and `[^1]: the note` below"),
    Dialect(r"""^ *===[+!]* +["“].*""", "a MkDocs tab", "write a heading or a fold for each tab", True),
    Dialect(r"^ */// +[a-z].*", "a MkDocs block", BOX, True),
    Dialect(r"^ *-+8<-+.*", "a MkDocs snippet", "paste the text in"),
    Dialect(r"^ *\*\[[^\]\n]+\]:.*", "a MkDocs abbreviation", 'write `<abbr title="…">…</abbr>`'),
    Dialect(r"^(?:\[TOC\]|\[\[_?(?:toc|TOC)_?\]\])$", "a mark for the contents", "remove it; pages list their own"),
    Dialect(r"^ *[:：]{3,} *[\w{].*", "a Zenn, Docusaurus or Pandoc block", BOX, True),
    Dialect(r"^@\[[a-z]+\]\(", "a Zenn embed", "write a link, or an `<iframe>` with `unsafe_html = true`"),
    Dialect(r"(?<=\S) =\d*x\d*\)", "Zenn's size for a picture", 'write `<img src="…" alt="…" width="250">`'),
    Dialect(
        r"(?<![\w|])\|\|[^\s|][^|\n]*(?<!\s)\|\|(?<=\w{2}\|\|)|(?:^|>)![^\n]{1,300}?!<",
        "a spoiler",
        "write `??? answer`",
        True,
    ),
    Dialect(r"<! ?[—–]|<! --|<!-(?!-)", "a comment with the wrong dashes", "write `<!-- a comment -->`", True),
    Dialect(
        r"^ *\[(?://|comment)\]: *(?:#|<>)", "a link definition used as a comment", "write `<!-- a comment -->`", True
    ),
    Dialect(r"\\(?:eq)?ref\{", "MathJax's reference outside math", "put it between dollar signs"),
    Dialect(
        r"(?<![\d$])(?<!\d )\$ [^$\n]*[\\^_=+][^$\n]* \$", "math with spaces by its dollar signs", "write `$x + y$`"
    ),
)
ANY_DIALECT = re.compile("|".join(f"({each.pattern})" for each in DIALECTS), re.MULTILINE)
# Most text has none of these, and need not be searched further.
SIGNS = re.compile(r"[{%=|?？¿!！¡^@<$\[]|:::|：：：|///")

TEMPLATE_DIALECTS = (
    Dialect(r"\s*[<%]\s*/?(?:rel)?ref\b", "Hugo's `ref` shortcode", "link to the file, as in `[text](post.md)`"),
    Dialect(r"\s*[<%]\s*figure\b", "Hugo's `figure` shortcode", "write `![a description](picture.png)`"),
    Dialect(r"\s*[<%]\s*/?highlight\b", "Hugo's `highlight` shortcode", "write a fenced block, as in ```python"),
    Dialect(r"\s*[<%]", "a Hugo shortcode", "write out its result in Markdown or HTML"),
    Dialect(
        r"\s*site\.(?:base)?url\b|.*\|\s*(?:relative_url|absolute_url|prepend)\b",
        "Jekyll's way to the site's root",
        "start the address with `/`, which works wherever the site is put",
    ),
    Dialect(
        r"\s*(?:site|page|config|include)\.|\s*\.[A-Z]", "a Jekyll, MkDocs or Hugo variable", "write out its value"
    ),
)
DIAGRAM_LANGUAGES = {"mermaid": "Mermaid", "plantuml": "PlantUML", "dataview": "Dataview"}


def check_prose(passage: Passage, reading: Reading) -> None:
    if not SIGNS.search(passage.text):
        return
    prose = patterns.only_prose(passage.text)
    if (offset := unread_folds.offset_of_unread_fold(prose, is_prose=True)) is not None:
        reading.problems.append(unread_folds.unread_fold(passage.place(offset), reading))
    for found in ANY_DIALECT.finditer(patterns.ONE_LIVE_VALUE.sub(lambda value: "\0" * len(value[0]), prose)):
        assert found.lastindex
        dialect = DIALECTS[found.lastindex - 1]
        message, severity = f"this is {dialect.name}, which Puzzlepress does not read and shows as text", "warning"
        if dialect.may_hide and reading.for_students:
            message, severity = f"{message}; it may hold an answer", "error"
        reading.problems.append(Diagnostic.at(passage.place(found.start()), message, dialect.instead, severity))


def check_fence(language: str, info: str, place: Place, reading: Reading) -> None:
    if language in DIAGRAM_LANGUAGES:
        message = f"this is {DIAGRAM_LANGUAGES[language]}, which Puzzlepress does not draw and shows as code"
        reading.problems.append(warning(message, place, "link to a picture of it, or mark the block `text`"))
    elif reading.for_students and names_an_answer(info):
        message = "the students' edition cannot tell whether this block is an answer"
        reading.problems.append(Diagnostic.at(place, message, unread_folds.FOLD_HELP))


def template_syntax(expression: str, place: Place) -> Diagnostic | None:
    """The cause, if a `{{ … }}` that cannot be worked out was written for another tool."""
    for dialect in TEMPLATE_DIALECTS:
        if re.match(dialect.pattern, expression):
            message = f"this is {dialect.name}, and here `{{{{ … }}}}` is a live value"
            return Diagnostic.at(place, message, dialect.instead)
    return None
