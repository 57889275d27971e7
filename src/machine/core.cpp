#include "machine/core.h"

#include "base/text.h"
#include "machine/ai_core.h"
#include "machine/launch_state.h"
#include "machine/region.h"

namespace ascsim {

using isa::CoreKind;

Core::Core(LaunchState& state, AiCore& ai_core, CoreKind kind, int sub_block)
    : state_(state),
      ai_core_(ai_core),
      held_gm_loads_(ai_core.held_gm_loads()),
      launch_(state.launch()),
      buffers_(launch_.buffers),
      capacity_(launch_.chip->generation->addressable),
      block_(ai_core.block().index),
      arch_(launch_.chip->arch()),
      kind_(kind),
      sub_block_(sub_block) {
  for (int named = 0; named < 2; ++named) {
    for (int memory = 0; memory < kMemoryCount; ++memory) {
      local_[named][memory] = ai_core.memory(static_cast<Memory>(memory), kind == CoreKind::Cube ? named : sub_block);
    }
  }
  for (const auto& observer : state.observers()) {
    if (auto watching = observer->begin_core(*this)) observers_.push_back(std::move(watching));
  }
  if (observers_.size() == 1) journal_ = observers_[0]->scalar_journal();
}

Core::~Core() = default;

void Core::enter_call(const isa::CallScope& scope) {
  end_raw_access();
  if (call_depth_++ > 0) return;
  call_scope_ = scope;
  for (const auto& observer : observers_) observer->enter_call(call_scope_);
}

void Core::leave_call() {
  end_raw_access();
  if (--call_depth_ > 0) return;
  for (const auto& observer : observers_) observer->leave_call();
}

void Core::count_scalar_work(int64_t operations) {
  for (const auto& observer : observers_) observer->scalar_work(operations);
}

void Core::count_runtime_call(RuntimeCall call, int64_t count) {
  for (const auto& observer : observers_) observer->runtime_call(call, count);
}

Region& Core::region() {
  if (region_ == nullptr) region_ = std::make_unique<Region>(*this);
  return *region_;
}

void Core::remark(const Diagnostic& diagnostic) {
  end_raw_access();
  Diagnostic placed = diagnostic;
  placed.where = user_line(diagnostic.where);
  for (const auto& observer : observers_) observer->remark(placed);
}

Located Core::locate(const void* pointer) const { return state_.memory().locate(pointer, locate_hint_); }

ValueWatcher* Core::value_watcher() {
  end_raw_access();
  for (const auto& observer : observers_) {
    if (ValueWatcher* watcher = observer->value_watcher()) return watcher;
  }
  return nullptr;
}

void Core::finish() {
  end_raw_access();
  for (const auto& observer : observers_) observer->finish();
}

Event Core::notify_before(const isa::Instruction& instruction, isa::Pipe pipe, const SourceLocation& where,
                          Overreach overreach) {
  end_raw_access();
  const Event event{.instruction = instruction,
                    .pipe = pipe,
                    .where = user_line(where),
                    .is_stray = overreach == Overreach::Stray,
                    .scope = call_scope(),
                    .leaves_buffer = overreach > Overreach::Stray};
  for (const auto& observer : observers_) observer->before(event);
  return event;
}

void Core::notify_after(const Event& event) {
  for (const auto& observer : observers_) observer->after(event);
}

void Core::flush_held_loads(isa::Address start, isa::Access::Extent extent, bool is_write) const {
  ai_core_.held_loads().flush(at(start) + extent.low, at(start) + extent.high, is_write);
}

void Core::flush_all_held_loads() const {
  for (const Memory memory : {Memory::L0A, Memory::L0B}) {
    flush_held_loads({.memory = memory}, {0, capacity_[static_cast<int>(memory)]}, false);
  }
}

std::string_view Event::call() const { return scope != nullptr ? scope->name : isa::call_of(instruction); }

bool Core::should_stop() const {
  if (++stop_checks_ % 32 == 0) state_.poll();  // Reading the clock costs as much as a small instruction.
  return state_.is_stopping(block_);
}

std::string Core::name() const { return core_name(launch_, block_, kind_ == CoreKind::Cube ? -1 : sub_block_); }

std::string Core::place() const {
  return launch_.blocks * (launch_.mix.cubes + launch_.mix.vectors) > 1 ? cat(" (in ", name(), ')') : "";
}

}  // namespace ascsim
