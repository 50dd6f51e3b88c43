"""What every device of a version has, and what the roadmap profiles add."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .registry import Fact, Registry, version_of

Value = int | str | list[int] | list[str]

# The registry leaves these to the table "Required Limits" of the specification. A limit that comes with a feature or
# an extension is here as a device that has it must give it.
LIMITS: dict[str, Value] = {
    "maxPushConstantsSize": 128,
    "maxBoundDescriptorSets": 4,
    "maxPerStageDescriptorSamplers": 16,
    "maxPerStageDescriptorUniformBuffers": 12,
    "maxPerStageDescriptorStorageBuffers": 4,
    "maxPerStageDescriptorSampledImages": 16,
    "maxPerStageDescriptorStorageImages": 4,
    "maxPerStageDescriptorInputAttachments": 4,
    "maxPerStageDescriptorAccelerationStructures": 16,
    "maxPerStageResources": 128,
    "maxVertexInputAttributes": 16,
    "maxVertexOutputComponents": 64,
    "maxTessellationPatchSize": 32,
    "maxTessellationControlPerVertexInputComponents": 64,
    "maxTessellationControlPerVertexOutputComponents": 64,
    "maxTessellationEvaluationInputComponents": 64,
    "maxTessellationEvaluationOutputComponents": 64,
    "maxGeometryShaderInvocations": 32,
    "maxGeometryInputComponents": 64,
    "maxGeometryOutputComponents": 64,
    "maxGeometryOutputVertices": 256,
    "maxFragmentInputComponents": 64,
    "maxFragmentOutputAttachments": 4,
    "maxFragmentCombinedOutputResources": 4,
    "maxComputeSharedMemorySize": 16384,
    "maxComputeWorkGroupInvocations": 128,
    "maxComputeWorkGroupSize": [128, 128, 64],
    "minTexelOffset": -8,
    "maxTexelOffset": 7,
    "minTexelGatherOffset": 0,
    "maxTexelGatherOffset": 0,
    "maxSampleMaskWords": 1,
    "maxClipDistances": 8,
    "maxCullDistances": 8,
    "maxCombinedClipAndCullDistances": 8,
    "subgroupSupportedStages": ["VK_SHADER_STAGE_COMPUTE_BIT"],
    "denormBehaviorIndependence": "VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE",
    "roundingModeIndependence": "VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE",
    "maxTransformFeedbackStreams": 1,
    "maxTransformFeedbackStreamDataSize": 512,
    "maxTransformFeedbackBufferDataSize": 512,
    "maxTransformFeedbackBufferDataStride": 512,
    "MeshShaderPropertiesNV::maxMeshOutputVertices": 256,
    "MeshShaderPropertiesNV::maxMeshOutputPrimitives": 256,
    "MeshShaderPropertiesEXT::maxTaskWorkGroupInvocations": 128,
    "MeshShaderPropertiesEXT::maxTaskWorkGroupSize": [128, 128, 128],
    "MeshShaderPropertiesEXT::maxMeshWorkGroupInvocations": 128,
    "MeshShaderPropertiesEXT::maxMeshWorkGroupSize": [128, 128, 128],
    "MeshShaderPropertiesEXT::maxMeshOutputVertices": 256,
    "MeshShaderPropertiesEXT::maxMeshOutputPrimitives": 256,
    "maxTaskPayloadSize": 16384,
    "maxTaskSharedMemorySize": 32768,
    "maxTaskPayloadAndSharedMemorySize": 32768,
    "maxMeshWorkGroupTotalCount": 1 << 22,
    "maxMeshWorkGroupCount": [65535, 65535, 65535],
    "maxMeshSharedMemorySize": 28672,
    "maxMeshPayloadAndSharedMemorySize": 28672,
    "maxMeshOutputMemorySize": 32768,
    "maxMeshPayloadAndOutputMemorySize": 48128,
    "maxMeshOutputComponents": 128,
    "CooperativeMatrixPropertiesNV::cooperativeMatrixSupportedStages": ["VK_SHADER_STAGE_COMPUTE_BIT"],
    "CooperativeMatrixPropertiesKHR::cooperativeMatrixSupportedStages": ["VK_SHADER_STAGE_COMPUTE_BIT"],
    "maxPushDataSize": 256,
}

# The same table's limits that a device without a feature may give as 0, by that feature.
LIMITS_WITH_FEATURES: dict[str, dict[str, Value]] = {
    "shaderImageGatherExtended": {"minTexelGatherOffset": -8, "maxTexelGatherOffset": 7},
    "descriptorIndexing": {
        "maxPerStageDescriptorUpdateAfterBindSamplers": 500000,
        "maxPerStageDescriptorUpdateAfterBindStorageBuffers": 500000,
        "maxPerStageDescriptorUpdateAfterBindSampledImages": 500000,
        "maxPerStageDescriptorUpdateAfterBindStorageImages": 500000,
        "maxPerStageUpdateAfterBindResources": 500000,
    },
}


class Promise(NamedTuple):
    """A fact has at least this value from a version on, if the device has the fact `given`."""

    fact: Fact
    value: Value
    version: int = 0
    given: Fact | None = None


def block_promises(registry: Registry, block: dict[str, Any], version: int = 0) -> Iterator[Promise]:
    """What one entry under "capabilities" in a Vulkan Profiles file says."""
    for name in block.get("extensions", {}):
        yield Promise(registry.fact(name), 1, version)
    for structure, members in (block.get("features", {}) | block.get("properties", {})).items():
        for name, value in members.get("limits", members).items():
            yield Promise(registry.fact(name, structure), value, version)


class Roadmap:
    def __init__(self, registry: Registry, folder: Path) -> None:
        self.registry = registry
        document = json.loads((folder / "VP_KHR_roadmap.json").read_text())
        self.blocks: dict[str, Any] = document["capabilities"]
        self.profiles: dict[str, Any] = document["profiles"]

    def version(self, profile: str) -> int:
        return int(self.profiles[profile]["api-version"].split(".")[1])

    def promises(self, profile: str) -> Iterator[Promise]:
        """Of alternatives, only what all of them say."""
        for required in self.profiles[profile].get("profiles", []):
            yield from self.promises(required)
        for entry in self.profiles[profile]["capabilities"]:
            names = entry if isinstance(entry, list) else [entry]
            first, *others = (list(block_promises(self.registry, self.blocks[name])) for name in names)
            yield from (promise for promise in first if all(promise in other for other in others))

    def guarantees(self) -> Iterator[Promise]:
        """Features come first, since limits depend on them."""
        registry = self.registry
        for provider in [*registry.versions, *registry.extensions.values()]:
            version = version_of(provider.attrib["name"])
            given = registry.fact(provider.attrib["name"]) if version is None else None
            for block in provider.findall("require"):
                for item in block.findall("feature") if not block.get("depends") else []:
                    if "," not in item.attrib["name"]:
                        yield Promise(registry.fact(item.attrib["name"], item.attrib["struct"]), 1, version or 0, given)
        yield Promise(registry.fact("subgroupSupportedOperations"), ["VK_SUBGROUP_FEATURE_BASIC_BIT"], 1)
        yield from block_promises(registry, self.blocks["vulkan14requirements"], 4)
        yield from (Promise(registry.fact(name), value) for name, value in LIMITS.items())
        for feature, limits in LIMITS_WITH_FEATURES.items():
            yield from (
                Promise(registry.fact(name), value, 0, registry.fact(feature)) for name, value in limits.items()
            )
