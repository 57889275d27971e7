VENV ?= .venv
PYTHON ?= python3
BIN := $(abspath $(VENV))/bin
export PATH := $(BIN):$(PATH)
export PYTHONPATH := $(CURDIR)/python

# Prints pyproject.toml's requirements for building and running, and those of one extra.
REQUIREMENTS = $(BIN)/python -c 'import sys, tomllib; p = tomllib.load(open("pyproject.toml", "rb")); \
  print(*p["build-system"]["requires"], *p["project"]["dependencies"], \
        *p["project"]["optional-dependencies"][sys.argv[1]], sep="\n")'
SOURCES = git ls-files --cached --others --exclude-standard
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)
APT_INSTALL = $(AS_ROOT) apt-get update -qq && $(AS_ROOT) apt-get install -y -qq

.PHONY: build demo test cpp-tests test-tools test-asan test-tsan test-sanitizers-short test-arm bench calibrate lint format clean

build: build/build.ninja $(BIN)/ascsim $(VENV)/share/cmake/ASC python/ascsim.egg-info
	$(BIN)/cmake --build build

demo: build
	$(BIN)/python examples/matmul.py

test: cpp-tests
	$(CTEST) build
	$(BIN)/python -m pytest -q -n 2 --dist loadfile

cpp-tests: build test-tools
	$(BIN)/cmake -B build
	$(BIN)/cmake --build build --target cpp_tests

test-tools: $(VENV)/oracle.installed
	echo '#include <gtest/gtest.h>' | $(CXX) -x c++ -E - >/dev/null 2>&1 || { $(APT_INSTALL) libgtest-dev; }
	command -v chromium >/dev/null || { $(APT_INSTALL) chromium; }
	command -v clang++ >/dev/null || { $(APT_INSTALL) clang; }

# Each of these builds has a folder of its own under build/.
CONFIGURE = $(BIN)/cmake -G Ninja -DCMAKE_BUILD_TYPE=Release -DASCSIM_DEVELOP=ON -DPython_EXECUTABLE=$(BIN)/python
MACHINE_ONLY = -DASCSIM_PYTHON=OFF -DASCSIM_LANGUAGES=OFF
CTEST = $(BIN)/ctest --output-on-failure --parallel 2 --test-dir
SANITIZE_asan = address,undefined,float-cast-overflow
SANITIZE_tsan = thread
configure_sanitized = $(CONFIGURE) -B build/$1 -DASCSIM_SANITIZE=$(SANITIZE_$1) \
  -DASCSIM_PACKAGE=$(CURDIR)/build/$1/tree/python/ascsim
export UBSAN_OPTIONS = print_stacktrace=1
export TSAN_OPTIONS = halt_on_error=1:die_after_fork=0:suppressions=$(CURDIR)/tests/tsan.supp

# The Python tests import a copy of the package. Python leaks by design, and ASan must find the C++ library at its start.
# TSan cannot see how the threads of OpenBLAS and torch wait for one another, so they get none.
# The compilers take twice as long with a sanitizer loaded, so they are started without it.
define sanitized_suites
$(call configure_sanitized,$1) -DASCSIM_PYTHON=ON -DASCSIM_LANGUAGES=ON -DASCSIM_WIDE_SIMD=ON
$(BIN)/cmake --build build/$1 --target all cpp_tests
$(CTEST) build/$1
tar -c --exclude '*.so' --exclude __pycache__ cmake include python src | tar -x -C build/$1/tree
mkdir -p build/$1/bin && for name in cc c++ gcc g++ clang++; do \
  printf '#!/bin/sh\nunset LD_PRELOAD\nexec %s "$$@"\n' "$$(command -v $$name)" > build/$1/bin/$$name; done
chmod +x build/$1/bin/*
PATH="$(CURDIR)/build/$1/bin:$$PATH" PYTHONPATH=$(CURDIR)/build/$1/tree/python ASAN_OPTIONS=detect_leaks=0 \
  OMP_NUM_THREADS=1 LD_PRELOAD="$$($(CXX) -print-file-name=lib$1.so) $$($(CXX) -print-file-name=libstdc++.so)" \
  $(BIN)/python -m pytest -q --capture=sys -n 2 --dist loadfile $(ONLY)
endef

test-asan: build test-tools
	$(call sanitized_suites,asan)

test-tsan: build test-tools
	$(call sanitized_suites,tsan)

test-sanitizers-short: test-tools | $(VENV)/dev.installed
	$(call configure_sanitized,asan) $(MACHINE_ONLY) -DASCSIM_WIDE_SIMD=OFF
	$(BIN)/cmake --build build/asan --target cpp_tests
	$(CTEST) build/asan
	$(call configure_sanitized,tsan) $(MACHINE_ONLY) -DASCSIM_WIDE_SIMD=OFF
	$(BIN)/cmake --build build/tsan --target threads_test
	$(CTEST) build/tsan -R threads

ARM = aarch64-linux-gnu
ON_ARM = qemu-aarch64 -L /usr/$(ARM)
DIGESTS = tests/robustness_test --gtest_filter='Bits.*'
define run_on_arm
ASCSIM_CXX=$(ARM)-g++ $(BIN)/ascsim cc $2 -c examples/ascendc/$1.asc -o build/arm/$1.o
$(ARM)-g++ build/arm/$1.o -Lbuild/arm -Lbuild/arm/src/acl -lascendcl -lascsim -o build/arm/$1
LD_LIBRARY_PATH=build/arm:build/arm/src/acl $(ON_ARM) build/arm/$1
endef
test-arm: cpp-tests
	command -v $(ARM)-g++ >/dev/null && command -v qemu-aarch64 >/dev/null || { $(APT_INSTALL) g++-$(ARM) qemu-user; }
	$(CONFIGURE) -B build/arm -DASCSIM_PYTHON=OFF -DASCSIM_PACKAGE=$(CURDIR)/build/arm/package \
	  -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
	  -DCMAKE_CXX_COMPILER=$(ARM)-g++ -DCMAKE_C_COMPILER=$(ARM)-gcc -DASCSIM_GTEST_SOURCES=/usr/src/googletest \
	  '-DCMAKE_CROSSCOMPILING_EMULATOR=$(subst $() ,;,$(ON_ARM))'
	$(BIN)/cmake --build build/arm --target cpp_tests ascendcl
	GTEST_FILTER='-*ForkedChild*' $(CTEST) build/arm  # qemu-user aborts if a forked child starts threads.
	build/$(DIGESTS) | grep ^digest > build/digests.txt
	$(ON_ARM) build/arm/$(DIGESTS) | grep ^digest | diff build/digests.txt -
	@echo "All $$(wc -l < build/digests.txt) digests are the same on both architectures."
	$(call run_on_arm,add)
	$(call run_on_arm,softmax,--npu-arch=dav-3510)
	$(call run_on_arm,histogram,--npu-arch=dav-3510 --enable-simt)

bench: build $(VENV)/oracle.installed $(VENV)/bench.installed
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(BIN)/python bench/run.py $(ONLY) $(if $(WRITE),--write)

calibrate: build
	$(BIN)/python bench/calibrate.py $(ONLY)

lint: build test-tools
	$(SOURCES) '*.cpp' '*.h' '*.asc' | xargs $(BIN)/clang-format --dry-run --Werror
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(CONFIGURE) -B build/lint -DASCSIM_LINT=ON
	$(BIN)/python scripts/tidy.py build/lint

format: $(VENV)/dev.installed
	$(SOURCES) '*.cpp' '*.h' '*.asc' | xargs $(BIN)/clang-format -i
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format

clean:
	rm -rf build python/ascsim/*.so

build/build.ninja: | $(VENV)/dev.installed
	$(CONFIGURE) -B build

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)
	echo $(PYTHONPATH) > "$$($@ -c 'import site; print(site.getsitepackages()[0])')/ascsim.pth"

# Lets pytest find the plugin in this tree, and `importlib.metadata` the package, as if it were installed.
python/ascsim.egg-info:
	rm -rf python/*.egg-info && mkdir $@
	printf 'Metadata-Version: 2.1\nName: ascsim\nVersion: 0\n' > $@/PKG-INFO
	cd python && $(SOURCES) > $(@F)/SOURCES.txt
	printf '[pytest11]\nascsim.pytest_plugin = ascsim.pytest_plugin\n' > $@/entry_points.txt

# Lets `find_package(ASC)` find this tree, as it finds an installed package.
$(VENV)/share/cmake/ASC: | $(BIN)/python
	mkdir -p $(@D) && ln -s $(CURDIR)/cmake $@

$(BIN)/ascsim: | $(BIN)/python
	printf '#!/bin/sh\nexec "$$(dirname "$$0")/python" -m ascsim "$$@"\n' > $@ && chmod +x $@

$(VENV)/%.installed: pyproject.toml | $(BIN)/python
	$(REQUIREMENTS) $* > $@.txt
	$(BIN)/python -m pip install --quiet -r $@.txt
	mv $@.txt $@
