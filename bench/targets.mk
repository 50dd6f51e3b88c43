# make bench [MODULES=folder] [REFERENCE=path] [PLOT=file.svg]: speed, beside SPIRV-Tools.
# make shapes [SHAPES='name...']: how time and memory grow. docs/performance.md explains both.
# make bench-glslc COMPILERS=prefix: glslc -O, with each set of libraries.
MODULES ?= $(BUILD)/bench/modules
REFERENCE ?=
PLOT ?=
SHAPES ?=
BENCH_ROUNDS ?= 5
bench_flags = -std=c11 -O2 -Wall -Wextra -D_DEFAULT_SOURCE -Iinclude -Icli -Icompat/include
bench_python = PYTHONDONTWRITEBYTECODE=1 python3

.PHONY: bench bench-glslc shapes

bench: all
	@mkdir -p $(BUILD)/bench
	$(CC) $(bench_flags) bench/speed.c bench/ours.c bench/reference.c -o $(BUILD)/bench/speed \
	  $(BUILD)/cli/libspvkit_cli_support.a $(BUILD)/libspvkit.a -ldl
	$(if $(filter $(BUILD)/bench/modules,$(MODULES)),$(bench_python) bench/shaders.py $(BUILD)/spvkit $(MODULES))
	$(BUILD)/bench/speed --rounds $(BENCH_ROUNDS) $(if $(REFERENCE),--reference $(REFERENCE)) \
	  $(MODULES) >$(BUILD)/bench/speed.md
	@cat $(BUILD)/bench/speed.md
	@$(bench_python) bench/linking.py $(BUILD) speed $(REFERENCE)
	$(CC) $(bench_flags) bench/variants.c -o $(BUILD)/bench/variants \
	  $(BUILD)/cli/libspvkit_cli_support.a $(BUILD)/libspvkit.a -ldl
	$(bench_python) bench/switches.py $(BUILD)/spvkit $(BUILD)/bench/switches.spv
	@$(BUILD)/bench/variants $(BUILD)/bench/switches.spv $(if $(REFERENCE),$(dir $(REFERENCE))libSPIRV-Tools-opt.so)
	$(if $(PLOT),$(bench_python) bench/plot.py $(BUILD)/bench/speed.md $(PLOT))

bench-glslc: all
	$(bench_python) bench/glslc.py $(BUILD) $(COMPILERS)

shapes: all
	@mkdir -p $(BUILD)/bench
	$(CC) $(bench_flags) bench/measure.c -o $(BUILD)/bench/measure
	$(bench_python) bench/growth.py $(BUILD) $(SHAPES)
	$(if $(SHAPES),,$(bench_python) bench/linking.py $(BUILD) growth)

# make bench-device MODULES=folder [DEVICE=name]: what the check against a device adds to validation.
DEVICE ?= VP_KHR_roadmap_2024
.PHONY: bench-device
bench-device: all
	@mkdir -p $(BUILD)/bench
	$(CC) $(bench_flags) bench/device_cost.c -o $(BUILD)/bench/device_cost $(BUILD)/libspvkit.a
	find $(MODULES) -name '*.spv' | sort | $(BUILD)/bench/device_cost $(DEVICE)

# make bench-python MODULES=folder [PYTHON=path]: validation from a Python that has the package, beside C.
PYTHON ?= python3
.PHONY: bench-python
bench-python: all
	@mkdir -p $(BUILD)/bench
	$(CC) $(bench_flags) -shared -fPIC bench/python_cost.c -o $(BUILD)/bench/python_cost.so \
	  -L$(BUILD) -lspvkit -Wl,-rpath,$(abspath $(BUILD))
	$(PYTHON) bench/python_cost.py $(BUILD)/bench/python_cost.so $(MODULES)
