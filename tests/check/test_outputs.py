"""`ascsim.check(outputs=...)`, and copies at offsets from a table."""

import numpy as np
import pytest
import torch

import asc2
import ascsim


@asc2.jit
def fill_rows(out_ptr, first, columns):
    out = asc2.global_tensor(out_ptr, [6, 16])
    asc2.copy_out(asc2.zeros([1, 16], asc2.float32), out, [first + asc2.block_idx(), 0], real_shape=[1, columns])


def messages(report):
    assert all(finding.code == "output-unwritten" for finding in report.warnings) and not report.errors
    return [finding.message for finding in report.findings]


def test_it_names_the_elements_that_no_core_stored():
    out = np.zeros((6, 16), np.float32)
    with ascsim.check(outputs=[out]) as report:
        fill_rows[5](out, 0, 15)
    assert messages(report) == [
        "no core stored 21 of the 96 elements of `outputs[0]`: [0, 15], [1, 15], [2, 15], and 2 more such ranges"
    ]
    assert "copy_out" in report.findings[0].text


def test_launches_count_together():
    out = np.zeros((6, 16), np.float32)
    with ascsim.check(outputs=[out, out[1]]) as report:
        fill_rows[4](out, 0, 16)
        assert messages(report) == ["no core stored 32 of the 96 elements of `outputs[0]`: [4, 0] to [5, 15]"]
        fill_rows[2](out, 4, 16)
    assert messages(report) == []


def test_an_output_that_no_launch_is_given():
    with ascsim.check(outputs=np.zeros(3, np.int8)) as report:
        pass
    assert messages(report) == ["no core stored 3 of the 3 elements of `outputs[0]`: [0] to [2]"]
    assert report.findings[0].file == __file__
    with ascsim.check(outputs=[np.zeros(3)], allow=["output-unwritten"]) as report:
        assert messages(report) == []


@pytest.mark.parametrize(
    ("output", "error", "said"), [(np.zeros((4, 4)).T, ValueError, "is not contiguous"), (3, TypeError, "not int")]
)
def test_what_cannot_be_an_output(output, error, said):
    with pytest.raises(error, match=rf"outputs\[0\] .*{said}"), ascsim.check(outputs=[output]):
        pass


@asc2.jit
def follow_pages(table_ptr, pages_ptr, out_ptr, extra, count):
    table, pages = asc2.global_tensor(table_ptr, [4]), asc2.global_tensor(pages_ptr, [4, 8])
    out, page = asc2.global_tensor(out_ptr, [3, 8]), extra
    for step in range(2):
        tile = asc2.copy_in(pages, [page, 0], [1, 8], real_shape=[count, 8], pad_value=0)
        asc2.copy_out(tile, out, [step + extra, 0])
        page = asc2.copy_in(table, [step])


@pytest.mark.parametrize(("entry", "count", "codes"), [(3, 1, []), (4, 1, ["suspect-call"]), (4, 0, [])])
def test_a_copy_outside_its_tensor_at_an_offset_from_memory(entry, count, codes):
    arrays = np.full(4, entry, np.int32), np.ones((4, 8), np.float32), np.zeros((3, 8), np.float32)
    with ascsim.check() as report:
        follow_pages[1](*arrays, 2, count)  # The second store is wholly outside too, but at a computed offset.
    assert [(finding.severity, finding.code) for finding in report.findings] == [("warning", code) for code in codes]


def test_an_element_of_an_fp4_output_is_a_pair():
    pairs = torch.zeros(64, dtype=torch.int8)

    @asc2.jit
    def fill(out_ptr):
        asc2.copy_out(asc2.zeros([32], asc2.int8), asc2.global_tensor(out_ptr, [64]), [0])

    with ascsim.check(outputs=pairs.view(torch.float4_e2m1fn_x2)) as report:
        fill[1](pairs)
    assert "32 of the 64 elements" in report.warnings[0].message
