"""From a page's Markdown to HTML. It knows nothing of puzzles: it leaves slots for them. Start at `prose.py`."""
