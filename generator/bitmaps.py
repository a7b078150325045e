"""Draws very many cells of a grid as a bitmap, in a small part of the bytes that their outlines would take."""

import struct
import zlib
from base64 import b64encode
from collections.abc import Sequence
from hashlib import blake2s


def as_shape(rows: Sequence[str]) -> str:
    """SVG for the cells that are `1` and not `0`, each one unit wide. It is a mask, so a style sheet gives its fill."""
    png, size = _png(rows), f'width="{len(rows[0])}" height="{len(rows)}"'
    name = "m" + blake2s(png, digest_size=6).hexdigest()
    image = f'<image {size} href="data:image/png;base64,{b64encode(png).decode()}"/>'
    return f'<mask id="{name}">{image}</mask><rect {size} mask="url(#{name})"/>'


def _png(rows: Sequence[str]) -> bytes:
    """Grey, with one bit a pixel. A row is padded to whole bytes, and begins with a 0 for “no filter”."""
    width = len(rows[0])
    padding = -width % 8
    pixels = b"".join((int(row, 2) << padding).to_bytes(1 + (width + padding) // 8) for row in rows)
    chunks = b"IHDR" + struct.pack(">IIB4x", width, len(rows), 1), b"IDAT" + zlib.compress(pixels), b"IEND"
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
