#include "base/text.h"
#include "compiler/emit/function.h"
#include "compiler/lower/scratch.h"

namespace ascsim::emit {
namespace {

std::string binary_strides(const isa::Elementwise& i) {
  if (i.src0.block_stride == 1 && i.src1.block_stride == 1) return "BinaryRepeatParams()";
  const auto repeat = [](const isa::VectorOperand& operand) {
    return operand.repeat_stride == isa::VectorOperand::kDense ? isa::kRepeatBytes / isa::kBlockBytes
                                                               : operand.repeat_stride;
  };
  return cat("BinaryRepeatParams(", i.dst.block_stride, ", ", i.src0.block_stride, ", ", i.src1.block_stride, ", ",
             repeat(i.dst), ", ", repeat(i.src0), ", ", repeat(i.src1), ')');
}

}  // namespace

void FunctionPrinter::on(const isa::Elementwise& i) {
  const VectorOpInfo& row = info(i.op);
  std::vector arguments{tensor(i.dst.address, i.dtype), tensor(i.src0.address, i.dtype)};
  if (has_two_tensors(i)) arguments.push_back(tensor(i.src1.address, i.dtype));
  if (i.scalar_side != ScalarSide::None)
    arguments.insert(arguments.end() - (i.scalar_side == ScalarSide::Left ? 1 : 0), scalar(i.scalar, i.dtype));
  if (row.is_library) arguments.push_back(scratch(i.scratch));
  if (i.lanes.form == isa::Lanes::Form::Count) {
    arguments.push_back(count(i.lanes.count, i.dst.address));
  } else {
    arguments.insert(arguments.end(),
                     {array("mask", Dtype::U64, {i.lanes.mask_low, i.lanes.mask_high}), number(i.lanes.repeats),
                      has_two_tensors(i) ? binary_strides(i) : "UnaryRepeatParams()"});
  }
  call(row.call(i.scalar_side).name, arguments);
}

void FunctionPrinter::on(const isa::Duplicate& i) {
  call("Duplicate", {tensor(i.dst.address, i.dtype), scalar(i.value, i.dtype), count(i.lanes.count, i.dst.address)});
}

void FunctionPrinter::on(const isa::Iota& i) {
  call("CreateVecIndex",
       {tensor(i.dst.address, i.dtype), scalar(i.first, i.dtype), count(i.lanes.count, i.dst.address)});
}

void FunctionPrinter::on(const isa::Cast& i) {
  const bool has_modes = isa::Cast::takes_rounding(arch(), i.to, i.from);
  call("Cast",
       {tensor(i.dst.address, i.to), tensor(i.src.address, i.from),
        cat("RoundMode::CAST_", has_modes ? info(i.rounding).cpp_name : "NONE"), count(i.lanes.count, i.dst.address)});
}

void FunctionPrinter::on(const isa::Compare& i) {
  call(i.src1_is_scalar ? "Compares" : "Compare",
       {tensor(i.bits, Dtype::U8), tensor(i.src0.address, i.dtype),
        i.src1_is_scalar ? scalar(i.scalar, i.dtype) : tensor(i.src1.address, i.dtype),
        cat("CMPMODE::", info(i.op).cpp_name), count(i.lanes.count, i.src0.address)});
}

void FunctionPrinter::on(const isa::Select& i) {
  call("Select", {tensor(i.dst.address, i.dtype), tensor(i.bits, Dtype::U8), tensor(i.src0.address, i.dtype),
                  i.src1_is_scalar ? scalar(i.scalar, i.dtype) : tensor(i.src1.address, i.dtype),
                  i.src1_is_scalar ? "SELMODE::VSEL_TENSOR_SCALAR_MODE" : "SELMODE::VSEL_TENSOR_TENSOR_MODE",
                  count(i.lanes.count, i.dst.address)});
}

void FunctionPrinter::on(const isa::Gather& i) {
  call("Gather", {tensor(i.dst.address, i.dtype), tensor(i.src, i.dtype), tensor(i.offsets, Dtype::U32), number(i.base),
                  count(i.lanes.count, i.dst.address)});
}

void FunctionPrinter::on(const isa::SortRecords& i) {
  call("Sort32", {tensor(i.dst, i.dtype), tensor(i.scores, i.dtype), tensor(i.indices, Dtype::U32), number(i.repeats)});
}

/// The call takes four lists, and ignores those that are not valid.
void FunctionPrinter::on(const isa::MergeRecords& i) {
  std::vector<std::string> lists(i.src.size());
  for (int list = 0; list < std::ssize(lists); ++list) lists[list] = tensor(i.src[list < i.lists ? list : 0], i.dtype);
  const std::string lengths = array("lengths", Dtype::U16, {i.lengths.begin(), i.lengths.end()});
  call("MrgSort", {tensor(i.dst, i.dtype), cat("MrgSortSrcList<", type_of(i.dtype), ">(", join(lists), ')'),
                   constructed("MrgSort4Info", {{"", lengths},
                                                {"ifExhaustedSuspension", "false"},
                                                {"validBit", cat((1 << i.lists) - 1)},
                                                {"repeatTimes", number(i.repeats)}})});
}

void FunctionPrinter::on(const isa::ReduceAll& i) {
  call(isa::call_of(i),
       {tensor(i.dst, i.dtype), tensor(i.src, i.dtype), tensor(i.scratch.address, i.dtype), count(i.count, i.src)});
}

void FunctionPrinter::on(const isa::Reduce2d& i) {
  const std::string sizes = shape("shape", {i.rows, i.columns}, i.src);
  call(cat(isa::call_of(i), '<', type_of(i.dtype), ", Pattern::Reduce::", i.last_axis ? "AR" : "RA",
           i.reuses_source ? ", /*isReuseSource=*/true>" : ">"),
       {tensor(i.dst, i.dtype), tensor(i.src, i.dtype), scratch(i.scratch), sizes,
        i.rows_are_padded ? "/*srcInnerPad=*/true" : "/*srcInnerPad=*/false"});
}

void FunctionPrinter::on(const isa::Broadcast& i) {
  const auto with_copies = [&](std::string_view name, Field copies) {
    std::vector<Field> sizes{copies};
    if (i.outer != 1) sizes.insert(sizes.begin(), i.outer);
    if (i.inner != 1) sizes.push_back(i.inner);
    return shape(name, sizes, i.dst);
  };
  const int axis = i.outer != 1 ? 1 : 0, rank = axis + (i.inner != 1 ? 2 : 1);
  const std::string to = with_copies("to_shape", i.copies), from = with_copies("from_shape", 1);
  const std::string dst = tensor(i.dst, i.dtype), src = tensor(i.src, i.dtype);
  if (!has(arch(), cap::kBroadcastTiling))
    return call(cat("Broadcast<", type_of(i.dtype), ", ", rank, ", ", axis, '>'),
                {dst, src, to, from, scratch(i.scratch)});
  const std::string tiling = filled("BroadcastTiling", "tiling", {}),
                    types = cat('<', type_of(i.dtype), ", ", rank, '>');
  call("GetBroadcastTilingInfo" + types, {cat(rank), to, from, "false", tiling});
  call("Broadcast" + types, {dst, src, to, from, '&' + tiling});
}

void FunctionPrinter::on(const isa::CumSum& i) {
  const std::string config = names_.claim("scan");
  line(cat("static constexpr CumSumConfig ", config, "{/*isLastAxis=*/", i.last_axis ? "true" : "false",
           ", false, /*outputLastRow=*/false", i.sklansky ? ", CumSumAlgorithm::CUMSUM_ALGORITHM_SKLANSKY" : "", "};"));
  // The results are taken by reference, so they need a name. `lastRowTensor` is not written.
  std::string dst = tensor(i.dst, i.dtype);
  if (dst != name_of(i.dst)) {
    const std::string view = std::exchange(dst, names_.claim("sums"));
    line(cat("auto ", dst, " = ", view, ';'));
  }
  call(cat("CumSum<", type_of(i.dtype), ", ", config, '>'),
       {dst, dst, tensor(i.src, i.dtype), scratch(i.scratch),
        cat("CumSumInfo{", narrowed(i.rows, Dtype::U32), ", ", narrowed(i.columns, Dtype::U32), '}')});
}

/// Given a tiling that does not match the shape, the routine works out its own.
void FunctionPrinter::on(const isa::Softmax& i) {
  const auto [rows, columns, pitch] = i.shape;
  call(cat("SoftMax<", type_of(i.dtype), '>'),
       {tensor(i.dst, i.dtype), tensor(i.src, i.dtype), scratch(i.scratch), "SoftMaxTiling()",
        cat("SoftMaxShapeInfo{", rows, ", ", pitch, ", ", rows, ", ", columns, '}')});
}

void FunctionPrinter::on(const isa::RmsNorm& i) {
  const auto [rows, columns, pitch] = i.shape;
  const int64_t at_once = lower::rms_norm_rows_at_once(i.dtype, i.shape), tail = rows % at_once;
  const std::string tiling = filled("RmsNormTiling", "tiling",
                                    {{"bLength", "1"},
                                     {"sLength", cat(rows)},
                                     {"hLength", cat(pitch)},
                                     {"originalHLength", cat(columns)},
                                     {"reciprocalOfHLength", cat("1.0f / ", columns)},
                                     {"mainBshLength", cat(at_once * pitch)},
                                     {"mainBsLength", cat(at_once)},
                                     {"mainBsLengthAlign", cat(isa::block_elements(Dtype::F32))},
                                     {"loopRound", cat(rows / at_once)},
                                     {"inputTailPos", cat((rows - tail) * pitch)},
                                     {"tailBshLength", cat(tail * pitch)},
                                     {"tailBsLength", cat(tail)}});
  call(cat("RmsNorm<", type_of(i.dtype), '>'),
       {tensor(i.dst, i.dtype), tensor(i.src, i.dtype), tensor(i.gamma, i.dtype), scratch(i.scratch),
        scalar(i.epsilon, i.dtype), tiling});
}

}  // namespace ascsim::emit
