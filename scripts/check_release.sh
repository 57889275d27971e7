#!/usr/bin/env bash
# Builds the wheel and the sdist into dist/, checks what they hold, and then uses each in an empty environment; so too
# the last commit, by its git URL and as an editable install. It needs ccache, so that the engine is compiled only once.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work" "$checkout/build/release"' EXIT
unset PYTHONPATH
export TMPDIR=$work CMAKE_CXX_COMPILER_LAUNCHER=ccache SKBUILD_BUILD_DIR=build/release

fail() {
  echo "check_release: $*" >&2
  exit 1
}

build() {
  "${PYTHON:-python3}" -m venv "$work/tools"
  "$work/tools/bin/pip" install --quiet build twine
  rm -rf dist
  CCACHE_BASEDIR=$checkout "$work/tools/bin/python" -m build --sdist --wheel >"$work/log" 2>&1 || fail "$(cat "$work/log")"
  rm -r build/release
  "$work/tools/bin/twine" check --strict dist/*
}

check_contents() {
  diff <(git ls-files | sort) <(tar -tf dist/*.tar.gz | cut -d/ -f2- | grep -vx PKG-INFO | sort) ||
    fail "the sdist is not the tracked files"

  "$work/tools/bin/python" -m zipfile -e dist/*.whl "$work/unpacked"
  diff <({
    git ls-files python | cut -d/ -f2-
    git ls-files cmake | sed 's|^|data/share/cmake/ASC/|; s|ASC/cmake/|ASC/|'
    git ls-files cmake | sed 's|^|ascsim/|'
    printf 'ascsim/%s\n' _engine.pyi _engine.so lib{ascendcl,ascsim,nnopbase,opapi}.so
  } | sort) <(find "$work/unpacked" -type f -printf '%P\n' | grep -v -e '\.dist-info/' -e '^ascsim/include/.*\.h$' |
    sed -E 's|^[^/]*\.data/||; s|_engine\..*\.so|_engine.so|' | sort) || fail "the wheel has other files than it should"
  diff -r include "$work/unpacked/ascsim/include" | grep -v "^Only in $work" && fail "the wheel lacks a header"
  find "$work/unpacked" -maxdepth 1 -name asc -o -name asctile | grep . && fail "those folders belong to the vendor's pyasc"
  grep -rlF -e "$checkout" -e "$work" "$work/unpacked" && fail "those files hold a path of this machine"
  ls -lh dist
}

# Its arguments are a name and what to give pip.
install_and_use() (
  mkdir "$work/$1"
  cd "$work/$1"
  "${PYTHON:-python3}" -m venv env
  CCACHE_BASEDIR=$work env/bin/pip install --quiet --no-cache-dir "${@:2}"
  rm -rf "$work"/pip-*
  export PATH=$PWD/env/bin:$PATH ASCSIM_CACHE=$PWD/cache
  cp -r "$checkout/examples" .

  pip show --quiet torch 2>/dev/null && fail "torch was installed"
  ascsim --version
  python -c 'import asc.runtime.config, asctile; assert asc.float16 is asctile.float16'
  # A package in the vendor's place comes first, and ours is back once it is gone.
  vendor=$(python -c 'import site; print(site.getsitepackages()[0])')/asc
  mkdir "$vendor" && echo 'is_vendors = True' >"$vendor/__init__.py"
  python -c 'from asc import is_vendors'
  rm -r "$vendor"
  python examples/add.py
  ascsim run examples/ascendc/add.asc
  python -c 'import ascsim, numpy as np; x = np.ones((3, 5), "f4")
assert (ascsim.load_operator("examples/operator")(x) == x.cumsum(1)).all()'
  ascsim profile examples/softmax.py -o profile | grep predicted
  test -s profile/report.html
  ascsim emit examples/add.py -o exported

  pip install --quiet --no-cache-dir cmake pytest
  pytest --help | grep -c -e --ascsim-check >/dev/null
  cmake -S exported -B build >/dev/null
  cmake --build build >/dev/null
  build/demo
  echo "check_release: $1 works"
)

build
check_contents
install_and_use wheel "$checkout"/dist/*.whl
install_and_use sdist "$checkout"/dist/*.tar.gz
install_and_use repository "git+file://$checkout"
git clone --quiet . "$work/clone"
install_and_use editable --editable "$work/clone"
