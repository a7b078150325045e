"""The libraries that make and clean HTML: Python-Markdown, Pygments, latex2mathml and nh3."""

import re
from functools import cache
from html import unescape
from typing import TYPE_CHECKING

import nh3

from generator import limits
from generator.diagnostics import Place, error

if TYPE_CHECKING:
    from markdown import Markdown

BLOCK_ELEMENTS = frozenset(
    [
        "article",
        "aside",
        "blockquote",
        "center",
        "dd",
        "details",
        "div",
        "dl",
        "dt",
        "figcaption",
        "figure",
        "footer",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hr",
        "iframe",
        "li",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "tbody",
        "td",
        "tfoot",
        "th",
        "thead",
        "tr",
        "ul",
        "video",
        "form",
        "svg",
    ]
)
SAFE_ELEMENTS = (nh3.ALLOWED_TAGS | {"section", "tfoot"}) - {"area", "map", "data", "nav"}
UNSAFE_ELEMENTS = frozenset(
    [
        "script",
        "style",
        "iframe",
        "object",
        "embed",
        "form",
        "input",
        "button",
        "select",
        "option",
        "textarea",
        "label",
        "canvas",
        "video",
        "audio",
        "source",
        "track",
        "picture",
        "link",
        "meta",
        "noscript",
        "svg",
        "g",
        "path",
        "rect",
        "circle",
        "ellipse",
        "line",
        "polyline",
        "polygon",
        "text",
        "defs",
        "use",
    ]
)
SAFE_ATTRIBUTES = {
    **{tag: set(names) for tag, names in nh3.ALLOWED_ATTRIBUTES.items()},
    "*": {"class", "id", "title", "lang", "dir", "align"},
    "details": {"open"},
    "th": {"align", "colspan", "rowspan", "scope"},
    "td": {"align", "colspan", "rowspan"},
}
MATH_ELEMENTS = {
    "math",
    "mrow",
    "mi",
    "mn",
    "mo",
    "ms",
    "mtext",
    "mspace",
    "msub",
    "msup",
    "msubsup",
    "mfrac",
    "msqrt",
    "mroot",
    "munder",
    "mover",
    "munderover",
    "mtable",
    "mtr",
    "mtd",
    "mstyle",
    "mpadded",
    "mphantom",
    "menclose",
    "mmultiscripts",
    "mprescripts",
}
MATH_ATTRIBUTES = {
    "display",
    "displaystyle",
    "mathvariant",
    "stretchy",
    "fence",
    "form",
    "accent",
    "accentunder",
    "separator",
    "largeop",
    "movablelimits",
    "lspace",
    "rspace",
    "width",
    "height",
    "depth",
    "minsize",
    "maxsize",
    "linethickness",
    "columnalign",
    "columnspacing",
    "rowspacing",
    "scriptlevel",
    "notation",
}
ANY_TAG = re.compile(r"""(<[A-Za-z/](?:[^<>"']|"[^"]*"|'[^']*')*>)""")


def is_element(name: str, unsafe_html: bool) -> bool:
    """Whatever else stands in angle brackets is an author's text, like `<left>`."""
    return name.lower() in SAFE_ELEMENTS or (unsafe_html and name.lower() in UNSAFE_ELEMENTS)


@cache
def _converter() -> "Markdown":
    from markdown import Markdown
    from markdown.extensions import footnotes, sane_lists, tables
    from pymdownx import betterem, saneheaders, tilde

    # Instances, because finding an extension by name reads the metadata of every installed package.
    converter = Markdown(
        extensions=[
            tables.TableExtension(use_align_attribute=True),
            footnotes.FootnoteExtension(BACKLINK_TITLE="↩"),
            sane_lists.SaneListExtension(),
            betterem.BetterEmExtension(),
            saneheaders.SaneHeadersExtension(),
            tilde.DeleteSubExtension(subscript=False),
        ],
        output_format="html",
    )
    converter.preprocessors.deregister("html_block")  # the scanner has taken those out
    return converter


def convert(text: str) -> str:
    return _converter().reset().convert(text)


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(tags=set(SAFE_ELEMENTS), attributes=SAFE_ATTRIBUTES, link_rel=None)


def sanitised(html: str) -> str:
    return _cleaner().clean(html)


def plain_text(html: str) -> str:
    return " ".join(unescape(ANY_TAG.sub("", html)).split())


def math(formula: str, display: bool, place: Place) -> str:
    from latex2mathml.converter import convert as to_mathml

    if len(formula) > limits.MATH_LENGTH or re.search(r"\\(?:def|(?:re)?newcommand|newenvironment)\b", formula):
        raise error(
            f"a formula has a limit of {limits.MATH_LENGTH:,} characters, and defines no macros",
            place,
            "write it out, in parts",
        )
    formula = formula.replace("{aligned}", "{align*}")  # latex2mathml knows only the second
    try:
        mathml = to_mathml(formula, display="block" if display else "inline")
    except Exception as failure:  # its errors share no base class, and some are Python's own
        help = "check its braces, or write `\\$` for a dollar sign"
        raise error(f"cannot read this formula ({type(failure).__name__})", place, help) from None
    known = "|".join(MATH_ELEMENTS)
    mathml = re.sub(rf"<(?!/?(?:{known})[ />])", "&lt;", mathml)  # latex2mathml leaves `\\text{<a>}` unescaped
    return nh3.clean(mathml, tags=MATH_ELEMENTS, attributes={"*": MATH_ATTRIBUTES})
