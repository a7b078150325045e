"""Draws states. Each distinct picture is defined once on a page, and used wherever it is needed."""

import re
import textwrap
from collections.abc import Callable
from functools import cached_property
from hashlib import blake2s
from html import escape
from typing import NamedTuple

from generator.kinds.shared.drawing import Scene, Sprite, short, text_width
from generator.rules.program import Program, State
from generator.rules.terms import nodes_under
from generator.rules.text import Text, symbols_in

LINE = 14
LONGEST_LINE = 26
MOST_LINES = 12
USE = re.compile(r'href="#(g[0-9a-f]{12})"')


class Picture(NamedTuple):
    id: str
    width: float
    height: float
    alt: str
    is_text: bool = False
    is_lettered: bool = False  # it has names, which could not be read if it shrank

    def use(self, x: float = 0, y: float = 0) -> str:
        return f'<use href="#{self.id}" x="{short(x)}" y="{short(y)}"/>'


class Gallery(dict[str, str]):
    """Markup by id. An id is a hash of its markup, so equal pictures from any puzzle share it."""

    def add(self, markup: str) -> str:
        name = "g" + blake2s(markup.encode(), digest_size=6).hexdigest()
        self[name] = markup
        return name

    def used_by(self, markup: str) -> dict[str, str]:
        """The pictures that some markup uses, and the backgrounds that those use."""
        used = {name: self[name] for name in USE.findall(markup) if name in self}
        return used | {name: self[name] for name in USE.findall("".join(used.values())) if name in self}


def definitions(pictures: dict[str, str]) -> str:
    return "<defs>" + "".join(f'<g id="{name}">{markup}</g>' for name, markup in pictures.items()) + "</defs>"


def wrapped(text: str, longest: int = LONGEST_LINE, most: int = MOST_LINES) -> list[str]:
    return [text] if len(text) <= longest else textwrap.wrap(text, longest, max_lines=most, placeholder="…")


def crossed_out(picture: Picture, left: float, top: float) -> str:
    """A cross would hide text, so there it lies behind."""
    across, down, shown = picture.width, picture.height, picture.use(left, top)
    line = f'd="M{left:g} {top:g}l{across:g} {down:g}m0 {-down:g}l{-across:g} {down:g}"'
    return f'<path class="cross behind" {line}/>{shown}' if picture.is_text else f'{shown}<path class="cross" {line}/>'


def state_key(state: State) -> str:
    """What the browser matches a state by, across figures."""
    return ",".join(map(str, map(int, state))) if len(state) <= 64 else ""


def text_picture(text: str, gallery: Gallery) -> Picture:
    lines = [line for row in text.split(" / ") for line in wrapped(row)][:MOST_LINES]
    width = max(26, round(1.12 * max(map(text_width, lines))))
    markup = "".join(
        f'<text class="ink name" x="{width / 2:g}" y="{n * LINE + 12}">{escape(line)}</text>'
        for n, line in enumerate(lines)
    )
    return Picture(gallery.add(markup), width, len(lines) * LINE + 2, text, is_text=True)


def _highlighted(sprite: Sprite, now: str, earlier: str) -> str:
    shapes = now or sprite.gone
    return f'<g class="changed">{shapes}</g>' if shapes and now != earlier else now


class Painter:
    """Draws a program's states with one scene, or without one as their text."""

    def __init__(self, program: Program, scene: Callable[[Program], Scene] | None, gallery: Gallery) -> None:
        self.program, self.gallery = program, gallery
        self.scene = scene(program) if scene else None
        self.scope = program.scope(self.scene.let if self.scene else {})
        self._drawn: dict[tuple[State, State | None], Picture] = {}

    @cached_property
    def sprites(self) -> list[tuple[Text, Text]]:
        """Each sprite's markup, and its condition as "true" or "false"."""
        sources = (
            [(sprite.shapes, f"{{{sprite.when or 'true'}}}") for sprite in self.scene.sprites] if self.scene else []
        )
        return [
            (self.program.template(shapes, self.scope), self.program.template(when, self.scope))
            for shapes, when in sources
        ]

    @cached_property
    def _fill(self) -> Callable[[State], list[str]]:
        return self.program.printer([text for sprite in self.sprites for text in sprite], quote=escape)

    @cached_property
    def background(self) -> str:
        markup = self.scene.background if self.scene else ""
        return f'<use href="#{self.gallery.add(markup)}"/>' if len(markup) > 100 else markup

    def visible(self, state: State) -> list[str]:
        filled = self._fill(state)
        return [markup if shown == "true" else "" for markup, shown in zip(filled[::2], filled[1::2], strict=True)]

    def draw(self, state: State, before: State | None = None) -> Picture:
        """With `before`, what differs from that state is highlighted."""
        if (state, before) not in self._drawn:
            self._drawn[state, before] = self._draw(state, before)
        return self._drawn[state, before]

    def _draw(self, state: State, before: State | None) -> Picture:
        text = self.program.text(state)
        if self.scene is None:
            return text_picture(text, self.gallery)
        sprites = self.visible(state)
        if before:
            sprites = list(map(_highlighted, self.scene.sprites, sprites, self.visible(before)))
        return Picture(self.gallery.add(self.background + "".join(sprites)), self.scene.width, self.scene.height, text)

    def goal(self, alt: str) -> Picture | None:
        """As much of the goal as its condition fixes, which gives nothing away."""
        program, known = self.program, self.program.goal_slots
        if whole := program.only_goal:
            return self.draw(whole)
        if self.scene is None or not known or not program.goal_is_exact:
            return None
        state = tuple(known.get(slot, value) for slot, value in enumerate(program.start))
        if not program.within_bounds(state):
            return None
        parts, any_fixed = [], False
        for sprite, texts, markup in zip(self.scene.sprites, self.sprites, self.visible(state), strict=True):
            needed = nodes_under(symbol.term for text in texts for symbol in symbols_in(text))
            fixed = all(node.data in known for node in needed if node.op == "slot")
            parts.append(markup if fixed else sprite.unknown)
            any_fixed |= fixed and bool(markup)
        return (
            Picture(self.gallery.add(self.background + "".join(parts)), self.scene.width, self.scene.height, alt)
            if any_fixed
            else None
        )

    def trail(self, states: list[State]) -> Picture | None:
        """The board with a route drawn across it, for scenes in which a state is a place."""
        if self.scene and self.scene.shows_route:
            return self.draw(states[-1])
        if self.scene is None or not self.scene.trail:
            return None
        point = self.program.printer([self.program.template(f"{{{self.scene.trail}}}", self.scope)])
        # A huge board is shown shrunk, and its line must not shrink with it.
        side = max(self.scene.width, self.scene.height)
        weight = f' style="stroke-width: {side // 160}"' if side > 640 else ""
        line = f'<polyline class="trail"{weight} points="{" ".join(point(state)[0] for state in states)}"/>'
        x, y = point(states[-1])[0].split()
        line += f'<circle class="trail-end" cx="{x}" cy="{y}" r="3"/>'
        markup = self.background + "".join(self.visible(states[0])) + line
        return Picture(self.gallery.add(markup), self.scene.width, self.scene.height, self.program.text(states[-1]))
