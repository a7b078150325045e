"""The downloads and data that figures bring. They can be large, so they wait in the store until a page is written."""

from collections.abc import Callable, Iterable, Iterator, Mapping

import msgspec

from generator.pages.records import PageBody
from generator.records import MemoryStore, Store


def keep_files(store: Store, key: str, files: Mapping[str, bytes]) -> None:
    store.write(key, msgspec.msgpack.encode(files))


def files_of(body: PageBody, store: Store, render_again: Callable[[Store], PageBody]) -> Iterator[tuple[str, bytes]]:
    """With their names, a figure's at a time. If the store has lost any, the page is rendered again without it."""
    for key in body.file_keys:
        if (data := store.read(key)) is None:
            yield from _made_again(store, render_again)
            return
        yield from _unpacked(data)


def _made_again(store: Store, render_again: Callable[[Store], PageBody]) -> Iterator[tuple[str, bytes]]:
    afresh = MemoryStore()
    for key in render_again(afresh).file_keys:
        store.write(key, afresh.entries[key])
        yield from _unpacked(afresh.entries[key])


def _unpacked(data: bytes) -> Iterable[tuple[str, bytes]]:
    return msgspec.msgpack.decode(data, type=dict[str, bytes]).items()
