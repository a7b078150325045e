"""Keeps the packaged templates compiled in the package's `__pycache__`, as Python keeps its own code."""

import sys
from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from generator import PACKAGE
from generator.records import digest


class CompiledTemplates(FileSystemBytecodeCache):
    """It holds code, so nothing of a site's own goes in, and it lies where only the package's owner can write."""

    def __init__(self, *configured_in: Path) -> None:
        super().__init__(str(PACKAGE / "__pycache__"), f"template-%s.{sys.implementation.cache_tag}.jinja")
        self._compiler = jinja2.__version__.encode() + b"".join(file.read_bytes() for file in configured_in)

    def get_source_checksum(self, source: str) -> str:
        return digest(self._compiler, source.encode())

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):  # the package may be read-only
                super().dump_bytecode(bucket)
