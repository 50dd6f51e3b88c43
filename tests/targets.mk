# Runs of the tests that need a build of their own.
GCOV ?= gcov

MUTANTS ?= 40

.PHONY: routes tsan coverage

routes: $(BUILD)/CMakeCache.txt
	cmake -S . -B build-routes -DSPVKIT_SHORT_ROUTES=OFF -DSPVKIT_LTO=OFF -DCMAKE_BUILD_TYPE=None
	for build in $(BUILD) build-routes; do \
	  cmake --build $$build --parallel $(JOBS) --target digest_mutants && \
	  $$build/tests/digest_mutants $(MUTANTS) tests/rules/*/*.spvasm tests/modules/*.spvasm \
	    >$$build/mutants.txt || exit 1; \
	done
	diff $(BUILD)/mutants.txt build-routes/mutants.txt

tsan:
	cmake -S . -B build-tsan -DSPVKIT_SANITIZE=thread -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O0
	cmake --build build-tsan --parallel $(JOBS) --target test_threads spvkit
	cd tests && ../build-tsan/tests/test_threads
	build-tsan/spvkit val --jobs 4 --max-errors 1 tests/modules/*.spvasm; [ $$? -le 1 ] # a race gives 66

coverage:
	cmake -S . -B build-coverage -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=None -DSPVKIT_LTO=OFF \
	  -DCMAKE_C_FLAGS=--coverage
	cmake --build build-coverage --parallel $(JOBS)
	find build-coverage -name '*.gcda' -exec rm {} +
	cd build-coverage && ctest --output-on-failure --parallel $(JOBS) -E 'exports|headers'
	python3 tests/coverage.py --gcov $(GCOV) build-coverage
