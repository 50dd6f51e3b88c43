"""What `reflect` and `pipeline` give. The fields are the keys of the command's JSON, which the manual describes.

A missing name is "". A key that the JSON leaves out is None here, or an empty tuple.
"""

from __future__ import annotations

from typing import Literal

from ._records import record
from .results import Report, SpvkitError


@record
class Dimension:
    length: int  # 0 for a runtime array
    stride: int


@record
class DataType:
    base: Literal["bool", "int", "uint", "float", "struct", "pointer", "opaque"]
    width: int
    rows: int
    columns: int
    encoding: str | None = None
    id: int | None = None
    name: str | None = None
    array: tuple[Dimension, ...]  # the outermost first


@record
class Typed:
    name: str
    type: str  # as in "vec4" or "Light[4]"
    data_type: DataType


@record
class Member(Typed):
    array: tuple[Dimension, ...] = ()
    offset: int
    absolute_offset: int
    size: int
    padded_size: int
    matrix_stride: int | None = None
    row_major: bool | None = None
    used: bool
    qualifiers: tuple[str, ...]
    relaxed_precision: bool
    reference: int | None = None
    members: tuple[Member, ...] = ()


@record
class Block:
    name: str
    size: int
    members: tuple[Member, ...]


@record
class PushConstants(Block):
    offset: int


@record
class Reference(Block, Typed):
    """A type that a buffer reference points to."""

    id: int
    array: tuple[Dimension, ...] = ()
    reference: int | None = None


@record
class Slot:
    set: int
    binding: int
    name: str
    id: int


@record
class Descriptor(Slot):
    type: str  # the name of a VkDescriptorType, in lower case
    count: int  # 0 for a runtime array


@record
class Image:
    dim: str
    depth: int
    arrayed: bool
    multisampled: bool
    sampled: int
    format: str
    texel: str
    texel_type: DataType


@record
class Binding(Descriptor):
    non_writable: bool
    non_readable: bool
    aliased: bool
    qualifiers: tuple[str, ...]
    relaxed_precision: bool
    data_type: DataType
    input_attachment_index: int | None = None
    user_type: str | None = None
    counter: Slot | None = None
    image: Image | None = None
    block: Block | None = None


@record
class BindingUse(Descriptor):
    access: tuple[str, ...]
    indices: tuple[int, ...]
    samplers: tuple[Slot, ...]


@record
class SpecConstant(Typed):
    id: int
    default: bool | int | float | str
    value: bool | int | float | str
    aliases: tuple[SpecConstant, ...] = ()


@record
class Feedback:
    buffer: int
    offset: int
    stride: int | None = None


@record
class Variable(Typed):
    """An input or an output. It has either a location or the name of a built-in."""

    built_in: str | None = None
    direction: Literal["input", "output"] | None = None
    location: int | None = None
    component: int | None = None
    location_count: int | None = None
    index: int | None = None
    format: str
    qualifiers: tuple[str, ...]
    relaxed_precision: bool
    used: bool
    access: tuple[str, ...]
    arrayed_length: int | None = None
    view_count: int | None = None
    passthrough: bool | None = None
    semantic: str | None = None
    stream: int | None = None
    xfb: Feedback | None = None
    members: tuple[Variable, ...] = ()


@record
class PayloadMember(Typed):
    members: tuple[PayloadMember, ...] = ()


@record
class Payload(PayloadMember):
    storage_class: str
    location: int | None = None
    size: int
    used: bool


@record
class ShaderRecord:
    name: str
    used: bool
    block: Block


@record
class Mode:
    mode: str
    operands: tuple[int, ...]


@record
class HeapAccess:
    heap: Literal["resource", "sampler"]
    type: str
    index: int | None = None


@record
class EntryPoint:
    name: str
    stage: str
    local_size: tuple[int, int, int]
    local_size_spec_ids: tuple[int | None, int | None, int | None]
    workgroup_memory_size: int
    bindings: tuple[BindingUse, ...]
    push_constants: tuple[PushConstants, ...]
    untouched_bindings: tuple[Slot, ...]
    untouched_push_constants: tuple[PushConstants, ...]
    shader_records: tuple[ShaderRecord, ...]
    payloads: tuple[Payload, ...]
    inputs: tuple[Variable, ...]
    outputs: tuple[Variable, ...]
    built_ins: tuple[Variable, ...]
    modes: tuple[Mode, ...]
    heap_accesses: tuple[HeapAccess, ...]


@record
class Origin:
    language: str
    version: int
    file: str


@record
class Reflection:
    file: str
    warning: str | None = None
    source: Origin
    bindings: tuple[Binding, ...]
    spec_constants: tuple[SpecConstant, ...]
    entry_points: tuple[EntryPoint, ...]
    references: tuple[Reference, ...]


@record
class Stage:
    stage: str
    entry_point: str
    file: str


@record
class InStages:
    stages: tuple[str, ...]
    stage_flags: int  # a VkShaderStageFlags


@record
class Declaration(Binding, InStages):
    file: str


@record
class LayoutBinding(InStages):
    set: int
    binding: int
    name: str
    type: str
    count: int
    runtime_array: bool
    access: tuple[str, ...]
    declarations: tuple[Declaration, ...]


@record
class LayoutRange(InStages):
    offset: int
    size: int


@record
class Pipeline:
    """The layout that stages need. It is true if they fit together."""

    valid: bool
    stages: tuple[Stage, ...]
    bindings: tuple[LayoutBinding, ...]
    push_constants: tuple[LayoutRange, ...]
    reports: tuple[Report, ...] = ()  # one for each module

    def __bool__(self) -> bool:
        return self.valid

    def check(self) -> None:
        """Raises SpvkitError unless the stages fit together."""
        if not self.valid:
            raise SpvkitError(reports=self.reports)
