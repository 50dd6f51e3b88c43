"""The names that options take, as the library lists them."""

import itertools
from collections.abc import Callable
from ctypes import byref, c_int

from ._library import lib
from ._native import decode


def _listed(name_at: Callable[[int], bytes]) -> tuple[str, ...]:
    return tuple(map(decode, itertools.takewhile(bool, map(name_at, itertools.count()))))


def _edit_name_at(index: int) -> bytes:
    kind = c_int()
    return lib.spvk_edit_kind_name(kind) if lib.spvk_edit_kind_at(index, byref(kind)) else b""


VERSION = decode(lib.spvk_version())
ENVIRONMENTS = _listed(lib.spvk_env_name)
DEVICES = _listed(lib.spvk_builtin_device_name)
EDITS = _listed(_edit_name_at)
