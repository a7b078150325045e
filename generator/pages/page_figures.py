"""Puts figures into a page's slots, and gathers what they bring: ids, pictures, downloads and words to search."""

import posixpath
from collections import defaultdict
from html import escape
from itertools import count
from urllib.parse import quote

from msgspec.structs import replace

from generator.addresses import files_folder
from generator.figures.shared.records import DrawnFigure, Placement, TreeLink
from generator.markup.slots import Heading, Slot
from generator.pages.cached_puzzle import CachedPuzzle
from generator.pages.live_names import FigureRequest


class PageFigures:
    def __init__(self, page_address: str) -> None:
        self.folder = files_folder(page_address)
        self.ids: set[str] = set()
        self.names_taken: set[str] = set()
        self.pictures: dict[str, str] = {}
        self.files: list[str] = []  # by path within the site
        self.file_keys: list[str] = []
        self.search_text: list[str] = []
        self.trees: defaultdict[CachedPuzzle, list[TreeLink]] = defaultdict(list)

    def draw(self, request: FigureRequest, puzzle_number: int) -> DrawnFigure:
        """A figure's ids and files are named for its puzzle, so that links to them outlive edits to the prose."""
        address = quote(posixpath.basename(self.folder)) + "/"
        for attempt in count(1):
            prefix = f"p{puzzle_number}-{attempt}-" if attempt > 1 else f"p{puzzle_number}-"
            drawn = request.puzzle.figure(request.call, Placement(prefix, address, puzzle_number))
            if self.names_taken.isdisjoint([*drawn.ids, *drawn.file_names]) or attempt > len(self.names_taken):
                break
        self.ids.update(drawn.ids)
        self.names_taken.update(drawn.ids, drawn.file_names)
        self.pictures |= drawn.pictures
        self.search_text += drawn.search_text
        self.files += [f"{self.folder}/{name}" for name in drawn.file_names]
        self.file_keys += [drawn.files_key] if drawn.files_key else []
        self.trees[request.puzzle] += [replace(tree, svg=f"{self.folder}/{tree.svg}") for tree in drawn.trees]
        return drawn


def show(drawn: DrawnFigure, slot: Slot, heading_level: int) -> None:
    slot.html, slot.is_block = drawn.html, not drawn.inline
    if not drawn.sections:
        return
    parts = [slot.html, '<section class="explanation flow">']
    for section in drawn.sections:
        level = min(6, heading_level + section.depth)
        label = f" <small>{escape(section.label)}</small>" if section.label else ""
        parts += [f'<h{level} id="{section.id}">{escape(section.title)}{label}</h{level}>', section.html]
        slot.headings.append(Heading(level, section.id, f"{section.title} {section.label}".strip()))
    slot.html = "".join([*parts, "</section>"])
