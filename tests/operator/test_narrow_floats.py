"""An operator with fp8 and fp4 among its dtypes."""

import ml_dtypes
import numpy as np
import pytest
import torch

import ascsim
from narrow_floats import CODES, VALUES, pack

HOST = """
#include "register/op_def_registry.h"

static ge::graphStatus Tile(gert::TilingContext* context) {
  *context->GetTilingData<uint32_t>() = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
  return context->SetBlockDim(1);
}

struct Widen : ops::OpDef {
  explicit Widen(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT8_E4M3FN, ge::DT_FLOAT4_E2M1}).FormatList({ge::FORMAT_ND});
    Output("wide").DataType({ge::DT_FLOAT, ge::DT_BF16}).FormatList({ge::FORMAT_ND})
        .Follow("x", ops::FollowType::SHAPE);
    Output("back").Follow("x");
    AICore().SetTiling(Tile).AddConfig("ascend950");
  }
};
OP_ADD(Widen);
"""
KERNEL = """
#include "kernel_operator.h"
using namespace AscendC;

extern "C" __global__ __aicore__ void widen(GM_ADDR x, GM_ADDR wide, GM_ADDR back, GM_ADDR workspace, GM_ADDR tiling) {
  const uint32_t count = *(__gm__ uint32_t*)tiling;
  GlobalTensor<DTYPE_X> xs, backs;
  GlobalTensor<DTYPE_WIDE> wides;
  xs.SetGlobalBuffer((__gm__ DTYPE_X*)x);
  backs.SetGlobalBuffer((__gm__ DTYPE_BACK*)back);
  wides.SetGlobalBuffer((__gm__ DTYPE_WIDE*)wide);
  LocalTensor<DTYPE_X> narrow(TPosition::VECCALC, 0, count), again(TPosition::VECCALC, 1024, count);
  LocalTensor<DTYPE_WIDE> widened(TPosition::VECCALC, 2048, count);
  DataCopy(narrow, xs, count);
  PipeBarrier<PIPE_ALL>();
  Cast(widened, narrow, RoundMode::CAST_NONE, count);
  PipeBarrier<PIPE_ALL>();
  Cast(again, widened, RoundMode::CAST_RINT, count);
  PipeBarrier<PIPE_ALL>();
  DataCopy(wides, widened, count);
  DataCopy(backs, again, count);
}
"""


@pytest.fixture(scope="module")
def widen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("Widen")
    for part, text in (("op_host", HOST), ("op_kernel", KERNEL)):
        (folder / part).mkdir()
        (folder / part / "widen.cpp").write_text(text)
    return ascsim.load_operator(folder)


@pytest.mark.usefixtures("on_950")
def test_fp8_of_numpy_and_torch(widen):
    codes = CODES[:96].copy()
    for x in (codes.view(ml_dtypes.float8_e4m3fn), torch.from_numpy(codes).view(torch.float8_e4m3fn)):
        with ascsim.check() as report:
            wide, back = widen(x)
        assert not report.findings and back.dtype == x.dtype and back.tolist() == x.tolist()
        assert wide.tolist() == VALUES["fp8_e4m3fn_t"][codes].tolist()


@pytest.mark.usefixtures("on_950")
def test_a_pair_of_fp4_in_torch_is_two_elements(widen):
    codes = np.resize(CODES[:16], (2, 64))
    x = torch.from_numpy(pack(codes)).view(torch.float4_e2m1fn_x2)
    wide, back = widen(x)
    assert wide.tolist() == VALUES["fp4x2_e2m1_t"][codes].tolist()
    assert back.dtype == x.dtype and torch.equal(back.view(torch.uint8), x.view(torch.uint8))
    with pytest.raises(ValueError, match="pairs of fp4 that do not lie in rows"):
        widen(x.T)
