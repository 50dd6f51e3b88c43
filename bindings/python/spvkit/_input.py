"""One module that a job works on."""

import os
from array import array
from collections.abc import Iterable
from ctypes import byref, c_int, c_uint32, c_void_p
from dataclasses import replace
from pathlib import Path

from ._library import EntryPoint, Error, FileReport, Opened, Reflection, Stage, lib
from ._native import Scope, c_string, check, decode, encode, is_valid, read_report
from ._settings import Validation, env_by_name, make_specialization
from .options import Data, Shader, Source
from .results import Report, SpvkitError

DEFAULT_NAME = "module"
DEFAULT_ENV = env_by_name(None)


def shader_of(source: Source) -> Shader:
    return source if isinstance(source, Shader) else Shader(source)


def bytes_of(data: Data) -> bytes:
    """Whatever could change is copied, as other threads run while the library reads it."""
    if isinstance(data, bytes):
        return data
    if isinstance(data, str):
        return encode(data)
    if isinstance(data, os.PathLike):
        return Path(data).read_bytes()
    try:
        return memoryview(data).tobytes()
    except TypeError:
        raise TypeError(f"a module is bytes, a string of assembly or a path, not {type(data).__name__}") from None


def name_of(shader: Shader, default: str = DEFAULT_NAME) -> str:
    if shader.name is not None:
        return shader.name
    return os.fspath(shader.data) if isinstance(shader.data, os.PathLike) else default


class Input:
    """A source in any form, turned into a module if it is one. It lasts as long as its scope."""

    def __init__(self, scope: Scope, source: Source, env: int = DEFAULT_ENV, as_flags: int | None = None) -> None:
        """With `as_flags`, only assembly is taken."""
        self.scope = scope
        self.shader = shader_of(source)
        self.name = c_string(name_of(self.shader))
        self.specialization = make_specialization(scope, self.shader.constants)
        self._bytes = bytes_of(self.shader.data)
        flags = None if as_flags is None else byref(c_uint32(as_flags))
        address = lib.helper_open(self._bytes, len(self._bytes), env, flags)
        scope.own(address, lib.helper_close)
        opened = Opened.from_address(address)
        self.data: int | None = opened.data
        self.size: int = opened.size
        self.assembly: int | None = opened.assembly
        self.failure: bytes | None = None if is_valid(opened.status) else opened.failure
        self.chosen_env: bytes | None = None

    def report_from(self, report: c_void_p | None) -> Report:
        return read_report(FileReport(self.name, report, None if report else self.failure, self.chosen_env))

    def own_validation(self, validation: Validation) -> c_void_p:
        """A copy of shared options, with this module's constants and environment."""
        options = self.scope.own(lib.spvk_val_options_copy(validation.options), lib.spvk_val_options_destroy)
        lib.spvk_val_options_set_specialization(options, self.specialization)
        if validation.chooses_env and not self.failure:
            env = c_int()
            check(lib.spvk_choose_env(self.data, self.size, options, byref(env)))
            lib.spvk_val_options_set_env(options, env)
            self.chosen_env = lib.spvk_env_name(env)
        return options

    def validate(self, options: c_void_p | None) -> Report:
        report = self.scope.slot(lib.spvk_report_destroy)
        if self.assembly:
            is_valid(lib.spvk_validate_assembly(self.assembly, self.name, options, byref(report)))
        elif not self.failure:
            is_valid(lib.spvk_validate(self.data, self.size, options, byref(report)))
        return self.report_from(report)

    def opened(self) -> "Input":
        """Raises SpvkitError if there is no module, with each error of assembly as a finding."""
        if self.failure:
            raise SpvkitError(decode(self.failure), [self.validate(None)])
        return self

    def index(self) -> c_void_p:
        self.opened()
        module, error = self.scope.slot(lib.spvk_module_destroy), Error()
        check(lib.spvk_module_create(self.data, self.size, None, byref(module), byref(error)), error)
        return module

    def reflect(self) -> c_void_p:
        module = self.index()
        reflection, error = self.scope.slot(lib.spvk_reflection_destroy), Error()
        check(lib.spvk_reflect(module, self.specialization, byref(reflection), byref(error)), error)
        return reflection

    def stages(self) -> list[Stage]:
        reflection, wanted = self.reflect(), self.shader.entry
        listed = Reflection.from_address(reflection.value or 0)
        entries = listed.entry_points[: listed.entry_point_count]
        chosen = [entry for entry in entries if wanted is None or wanted in _names_of_entry(entry)]
        if not entries:
            raise SpvkitError("the module has no entry point")
        if not chosen:
            raise ValueError(f"no entry point is named {wanted!r}")
        return [Stage(reflection, entry, self.name, self.assembly) for entry in chosen]


def _names_of_entry(entry: int) -> tuple[str, str]:
    name = decode(EntryPoint.from_address(entry).name)
    return name, f"{decode(lib.helper_stage_name(entry))}:{name}"


def shaders_of(sources: Source | Iterable[Source]) -> list[Shader]:
    """One module or several, each with a name that tells it from the others."""
    shaders = [shader_of(source) for source in _as_list(sources)]
    if not shaders:
        raise ValueError("there is no module to work on")
    if len(shaders) == 1:
        return shaders
    return [replace(one, name=name_of(one, f"{DEFAULT_NAME} {number}")) for number, one in enumerate(shaders, 1)]


def _as_list(sources: Source | Iterable[Source]) -> list[Source]:
    if isinstance(sources, Shader | str | bytes | bytearray | memoryview | array | os.PathLike):
        return [sources]
    return list(sources)
