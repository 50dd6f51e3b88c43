# A project that knows only SPIRV-Tools. It builds against the drop-in as it is.
cmake_minimum_required(VERSION 3.16)
project(toolchain CXX)

foreach(package SPIRV-Tools SPIRV-Tools-opt SPIRV-Tools-link SPIRV-Tools-tools)
  find_package(${package} REQUIRED)
endforeach()

add_executable(toolchain toolchain.cpp)
target_compile_features(toolchain PRIVATE cxx_std_17)
target_link_libraries(toolchain PRIVATE SPIRV-Tools-link SPIRV-Tools-opt SPIRV-Tools)
add_custom_command(TARGET toolchain POST_BUILD COMMAND toolchain COMMAND spirv-opt --version)
