"""Finding and building projects."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import ascsim
from ascsim._operator.layouts import find_projects
from ascsim._operator.project import scopes_of, snake_case

HERE = Path(__file__).parent
X = np.arange(16, dtype=np.float32)


@pytest.fixture(scope="module")
def iota():
    return ascsim.load_operator(HERE / "repository", "Iota")


def test_a_template_key_packs_positions_from_bit_0(iota):
    tiling = iota.tiling([2, 3], step=-50)
    assert tiling.key == 6 | 4 << 8 | 1 << 12
    assert np.frombuffer(tiling.data, np.int64).tolist() == [6, 48]


def test_the_key_chooses_the_instance(iota):
    """The kernel also needs a sibling's header. Its file and a macro are those that CMake names for this chip."""
    np.testing.assert_array_equal(iota([2, 2], step=-50), np.array([[10, -40], [-90, -140]], np.int16), strict=True)
    np.testing.assert_array_equal(iota([3], step=6, real=True), np.array([10, 16, 22], np.float32), strict=True)


@pytest.mark.parametrize(
    ("shape", "step", "kind", "message"),
    [
        ([2], 3, ascsim.TilingError, "does not list the value 3 for `kStep`"),
        ([2], 5, ascsim.BuildError, "T = int16_t, kStep = 5, kFalls = 0, which no ASCENDC_TPL_ARGS_SEL allows"),
        ([2000], 1, ascsim.TilingError, "`y` has an invalid element count: 2000; expected at most 1000"),
        ([-1], 1, ValueError, r"InferShape function gives \[-1\]"),
    ],
)
def test_what_has_no_instance_is_refused(iota, shape, step, kind, message):
    with pytest.raises(kind, match=message):
        iota(shape, step=step)


def flags_of(folder, operator_type, npu_arch):
    (project,) = find_projects(folder)
    return [flag for scope in scopes_of(operator_type, npu_arch) for flag in project.operator_flags.get(scope, ())]


def test_a_cmake_call_counts_only_for_the_chips_that_it_names():
    assert flags_of(HERE / "repository/math/iota", "Iota", "2201") == ["--cce-auto-sync=off", "-DFIRST=10"]
    assert flags_of(HERE / "repository/math/iota", "Iota", "3510") == ["-DFIRST=10", "-DFIRST=30"]


def test_a_repository_may_list_the_options_of_its_operators(tmp_path):
    repository = shutil.copytree(HERE / "repository", tmp_path / "repository")
    (repository / "math/iota/CMakeLists.txt").unlink()
    table = repository / "scripts/kernel/binary_config/ascendc_config.json"
    table.parent.mkdir(parents=True)

    def flags(npu_arch, **entry):
        table.write_text(json.dumps([{"name": "Stores", "auto_sync": False}, {"name": "Iota", **entry}]))
        return flags_of(repository / "math/iota", "Iota", npu_arch)

    assert flags("3510", compute_units=["ascend950"], auto_sync=False) == ["--cce-auto-sync=off"]
    assert flags("2201", compute_units=["ascend950"], auto_sync=False) == []
    by_chip = {"auto_sync": {"ascend910b": False, "ascend950": True}, "compile_options": {"ascend950": ["-g -DA=1"]}}
    assert (flags("2201", **by_chip), flags("3510", **by_chip)) == (["--cce-auto-sync=off"], ["-DA=1"])
    table.write_text("{")
    with pytest.raises(ValueError, match=r"ascendc_config\.json is not a list of operators"):
        find_projects(repository)


@pytest.mark.parametrize(
    ("folder", "name", "message"),
    [
        ("toolbox", None, "several operators; pass name= as one of: Compact, Probe, ScaleAdd, Unsupported"),
        ("repository", "Cumsum", "no operator Cumsum; pass name= as one of: Iota, Stores"),
        ("toolbox/op_kernel", None, "holds no operator project"),
        ("caller.cpp", None, "is no folder"),
    ],
)
def test_a_wrong_folder_or_name_is_refused(folder, name, message):
    with pytest.raises(ValueError, match=message):
        ascsim.load_operator(HERE / folder, name)


def test_a_loaded_operator_keeps_its_sources_and_survives_a_broken_neighbour(tmp_path):
    project = shutil.copytree(HERE / "toolbox", tmp_path / 'a "b" $(c) 算子')
    (project / "op_host/broken.cpp").write_text('#include "no_such_header.h"\n')
    with pytest.warns(ascsim.DeviceWarning, match="(?s)loaded without.*no_such_header"):
        scale_add = ascsim.load_operator(project, "ScaleAdd")
    with pytest.raises(ascsim.BuildError, match="no_such_header"):
        ascsim.load_operator(project, "Broken")
    (project / "op_kernel/scale_add.cpp").write_text("#error changed since it was loaded\n")
    np.testing.assert_array_equal(scale_add(X, alpha=2), 2 * X)


def test_lists_of_unequal_length_are_refused(tmp_path):
    (tmp_path / "kernel.cpp").write_text("__global__ void odd() {}\n")
    (tmp_path / "host.cpp").write_bytes(
        '\ufeff#include "register/op_def_registry.h"\r\n'.encode()
        + "// 算子\r\n".encode("gbk")
        + b"""struct Odd : ops::OpDef {
          Odd(const char* name) : OpDef(name) {
            Input("x").DataType({ge::DT_FLOAT, ge::DT_INT8});
            Output("y").DataType({ge::DT_FLOAT});
          }
        };
        OP_ADD(Odd);"""
    )
    with pytest.raises(ascsim.BuildError, match="has 1 entries in the DataType of `y`, but 2 for `x`"):
        ascsim.load_operator(tmp_path)


def test_names_follow_the_vendors_rule():
    assert [snake_case(name) for name in ("AddCustom", "Conv2DCustom", "GRUCell", "ABC")] == [
        "add_custom",
        "conv2_d_custom",
        "gru_cell",
        "abc",
    ]
