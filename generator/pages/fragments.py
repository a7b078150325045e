"""Each figure as HTML, with the pictures that it uses and the files that it offers."""

import json
import re
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from generator import limits
from generator.diagnostics import ContentError, error
from generator.figures.shared import charts, filmstrip, methods, run_verdicts, tables, verdicts
from generator.figures.shared.context import FigureContext
from generator.figures.shared.pictures import definitions
from generator.figures.shared.playing import play_data
from generator.figures.shared.road_map import road_map
from generator.figures.shared.search_tree import draw_tree
from generator.figures.shared.space_drawing import DOTTED_STATES, state_graph
from generator.language import _
from generator.pages import markup
from generator.pages.context import FILE_PREFIX, HEADING_LEVEL, ID_PREFIX, SUBHEADING_LEVEL
from generator.pages.prose import Anchors
from generator.pages.theme import Theme
from generator.puzzles.results import Results
from generator.search.record import Route
from generator.search.space import Space

PICTURE = re.compile(r'href="#(g[0-9a-f]{12})"')
# The standard explanation draws the state graph up to this size; `state_graph()` goes further.
UNASKED_GRAPH = 130
LARGEST_THUMBNAIL = 20_000
WIDEST_TWICE = 260
LONGEST_TRAIL = 20_000
FOR_STUDENTS = ("puzzle", "state", "replay", "play", "blank_trace", "explain")


class Fragments:
    """Each public method is a figure, and is drawn by the template of that name under `figures/`."""

    def __init__(self, context: FigureContext, theme: Theme, questions: bool) -> None:
        self.context, self.results, self.theme, self.questions = context, context.results, theme, questions
        self.files: dict[str, str] = {}
        self.trees: list[dict[str, Any]] = []
        self.names = Anchors(["play", "verdict", "methods", "space"])  # the explanation's own anchors

    def draw(self, name: str, arguments: tuple[Any, ...]) -> dict[str, Any]:
        html = "" if self.questions and name not in FOR_STUDENTS else str(getattr(self, name)(*arguments))
        return {"html": html, "pictures": self._pictures(html), "files": self.files, "trees": self.trees}

    def _pictures(self, html: str) -> dict[str, str]:
        gallery = self.context.gallery
        used = {name: gallery[name] for name in PICTURE.findall(html) if name in gallery}
        return used | {name: gallery[name] for name in PICTURE.findall("".join(used.values())) if name in gallery}

    def _render(self, template: str, **context: Any) -> Markup:
        return Markup(self.theme.render(f"figures/{template}.html", **context))

    def _name(self, words: str) -> str:
        """Safe as part of an id and of a file name, on any system."""
        return self.names.claim(re.sub(r"[^a-z0-9]+", "-", words.lower()).strip("-")[:40] or "run")

    def _offer(self, name: str, text: str) -> str:
        self.files[name] = text
        return FILE_PREFIX + name

    def _table(self, table: tables.Table, look: str, title: str, run: str = "") -> Markup:
        download = self._offer(self._name(f"{run} {look}") + ".csv", table.csv)
        return self._render("table", table=table, look=look, title=title, run=run, csv=download)

    def _chart(self, chart: charts.Chart, look: str) -> Markup:
        return self._render(
            "chart", chart=chart, look=look, csv=self._offer(self._name(look) + ".csv", chart.table.csv)
        )

    def _whole_space(self, call: str) -> Space:
        if not self.results.space:
            raise error(
                f"`{call}` needs the whole space, and the survey stopped at a limit", help="raise `limits: {states: …}`"
            )
        return self.results.space

    def thumbnail(self) -> str:
        context = self.context
        if drawing := road_map(context):
            return str(self._render("thumbnail", size=drawing, markup=drawing.svg))
        # A puzzle that starts from an empty board is better known by its solution.
        best = None if self.questions else self.results.best.route
        states = [context.program.start, *(best.states[-1:] if best else ())]
        for painter in (context.large, context.small):
            picture = max(
                map(painter.draw, states), key=lambda each: context.gallery[each.id].count('class="piece') > 0
            )
            shapes = context.gallery[picture.id]
            shapes = shapes.replace(painter.background, painter.scene.background) if painter.scene else shapes
            if len(shapes) <= LARGEST_THUMBNAIL:
                break
        return str(self._render("thumbnail", size=picture, markup=shapes))

    def puzzle(self) -> Markup:
        context, puzzle = self.context, self.results.puzzle
        goal_text = puzzle.goal_text
        scene = context.large.scene
        # Where a state is a place on the board, one large board shows both ends.
        shown_once = scene and scene.trail and scene.width > WIDEST_TWICE
        goal = None if shown_once else context.large.goal(goal_text or _("The goal"))
        condition = "" if goal or goal_text else puzzle.model.rules.goal
        start = context.large.draw(context.program.start)
        return self._render(
            "puzzle",
            start=start,
            goal=goal,
            goal_text=goal_text,
            condition=condition,
            description=puzzle.description,
            map=road_map(context, None, self._only_heuristic()),
        )

    def _only_heuristic(self) -> str | None:
        names = self.context.program.heuristics
        return names[0] if len(names) == 1 else None

    def state(self, text: str) -> Markup:
        return self._render("state", picture=self.context.small.draw(filmstrip.state_named(self.context, text)))

    def source(self) -> Markup:
        return self._render("source", code=Markup(markup.code(self.results.puzzle.source.text.rstrip(), "yaml")))

    def play(self) -> Markup:
        context = self.context
        data = json.dumps(play_data(context, not self.questions), separators=(",", ":"))
        start = context.large.draw(context.program.start)
        script = self._offer("play.js", f"puzzlepress.receive(document.currentScript, {data});\n")
        background = context.large.background if context.large.scene else None
        return self._render(
            "play", start=start, background=background, map=road_map(context), script=script, hints=not self.questions
        )

    def _filmstrip(self, route: Route, caption: str = "", longest: int = filmstrip.LONGEST) -> Markup:
        trail = self.context.large.trail(route.states) if len(route.states) <= LONGEST_TRAIL else None
        return self._render(
            "filmstrip", frames=filmstrip.frames(self.context, route, longest), caption=caption, trail=trail
        )

    def solution(self, run: str | None) -> Markup:
        route = self.results.run(run).route if run else self.results.best.route
        if route is None:
            raise error(
                f"`{run or 'best'}` has no route to show", help="it found none, or none is proved to be the best"
            )
        return self._filmstrip(route, _("This takes %(length)s.", length=self.context.length_of(route)))

    def replay(self, moves: list[str], start: str | None) -> Markup:
        context = self.context
        route = filmstrip.follow(
            context.program, context.program.start if start is None else filmstrip.state_named(context, start), moves
        )
        return self._filmstrip(route, filmstrip.replay_caption(context, route), limits.REPLAY_MOVES)

    def comparison(self) -> Markup:
        table = self._table(tables.comparison(self.context), "comparison", _("The methods compared"))
        return self._render("comparison", table=table, findings=tables.findings(self.context))

    def tree(
        self, run: str, depth: int | None = None, nodes: int | None = None, with_conventions: bool = True
    ) -> Markup:
        context, strategy, name = self.context, self.results.puzzle.strategies[run], self._name(run)
        tree = draw_tree(context, run, nodes, depth)
        title = _("The search tree of “%(run)s”", run=run)
        style = "".join(self.theme.source(f"static/{sheet}.css") for sheet in ("colours", "drawing"))
        alone = self.theme.render(
            "figures/tree.svg", tree=tree, title=title, style=style, pictures=definitions(self._pictures(tree.svg))
        )
        downloads = {"SVG": self._offer(f"{name}.svg", alone), "DOT": self._offer(f"{name}.dot", tree.dot)}
        self.trees.append(
            {
                "run": run,
                "id": ID_PREFIX + name,
                "svg": downloads["SVG"],
                "focus": round(tree.focus),
                "width": round(tree.width),
                "height": round(tree.height),
            }
        )
        route, rounds = self.results.run(run).route, tables.rounds(context, run)
        return self._render(
            "tree",
            tree=tree,
            run=run,
            id=ID_PREFIX + name,
            title=title,
            downloads=downloads,
            rule=methods.taking(strategy),
            conventions=methods.conventions(strategy) if with_conventions else "",
            map=road_map(context, route, strategy.heuristic if strategy.uses_estimates else None),
            rounds=rounds and self._table(rounds, "rounds", _("The rounds"), run),
        )

    def trace(self, run: str, blank: bool = False, with_conventions: bool = True) -> Markup:
        table = tables.trace(self.context, run, blank)
        strategy = self.results.puzzle.strategies[run]
        if with_conventions:
            table.notes.append(methods.conventions(strategy))
        return self._table(
            table,
            "trace blank" if blank else "trace",
            _("%(method)s, step by step", method=methods.title(strategy)),
            run,
        )

    def blank_trace(self, run: str) -> Markup:
        return self.trace(run, blank=True)

    def routes(self) -> Markup:
        said, lengths, listing = tables.routes(self.context)
        chart = self._chart(charts.length_chart(lengths), "lengths") if lengths else None
        table = self._table(listing, "routes", _("The routes")) if listing.rows else None
        return self._render("routes", said=said, by_length=chart, listing=table)

    def state_graph(self) -> Markup:
        space = self._whole_space("state_graph")
        if space.size > DOTTED_STATES:
            return self._table(charts.level_summary(space), "levels", _("The whole space, by level"))
        return self._render("state_graph", graph=state_graph(self.context, space), states=space.size)

    def depths(self) -> Markup:
        return self._chart(charts.depth_chart(self.context), "depths")

    def audit(self, heuristic: str) -> Markup:
        context, space = self.context, self._whole_space("audit")
        audit = self.results.audit(heuristic)
        chart = self._chart(charts.audit_chart(context, audit), "estimates") if audit.solvable else ""
        climbs = any(run.worse != "allow" for run in self.results.puzzle.strategies.values())
        stranded = run_verdicts.stranded_sentence(audit.stranded, audit.solvable) if climbs else ""
        return self._render(
            "audit",
            audit=audit,
            name=heuristic,
            states=space.size,
            draw=context.small.draw,
            amount=context.amount,
            stranded=stranded,
            chart=chart,
        )

    def sweep(self, name: str, values: list[str]) -> Markup:
        return self._table(
            tables.sweep(name, self._variants(name, values)), "sweep", _("As “%(name)s” varies", name=name)
        )

    def _variants(self, name: str, values: list[str]) -> Iterator[tuple[str, FigureContext]]:
        for value in values:
            try:
                results = Results(self.results.puzzle.varied({name: value}), self.results.watcher)
                results.best  # noqa: B018 (so that an error while searching names the value too)
            except ContentError as failure:
                first = failure.diagnostics[0]
                raise error(f"with `{name}: {value}`, {first.message}", help=first.help) from None
            yield value.strip('"'), FigureContext(results)

    def explain(self, with_play: bool) -> Markup:
        context, results = self.context, self.results
        play = self.play() if with_play else Markup()
        if self.questions:
            return play
        best, space = results.best.route, results.space
        graph = space and space.size <= UNASKED_GRAPH and not context.model.road_map
        return self._render(
            "explanation",
            level=HEADING_LEVEL,
            inner=SUBHEADING_LEVEL,
            id=ID_PREFIX,
            play=play,
            headline=verdicts.headline(context),
            grounds=verdicts.grounds(context),
            best=best and best.moves and self._filmstrip(best),
            comparison=results.puzzle.strategies and self.comparison(),
            runs=[self._run_section(name) for name in results.puzzle.strategies],
            hardest=space
            and space.hardest
            and space.moves_left[space.hardest[1]]
            and context.small.draw(space.hardest[0]),
            facts=space and charts.space_facts(context, space),
            graph=graph and self.state_graph(),
            depths=self.depths(),
        )

    def _run_section(self, name: str) -> dict[str, Any]:
        strategy, route, best = (
            self.results.puzzle.strategies[name],
            self.results.run(name).route,
            self.results.best.route,
        )
        same = route and best and route.states == best.states
        return {
            "name": name,
            "anchor": self._name(f"about {name}"),
            "title": methods.title(strategy),
            "renamed": name != strategy.method,
            "method": strategy.method,
            "idea": methods.idea(strategy),
            "conventions": methods.conventions(strategy),
            "pseudocode": methods.pseudocode(strategy),
            "tree": self.tree(name, with_conventions=False),
            "trace": self.context.model.road_map and self.trace(name, with_conventions=False),
            "verdict": run_verdicts.run_verdict(self.context, name),
            "same_route": same,
            "route": route and not same and self._filmstrip(route),
        }
