"""Ties each figure in the preview to the data that was made with it, since a browser asks for that only later."""

import re
from collections import OrderedDict
from collections.abc import Mapping

from generator.records import digest, key_of

FIGURE_TAG = re.compile(rb'<figure [^<>]*\bdata-puzzle="(\d+)"[^<>]*')
DATA_ADDRESS = re.compile(rb'( data-script="[^"]*)"')
# An older key is answered with the newest data. By then the page that held it has been changed.
MOST_KEPT = 40


class FigureData:
    def __init__(self) -> None:
        self._recent: OrderedDict[str, Mapping[str, bytes]] = OrderedDict()

    def stamped(self, html: bytes, files: Mapping[str, bytes]) -> bytes:
        """Each figure gets the key of its puzzle's data, so that the browser replaces it whenever that changes.

        `files` are the page's data files, by name. A figure may show another's data, as a trace shows its tree's.
        """
        keys = {number: self._keep(files, f"p{int(number)}-") for number in set(FIGURE_TAG.findall(html))}

        def with_key(tag: re.Match[bytes]) -> bytes:
            key = keys[tag[1]].encode()
            return DATA_ADDRESS.sub(rb'\1?data=%b"' % key, tag[0]) + b' data-preview="%b"' % key

        return FIGURE_TAG.sub(with_key, html)

    def file(self, key: str, name: str) -> bytes | None:
        return self._recent.get(key, {}).get(name)

    def _keep(self, files: Mapping[str, bytes], prefix: str) -> str:
        of_puzzle = {name: content for name, content in files.items() if name.startswith(prefix)}
        key = key_of(sorted((name, digest(content)) for name, content in of_puzzle.items()))
        self._recent[key] = of_puzzle
        self._recent.move_to_end(key)
        if len(self._recent) > MOST_KEPT:
            self._recent.popitem(last=False)
        return key
