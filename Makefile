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

.PHONY: build demo test test-tools bench calibrate lint format clean

build: build/build.ninja $(BIN)/ascsim python/ascsim_dev.egg-info
	$(BIN)/cmake --build build

demo: build
	$(BIN)/python examples/matmul.py

test: build test-tools
	$(BIN)/cmake -B build
	$(BIN)/cmake --build build --target cpp_tests
	$(BIN)/ctest --test-dir build --output-on-failure --parallel 2
	$(BIN)/python -m pytest -q

test-tools: $(VENV)/oracle.installed
	echo '#include <gtest/gtest.h>' | $(CXX) -x c++ -E - >/dev/null 2>&1 || { $(APT_INSTALL) libgtest-dev; }
	command -v chromium >/dev/null || { $(APT_INSTALL) chromium; }
	command -v clang++ >/dev/null || { $(APT_INSTALL) clang; }

bench: build $(VENV)/oracle.installed
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(BIN)/python bench/run.py $(ONLY)

calibrate: build
	$(BIN)/python bench/calibrate.py $(ONLY)

lint: build test-tools
	$(SOURCES) '*.cpp' '*.h' '*.asc' | xargs $(BIN)/clang-format --dry-run --Werror
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/cmake -B build
	$(SOURCES) '*.cpp' | xargs -P $$(getconf _NPROCESSORS_ONLN) -n 4 $(BIN)/clang-tidy -p build --quiet

format: $(VENV)/dev.installed
	$(SOURCES) '*.cpp' '*.h' '*.asc' | xargs $(BIN)/clang-format -i
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format

clean:
	rm -rf build python/ascsim/*.so

build/build.ninja: | $(VENV)/dev.installed
	$(BIN)/cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DASCSIM_DEVELOP=ON -DPython_EXECUTABLE=$(BIN)/python

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)
	echo $(PYTHONPATH) > "$$($@ -c 'import site; print(site.getsitepackages()[0])')/ascsim.pth"

# Lets pytest find the plugin in this tree, as it does in an installed package.
python/ascsim_dev.egg-info:
	mkdir $@
	printf 'Metadata-Version: 2.1\nName: ascsim-dev\nVersion: 0\n' > $@/PKG-INFO
	printf '[pytest11]\nascsim.pytest_plugin = ascsim.pytest_plugin\n' > $@/entry_points.txt

$(BIN)/ascsim: | $(BIN)/python
	printf '#!/bin/sh\nexec "$$(dirname "$$0")/python" -m ascsim "$$@"\n' > $@ && chmod +x $@

$(VENV)/%.installed: pyproject.toml | $(BIN)/python
	$(REQUIREMENTS) $* > $@.txt
	$(BIN)/python -m pip install --quiet -r $@.txt
	mv $@.txt $@
