#include "registers/unit.h"

#include "ascendc/crash.h"
#include "ascendc/vector_scope.h"
#include "base/text.h"
#include "machine/refusal.h"

namespace ascsim::registers {

Unit::Unit(ascendc::KernelState& kernel)
    : state(kernel),
      ub_bytes_(kernel.core.launch().chip->addressable(Memory::UB)),
      region_(kernel.core.region()),
      is_observed_(kernel.core.is_observed()) {
  if (is_observed_) ++observed_units_;
  if (ValueWatcher* watcher = state.core.value_watcher()) tracker_ = std::make_unique<Tracker>(state, *watcher);
}

Unit::~Unit() {
  if (is_observed_) --observed_units_;
}

Unit& Unit::current() {
  ascendc::KernelState& state = ascendc::kernel_state();
  if (state.registers == nullptr) state.registers = std::make_unique<Unit>(state);
  return static_cast<Unit&>(*state.registers);
}

Unit* Unit::observed_slowly() {
  Unit* const unit = ascendc::running_kernel() != nullptr ? &current() : nullptr;
  return unit != nullptr && unit->is_observed_ && unit->has_begun_ ? unit : nullptr;
}

bool Unit::enter(const SourceLocation* where) {
  if (state.identity.is_cube && state.identity.vectors_per_block > 0) return false;
  if (where != nullptr && !has_begun_) begin(*where);
  ++depth_;
  return true;
}

void Unit::begin(const SourceLocation& where) {
  ub_ = reinterpret_cast<uint8_t*>(region_.begin({.name = "a vector function", .where = state.core.user_line(where)}));
  has_begun_ = true;
  is_plain = !is_observed_ && !state.modes.saturates && !state.modes.integers_saturate;
  ++state.instructions;
  ++state.changes;
  if (tracker_ != nullptr) tracker_->begin_function();
}

void Unit::leave() {
  if (--depth_ > 0 || !std::exchange(has_begun_, false)) return;
  is_plain = false;
  if (!state.crash.is_unwinding()) region_.end();
}

Tracker* Unit::step_slowly(RegionOp op, const SourceLocation& where, int count) {
  if (!has_begun_) [[unlikely]] {
    if (depth_ == 0) {
      fail({{}, where.file, where.line}, "unsupported", "this call on registers is outside every vector function",
           "put it in a __simd_vf__ function, or in a __VEC_SCOPE__ block");
    }
    ascendc::run_in_hook(state, [&] { begin(where); });
  }
  region_.count(op, count);
  return tracker_.get();
}

void Unit::fail(Here here, Code code, const char* message, const char* hint, int64_t first, int64_t second) const {
  ascendc::run_in_hook(state, [&] { ascendc::fail(here, code, message, hint, first, second); });
  __builtin_unreachable();
}

void Unit::refuse(isa::Role role, int64_t offset, int64_t bytes, int alignment, const RegionSite& site) const {
  ascendc::run_in_hook(state, [&] {
    const auto stop = [&](const isa::Refusal& refusal) { raise(state.core, refusal, site.call, site.where); };
    // An index or a stride can reach this far, so an address that is further out was never one of UB.
    constexpr int64_t kFarthest = int64_t{1} << 36;
    if (offset < -kFarthest || offset > kFarthest || state.core.locate(ub_ + offset).is_inside) {
      stop({"unsupported", "the pointer is not into UB, and registers reach no other memory",
            "copy the data to a LocalTensor, and pass its GetPhyAddr()"});
    }
    if (holds(offset, bytes)) {
      stop({"misaligned-local", cat("it starts at byte ", offset, " of UB, which is not a multiple of ", alignment),
            alignment == isa::kBlockBytes ? "start at a multiple of 32 bytes, or use LoadUnAlign and StoreUnAlign"
                                          : "check how the address is computed"});
    }
    stop({"buffer-overrun",
          cat(role == isa::Role::Read ? "it reads" : "it writes", " bytes ", offset, " to ", offset + bytes - 1,
              " of UB, which holds ", format_bytes(static_cast<int64_t>(ub_bytes_))),
          "check the address, the strides and the indices; a load fetches a whole register, whatever the mask"});
  });
  __builtin_unreachable();
}

bool Unit::take_raw_access(const isa::Address& start, int64_t bytes, bool is_write,
                           FunctionRef<SourceLocation()> where) {
  if (depth_ == 0 || start.memory != Memory::UB || !holds(start.offset, std::min<int64_t>(bytes, kBytes))) return false;
  if (is_plain && bytes <= kBytes) return true;
  const RegionSite site{"a raw pointer", where()};
  if (!has_begun_) begin(site.where);
  const isa::Role role = is_write ? isa::Role::Write : isa::Role::Read;
  region_.reach(role, start, bytes, site);
  region_.count(is_write ? RegionOp::Store : RegionOp::Load);
  tracker_ != nullptr ? tracker_->scalar_access(start.offset, bytes, is_write, site)
                      : note(role, start.offset, bytes, site);
  return true;
}

Register::Register() noexcept : unit(ascendc::running_kernel() != nullptr ? &Unit::current() : nullptr) {
  std::memset(bytes, 0, sizeof bytes);
  reset(marks, Marks::State::Unwritten);
}

Register::Register(const Register& other) noexcept : unit(other.unit) { *this = other; }

// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): both copies allow that.
Register& Register::operator=(const Register& other) noexcept {
  copy_plane(bytes, other.bytes);
  assign(marks, other.marks);
  return *this;
}

}  // namespace ascsim::registers

namespace ascsim::ascendc::vector {

Scope::Scope(Here here) : runs_(registers::Unit::current().enter(&here)) {}
Scope::Scope(WithoutLine /*tag*/) : runs_(registers::Unit::current().enter(nullptr)) {}

// NOLINTNEXTLINE(bugprone-exception-escape): the constructor has shown that a kernel is running.
Scope::~Scope() {
  if (runs_) registers::Unit::current().leave();
}

}  // namespace ascsim::ascendc::vector
