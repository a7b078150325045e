"""The standard explanation of a constraint puzzle: the verdict, what each idea saves, and each method."""

from collections.abc import Collection
from typing import Any

from markupsafe import Markup

from generator.figures import explain
from generator.figures.constraints import comparison, program, race, savings, solution, tree, verdict
from generator.figures.constraints.shared import verdicts
from generator.figures.constraints.shared.context import narrowed
from generator.figures.shared import methods
from generator.figures.shared.canvas import Canvas

PARTS = ("verdict", "comparison", "savings", "race", "runs")


def draw(canvas: Canvas, **given: Any) -> Markup:
    parts, runs = explain.plan(canvas, PARTS, **given)
    tables = [
        figure.draw(canvas) for name, figure in (("comparison", comparison), ("savings", savings)) if name in parts
    ]
    return canvas.render(
        "explanation",
        verdict=verdict.draw(canvas) if "verdict" in parts else "",
        best=solution.draw(canvas) if "verdict" in parts and canvas.results.best.route else "",
        comparison=Markup("").join(tables),
        race=race.draw(canvas) if "race" in parts else "",
        runs=[_run_section(canvas, name, parts, *direction) for name, direction in runs.items()],
        space=None,
    )


def _run_section(
    canvas: Canvas, name: str, parts: Collection[str], caption: str, tree_arguments: dict[str, Any]
) -> explain.RunSection:
    strategy, anchor = canvas.results.puzzle.strategies[name], canvas.new_name(f"about {name}")
    listing = program.draw(canvas, name) if "program" in parts else ""
    canvas.caption = caption
    return explain.RunSection(
        anchor=anchor,
        title=strategy.title,
        label=explain.run_label(name, strategy),
        idea=methods.idea(strategy),
        conventions=methods.conventions(strategy),
        program=listing,
        tree=tree.draw(canvas, name, in_explanation=True, **tree_arguments),
        trace="",
        verdict=verdicts.ending(narrowed(canvas.context), name),
    )


FIGURE = explain.explanation(draw, PARTS)
