#!/bin/sh
# swap_libraries.sh BUILD PREFIX FOLDER
# Copies the programs and libraries of a prefix such as conda-forge's to a new folder, where the
# drop-in's libraries stand in place of every one of SPIRV-Tools.
set -eu
mkdir "$3"
cp -RP "$2/bin" "$2/lib" "$3"
rm "$3"/lib/libSPIRV-Tools*
cp "$1"/compat/libSPIRV-Tools*.so "$3/lib"
