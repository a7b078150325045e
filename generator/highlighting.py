"""Code as HTML, coloured by Pygments."""

from html import escape


def highlighted(source: str, language: str) -> str:
    """The code in spans, line for line. An unknown language is left plain."""
    if not language:
        return escape(source)
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return escape(source)
    return highlight(source, lexer, HtmlFormatter(nowrap=True)).removesuffix("\n")


def code_block(source: str, language: str) -> str:
    return f'<pre class="highlight" tabindex="0"><code>{highlighted(source, language)}</code></pre>'
