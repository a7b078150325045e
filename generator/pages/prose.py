"""From scanned Markdown and its filled slots to a page's HTML, with anchors on its headings and its links rewritten."""

import posixpath
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from html import escape, unescape
from urllib.parse import quote, unquote

from generator.anchors import Anchors, slug
from generator.diagnostics import error
from generator.language import _
from generator.pages import markup
from generator.pages.outline import SLOT, Outline, Slot
from generator.project import Settings

PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)
HEADING = re.compile(r"<h([1-6])((?: [^>]*)?)>(.*?)</h\1>", re.DOTALL)
OWN_ANCHOR = re.compile(r"\s*\{#([\w-]+)\}\s*$")
ADDRESS = re.compile(r'(\s(?:href|src)=")([^"]*)"')
ID = re.compile(r"""\sid=["']([^"']*)""")
EXTERNAL = re.compile(r"[A-Za-z][\w+.-]*:|//")
TASK = re.compile(r"<li>(\s*<p>)?\[([ xX])\] ")


@dataclass
class Prose:
    """The author's own HTML. Trusted slots are still tokens in it."""

    html: str
    anchors: Anchors
    links: list[tuple[str, str, str]]  # as written, the path within the site, the anchor


def render_prose(text: str, outline: Outline, path: str, settings: Settings, taken: set[str]) -> Prose:
    def slot_of(token: re.Match[str]) -> Slot:
        # A character reference can spell a token too.
        return outline.slots[int(token[1])] if len(token[1]) < 9 and int(token[1]) < len(outline.slots) else Slot()

    def untrusted(token: re.Match[str]) -> str:
        return token[0] if slot_of(token).trusted else SLOT.sub(untrusted, slot_of(token).html)

    html = SLOT.sub(untrusted, PARAGRAPH.sub(lambda found: _unwrapped(found, slot_of), markup.convert(text)))
    html = html if settings.unsafe_html else markup.sanitised(html)
    prose, root = Prose("", Anchors(taken), []), settings.url if path == "404.html" else ""

    def in_attribute(token: re.Match[str]) -> str:
        if (text := slot_of(token).text) is None:
            raise error(
                "a figure cannot stand inside a tag, a link's address or an image's text",
                slot_of(token).place,
                "move it out",
            )
        return text

    pieces = markup.ANY_TAG.split(html)
    for n in range(1, len(pieces), 2):
        if "=" in pieces[n]:
            pieces[n] = ADDRESS.sub(
                lambda found: _relinked(found, path, prose, root), SLOT.sub(in_attribute, pieces[n])
            )
            prose.anchors.update(map(unescape, ID.findall(pieces[n])))
    html = (
        "".join(pieces)
        .replace("<table>", '<div class="scroll" tabindex="0"><table>')
        .replace("</table>", "</table></div>")
    )
    html = TASK.sub(_task, re.sub(r"<p>\s*</p>", "", html))
    prose.html = HEADING.sub(lambda found: _anchored(found, prose.anchors, slot_of), html)
    return prose


def filled(html: str, outline: Outline, part: Callable[[Slot], str] = lambda slot: slot.html) -> str:
    slots = {str(n): slot for n, slot in enumerate(outline.slots) if slot.trusted}
    return SLOT.sub(lambda token: part(slots[token[1]]) if token[1] in slots else "", html)


def _unwrapped(paragraph: re.Match[str], slot_of: Callable[[re.Match[str]], Slot]) -> str:
    """A block cannot stand inside a paragraph, so the paragraph ends before it and goes on after it."""
    first = SLOT.match(paragraph[1])
    if first and slot_of(first).block and not slot_of(first).trusted:
        return paragraph[1]
    split = SLOT.sub(lambda token: f"</p>{token[0]}<p>" if slot_of(token).block else token[0], paragraph[0])
    return re.sub(r"<p>\s*</p>", "", split)


def _task(found: re.Match[str]) -> str:
    done = found[2] != " "
    label = escape(_("done") if done else _("to do"))
    box = f'<input type="checkbox" disabled{" checked" * done} aria-label="{label}">'
    return f'<li class="task">{found[1] or ""}{box} '


def _anchored(heading: re.Match[str], anchors: Anchors, slot_of: Callable[[re.Match[str]], Slot]) -> str:
    level, attributes, inner = heading.groups()
    if ID.search(attributes):
        return heading[0]
    own = OWN_ANCHOR.search(inner)
    name = (
        own[1]
        if own
        else slug(markup.plain_text(SLOT.sub(lambda token: slot_of(token).text or "", inner))) or "section"
    )
    return f'<h{level}{attributes} id="{anchors.claim(name)}">{inner[: own.start()] if own else inner}</h{level}>'


def _relinked(found: re.Match[str], page: str, prose: Prose, root: str) -> str:
    """A link to a `.md` file leads to its page, and every local link is relative, so the site works anywhere."""
    written = unescape(found[2]).strip()
    if EXTERNAL.match(written) or not written:
        return found[0]
    address, _hash, anchor = written.partition("#")
    address, mark, query = address.partition("?")
    folder, anchor = posixpath.dirname(page), unicodedata.normalize("NFC", unquote(anchor))
    if not address:
        prose.links.append((written, page, anchor))
        return found[0]
    address = unicodedata.normalize("NFC", unquote(address)).replace("\\", "/")
    target = posixpath.normpath(posixpath.join("" if address.startswith("/") else folder, address.lstrip("/") or "."))
    if address.endswith("/") or posixpath.basename(address) in (".", ".."):
        target = posixpath.normpath(posixpath.join(target, "index.html"))
    target = re.sub(r"\.md$", ".html", target, flags=re.IGNORECASE)
    prose.links.append((written, target, anchor))
    if target.startswith("../"):
        return found[0]
    relative = posixpath.relpath(f"/{target}", f"/{folder}")
    return f'{found[1]}{escape(root + quote(relative) + mark + query + (f"#{anchor}" if anchor else ""))}"'
