"""What the jobs take. Options are keyword arguments, named as the command's flags are."""

import os
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, TypeAlias, TypedDict, Union

# A binary module, hex text or assembly, as the command takes them; or the path of a file that holds one.
Data: TypeAlias = Union[bytes, bytearray, memoryview, "array[int]", str, os.PathLike[str]]

# Values of specialization constants, by SpecId or by name. A string is read as in assembly.
Constants: TypeAlias = Mapping[Any, bool | int | float | str]


@dataclass(frozen=True)
class Shader:
    """A module, with what else is known of it."""

    data: Data
    name: str | None = None  # what findings call it
    _: KW_ONLY
    constants: Constants | None = None
    entry: str | None = None  # for a pipeline, NAME or STAGE:NAME; without it, every entry point is a stage


Source: TypeAlias = Data | Shader

# In each class of switches, the position is the bit or the value that the library has for it.


class ValidationSwitches(TypedDict, total=False):
    strict: bool
    relax_logical_pointer: bool
    relax_block_layout: bool
    uniform_buffer_standard_layout: bool
    scalar_block_layout: bool
    workgroup_scalar_block_layout: bool
    skip_block_layout: bool
    relax_struct_store: bool
    allow_local_size_id: bool
    allow_offset_texture_operand: bool
    allow_vulkan_32_bit_bitwise: bool
    before_hlsl_legalization: bool


class AssembleSwitches(TypedDict, total=False):
    preserve_numeric_ids: bool
    exact: bool


class DisassembleOptions(TypedDict, total=False):
    raw_id: bool
    no_indent: bool
    no_header: bool
    offsets: bool
    comment: bool
    nested_indent: bool
    reorder_blocks: bool
    color: bool
    handle_unknown_opcodes: bool
    recover: bool


class OptimizeSwitches(TypedDict, total=False):
    keep_bindings: bool
    keep_interface: bool
    keep_spec_constants: bool
    keep_ids: bool
    freeze: bool
    explain: bool


class LinkSwitches(TypedDict, total=False):
    create_library: bool
    allow_partial_linkage: bool
    allow_pointer_mismatch: bool
    use_highest_version: bool


class PipelineSwitches(TypedDict, total=False):
    maintenance4: bool
    all_bindings: bool
    shader_objects: bool


class DeviceOptions(TypedDict, total=False):
    device: str | None  # one of DEVICES; it decides the environment
    has: Mapping[str, bool | int | Sequence[int]]  # to set on that device, as the Vulkan registry spells them


class ValidateOptions(ValidationSwitches, DeviceOptions, total=False):
    env: str | None  # one of ENVIRONMENTS, or "auto"; the default is "spv1.6"
    allow: Sequence[str]  # rules whose errors become warnings
    max_errors: int  # the default is 100


class RewriteOptions(ValidateOptions, total=False):
    validate: bool  # False skips validation


class AssembleOptions(AssembleSwitches, total=False):
    env: str | None  # gives the version of SPIR-V, which is otherwise that of the header comment, or else 1.6


class OptimizeOptions(RewriteOptions, OptimizeSwitches, total=False):
    recipe: Literal["speed", "size"]  # the default is "speed"
    legalize: bool


class EditOptions(RewriteOptions, total=False):
    ignore_missing: bool


class LinkOptions(RewriteOptions, LinkSwitches):
    pass


class PipelineOptions(DeviceOptions, PipelineSwitches):
    pass
