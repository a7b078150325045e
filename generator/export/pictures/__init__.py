"""Lays out a figure as one SVG file. The drawings are the page’s own, and only what HTML did is done again here."""
