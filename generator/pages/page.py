"""Renders one page: from its file's text to its record and its body."""

import re

from msgspec.structs import replace

from generator.addresses import Location, is_index, title_from_name
from generator.diagnostics import Problems
from generator.language import _, speaking
from generator.markup.blocks import read_blocks
from generator.markup.fences import is_puzzle
from generator.markup.prose import Prose, render_prose
from generator.markup.reading import Reading
from generator.markup.source import PageText
from generator.pages import draft_keys
from generator.pages.context import PageContext
from generator.pages.front_matter import FrontMatter, date_and_name, read_front_matter
from generator.pages.live_text import LiveText
from generator.pages.page_file import split_page
from generator.pages.records import ContentsEntry, PageBody, PageCard, PageRecord
from generator.pages.slot_filling import SlotFiller
from generator.project import Project

SUMMARY_LENGTH = 200
LEVELS_IN_CONTENTS = (2, 3)


def render_page(
    text: str, location: Location, context: PageContext, is_among_drafts: bool = False
) -> tuple[PageRecord, PageBody] | None:
    """None for a draft, unless drafts are wanted."""
    project, file, problems = context.project, split_page(text), Problems()
    is_draft = is_among_drafts or draft_keys.is_draft(file.keys)
    if is_draft and not project.drafts:
        return None
    front = read_front_matter(file.keys, location.source, problems)
    front.lang = front.lang or project.settings.lang
    problems.raise_any()
    blocks = read_blocks(PageText(file.body, file.first_line), project.settings.unsafe_html)
    if not is_draft:
        draft_keys.check_not_meant_as_draft(text, file.first_line, blocks.lines_of_code())

    reading = Reading(blocks, project.settings.unsafe_html, project.questions, problems)
    filler = SlotFiller(location.address, replace(context, seed=front.seed), problems)
    in_front = LiveText(reading.slots)
    # Without a puzzle, as in a post about some template language, braces in the front matter are only braces.
    if "{{" in front.title + front.summary and any(map(is_puzzle, blocks.tree.walk())):
        front.title, front.summary = (in_front.with_slots(front.typed.get(key)) for key in ("title", "summary"))
    with speaking(front.lang, project.templates):
        try:
            prose = render_prose(reading, front.title, location, lambda slots: filler.fill([*in_front.values, *slots]))
            with problems.gather():
                in_front.check_is_text()
            front.summary = reading.slots.as_text(front.summary)
            prose.title = prose.title or _default_title(location.source, project)
        finally:
            for puzzle in filler.puzzles.values():
                puzzle.save()
    problems.raise_any()

    figures = filler.figures
    record = PageRecord(
        card=_card(front, prose, location, filler, is_draft),
        source=location.source,
        order=front.order,
        minute_of_day=front.minute_of_day,
        aliases=front.aliases,
        anchors=frozenset(prose.anchors),
        links=list(dict.fromkeys(prose.links)),
        text=" ".join([prose.text, *dict.fromkeys(figures.search_text)]),
        files=list(dict.fromkeys(figures.files)),
        cache_keys=[*(puzzle.key for puzzle in filler.puzzles.values()), *figures.file_keys],
        data_files={name: each for puzzle in filler.puzzles.values() for name, each in puzzle.data_files.items()},
        varies=any(puzzle.names.is_drawn for puzzle in filler.puzzles.values()),
        withheld_blocks=reading.withheld_blocks,
        warnings=list(problems),
    )
    contents = [ContentsEntry(*heading) for heading in prose.headings if heading.level in LEVELS_IN_CONTENTS]
    return record, PageBody(prose.html, prose.title_anchor, contents, figures.pictures, figures.file_keys)


def _card(front: FrontMatter, prose: Prose, location: Location, filler: SlotFiller, is_draft: bool) -> PageCard:
    return PageCard(
        path=location.address,
        lang=front.lang,
        title=prose.title,
        summary=front.summary or _shortened(prose.first_paragraph),
        date=front.date,
        author=front.author,
        tags=front.tags,
        draft=is_draft,
        translation_of=front.translation_of,
        extra=front.extra,
        puzzles=filler.cards(),
        variant=filler.context.variant,
    )


def _default_title(source: str, project: Project) -> str:
    if source == "index.html":
        return project.settings.title or _("Puzzles")
    name = date_and_name(source)[1]
    return title_from_name(name) if is_index(source) else name


def _shortened(text: str) -> str:
    return text if len(text) <= SUMMARY_LENGTH else re.sub(r"\s+\S{0,20}$", "", text[:SUMMARY_LENGTH]) + "…"
