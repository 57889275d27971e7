"""The re-created kernels compute what they should, and the quick ones stay near their measured times."""

import csv
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from calibration import manual
from calibration.launches import add_plan, matmul_plan, module
from calibration.measured import MEASURED
from calibration.predict import Recorded
from timed import predict_stream

import ascsim
from support import assert_equal, whole_numbers

QUICK = ("add-a2-3", "add-a2-5", "copy-l1-a2-3", "copy-ub-950-3", "bank-a2-5", "empty-b4-1", "empty-b4-40")
QUICK += ("rowsoftmax-950-vec", "softmax-950-mem", "buf-950-single")
# It times one unit alone, so nothing loads what it reads.
FAULTS = {"rowsoftmax-950-vec": ["uninit-read"]}


@pytest.mark.parametrize("row", [row for row in MEASURED if row.name in QUICK], ids=lambda row: row.name)
def test_a_measured_kernel(row, request):
    request.applymarker(pytest.mark.faulty(*FAULTS.get(row.name, [])))
    assert Recorded(row).time_us == pytest.approx(row.time_us, rel=0.1)


@pytest.mark.parametrize("by_scalar", [False, True])
def test_the_add_adds(by_scalar):
    x, y, z = whole_numbers((3, 8192))
    module("vector").add[3](x, y, z, add_plan(8192, 1024, apart=4096, buffers=2, by_scalar=by_scalar))
    assert_equal(z, x + y)


def check_product(kernel, operand, result, finish=lambda c: c, **options):
    a, b = whole_numbers((256, 256), operand), whole_numbers((320, 256), operand)
    c = np.zeros((256, 320), result)
    stored = np.ascontiguousarray(b.T) if options.get("b_row_major") else b
    plan = matmul_plan((256, 320, 256), (128, 192), (64, 128, 32), depths=(4, 2), **options)
    getattr(module("matmul"), kernel)[3](a, stored, c, plan)
    assert_equal(c, finish(a.astype(np.float32) @ b.astype(np.float32).T).astype(result))


def test_the_product_multiplies(each_chip):
    check_product("matmul_f16", np.float16, np.float16, unit_flag=True)
    check_product("matmul_f16", np.float16, np.float16, buffers=(1, 2))


def test_the_bfloat16_and_fused_products_multiply(on_950):
    check_product("matmul_bf16", ml_dtypes.bfloat16, ml_dtypes.bfloat16, b_row_major=True)
    for kernel in ("matmul_relu_by_gm", "matmul_relu_by_ub"):
        check_product(kernel, np.float16, np.float32, lambda c: np.maximum(c, 0), unit_flag=True)


def test_the_manual_s_tables_are_up_to_date():
    assert manual.read().items() >= manual.stored_tables().items(), "run `make calibrate ONLY=--write`"


def test_the_quoted_error_is_that_of_launches_outside_the_fit():
    with (Path(ascsim.__file__).parent / "held_out.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert not {row["id"] for row in rows} & {row.name for row in MEASURED}
    predicted, measured = (np.array([float(row[key]) for row in rows]) for key in ("predicted_us", "measured_us"))
    errors = abs(predicted / measured - 1)
    for size, alike in ((2**14, predicted < 20), (2**23, (predicted >= 20) & (predicted < 200))):
        with ascsim.profile() as profile:
            launch = predict_stream(size=size)
        assert f"outside the fit: {np.median(errors[alike]):.0%} for" in str(profile)
        assert f"{np.median(errors):.0%} overall" in str(profile)
        assert launch.to_dict()["expected_error"]["measured_launches"] == alike.sum()
