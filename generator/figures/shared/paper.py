"""How much fits on a printed page. These are true of both A4 and Letter, within the margins of `print.css`."""

# In CSS pixels.
PRINTED_WIDTH, PRINTED_HEIGHT = 680, 940
# Text of 11 px, the smallest in a drawing, is then 7 pt.
SCALE = 0.85
# In a drawing's own units. The height leaves room for a caption.
PAGE_WIDTH, PAGE_HEIGHT = round(PRINTED_WIDTH / SCALE), round((PRINTED_HEIGHT - 90) / SCALE)
