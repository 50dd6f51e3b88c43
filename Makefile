# A thin front for CMake. BUILD names the build folder, and CMAKE_FLAGS go to its first configure.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
MAKEFLAGS += --no-print-directory

.PHONY: all test install package exports docs format lint clean

all: $(BUILD)/CMakeCache.txt
	cmake --build $(BUILD) --parallel $(JOBS)

$(BUILD)/CMakeCache.txt:
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)

test: all
	cd $(BUILD) && ctest --output-on-failure --parallel $(JOBS)

install: all
	cmake --install $(BUILD) $(if $(PREFIX),--prefix $(PREFIX))

package: all
	cd $(BUILD) && cpack

# Run this after adding a public function.
exports: all
	sh tests/exports.sh $(BUILD) --update

docs: all
	$(BUILD)/spvkit explain --list --markdown >$(BUILD)/rules.md
	cp $(BUILD)/rules.md docs/rules.md
	tools/describe_passes.sh $(BUILD) >$(BUILD)/spirv-opt.md
	cp $(BUILD)/spirv-opt.md docs/spirv-opt.md

format:
	tools/lint.sh --reformat

lint: $(BUILD)/CMakeCache.txt
	JOBS=$(JOBS) tools/lint.sh $(BUILD)

clean:
	rm -rf $(BUILD)

include $(wildcard */targets.mk)
