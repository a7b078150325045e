"""Each figure as HTML, with the pictures that it uses and the files that it offers."""

import json
import re
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from generator import limits
from generator.diagnostics import ContentError, error
from generator.figures import charts, filmstrip, methods, tables, verdicts
from generator.figures.pictures import definitions
from generator.figures.playing import play_data
from generator.figures.road_map import road_map
from generator.figures.state_graph import DOTTED_STATES, state_graph
from generator.figures.studio import Studio
from generator.figures.tree import draw_tree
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

    def __init__(self, studio: Studio, theme: Theme, questions: bool) -> None:
        self.studio, self.results, self.theme, self.questions = studio, studio.results, theme, questions
        self.files: dict[str, str] = {}
        self.trees: list[dict[str, Any]] = []
        self.names = Anchors(["play", "verdict", "methods", "space"])  # the explanation's own anchors

    def draw(self, name: str, arguments: tuple[Any, ...]) -> dict[str, Any]:
        html = "" if self.questions and name not in FOR_STUDENTS else str(getattr(self, name)(*arguments))
        return {"html": html, "pictures": self._pictures(html), "files": self.files, "trees": self.trees}

    def _pictures(self, html: str) -> dict[str, str]:
        gallery = self.studio.gallery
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
        studio = self.studio
        if drawing := road_map(studio):
            return str(self._render("thumbnail", size=drawing, markup=drawing.svg))
        # A puzzle that starts from an empty board is better known by its solution.
        best = None if self.questions else self.results.best.route
        states = [studio.program.start, *(best.states[-1:] if best else ())]
        for painter in (studio.large, studio.small):
            picture = max(map(painter.draw, states), key=lambda each: studio.gallery[each.id].count('class="piece') > 0)
            shapes = studio.gallery[picture.id]
            shapes = shapes.replace(painter.background, painter.scene.background) if painter.scene else shapes
            if len(shapes) <= LARGEST_THUMBNAIL:
                break
        return str(self._render("thumbnail", size=picture, markup=shapes))

    def puzzle(self) -> Markup:
        studio, puzzle = self.studio, self.results.puzzle
        goal_text = puzzle.goal_text
        scene = studio.large.scene
        # Where a state is a place on the board, one large board shows both ends.
        shown_once = scene and scene.trail and scene.width > WIDEST_TWICE
        goal = None if shown_once else studio.large.goal(goal_text or _("The goal"))
        condition = "" if goal or goal_text else puzzle.translation.rules.goal
        start = studio.large.draw(studio.program.start)
        return self._render(
            "puzzle",
            start=start,
            goal=goal,
            goal_text=goal_text,
            condition=condition,
            description=puzzle.description,
            map=road_map(studio, None, self._only_heuristic()),
        )

    def _only_heuristic(self) -> str | None:
        names = self.studio.program.heuristics
        return names[0] if len(names) == 1 else None

    def state(self, text: str) -> Markup:
        return self._render("state", picture=self.studio.small.draw(filmstrip.state_named(self.studio, text)))

    def source(self) -> Markup:
        return self._render("source", code=Markup(markup.code(self.results.puzzle.source.text.rstrip(), "yaml")))

    def play(self) -> Markup:
        studio = self.studio
        data = json.dumps(play_data(studio, not self.questions), separators=(",", ":"))
        start = studio.large.draw(studio.program.start)
        script = self._offer("play.js", f"puzzlepress.receive(document.currentScript, {data});\n")
        background = studio.large.background if studio.large.scene else None
        return self._render(
            "play", start=start, background=background, map=road_map(studio), script=script, hints=not self.questions
        )

    def _filmstrip(self, route: Route, caption: str = "", longest: int = filmstrip.LONGEST) -> Markup:
        trail = self.studio.large.trail(route.states) if len(route.states) <= LONGEST_TRAIL else None
        return self._render(
            "filmstrip", frames=filmstrip.frames(self.studio, route, longest), caption=caption, trail=trail
        )

    def solution(self, run: str | None) -> Markup:
        route = self.results.run(run).route if run else self.results.best.route
        if route is None:
            raise error(
                f"`{run or 'best'}` has no route to show", help="it found none, or none is proved to be the best"
            )
        return self._filmstrip(route, _("This takes %(length)s.", length=self.studio.length_of(route)))

    def replay(self, moves: list[str], start: str | None) -> Markup:
        studio = self.studio
        route = filmstrip.follow(
            studio.program, studio.program.start if start is None else filmstrip.state_named(studio, start), moves
        )
        return self._filmstrip(route, filmstrip.replay_caption(studio, route), limits.REPLAY_MOVES)

    def comparison(self) -> Markup:
        table = self._table(tables.comparison(self.studio), "comparison", _("The methods compared"))
        return self._render("comparison", table=table, findings=tables.findings(self.studio))

    def tree(
        self, run: str, depth: int | None = None, nodes: int | None = None, with_conventions: bool = True
    ) -> Markup:
        studio, strategy, name = self.studio, self.results.puzzle.strategies[run], self._name(run)
        tree = draw_tree(studio, run, nodes, depth)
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
        route, rounds = self.results.run(run).route, tables.rounds(studio, run)
        return self._render(
            "tree",
            tree=tree,
            run=run,
            id=ID_PREFIX + name,
            title=title,
            downloads=downloads,
            rule=methods.taking(strategy),
            conventions=methods.conventions(strategy) if with_conventions else "",
            map=road_map(studio, route, strategy.heuristic if strategy.uses_estimates else None),
            rounds=rounds and self._table(rounds, "rounds", _("The rounds"), run),
        )

    def trace(self, run: str, blank: bool = False, with_conventions: bool = True) -> Markup:
        table = tables.trace(self.studio, run, blank)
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
        said, lengths, listing = tables.routes(self.studio)
        chart = self._chart(charts.length_chart(lengths), "lengths") if lengths else None
        table = self._table(listing, "routes", _("The routes")) if listing.rows else None
        return self._render("routes", said=said, by_length=chart, listing=table)

    def state_graph(self) -> Markup:
        space = self._whole_space("state_graph")
        if space.size > DOTTED_STATES:
            return self._table(charts.level_summary(space), "levels", _("The whole space, by level"))
        return self._render("state_graph", graph=state_graph(self.studio, space), states=space.size)

    def depths(self) -> Markup:
        return self._chart(charts.depth_chart(self.studio), "depths")

    def audit(self, heuristic: str) -> Markup:
        studio, space = self.studio, self._whole_space("audit")
        audit = self.results.audit(heuristic)
        chart = self._chart(charts.audit_chart(studio, audit), "estimates") if audit.solvable else ""
        climbs = any(run.worse != "allow" for run in self.results.puzzle.strategies.values())
        stranded = verdicts.stranded_sentence(audit.stranded, audit.solvable) if climbs else ""
        return self._render(
            "audit",
            audit=audit,
            name=heuristic,
            states=space.size,
            draw=studio.small.draw,
            amount=studio.amount,
            stranded=stranded,
            chart=chart,
        )

    def sweep(self, name: str, values: list[str]) -> Markup:
        return self._table(
            tables.sweep(name, self._variants(name, values)), "sweep", _("As “%(name)s” varies", name=name)
        )

    def _variants(self, name: str, values: list[str]) -> Iterator[tuple[str, Studio]]:
        for value in values:
            try:
                results = Results(self.results.puzzle.varied({name: value}), self.results.watcher)
                results.best  # noqa: B018 (so that an error while searching names the value too)
            except ContentError as failure:
                first = failure.diagnostics[0]
                raise error(f"with `{name}: {value}`, {first.message}", help=first.help) from None
            yield value.strip('"'), Studio(results)

    def explain(self, with_play: bool) -> Markup:
        studio, results = self.studio, self.results
        play = self.play() if with_play else Markup()
        if self.questions:
            return play
        best, space = results.best.route, results.space
        graph = space and space.size <= UNASKED_GRAPH and not studio.translation.road_map
        return self._render(
            "explanation",
            level=HEADING_LEVEL,
            inner=SUBHEADING_LEVEL,
            id=ID_PREFIX,
            play=play,
            headline=verdicts.headline(studio),
            grounds=verdicts.grounds(studio),
            best=best and best.moves and self._filmstrip(best),
            comparison=results.puzzle.strategies and self.comparison(),
            runs=[self._run_section(name) for name in results.puzzle.strategies],
            hardest=space
            and space.hardest
            and space.moves_left[space.hardest[1]]
            and studio.small.draw(space.hardest[0]),
            facts=space and charts.space_facts(studio, space),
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
            "trace": self.studio.translation.road_map and self.trace(name, with_conventions=False),
            "verdict": verdicts.run_verdict(self.studio, name),
            "same_route": same,
            "route": route and not same and self._filmstrip(route),
        }
