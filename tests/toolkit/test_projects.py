import json

import pytest

TENSOR = {"param_type": "required", "format": ["ND", "ND"], "type": ["fp16", "float"]}
DESCRIPTION = {
    "op": "Scale2DCustom",
    "input_desc": [{"name": "x", **TENSOR}],
    "output_desc": [{"name": "y", **TENSOR}],
    "attr": [
        {"name": "factor", "param_type": "optional", "type": "float", "default_value": "0.5"},
        {"name": "axes", "param_type": "optional", "type": "list_int", "default_value": [0, -1]},
        {"name": "mode", "param_type": "optional", "type": "string", "default_value": 'a"b\\'},
        {"name": "exact", "param_type": "required", "type": ["bool"]},
    ],
}
GENERATE = "msopgen gen -i op.json -c ai_core-Ascend910B2 -lan cpp -out project"


def describe(folder, **changes):
    (folder / "op.json").write_text(json.dumps([DESCRIPTION | changes]), encoding="utf-8-sig")


def test_a_new_project_builds_and_installs_and_no_step_loses_a_file(shell, tmp_path):
    describe(tmp_path)
    shell(f"{GENERATE}; project/build.sh")
    shell('cmake project --preset default -B other -DCMAKE_INSTALL_PREFIX="$PWD/prefix"; cmake --build other')
    assert len(list(tmp_path.glob("prefix/custom_opp_*.run"))) == 1
    kernel = tmp_path / "project/op_kernel/scale2_d_custom.cpp"
    kernel.write_text("// mine\n")
    assert "would be lost" in shell(GENERATE, succeeds=False)
    assert kernel.read_text() == "// mine\n"

    install = 'project/build_out/custom_opp_*.run --install-path="$PWD/opp"'
    assert shell(f"{install}; {install}").count("SUCCESS") == 2
    package = tmp_path / "opp/vendors/customize"
    header = (package / "op_api/include/aclnn_scale2_d_custom.h").read_text()
    assert "aclnnScale2DCustomGetWorkspaceSize" in header and "double factor" in header
    assert shell(f'. "{package}/bin/set_env.bash"; echo "$ASCEND_CUSTOM_OPP_PATH"') == f"{package}\n"
    (package / "notes.txt").write_text("mine")
    assert "notes.txt would be lost" in shell(install, succeeds=False)
    assert (package / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    "changes, message",
    [
        ({"op": "../Escape"}, "`op` is '../Escape'"),
        ({"input_desc": [{"name": 'x"); evil("', **TENSOR}]}, "must be a name"),
        ({"attr": [{"name": "a", "type": "tensor"}]}, "`a` has the type tensor"),
        (
            {"attr": [{"name": "a", "type": "int", "param_type": "optional", "default_value": "1);"}]},
            "default_value of `a`",
        ),
    ],
)
def test_a_bad_description_makes_no_project(shell, tmp_path, changes, message):
    describe(tmp_path, **changes)
    assert message in shell(GENERATE, succeeds=False)
    assert not (tmp_path / "project").exists()


@pytest.mark.parametrize(
    "folder, line, message",
    [
        ("op_kernel", "npu_op_kernel_sources(ascendc_kernels OP_TYPE Scale2DCustom KERNEL_FILE no.cpp)", "KERNEL_FILE"),
        ("op_kernel", "npu_op_kernel_sources(ascendc_kernels KERNEL_DIR no.cpp)", "KERNEL_DIR"),
        ("op_host", "npu_op_library(cust_optiling TILING ${ASCEND_AUTOGEN_PATH}/op_proto.cc no.cpp)", "host source"),
    ],
)
def test_a_source_that_does_not_exist_stops_the_build(shell, tmp_path, folder, line, message):
    describe(tmp_path)
    shell(GENERATE)
    with (tmp_path / "project" / folder / "CMakeLists.txt").open("a") as file:
        file.write(line)
    output = shell("project/build.sh", succeeds=False)
    assert f"the {message} {tmp_path}/project/{folder}/no.cpp does not exist" in output


def test_an_attribute_keeps_its_default_or_is_refused(shell, tmp_path):
    axis = {"name": "axis", "param_type": "OPTIONAL", "type": "int"}
    describe(tmp_path, attr=[axis | {"default_value": 1.5}])
    assert "1.5 is no int" in shell(GENERATE, succeeds=False)
    describe(tmp_path, attr=[axis | {"default_value": -1}])
    shell(GENERATE)
    assert 'Attr("axis").AttrType(OPTIONAL).Int(-1)' in (tmp_path / "project/op_host/scale2_d_custom.cpp").read_text()
