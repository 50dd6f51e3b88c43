"""The jobs that make modules."""

from collections.abc import Iterable, Iterator
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from dataclasses import replace
from typing import Unpack

from ._input import Input, shader_of, shaders_of
from ._library import BAD_ARGUMENT, Error, LinkInput, LinkReport, lib
from ._native import Scope, bytes_at, c_string, check, decode, is_valid, read_reports
from ._settings import bits_of, chosen_switches, env_by_name, refuse_unknown, strings_of, validation_within
from .options import (
    AssembleOptions,
    AssembleSwitches,
    Constants,
    EditOptions,
    LinkOptions,
    LinkSwitches,
    OptimizeOptions,
    OptimizeSwitches,
    Source,
)
from .results import Edited, Optimized, SpvkitError

AS_VERSION_FROM_COMMENT = 1 << 2
PASS_LEGALIZE = 15
RECIPES = ("speed", "size")


def _bytes_of(binary: c_void_p) -> bytes:
    count = c_size_t()
    words = lib.spvk_binary_words(binary, byref(count))
    return bytes_at(words, 4 * count.value)


def assemble(source: Source, **options: Unpack[AssembleOptions]) -> bytes:
    """Turns assembly into a module, which it does not validate."""
    refuse_unknown(options, AssembleOptions)
    env = options.get("env")
    flags = bits_of(options, AssembleSwitches) | (AS_VERSION_FROM_COMMENT if env is None else 0)
    with Scope() as scope:
        given = Input(scope, source, env_by_name(env), flags).opened()
        return bytes_at(given.data, given.size)


def specialize(source: Source, constants: Constants | None = None) -> bytes:
    """Makes every specialization constant a plain one, at its default unless it is given."""
    shader = shader_of(source)
    settings = {str(key): value for given in (shader.constants, constants) if given for key, value in given.items()}
    with Scope() as scope:
        given = Input(scope, replace(shader, constants=settings))
        module = given.index()
        binary, error = scope.slot(lib.spvk_binary_destroy), Error()
        check(lib.spvk_specialize(module, given.specialization, byref(binary), byref(error)), error)
        result = _bytes_of(binary)
        # Values may not make a valid module invalid. One that was invalid before is let through.
        report = scope.slot(lib.spvk_report_destroy)
        is_still_valid = is_valid(lib.spvk_validate(result, len(result), None, byref(report)))
        if not is_still_valid and is_valid(lib.spvk_validate_module(module, None, None)):
            given.report_from(report).check()
        return result


def _tally_of(binary: c_void_p) -> Iterator[tuple[str, int]]:
    name, count, index = c_char_p(), c_uint64(), 0
    while lib.spvk_binary_tally(binary, index, byref(name), byref(count)):
        yield decode(name.value or b""), count.value
        index += 1


def _make_opt_options(scope: Scope, options: OptimizeOptions) -> c_void_p:
    recipe = options.get("recipe", "speed")
    if recipe not in RECIPES:
        raise ValueError(f"the recipe is 'speed' or 'size', not {recipe!r}")
    settings = scope.own(lib.spvk_opt_options_create(None), lib.spvk_opt_options_destroy)
    lib.spvk_opt_options_set_recipe(settings, RECIPES.index(recipe))
    lib.spvk_opt_options_set_pass(settings, PASS_LEGALIZE, options.get("legalize", False))
    for flag in chosen_switches(options, OptimizeSwitches):
        lib.spvk_opt_options_set_flag(settings, flag, True)
    return settings


def optimize(source: Source, **options: Unpack[OptimizeOptions]) -> Optimized:
    """Makes a module smaller and quicker. A Shader's constants become defaults, or with `freeze` values."""
    refuse_unknown(options, OptimizeOptions)
    if options.get("legalize"):
        options["before_hlsl_legalization"] = True
    validation, validates = validation_within(options), options.get("validate", True)
    with Scope() as scope:
        settings = _make_opt_options(scope, options)
        given = Input(scope, source, validation.env).opened()
        rules = given.own_validation(validation)
        lib.spvk_opt_options_set_specialization(settings, given.specialization)
        lib.spvk_opt_options_set_validation(settings, validates, rules)
        binary, report = scope.slot(lib.spvk_binary_destroy), scope.slot(lib.spvk_report_destroy)
        if not is_valid(lib.spvk_optimize(given.data, given.size, settings, byref(binary), byref(report))):
            if validates and given.assembly:  # the validator can say the same with the text's own lines and ids
                given.validate(rules).check()
            raise SpvkitError(reports=[given.report_from(report)])
        warnings = given.report_from(report).findings if report else ()
        return Optimized(module=_bytes_of(binary), warnings=warnings, _counts=tuple(_tally_of(binary)))


def _add_edit(edits: c_void_p, text: str) -> None:
    name, has_argument, argument = text.partition("=")
    kind = c_int()
    if not lib.spvk_edit_kind_by_name(c_string(name), byref(kind)):
        raise ValueError(f"{name!r} is not one of spvkit.EDITS")
    status = lib.spvk_edits_add(edits, kind, c_string(argument) if has_argument else None)
    if status == BAD_ARGUMENT:
        form = lib.spvk_edit_kind_argument(kind) or b"no argument"
        raise ValueError(f"{name} takes {decode(form)}, not {argument!r}")
    check(status)


def edit(source: Source, edits: Iterable[str], **options: Unpack[EditOptions]) -> Edited:
    """Makes the edits in order. Each is NAME or NAME=ARGUMENT, as in "rebind=0:1=2:0"."""
    refuse_unknown(options, EditOptions)
    validation = validation_within(options)
    with Scope() as scope:
        listed = scope.own(lib.spvk_edits_create(None), lib.spvk_edits_destroy)
        for text in strings_of(edits, "edit"):
            _add_edit(listed, text)
        lib.spvk_edits_set_ignore_missing(listed, options.get("ignore_missing", False))
        given = Input(scope, source, validation.env).opened()
        rules = given.own_validation(validation)
        # The input is validated here, and not by the library, so that findings point at lines of assembly.
        lib.spvk_edits_set_validation(listed, False, rules)
        before = given.validate(rules) if options.get("validate", True) else given.report_from(None)
        before.check()
        binary, report = scope.slot(lib.spvk_binary_destroy), scope.slot(lib.spvk_report_destroy)
        is_done = is_valid(lib.spvk_edit(given.data, given.size, listed, byref(binary), byref(report)))
        after = given.report_from(report)
        if not is_done:
            raise SpvkitError(reports=[after])
        return Edited(module=_bytes_of(binary), warnings=before.findings + after.findings)


def link(sources: Iterable[Source], **options: Unpack[LinkOptions]) -> bytes:
    """Joins modules into one, and resolves their imports against their exports."""
    refuse_unknown(options, LinkOptions)
    validation = validation_within(options)
    if validation.chooses_env:
        raise ValueError("linking needs a definite environment")
    with Scope() as scope:
        settings = scope.own(lib.spvk_link_options_create(None), lib.spvk_link_options_destroy)
        for flag in chosen_switches(options, LinkSwitches):
            lib.spvk_link_options_set_flag(settings, flag, True)
        lib.spvk_link_options_set_validation(settings, options.get("validate", True), validation.options)
        inputs = [Input(scope, shader, validation.env).opened() for shader in shaders_of(sources)]
        listed = (LinkInput * len(inputs))(*(LinkInput(one.data, one.size, one.name, one.assembly) for one in inputs))
        binary, report = scope.slot(lib.spvk_binary_destroy), scope.slot(lib.spvk_link_report_destroy)
        if is_valid(lib.spvk_link(listed, len(listed), settings, byref(binary), byref(report))):
            return _bytes_of(binary)
        failure = LinkReport.from_address(report.value or 0)
        raise SpvkitError(reports=read_reports(failure.files[: failure.file_count]))
