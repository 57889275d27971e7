#include "base/text.h"
#include "compiler/emit/function.h"
#include "compiler/emit/prepare.h"

namespace ascsim::emit {
namespace {

std::string truth(bool value) { return value ? "true" : "false"; }
/// For a field that is false unless it is set.
std::string if_set(bool value) { return value ? "true" : ""; }

Dtype sum_dtype(Dtype operands) { return is_float(operands) ? Dtype::F32 : Dtype::I32; }

std::string quant_mode(const isa::Fixpipe& i) {
  using enum Dtype;
  if (i.scaling == isa::Scaling::None)
    return i.dst_dtype == F16 ? "QuantMode_t::F322F16" : i.dst_dtype == BF16 ? "QuantMode_t::F322BF16" : "";
  return cat("QuantMode_t::", i.scaling == isa::Scaling::PerColumn ? "V" : "",
             i.src_dtype == F32    ? "QF322B8_PRE"
             : i.dst_dtype == F16  ? "DEQF16"
             : i.dst_dtype == BF16 ? "QS322BF16_PRE"
                                   : "REQ8");
}

}  // namespace

void FunctionPrinter::write_out(isa::Atomic atomic, Dtype dtype, FunctionRef<void()> copy) {
  if (atomic == isa::Atomic::None) return copy();
  call(cat("SetAtomic", info(atomic).cpp_name, '<', type_of(dtype), '>'), {});
  copy();
  call("DisableDmaAtomic", {});
}

void FunctionPrinter::on(const isa::Copy& i) {
  out_.copies_ub_to_l1 |= i.dst.memory == Memory::L1;
  const bool is_one_run = i.bursts == 1 && i.src_gap_blocks == 0 && !device::is_register(i.burst_blocks);
  call("DataCopy", {tensor(i.dst, i.dtype), tensor(i.src, i.dtype),
                    is_one_run ? cat(i.burst_blocks * isa::block_elements(stored(i.dtype)))
                               : constructed("DataCopyParams", {{"blockCount", number(i.bursts)},
                                                                {"blockLen", number(i.burst_blocks)},
                                                                {"srcGap", number(i.src_gap_blocks)},
                                                                {"dstGap", number(i.dst_gap_blocks)}})});
}

void FunctionPrinter::on(const isa::CopyPad& i) {
  std::vector<std::string> arguments{tensor(i.dst, i.dtype), tensor(i.src, i.dtype),
                                     constructed("DataCopyExtParams", {{"blockCount", number(i.bursts)},
                                                                       {"blockLen", number(i.burst_bytes)},
                                                                       {"srcStride", number(i.src_gap)},
                                                                       {"dstStride", number(i.dst_gap)},
                                                                       {"", "0"}})};
  if (i.src.memory == Memory::GM) {
    arguments.push_back(
        constructed(cat("DataCopyPadExtParams<", type_of(i.dtype), '>'), {{"isPad", truth(i.has_pad_value)},
                                                                          {"", number(i.left_pad)},
                                                                          {"rightPadding", number(i.right_pad)},
                                                                          {"", scalar(i.pad_value, i.dtype)}}));
  }
  write_out(i.atomic, i.dtype, [&] { call("DataCopyPad", arguments); });
}

void FunctionPrinter::on(const isa::CopyNd& i) {
  using Loop = isa::CopyNd::Loop;
  const auto each = [&](std::string_view name, Field Loop::* field, Dtype dtype) {
    std::vector<std::string> items(i.rank);
    for (int loop = 0; loop < i.rank; ++loop) items[loop] = narrowed(i.loops[loop].*field, dtype);
    return cat("/*", name, "=*/{", join(items), '}');
  };
  const std::string loops = names_.claim("loops"), types = cat('<', type_of(i.dtype), ", ", i.rank, '>');
  const std::vector lists{each("loopSrcStride", &Loop::src_stride, Dtype::U64),
                          each("loopDstStride", &Loop::dst_stride, Dtype::U32),
                          each("loopSize", &Loop::size, Dtype::U32), each("loopLpSize", &Loop::left_pad, Dtype::U8),
                          each("loopRpSize", &Loop::right_pad, Dtype::U8)};
  line(cat("const NdDmaLoopInfo<", i.rank, "> ", loops, '{', join(lists), "};"));
  call("NdDmaDci", {});
  call("DataCopy" + types, {tensor(i.dst, i.dtype), tensor(i.src, i.dtype),
                            cat("NdDmaParams", types, '{', loops, ", ", scalar(i.pad_value, i.dtype), '}')});
}

void FunctionPrinter::on(const isa::CopyNdToNz& i) {
  call("DataCopy", {tensor(i.dst, i.dtype), tensor(i.src, i.dtype),
                    constructed("Nd2NzParams", {{"", number(i.matrices)},
                                                {"nValue", extent(i.rows, i.dst, 2)},
                                                {"dValue", extent(i.columns, i.dst, 1)},
                                                {"", number(i.src_matrix_stride)},
                                                {"srcDValue", number(i.src_pitch)},
                                                {"dstNzC0Stride", number(i.dst_group_blocks)},
                                                {"", number(i.dst_row_blocks)},
                                                {"", number(i.dst_matrix_stride)}})});
}

void FunctionPrinter::on(const isa::Load2d& i) {
  call("LoadData", {tensor(i.dst, i.dtype), tensor(i.src, i.dtype),
                    constructed("LoadData2DParams", {{"", number(i.start)},
                                                     {"repeatTimes", number(i.repeats)},
                                                     {"srcStride", number(i.src_stride)},
                                                     {"", "0"},
                                                     {"dstGap", number(i.dst_gap)},
                                                     {"ifTranspose", truth(i.transpose)},
                                                     {"", "0"}})});
}

void FunctionPrinter::on(const isa::Load2dV2& i) {
  call("LoadData", {tensor(i.dst, i.dtype), tensor(i.src, i.dtype),
                    constructed("LoadData2DParamsV2", {{"", number(i.m_start)},
                                                       {"", number(i.k_start)},
                                                       {"mStep", number(i.m_step)},
                                                       {"kStep", number(i.k_step)},
                                                       {"srcStride", number(i.src_stride)},
                                                       {"dstStride", number(i.dst_stride)},
                                                       {"ifTranspose", truth(i.transpose)},
                                                       {"", "0"}})});
}

/// The compiler uses it only with the default filter, of 1 x 1, to load a window of a matrix.
void FunctionPrinter::on(const isa::Load3d& i) {
  const std::string window = filled(cat("LoadData3DParamsV2<", type_of(i.dtype), '>'), "window",
                                    {{"l1H", number(i.height)},
                                     {"l1W", number(i.width)},
                                     {"channelSize", number(i.channels)},
                                     {"mExtension", number(i.m_extent)},
                                     {"kExtension", number(i.k_extent)},
                                     {"enTranspose", if_set(i.transpose)}});
  call("LoadData", {tensor(i.dst, i.dtype), tensor(i.src, i.dtype), window});
}

void FunctionPrinter::on(const isa::LoadTransposed& i) {
  call("LoadDataWithTranspose",
       {tensor(i.dst, i.dtype), tensor(i.src, i.dtype),
        constructed("LoadData2dTransposeParams", {{"", number(i.start)},
                                                  {"repeatTimes", number(i.repeats)},
                                                  {"srcStride", number(i.src_stride)},
                                                  {"dstGap", number(i.dst_gap)},
                                                  {"dstFracGap", number(i.dst_fractal_gap)}})});
}

void FunctionPrinter::on(const isa::LoadBias& i) {
  call("DataCopy", {tensor(i.dst, sum_dtype(i.src_dtype)), tensor(i.src, i.src_dtype),
                    constructed("DataCopyParams", {{"blockCount", number(i.bursts)},
                                                   {"blockLen", number(i.burst_units)},
                                                   {"", number(i.src_gap_blocks)},
                                                   {"", number(i.dst_gap_units)}})});
}

void FunctionPrinter::on(const isa::Fill& i) {
  call("Fill", {tensor(i.dst, i.dtype),
                constructed(cat("InitConstValueParams<", type_of(i.dtype), '>'), {{"", number(i.repeats)},
                                                                                  {"blockNum", number(i.units)},
                                                                                  {"", number(i.dst_gap)},
                                                                                  {"", scalar(i.value, i.dtype)}})});
}

void FunctionPrinter::on(const isa::Mmad& i) {
  const std::string shape = filled("MmadParams", "product",
                                   {{"m", extent(i.m, i.c, 2)},
                                    {"n", extent(i.n, i.c, 1)},
                                    {"k", extent(i.k, i.a, 1)},
                                    {"cmatrixInitVal", scalar(i.start_from_zero, Dtype::I1)},
                                    {"kDirectionAlign", if_set(i.k_aligned_to_16)},
                                    {"disableGemv", if_set(i.disable_gemv)}});
  const auto multiply = [&](bool with_bias) {
    std::vector arguments{tensor(i.c, sum_dtype(i.dtype)), tensor(i.a, i.dtype), tensor(i.b, dtype_of_b(i)), shape};
    if (with_bias) arguments.insert(arguments.end() - 1, tensor(i.bias, sum_dtype(i.dtype)));
    call("Mmad", arguments);
  };
  if (i.hf32) {
    call("SetHF32Mode", {"HF32Mode::ENABLE"});
    call("SetHF32TransMode", {i.hf32_ties_away ? "HF32TransMode::NEAREST_ZERO" : "HF32TransMode::NEAREST_EVEN"});
  }
  if (device::is_register(i.start_from_bias)) {
    out_.body.open(cat("if (", number(i.start_from_bias), ')'));
    multiply(true);
    out_.body.close("else");
    multiply(false);
    out_.body.close();
  } else {
    multiply(i.start_from_bias != 0);
  }
  if (i.hf32) call("SetHF32Mode", {"HF32Mode::DISABLE"});
}

void FunctionPrinter::on(const isa::Fixpipe& i) {
  const bool is_nz = i.layout == isa::MatrixLayout::Nz, is_v220 = !has(arch(), cap::kFixpipeParamsArch3510);
  const std::string layout = is_nz ? "NZ" : "ROW_MAJOR";
  const std::string drain =
      filled(is_v220 ? "FixpipeParamsV220" : cat("FixpipeParamsArch3510<CO2Layout::", layout, '>'), "drain",
             {{"mSize", extent(i.m, i.src, 2)},
              {"nSize", extent(i.n, i.src, 1)},
              {"srcStride", number(i.src_stride)},
              {"dstStride", number(is_v220 && is_nz ? i.dst_stride / isa::block_elements(i.dst_dtype) : i.dst_stride)},
              {"quantPre", quant_mode(i)},
              {"deqScalar", i.scaling == isa::Scaling::Scalar ? scalar(i.scale, Dtype::U64) : ""},
              {"subBlockId", i.dst.sub_block != 0 ? "1" : ""},
              {"reluEn", if_set(i.relu)}});
  std::string config = "CFG_" + layout;
  if (i.dst.memory == Memory::UB) {
    config = names_.claim("to_ub");
    line(cat("static constexpr FixpipeConfig ", config, "{CO2Layout::", layout, ", /*isToUB=*/true};"));
  }
  write_out(i.atomic, i.dst_dtype, [&] {
    call(cat("Fixpipe<", type_of(i.dst_dtype), ", ", type_of(i.src_dtype), ", ", config, '>'),
         {tensor(i.dst, i.dst_dtype), tensor(i.src, i.src_dtype),
          i.scaling == isa::Scaling::PerColumn ? tensor(i.scales, Dtype::U64) : "", drain});
  });
}

void FunctionPrinter::on(const isa::ScalarLoad& i) {
  const Expression value{cat(viewed(name_of(i.src), i.src, i.dtype), ".GetValue(", number(i.src.offset), ')'), i.dtype};
  const std::optional<Field> result = statement_->as<device::Issue>()->result;
  if (const auto text = result ? scalars_.assign(*statement_, *result, value) : value.text + ';') line(*text);
}

void FunctionPrinter::on(const isa::ScalarStore& i) {
  call(viewed(name_of(i.dst), i.dst, i.dtype) + ".SetValue", {number(i.dst.offset), scalar(i.value, i.dtype)});
}

void FunctionPrinter::on(const isa::FlushDataCache& i) {
  const Dtype dtype = element_dtype(program_, i.line);
  call(cat("DataCacheCleanAndInvalid<", type_of(dtype),
           ", CacheLine::", i.entire_cache ? "ENTIRE_DATA_CACHE" : "SINGLE_CACHE_LINE", ", DcciDst::CACHELINE_OUT>"),
       {i.entire_cache ? globals_.at(i.line.buffer) : tensor(i.line, dtype)});
}

void FunctionPrinter::on(const isa::SetFlag& i) {
  call(cat("SetFlag<HardEvent::", i.from, '_', i.to, '>'), {event_id({i.from, i.to}, i.id)});
}

void FunctionPrinter::on(const isa::WaitFlag& i) {
  call(cat("WaitFlag<HardEvent::", i.from, '_', i.to, '>'), {event_id({i.from, i.to}, i.id)});
}

void FunctionPrinter::on(const isa::Barrier& i) { call(cat("PipeBarrier<PIPE_", i.on, '>'), {}); }

void FunctionPrinter::on(const isa::CrossCoreSet& i) {
  call(cat("CrossCoreSetFlag<", static_cast<int>(i.mode), ", PIPE_", i.after, '>'), {number(i.id)});
}

void FunctionPrinter::on(const isa::CrossCoreWait& i) {
  call(cat("CrossCoreWaitFlag<", static_cast<int>(i.mode), ", PIPE_", i.before, '>'), {number(i.id)});
}

}  // namespace ascsim::emit
