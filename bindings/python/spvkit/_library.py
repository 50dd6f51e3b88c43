"""The C interface, as ctypes sees it. Of a struct that the library fills in, only the start is declared."""

import ctypes
import os
from ctypes import POINTER, Structure, c_bool, c_char, c_char_p, c_int, c_int64, c_size_t, c_uint32, c_void_p
from pathlib import Path
from types import SimpleNamespace
from typing import Any

OK, INVALID, OUT_OF_MEMORY, BAD_ARGUMENT = range(4)
FORMAT_TEXT, FORMAT_JSON = 0, 2


class Error(Structure):
    _fields_ = (("cause", c_int), ("instruction", c_uint32), ("places", c_uint32 * 6), ("message", c_char * 224))


class FileReport(Structure):
    _fields_ = (
        ("file", c_char_p),
        ("report", c_void_p),
        ("failure", c_char_p),
        ("chosen_env", c_char_p),
        ("reserved", c_void_p * 2),
    )


class LinkInput(Structure):
    _fields_ = (
        ("data", c_void_p),
        ("size", c_size_t),
        ("file", c_char_p),
        ("assembly", c_void_p),
        ("reserved", c_void_p * 2),
    )


class LinkReport(Structure):
    _fields_ = (("file_count", c_size_t), ("files", POINTER(FileReport)))


class Shader(Structure):
    _fields_ = (
        ("module", c_void_p),
        ("specialization", c_void_p),
        ("file", c_char_p),
        ("assembly", c_void_p),
        ("reserved", c_void_p * 4),
    )


class EntryPoint(Structure):
    _fields_ = (("name", c_char_p),)


class Reflection(Structure):
    _fields_ = (
        ("source_language", c_uint32),
        ("source_version", c_uint32),
        ("source_file", c_char_p),
        ("binding_count", c_uint32),
        ("spec_constant_count", c_uint32),
        ("entry_point_count", c_uint32),
        ("reference_count", c_uint32),
        ("bindings", c_void_p),
        ("spec_constants", c_void_p),
        ("entry_points", POINTER(c_void_p)),
    )


class Stage(Structure):
    _fields_ = (
        ("reflection", c_void_p),
        ("entry_point", c_void_p),
        ("file", c_char_p),
        ("assembly", c_void_p),
        ("reserved", c_void_p * 2),
    )


class Pipeline(Structure):
    _fields_ = (
        ("valid", c_bool),
        ("stage_count", c_uint32),
        ("file_count", c_uint32),
        ("binding_count", c_uint32),
        ("push_constant_count", c_uint32),
        ("stages", c_void_p),
        ("files", POINTER(FileReport)),
    )


class Opened(Structure):
    _fields_ = (
        ("status", c_int),
        ("data", c_void_p),
        ("size", c_size_t),
        ("assembly", c_void_p),
        ("failure", c_char_p),
    )


class Bytes(Structure):
    _fields_ = (("data", c_void_p), ("size", c_size_t), ("capacity", c_size_t))


_TYPES: dict[str, Any] = {
    "void": None,
    "bool": c_bool,
    "enum": c_int,
    "u32": c_uint32,
    "i64": c_int64,
    "size": c_size_t,
    "str": c_char_p,
    "ptr": c_void_p,
}

# Each line is a result, a name and parameters. These functions do the work, and run without the GIL.
_LONG_CALLS = """
    ptr  helper_open ptr size enum ptr
    enum spvk_check_pipeline_with ptr size u32 ptr ptr
    enum spvk_choose_env ptr size ptr ptr
    enum spvk_edit ptr size ptr ptr ptr
    enum spvk_link ptr size ptr ptr ptr
    enum spvk_list_shader_requirements ptr ptr ptr ptr
    enum spvk_module_create ptr size ptr ptr ptr
    enum spvk_optimize ptr size ptr ptr ptr
    enum spvk_reflect ptr ptr ptr ptr
    enum spvk_specialize ptr ptr ptr ptr
    enum spvk_validate ptr size ptr ptr
    enum spvk_validate_assembly ptr str ptr ptr
    enum spvk_validate_module ptr ptr ptr
    enum spvk_write_disassembly ptr size u32 ptr ptr ptr ptr ptr
    enum spvk_write_entry_points ptr ptr size str enum ptr ptr
"""

# These keep it, as winning it back from another thread would take longer than they do.
_SHORT_CALLS = """
    bool helper_append ptr ptr size
    void helper_close ptr
    void helper_release ptr
    str  helper_stage_name ptr
    void spvk_binary_destroy ptr
    bool spvk_binary_tally ptr size ptr ptr
    ptr  spvk_binary_words ptr ptr
    str  spvk_builtin_device_name size
    bool spvk_device_add ptr str
    void spvk_device_assume_guarantees ptr
    enum spvk_device_create_builtin str ptr ptr
    void spvk_device_destroy ptr
    enum spvk_device_env ptr
    bool spvk_device_set ptr str u32 i64
    str  spvk_edit_kind_argument enum
    bool spvk_edit_kind_at size ptr
    bool spvk_edit_kind_by_name str ptr
    str  spvk_edit_kind_name enum
    enum spvk_edits_add ptr enum str
    ptr  spvk_edits_create ptr
    void spvk_edits_destroy ptr
    void spvk_edits_set_ignore_missing ptr bool
    void spvk_edits_set_validation ptr bool ptr
    bool spvk_env_by_name str ptr
    str  spvk_env_name enum
    ptr  spvk_link_options_create ptr
    void spvk_link_options_destroy ptr
    enum spvk_link_options_set_flag ptr enum bool
    void spvk_link_options_set_validation ptr bool ptr
    void spvk_link_report_destroy ptr
    enum spvk_merge_requirements ptr ptr ptr
    void spvk_module_destroy ptr
    ptr  spvk_opt_options_create ptr
    void spvk_opt_options_destroy ptr
    enum spvk_opt_options_set_flag ptr enum bool
    enum spvk_opt_options_set_pass ptr enum bool
    enum spvk_opt_options_set_recipe ptr enum
    void spvk_opt_options_set_specialization ptr ptr
    void spvk_opt_options_set_validation ptr bool ptr
    void spvk_pipeline_destroy ptr
    ptr  spvk_pipeline_options_create ptr
    void spvk_pipeline_options_destroy ptr
    void spvk_pipeline_options_set_device ptr ptr
    void spvk_reflection_destroy ptr
    void spvk_report_destroy ptr
    void spvk_requirements_destroy ptr
    ptr  spvk_rule_by_name str
    bool spvk_rule_is_allowable ptr
    str  spvk_rule_reference ptr
    str  spvk_rule_summary ptr
    ptr  spvk_specialization_create ptr
    void spvk_specialization_destroy ptr
    enum spvk_specialization_parse ptr str
    enum spvk_val_options_allow ptr ptr
    ptr  spvk_val_options_copy ptr
    ptr  spvk_val_options_create ptr
    void spvk_val_options_destroy ptr
    void spvk_val_options_set_device ptr ptr
    enum spvk_val_options_set_env ptr enum
    enum spvk_val_options_set_flag ptr enum bool
    enum spvk_val_options_set_limit ptr enum u32
    void spvk_val_options_set_specialization ptr ptr
    str  spvk_version
    enum spvk_vulkan_name_kind str
    enum spvk_write_pipeline ptr enum ptr ptr
    enum spvk_write_reports ptr size enum ptr ptr ptr
    enum spvk_write_requirements ptr enum ptr ptr
"""


def _load() -> SimpleNamespace:
    path = str(Path(__file__).with_name("libspvkit-python" + (".dll" if os.name == "nt" else ".so")))
    functions = {}
    for library, declarations in (ctypes.CDLL(path), _LONG_CALLS), (ctypes.PyDLL(path), _SHORT_CALLS):
        for line in declarations.strip().splitlines():
            result, name, *parameters = line.split()
            functions[name] = function = library[name]
            function.restype = _TYPES[result]
            function.argtypes = [_TYPES[parameter] for parameter in parameters]
    return SimpleNamespace(**functions)


lib = _load()
