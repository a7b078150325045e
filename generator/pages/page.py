"""Renders one page's body: finds its puzzles, works out its live values, and places its figures."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from html import escape
from typing import Any
from urllib.parse import quote

import msgspec

from generator.diagnostics import ContentError, Place, error
from generator.figures.shared.records import DrawnFigure, FigureCall, Placement
from generator.language import speaking
from generator.pages import markup
from generator.pages.cached_puzzle import CachedPuzzle
from generator.pages.context import PageContext
from generator.pages.expressions import evaluate
from generator.pages.front_matter import FrontMatter, split_page
from generator.pages.live_names import RESERVED, FigureRequest, LivePuzzle, PageNames, Withheld
from generator.pages.outline import Event, Outline, Slot
from generator.pages.prose import HEADING, ID, PARAGRAPH, filled, render_prose
from generator.pages.scanner import scan

BLANK = "\u2007" * 4
SUMMARY_LENGTH = 200
ABOVE_ALL_HEADINGS = 7  # the level of a section that any heading ends
ID_LINE = re.compile(r"(?im)^ *id *: *(\w*)")


def render_page(path: str, text: str, context: PageContext) -> tuple[dict[str, Any], dict[str, Any]]:
    """`path` is the page's within the site. Returns what other pages need to know of it, and its body and files."""
    front, body, first_line = split_page(text)
    project = context.project
    if front.draft and not project.drafts:
        return {"hidden": True}, {}
    front.lang = front.lang or project.settings.lang
    with speaking(front.lang, project.templates):
        markdown, outline = scan(body, first_line, project.settings.unsafe_html, project.questions)
        page = _Page(path, outline, context)
        try:
            page.read_puzzles()
            page.evaluate()
            result = page.assemble(markdown, front, text)
        finally:
            for solved in page.puzzles.values():
                solved.save()
        return result


class _Page:
    def __init__(self, path: str, outline: Outline, context: PageContext) -> None:
        self.path, self.outline, self.context, self.events = path, outline, context, outline.events
        self.puzzles: dict[int, CachedPuzzle] = {}  # by position among the events
        self.cards: dict[CachedPuzzle, dict[str, Any]] = {}  # of the puzzles that are shown
        self.figures: list[tuple[Slot, FigureRequest, int]] = []
        self.pictures: dict[str, str] = {}
        self.files: dict[str, str] = {}

    @contextmanager
    def _at(self, place: Place) -> Iterator[None]:
        """Gathers errors. Those that have no place of their own take this one."""
        with self.outline.problems.gather():
            try:
                yield
            except ContentError as failure:
                moved = (
                    each._replace(line=place.line, column=place.column) if each.line == 1 and not each.path else each
                    for each in failure.diagnostics
                )
                raise ContentError(*moved) from None

    def _positions(self, kind: str) -> list[int]:
        return [n for n, event in enumerate(self.events) if event.kind == kind]

    def read_puzzles(self) -> None:
        for position in self._positions("puzzle"):
            event = self.events[position]
            with self._at(event.slot.place):
                solved = CachedPuzzle(event.source, event.slot.place, self.context)
                if not event.withheld:
                    self.cards[solved] = {**msgspec.to_builtins(solved.card()), "trees": []}
                self.puzzles[position] = solved
                self.figures.append((event.slot, FigureRequest(solved, FigureCall("puzzle")), 2))
        taken = {*RESERVED, *(run for solved in self.puzzles.values() for run in solved.names.runs)}
        for solved in self.puzzles.values():
            with self.outline.problems.gather():
                if (name := solved.names.id) in taken:
                    written = ID_LINE.search(solved.text)
                    place = Place(
                        solved.place.line + (solved.text.count("\n", 0, written.end()) if written else 0),
                        solved.place.column,
                    )
                    raise error(f"`{name}` already means something on this page", place, "give this puzzle another id")
                taken.update(filter(None, [name]))

    def _section(self, position: int) -> tuple[range, int]:
        """The events of the section that holds this one, subsections included, and the level of its heading."""
        first = next((n for n in range(position, -1, -1) if self.events[n].kind == "heading"), None)
        level = ABOVE_ALL_HEADINGS if first is None else self.events[first].level
        ends = (
            n
            for n in range(position, len(self.events))
            if self.events[n].kind == "heading" and self.events[n].level <= level
        )
        return range(first or 0, next(ends, len(self.events))), level

    def _nearest(self, position: int, blocks: list[int]) -> int | None:
        section, _level = self._section(position)
        above = [n for n in blocks if n < position][::-1]
        return next(
            iter([*(n for n in above if n in section), *(n for n in blocks if n in section), *above, *blocks]), None
        )

    def evaluate(self) -> None:
        blocks = self._positions("puzzle")
        live = {position: LivePuzzle(solved) for position, solved in self.puzzles.items()}
        by_id = {each.puzzle.names.id: each for each in live.values() if each.puzzle.names.id}
        broken_ids = {found[1] for n in blocks if n not in live and (found := ID_LINE.search(self.events[n].source))}
        for position in self._positions("expression"):
            event, nearest = self.events[position], self._nearest(position, blocks) if blocks else None
            # An expression about a puzzle that has errors would only repeat them.
            if nearest is None or (nearest in live and broken_ids.isdisjoint(re.findall(r"\w+", event.source))):
                with self._at(event.slot.place):
                    self._fill(event, position, PageNames(None if nearest is None else live[nearest], by_id))
        self.used: set[str] = set()
        self.search_text: list[str] = []
        self.played = {request.puzzle for _slot, request, _level in self.figures if request.call.name == "play"}
        laid_out = set()
        for slot, request, level in self.figures:
            if (drawn := self._draw(slot, request, level)) and drawn.replaces_explanation:
                laid_out.add(request.puzzle)
        for position, solved in self.puzzles.items():
            if solved.names.explain and solved not in laid_out:
                _events, level = self._section(position)
                gap = next(event for event in self.events[position:] if event.kind == "gap" and event.level <= level)
                gap.slot.place = solved.place
                self._draw(gap.slot, FigureRequest(solved, FigureCall("explain")), self._level_below(position))

    def _level_below(self, position: int) -> int:
        level = self._section(position)[1]
        return 2 if level == ABOVE_ALL_HEADINGS else min(level + 1, 6)

    def _fill(self, event: Event, position: int, names: PageNames) -> None:
        slot = event.slot
        try:
            result = evaluate(event.source, names)
        except Withheld:
            if not re.match(r"\s*check\s*\(", event.source):
                slot.html, slot.text, slot.trusted = f'<span class="blank">{BLANK}</span>', "____", True
            return
        if isinstance(result, str):
            slot.html = escape(result)
        elif isinstance(result, FigureRequest):
            slot.trusted, slot.text = True, None
            self.figures.append((slot, result, self._level_below(position)))

    def _draw(self, slot: Slot, request: FigureRequest, level: int) -> DrawnFigure | None:
        """A figure's ids and files are named for its puzzle, so that links to them outlive edits to the prose."""
        puzzle = request.puzzle
        if puzzle not in self.cards:
            return None
        number, folder = list(self.puzzles.values()).index(puzzle) + 1, f"{self.path.removesuffix('.html')}.files/"
        address = quote(posixpath.basename(folder[:-1])) + "/"
        with self._at(slot.place):
            for attempt in range(1, len(self.used) + 2):
                prefix = f"p{number}-{attempt}-" if attempt > 1 else f"p{number}-"
                drawn = puzzle.figure(request.call, Placement(prefix, address, number, puzzle in self.played))
                if self.used.isdisjoint([*drawn.ids, *drawn.files]):
                    break
            self.used.update(drawn.ids, drawn.files)
            slot.html, slot.block = drawn.html, not drawn.inline
            if drawn.sections:
                slot.html += '<section class="explanation flow">'
                for section in drawn.sections:
                    tag = f"h{min(6, level + section.depth)}"
                    label = f" <small>{escape(section.label)}</small>" if section.label else ""
                    slot.html += f'<{tag} id="{section.id}">{escape(section.title)}{label}</{tag}>{section.html}'
                slot.html += "</section>"
            self.pictures |= drawn.pictures
            self.search_text += drawn.search_text
            self.files |= {folder + name: text for name, text in drawn.files.items()}
            self.cards[puzzle]["trees"] += [
                {**msgspec.to_builtins(tree), "svg": folder + tree.svg} for tree in drawn.trees
            ]
            return drawn
        return None

    def assemble(self, markdown: str, front: FrontMatter, source: str) -> tuple[dict[str, Any], dict[str, Any]]:
        outline = self.outline
        with self._at(Place()):
            prose = render_prose(markdown, outline, self.path, self.context.project.settings, self.used)
        outline.problems.raise_any()

        def words(html: str) -> str:
            return markup.plain_text(filled(html, outline, lambda slot: slot.text or " "))

        html, title_anchor = prose.html, ""
        if first := HEADING.search(html):
            front.title = front.title or words(first[3])
            if first[1] == "1" and words(first[3]) == front.title:
                html, title_anchor = html[: first.start()] + html[first.end() :], ID.findall(first[2])[0]
        front.title = front.title or posixpath.basename(self.path).removesuffix(".html")
        opening = next(filter(None, (words(found[1]) for found in PARAGRAPH.finditer(html))), "")
        front.summary = front.summary or (
            opening if len(opening) <= SUMMARY_LENGTH else re.sub(r"\s+\S{0,20}$", "", opening[:SUMMARY_LENGTH]) + "…"
        )
        body = filled(html, outline)
        contents = [
            {"level": int(level), "id": ID.findall(attributes)[0], "text": markup.plain_text(inner)}
            for level, attributes, inner in HEADING.findall(body)
            if level in "23" and ID.search(attributes)
        ]
        links = [[target, anchor, *_find(written, source)] for written, target, anchor in dict.fromkeys(prose.links)]
        facts = {
            "path": self.path,
            "anchors": sorted(prose.anchors),
            "links": links,
            "puzzles": list(self.cards.values()),
            "text": " ".join([words(html), *self.search_text]),
        }
        facts["remembered"] = [solved.key for solved in self.puzzles.values()]
        return {**asdict(front), **facts}, {
            "html": body,
            "title_anchor": title_anchor,
            "contents": contents,
            "pictures": self.pictures,
            "files": self.files,
        }


def _find(written: str, source: str) -> Place:
    """Markdown forgets where a link stood, so it is looked for."""
    found = re.search(rf"""(?<=[(<"' =]){re.escape(written)}(?=[)>"'\s]|$)""", source)
    at = found.start() if found else 0
    return Place(source.count("\n", 0, at) + 1, at - source.rfind("\n", 0, at))
