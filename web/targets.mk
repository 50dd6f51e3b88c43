# The npm package and the page. docs/javascript.md lists what they need.
JAVASCRIPT_BUILD = $(BUILD)-javascript

.PHONY: npm-package page serve lint-javascript test-javascript

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(JAVASCRIPT_BUILD)/CMakeCache.txt:
	cmake -S bindings/javascript -B $(JAVASCRIPT_BUILD) -DCMAKE_BUILD_TYPE=Release \
	  -DCMAKE_TOOLCHAIN_FILE=$(CURDIR)/ports/wasm.cmake

npm-package: node_modules/.package-lock.json $(JAVASCRIPT_BUILD)/CMakeCache.txt
	cmake --build $(JAVASCRIPT_BUILD) --parallel $(JOBS)
	rm -rf bindings/javascript/dist
	npx tsc -p bindings/javascript
	cp $(JAVASCRIPT_BUILD)/bridge.wasm bindings/javascript/dist/spvkit.wasm
	cp LICENSE bindings/javascript/dist/
	npm pack --silent --workspace spvkit --pack-destination $(JAVASCRIPT_BUILD)

# Vite lists the licences of what the page imports, but not of what its worker does.
page: npm-package
	npx vite build web
	cd node_modules && tail -n +1 @dagrejs/dagre/LICENSE diff/LICENSE >>../web/dist/licenses.md

serve: page
	npx vite preview web

# The page's types come from the built package.
lint-javascript: npm-package
	npm run lint

test-javascript: all page
	bindings/javascript/tests/installed.sh $(BUILD)/spvkit $(JAVASCRIPT_BUILD)/spvkit-*.tgz
	SPVKIT_COMMAND=$(abspath $(BUILD))/spvkit node --test --test-reporter=spec web/tests/*.test.js
