"""How a text says that it is a draft, however and wherever that is typed."""

import re

DRAFT_WORDS = "draft|borrador|下書き"
_IS = r"""[*_"'“”‘’]*[ \t\xa0\u3000]*(?:::?|[：=])[ \t\xa0\u3000*_"'“”‘’]*"""
_END = r"""[*_"'“”‘’]*[ \t\xa0\u3000]*(?:$|[,;}#]|-->|--|%%)"""
# At the start of a line, after any marks but a backtick, or within braces.
SAYS_DRAFT = re.compile(
    rf"""(?im)(?:^(?:[^\w`\n]|_)*+|(?<=[{{,]) ?"?)"""
    rf"(?:(?:{DRAFT_WORDS}){_IS}(?:true|yes|on|1|sí|si|はい)"
    rf"|publish(?:ed)?{_IS}(?:false|no|off|0)"
    rf"|status{_IS}(?:{DRAFT_WORDS})){_END}"
)
