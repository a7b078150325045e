"""All that the browser needs to play a puzzle: the compiled rules, the picture, and how each move is made by hand."""

from collections.abc import Mapping
from typing import Any

from generator.figures.shared.context import FigureContext
from generator.figures.shared.pictures import Painter
from generator.figures.shared.playing_words import words
from generator.kinds.shared.drawing import Scene
from generator.kinds.shared.handling import Handling, Manner
from generator.rules.export import Exporter
from generator.rules.terms import nodes_under

# Moves that no state allows are kept for their reasons, unless there are more than this.
MOST_RULED_OUT = 2_000


def play_data(context: FigureContext, by_hand: bool) -> dict[str, Any]:
    """Unless there is a board or a map to play on `by_hand`, there are only the moves' buttons."""
    exporter, painter, handling = Exporter(context.program), context.large, context.model.handling
    unrolled = context.program.unrolled
    scope = {**painter.scope, **context.program.scope(handling.let if handling else {})}
    data = _rules(exporter, painter)
    ruled_out = unrolled.moves_ruled_out(MOST_RULED_OUT)
    data["ruledOut"] = [exporter.move(move, 0) for move in ruled_out]
    for written, move in zip([*data["moves"], *data["ruledOut"]], [*unrolled.moves, *ruled_out], strict=True):
        written |= exporter.playing(move, scope, with_gestures=by_hand)
    data["handling"] = (_manner(handling) if handling and by_hand else {}) | _geometry(painter.scene)
    if handling and by_hand and handling.manner is Manner.CELLS:
        data["cells"] = _cells(exporter, scope)
    return data | _tables(context, exporter) | {"reasons": exporter.reasons, "wording": words(context)}


def picture_data(context: FigureContext) -> dict[str, Any]:
    """The rules, with the small picture that a tree shows. Without a scene, a state is shown as its text."""
    exporter, scene = Exporter(context.program), context.small.scene
    size = scene and {"width": scene.width, "height": scene.height, "background": context.small.background}
    return _rules(exporter, context.small) | _tables(context, exporter) | {"scene": size}


def _rules(exporter: Exporter, painter: Painter) -> dict[str, Any]:
    sprites = [[exporter.text(markup), exporter.text(when)] for markup, when in painter.sprites]
    return exporter.rules() | {"sprites": sprites}


def _tables(context: FigureContext, exporter: Exporter) -> dict[str, Any]:
    return {"nodes": exporter.nodes, "words": context.program.words, "priced": context.priced}


def _manner(handling: Handling) -> dict[str, Any]:
    return {
        "manner": handling.manner.value,
        "motion": handling.motion.value,
        "noSuchMove": handling.no_such_move,
        "hasWalker": handling.has_walker,
        "oneTap": handling.one_tap,
        "goesOn": handling.goes_on,
        "moveWording": handling.move_wording,
        "letters": handling.letters,
        "sorts": handling.sorts,
        "refusals": handling.refusals,
    }


def _geometry(scene: Scene | None) -> dict[str, Any]:
    if scene is None:
        return {}
    pieces = [sprite.piece for sprite in scene.sprites]
    return {"pieces": pieces, "places": scene.places, "cell": scene.cell, "seats": scene.seats}


def _cells(exporter: Exporter, scope: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each cell's value, and its slot if it shows just one."""
    cells = []
    for symbol in map(exporter.program.unrolled.algebra.symbol, scope["_cells"]):
        slots = [node.data for node in nodes_under([symbol.term]) if node.op == "slot"]
        cells.append({"value": exporter.symbol(symbol), "slot": slots[0] if len(slots) == 1 else None})
    return cells
