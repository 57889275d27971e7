#include "compiler/emit/function.h"

#include <algorithm>

#include "base/overloaded.h"
#include "base/text.h"
#include "compiler/emit/prepare.h"
#include "isa/reflect.h"

namespace ascsim::emit {
namespace {

using namespace device;

/// Whether the call takes event ids from a `TPipe`. The vendor lists the calls that a kernel can make without one.
bool needs_pipe(const isa::Instruction& instruction, Arch arch) {
  if (const auto* elementwise = instruction.as<isa::Elementwise>()) return info(elementwise->op).is_library;
  return instruction.visit([&]<class I>(const I&) {
    using namespace isa;
    if (std::is_same_v<I, Select> || std::is_same_v<I, Iota>) return !has(arch, cap::kSelectAndIotaWithoutPipe);
    return std::is_same_v<I, CopyNd> || requires(I routine) { routine.scratch; };
  });
}

constexpr std::string_view position_of(Memory memory) {
  constexpr std::string_view kPositions[kMemoryCount] = {"GM", "VECCALC", "A1", "A2", "B2", "CO1", "C2", "C2PIPE2GM"};
  return kPositions[static_cast<int>(memory)];
}

void for_each_address(const Statement& statement, FunctionRef<void(const isa::Address&)> visit) {
  if (const auto* issue = statement.as<Issue>()) {
    isa::Instruction instruction = issue->instruction;
    isa::for_each_address(instruction, [&](isa::Address& address) { visit(address); });
    if (const auto* flush = instruction.as<isa::FlushDataCache>()) visit(flush->line);
    for (const InlineCall::Tile& tile : issue->call.tiles) visit(tile.address);
  }
  for (const device::Block* inner : blocks_of(statement)) {
    for (const Statement& each : inner->statements) for_each_address(each, visit);
  }
}

/// The call that gives a register its value; empty if there is none.
std::string_view query_for(Register::Source source) {
  using enum Register::Source;
  if (source == BlockIndex || source == BlockCount) return source == BlockIndex ? "GetBlockIdx" : "GetBlockNum";
  return source == SubBlockIndex ? "GetSubBlockIdx" : source == SubBlockCount ? "GetSubBlockNum" : "";
}

std::string event_name(std::pair<isa::Pipe, isa::Pipe> event) { return cat(event.first, '_', event.second); }

}  // namespace

FunctionPrinter::FunctionPrinter(const Program& part, const std::vector<std::string>& parameters, Names names,
                                 Constants& constants)
    : program_(part),
      parameters_(parameters),
      names_(std::move(names)),
      scalars_(part, names_),
      constants_(constants) {}

Function FunctionPrinter::run() {
  survey();
  has_pipe_ ? open_pipe() : out_.body.line("InitSocState();");
  bind_inputs();
  print(program_.body);
  if (!has_pipe_ || !events_.empty()) out_.body.separate();
  if (!has_pipe_) out_.body.line("PipeBarrier<PIPE_ALL>();");
  for (const auto& [event, ids] : events_) {
    const std::string id = names_.claim("id");
    out_.body.line(cat("for (const TEventID ", id, " : ", ids.name, ") ", pipe_,
                       ".ReleaseEventID<HardEvent::", event_name(event), ">(", id, ");"));
    names_.forget_since(names_.mark() - 1);
  }
  return std::move(out_);
}

/// Finds the tensors, counters and event ids that the statements use.
void FunctionPrinter::survey() {
  std::map<Field, int64_t> highest;
  const auto bound = [&](Field field) { return is_register(field) ? highest.at(field) : field; };
  const auto note_counters = [&](const device::Block& block) {
    for (const Counter& counter : block.counters) {
      highest[counter.value] = counter.period - 1;
      if (scalars_.is_read(counter.value)) counters_.insert(counter.value);
    }
  };
  std::vector<const Compute*> sums;
  note_counters(program_.body);
  walk(program_.body, [&](const Statement& statement) {
    for (const device::Block* inner : blocks_of(statement)) note_counters(*inner);
    // An event id is a counter, or a counter and a constant.
    const auto* sum = statement.as<Compute>();
    if (sum != nullptr && highest.contains(sum->a) && !is_register(sum->b))
      highest[sum->result] = bound(sum->a) + sum->b;
    if (sum != nullptr && (sum->op == ir::ScalarOp::Add || sum->op == ir::ScalarOp::Mul)) sums.push_back(sum);
    const auto* issue = statement.as<Issue>();
    if (issue == nullptr) return;
    has_pipe_ |= needs_pipe(issue->instruction, arch());
    if (const auto* flag = issue->instruction.as<isa::SetFlag>()) {
      int64_t& count = events_[{flag->from, flag->to}].count;
      count = std::max(count, bound(flag->id) + 1);
    }
    for_each_address(statement, [&](const isa::Address& address) {
      if (address.memory == Memory::GM) gm_offsets_.insert(address.offset);
      if (address.memory == Memory::GM) return void((address.bypasses_l2 ? uncached_ : globals_)[address.buffer]);
      pools_[address.memory];
      if (program_.buffers[address.buffer].slots > 1) counters_.insert(program_.buffers[address.buffer].slot);
    });
  });
  std::ranges::reverse(sums);
  for (const Compute* sum : sums) {
    if (gm_offsets_.contains(sum->result)) gm_offsets_.insert({sum->a, sum->b});
  }
  if (!has_pipe_) events_.clear();
}

void FunctionPrinter::open_pipe() {
  Code& code = out_.body;
  code.comment("Some calls below need a TPipe. Tiles lie at fixed offsets in its buffers.");
  code.line(cat("TPipe ", pipe_ = names_.claim("pipe"), ';'));
  for (auto& [memory, name] : pools_) {
    name = names_.claim(cat(memory));
    code.line(cat("TBuf<TPosition::", position_of(memory), "> ", name, ';'));
    code.line(cat(pipe_, ".InitBuffer(", name, ", ", bytes_used(program_, memory), ");"));
  }
  for (auto& [event, ids] : events_) {
    ids.name = names_.claim(event_name(event));
    code.line(cat("TEventID ", ids.name, '[', ids.count, "];"));
    const std::string id = names_.claim("id");
    code.line(cat("for (TEventID& ", id, " : ", ids.name, ") ", id, " = ", pipe_,
                  ".AllocEventID<HardEvent::", event_name(event), ">();"));
    names_.forget_since(names_.mark() - 1);
  }
  code.separate();
}

void FunctionPrinter::bind_inputs() {
  Code& code = out_.body;
  for (auto* tensors : {&globals_, &uncached_}) {
    for (auto& [position, name] : *tensors) {
      const ir::Parameter& parameter = program_.parameters[position];
      const std::string_view type = type_of(parameter.dtype);
      name = names_.claim(cat(parameter.stem(), "_gm"));
      code.line(cat("GlobalTensor<", type, "> ", name, ';'));
      code.line(cat(name, ".SetGlobalBuffer(reinterpret_cast<__gm__ ", type, "*>(", parameters_[position], "));"));
      if (tensors == &uncached_) code.line(cat(name, ".SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);"));
      out_.parameters.insert(position);
    }
  }
  std::map<Register::Source, std::string> identity;
  for (size_t i = 0; i < program_.registers.size(); ++i) {
    const Register& input = program_.registers[i];
    const Field field = register_field(i);
    if (counters_.contains(field)) code.line(cat("int32_t ", scalars_.claim(field), " = 0;"));
    if (!scalars_.is_read(field)) continue;
    if (input.source == Register::Source::Parameter) {
      scalars_.call(field, parameters_[input.initial]);
      out_.parameters.insert(static_cast<int>(input.initial));
    } else if (const std::string_view query = query_for(input.source); !query.empty()) {
      std::string& name = identity[input.source];
      if (name.empty()) {
        code.line(cat("const int32_t ", name = names_.claim(input.name), " = ", query, "();"));
      }
      scalars_.call(field, name);
    }
  }
}

/// Declares the block's tiles that this statement is the first to use.
void FunctionPrinter::declare_tiles(const device::Block& block, const Statement& statement) {
  if (block.buffers.empty()) return;
  for_each_address(statement, [&](const isa::Address& address) {
    if (address.memory == Memory::GM || tiles_.contains(address.buffer)) return;
    if (!std::ranges::binary_search(block.buffers, address.buffer)) return;
    const Buffer& tile = program_.buffers[address.buffer];
    const Dtype dtype = element_dtype(program_, address);
    const std::string& name = tiles_[address.buffer] = names_.claim(tile.name);
    std::string start = cat(tile.start);
    if (tile.slots > 1) start = cat(tile.start != 0 ? start + " + " : "", number(tile.slot), " * ", tile.bytes);
    const std::string elements = count(tile.bytes / byte_width(dtype), address);
    line(has_pipe_ ? cat("auto ", name, " = ", pools_[tile.memory], ".GetWithOffset<", type_of(dtype), ">(", elements,
                         ", ", start, ");")
                   : cat("auto ", name, " = LocalTensor<", type_of(dtype), ">(TPosition::", position_of(tile.memory),
                         ", ", start, ", ", elements, ");"));
  });
}

}  // namespace ascsim::emit
