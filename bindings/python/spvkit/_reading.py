"""The jobs that read modules."""

import functools
from collections.abc import Iterable
from ctypes import byref, c_void_p
from typing import Unpack

from . import _library
from ._input import DEFAULT_NAME, Input, shaders_of
from ._library import FORMAT_JSON, Error, FileReport, lib
from ._native import Scope, c_string, check, decode, is_valid, read_report, read_reports, written
from ._records import from_json
from ._settings import bits_of, make_device, refuse_unknown, rule_by_name, validation_for
from .options import (
    DeviceOptions,
    DisassembleOptions,
    PipelineOptions,
    PipelineSwitches,
    Shader,
    Source,
    ValidateOptions,
)
from .reflection import Pipeline, Reflection
from .results import Report, Requirements, Rule

MAGIC_NUMBER = b"\x03\x02\x23\x07"
CLEAN_REPORT = Report(file=DEFAULT_NAME, valid=True)


def validate(source: Source, **options: Unpack[ValidateOptions]) -> Report:
    """Gives a report for any input, valid or not. Its `check` turns errors into an exception."""
    validation = validation_for(options)
    data, name = source, None
    if isinstance(source, Shader) and not source.constants:
        data, name = source.data, source.name
    # Opening an input takes longer than validating a small module, and a plain binary can do without.
    if type(data) is bytes and data[:4] == MAGIC_NUMBER and not validation.chooses_env:
        report = c_void_p()
        status = lib.spvk_validate(data, len(data), validation.options, byref(report))
        if status or report:
            return _take_report(status, report, DEFAULT_NAME if name is None else name)
        return CLEAN_REPORT if name is None else Report(file=name, valid=True)
    with Scope() as scope:
        given = Input(scope, source, validation.env)
        return given.validate(given.own_validation(validation))


def _take_report(status: int, report: c_void_p, name: str) -> Report:
    try:
        is_valid(status)
        return read_report(FileReport(c_string(name), report))
    finally:
        lib.spvk_report_destroy(report)


def disassemble(source: Source, **options: Unpack[DisassembleOptions]) -> str:
    """Gives the assembly of a module that parses, whether it is valid or not."""
    refuse_unknown(options, DisassembleOptions)
    flags, error = bits_of(options, DisassembleOptions), Error()
    with Scope() as scope:
        given = Input(scope, source).opened()
        write = functools.partial(lib.spvk_write_disassembly, given.data, given.size, flags, None)
        return decode(written(lambda writer, user: write(writer, user, None, byref(error)), error))


def reflect(source: Source) -> Reflection:
    """Lists bindings, specialization constants, and what each entry point uses."""
    with Scope() as scope:
        given = Input(scope, source)
        write = functools.partial(lib.spvk_write_entry_points, given.reflect(), None, 0, given.name, FORMAT_JSON)
        return from_json(Reflection, written(write))


def _list_requirements(given: Input, device: c_void_p | None) -> c_void_p:
    shader = _library.Shader(given.index(), given.specialization, given.name, given.assembly)
    listed, error = given.scope.slot(lib.spvk_requirements_destroy), Error()
    check(lib.spvk_list_shader_requirements(byref(shader), device, byref(listed), byref(error)), error)
    return listed


def requires(sources: Source | Iterable[Source], **options: Unpack[DeviceOptions]) -> Requirements:
    """What the modules need of a Vulkan device between them, or what the given device lacks."""
    refuse_unknown(options, DeviceOptions)
    with Scope() as scope:
        device = make_device(scope, options)
        so_far = scope.slot(lib.spvk_requirements_destroy)
        for shader in shaders_of(sources):
            with Scope() as step:
                own = _list_requirements(Input(step, shader), device)
                merged = step.slot(lib.spvk_requirements_destroy)
                check(lib.spvk_merge_requirements(so_far or own, own, byref(merged)))
                so_far.value, merged.value = merged.value, so_far.value  # the older list ends with this step
        return from_json(Requirements, written(functools.partial(lib.spvk_write_requirements, so_far, FORMAT_JSON)))


def pipeline(sources: Source | Iterable[Source], **options: Unpack[PipelineOptions]) -> Pipeline:
    """Checks that stages fit together, and gives their layout either way. Its `check` raises if they do not."""
    refuse_unknown(options, PipelineOptions)
    with Scope() as scope:
        settings = scope.own(lib.spvk_pipeline_options_create(None), lib.spvk_pipeline_options_destroy)
        lib.spvk_pipeline_options_set_device(settings, make_device(scope, options))
        inputs = [Input(scope, shader) for shader in shaders_of(sources)]
        found = [stage for given in inputs for stage in given.stages()]
        stages = (_library.Stage * len(found))(*found)
        flags, checked = bits_of(options, PipelineSwitches), scope.slot(lib.spvk_pipeline_destroy)
        is_valid(lib.spvk_check_pipeline_with(stages, len(stages), flags, settings, byref(checked)))
        outcome = _library.Pipeline.from_address(checked.value or 0)
        layout = written(functools.partial(lib.spvk_write_pipeline, checked, FORMAT_JSON))
        return from_json(Pipeline, layout, reports=read_reports(outcome.files[: outcome.file_count]))


def explain(rule: str) -> Rule:
    """What a rule demands, and where a specification says so."""
    found = rule_by_name(rule)
    return Rule(summary=decode(lib.spvk_rule_summary(found)), reference=decode(lib.spvk_rule_reference(found)))
