#include "validate/vulkan/builtin_table.h"

enum {
  VERTEX_READERS = STAGES_TESSELLATION | STAGE_GEOMETRY,
  VERTEX_WRITERS = STAGE_VERTEX | VERTEX_READERS | STAGES_MESH,
  LAST_WRITERS = VERTEX_WRITERS & ~STAGE_TESS_CONTROL, /* those that may feed the rasterizer */
  WORKGROUPS = STAGE_COMPUTE | STAGES_TASK | STAGES_MESH,
  HITS = STAGE_ANY_HIT | STAGE_CLOSEST_HIT,
  CANDIDATES = HITS | STAGE_INTERSECTION,
  PRIMITIVE_READERS = VERTEX_READERS | STAGE_FRAGMENT | STAGES_MESH | CANDIDATES,

  PRIMITIVE_NUMBER = BUILTIN_PER_PRIMITIVE | BUILTIN_MAY_BE_ARRAY
};

/* In the order of the built-ins' numbers, for a binary search. */
static const Builtin builtins[] = {
    {BuiltIn_Position, FIXED_VEC4, BUILTIN_PER_VERTEX, VERTEX_READERS, VERTEX_WRITERS, 4318, 4320,
     4321, 4319, 0},
    {BuiltIn_PointSize, FIXED_FLOAT, BUILTIN_PER_VERTEX, VERTEX_READERS | STAGES_MESH,
     VERTEX_WRITERS, 4314, 4316, 4317, 4315, 0},
    {BuiltIn_ClipDistance, FIXED_FLOAT_ARRAY, BUILTIN_PER_VERTEX, VERTEX_READERS | STAGE_FRAGMENT,
     VERTEX_WRITERS, 4187, 4190, 4191, 4188, 4189},
    {BuiltIn_CullDistance, FIXED_FLOAT_ARRAY, BUILTIN_PER_VERTEX, VERTEX_READERS | STAGE_FRAGMENT,
     VERTEX_WRITERS, 4196, 4199, 4200, 4197, 4198},
    {BuiltIn_InstanceId, FIXED_INT, 0, CANDIDATES, 0, 4254, 4255, 4256, 0, 0},
    {BuiltIn_PrimitiveId, FIXED_INT, PRIMITIVE_NUMBER, PRIMITIVE_READERS,
     STAGE_GEOMETRY | STAGES_MESH, 4330, 0, 4337, 0, 4334},
    {BuiltIn_InvocationId, FIXED_INT, 0, STAGE_TESS_CONTROL | STAGE_GEOMETRY, 0, 4257, 4258, 4259,
     0, 0},
    {BuiltIn_Layer, FIXED_INT, PRIMITIVE_NUMBER, STAGE_FRAGMENT, LAST_WRITERS, 4272, 0, 4276, 4274,
     4275},
    {BuiltIn_ViewportIndex, FIXED_INT, PRIMITIVE_NUMBER, STAGE_FRAGMENT, LAST_WRITERS, 4404, 0,
     4408, 4406, 4407},
    {BuiltIn_TessLevelOuter, FIXED_FOUR_FLOATS, BUILTIN_PATCH, STAGE_TESS_EVALUATION,
     STAGE_TESS_CONTROL, 4390, 0, 4393, 4391, 4392},
    {BuiltIn_TessLevelInner, FIXED_TWO_FLOATS, BUILTIN_PATCH, STAGE_TESS_EVALUATION,
     STAGE_TESS_CONTROL, 4394, 0, 4397, 4395, 4396},
    {BuiltIn_TessCoord, FIXED_VEC3, 0, STAGE_TESS_EVALUATION, 0, 4387, 4388, 4389, 0, 0},
    {BuiltIn_PatchVertices, FIXED_INT, 0, STAGES_TESSELLATION, 0, 4308, 4309, 4310, 0, 0},
    {BuiltIn_FragCoord, FIXED_VEC4, 0, STAGE_FRAGMENT, 0, 4210, 4211, 4212, 0, 0},
    {BuiltIn_PointCoord, FIXED_VEC2, 0, STAGE_FRAGMENT, 0, 4311, 4312, 4313, 0, 0},
    {BuiltIn_FrontFacing, FIXED_BOOL, 0, STAGE_FRAGMENT, 0, 4229, 4230, 4231, 0, 0},
    {BuiltIn_SampleId, FIXED_INT, 0, STAGE_FRAGMENT, 0, 4354, 4355, 4356, 0, 0},
    {BuiltIn_SamplePosition, FIXED_VEC2, 0, STAGE_FRAGMENT, 0, 4360, 4361, 4362, 0, 0},
    {BuiltIn_SampleMask, FIXED_INT_ARRAY, 0, STAGE_FRAGMENT, STAGE_FRAGMENT, 4357, 4358, 4359, 0,
     0},
    {BuiltIn_FragDepth, FIXED_FLOAT, 0, 0, STAGE_FRAGMENT, 4213, 4214, 4215, 0, 0},
    {BuiltIn_HelperInvocation, FIXED_BOOL, 0, STAGE_FRAGMENT, 0, 4239, 4240, 4241, 0, 0},
    {BuiltIn_NumWorkgroups, FIXED_IVEC3, 0, WORKGROUPS, 0, 4296, 4297, 4298, 0, 0},
    {BuiltIn_WorkgroupSize, FIXED_IVEC3, 0, WORKGROUPS, 0, 4425, 4426, 4427, 0, 0},
    {BuiltIn_WorkgroupId, FIXED_IVEC3, 0, WORKGROUPS, 0, 4422, 4423, 4424, 0, 0},
    {BuiltIn_LocalInvocationId, FIXED_IVEC3, 0, WORKGROUPS, 0, 4281, 4282, 4283, 0, 0},
    {BuiltIn_GlobalInvocationId, FIXED_IVEC3, 0, WORKGROUPS, 0, 4236, 4237, 4238, 0, 0},
    {BuiltIn_LocalInvocationIndex, FIXED_INT, 0, WORKGROUPS, 0, 4284, 4285, 4286, 0, 0},
    {BuiltIn_SubgroupSize, FIXED_INT, BUILTIN_NO_MEMBER, STAGES_ALL, 0, 0, 4382, 4383, 0, 0},
    {BuiltIn_NumSubgroups, FIXED_INT, BUILTIN_NO_MEMBER, WORKGROUPS, 0, 4293, 4294, 4295, 0, 0},
    {BuiltIn_SubgroupId, FIXED_INT, BUILTIN_NO_MEMBER, WORKGROUPS, 0, 4367, 4368, 4369, 0, 0},
    {BuiltIn_SubgroupLocalInvocationId, FIXED_INT, BUILTIN_NO_MEMBER, STAGES_ALL, 0, 0, 4380, 4381,
     0, 0},
    {BuiltIn_VertexIndex, FIXED_INT, 0, STAGE_VERTEX, 0, 4398, 4399, 4400, 0, 0},
    {BuiltIn_InstanceIndex, FIXED_INT, 0, STAGE_VERTEX, 0, 4263, 4264, 4265, 0, 0},
    {BuiltIn_CoreIDARM, FIXED_INT, 0, STAGES_ALL, 0, 0, 7599, 7600, 0, 0},
    {BuiltIn_CoreCountARM, FIXED_INT, 0, STAGES_ALL, 0, 0, 7595, 7596, 0, 0},
    {BuiltIn_CoreMaxIDARM, FIXED_INT, 0, STAGES_ALL, 0, 0, 7597, 7598, 0, 0},
    {BuiltIn_WarpIDARM, FIXED_INT, 0, STAGES_ALL, 0, 0, 7603, 7604, 0, 0},
    {BuiltIn_WarpMaxIDARM, FIXED_INT, 0, STAGES_ALL, 0, 0, 7601, 7602, 0, 0},
    {BuiltIn_SubgroupEqMask, FIXED_IVEC4, BUILTIN_NO_MEMBER, STAGES_ALL, 0, 0, 4370, 4371, 0, 0},
    {BuiltIn_SubgroupGeMask, FIXED_IVEC4, BUILTIN_NO_MEMBER, STAGES_ALL, 0, 0, 4372, 4373, 0, 0},
    {BuiltIn_SubgroupGtMask, FIXED_IVEC4, BUILTIN_NO_MEMBER, STAGES_ALL, 0, 0, 4374, 4375, 0, 0},
    {BuiltIn_SubgroupLeMask, FIXED_IVEC4, BUILTIN_NO_MEMBER, STAGES_ALL, 0, 0, 4376, 4377, 0, 0},
    {BuiltIn_SubgroupLtMask, FIXED_IVEC4, BUILTIN_NO_MEMBER, STAGES_ALL, 0, 0, 4378, 4379, 0, 0},
    {BuiltIn_BaseVertex, FIXED_INT, 0, STAGE_VERTEX, 0, 4184, 4185, 4186, 0, 0},
    {BuiltIn_BaseInstance, FIXED_INT, 0, STAGE_VERTEX, 0, 4181, 4182, 4183, 0, 0},
    {BuiltIn_DrawIndex, FIXED_INT, 0, STAGE_VERTEX | STAGES_TASK | STAGES_MESH, 0, 4207, 4208, 4209,
     0, 0},
    {BuiltIn_PrimitiveShadingRateKHR, FIXED_INT, BUILTIN_PER_PRIMITIVE, 0,
     LAST_WRITERS & ~STAGE_TESS_EVALUATION, 4484, 4485, 4486, 0, 0},
    {BuiltIn_DeviceIndex, FIXED_INT, 0, STAGES_ALL, 0, 0, 4205, 4206, 0, 0},
    {BuiltIn_ViewIndex, FIXED_INT, 0, STAGES_ALL & ~STAGE_COMPUTE, 0, 4401, 4402, 4403, 0, 0},
    {BuiltIn_ShadingRateKHR, FIXED_INT, 0, STAGE_FRAGMENT, 0, 4490, 4491, 4492, 0, 0},
    {BuiltIn_TileOffsetQCOM, FIXED_UVEC2, 0, STAGE_FRAGMENT | STAGE_COMPUTE, 0, 10626, 10627, 10628,
     0, 0},
    {BuiltIn_TileDimensionQCOM, FIXED_UVEC3, 0, STAGE_FRAGMENT | STAGE_COMPUTE, 0, 10629, 10630,
     10631, 0, 0},
    {BuiltIn_TileApronSizeQCOM, FIXED_UVEC2, 0, STAGE_FRAGMENT | STAGE_COMPUTE, 0, 10632, 10633,
     10634, 0, 0},
    {BuiltIn_FragStencilRefEXT, FIXED_INT_ANY_WIDTH, 0, 0, STAGE_FRAGMENT, 4223, 4224, 4225, 0, 0},
    {BuiltIn_FullyCoveredEXT, FIXED_BOOL, 0, STAGE_FRAGMENT, 0, 4232, 4233, 4234, 0, 0},
    {BuiltIn_BaryCoordKHR, FIXED_VEC3, 0, STAGE_FRAGMENT, 0, 4154, 4155, 4156, 0, 0},
    {BuiltIn_BaryCoordNoPerspKHR, FIXED_VEC3, 0, STAGE_FRAGMENT, 0, 4160, 4161, 4162, 0, 0},
    {BuiltIn_FragSizeEXT, FIXED_IVEC2, 0, STAGE_FRAGMENT, 0, 4220, 4221, 4222, 0, 0},
    {BuiltIn_FragInvocationCountEXT, FIXED_INT, 0, STAGE_FRAGMENT, 0, 4217, 4218, 4219, 0, 0},
    {BuiltIn_PrimitivePointIndicesEXT, FIXED_INT_ARRAY, BUILTIN_INDICES, 0, STAGE_MESH_EXT, 7041,
     7043, 7044, 0, 0},
    {BuiltIn_PrimitiveLineIndicesEXT, FIXED_IVEC2_ARRAY, BUILTIN_INDICES, 0, STAGE_MESH_EXT, 7047,
     7049, 7050, 0, 0},
    {BuiltIn_PrimitiveTriangleIndicesEXT, FIXED_IVEC3_ARRAY, BUILTIN_INDICES, 0, STAGE_MESH_EXT,
     7053, 7055, 7056, 0, 0},
    {BuiltIn_CullPrimitiveEXT, FIXED_BOOL, BUILTIN_PER_PRIMITIVE, 0, STAGE_MESH_EXT, 7034, 7035,
     7036, 0, 0},
    {BuiltIn_LaunchIdKHR, FIXED_IVEC3, 0, STAGES_RAY, 0, 4266, 4267, 4268, 0, 0},
    {BuiltIn_LaunchSizeKHR, FIXED_IVEC3, 0, STAGES_RAY, 0, 4269, 4270, 4271, 0, 0},
    {BuiltIn_WorldRayOriginKHR, FIXED_VEC3, 0, CANDIDATES | STAGE_MISS, 0, 4431, 4432, 4433, 0, 0},
    {BuiltIn_WorldRayDirectionKHR, FIXED_VEC3, 0, CANDIDATES | STAGE_MISS, 0, 4428, 4429, 4430, 0,
     0},
    {BuiltIn_ObjectRayOriginKHR, FIXED_VEC3, 0, CANDIDATES, 0, 4302, 4303, 4304, 0, 0},
    {BuiltIn_ObjectRayDirectionKHR, FIXED_VEC3, 0, CANDIDATES, 0, 4299, 4300, 4301, 0, 0},
    {BuiltIn_RayTminKHR, FIXED_FLOAT, 0, CANDIDATES | STAGE_MISS, 0, 4351, 4352, 4353, 0, 0},
    {BuiltIn_RayTmaxKHR, FIXED_FLOAT, 0, CANDIDATES | STAGE_MISS, 0, 4348, 4349, 4350, 0, 0},
    {BuiltIn_InstanceCustomIndexKHR, FIXED_INT, 0, CANDIDATES, 0, 4251, 4252, 4253, 0, 0},
    {BuiltIn_ObjectToWorldKHR, FIXED_MAT4X3, 0, CANDIDATES, 0, 4305, 4306, 4307, 0, 0},
    {BuiltIn_WorldToObjectKHR, FIXED_MAT4X3, 0, CANDIDATES, 0, 4434, 4435, 4436, 0, 0},
    {BuiltIn_HitTNV, FIXED_FLOAT, 0, HITS, 0, 4245, 4246, 4247, 0, 0},
    {BuiltIn_HitKindKHR, FIXED_INT, 0, HITS, 0, 4242, 4243, 4244, 0, 0},
    {BuiltIn_HitTriangleVertexPositionsKHR, FIXED_THREE_VEC3, 0, HITS, 0, 8747, 8748, 8749, 0, 0},
    {BuiltIn_IncomingRayFlagsKHR, FIXED_INT, 0, CANDIDATES | STAGE_MISS, 0, 4248, 4249, 4250, 0, 0},
    {BuiltIn_RayGeometryIndexKHR, FIXED_INT, 0, CANDIDATES, 0, 4345, 4346, 4347, 0, 0},
    {BuiltIn_WarpsPerSMNV, FIXED_INT, 0, STAGES_ALL, 0, 0, 4418, 4419, 0, 0},
    {BuiltIn_SMCountNV, FIXED_INT, 0, STAGES_ALL, 0, 0, 4363, 4364, 0, 0},
    {BuiltIn_WarpIDNV, FIXED_INT, 0, STAGES_ALL, 0, 0, 4420, 4421, 0, 0},
    {BuiltIn_SMIDNV, FIXED_INT, 0, STAGES_ALL, 0, 0, 4365, 4366, 0, 0},
    {BuiltIn_CullMaskKHR, FIXED_INT, 0, CANDIDATES | STAGE_MISS, 0, 6735, 6736, 6737, 0, 0},
};

_Static_assert(COUNT_OF(builtins) <= BUILTIN_ROW_LIMIT, "a table by row is too short");

static const MeshBuiltin mesh_builtins[] = {
    {BuiltIn_PrimitiveId, 0, 7040, 10595, 10596, 10597},
    {BuiltIn_Layer, 0, 7039, 10592, 10593, 10594},
    {BuiltIn_ViewportIndex, 0, 7060, 10601, 10602, 10603},
    {BuiltIn_PrimitiveShadingRateKHR, 0, 7059, 10598, 10599, 10600},
    {BuiltIn_CullPrimitiveEXT, 0, 7038, 7036, 10589, 10590},
    {BuiltIn_PrimitivePointIndicesEXT, ExecutionMode_OutputPoints, 7042, 0, 7046, 0},
    {BuiltIn_PrimitiveLineIndicesEXT, ExecutionMode_OutputLinesEXT, 7048, 0, 7052, 0},
    {BuiltIn_PrimitiveTriangleIndicesEXT, ExecutionMode_OutputTrianglesEXT, 7054, 0, 7058, 0},
};

const Builtin *find_builtin(uint32_t builtin) {
  const Builtin *low = builtins;
  for (size_t count = COUNT_OF(builtins); count > 1; count -= count / 2)
    if (low[count / 2].builtin <= builtin) low += count / 2;
  return low->builtin == builtin ? low : NULL;
}

const MeshBuiltin *find_mesh_builtin(uint32_t builtin) {
  for (uint32_t i = 0; i < COUNT_OF(mesh_builtins); i++)
    if (mesh_builtins[i].builtin == builtin) return &mesh_builtins[i];
  return NULL;
}

uint32_t builtin_row(const Builtin *builtin) { return (uint32_t)(builtin - builtins); }
