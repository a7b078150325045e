"""What stands out in running text, as pieces of regular expressions. Whichever starts first wins."""

import re


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.DOTALL)


CODE = r"(?P<code>(?<!`)(?P<ticks>`++)(?P<code_text>.+?)(?<!`)(?P=ticks)(?!`))"
HTML_CODE = r"""(?P<html_code>(?P<code_opening><(?P<code_tag>code|pre)(?: class="[^"<>]*")?>)""" + (
    r"(?P<html_code_text>(?:(?!<!--|<(?P=code_tag)\b).){0,5000}?)</(?P=code_tag)>)"
)
COMMENT = r"(?P<comment><!--(?:-?>|.*?(?:-->|(?P<open_comment>\Z))))"
ESCAPE = r"(?P<escape>\\[!-/:-@\[-`{-~\n])"
LIVE_VALUE = r"""(?P<live_value>\{\{(?:(?P<expression>(?:"[^"\n]*"|'[^'\n]*'|[^}]|\}(?!\})){0,10000}+)\}\})?)"""
ENVIRONMENT = r"(?:equation|align|alignat|gather|multline|eqnarray)\*?"
FORMULA = "(?P<formula>{})".format(
    "|".join(
        [
            r"\$\$(?P<between_double_dollars>(?:[^$\\]|\\.|\$(?!\$)){1,20000}+)\$\$",
            r"(?m:^)\\\[(?P<between_brackets>(?:(?!\\[\[\]]).|\\\\){1,20000})\\\](?m:$)",
            rf"(?m:^)(?P<environment>\\begin\{{(?P<environment_name>{ENVIRONMENT})\}}"
            r"(?:(?!\\begin\{(?P=environment_name)\}).){0,20000}?\\end\{(?P=environment_name)\})",
            r"\$`(?P<between_ticks>[^`]{1,20000})`\$",
            r"\\\((?P<between_parentheses>(?:(?!\\\().){1,5000}?)\\\)",
            # Not prices (`$5 or $6`, `${{ a }}–${{ b }}`), paths (`$HOME/$USER`) or Sokoban rows (`#$.#$`).
            r"(?<![0-9A-Za-z$])\$(?![\s$]|\{\{\s)"
            r"(?P<between_dollars>(?:\\text\{[^{}]*\}|(?!<!--)[^$\\`#]|\\.|(?<=\{)#|#\d){1,20000}+)"
            r"(?<![\s/])\$(?!\d|\{\{)",
        ]
    )
)
DISPLAYED_FORMS = ("between_double_dollars", "between_brackets", "environment")
FORMULA_FORMS = (*DISPLAYED_FORMS, "between_ticks", "between_parentheses", "between_dollars")

# Any other bare word makes it prose, as in `a<b and c>d`.
_BARE_ATTRIBUTE = (
    r"(?i:open|controls|hidden|defer|async|allowfullscreen|autoplay|playsinline|loop|muted|reversed|markdown|alt"
    r"|download|checked|disabled|selected|required|readonly|nowrap|data-[a-z-]+)"
)
_ATTRIBUTE = r"""[\w:.-]+\s*=\s*(?:"(?:\{\{[^{}]*\}\}|[^"])*+"|'[^']*'|[^\s"'=<>`]+)"""
TAG = (
    r"(?P<tag><(?P<slash>/?)(?P<tag_name>[A-Za-z][A-Za-z0-9]*)"
    rf"(?P<attributes>(?:\s+(?:{_ATTRIBUTE}|{_BARE_ATTRIBUTE}))*)\s*/?>)"
)

NOT_PROSE = any_of(CODE, HTML_CODE, COMMENT, FORMULA, r"\\\?+", ESCAPE)
ONE_LIVE_VALUE = any_of(LIVE_VALUE)
ONE_TAG = any_of(TAG)


def ends_in_comment(text: str) -> bool:
    return "<!--" in text and any(found["open_comment"] is not None for found in NOT_PROSE.finditer(text))


def only_prose(text: str) -> str:
    """The text with its code, comments, math and escapes blotted out, and every offset as it was."""
    return NOT_PROSE.sub(lambda found: "\0" * len(found[0]), text)
