add_executable(walk walk.c)
target_link_libraries(walk PRIVATE spvkit::spvkit)
