#!/bin/sh
# Fails each allocation in turn on every rule fixture. Takes the build folder.
find "$(dirname "$0")/rules" -name '*.spvasm' -exec "$1/tests/test_out_of_memory" {} +
