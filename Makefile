# A thin front for CMake. Each target first installs the Debian packages that it lacks.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CHECKED := build-checked

.PHONY: all demo deb test check lint format bench clean

all:
	@scripts/setup build
	@cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release --log-level=WARNING >/dev/null
	@cmake --build build --target blitsmith

# Opens the window, or makes a GIF where there is no display.
demo: all
	build/blitsmith build examples/parade
	build/blitsmith play examples/parade || { [ $$? = 2 ] && \
	    build/blitsmith play examples/parade --frames 300 --gif examples/parade/out/parade.gif; }

deb: all
	@scripts/setup deb
	cd build && cpack

test: lint check

# Runs the tests under ASan and UBSan. ONLY=name picks some of them.
check: $(CHECKED)/build.ninja
	cmake --build $(CHECKED)
	ctest --test-dir $(CHECKED) --output-on-failure -j $(JOBS) $(if $(ONLY),-R '$(ONLY)')
	@sed -n 's/^ok [0-9]* \(.*\) # SKIP/Skipped \1:/p' $(CHECKED)/Testing/Temporary/LastTest.log

lint: $(CHECKED)/build.ninja
	scripts/lint $(CHECKED) $(FILES)

format:
	find src tests examples starters -name '*.[ch]' -not -path '*/out/*' | xargs clang-format -i

bench: all
	@scripts/setup bench
	@scripts/bench build/blitsmith $(ONLY)

$(CHECKED)/build.ninja: scripts/setup
	@scripts/setup test
	cmake -S . -B $(CHECKED) -G Ninja -DBLITSMITH_CHECKED=ON

clean:
	rm -rf build $(CHECKED) bench/*/out examples/*/out
