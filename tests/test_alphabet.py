import pytest

from generator.alphabet import alphabetical
from generator.language import speaking


@pytest.mark.parametrize(
    ("language", "order"),
    [
        ("en", "a B c n9 n10"),
        ("en", "Apple apple éclair egg nandu ñandu nube"),
        ("es", "árbol burro nube Nuez ñandú Ñu oso papa papá papel zorro"),
        ("es-MX", "nube ñandú"),
        ("sv", "apa zebra år äng öga"),
        ("ja", "アリ いぬ かき カギ がけ きつね"),
        ("ja", "９番 10番"),
    ],
)
def test_names_sort_as_the_pages_language_does(language, order):
    backwards = order.split()[::-1]
    with speaking(language):
        assert sorted(backwards, key=alphabetical) == order.split()
