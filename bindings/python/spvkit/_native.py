"""Values on their way into the library and out of it, and the lifetime of what it makes."""

import functools
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from ctypes import byref, c_char, c_void_p

from ._library import BAD_ARGUMENT, FORMAT_JSON, FORMAT_TEXT, INVALID, OK, Bytes, Error, FileReport, lib
from ._records import from_json
from .results import Report, SpvkitError


class Scope(ExitStack):
    """Destroys the library's objects at the end of a `with`, the newest first."""

    def slot(self, destroy: Callable[[c_void_p], None]) -> c_void_p:
        """A pointer for the library to fill in."""
        pointer = c_void_p()
        self.callback(destroy, pointer)
        return pointer

    def own(self, address: int | None, destroy: Callable[[c_void_p], None]) -> c_void_p:
        if not address:
            raise MemoryError
        pointer = self.slot(destroy)
        pointer.value = address
        return pointer


# Bytes that are not UTF-8 survive the way out of the library and back in.
def encode(text: str) -> bytes:
    return str.encode(text, "utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def c_string(text: str) -> bytes:
    encoded = encode(text)
    if 0 in encoded:
        raise ValueError(f"{text!r} holds a zero character")
    return encoded


def bytes_at(address: int | None, size: int) -> bytes:
    return (c_char * size).from_address(address).raw if address else b""


def is_valid(status: int) -> bool:
    """The verdict of a call that can fail in no other way than by running out of memory."""
    if status not in (OK, INVALID):
        raise MemoryError
    return status == OK


def check(status: int, error: Error | None = None) -> None:
    """Raises what suits a status."""
    if status == OK:
        return
    if error is None or status not in (INVALID, BAD_ARGUMENT):
        raise MemoryError
    message = (f"instruction {error.instruction}: " if error.instruction else "") + decode(error.message)
    raise SpvkitError(message) if status == INVALID else ValueError(message)


def written(write: Callable[[object, object], int], error: Error | None = None) -> bytes:
    """All that a function hands to a writer. It is called with the writer and its user."""
    collected = Bytes()
    try:
        check(write(lib.helper_append, byref(collected)), error)
        return bytes_at(collected.data, collected.size)
    finally:
        lib.helper_release(byref(collected))


def read_report(file: FileReport) -> Report:
    as_json, as_text = (
        written(functools.partial(lib.spvk_write_reports, byref(file), 1, form, None))
        for form in (FORMAT_JSON, FORMAT_TEXT)
    )
    return from_json(Report, as_json, text=decode(as_text))


def read_reports(files: Iterable[FileReport]) -> tuple[Report, ...]:
    return tuple(map(read_report, files))
