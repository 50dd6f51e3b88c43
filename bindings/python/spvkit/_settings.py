"""Turns keyword arguments into the library's options."""

import functools
from collections.abc import Mapping
from ctypes import byref, c_int, c_void_p
from typing import Any

from ._library import BAD_ARGUMENT, lib
from ._native import Scope, c_string, check
from .options import Constants, ValidateOptions, ValidationSwitches

LIMIT_ERRORS = 9
NAME_UNKNOWN, NAME_UNUSED = 0, 1


def refuse_unknown(options: Mapping[str, object], known: type) -> None:
    """Python leaves this check to a function that takes **options."""
    for name in options:
        if name not in known.__annotations__:
            raise TypeError(f"there is no option {name!r} for this job")


def chosen_switches(options: Mapping[str, object], switches: type) -> list[int]:
    return [position for position, name in enumerate(switches.__annotations__) if options.get(name)]


def bits_of(options: Mapping[str, object], switches: type) -> int:
    return sum(1 << position for position in chosen_switches(options, switches))


def env_by_name(name: str | None) -> int:
    env = c_int()
    if not lib.spvk_env_by_name(c_string("spv1.6" if name is None else name), byref(env)):
        raise ValueError(f"{name!r} is not one of spvkit.ENVIRONMENTS")
    return env.value


def rule_by_name(name: str) -> int:
    rule: int | None = lib.spvk_rule_by_name(c_string(name))
    if not rule:
        raise ValueError(f"no rule is named {name!r}")
    return rule


def make_specialization(scope: Scope, constants: Constants | None) -> c_void_p | None:
    if not constants:
        return None
    specialization = scope.own(lib.spvk_specialization_create(None), lib.spvk_specialization_destroy)
    for key, value in constants.items():
        setting = f"{key}={str(value).lower() if isinstance(value, bool) else value}"
        status = lib.spvk_specialization_parse(specialization, c_string(setting))
        if status == BAD_ARGUMENT:
            raise ValueError(f"{setting!r} sets no constant")
        check(status)
    return specialization


def _change_device(device: c_void_p, name: str, given: Any) -> None:
    spelt = c_string(name)
    if given == 1 and lib.spvk_device_add(device, spelt):
        return
    kind = lib.spvk_vulkan_name_kind(spelt)
    if kind == NAME_UNKNOWN:
        raise ValueError(f"Vulkan has nothing named {name!r}")
    for index, value in enumerate([given] if isinstance(given, int) else given):
        fits = isinstance(value, int) and -(1 << 63) <= value < 1 << 63
        if not fits or not (lib.spvk_device_set(device, spelt, index, value) or kind == NAME_UNUSED):
            raise ValueError(f"{given!r} is no value for {name}")


def make_device(scope: Scope, options: Mapping[str, Any]) -> c_void_p | None:
    name, has = options.get("device"), options.get("has") or {}
    if name is None:
        if has:
            raise ValueError("'has' needs a device to add to")
        return None
    device = scope.slot(lib.spvk_device_destroy)
    status = lib.spvk_device_create_builtin(c_string(name), None, byref(device))
    if status == BAD_ARGUMENT:
        raise ValueError(f"{name!r} is not one of spvkit.DEVICES")
    check(status)
    for feature, given in has.items():
        _change_device(device, feature, given)
    lib.spvk_device_assume_guarantees(device)
    return device


class Validation:
    """The validator's options. They never change, so calls and threads share them."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self._scope = scope = Scope()
        refuse_unknown(options, ValidateOptions)
        self.options = scope.own(lib.spvk_val_options_create(None), lib.spvk_val_options_destroy)

        for flag in chosen_switches(options, ValidationSwitches):
            lib.spvk_val_options_set_flag(self.options, flag, True)

        self.chooses_env = options.get("env") == "auto"
        self.env = env_by_name(None if self.chooses_env else options.get("env"))
        lib.spvk_val_options_set_env(self.options, self.env)
        if device := make_device(scope, options):
            if options.get("env") is not None:
                raise ValueError("a device decides the environment, so give only one of the two")
            lib.spvk_val_options_set_device(self.options, device)
            self.env = lib.spvk_device_env(device)

        if "max_errors" in options:
            self._limit_errors(options["max_errors"])
        for name in strings_of(options.get("allow", ()), "allow"):
            self._allow(name)

    def __del__(self) -> None:
        self._scope.close()

    def _limit_errors(self, most: int) -> None:
        if not isinstance(most, int) or not 0 <= most < 1 << 32:
            raise ValueError(f"{most!r} is no value for max_errors")
        lib.spvk_val_options_set_limit(self.options, LIMIT_ERRORS, most)

    def _allow(self, name: str) -> None:
        rule = rule_by_name(name)
        if not lib.spvk_rule_is_allowable(rule):
            raise ValueError(f"{name!r} cannot be allowed, because other checks depend on it")
        check(lib.spvk_val_options_allow(self.options, rule))


def strings_of(given: Any, what: str) -> list[str]:
    """A string is a sequence of strings too, but never the one that is meant."""
    if isinstance(given, str):
        raise TypeError(f"{what} takes a list, as in [{given!r}]")
    return list(given)


@functools.lru_cache(maxsize=64)
def _shared_validation(*options: tuple[str, Any]) -> Validation:
    return Validation({name: dict(value) if name == "has" and value else value for name, value in options})


def _frozen(value: Any) -> Any:
    if isinstance(value, Mapping):
        return tuple((key, _frozen(item)) for key, item in value.items())
    return tuple(value) if isinstance(value, list | set) else value


def validation_for(options: Mapping[str, Any]) -> Validation:
    """Making options takes longer than validating a small module, so recent ones are kept."""
    if "allow" in options or "has" in options:
        options = {name: _frozen(value) for name, value in options.items()}
    return _shared_validation(*options.items())


def validation_within(options: Mapping[str, Any]) -> Validation:
    """The same, from the options of a job that takes others too."""
    return validation_for({name: value for name, value in options.items() if name in ValidateOptions.__annotations__})
