"""A project's own build compiles its host code with its own compiler, and often as C++11."""

import subprocess

from ascsim._build.toolchain import INCLUDE_DIRS

FOLDERS = ("ascendc", "exe_graph", "graph", "op_common", "platform", "register", "runtime", "tiling", "toolchain")
CODE = """
BEGIN_TILING_DATA_DEF(Inner)
TILING_DATA_FIELD_DEF_ARR(int64_t, 3, sizes);
END_TILING_DATA_DEF;
BEGIN_TILING_DATA_DEF(Outer)
TILING_DATA_FIELD_DEF(uint8_t, flag);
TILING_DATA_FIELD_DEF_STRUCT(Inner, inner);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Old, Outer)
static_assert(Outer::GetDataSize() == 32, "a nested struct starts on a multiple of 8 bytes");

ASCENDC_TPL_ARGS_DECL(Old, ASCENDC_TPL_UINT_DECL(kMode, 2, ASCENDC_TPL_UI_LIST, 4, 5), ASCENDC_TPL_BOOL_DECL(kOn, 0, 1))

static ge::graphStatus Tile(gert::TilingContext* context) {
  OP_LOGE_FOR_INVALID_VALUE(context, "x", Ops::Base::CeilDiv(5, 2), "2");
  return context->SetTilingKey(GET_TPL_TILING_KEY(5, true));
}

struct Old : ops::OpDef {
  explicit Old(const char* name) : OpDef(name) {
    Attr("axes").ListInt({1, 2});
    AICore().SetTiling(Tile);
  }
};
OP_ADD(Old);
"""


def test_the_host_headers_are_cxx11():
    root = INCLUDE_DIRS[0]
    headers = [path for folder in FOLDERS for path in (root / folder).rglob("*.h") if path.parent.name != "op_kernel"]
    text = "".join(f'#include "{path}"\n' for path in sorted(headers)) + CODE
    flags = ["-std=c++11", "-fsyntax-only", "-Wall", "-Wextra", *(f"-I{folder}" for folder in INCLUDE_DIRS)]
    done = subprocess.run(["g++", *flags, "-x", "c++", "-"], input=text, text=True, capture_output=True)
    assert (done.returncode, done.stderr) == (0, "")
