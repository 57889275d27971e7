"""The published times, in microseconds, each with the launch that re-creates its kernel."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

from calibration.launches import add, add_in_banks, empty, load, matmul, softmax, softmax_in_ub

# This family takes no part in the fit.
HELD_OUT = "matmul-relu"

EXAMPLES = "cann/asc-devkit@82b89a15f examples/01_simd_cpp_api/05_best_practices/"
SAMPLES = "cann/cann-samples@a934ed9 Samples/"
STUDENT_LOG = "a student's public log for lab 3.5 of Zhejiang University's HPC101 (CANN 8.5.0)"

A2, C310 = "Ascend910B1", "Ascend950PR_9589"
SQUARE, RAGGED = (12288, 12288), (12288, 12287)
WIDE, LARGE = (128, 256, 64), (256, 256, 64)
STAGGERED_BANKS = (0, 65536, 32512, 65536 + 32512, 131072, 163584)


@dataclass(frozen=True)
class Measured:
    name: str
    chip: str
    time_us: float
    launch: Callable[[], None]
    family: str
    source: str
    vector_pipe_only: bool  # Otherwise the time is the whole task's.


def family(name, source, rows, vector_pipe_only=False):
    return [Measured(*row, name, source, vector_pipe_only) for row in rows]


to_ub, to_l1 = functools.partial(load, "load_to_ub"), functools.partial(load, "load_to_l1")
product = functools.partial(matmul, "matmul_f16")


def sample(shape, tile_k, **options):
    return matmul(
        "matmul_bf16", 32, (256, 256), (256, 256, tile_k), shape=shape, depths=(4, 4), b_row_major=True, **options
    )


def fused(kernel):
    return matmul(kernel, 28, (1024, 1024), LARGE, depths=(4, 4), unit_flag=True)


MEASURED = [
    # Two float16 matrices of 8192 x 8192 are added. The last two were measured with tiles of 21760, which need UB's
    # reserved 8 KiB; ours are the largest that fit without.
    *family(
        "add",
        EXAMPLES + "00_vector_compute/add_high_performance",
        [
            ("add-a2-0", A2, 1239689.1, add(1, 4096, apart=32768, by_scalar=True)),
            ("add-a2-1", A2, 6909.6, add(1, 4096, apart=32768)),
            ("add-a2-2", A2, 306.58, add(48, 4096, apart=32768)),
            ("add-a2-3", A2, 268.5, add(48, 16384, apart=32768)),
            ("add-a2-4", A2, 264.02, add(48, 16384, apart=32768, buffers=2)),
            ("add-a2-5", A2, 187.68, add(48, 16384, apart=32768, buffers=2, bypass=True)),
            ("add-a2-6", A2, 184.52, add(48, 16256, apart=0, buffers=2, bypass=True, at=STAGGERED_BANKS)),
            ("add-950-0", C310, 1228475.435, add(1, 4096, apart=43680, by_scalar=True)),
            ("add-950-1", C310, 8924.021, add(1, 4096, apart=43680)),
            ("add-950-2", C310, 310.489, add(64, 4096, apart=43680)),
            ("add-950-3", C310, 251.684, add(64, 21760, apart=43680)),
            ("add-950-4", C310, 247.665, add(64, 21120, apart=42240, buffers=2)),
            ("add-950-5", C310, 182.04, add(64, 21120, apart=42240, buffers=2, bypass=True)),
        ],
    ),
    # Loads of a float16 matrix, and nothing else.
    *family(
        "copy",
        EXAMPLES + "04_memory_access/data_copy",
        [
            ("copy-ub-a2-1", A2, 564.84, to_ub(48, SQUARE, (1, 64))),
            ("copy-ub-a2-2", A2, 233.54, to_ub(48, SQUARE, (64, 64))),
            ("copy-ub-a2-3", A2, 215.82, to_ub(48, SQUARE, (64, 1024))),
            ("copy-ub-a2-4", A2, 275.3, to_ub(48, RAGGED, (64, 1024))),
            ("copy-ub-a2-5", A2, 828.06, to_ub(48, SQUARE, (64, 1024), passes=4)),
            ("copy-ub-a2-6", A2, 365.74, to_ub(48, SQUARE, (64, 1024), passes=4, strips=4)),
            ("copy-ub-a2-7", A2, 539.42, to_ub(48, (6144, 512), (128, 64), shared=True)),
            ("copy-ub-a2-8", A2, 328.88, to_ub(48, (6144, 512), (128, 64), shared=True, staggered=True)),
            ("copy-l1-a2-1", A2, 300.7, to_l1(24, SQUARE, (64, 64))),
            ("copy-l1-a2-2", A2, 230.24, to_l1(24, SQUARE, (64, 256))),
            ("copy-l1-a2-3", A2, 438.76, to_l1(24, RAGGED, (64, 256))),
            ("copy-l1-a2-4", A2, 899.34, to_l1(24, SQUARE, (64, 1024), passes=4)),
            ("copy-l1-a2-5", A2, 414.96, to_l1(24, SQUARE, (64, 1024), passes=4, strips=4)),
            ("copy-l1-a2-6", A2, 278.56, to_l1(24, (6144, 512), (256, 64), shared=True)),
            ("copy-l1-a2-7", A2, 221.34, to_l1(24, (6144, 512), (256, 64), shared=True, staggered=True)),
            ("copy-ub-950-1", C310, 884.06, to_ub(64, SQUARE, (1, 64))),
            ("copy-ub-950-2", C310, 208.64, to_ub(64, SQUARE, (64, 64))),
            ("copy-ub-950-3", C310, 188.52, to_ub(64, SQUARE, (64, 1024))),
            ("copy-ub-950-4", C310, 192.07, to_ub(64, RAGGED, (64, 1024))),
            ("copy-ub-950-5", C310, 741.58, to_ub(64, SQUARE, (64, 1024), passes=4)),
            ("copy-ub-950-6", C310, 354.95, to_ub(64, SQUARE, (64, 1024), passes=4, strips=4)),
            ("copy-ub-950-7", C310, 342.29, to_ub(64, (8192, 512), (128, 64), shared=True)),
            ("copy-ub-950-8", C310, 335.64, to_ub(64, (8192, 512), (128, 64), shared=True, staggered=True)),
            ("copy-l1-950-1", C310, 245.1, to_l1(32, SQUARE, (64, 64))),
            ("copy-l1-950-2", C310, 190.52, to_l1(32, SQUARE, (64, 256))),
            ("copy-l1-950-3", C310, 206.61, to_l1(32, RAGGED, (64, 256))),
            ("copy-l1-950-4", C310, 732.809, to_l1(32, SQUARE, (64, 1024), passes=4)),
            ("copy-l1-950-5", C310, 390.347, to_l1(32, SQUARE, (64, 1024), passes=4, strips=4)),
            ("copy-l1-950-6", C310, 369.99, to_l1(32, (8192, 512), (256, 64), shared=True)),
            ("copy-l1-950-7", C310, 187.35, to_l1(32, (8192, 512), (256, 64), shared=True, staggered=True)),
        ],
    ),
    # A thousand additions inside UB, timed in the kernel by a 50 MHz counter.
    *family(
        "ub-bank",
        EXAMPLES + "04_memory_access/bank_conflict_ub",
        [
            ("bank-a2-1", "Ascend910B2", 2390 / 50, add_in_banks(0, 0x10100, 0x20000)),
            ("bank-a2-2", "Ascend910B2", 4167 / 50, add_in_banks(0, 0x4000, 0x10000)),
            ("bank-a2-3", "Ascend910B2", 4167 / 50, add_in_banks(0, 0x10000, 0x14100)),
            ("bank-a2-4", "Ascend910B2", 2389 / 50, add_in_banks(0, 0x10100, 0x4000)),
            ("bank-a2-5", "Ascend910B2", 3751 / 50, add_in_banks(0, 0x10100, 0x4020)),
            ("bank-a2-6", "Ascend910B2", 2390 / 50, add_in_banks(0, 0x10100, 0x10100)),
            ("bank-a2-7", "Ascend910B2", 3584 / 50, add_in_banks(0, 0x10100, 0x10100, 0, 1)),
            ("bank-a2-8", "Ascend910B2", 2389 / 50, add_in_banks(0, 0x10100, 0x10100, 0, 8)),
        ],
        vector_pipe_only=True,
    ),
    # The vendor's library on 8192^3, imitated with its tiling. Where it copies one tile at a time, its published
    # pipe times add up, so we give it one buffer in L1. The depth of B in mmlib-a2-4 is not stated; we take 2.
    *family(
        "matmul-8192",
        EXAMPLES + "01_matrix_compute/matmul_high_performance",
        [
            ("mmlib-a2-0", A2, 759363.98, product(1, (8192, 8192), (64, 64, 64), buffers=(1, 2))),
            ("mmlib-a2-1", A2, 249467.08, product(1, (8192, 8192), WIDE, buffers=(1, 2))),
            ("mmlib-a2-2", A2, 12541.22, product(24, (4096, 683), WIDE, buffers=(1, 2))),
            ("mmlib-a2-3", A2, 12283.84, product(24, (2048, 1536), WIDE, buffers=(1, 2))),
            ("mmlib-a2-4", A2, 5039.86, product(24, (2048, 1536), WIDE, depths=(2, 2))),
            ("mmlib-a2-5", A2, 4156.76, product(24, (2048, 1536), WIDE, depths=(8, 4))),
            ("mmlib-a2-8", A2, 4012.44, product(24, (1024, 1536), WIDE, depths=(8, 4), unit_flag=True)),
            ("mmlib-950-0", C310, 1096626.431, product(1, (8192, 8192), (64, 64, 64), buffers=(1, 2))),
            ("mmlib-950-1", C310, 130560.475, product(1, (8192, 8192), LARGE, buffers=(1, 2))),
            ("mmlib-950-2", C310, 4294.619, product(32, (4096, 512), LARGE, buffers=(1, 2))),
            ("mmlib-950-3", C310, 4332.557, product(32, (2048, 1024), LARGE, buffers=(1, 2))),
            ("mmlib-950-5", C310, 2591.366, product(32, (2048, 1024), LARGE, depths=(4, 4))),
            ("mmlib-950-8", C310, 2558.155, product(32, (1024, 1024), LARGE, depths=(4, 4), unit_flag=True)),
        ],
    ),
    # The same product, scheduled by hand.
    *family(
        "matmul-8192",
        EXAMPLES + "01_matrix_compute/matmul_basic_api_high_performance",
        [
            ("mmraw-a2-1", A2, 4121.16, product(24, (2048, 1536), WIDE, depths=(8, 4), unit_flag=True)),
            ("mmraw-a2-2", A2, 4081.64, product(24, (1024, 1536), WIDE, depths=(8, 4), unit_flag=True)),
            ("mmraw-950-1", C310, 2572.047, product(32, (2048, 1024), LARGE, depths=(4, 4), unit_flag=True)),
            ("mmraw-950-2", C310, 2574.492, product(32, (1024, 1024), LARGE, depths=(4, 4), unit_flag=True)),
        ],
    ),
    # Seven short calls for each of 128 rows, in cycles at 1650 MHz.
    *family(
        "vector-call-cost",
        EXAMPLES + "02_reg_compute/softmax_high_performance",
        [
            ("rowsoftmax-950-vec", C310, 44113 / 1650, softmax_in_ub),
        ],
        vector_pipe_only=True,
    ),
    # A kernel that returns at once.
    *family(
        "launch",
        STUDENT_LOG,
        [
            ("empty-b4-1", "Ascend910B4", 2.48, empty(1)),
            ("empty-b4-40", "Ascend910B4", 4.00, empty(40)),
        ],
    ),
    # Smaller products in bfloat16. The number of cores is not stated; we take 32.
    *family(
        "samples-matmul",
        SAMPLES + "1_Features/instruction_optimization/n_buffer",
        [
            ("buf-950-single", C310, 86.870, sample((1024, 4096, 2048), 128, buffers=(1, 1))),
            ("buf-950-double", C310, 66.000, sample((1024, 4096, 2048), 64)),
        ],
    ),
    # A thin one, whose rows are not aligned.
    *family(
        "samples-matmul",
        SAMPLES + "1_Features/memory_optimization/full_load",
        [
            ("buf-950-thin", C310, 12.860, sample((64, 9000, 256), 64)),
        ],
    ),
    # Softmax of 256 rows of 2048.
    *family(
        "softmax",
        SAMPLES + "2_Performance/softmax_regbase_story",
        [
            ("softmax-950-mem", C310, 10.637, softmax),
        ],
    ),
    # A product and its ReLU: as two launches, fused through GM, and fused through UB.
    *family(
        "matmul-relu",
        SAMPLES + "1_Features/hardware_features/cv_datapath",
        [
            ("mmrelu-950-mm", "Ascend950PR_9579", 3891.2, fused("matmul_to_f32")),
            ("mmrelu-950-relu", "Ascend950PR_9579", 302.0, fused("relu")),
            ("mmrelu-950-gm", "Ascend950PR_9579", 3909.7, fused("matmul_relu_by_gm")),
            ("mmrelu-950-ub", "Ascend950PR_9579", 3852.0, fused("matmul_relu_by_ub")),
        ],
    ),
]

LEFT_OUT = {
    "softmax-950-reg": "it is written in the 950's register-level calls, which ascsim does not run",
    "sim-abs-950, sim-rowsum-b1-32, -64, -128, -256": "their times are those of the vendor's simulator, not of a chip",
    "empty-cube-1, -24, empty-mix-1, -24": "they are known only at second hand; they set two dispatch intervals",
    "buf-950-l1bank": "its published gain is not explained by its published change",
}
