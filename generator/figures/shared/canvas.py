"""Where one call of a figure is drawn. It gathers the ids, files and sections that come with the HTML."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import msgspec
from markupsafe import Markup

from generator.anchors import Anchors
from generator.diagnostics import error
from generator.figures import figure_named
from generator.figures.shared.arguments import checked_arguments, split_caption
from generator.figures.shared.charts import Chart
from generator.figures.shared.context import FigureContext
from generator.figures.shared.paper import Drawn, Tiling, tiling
from generator.figures.shared.records import DrawnFigure, FigureCall, Placement, Section, TreeLink
from generator.figures.shared.tables import Table
from generator.puzzles.programs import Programs
from generator.search.space import Space

# The explanation's own anchors, which a run of the same name must not take.
FIXED_NAMES = ("play", "verdict", "methods", "space")
LONGEST_NAME = 40


class Templates(Protocol):
    def render(self, template: str, /, **context: Any) -> str: ...

    def source(self, name: str) -> str: ...


class Title(NamedTuple):
    text: str
    is_caption: bool  # the author wrote it


class Canvas:
    def __init__(self, context: FigureContext, templates: Templates, placement: Placement, questions: bool) -> None:
        self.context, self.results = context, context.results
        self.programs = Programs(self.results)
        self.templates, self.placement = templates, placement
        self.questions = questions  # this is the students' edition
        self.trees: list[TreeLink] = []
        self.files: dict[str, bytes] = {}
        self.caption = ""  # the author's, until a figure takes it
        self._names = Anchors(FIXED_NAMES)
        self._ids: list[str] = []
        self._sections: list[Section] = []
        self._search_text: list[str] = []

    def draw(self, call: FigureCall) -> DrawnFigure:
        figure = figure_named(call.name, self.results.puzzle.has_moves)
        self.caption, call = split_caption(figure, call, self.results.puzzle)
        arguments = checked_arguments(figure, call, self.results.puzzle)
        if self.questions and not figure.for_students and arguments.get("blank") is not True:
            return DrawnFigure(figure.inline, figure.replaces_explanation)
        self.searchable(self.caption)
        html, inline = str(figure.draw(self, **arguments)).strip(), figure.inline
        if self.caption:  # what was drawn is no `<figure>`, so it becomes one
            html, inline = str(self.render("captioned", html=Markup(html))), False
        return DrawnFigure(
            inline,
            figure.replaces_explanation,
            html,
            self._sections,
            self._ids,
            self.context.gallery.used_by(html + "".join(section.html for section in self._sections)),
            list(self.files),
            self.trees,
            self._search_text,
        )

    def render(self, template: str, **context: Any) -> Markup:
        """Fills in `templates/figures/TEMPLATE.html`."""
        return Markup(
            self.templates.render(
                f"figures/{template}.html",
                puzzle_number=self.placement.puzzle_number,
                titled=self._titled,
                tiled=self._tiled,
                section=self._section,
                searchable=self.searchable,
                **context,
            )
        )

    def new_name(self, words: str) -> str:
        """Unique within this call, and safe as part of an id and of a file name on any system."""
        return self._names.claim(re.sub(r"[^a-z0-9]+", "-", words.lower()).strip("-")[:LONGEST_NAME] or "run")

    def anchor(self, name: str, unit: str = "") -> str:
        """The id for an element that links may lead to. With a `unit`, they may name a position: `#id-step-3`."""
        id = self.placement.prefix + name
        self._ids += [id, f"{id}-{unit}-0"] if unit else [id]
        return id

    def offer(self, name: str, text: str) -> str:
        """Adds a file beside the page, and returns its address."""
        return self._add_file(name, text.encode())

    def offer_data(self, name: str, data: object) -> str:
        """For `puzzlepress.load`. It is a script, since a page that is opened from a file may load nothing else."""
        as_json = msgspec.json.encode(data, enc_hook=str)  # an author's text may be of a subclass of `str`
        return self._add_file(name, b"puzzlepress.receive(document.currentScript, %b);\n" % as_json)

    def _add_file(self, name: str, content: bytes) -> str:
        self.files[self.placement.prefix + name] = content
        return self.placement.folder + self.placement.prefix + name

    def table(self, table: Table, look: str, title: str, run: str = "") -> Markup:
        download = self.offer(self.new_name(f"{run} {look}") + ".csv", table.csv)
        return self.render("table", table=table, look=look, title=title, run=run, csv=download)

    def chart(self, chart: Chart, look: str, title: str, heuristic: str = "") -> Markup:
        download = self.offer(self.new_name(look) + ".csv", chart.table.csv)
        return self.render("chart", chart=chart, look=look, title=title, heuristic=heuristic, csv=download)

    def whole_space(self, call: str) -> Space:
        if not self.results.space:
            message = f"`{call}` needs the whole space, and the survey stopped at a limit"
            raise error(message, help="raise `limits: {states: …}`")
        return self.results.space

    def searchable(self, text: str) -> str:
        """Text that the site's search should find."""
        self._search_text += [str(text)] if text else []
        return text

    def _titled(self, title: str) -> Title:
        """For a template: the title of its `<figure>`. The first that a call draws gets the author's caption."""
        caption, self.caption = self.caption, ""
        return Title(caption or title, bool(caption))

    def _tiled(self, drawing: Drawn, owner: str) -> Tiling | None:
        """For a template: how to print a drawing. The `owner` tells it from its like in another figure."""
        return tiling(self.context, drawing, self.placement.prefix + owner)

    def _section(self, name: str, title: str, caller: Callable[[], str], label: str = "", depth: int = 0) -> str:
        """For a template: `{% call section(name, title) %}…{% endcall %}`."""
        self.searchable(f"{title} {label}".strip())
        self._sections.append(Section(self.anchor(name), str(title), label, depth, str(caller())))
        return ""
