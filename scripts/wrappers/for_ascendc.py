"""The text of Ascend C's element-wise calls."""

from __future__ import annotations

from collections.abc import Iterator

from wrappers.rows import NOTICE, Overloads, Row

WIDTH = 120
TENSOR = "const LocalTensor<T>&"
SCRATCH = "const LocalTensor<uint8_t>& scratch"
HERE = "asim::Here here = {}"

# The calls that are written by hand, by the dtypes of their first two tensors in the order of their template arguments.
HANDWRITTEN = {
    ("T",): """FusedMulAddRelu Duplicate CreateVecIndex Copy Brcb Gather Gatherb Scatter Transpose Interleave
               DeInterleave Sort32 ReduceSum ReduceMax ReduceMin WholeReduceSum WholeReduceMax WholeReduceMin
               BlockReduceSum BlockReduceMax BlockReduceMin PairReduceSum RepeatReduceSum Log Swish SwiGLU
               Fmod""",
    ("T", "U"): "MulAddDst Axpy Cast Select",
    ("U", "T"): "Compare Compares CompareScalar",
}


def wrapped(start: str, items: list[str], end: str) -> str:
    lines = [start + items[0]]
    for index, item in enumerate(items[1:], 2):
        if len(lines[-1]) + len(item) + len(", ") + len(end if index == len(items) else ",") > WIDTH:
            lines[-1] += ","
            lines.append(" " * len(start) + item)
        else:
            lines[-1] += ", " + item
    return "\n".join(lines) + end


def function(template: list[str], name: str, parameters: list[str], helper: str, arguments: list[str]) -> str:
    head = wrapped("template <", template, ">")
    signature = wrapped(f"void {name}(", [f"{TENSOR} dst", *parameters, HERE], ") {")
    return f"{head}\n{signature}\n{wrapped(f'  asim::{helper}(', [*arguments, 'here'], ');')}\n}}\n"


def config_of(row: Row) -> list[str]:
    struct = f"{row.tensors.name}Config"
    return [f"{struct} kConfig = {struct}{{}}"] if row.has_config else []


def calls_on_tensors(row: Row) -> Iterator[str]:
    name, op = row.tensors.name, f"asim::VectorOp::{row.member}"
    helper, sources = ("unary", ["src"]) if row.arity == 1 else ("binary", ["a", "b"])
    tensors = [f"{TENSOR} {source}" for source in sources]
    options = "asim::options_of(kConfig)" if row.has_config else "{}"
    by_count = [op, "dst", *sources, "asim::by_count(count)", "{}", options]
    yield function(["class T", *config_of(row)], name, [*tensors, "int64_t count"], helper, by_count)
    if row.tensors.overloads is Overloads.USUAL:
        extent = ["asim::Mask mask", "int64_t repeats", f"const {helper.title()}RepeatParams& params"]
        by_mask = [op, "dst", *sources, "asim::by_mask(mask, repeats, kSetsMask)", "params", options]
        template = ["class T", "bool kSetsMask = true", *config_of(row)]
        yield function(template, name, [*tensors, *extent], helper, by_mask)


def calls_with_a_scalar(row: Row) -> Iterator[str]:
    name, op = row.scalar_right.name, f"asim::VectorOp::{row.member}"
    if row.scalar_left.name:
        config = "BinaryConfig kConfig = DEFAULT_BINARY_CONFIG"
        template = ["class = BinaryDefaultType", "bool kSetsMask = true", config, "class T"]
        sources, options = ["asim::Either<T> a", "asim::Either<T> b"], "{.scalar_index = kConfig.scalarTensorIndex}"
    else:
        template = ["class T", "bool kSetsMask = true"]
        sources, options = [f"{TENSOR} a", "asim::Scalar<T> b"], "{}"
    by_count = [op, "dst", "a", "b", "asim::by_count(count, kSetsMask)", "{}", options]
    yield function(template, name, [*sources, "int64_t count"], "with_scalar", by_count)
    extent = ["asim::Mask mask", "int64_t repeats", "const UnaryRepeatParams& params"]
    by_mask = [op, "dst", "a", "b", "asim::by_mask(mask, repeats, kSetsMask)", "params", options]
    yield function(template, name, [*sources, *extent], "with_scalar", by_mask)


def routine_calls(row: Row) -> Iterator[str]:
    if row.has_precision_flags:
        template, options = ["class T", "bool = false", "bool = false"], "{}"
    else:
        template = ["class T", "bool kReusesSource = false", *config_of(row)]
        options = f"asim::reusing(kReusesSource{', asim::options_of(kConfig)' if row.has_config else ''})"
    if row.arity == 1:
        parameters, sources, size = [f"{TENSOR} src"], ["src", "src"], "src.GetSize()"
    elif row.scalar_right.name:
        parameters, sources, size = ["asim::Either<T> a", "asim::Either<T> b"], ["a", "b"], "asim::whole_size(a, b)"
    else:
        parameters, sources, size = [f"{TENSOR} a", f"{TENSOR} b"], ["a", "b"], "a.GetSize()"
    for scratch in [[SCRATCH], []] if row.tensors.overloads is Overloads.USUAL else [[]]:
        for count in [["int64_t count"], []]:
            rest = ["&scratch" if scratch else "nullptr", "count" if count else size, options]
            arguments = [f"asim::VectorOp::{row.member}", "dst", *sources, *rest]
            yield function(template, row.tensors.name, [*parameters, *scratch, *count], "routine", arguments)


def overloads_of(row: Row) -> Iterator[str]:
    if row.tensors.overloads is not Overloads.IRREGULAR:
        yield from routine_calls(row) if row.is_library else calls_on_tensors(row)
    if row.scalar_right.name and row.scalar_right.overloads is not Overloads.IRREGULAR and not row.is_library:
        yield from calls_with_a_scalar(row)


def header(about: str, include: str, parts: list[str]) -> str:
    top = f'#pragma once\n\n// {NOTICE}\n//\n{about}\n\n#include "{include}"\n'
    return "\n".join(
        [top, "// clang-format off\nnamespace AscendC {\n", *parts, "}  // namespace AscendC\n// clang-format on\n"]
    )


def calls_header(about: str, include: str, rows: list[Row]) -> str:
    groups = [(row, list(overloads_of(row))) for row in rows]
    return header(f"// {about}", include, [f"// {row.doc}\n\n" + "\n".join(calls) for row, calls in groups if calls])


def pointer_overload(name: str, dtypes: tuple[str, ...]) -> str:
    explicit = sorted(dtypes)
    names = ["dst", "src"][: len(dtypes)]
    template = [*(f"class {dtype}" for dtype in explicit), "auto... kOptions", "std::same_as<void> R", "class... Rest"]
    tensors = ", ".join(f"const LocalTensor<{dtype}>& {tensor}" for dtype, tensor in zip(dtypes, names, strict=True))
    arguments = ", ".join([*names, "rest...", "asim::caller_at(__builtin_return_address(0))"])
    return (
        f"template <{', '.join(template)}>\n[[gnu::noinline]] R {name}({tensors}, Rest... rest) {{\n"
        f"  {name}<{', '.join(explicit)}, kOptions...>({arguments});\n}}\n"
    )


def pointers_header(rows: list[Row]) -> str:
    about = """\
// A vector call as a function pointer or a template argument. Each call has a last parameter for the caller's line, so
// its type is not the vendor's. These overloads take whichever type is asked for, and find the line from their return
// address. No direct call chooses them, since only a function's type can give their `R`."""
    generated = [row.tensors for row in rows] + [row.scalar_right for row in rows]
    dtypes: dict[str, tuple[str, ...]] = {
        call.name: ("T",) for call in generated if call.name and call.overloads is not Overloads.IRREGULAR
    }
    dtypes |= {name: kind for kind, names in HANDWRITTEN.items() for name in names.split()}
    return header(about, "ascsim/basic/vector.h", [pointer_overload(*call) for call in sorted(dtypes.items())])
