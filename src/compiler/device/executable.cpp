#include "compiler/device/executable.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "compiler/device/passes.h"
#include "compiler/device/taint_tracker.h"
#include "device/device.h"
#include "machine/launch_state.h"

namespace ascsim::device {
namespace {

bool is_exact(const Require& require, Bits a, Bits b) {
  if (require.test == Require::Test::KeepsValue) return ir::keeps_value(require.to, require.from, a);
  return ir::evaluate(ir::ScalarOp::Rem, require.from, require.from, a, b).value_or(0) == 0;
}

/// Reports a test that failed. `warned` has the statements that have already warned in this block.
void report_failure(const Statement& statement, const Bits* registers, Core& core, std::set<const Statement*>& warned) {
  const Require& require = *statement.as<Require>();
  const auto is_zero = [&](Field count) {
    return (is_register(count) ? registers[register_index(count)] : count) <= 0;
  };
  if (std::ranges::any_of(require.counts, is_zero) || !warned.insert(&statement).second) return;
  Diagnostic fault{statement.where, require.code.name(), format(require.message, registers) + core.place(),
                   require.hint};
  if (!require.only_warns) throw DeviceError(std::move(fault));
  fault.severity = find_code(fault.code)->severity;
  core.remark(fault);
  if (fault.severity == Severity::Warning) return;
  fault.severity = Severity::Warning;
  core.state().warn(core.block(), [&] { return fault; });
}

}  // namespace

Executable::Executable(Program program) : program_(std::move(program)) {
  if (runs_cores_apart()) {
    for (const CoreKind core : {CoreKind::Cube, CoreKind::Vector}) keep_work_of(parts_.emplace_back(program_), core);
    for (const Program& part : parts_) codes_.emplace_back(part);
  } else {
    codes_.emplace_back(program_);
  }
  for (const Buffer& buffer : program_.buffers) {
    tiles_.push_back({buffer.name, buffer.where, buffer.memory, buffer.start, buffer.bytes * buffer.slots, buffer.slots,
                      buffer.loop});
  }
  walk(program_.body, [&](const Statement& statement) {
    prints_ |= statement.as<Print>() != nullptr;
    calls_host_ |= statement.as<Probe>() != nullptr && !statement.as<Probe>()->assertion;
    if (statement.as<Issue>() == nullptr) return;
    for_each_possible_access(*statement.as<Issue>(), program_.chip->arch(), [&](const isa::Access& access) {
      if (access.start.memory == Memory::GM && access.role != isa::Role::Read)
        first_writes_.emplace(access.start.buffer, statement.where);
    });
  });
}

std::vector<Diagnostic> Executable::run(Launch launch, std::span<const Bits> scalars, Output& output) const {
  for (const auto& [parameter, where] : first_writes_) {
    if (launch.buffers[parameter].writable) continue;
    Device::instance().refuse_launch(
        {where, "read-only", cat("the kernel writes to `", launch.buffers[parameter].name, "`, which is read-only"),
         "pass a writable array, such as a copy"});
  }
  // Observers need not follow who reads what the kernel never writes.
  std::vector<GlobalBuffer> buffers(launch.buffers.begin(), launch.buffers.end());
  if (program_.workspace_bytes > 0) buffers.back().is_workspace = true;
  for (int parameter = 0; parameter < std::ssize(buffers); ++parameter) {
    buffers[parameter].writable = writes(parameter);
  }
  launch.buffers = buffers;
  launch.kernel = program_.name;
  launch.chip = program_.chip;
  launch.mix = program_.mix;
  launch.tiles = tiles_;

  if (!runs_cores_apart()) {
    return Device::instance().run_blocks(launch, [&](const ascsim::Block& block) {
      start(codes_[0], block, scalars, output);
      if (prints_) output.finish(block.index);
    });
  }
  std::vector<int> running(launch.blocks, launch.mix.cubes + launch.mix.vectors);
  return Device::instance().run_cores(launch, [&](Core& core) {
    ascsim::Block alone{core.block()};
    (core.kind() == CoreKind::Cube ? alone.cube : alone.vectors[0]) = &core;
    start(codes_[static_cast<int>(core.kind())], alone, scalars, output);
    // One host thread runs all the cores of a block.
    if (--running[core.block()] == 0 && prints_) output.finish(core.block());
  });
}

void Executable::start(const Bytecode& code, const ascsim::Block& block, std::span<const Bits> scalars,
                       Output& output) const {
  Core& core = block.cube != nullptr ? *block.cube : *block.vectors[0];
  const int sub_blocks = core.kind() == CoreKind::Cube ? 1 : program_.mix.vectors;
  std::vector<Bits> registers = code.registers;
  for (size_t i = 0; i < program_.registers.size(); ++i) {
    const Register& input = program_.registers[i];
    if (input.source == Register::Source::Computed) continue;
    if (input.source == Register::Source::Parameter) registers[i] = scalars[input.initial];
    if (input.source == Register::Source::BlockIndex) registers[i] = block.index * sub_blocks + core.sub_block();
    if (input.source == Register::Source::BlockCount) registers[i] = core.launch().blocks;
    if (input.source == Register::Source::SubBlockIndex) registers[i] = core.sub_block();
    if (input.source == Register::Source::SubBlockCount) registers[i] = sub_blocks;
  }
  core.value_watcher() != nullptr ? run_block<true>(code, block, registers.data(), output)
                                  : run_block<false>(code, block, registers.data(), output);
}

Bits Executable::evaluate(const Statement& statement, Bits a, Bits b) const {
  const Compute& compute = *statement.as<Compute>();
  const Dtype operands =
      compute.op == ir::ScalarOp::Convert ? program_.registers[register_index(compute.a)].dtype : compute.dtype;
  if (const std::optional<Bits> result = ir::evaluate(compute.op, compute.dtype, operands, a, b)) return *result;
  throw DeviceError(
      {statement.where, "division-by-zero",
       cat("the integer ", compute.dtype == Dtype::U64 ? cat(static_cast<uint64_t>(a)) : cat(a), " is divided by zero"),
       "guard the division with an `if`; `and` and `or` evaluate both their sides"});
}

template <bool kIsWatched>
void Executable::run_block(const Bytecode& code, const ascsim::Block& block, Bits* const registers,
                           Output& output) const {
  Core* const cores[] = {block.cube, block.vectors[0]};
  Core& any_core = block.cube != nullptr ? *block.cube : *block.vectors[0];
  const bool is_observed = any_core.is_observed();
  // Both cores of a mixed kernel do all its scalar work.
  int64_t steps = 0, steps_counted[] = {0, 0};
  uint32_t issued = 0;
  std::set<const Statement*> warned;
  Probes probes(program_, block.vectors[0] != nullptr ? *block.vectors[0] : any_core, output.debugger);
  std::optional<TaintTracker> tracker;
  if constexpr (kIsWatched) tracker.emplace(code, cores, any_core, registers);

  const Step* const first = (is_observed ? code.steps : code.unobserved_steps).data();
  for (const Step* next = first;; ++steps) {
    const Step& step = *next++;
    if constexpr (kIsWatched) tracker->before(step);
    const Bits a = registers[step.a], b = registers[step.b];
    const auto x = static_cast<uint64_t>(a), y = static_cast<uint64_t>(b);
    Bits& result = registers[step.result];
    switch (step.opcode) {
      case Opcode::Add:
        result = static_cast<int64_t>(x + y);
        break;
      case Opcode::Add32:
        result = static_cast<int32_t>(x + y);
        break;
      case Opcode::Sub:
        result = static_cast<int64_t>(x - y);
        break;
      case Opcode::Sub32:
        result = static_cast<int32_t>(x - y);
        break;
      case Opcode::Mul:
        result = static_cast<int64_t>(x * y);
        break;
      case Opcode::Mul32:
        result = static_cast<int32_t>(x * y);
        break;
      case Opcode::Min:
        result = std::min(a, b);
        break;
      case Opcode::Max:
        result = std::max(a, b);
        break;
      case Opcode::And:
        result = a & b;
        break;
      case Opcode::Or:
        result = a | b;
        break;
      case Opcode::Less:
        result = Bits{a < b};
        break;
      case Opcode::LessEqual:
        result = Bits{a <= b};
        break;
      case Opcode::Move:
        result = a;
        break;
      case Opcode::Evaluate:
        result = evaluate(*step.statement, a, b);
        break;
      case Opcode::Advance:
        result = result + 1 == a ? 0 : result + 1;
        break;
      case Opcode::Jump:
        next = first + step.target;
        break;
      case Opcode::JumpIfZero:
        if (a == 0) next = first + step.target;
        break;
      case Opcode::JumpUnlessLess:
        if (a >= b) next = first + step.target;
        break;
      case Opcode::Repeat:
        result += b;
        if (result >= a) break;
        if (any_core.should_stop()) return;
        next = first + step.target;
        break;
      case Opcode::Issue: {
        const Site& site = code.sites[step.target];
        Core& core = *cores[static_cast<int>(site.core)];
        if (is_observed)
          core.count_scalar_work(steps - std::exchange(steps_counted[static_cast<int>(site.core)], steps));
        result = site.issue(site, core, registers);
        if constexpr (kIsWatched) tracker->after_issue(step);
        --steps;
        // One iteration of a loop can be long.
        if (++issued % 8 == 0 && any_core.should_stop()) return;
        break;
      }
      case Opcode::Print:
        output.print(block.index, format(step.statement->as<Print>()->text, registers));
        break;
      case Opcode::Probe:
        probes.run(*step.statement, registers);
        --steps;
        break;
      case Opcode::Require:
        if (a == 0) report_failure(*step.statement, registers, any_core, warned);
        break;
      case Opcode::RequireInRange:
        if (a < 0 || a >= b) report_failure(*step.statement, registers, any_core, warned);
        --steps;
        break;
      case Opcode::RequireExact:
        if (!is_exact(*step.statement->as<Require>(), a, b))
          report_failure(*step.statement, registers, any_core, warned);
        --steps;
        break;
      case Opcode::End:
        return;
    }
  }
}

}  // namespace ascsim::device
