"""Projects that carry the vendor's `cmake/` folder compile their host code, and then call `op_build` and `opc`."""

HOST = """
    g++ -std=c++14 -shared -fPIC -D_GLIBCXX_USE_CXX11_ABI=0 -I"$ASCEND_HOME_PATH/include" \
        "$PWD/twice/op_host/twice.cpp" -o host.so
    "$ASCEND_HOME_PATH/toolkit/tools/opbuild/op_build" host.so autogen
"""
KERNEL = """
    util="$ASCEND_HOME_PATH/tools/ascend_project/cmake/util"
    mkdir -p custom/op_impl/ai_core/tbe/op_tiling gen bin
    cp host.so custom/op_impl/ai_core/tbe/op_tiling/liboptiling.so
    python "$util/ascendc_bin_param_build.py" autogen/aic-ascend910b-ops-info.ini gen ascend910b
    ASCEND_CUSTOM_OPP_PATH="$PWD/custom" bash gen/Twice-twice-0.sh twice.py bin
"""
PACK = """
    mkdir -p staged/packages/vendors/mine/op_api/include
    cp autogen/aclnn_twice.h staged/packages/vendors/mine/op_api/include
    cmake -DCPACK_TEMPORARY_DIRECTORY=staged -DCPACK_EXTERNAL_BUILT_PACKAGES=staged/ops.run \
        -DCPACK_INSTALL_PREFIX=output -DCPACK_PACKAGE_FILE_NAME=ops.run \
        -P "$ASCEND_HOME_PATH/tools/ascend_project/cmake/makeself.cmake"
    test -x staged/ops.run
    output/ops.run --install-path="$PWD/opp"
"""
DEFINITION = """
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

struct Twice : ops::OpDef {
  explicit Twice(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    Output("y").Follow("x");
    AICore().SetTiling([](gert::TilingContext* context) { return context->SetBlockDim(1); }).AddConfig("ascend910b");
  }
};
OP_ADD(Twice);
"""
ENTRY = "__global__ __aicore__ void twice(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) { %s }\n"


def test_the_steps_of_such_a_project(shell, tmp_path):
    for name, text in {"op_host": DEFINITION, "op_kernel": ENTRY % "no_such_call();"}.items():
        (tmp_path / "twice" / name).mkdir(parents=True)
        (tmp_path / "twice" / name / "twice.cpp").write_text(text)
    shell(HOST)
    assert "input0.dtype=float16\n" in (tmp_path / "autogen/aic-ascend910b-ops-info.ini").read_text()
    assert "no_such_call" in shell(KERNEL, succeeds=False)
    assert not list((tmp_path / "bin").iterdir())

    (tmp_path / "twice/op_kernel/twice.cpp").write_text(ENTRY % "")
    shell(KERNEL + PACK)
    assert sorted(path.name for path in (tmp_path / "bin").iterdir()) == ["Twice.json", "Twice.o"]
    assert "aclnnTwiceGetWorkspaceSize" in (tmp_path / "opp/vendors/mine/op_api/include/aclnn_twice.h").read_text()


def test_a_library_without_host_code_is_refused(shell):
    commands = 'touch empty.so; "$ASCEND_HOME_PATH/tools/opbuild/op_build" empty.so autogen'
    assert "empty.so has no host code" in shell(commands, succeeds=False)
