"""Within a run of prose: finds live values and math, drops comments, and keeps stray angle brackets as text."""

import re
from html import escape

from generator import limits
from generator.diagnostics import Place, error
from generator.pages import markup
from generator.pages.outline import Event, Line, Outline, Slot

SPECIAL = re.compile(
    r"""
    (?P<code>(?<!`)(?P<ticks>`{1,20})(?!`).{1,5000}?(?<!`)(?P=ticks)(?!`))
    | <(?P<verbatim>code|pre)(?:\ class="[^"]*")?>(?:(?!<!--).){0,5000}?</(?P=verbatim)>
    | (?P<comment><!--)
    | \$\$(?P<display>[^$]{1,20000}?)\$\$ | ^\\\[(?P<bracketed>(?:(?!\\\]).){1,20000})\\\]$
    | \$`(?P<ticked>[^`]{1,20000})`\$ | \\\((?P<rounded>.{1,5000}?)\\\)
    | (?<![0-9A-Za-z$])\$(?![\s$])(?P<inline>(?:(?!<!--)[^$\\`\#]|\\.){1,20000}+)(?<![\s/])\$(?!\d)
    | (?P<escaped>\\[!-/:-@\[-`{-~\n])
    | \{\{(?:(?P<expression>(?:"[^"\n]*"|'[^'\n]*'|[^}]|\}(?!\})){0,10000}+)\}\})?
    | <(?:(?:https?|ftp|mailto):[^\s<>]+|[\w.+-]+@[\w-]+\.[\w.-]+)>
    | (?:(?<=\]\()|(?<=\]:\ ))(?:<(?!!--)[^<>\n]*>|[^\s(){<`]+)
    | (?<![^\s(])(?P<address>https?://[^\s<>{}\]]*[\w/=])(?![^\[\n]*\])
    | (?P<citation>\[\^[^\]\s{]+\])
    | (?P<angle><)
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
MAYBE_SPECIAL = re.compile(r"[<$\\{\[|]|://")
FORMULAS = ("display", "bracketed", "ticked", "rounded", "inline")
# Any other bare word makes it prose, as in `a<b and c>d`.
BARE_ATTRIBUTES = (
    "open|controls|hidden|defer|async|allowfullscreen|loop|muted|reversed|markdown|alt|download|data-[a-z-]+"
)
ATTRIBUTE = r"""[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'=<>`]+)"""
TAG = re.compile(rf"</?([A-Za-z][A-Za-z0-9]*)(?:\s+(?:{ATTRIBUTE}|{BARE_ATTRIBUTES}))*\s*/?>")
CITATION = re.compile(r"(`+).{1,5000}?\1|\[\^([^\]]+)\]", re.DOTALL)
BRACKET = re.compile(r"[\[\]()]")


def open_comment(text: str) -> bool:
    """Whether the text ends inside a comment."""
    position = 0
    while "<!--" in text and (found := SPECIAL.search(text, position)):
        position = found.end()
        if found["comment"] and (position := text.find("-->", position)) < 0:
            return True
    return False


def scan_inline(lines: list[Line], outline: Outline, unsafe_html: bool, in_table: bool) -> str:
    text, parts, position = "\n".join(line.text for line in lines), list[str](), 0
    if not MAYBE_SPECIAL.search(text):
        return text

    def place(offset: int) -> Place:
        row = text.count("\n", 0, offset)
        return Place(lines[row].number, lines[row].column + offset - text.rfind("\n", 0, offset))

    while found := SPECIAL.search(text, position):
        parts.append(text[position : found.start()])
        position = found.end()
        if found["comment"]:
            if (position := text.find("-->", position) + 3) < 3:
                raise error("this comment is never closed", place(found.start()), "end it with `-->`")
        elif found["angle"]:
            tag = TAG.match(text, found.start())
            parts.append("<" if tag and markup.is_element(tag[1], unsafe_html) else "&lt;")
        elif found["escaped"]:
            parts.append("<br>\n" if found[0][1] == "\n" else f"&#{ord(found[0][1])};")
        elif in_table and "|" in (found["inline"] or ""):  # two dollar signs in different cells
            parts.append("$")
            position = found.start() + 1
        elif in_table and found["code"]:
            parts.append(found[0].replace("\\|", "|"))
        elif found["address"] or found["citation"]:
            parts.append(f"<{found[0]}>" if found["address"] else found[0].lower())
        elif formula := next(filter(None, found.group(*FORMULAS)), None):
            html = markup.math(formula, bool(found["display"] or found["bracketed"]), place(found.start()))
            parts.append(outline.token(Slot(html, trusted=True, text=escape(formula))))
        elif found[0].startswith("{{"):
            if found["expression"] is None:
                raise error(
                    "this `{{` is never closed", place(found.start()), "end it with `}}`, or write `\\{{` to show it"
                )
            parts.append(outline.note(Event("expression", Slot(place=place(found.start())), found["expression"])))
        else:
            parts.append(found[0])
    parts.append(text[position:])
    _check_brackets(result := "".join(parts), lines[0])
    return result


def _check_brackets(text: str, line: Line) -> None:
    """Markdown searches on from every `[`, which takes for ever when thousands are open."""
    depth = 0
    for bracket in BRACKET.findall(text) if text.count("[") > limits.OPEN_BRACKETS else ():
        depth = depth + 1 if bracket in "[(" else max(0, depth - 1)
        if depth > limits.OPEN_BRACKETS:
            raise error(
                f"this paragraph passes the limit of {limits.OPEN_BRACKETS} open brackets",
                line.place,
                "put it in a code block",
            )
