"""What the students' edition withholds. It fails closed: where it cannot tell what is an answer, it stops."""

import re
import unicodedata
from xml.etree.ElementTree import Element

from markdown_it.tree import SyntaxTreeNode

from generator.diagnostics import Diagnostic, Place, error, is_near_miss
from generator.markup import fences, patterns, trees
from generator.markup.blocks import rows_of
from generator.markup.boxes import Box, name_of
from generator.markup.reading import Reading
from generator.markup.slots import Gap, PuzzleBlock

# In the packaged languages, without accents. Japanese has no spaces, so its words are looked for anywhere.
ANSWER_WORDS = ("answer", "answers", "solution", "solutions", "spoiler", "spoilers")
ANSWER_WORDS_SPANISH = ("respuesta", "respuestas", "solucion", "soluciones", "solucionario")
ANSWER_WORDS_JAPANESE = re.compile(r"答|正解|解法|解説|こたえ|ネタバレ|(?<!\w)解(?![^\W\d])")
# The names of MkDocs, GitHub and Obsidian, and a few that teachers use.
KNOWN_BOXES = {
    *("note", "abstract", "summary", "tldr", "info", "todo", "tip", "hint", "important", "success", "check", "done"),
    *("question", "help", "faq", "warning", "caution", "attention", "failure", "fail", "missing", "danger", "error"),
    *("bug", "example", "quote", "cite", "exercise", "problem", "task", "definition", "theorem"),
}
LIKE_A_FOLD = re.compile(
    # A mark that starts a line, perhaps in bold or after a list's number,
    r"(?m)^[^\w\0\n?？!！]*+(?:\d+[.)][^\w\0\n?？!！]*+)?"
    r"(?P<leading>[?？]{3,}|[?？]{2}(?=[^\w\n]*[^\W\d])|\? \? \?|[!！]{3,})"
    # or one within a line, or a callout's, or HTML's.
    r"|(?<![?？!！])(?P<within>[?？]{2,}+|[!！]{3,}+)|(?P<callout>\[ ?! ?(?=[^\W\d][\w -]{0,40}\](?![(\[])))"
    r"|(?P<html><(?i:details)\b)"
)
FOLD_HELP = "write `??? answer` or `??? hint` on a line of its own, and indent its text by four spaces"
END_OF_DETAILS = "end-of-details"


def names_an_answer(text: str) -> bool:
    """Also with a slip of one letter, as in `anwser`."""
    text = unicodedata.normalize("NFKC", text).casefold()
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return bool(ANSWER_WORDS_JAPANESE.search(text)) or any(map(_is_answer_word, re.findall("[a-z]{5,}", unaccented)))


def _is_answer_word(word: str) -> bool:
    return any(is_near_miss(word, each) for each in (*ANSWER_WORDS, *ANSWER_WORDS_SPANISH))


def withhold_if_answer(box: Box, node: SyntaxTreeNode, reading: Reading) -> bool:
    page = reading.blocks.page
    if not names_an_answer(box.first_line) and (box.name == "hint" or not box.is_fold):
        if box.name not in KNOWN_BOXES:
            raise error(
                f"the students' edition cannot tell whether a `{box.name}` box is an answer",
                page.start_of(rows_of(node).start),
                'write `??? answer` to withhold it, or `!!! note "A title"` to keep it',
            )
        return False
    reading.withheld_blocks += 1
    for inner in node.walk():
        if fences.is_puzzle(inner):
            reading.withhold(fences.puzzle_block(inner, page))
        elif inner.type == "fence":
            _check_closed(inner, reading)
    _check_ends_clearly(node, reading)
    return True


def _check_ends_clearly(answer: SyntaxTreeNode, reading: Reading) -> None:
    """What follows an answer might be more of it, with the indent forgotten."""
    page, above = reading.blocks.page, answer
    while not above.next_sibling and above.parent:
        above = above.parent
    below = above.next_sibling
    if not below or below.type in ("box", "heading", "hr", "list_item", "footnote"):
        return
    row = rows_of(below).start
    typed = page.rows[row].lstrip(" \t>")
    if typed.startswith(("[!", "<!--", "</")):
        return
    last_words = next(text for text in (page.rows[n].strip(" \t>") for n in range(row - 1, -1, -1)) if text)
    has_no_text = answer.type == "blockquote" and len(rows_of(answer)) == 1
    follows_at_once = bool(page.rows[row - 1].strip(" \t>")) and below.type != "ordered_list"
    is_not_introduced = below.type in ("fence", "code_block", "math", "table") and not fences.is_puzzle(below)
    if has_no_text or follows_at_once or is_not_introduced or typed[0] == "\u3000" or last_words.endswith((":", "：")):
        raise error(
            "the students' edition cannot tell whether this is part of the answer above",
            page.start_of(row),
            "if it is, indent it by four ordinary spaces; if not, put a blank line and a sentence or heading before it",
        )


def check_verbatim(node: SyntaxTreeNode, reading: Reading) -> None:
    """Code and math show whatever they hold, even an answer that a missing fence or a wrong indent has put there."""
    page, is_fence = reading.blocks.page, node.type == "fence"
    if is_fence and not reading.for_students:
        return
    if is_fence:
        _check_closed(node, reading)
    if is_fence and fences.language_of(node) in ("markdown", "md", "html") and node.markup not in node.content:
        return
    if (offset := offset_of_unread_fold(node.content, is_prose=False)) is not None:
        row = rows_of(node).start + is_fence + node.content.count("\n", 0, offset)
        reading.problems.append(unread_fold(page.start_of(row), reading))


def _check_closed(fence: SyntaxTreeNode, reading: Reading) -> None:
    if not fences.is_closed(fence):
        raise error(
            "this block of code is never closed, so the students' edition cannot tell what is an answer",
            reading.blocks.page.start_of(rows_of(fence).start),
            f"end it with a line of {fence.markup}, and indent every line of it as far as the first",
        )


def offset_of_unread_fold(text: str, is_prose: bool) -> int | None:
    """Where text that was not read as a fold looks like one. In code, a row of question marks may be a board's."""
    marks = (found for found in LIKE_A_FOLD.finditer(text) if _opens_a_fold(found, is_prose))
    return next((found.start(found.lastgroup or 0) for found in marks), None)


def _opens_a_fold(mark: re.Match[str], is_prose: bool) -> bool:
    rest = mark.string[mark.end() : mark.end() + 200].partition("\n")[0]
    first_word = re.match(r"""\+?[\s*_"“'!:]*([^\W\d_]+)""", rest)
    if mark["html"]:  # in prose it is read, unless it is mistyped
        return not is_prose or not patterns.ONE_TAG.match(mark.string, mark.start())
    if mark["callout"]:
        return names_an_answer(rest) or bool(re.match(r"[^\]]*\][+-]", rest))
    if mark["within"]:
        is_named = first_word and (names_an_answer(first_word[1]) or name_of(first_word[1]) == "hint")
        return bool(
            is_named or (is_prose and re.match(r'\+? (?:[a-z]+ ["“]|[a-z]+ *$)|\+', rest) and _stands_apart(mark))
        )
    if mark["leading"][0] in "!！":
        return names_an_answer(rest)
    return is_prose or bool(first_word) or (mark[0].strip() == "???" and not rest.strip())


def _stands_apart(mark: re.Match[str]) -> bool:
    """Unlike the marks that end an excited question."""
    return mark.string[mark.start() - 1].isspace()


def unread_fold(place: Place, reading: Reading) -> Diagnostic:
    severity = "error" if reading.for_students else "warning"
    help = f"{FOLD_HELP}; close any block of code above it; or write `\\?` to keep it as text"
    return Diagnostic("this looks like a fold, and would be shown as text", *place, help, severity)


def withhold_html(root: Element, reading: Reading) -> None:
    """Takes out the `<details>` that are not hints, and whatever has an answer's class."""
    _check_details_are_whole(root, reading)

    def withheld(element: Element) -> list[trees.Piece]:
        reading.withheld_blocks += 1
        for slot in reading.slots.within(trees.all_text(element)):
            if isinstance(slot, PuzzleBlock | Gap):
                reading.withhold(slot)
        return []

    trees.replace_all(root, _is_html_answer, withheld)
    trees.replace_all(root, lambda element: element.get("class") == END_OF_DETAILS, lambda _mark: [])


def _is_html_answer(element: Element) -> bool:
    classes = element.get("class", "")
    if element.tag != "details":
        return names_an_answer(classes)
    title = " ".join(text for summary in element.findall("summary") for text in summary.itertext())
    names = map(name_of, [*classes.split(), *re.findall(r"[^\W\d]+", title)[:1]])
    return "hint" not in names or names_an_answer(f"{classes} {title}")


def _check_details_are_whole(root: Element, reading: Reading) -> None:
    """A browser ends a `<details>` with the list item or `<div>` that it stands in, and shows the rest."""
    help = "put `<details>`, its `<summary>`, its text and `</details>` at one indent, or write `??? answer`"
    for parent in root.iter():
        is_typed_fold = parent.tag == "details" and trees.PLACE in parent.attrib
        if is_typed_fold and parent.find(f".//*[@class='{END_OF_DETAILS}']") is None:
            raise error("the students' edition cannot tell where this fold ends", trees.place_of(parent), help)
        if parent.tag != "details" and (summary := parent.find("summary")) is not None:
            raise error("this `<summary>` is not in a `<details>`", trees.place_of(summary), help)
