"""Builds the binding against the installed operator: `python setup.py build_ext --inplace`."""

import os

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension
from torch_npu.utils.cpp_extension import NpuExtension

API = os.path.join(os.environ["ASCEND_OPP_PATH"], "vendors", "customize", "op_api")

setup(
    name="row_cumsum_binding",
    ext_modules=[
        NpuExtension(
            "row_cumsum_binding",
            ["binding.cpp"],
            include_dirs=[f"{API}/include"],
            library_dirs=[f"{API}/lib"],
            runtime_library_dirs=[f"{API}/lib"],
            libraries=["cust_opapi", "nnopbase"],
            extra_compile_args=["-O0", "-g0"],  # torch's headers take much longer to optimise than it could save.
        )
    ],
    cmdclass={"build_ext": BuildExtension.with_options(no_python_abi_suffix=True, use_ninja=False)},
)
