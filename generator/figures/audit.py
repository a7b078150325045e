"""Whether a heuristic is admissible and consistent, with a counterexample if it is not."""

from markupsafe import Markup

from generator.diagnostics import error, suggest
from generator.figures.shared import arguments, charts, run_verdicts
from generator.figures.shared.canvas import Canvas
from generator.figures.shared.declaration import Figure
from generator.language import _
from generator.search.settings import Worse


def draw(canvas: Canvas, heuristic: str | None = None) -> Markup:
    context, known = canvas.context, canvas.context.program.heuristics
    if not known:
        raise error("this puzzle has no heuristic", help="give it one under `heuristics`")
    name = known[0] if heuristic is None else heuristic
    if name not in known:
        raise error(f"this puzzle has no heuristic `{name}`", help=suggest(name, known))
    space, audit = canvas.whole_space("audit"), canvas.results.audit(name)
    minds_worse = any(run.worse is not Worse.ALLOW for run in canvas.results.puzzle.strategies.values())
    title = _("The estimates of “%(name)s” against the true costs", name=name)
    return canvas.render(
        "audit",
        audit=audit,
        name=name,
        states=space.size,
        draw=context.small.draw,
        amount=context.amount,
        stranded=run_verdicts.stranded_sentence(audit.stranded, audit.solvable) if minds_worse else "",
        chart=canvas.chart(charts.audit_chart(context, audit), "estimates", title, name) if audit.solvable else "",
    )


FIGURE = Figure(draw, {"heuristic": arguments.optional_text})
