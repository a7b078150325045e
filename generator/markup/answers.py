"""The boxes that the students' edition withholds. Where it cannot tell what is an answer, it stops."""

import re

from markdown_it.tree import SyntaxTreeNode

from generator.diagnostics import error, warning
from generator.markup import fences
from generator.markup.answer_words import names_a_hint, names_an_answer
from generator.markup.blocks import opening_text, rows_of
from generator.markup.boxes import Box
from generator.markup.reading import Reading
from generator.markup.unread_folds import check_closed

# The names of MkDocs, GitHub and Obsidian, and a few that teachers use.
KNOWN_BOXES = {
    *("note", "abstract", "summary", "tldr", "info", "todo", "tip", "hint", "important", "success", "check", "done"),
    *("question", "help", "faq", "warning", "caution", "attention", "failure", "fail", "missing", "danger", "error"),
    *("bug", "example", "quote", "cite", "exercise", "problem", "task", "definition", "theorem"),
    *("nota", "aviso", "consejo", "advertencia", "importante", "ejemplo", "ejercicio", "pregunta", "problema"),
    *("注意", "警告", "重要", "補足", "メモ", "例", "例題", "問題", "問い"),
}
# GitHub's boxes have no titles, so authors start them with a label: `**Answer:** five`.
LABEL = re.compile(r"(?:\[!.*\n)?\s*(?:\*\*([^*\n]{1,30})\*\*|([^:：\n]{1,15})[:：])")
LONG_TITLE = re.compile(r"(?:\S+\s+){2}\S|[^\x00-\u024f]{7}")


def withhold_if_answer(box: Box, node: SyntaxTreeNode, reading: Reading) -> bool:
    page = reading.blocks.page
    place = page.start_of(rows_of(node).start)
    is_hint = names_a_hint(box.name) or names_a_hint(box.title)
    is_withheld = names_an_answer(box.first_line) or _is_labelled_as_answer(node) or (box.is_fold and not is_hint)
    if not is_withheld:
        if not is_hint and (box.name not in KNOWN_BOXES or box.title.startswith("- ")):
            message = f"the students' edition cannot tell whether this `{box.name}` box is an answer"
            raise error(message, place, 'write `??? answer` to withhold it, or `!!! note "A title"` to keep it')
        return False
    if not box.is_fold and not names_an_answer(box.name) and LONG_TITLE.match(box.title):
        help = "if it is a question, move those words into its text; if it is an answer, write `??? answer`"
        reading.problems.append(warning("this box is withheld, since its title speaks of an answer", place, help))
    reading.withheld_blocks += 1
    for inner in node.walk():
        if fences.is_puzzle(inner):
            reading.withhold(fences.puzzle_block(inner, page))
        elif inner.type == "fence":
            check_closed(inner, reading)
    _check_ends_clearly(node, reading)
    return True


def _is_labelled_as_answer(box: SyntaxTreeNode) -> bool:
    first = opening_text(box)
    label = LABEL.match(first.content) if first else None
    words = (label[1] or label[2]) if label else ""
    return len(words.split()) <= 2 and names_an_answer(words)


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
    last_words = next(text for text in (page.rows[n].strip(" \t>*_") for n in range(row - 1, -1, -1)) if text)
    is_quote_cut_short = answer.type == "blockquote" and (len(rows_of(answer)) == 1 or below.type == "blockquote")
    follows_at_once = bool(page.rows[row - 1].strip(" \t>")) and below.type != "ordered_list"
    is_not_introduced = below.type in ("fence", "code_block", "math", "table") and not fences.is_puzzle(below)
    is_picture_or_wide_indent = typed.startswith(("![", "<img", "\u3000"))
    if (
        is_quote_cut_short
        or follows_at_once
        or is_not_introduced
        or is_picture_or_wide_indent
        or last_words[-1] in ":："
    ):
        raise error(
            "the students' edition cannot tell whether this is part of the answer above",
            page.start_of(row),
            "if it is, indent it by four ordinary spaces; if not, put a blank line and a sentence or heading before it",
        )
