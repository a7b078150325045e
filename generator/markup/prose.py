"""Python-Markdown, with markdown-it's blocks and our extensions: from a page's text to its HTML."""

import re
from collections.abc import Callable, Iterable
from typing import Self
from xml.etree.ElementTree import Element, ElementTree

from markdown import Markdown, util
from markdown.blockparser import BlockParser
from markdown.extensions import Extension
from markdown.postprocessors import RawHtmlPostprocessor
from markdown.treeprocessors import InlineProcessor, Treeprocessor, UnescapeTreeprocessor
from msgspec import Struct, field

from generator import limits
from generator.addresses import Link, Location
from generator.anchors import Anchors
from generator.diagnostics import error
from generator.markup import finishing, html_answers, raw_html, trees
from generator.markup.elements import DISPLAYED_MATH, RAW_HTML, STAND_INS, ElementBuilder
from generator.markup.footnotes import add_footnotes
from generator.markup.inline import MAY_HAVE_MARKS, Emphasis, Marks
from generator.markup.links import rewrite_links
from generator.markup.reading import Reading
from generator.markup.slots import Heading, Slot
from generator.markup.source import Passage
from generator.markup.spans import Spans

# Given the slots that readers will see, in the order of the page. Returns the ids that it has used in them.
FillSlots = Callable[[list[Slot]], Iterable[str]]


class Prose(Struct):
    html: str = ""
    title: str = ""  # as given, or else the first heading
    title_anchor: str = ""  # if the title was a heading, which `html` then leaves to the template
    first_paragraph: str = ""
    text: str = ""  # all of it, plain
    headings: list[Heading] = []
    anchors: Anchors = field(default_factory=Anchors)
    links: list[Link] = []


def render_prose(reading: Reading, title: str, location: Location, fill_slots: FillSlots) -> Prose:
    extension = PageExtension(reading, Prose(title=title), location, fill_slots)
    markdown = _BareMarkdown(extensions=[extension])
    markdown.serializer, markdown.stripTopLevelTags = trees.inner_html, False
    html = markdown.convert(reading.blocks.page.text)
    extension.prose.html = reading.slots.filled(html, _html_of)
    return extension.prose


def _html_of(slot: Slot) -> str:
    return f"{slot.html}\n" if slot.is_block and slot.html else slot.html


class _BareMarkdown(Markdown):
    """Has only the steps that an extension gives it."""

    def build_parser(self) -> Self:
        self.preprocessors, self.postprocessors = util.Registry(), util.Registry()
        self.inlinePatterns, self.treeprocessors = util.Registry(), util.Registry()
        return self


class _Blocks(BlockParser):
    def __init__(self, md: Markdown, reading: Reading) -> None:
        super().__init__(md)
        self.reading = reading

    def parseDocument(self, lines: Iterable[str]) -> ElementTree:
        return ElementTree(ElementBuilder(self.reading).build())


class _Step(Treeprocessor):
    def __init__(self, change: Callable[[Element], None]) -> None:
        self.change = change

    def run(self, root: Element) -> None:
        self.change(root)


class PageExtension(Extension):
    def __init__(self, reading: Reading, prose: Prose, location: Location, fill_slots: FillSlots) -> None:
        self.reading, self.prose, self.location, self.fill_slots = reading, prose, location, fill_slots
        self.slots = reading.slots

    def extendMarkdown(self, md: Markdown) -> None:
        self.md, self.marks, self.emphasis = md, Marks(md), Emphasis(md)
        md.parser = _Blocks(md, self.reading)
        md.inlinePatterns.register(self.marks, "marks", 2)
        md.inlinePatterns.register(self.emphasis, "emphasis", 1)
        steps = [self._text, self._html, self._footnotes, self._slots, self._links, self._finish, self._describe]
        for position, step in enumerate(steps):
            md.treeprocessors.register(_Step(step), step.__name__, len(steps) - position)

    def _text(self, root: Element) -> None:
        for element, passage in self.reading.passages.items():
            with self.reading.problems.gather():
                if element.tag == RAW_HTML:
                    element.text = self.md.htmlStash.store(Spans(passage, self.reading).html_block() + "\n")
                elif element.tag == DISPLAYED_MATH:
                    place = passage.page.start_of(passage.first_row)
                    element.text = self.slots.add(self.reading.typesetter.slot(passage.text, place, is_displayed=True))
                elif MAY_HAVE_MARKS.search(passage.text):
                    self._running_text(element, passage)
                else:
                    element.text = passage.text
        for fragment in (root, *self.reading.footnotes.values()):
            _describe_images(fragment)
            UnescapeTreeprocessor(self.md).run(fragment)
            trees.replace_all(fragment, lambda element: element.tag in STAND_INS, trees.pieces_of)

    def _running_text(self, element: Element, passage: Passage) -> None:
        element.text, holder = passage.text, Element("div")
        holder.append(element)
        self.marks.start(Spans(passage, self.reading))
        try:
            InlineProcessor(self.md).run(holder)
            is_too_deep = trees.depth(element) > limits.NESTING
        except RecursionError:
            is_too_deep = True
        if is_too_deep:
            trees.set_pieces(element, [])
            self.emphasis.reset()
            raise error(f"emphasis nests past the limit of {limits.NESTING} levels here", passage.place(), "flatten it")

    def _html(self, root: Element) -> None:
        """Typed tags become elements like the rest, so that every later step sees them."""
        if not self.md.htmlStash.html_counter:
            return
        for fragment in (root, *self.reading.footnotes.values()):
            html = RawHtmlPostprocessor(self.md).run(trees.inner_html(fragment))
            trees.set_pieces(fragment, trees.pieces_of(raw_html.parsed(html, self.reading.unsafe_html)))
            if self.reading.for_students:
                with self.reading.problems.gather():
                    html_answers.withhold_html(fragment, self.reading)

    def _footnotes(self, root: Element) -> None:
        add_footnotes(root, self.reading.footnotes)

    def _slots(self, root: Element) -> None:
        present = dict.fromkeys([*self.slots.within(trees.all_text(root)), *self.reading.withheld_slots])
        self.prose.anchors.update(self.fill_slots(sorted(present, key=lambda slot: slot.place)))
        with self.reading.problems.gather():
            finishing.fill_attributes(root, self.slots)

    def _links(self, root: Element) -> None:
        self.prose.links = rewrite_links(root, self.location, self.reading.unsafe_html, self.reading.problems)

    def _finish(self, root: Element) -> None:
        finishing.split_paragraphs(root, self.slots)
        finishing.add_checkboxes(root)
        finishing.let_tables_scroll(root)
        finishing.add_anchors(root, self.slots, self.prose.anchors)
        finishing.break_lines(root)

    def _describe(self, root: Element) -> None:
        prose, slots = self.prose, self.slots
        prose.title = slots.as_text(prose.title)
        first = next((element for element in root.iter() if element.tag in finishing.HEADINGS), None)
        if first is not None:
            prose.title = prose.title or finishing.words(first, slots)
            if first.tag == "h1" and finishing.words(first, slots) == prose.title:
                prose.title_anchor = first.attrib["id"]
                trees.replace_all(root, lambda element: element is first, lambda _title: [])
        paragraphs = (finishing.words(element, slots) for element in root.iter("p") if not element.attrib)
        prose.first_paragraph = next(filter(None, paragraphs), "")
        prose.text = finishing.words(root, slots)
        prose.headings = list(finishing.headings(root, slots))


def _describe_images(root: Element) -> None:
    """An image's text has been rendered like a link's. Its plain words are the description."""
    for image in reversed(list(root.iter("img"))):
        for inner in image.iterfind(".//img"):
            inner.text = inner.get("alt")
        image.set("alt", re.sub(util.HTML_PLACEHOLDER_RE, "", "".join(image.itertext())))
        trees.set_pieces(image, [])
