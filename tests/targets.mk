# Runs of the tests that need a build of their own.
GCOV ?= gcov

.PHONY: tsan coverage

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
