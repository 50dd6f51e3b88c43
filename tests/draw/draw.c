/* draw FILE...: draws triangles with a pipeline on Mesa's software driver, and prints the pixels of
 * its first four outputs, one to a line.
 *
 * Vertices, buffers and textures hold made-up numbers that depend only on their place, so two forms
 * of one pipeline see the same data. */
#include <stdlib.h>
#include <string.h>

#include "gpu.h"
#include "spvkit/spvkit.h"
#include "support/loaded.h"

enum { SIDE = 32, TARGETS = 4, VERTICES = 48, TEXTURE_SIDE = 4, DATA_BYTES = 1 << 16 };
enum { MOST_STAGES = 5, MOST_SETS = 4, MOST_BINDINGS = 32, MOST_ATTRIBUTES = 30 };
enum { ATTRIBUTE_BYTES = 16, VERTEX_BYTES = 512, PUSH_BYTES = 128 };

static const VkFormat target_format = VK_FORMAT_R8G8B8A8_UNORM;
static const VkFormat texture_format = VK_FORMAT_R32G32B32A32_SFLOAT;

typedef struct {
  Gpu gpu;
  const spvk_pipeline *shaders;
  VkPipelineShaderStageCreateInfo stages[MOST_STAGES];
  VkPipelineLayout layout;
  VkDescriptorSet sets[MOST_SETS];
  VkImage texture;
} Scene;

/* Floats from -1/4 to 1. */
static Buffer make_data(const Gpu *gpu, uint32_t seed) {
  const Buffer buffer = make_buffer(gpu, DATA_BYTES);
  for (size_t i = 0; i < DATA_BYTES / sizeof(float); i++) {
    seed = seed * 1664525 + 1013904223;
    ((float *)buffer.bytes)[i] = (float)(seed >> 24) * 5 / 1024 - 0.25f;
  }
  return buffer;
}

/* Integers are counts and indices, for which the bits of a float are far too large. */
static void set_integers(void *bytes, const spvk_member *member) {
  const bool is_integer =
      member->type->base == SPVK_TYPE_INT || member->type->base == SPVK_TYPE_UINT;
  for (uint64_t at = member->absolute_offset;
       is_integer && at < member->absolute_offset + member->size && at < DATA_BYTES; at += 4)
    ((uint32_t *)bytes)[at / 4] = 1;
  for (uint32_t i = 0; i < member->member_count; i++) set_integers(bytes, member->members[i]);
}

static VkImageView view_for(const Scene *scene, const spvk_image_traits *image) {
  const bool is_cube = image->dim == SPVK_Dim_Cube;
  if ((!is_cube && image->dim != SPVK_Dim_2D) || image->multisampled || image->sampled != 1 ||
      image->texel->base != SPVK_TYPE_FLOAT)
    give_up(EXIT_BEYOND_US, "an image is not a plain texture");
  const VkImageViewType plain = is_cube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D;
  const VkImageViewType array =
      is_cube ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_2D_ARRAY;
  return make_view(&scene->gpu, scene->texture, texture_format, image->arrayed ? array : plain, 0);
}

static void fill_binding(const Scene *scene, const spvk_layout_binding *binding) {
  const Gpu *gpu = &scene->gpu;
  const spvk_binding *declared = binding->declarations[0]->binding;
  const VkSamplerCreateInfo sampler = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                       .magFilter = VK_FILTER_LINEAR,
                                       .minFilter = VK_FILTER_LINEAR};
  const Buffer data = make_data(gpu, binding->set * MOST_BINDINGS + binding->binding + 1);
  const VkDescriptorBufferInfo buffer = {data.handle, 0, DATA_BYTES};
  VkDescriptorImageInfo image = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  TRY(vkCreateSampler(gpu->device, &sampler, NULL, &image.sampler));
  if (declared->image) image.imageView = view_for(scene, declared->image);
  for (uint32_t i = 0; declared->block && i < binding->declaration_count; i++)
    set_integers(data.bytes, binding->declarations[i]->binding->block);
  for (uint32_t i = 0; i < binding->count; i++) {
    const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = scene->sets[binding->set],
                                        .dstBinding = binding->binding,
                                        .dstArrayElement = i,
                                        .descriptorCount = 1,
                                        .descriptorType = (VkDescriptorType)binding->type,
                                        .pImageInfo = &image,
                                        .pBufferInfo = &buffer};
    vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
  }
}

static VkDescriptorSetLayout make_set(Scene *scene, uint32_t set) {
  VkDescriptorSetLayoutBinding bindings[MOST_BINDINGS];
  VkDescriptorPoolSize sizes[MOST_BINDINGS + 1] = {{VK_DESCRIPTOR_TYPE_SAMPLER, 1}};
  uint32_t count = 0;
  for (uint32_t i = 0; i < scene->shaders->binding_count; i++) {
    const spvk_layout_binding *one = scene->shaders->bindings[i];
    const VkDescriptorType type = (VkDescriptorType)one->type;
    if (i == MOST_BINDINGS || one->set >= MOST_SETS || one->runtime_array ||
        one->type > SPVK_DESCRIPTOR_STORAGE_BUFFER)
      give_up(EXIT_BEYOND_US, "a binding is not a plain one");
    if (one->set != set) continue;
    bindings[count++] =
        (VkDescriptorSetLayoutBinding){one->binding, type, one->count, one->stages, NULL};
    sizes[count] = (VkDescriptorPoolSize){type, one->count};
  }
  const VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                .bindingCount = count, .pBindings = bindings};
  const VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                           .maxSets = 1, .poolSizeCount = count + 1,
                                           .pPoolSizes = sizes};
  VkDescriptorSetLayout layout;
  VkDescriptorSetAllocateInfo wanted = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorSetCount = 1, .pSetLayouts = &layout};
  TRY(vkCreateDescriptorSetLayout(scene->gpu.device, &info, NULL, &layout));
  TRY(vkCreateDescriptorPool(scene->gpu.device, &pool, NULL, &wanted.descriptorPool));
  TRY(vkAllocateDescriptorSets(scene->gpu.device, &wanted, &scene->sets[set]));
  return layout;
}

static void push_constants(const Scene *scene) {
  const Buffer data = make_data(&scene->gpu, UINT32_MAX);
  for (uint32_t i = 0; i < scene->shaders->stage_count; i++) {
    const spvk_entry_point *entry = scene->shaders->stages[i]->entry_point;
    if (!entry->push_constant_count) continue;
    const spvk_push_constants *constants = entry->push_constants[0];
    if (constants->offset + constants->size > PUSH_BYTES)
      give_up(EXIT_BEYOND_US, "the push constants are too large");
    set_integers(data.bytes, constants->block);
  }
  vkCmdPushConstants(scene->gpu.commands, scene->layout, VK_SHADER_STAGE_ALL_GRAPHICS, 0,
                     PUSH_BYTES, data.bytes);
}

static void bind_resources(Scene *scene) {
  const Gpu *gpu = &scene->gpu;
  const VkBufferImageCopy texels = {
      .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, IMAGE_LAYERS},
      .imageExtent = {TEXTURE_SIDE, TEXTURE_SIDE, 1}};
  scene->texture = make_image(gpu, texture_format, TEXTURE_SIDE);
  vkCmdCopyBufferToImage(gpu->commands, make_data(gpu, 0).handle, scene->texture,
                         VK_IMAGE_LAYOUT_GENERAL, 1, &texels);
  wait_for_writes(gpu);
  VkDescriptorSetLayout layouts[MOST_SETS];
  for (uint32_t set = 0; set < MOST_SETS; set++) layouts[set] = make_set(scene, set);
  for (uint32_t i = 0; i < scene->shaders->binding_count; i++)
    fill_binding(scene, scene->shaders->bindings[i]);
  const VkPushConstantRange range = {VK_SHADER_STAGE_ALL_GRAPHICS, 0, PUSH_BYTES};
  const VkPipelineLayoutCreateInfo info = {
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = MOST_SETS,
      .pSetLayouts = layouts, .pushConstantRangeCount = 1, .pPushConstantRanges = &range};
  TRY(vkCreatePipelineLayout(gpu->device, &info, NULL, &scene->layout));
  vkCmdBindDescriptorSets(gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, scene->layout, 0,
                          MOST_SETS, scene->sets, 0, NULL);
  push_constants(scene);
}

/* Integers come from the end of each vertex, which is zeros. */
static uint32_t bind_vertices(const Scene *scene, VkVertexInputAttributeDescription *attributes) {
  enum { ZEROS = VERTEX_BYTES - ATTRIBUTE_BYTES };
  const spvk_entry_point *entry = scene->shaders->stages[0]->entry_point;
  const Buffer data = make_data(&scene->gpu, UINT32_MAX / 2);
  for (size_t i = 0; i < VERTICES; i++)
    memset((char *)data.bytes + i * VERTEX_BYTES + ZEROS, 0, ATTRIBUTE_BYTES);
  vkCmdBindVertexBuffers(scene->gpu.commands, 0, 1, &data.handle, &(const VkDeviceSize){0});
  uint32_t count = 0;
  for (uint32_t i = 0; i < entry->input_count; i++) {
    const spvk_variable *input = entry->inputs[i];
    for (uint32_t at = input->location; at - input->location < input->location_count; at++) {
      if (at >= MOST_ATTRIBUTES || count == MOST_ATTRIBUTES || input->type->width != 32)
        give_up(EXIT_BEYOND_US, "an attribute is not a plain one");
      attributes[count++] = (VkVertexInputAttributeDescription){
          at, 0, (VkFormat)input->format,
          input->type->base == SPVK_TYPE_FLOAT ? at * ATTRIBUTE_BYTES : ZEROS};
    }
  }
  return count;
}

static bool has_stage(const Scene *scene, VkShaderStageFlagBits stage) {
  for (uint32_t i = 0; i < scene->shaders->stage_count; i++)
    if (scene->stages[i].stage == stage) return true;
  return false;
}

/* An output that the shader lacks would be undefined. */
static void mask_targets(const Scene *scene, VkPipelineColorBlendAttachmentState *targets) {
  const spvk_entry_point *entry =
      scene->shaders->stages[scene->shaders->stage_count - 1]->entry_point;
  for (uint32_t i = 0; i < entry->output_count; i++) {
    const spvk_variable *output = entry->outputs[i];
    if (output->location < TARGETS && output->type->base == SPVK_TYPE_FLOAT &&
        output->access & SPVK_ACCESS_WRITE)
      targets[output->location].colorWriteMask = (1u << output->type->rows) - 1;
  }
}

static void bind_pipeline(const Scene *scene) {
  VkVertexInputAttributeDescription attributes[MOST_ATTRIBUTES];
  const VkPipelineVertexInputStateCreateInfo vertices = {
      VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, .vertexBindingDescriptionCount = 1,
      .pVertexBindingDescriptions =
          &(const VkVertexInputBindingDescription){.stride = VERTEX_BYTES},
      .vertexAttributeDescriptionCount = bind_vertices(scene, attributes),
      .pVertexAttributeDescriptions = attributes};
  const VkPipelineInputAssemblyStateCreateInfo assembly = {
      VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = has_stage(scene, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT)
                      ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST
                      : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineTessellationStateCreateInfo patches = {
      VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, .patchControlPoints = 3};
  const VkPipelineViewportStateCreateInfo viewport = {
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
      .pViewports = &(const VkViewport){0, 0, SIDE, SIDE, 0, 1}, .scissorCount = 1,
      .pScissors = &(const VkRect2D){.extent = {SIDE, SIDE}}};
  const VkPipelineRasterizationStateCreateInfo rasterizer = {
      VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .depthClampEnable = VK_TRUE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples = {
      VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  VkPipelineColorBlendAttachmentState targets[TARGETS] = {0};
  mask_targets(scene, targets);
  const VkPipelineColorBlendStateCreateInfo blending = {
      VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = TARGETS,
      .pAttachments = targets};
  const VkFormat formats[TARGETS] = {target_format, target_format, target_format, target_format};
  const VkPipelineRenderingCreateInfo rendering = {VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                   .colorAttachmentCount = TARGETS,
                                                   .pColorAttachmentFormats = formats};
  const VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                             .pNext = &rendering,
                                             .stageCount = scene->shaders->stage_count,
                                             .pStages = scene->stages,
                                             .pVertexInputState = &vertices,
                                             .pInputAssemblyState = &assembly,
                                             .pTessellationState = &patches,
                                             .pViewportState = &viewport,
                                             .pRasterizationState = &rasterizer,
                                             .pMultisampleState = &samples,
                                             .pColorBlendState = &blending,
                                             .layout = scene->layout};
  VkPipeline pipeline;
  TRY(vkCreateGraphicsPipelines(scene->gpu.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
  vkCmdBindPipeline(scene->gpu.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
}

static void draw_and_print(const Gpu *gpu) {
  enum { BYTES = 4 * SIDE * SIDE * TARGETS };
  VkImage image = make_image(gpu, target_format, SIDE);
  VkRenderingAttachmentInfo targets[TARGETS];
  for (uint32_t i = 0; i < TARGETS; i++)
    targets[i] = (VkRenderingAttachmentInfo){
        VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = make_view(gpu, image, target_format, VK_IMAGE_VIEW_TYPE_2D, i),
        .imageLayout = VK_IMAGE_LAYOUT_GENERAL, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
  const VkRenderingInfo rendering = {VK_STRUCTURE_TYPE_RENDERING_INFO,
                                     .renderArea.extent = {SIDE, SIDE}, .layerCount = 1,
                                     .colorAttachmentCount = TARGETS, .pColorAttachments = targets};
  vkCmdBeginRendering(gpu->commands, &rendering);
  vkCmdDraw(gpu->commands, VERTICES, 1, 0, 0);
  vkCmdEndRendering(gpu->commands);
  wait_for_writes(gpu);
  const Buffer pixels = make_buffer(gpu, BYTES);
  const VkBufferImageCopy all = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, TARGETS},
                                 .imageExtent = {SIDE, SIDE, 1}};
  vkCmdCopyImageToBuffer(gpu->commands, image, VK_IMAGE_LAYOUT_GENERAL, pixels.handle, 1, &all);
  submit_and_wait(gpu);
  for (size_t i = 0; i < BYTES; i++)
    printf("%02x%s", ((const unsigned char *)pixels.bytes)[i], i % 4 == 3 ? "\n" : "");
}

static void load_stage(Scene *scene, int index, const char *path, spvk_stage *stage) {
  Loaded loaded;
  TRY(load_module(&loaded, path, SPVK_ENV_VULKAN_1_1));
  TRY(spvk_reflect(loaded.module, NULL, &stage->reflection, NULL));
  TRY(stage->reflection->entry_point_count != 1);
  stage->entry_point = stage->reflection->entry_points[0];
  const VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                         .codeSize = loaded.input.size, .pCode = loaded.input.data};
  scene->stages[index] = (VkPipelineShaderStageCreateInfo){
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
      .stage = (VkShaderStageFlagBits)stage->entry_point->stage, .pName = stage->entry_point->name};
  TRY(vkCreateShaderModule(scene->gpu.device, &code, NULL, &scene->stages[index].module));
}

int main(int argc, char **argv) {
  Scene scene = {0};
  spvk_stage stages[MOST_STAGES] = {0};
  if (argc < 2 || argc > 1 + MOST_STAGES) give_up(EXIT_TROUBLE, "name one file for each stage");
  open_gpu(&scene.gpu);
  for (int i = 1; i < argc; i++) load_stage(&scene, i - 1, argv[i], &stages[i - 1]);
  TRY(spvk_check_pipeline(stages, (size_t)argc - 1, SPVK_PIPELINE_MAINTENANCE4, &scene.shaders));
  bind_resources(&scene);
  bind_pipeline(&scene);
  draw_and_print(&scene.gpu);
  _Exit(fflush(stdout) ? EXIT_TROUBLE : EXIT_VALID);
}
