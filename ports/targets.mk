# Builds and tests for other systems, under emulators. docs/install.md lists what each needs.
PORTS = windows big-endian 32-bit wasm
PORT_TARGETS = $(PORTS:%=port-%)

.PHONY: ports $(PORT_TARGETS)

ports: $(PORT_TARGETS)

$(PORT_TARGETS): port-%: all
	$(MAKE) all BUILD=$(BUILD)-$* CMAKE_FLAGS="-DSPVKIT_WERROR=ON \
	  -DCMAKE_TOOLCHAIN_FILE=$(CURDIR)/ports/$*.cmake -DSPVKIT_COMMAND=$(abspath $(BUILD))/spvkit"
	WINEDEBUG=-all $(MAKE) test BUILD=$(BUILD)-$* $(test_flags)

# A test that starts just as Wine's server stops after another one loses its connection.
port-windows: test_flags = JOBS=1
