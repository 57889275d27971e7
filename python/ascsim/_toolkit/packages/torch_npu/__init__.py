"""ascsim's stand-in for the vendor's `torch_npu`: an `npu` device whose memory is the simulated card's."""

from typing import NoReturn

import torch
from torch.utils import backend_registration

import ascsim

from . import _backend, npu

IS_ASCSIM = True
__version__ = f"{torch.__version__.partition('+')[0]}+ascsim.{ascsim.__version__}"
# Build scripts look for `include/` and `lib/` beside this file, and the library depends on the version of torch.
__file__ = str(_backend.load() / "__init__.py")

backend_registration.rename_privateuse1_backend("npu")
torch._register_device_module("npu", npu)  # type: ignore[no-untyped-call]
backend_registration.generate_methods_for_privateuse1_backend(for_storage=True)

_FORMAT_NCHW, _FORMAT_ND, _FORMAT_NZ = 0, 2, 29


def get_npu_format(tensor: torch.Tensor) -> int:
    return _FORMAT_ND


def npu_format_cast(tensor: torch.Tensor, acl_format: int) -> torch.Tensor:
    # A single column of whole fractals has the same bytes in both formats. Users make one of weights that they packed.
    width = 32 if tensor.itemsize == 1 else 16
    if acl_format == _FORMAT_NZ and tensor.dim() >= 2 and (tensor.shape[-2] % 16, tensor.shape[-1]) == (0, width):
        return tensor.contiguous()
    if acl_format not in (_FORMAT_NCHW, _FORMAT_ND):
        raise NotImplementedError(
            f"ascsim's npu device stores tensors only in the ND format, not in format {acl_format}"
        )
    return tensor


def __getattr__(name: str) -> NoReturn:
    raise AttributeError(
        f"ascsim's torch_npu has no `{name}`: the vendor's fused operators, graphs, profiler and HCCL are not simulated"
    )
