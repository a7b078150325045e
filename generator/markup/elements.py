"""From markdown-it's blocks to the element tree in which Python-Markdown renders the text."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

from markdown.util import AtomicString
from markdown_it.tree import SyntaxTreeNode

from generator import limits
from generator.diagnostics import error, warning
from generator.highlighting import code_block
from generator.markup import answers, dialects, fences, patterns, table_cells, unread_folds, writing_room
from generator.markup.answer_words import names_an_answer
from generator.markup.blocks import opening_text, rows_of
from generator.markup.boxes import CALLOUT_OPENING, Box, box_of, callout_of
from generator.markup.reading import Reading
from generator.markup.slots import Gap, Slot
from generator.markup.source import Passage

# Elements that last only until their text is rendered: what they hold then stands in their parent.
STAND_INS = BARE_TEXT, RAW_HTML, DISPLAYED_MATH = "bare-text", "raw-html", "displayed-math"
WIDE_SPACE = "\u3000"


class ElementBuilder:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.page = reading, reading.blocks.page
        self.builders: dict[str, Callable[[SyntaxTreeNode, Element], None]] = {
            "paragraph": self._paragraph,
            "heading": self._heading,
            "blockquote": self._quote,
            "box": self._box,
            "fence": self._fence,
            "code_block": self._indented_code,
            "math": self._math,
            "math_and_text": self._math_and_text,
            "html_block": self._html,
            "footnote": self._footnote,
            "tr": self._table_row,
        }

    def build(self) -> Element:
        root = Element("div")
        self._add_all(self.reading.blocks.tree.children, root)
        self._add_slot(Gap(self.page.place(len(self.page.rows)), is_block=True), root)
        return root

    def _add_all(self, nodes: list[SyntaxTreeNode], parent: Element) -> None:
        for node in nodes:
            with self.reading.problems.gather():
                self.builders.get(node.type, self._plain_element)(node, parent)

    def _add_slot(self, slot: Slot, parent: Element) -> None:
        SubElement(parent, BARE_TEXT).text = AtomicString(self.reading.slots.add(slot))

    def _add_text(self, text: str, row: int, element: Element) -> None:
        passage = Passage(text, self.page, row)
        if element.tag != RAW_HTML and _is_too_long(text):
            message = f"this paragraph passes the limit of {limits.PARAGRAPH_LENGTH:,} characters"
            raise error(message, passage.place(), "split it with blank lines")
        self.reading.passages[element] = passage
        is_blank_to_fill_in = element.tag in ("th", "td") and not text.strip("?")
        if not is_blank_to_fill_in:
            dialects.check_prose(passage, self.reading)

    def _plain_element(self, node: SyntaxTreeNode, parent: Element) -> None:
        attributes = {name: str(value) for name, value in node.attrs.items()}
        self._add_all(node.children, SubElement(parent, node.tag, attributes))

    def _paragraph(self, node: SyntaxTreeNode, parent: Element) -> None:
        inline = node.children[0]
        self._add_text(inline.content, rows_of(inline).start, SubElement(parent, BARE_TEXT if node.hidden else "p"))

    def _heading(self, node: SyntaxTreeNode, parent: Element) -> None:
        row = rows_of(node).start
        if not node.level:
            self._add_slot(Gap(self.page.place(row), is_block=True, heading_level=int(node.tag[1])), parent)
        self._add_text(node.children[0].content, row, SubElement(parent, node.tag))

    def _html(self, node: SyntaxTreeNode, parent: Element) -> None:
        text = node.content.rstrip("\n")
        # What follows a comment on its line is still Markdown.
        starts_with_comment = text.lstrip().startswith("<!--") and "<" not in text.rpartition("-->")[2]
        self._add_text(text, rows_of(node).start, SubElement(parent, "p" if starts_with_comment else RAW_HTML))

    def _footnote(self, node: SyntaxTreeNode, parent: Element) -> None:
        note = Element("li")
        self._add_all(node.children, note)
        self.reading.footnotes.setdefault(node.content.lower(), note)

    def _table_row(self, node: SyntaxTreeNode, parent: Element) -> None:
        row, element, columns = rows_of(node).start, SubElement(parent, "tr"), len(node.children)
        for cell in node.children:
            alignment = str(cell.attrs.get("style", "")).removeprefix("text-align:")
            target = SubElement(element, cell.tag, {"align": alignment} if alignment else {})
            self._add_text(cell.children[0].content, row, target)
        is_header = node.children[0].tag == "th"
        if not is_header and table_cells.count_cells(table_cells.hidden_in_row(self.page.rows[row], columns)) > columns:
            message = f"this row has more cells than the table's {columns}, and the rest are left out"
            self.reading.problems.append(warning(message, self.page.start_of(row), "write `\\|` for a bar in a cell"))

    def _math(self, node: SyntaxTreeNode, parent: Element) -> None:
        row = rows_of(node).start
        unread_folds.check_verbatim(node, self.reading)
        formula = SubElement(SubElement(parent, "p"), DISPLAYED_MATH)
        self.reading.passages[formula] = Passage(node.content, self.page, row)

    def _math_and_text(self, node: SyntaxTreeNode, parent: Element) -> None:
        self._add_text(node.content, rows_of(node).start, SubElement(parent, "p"))

    def _indented_code(self, node: SyntaxTreeNode, parent: Element) -> None:
        unread_folds.check_verbatim(node, self.reading)
        self._add_code(node, node.content.removesuffix("\n"), "", parent)

    def _fence(self, node: SyntaxTreeNode, parent: Element) -> None:
        language = fences.language_of(node)
        if language == "math":
            self._math(node, parent)
        elif language == "puzzle":
            self._add_slot(Gap(self.page.place(rows_of(node).start), is_block=True), parent)
            self._add_slot(fences.puzzle_block(node, self.page), parent)
        else:
            unread_folds.check_verbatim(node, self.reading)
            dialects.check_fence(language, node.info, self.page.start_of(rows_of(node).start), self.reading)
            self._add_code(node, fences.typed_text(node, self.page), language, parent)

    def _add_code(self, node: SyntaxTreeNode, code: str, language: str, parent: Element) -> None:
        self._add_slot(Slot(self.page.place(rows_of(node).start), code_block(code, language), is_block=True), parent)

    def _quote(self, node: SyntaxTreeNode, parent: Element) -> None:
        first = opening_text(node)
        opening = first and CALLOUT_OPENING.match(first.content)
        if not first or not opening:
            self._plain_element(node, parent)
            return
        box = callout_of(opening, self.page.start_of(rows_of(node).start))
        if (frame := self._frame(box, node, parent)) is not None:
            below_title = first.content[opening.end() :].lstrip(" \t")
            self._add_text(below_title, rows_of(first).start + 1, SubElement(frame, "p"))
            self._add_all(node.children[1:], frame)

    def _box(self, node: SyntaxTreeNode, parent: Element) -> None:
        rows = rows_of(node)
        box = box_of(node.content, self.page.start_of(rows.start))
        if not node.children and (box.is_fold or names_an_answer(box.first_line)):
            below = next((row for row in self.page.rows[rows.stop : rows.stop + 2] if row.strip()), "")
            spaces = "ordinary spaces, not full-width ones" if below.lstrip(" \t>").startswith(WIDE_SPACE) else "spaces"
            raise error(
                f"this `{box.name}` block is empty", self.page.start_of(rows.start), f"indent its text by four {spaces}"
            )
        if (frame := self._frame(box, node, parent)) is not None:
            self._add_all(node.children, frame)

    def _frame(self, box: Box, node: SyntaxTreeNode, parent: Element) -> Element | None:
        """The box's element, with its title. None if it is withheld, and then an answer leaves room to write."""
        if self.reading.for_students and answers.withhold_if_answer(box, node, self.reading):
            usual = writing_room.USUAL_LINES if names_an_answer(box.first_line) else 0
            lines = usual if box.lines is None else box.lines
            if lines:
                self._add_slot(writing_room.ruled(lines, self.page.start_of(rows_of(node).start)), parent)
            return None
        if box.is_fold:
            frame = SubElement(parent, "details", {"class": box.name} | ({"open": ""} if box.is_open else {}))
            title = SubElement(frame, "summary")
        else:
            frame = SubElement(parent, "div", {"class": f"admonition {box.name}"})
            title = SubElement(frame, "p", {"class": "admonition-title"})
        self._add_text(box.title, rows_of(node).start, title)
        return frame


def _is_too_long(text: str) -> bool:
    """A comment may be of any length, since whole sections are commented out."""
    return (
        len(text) > limits.PARAGRAPH_LENGTH
        and len(re.sub(patterns.COMMENT, "", text, flags=re.DOTALL)) > limits.PARAGRAPH_LENGTH
    )
