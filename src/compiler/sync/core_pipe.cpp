#include "compiler/sync/core_pipe.h"

namespace ascsim::device {

using isa::Pipe;

bool keeps_own_order(const Issue& issue) {
  if (const auto* mmad = issue.instruction.as<isa::Mmad>()) return follows_earlier_products(*mmad);
  const Pipe pipe = isa::pipe_of(issue.instruction);
  return pipe == Pipe::V || pipe == Pipe::S;  // The vendor's compiler adds the vector pipe's barriers.
}

PipeSet awaited_by_scalar_unit(const Block& block, int statement) {
  const auto* issue = block.statements[statement].as<Issue>();
  if (issue == nullptr) return 0;
  const auto* barrier = issue->instruction.as<isa::Barrier>();
  if (barrier != nullptr && barrier->on == Pipe::All) return pipes_of(issue->core);
  const auto* load = issue->instruction.as<isa::ScalarLoad>();
  const auto* previous = statement > 0 ? block.statements[statement - 1].as<Issue>() : nullptr;
  const auto* reduction = previous != nullptr ? previous->instruction.as<isa::ReduceAll>() : nullptr;
  const bool awaits_result = load != nullptr && reduction != nullptr && load->src.memory == Memory::UB &&
                             load->src.buffer == reduction->dst.buffer && load->src.offset == reduction->dst.offset;
  return awaits_result ? CorePipe{issue->core, Pipe::V}.bit() : 0;
}

void for_each_ordered_access(const Issue& issue, Arch arch, FunctionRef<void(const isa::Access&)> visit) {
  for_each_possible_access(issue, arch, visit);
  if (const auto* flush = issue.instruction.as<isa::FlushDataCache>()) visit({isa::Role::Write, flush->line, 1});
}

}  // namespace ascsim::device
