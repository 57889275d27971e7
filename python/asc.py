"""The names of the vendor's base package that asc2 kernels use, unless that package is installed."""

import _ascsim_aliases

if not _ascsim_aliases.import_vendor_package(__name__):
    from asc2 import (
        ConstExpr,
        DataType,
        GlobalAddress,
        bfloat16,
        bool_,
        ceildiv,
        float16,
        float32,
        float64,
        float_,
        int8,
        int16,
        int32,
        int64,
        int_,
        number,
        sync_all,
    )
    from asc2 import block_idx as get_block_idx
    from asc2 import block_num as get_block_num
    from asc2 import sub_block_idx as get_sub_block_idx
    from asc2 import sub_block_num as get_sub_block_num

    __path__ = _ascsim_aliases.__path__

__all__ = [
    "ConstExpr",
    "DataType",
    "GlobalAddress",
    "bfloat16",
    "bool_",
    "ceildiv",
    "float16",
    "float32",
    "float64",
    "float_",
    "get_block_idx",
    "get_block_num",
    "get_sub_block_idx",
    "get_sub_block_num",
    "int8",
    "int16",
    "int32",
    "int64",
    "int_",
    "number",
    "sync_all",
]
