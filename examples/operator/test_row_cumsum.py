"""Run it with `pytest`, or under the checker with `pytest --ascsim-check`."""

from pathlib import Path

import pytest
import torch
import torch_npu  # noqa: F401  (it adds the npu device)

torch.ops.load_library(str(Path(__file__).parent / "torch_binding" / "row_cumsum_binding.so"))


@pytest.mark.parametrize("shape", [(1,), (3, 5), (40, 256), (7, 130, 1001)], ids=str)
def test_it_matches_torch(shape):
    x = torch.randint(-9, 10, shape).float()  # Small integers add up exactly, in any order.
    assert torch.equal(torch.ops.example.row_cumsum(x.npu()).cpu(), x.cumsum(-1))


def test_it_takes_a_strided_view():
    x = torch.arange(600.0).reshape(20, 30)
    assert torch.equal(torch.ops.example.row_cumsum(x.npu().T).cpu(), x.T.cumsum(-1))


def test_it_refuses_a_scalar():
    with pytest.raises(RuntimeError, match="at least one axis"):
        torch.ops.example.row_cumsum(torch.tensor(1.0).npu())
