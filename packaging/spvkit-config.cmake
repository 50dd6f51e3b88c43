# Gives spvkit::spvkit (static), spvkit::shared, spvkit::command and spvkit_validate_shaders().
include("${CMAKE_CURRENT_LIST_DIR}/spvkit-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/validate_shaders.cmake")
