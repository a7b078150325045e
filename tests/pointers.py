"""A reader's mouse or finger, and what a reader can see of a board. Nothing here asks the page's scripts."""

from typing import NamedTuple

from playwright.sync_api import expect

BOXES = """(elements) => elements.map((element) => {
    const {x, y, width, height} = element.getBoundingClientRect();
    const texts = element.matches("text") ? [element] : [...element.querySelectorAll("text")];
    return [x, y, width, height, texts.map((text) => text.textContent).join("")];
})"""
# The ground is drawn through `use`, whose parts have no boxes of their own.
LABELS = f"""(board) => {{
    const copy = board.appendChild(document.querySelector(board.querySelector("use").href.baseVal).cloneNode(true));
    const inner = copy.querySelector("use");
    inner?.replaceWith(document.querySelector(inner.href.baseVal).cloneNode(true));
    const boxes = ({BOXES})([...copy.querySelectorAll("text")]);
    copy.remove();
    return boxes;
}}"""
SETTLED = """async (figure) => {
    await Promise.allSettled(figure.getAnimations({subtree: true}).map((animation) => animation.finished));
}"""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    text: str = ""

    def at(self, across=0.5, down=0.5):
        return self.x + across * self.width, self.y + down * self.height

    def way_to(self, other, times=1):
        (x, y), (to_x, to_y) = self.at(), other.at()
        return (to_x - x) * times, (to_y - y) * times


class Reader:
    """Plays the first puzzle of a page, with a mouse unless it has `touch`."""

    def __init__(self, page, touch=False):
        self.page, self.figure = page, page.locator("figure.play").first
        self.board = self.figure.locator(".playable")
        self.sentence = self.figure.locator(".sentence")
        self.screen = page.context.new_cdp_session(page) if touch else None
        self.figure.evaluate("figure => figure.scrollIntoView({block: 'start', behavior: 'instant'})")

    @property
    def state(self):
        return self.figure.get_attribute("data-state")

    def expect_state(self, text):
        expect(self.figure).to_have_attribute("data-state", text)

    def expect_said(self, text):
        expect(self.sentence).to_contain_text(text)

    def button(self, name):
        return self.figure.get_by_role("button", name=name, exact=True)

    def boxes(self, selector):
        self.figure.evaluate(SETTLED)
        return [Box(*box) for box in self.board.locator(selector).evaluate_all(BOXES)]

    @property
    def pieces(self):
        return self.boxes("[data-piece]")

    def piece(self, text):
        (found,) = (piece for piece in self.pieces if piece.text == text)
        return found

    def label(self, text):
        return next(Box(*box) for box in self.board.evaluate(LABELS) if box[-1] == text)

    def _touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def press(self, point):
        self.point = point
        if self.screen:
            self._touch("touchStart", point)
        else:
            self.page.mouse.move(*point)
            self.page.mouse.down()

    def move(self, by, steps=4):
        for _step in range(steps):
            self.point = (self.point[0] + by[0] / steps, self.point[1] + by[1] / steps)
            if self.screen:
                self._touch("touchMove", self.point)
            else:
                self.page.mouse.move(*self.point)

    def release(self):
        if self.screen:
            self._touch("touchEnd")
        else:
            self.page.mouse.up()

    def drag(self, point, *legs):
        self.press(point)
        for by in legs:
            self.move(by)
        self.release()

    def tap(self, *points):
        for point in points:
            self.drag(point)
