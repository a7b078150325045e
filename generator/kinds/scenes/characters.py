"""Little figures of plain shapes. Each is 24 wide and 28 high, and hangs from the middle of its top edge."""

import re

from generator.kinds.shared.drawing import circle, path

WIDTH, HEIGHT = 24, 28
BODY = "M-9 28v-3q0-8 9-8t9 8v3z"
HEAD = "M-7 11a7 7 0 1 1 14 0a7 7 0 1 1-14 0"
EYES = path("M-2.6 10.2v.6M2.6 10.2v.6", "eyes")
NOSE = path("M-.5 14.4h1", "eyes")


def _creature(tone: str, fur: str, behind: str = "", face: str = NOSE, head: str = HEAD) -> str:
    return path(BODY, tone) + path(behind, f"piece {fur}") + path(head, f"piece {fur}") + EYES + face


def _hunter(tone: str, fur: str) -> str:
    head = "M-7 8v-7.5l4.5 4h5l4.5-4v7.5l2 4-9 7-9-7z"
    return _creature(tone, fur, head=head, face=path("M-.6 16h1.2", "eyes"))


def _person(tone: str) -> str:
    hair = path("M-7 10a7 7 0 0 1 14 0q-3-1-5-3.5-3 3-9 3.5", "hair")
    return _creature(tone, "skin", face=hair + path("M-2 14q2 1.6 4 0", "detail"))


def _farmer(tone: str) -> str:
    hat = path("M-11 7.5q11-3 22 0l-5.5-3-1-4h-9l-1 4z", "piece straw")
    return _creature(tone, "skin", face=hat + path("M-2 14q2 1.6 4 0", "detail"))


def keeper() -> str:
    cap = path("M-7 8.5a7 6.5 0 0 1 14 0h3.5q0 1-1 1h-16.5z", "walker flat")
    return _creature("walker flat", "skin", face=cap + path("M-2 14q2 1.6 4 0", "detail"))


def _goat(tone: str) -> str:
    horns = path("M-4 6q0-4-4-6 6 0 7 5zM4 6q0-4 4-6-6 0-7 5z", "piece crate")
    return horns + _creature(tone, "fleece", "M-6 7l-6 4 6 1zM6 7l6 4-6 1zM-3 17l3 6 3-6z")


def _sheep(tone: str) -> str:
    wool = "M-7 6a4 4 0 0 1 4-3 4 4 0 0 1 6 0 4 4 0 0 1 6 4 4 4 0 0 1 0 7 4 4 0 0 1-5 4h-8a4 4 0 0 1-5-4 4 4 0 0 1 2-8z"
    return path(BODY, tone) + path(wool, "piece fleece") + circle(0, 12, 5.2, "piece skin") + EYES + NOSE


def _dog(tone: str) -> str:
    ears = path("M-4 4q-8 1-6 11 4 0 6-11zM4 4q8 1 6 11-4 0-6-11z", "hair")
    return _creature(tone, "crate", face=ears + NOSE)


def _hare(tone: str) -> str:
    return _creature(tone, "fleece", "M-5 7q-4-9 0-9t4 8zM5 7q4-9 0-9t-4 8z")


def _pig(tone: str) -> str:
    snout = circle(0, 14.2, 2.8, "piece c7") + path("M-1 13.8v.8M1 13.8v.8", "detail")
    return _creature(tone, "c7", "M-7 9l-1-7 6 3zM7 9l1-7-6 3z", snout)


def _bird(tone: str) -> str:
    return _creature(
        tone, "fleece", "M-2 5q-2-5 1-4 3-2 3 4z", path("M-3.5 13.5l3.5-1.5 3.5 1.5-3.5 3.5z", "piece beak")
    )


def _tortoise(_tone: str) -> str:
    shell = path("M-12 27q0-13 12-13t12 13z", "piece crate") + path("M-9 19l4 3-1 5M9 19l-4 3 1 5M-5 22h10", "detail")
    return shell + circle(0, 11.5, 6, "piece leaf") + EYES + path("M-2 14q2 1.4 4 0", "detail")


def _cabbage(_tone: str) -> str:
    leaves = path("M0 28q-12-1-12-15 11 1 12 15 1-14 12-15 0 14-12 15z", "piece leaf")
    return circle(0, 16, 9.5, "piece c3") + path("M-5 8q7 4 5 16M6 9q-4 2-5.5 6", "detail") + leaves


def _sack(_tone: str) -> str:
    return path("M-3 10l-3-6q6 2 12 0l-3 6q9 7 7 16-1 2-3 2h-14q-2 0-3-2-2-9 7-16z", "piece straw") + path(
        "M-4 10h8M-3 20h.1M2 18h.1M2 23h.1", "eyes"
    )


# What each figure is called, in the languages of the packaged catalogues. Everyone else is a person.
CAST = (
    ("farmer farmers granjero granjera campesino pastor shepherd 農夫 農民", _farmer),
    ("wolf wolves cat cats lobo lobos gato gatos 狼 オオカミ 猫 ネコ", lambda tone: _hunter(tone, "c0")),
    ("fox foxes lion lions tiger tigers zorro zorra zorros león tigre 狐 キツネ", lambda tone: _hunter(tone, "beak")),
    ("goat goats cow cows cabra cabras vaca 山羊 ヤギ 牛", _goat),
    ("sheep lamb lambs oveja ovejas cordero 羊 ヒツジ", _sheep),
    ("dog dogs perro perros 犬 イヌ", _dog),
    ("hare hares rabbit rabbits liebre conejo conejos 兎 ウサギ", _hare),
    ("pig pigs cerdo cerdos 豚 ブタ", _pig),
    ("goose geese duck ducks hen hens chicken chickens ganso oca pato gallina 鶏 ニワトリ ガチョウ アヒル", _bird),
    ("tortoise tortoises turtle turtles tortuga 亀 カメ", _tortoise),
    ("cabbage cabbages lettuce col repollo lechuga キャベツ", _cabbage),
    ("beans corn grain wheat oats sack maíz trigo grano saco 豆 穀物 米", _sack),
)
FIGURES = {name: draw for names, draw in CAST for name in names.split()}


def character(name: str, tone: str) -> str:
    """The figure that a name calls for, as `black sheep` does for a sheep, with clothes of this tone."""
    words = reversed(re.findall(r"[^\W\d_]+", name.casefold()))
    return next((FIGURES[word] for word in words if word in FIGURES), _person)(tone)
