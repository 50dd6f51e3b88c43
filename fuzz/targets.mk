# make fuzz: runs each libFuzzer target in turn, under ASan and UBSan. Needs clang.
FUZZ_SECONDS ?= 30
FUZZ_TARGETS ?= parse validate assemble disassemble reflect optimize edit build link reduce diff lint device stages
# A folder of more seeds, and where the grown corpora are kept.
FUZZ_SEEDS ?=
FUZZ_CORPUS ?= build-fuzz/corpus
FUZZ_CC ?= clang
FUZZ_FLAGS ?=
fuzz_sources = $(shell find examples tests -name '*.spvasm' | sort)

.PHONY: fuzz fuzzers fuzz-memory

build-fuzz/CMakeCache.txt:
	cmake -S fuzz -B build-fuzz -DCMAKE_C_COMPILER=$(FUZZ_CC)

fuzzers: build-fuzz/CMakeCache.txt
	cmake --build build-fuzz --parallel $(JOBS)
	@mkdir -p build-fuzz/seeds/text build-fuzz/seeds/modules build-fuzz/faults
	@build-fuzz/make_seeds build-fuzz/seeds $(fuzz_sources)

fuzz: fuzzers
	@set -e; for target in $(FUZZ_TARGETS); do \
	  seeds=modules; [ $$target != assemble ] || seeds=text; \
	  mkdir -p $(FUZZ_CORPUS)/$$target; \
	  build-fuzz/fuzz_$$target -max_total_time=$(FUZZ_SECONDS) -max_len=16384 -timeout=20 \
	    -malloc_limit_mb=256 -artifact_prefix=build-fuzz/faults/$$target- $(FUZZ_FLAGS) \
	    $(FUZZ_CORPUS)/$$target build-fuzz/seeds/$$seeds $(FUZZ_SEEDS); \
	done

fuzz-memory: fuzzers
	build-fuzz/refuse_each_piece $(fuzz_sources)
