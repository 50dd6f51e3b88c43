# A project that uses spvkit: from a git URL if SPVKIT_URL is set, or else as it is installed.
cmake_minimum_required(VERSION 3.16)
project(client C)
if(DROP_IN_CLIENT)
  enable_language(CXX)
endif()

if(SPVKIT_URL)
  include(FetchContent)
  FetchContent_Declare(spvkit GIT_REPOSITORY "${SPVKIT_URL}" GIT_TAG "${SPVKIT_COMMIT}")
  FetchContent_MakeAvailable(spvkit)
else()
  find_package(spvkit 0.1 REQUIRED)
endif()

if(DROP_IN_CLIENT)
  add_subdirectory("${DROP_IN_CLIENT}" drop_in_client)
endif()

add_custom_command(OUTPUT shader.spv DEPENDS shader.spvasm
                   COMMAND spvkit::command as "${PROJECT_SOURCE_DIR}/shader.spvasm" -o shader.spv)

add_executable(static_client client.c shader.spv)
target_link_libraries(static_client PRIVATE spvkit::spvkit)
spvkit_validate_shaders(static_client TARGET_ENV vulkan1.3 STRICT)

add_executable(shared_client client.c)
target_link_libraries(shared_client PRIVATE spvkit::shared)
spvkit_validate_shaders(shared_client SHADERS shader.spvasm OPTIONS --max-errors 1)
