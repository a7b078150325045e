"""The boxes that the students' edition withholds. Where it cannot tell what is an answer, it stops."""

from markdown_it.tree import SyntaxTreeNode

from generator.diagnostics import error
from generator.markup import fences
from generator.markup.answer_words import names_an_answer
from generator.markup.blocks import rows_of
from generator.markup.boxes import Box
from generator.markup.reading import Reading
from generator.markup.unread_folds import check_closed

# The names of MkDocs, GitHub and Obsidian, and a few that teachers use.
KNOWN_BOXES = {
    *("note", "abstract", "summary", "tldr", "info", "todo", "tip", "hint", "important", "success", "check", "done"),
    *("question", "help", "faq", "warning", "caution", "attention", "failure", "fail", "missing", "danger", "error"),
    *("bug", "example", "quote", "cite", "exercise", "problem", "task", "definition", "theorem"),
}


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
            check_closed(inner, reading)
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
