import sys

from generator.terminal import progress


def test_a_terminal_is_shown_how_far_long_work_has_come(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    for wait in ("PATIENCE", "REDRAW"):
        monkeypatch.setattr(progress, wait, 0)
    with progress.progress_bar() as show:
        show("Solving [a].md", 1200, 3400)
        show("Surveying", 5600, 0)
    shown = capsys.readouterr().err
    assert all(words in shown for words in ("Solving [a].md", "1,200 of 3,400", "5,600 states"))
