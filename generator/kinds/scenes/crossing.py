"""The board of a river crossing: two banks, a figure for each traveller, and a boat or a bridge between."""

import textwrap
from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from generator.kinds.scenes import characters
from generator.kinds.shared.drawing import (
    BOARD_ROOM,
    FONT_SIZE,
    Area,
    Scene,
    Sprite,
    circle,
    colour,
    label,
    path,
    placed,
    plain,
    rect,
    text_width,
)

NAME_SIZE, LINE, NAME_LENGTH = 11, 12, 12
GAP, MARGIN = 4, 6
BOW, KEEL = 9, 15  # the hull beside and below the passengers, which is there to be grabbed
LANTERN = 34  # the room for it, above the heads of those on the bridge
TRAVEL = 44
IDEAL_HEIGHT = 270


class Group(Struct, frozen=True):
    """The travellers of one sort. One who is alone carries the name; several share it, written beneath them."""

    number: int
    name: str
    count: int
    time: str

    @property
    def lines(self) -> list[str]:
        length = NAME_LENGTH if self.name.isascii() or " " in self.name else NAME_LENGTH * 2 // 3
        return textwrap.wrap(self.name, length + 2, max_lines=3, placeholder="…") or [self.name]

    @property
    def name_width(self) -> int:
        return max(map(text_width, self.lines)) * NAME_SIZE // FONT_SIZE

    @property
    def watch_width(self) -> int:
        return max(17, text_width(self.time) + 6) if self.time else 0

    @property
    def size(self) -> tuple[int, int]:
        """Of one traveller, with the gap around."""
        width, height = characters.WIDTH + self.watch_width, characters.HEIGHT
        if self.count > 1:
            return width + 2, height + 2
        return max(width, self.name_width) + GAP, height + LINE * len(self.lines) + GAP

    def caption(self, x: float, top: float) -> str:
        return "".join(
            label(x, top + (n + 0.5) * LINE, plain(line), size=NAME_SIZE) for n, line in enumerate(self.lines)
        )

    def traveller(self) -> str:
        figure = characters.character(self.name, colour(self.number + 1))
        if self.time:
            x, width = characters.WIDTH / 2, self.watch_width
            watch = path(f"M{x:g} 9v-3m-2.5 0h5", "fitting") + rect(x - width / 2, 9, width, 17, "dial", 8.5)
            figure = placed(-width / 2, 0, figure) + watch + label(x, 17.5, self.time, "on-piece", size=NAME_SIZE)
        name = self.caption(0, characters.HEIGHT) if self.count == 1 else ""
        return f"<title>{plain(self.name)}</title>{figure}{name}"


class Block(NamedTuple):
    """Where a group stands on a bank, in rows of `columns`."""

    area: Area
    columns: int


class Plan(NamedTuple):
    bank: int
    blocks: list[Block]
    seat_columns: int
    seat_rows: int
    seat: tuple[int, int]
    bridge: bool

    @property
    def vessel(self) -> tuple[int, int]:
        """The width and height of the full boat, or of the party on the bridge."""
        width, height = self.seat_columns * self.seat[0], self.seat_rows * self.seat[1]
        return (width + GAP, height + LANTERN + GAP) if self.bridge else (width + 2 * BOW, height + KEEL)

    @property
    def span(self) -> int:
        return self.vessel[0] + TRAVEL

    @property
    def width(self) -> int:
        return 2 * self.bank + self.span

    @property
    def crowd_height(self) -> float:
        return max(area.y + area.height for area, _columns in self.blocks)

    @property
    def height(self) -> int:
        return round(max(self.crowd_height, self.vessel[1] + 30)) + 2 * MARGIN


def crossing_board(party: Mapping[str, int], times: Mapping[str, str], seats: int, bridge: bool) -> Scene:
    groups = [Group(n, name, count, times.get(name, "")) for n, (name, count) in enumerate(party.items())]
    seats = min(seats, sum(party.values()))
    plan = _plan(groups, seats, bridge)
    bank, span, height = plan.bank, plan.span, plan.height
    top = (height - plan.vessel[1]) // 2
    scenery, vessel, (left, first_row) = (_bridge if bridge else _boat)(plan, top)
    travellers = _travellers(groups, plan)
    points = [
        (left + (n % plan.seat_columns + 0.5) * plan.seat[0], first_row + (n // plan.seat_columns + 0.5) * plan.seat[1])
        for n in range(seats)
    ]
    return Scene(
        plan.width,
        height,
        _landscape(plan) + scenery,
        [Sprite(vessel, piece=sum(party.values())), *travellers],
        places=[Area(0, 0, bank, height), Area(bank + span, 0, bank, height), Area(bank, 0, span, height)],
        seats=[points, [(x + TRAVEL, y) for x, y in points]],
    )


def _plan(groups: list[Group], seats: int, bridge: bool) -> Plan:
    """The arrangement that can be shown largest. Seats in one row are worth a little more width."""
    seat = max(group.size[0] for group in groups), max(group.size[1] for group in groups)
    narrowest = max(max(group.size[0], group.name_width + GAP) for group in groups)
    crowds = [(room + GAP, _blocks(groups, room)) for room in range(narrowest, narrowest + 600, 13)]
    plans = (
        Plan(bank, blocks, columns, -(-seats // columns), seat, bridge)
        for bank, blocks in crowds
        for columns in range(min(seats, 12), 0, -1)
    )
    return min(plans, key=lambda plan: (_excess(plan) + (plan.seat_rows - 1) / 12, plan.height + plan.width))


def _excess(plan: Plan) -> float:
    return max(1, plan.width / BOARD_ROOM, plan.height / IDEAL_HEIGHT)


def _blocks(groups: list[Group], room: int) -> list[Block]:
    """The groups in centred lines, as words are set."""
    lines: list[list[Block]] = [[]]
    for group in groups:
        width, height = group.size
        rows = -(-group.count // (room // width))
        columns = -(-group.count // rows)
        if group.count > 1:
            width = max(columns * width, group.name_width + GAP)
            height = rows * height + LINE * len(group.lines) + GAP
        if sum(block.area.width for block in lines[-1]) + width > room:
            lines.append([])
        lines[-1].append(Block(Area(0, 0, width, height), columns))
    blocks, y = [], 0.0
    for line in lines:
        x = (room + GAP - sum(block.area.width for block in line)) / 2
        for area, columns in line:
            blocks.append(Block(area._replace(x=x, y=y), columns))
            x += area.width
        y += max(block.area.height for block in line)
    return blocks


def _travellers(groups: list[Group], plan: Plan) -> list[Sprite]:
    across, top = plan.bank + plan.span, (plan.height - plan.crowd_height + GAP) // 2
    figures: list[Sprite] = []
    captions = []
    for group, (area, columns) in zip(groups, plan.blocks, strict=True):
        (width, height), middle, shapes = group.size, area.x + area.width / 2, group.traveller()
        for n in range(group.count):
            x = round(middle + (n % columns - (columns - 1) / 2) * width)
            moved = f"{x} + {across} * (near[{group.number}] <= {n})"
            figures.append(Sprite(placed(moved, top + area.y + n // columns * height, shapes), piece=len(figures)))
        if group.count > 1:
            y = top + area.y + area.height - GAP - LINE * len(group.lines)
            captions.append(Sprite(group.caption(middle, y), f"near[{group.number}] > 0"))
            captions.append(Sprite(group.caption(middle + across, y), f"far[{group.number}] > 0"))
    return figures + captions


def _landscape(plan: Plan) -> str:
    bank, span, height = plan.bank, plan.span, plan.height
    bends = max(2, height // 44)
    shore = f"q-3 {height / bends / 2:.1f} 0 {height / bends:.2f}" + f"t0 {height / bends:.2f}" * (bends - 1)
    back = f"q3 {-height / bends / 2:.1f} 0 {-height / bends:.2f}" + f"t0 {-height / bends:.2f}" * (bends - 1)
    ripples = "".join(
        f"M{bank + 12 + (n * 53) % (span - 38)} {y}q3.5 3 7 0q3.5 3 7 0"
        for n, y in enumerate(range(12, height - 6, 19))
    )
    water = path(f"M{bank} 0{shore}h{span}{back}z", "river")
    return rect(0, 0, plan.width, height, "land", 8) + water + path(ripples, "ripple")


def _boat(plan: Plan, top: int) -> tuple[str, str, tuple[float, float]]:
    """The scenery, the boat, and the corner of its seats on the near side. One with several rows of seats is a raft."""
    width, height = plan.vessel
    if plan.seat_rows > 1:
        logs = "".join(f"M{x} 0v{height}" for x in range(11, width - 5, 10))
        hull = rect(1, 0, width - 2, height, "piece timber", 5) + path(logs, "plank")
        hull += path(f"M1 {height - 7}h{width - 2}", "rope")
    else:
        depth = height - characters.HEIGHT + 4
        deck = f"M1 {characters.HEIGHT - 4}q8 4 16 4h{width - 34}q8 0 16-4"
        hull = path(f"{deck}q-2 {depth}-20 {depth}h{42 - width}q-18 0-20 {-depth}z", "piece timber")
        hull += path(f"M9 {height - 9}h{width - 18}", "plank")
    x = width // 2
    oar = path(f"M{x + 3} {height - 11}l-11 11", "oar") + path(f"M{x - 8} {height}l-5 5", "oar blade")
    return "", placed(f"{plan.bank} + {TRAVEL} * boat", top, hull + oar), (plan.bank + BOW, top + 2)


def _bridge(plan: Plan, top: int) -> tuple[str, str, tuple[float, float]]:
    """The bridge, the lantern, and the corner of the places on the near side."""
    left, span, bottom = plan.bank, plan.span, top + plan.vessel[1]
    deck = top + LANTERN + 18
    posts = (left + 2, left + span - 2)
    bridge = rect(left - 2, deck, span + 4, bottom - deck, "piece timber", 2)
    bridge += path("".join(f"M{x} {deck}V{bottom}" for x in range(left + 8, left + span - 3, 10)), "plank")
    bridge += path(f"M{posts[0]} {deck - 20}q{span / 2 - 2:g} 22 {span - 4} 0", "rope")
    bridge += path(f"M{posts[0]} {deck}V{top + 1}h15v3M{posts[1]} {deck}V{top + 1}h-15v3", "oar")
    lantern = circle(0, 16, 15, "lamplight") + path("M-3 7q0-4 3-4t3 4", "rope")
    lantern += rect(-5.5, 10, 11, 14, "piece flame", 2) + path("M0 13q5 7 0 8.5-5-1.5 0-8.5", "beak")
    lantern += path("M-7.5 10l3-4h9l3 4zM-7 24h14v3h-14z", "hair")
    return bridge, placed(f"{left + 17} + {span - 34} * boat", top, lantern), (left + GAP / 2, top + LANTERN + 2)
