import pytest

from helpers import fenced, having, words


@pytest.mark.parametrize("call", ["solution(best)", "replay(['right', 'right', 'down', 'down', 'left'])"])
def test_a_mazes_route_is_drawn_once_on_its_board(site, call):
    page = site.page(fenced("kind: maze\nboard: S../##./#G.\nexplain: false") + f"{{{{ {call} }}}}")
    (strip,) = having(page, "filmstrip")
    assert len(having(strip, "drawing")) == 1
    assert [words(leg) for leg in having(strip, "chip")] == ["right ×2", "down ×2", "left"]
    assert site.read("page.html").count('<polyline class="trail"') == 1


def test_a_winding_route_is_folded_in_the_middle(site):
    rows = ["#" * n + ".." + "#" * (59 - n) for n in range(60)]
    board = "/".join(["S" + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "G"])
    page = site.page(fenced(f"kind: maze\nboard: '{board}'\nexplain: false") + "{{ solution(best) }}")
    legs = [words(leg) for leg in having(page, "chip")]
    assert f"… {119 - (len(legs) - 1)} more moves …" in legs
