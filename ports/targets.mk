# Builds and tests for other systems, under emulators. docs/install.md lists what each needs.
PORTS = windows big-endian 32-bit wasm
PORT_TARGETS = $(PORTS:%=port-%)

.PHONY: ports $(PORT_TARGETS)

ports: $(PORT_TARGETS)

$(PORT_TARGETS): port-%: all
	WINEDEBUG=-all $(MAKE) test BUILD=$(BUILD)-$* CMAKE_FLAGS="-DSPVKIT_WERROR=ON \
	  -DCMAKE_TOOLCHAIN_FILE=$(CURDIR)/ports/$*.cmake -DSPVKIT_COMMAND=$(abspath $(BUILD))/spvkit"
