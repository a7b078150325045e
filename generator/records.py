"""Plain data as text and as a fingerprint, for the cache and for `solve --json`."""

import json
import re
from abc import ABC, abstractmethod
from decimal import Decimal
from hashlib import sha256
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")
DIGEST_LENGTH = 32
_MARK = "\0decimal "
# JSON has no word for it, but parsers read this number as infinity.
_INFINITY = "1e999"


class Store(ABC):
    """Somewhere to keep plain data between builds. It may forget anything at any time."""

    @abstractmethod
    def read(self, key: str) -> bytes | None: ...

    @abstractmethod
    def write(self, key: str, data: bytes) -> None: ...

    def get(self, key: str, shape: type[T]) -> T | None:
        data = self.read(key)
        return None if data is None else msgspec.json.decode(data, type=shape)

    def put(self, key: str, value: object) -> None:
        self.write(key, msgspec.json.encode(value))


class MemoryStore(Store):
    def __init__(self) -> None:
        self.entries: dict[str, bytes] = {}

    def read(self, key: str) -> bytes | None:
        return self.entries.get(key)

    def write(self, key: str, data: bytes) -> None:
        self.entries[key] = data


def dumps(value: Any) -> str:
    """JSON in which a decimal is a number with exactly its own digits."""
    text = json.dumps(value, ensure_ascii=False, default=_marked)
    return re.sub(r'(?<!\\)"\\u0000decimal ([-\d.e]+)"', r"\1", text) if "\\u0000" in text else text


def _marked(decimal: Decimal) -> str:
    """`json` can write it only as a string. The mark says which strings must lose their quotes."""
    return _MARK + (_INFINITY if decimal.is_infinite() else f"{decimal:f}")


def loads(text: str | bytes) -> Any:
    return json.loads(text, parse_float=lambda digits: Decimal("inf" if digits == _INFINITY else digits))


def digest(*parts: bytes) -> str:
    """As of the parts joined, which would take a copy of them all."""
    running = sha256()
    for part in parts:
        running.update(part)
    return running.hexdigest()[:DIGEST_LENGTH]


def key_of(*parts: Any) -> str:
    return digest(ascii(parts).encode())


def key_of_records(*parts: object) -> str:
    """Much quicker for records, but it does not tell a tuple from a list, or a decimal from its text."""
    return digest(msgspec.json.encode(parts))
