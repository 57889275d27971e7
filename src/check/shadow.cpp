#include "check/shadow.h"

#include <algorithm>
#include <cstring>

#include "base/integer.h"
#include "isa/instruction.h"

namespace ascsim::check {
namespace {

using isa::kBlockBytes;

constexpr int64_t kShadowedUbBytes = kCompareRegister.offset + kCompareRegisterBytes;

/// Most runs are a few bytes long. For those, two loads that may overlap are faster than a call.
bool is_zero(const uint8_t* bytes, int64_t count) {
  const auto ends = [&]<class Word>(Word first) {
    Word last = 0;
    std::memcpy(&first, bytes, sizeof(Word));
    std::memcpy(&last, bytes + count - sizeof(Word), sizeof(Word));
    return (first | last) == 0;
  };
  if (count > 16) return bytes[0] == 0 && std::memcmp(bytes, bytes + 1, count - 1) == 0;
  if (count >= 4) return count >= 8 ? ends(uint64_t{}) : ends(uint32_t{});
  return count >= 2 ? ends(uint16_t{}) : count == 0 || bytes[0] == 0;
}

ByteRange block_range(int64_t block, ByteRange within) {
  return {std::max(block * kBlockBytes, within.low), std::min((block + 1) * kBlockBytes, within.high)};
}

void for_each_block(const ByteSet& footprint, const auto& visit) {
  footprint.for_each_run([&](ByteRange run) {
    for (int64_t block = run.low / kBlockBytes; block * kBlockBytes < run.high; ++block)
      visit(block, block_range(block, run));
  });
}

/// Applies an instruction's flows to bit planes of marks.
class Planes {
 public:
  Planes() : output_(kShadowedUbBytes), temporary_(isa::StridedView::kTemporaryBytes) {}

  uint8_t* output() { return output_.data(); }
  void clear_temporaries() { std::fill_n(temporary_.data(), std::exchange(temporaries_used_, 0), 0); }

  /// Returns whether a dense source had marks. Flows to offsets write to the first temporary, since the
  /// instructions that have them use none.
  bool run(const isa::Flow& flow, const uint8_t* input) {
    using Space = isa::StridedView::Space;
    const auto& [to, from, counts] = flow;
    const uint8_t* source = from.space == Space::Input    ? input
                            : from.space == Space::Output ? output()
                                                          : temporary_.data();
    uint8_t* target = to.space == Space::Output ? output() : temporary_.data();
    if (to.space != Space::Output) {
      const int64_t last = to.bit / 8 + (counts[0] - 1) * to.strides[0] + (counts[1] - 1) * to.strides[1];
      temporaries_used_ = std::max(temporaries_used_, last + 1);
    }
    bool has_flowed = false;
    for (int64_t outer = 0; outer < counts[2]; ++outer) {
      for (int64_t middle = 0; middle < counts[1]; ++middle) {
        const auto start = [&](const isa::StridedView& view) {
          return view.bit + (outer * view.strides[2] + middle * view.strides[1]) * view.bits;
        };
        has_flowed |= run_line(flow, target, start(to), source, start(from));
      }
    }
    return has_flowed;
  }

 private:
  static bool is_marked(const uint8_t* plane, int64_t bit, int64_t bits) {
    if ((bit | bits) % 8 == 0) return !is_zero(plane + bit / 8, bits / 8);
    for (const int64_t end = bit + bits; bit < end; ++bit) {
      if ((plane[bit / 8] >> bit % 8 & 1) != 0) return true;
    }
    return false;
  }

  static void mark(uint8_t* plane, int64_t bit, int64_t bits) {
    if ((bit | bits) % 8 == 0) return void(std::memset(plane + bit / 8, 0xff, bits / 8));
    for (const int64_t end = bit + bits; bit < end; ++bit) plane[bit / 8] |= 1U << bit % 8;
  }

  static bool run_line(const isa::Flow& flow, uint8_t* target, int64_t to, const uint8_t* source, int64_t from) {
    const int64_t count = flow.counts[0], to_bits = flow.to.bits, from_bits = flow.from.bits;
    const int64_t to_step = flow.to.strides[0], from_step = flow.from.strides[0];
    const bool is_dense = from_step == 0 || from_step == 1;
    if (is_dense && !is_marked(source, from, from_step == 0 ? from_bits : count * from_bits)) return false;
    if (is_dense && (to_step == 0 || (to_step == 1 && from_step == 0))) {
      mark(target, to, to_step == 0 ? to_bits : count * to_bits);
    } else if (to_step == 1 && from_step == 1 && to_bits == from_bits && to_bits % 8 == 0) {
      merge(target + to / 8, source + from / 8, count * to_bits / 8);
    } else {
      for (int64_t i = 0; i < count; ++i, to += to_step * to_bits, from += from_step * from_bits) {
        if (is_marked(source, from, from_bits)) mark(target, to, to_bits);
      }
    }
    return is_dense;
  }

  static void merge(uint8_t* to, const uint8_t* from, int64_t bytes) {
    int64_t done = 0;
    for (uint64_t a = 0, b = 0; done + 8 <= bytes; done += 8) {
      std::memcpy(&a, to + done, 8);
      std::memcpy(&b, from + done, 8);
      a |= b;
      std::memcpy(to + done, &a, 8);
    }
    for (; done < bytes; ++done) to[done] |= from[done];
  }

  std::vector<uint8_t> output_, temporary_;
  int64_t temporaries_used_ = 0;
};

}  // namespace

Taint Shadow::worst(const ByteSet& footprint) const {
  const int64_t first = footprint.hull.low / kBlockBytes;
  if (is_zero(&blocks_[first], ceil_div(footprint.hull.high, kBlockBytes) - first)) return kClean;
  Taint worst = kClean;
  for_each_block(footprint, [&](int64_t block, ByteRange part) {
    const Taint state = blocks_[block];
    if (state > worst && (state == kUnwritten || !is_zero(&bits_[part.low], part.high - part.low))) worst = state;
  });
  return worst;
}

bool Shadow::is_all_unwritten(const ByteSet& footprint) const {
  bool is_unwritten = true;
  for_each_block(footprint, [&](int64_t block, ByteRange part) {
    is_unwritten = is_unwritten &&
                   (blocks_[block] == kUnwritten ||
                    (blocks_[block] == kPartlyUnwritten && !std::memchr(&bits_[part.low], 0, part.high - part.low)));
  });
  return is_unwritten;
}

ByteRange Shadow::first_marked(const ByteSet& footprint) {
  expand(footprint);
  for (int64_t index = 0; index < footprint.runs(); ++index) {
    const ByteRange run = footprint.run(index);
    const uint8_t *end = bits() + run.high, *first = std::find_if(bits() + run.low, end, std::identity());
    if (first != end) return {first - bits(), std::find(first, end, 0) - bits()};
  }
  return {};
}

void Shadow::for_each_marked(ByteRange bytes, FunctionRef<void(ByteRange, Taint)> visit) const {
  ByteRange run;
  Taint run_state = kClean;
  const auto add = [&](ByteRange part, Taint state) {
    if (part.low == run.high && state == run_state) return void(run.high = part.high);
    if (run_state != kClean) visit(run, run_state);
    std::tie(run, run_state) = std::pair(part, state);
  };
  for_each_block(ByteSet::of(bytes), [&](int64_t block, ByteRange part) {
    const Taint state = blocks_[block];
    if (state == kClean) return;
    if (state == kUnwritten || !std::memchr(&bits_[part.low], 0, part.high - part.low)) return add(part, state);
    for (int64_t at = part.low; at < part.high; ++at) {
      if (bits_[at] != 0) add({at, at + 1}, state);
    }
  });
  add({-1, -1}, kClean);
}

void Shadow::expand(int64_t block) {
  if (bits_ == nullptr) bits_.reset(new uint8_t[blocks_.size() * kBlockBytes]);
  if (blocks_[block] < kPartlyUnwritten) std::memset(&bits_[block * kBlockBytes], -blocks_[block], kBlockBytes);
}

void Shadow::expand(const ByteSet& footprint) {
  for_each_block(footprint, [&](int64_t block, ByteRange) { expand(block); });
}

void Shadow::update_state(int64_t block, Taint origin) {
  uint64_t words[4];
  std::memcpy(words, &bits_[block * kBlockBytes], kBlockBytes);
  blocks_[block] = (words[0] | words[1] | words[2] | words[3]) == 0 ? kClean : std::max(origin, kPartlyUnwritten);
}

void Shadow::fill_part(ByteRange part, Taint state) {
  const int64_t block = part.low / kBlockBytes;
  if (blocks_[block] == state && state < kPartlyUnwritten) return;
  if (state == kClean && blocks_[block] >= kPartlyUnwritten && is_zero(&bits_[part.low], part.high - part.low)) return;
  expand(block);
  std::memset(&bits_[part.low], state == kClean ? 0 : 0xff, part.high - part.low);
  update_state(block, state >= kFirstOrigin ? state : blocks_[block]);
}

void Shadow::fill(const ByteSet& footprint, Taint state) {
  footprint.for_each_run([&](ByteRange run) {
    const int64_t low = std::min((run.low + kBlockBytes - 1) & -kBlockBytes, run.high);
    const int64_t high = std::max(run.high & -kBlockBytes, low);
    if (run.low < low) fill_part({run.low, low}, state);
    if (high < run.high) fill_part({high, run.high}, state);
    if (low == high) return;
    if (state >= kPartlyUnwritten) {
      expand(low / kBlockBytes);
      std::memset(&bits_[low], 0xff, high - low);
    }
    std::memset(&blocks_[low / kBlockBytes], state, (high - low) / kBlockBytes);
  });
}

void Shadow::assign(const ByteSet& footprint, const uint8_t* from, Taint origin) {
  for_each_block(footprint, [&](int64_t block, ByteRange part) {
    const int64_t bytes = part.high - part.low;
    if (bytes == kBlockBytes && bits_ != nullptr) {
      std::memcpy(&bits_[part.low], from + part.low, kBlockBytes);
      return update_state(block, origin);
    }
    expand(block);
    std::memcpy(&bits_[part.low], from + part.low, bytes);
    update_state(block, is_zero(from + part.low, bytes) ? blocks_[block] : origin);
  });
}

Shadow& ShadowMemory::create(std::optional<Shadow>& shadow, Memory memory) const {
  if (memory != Memory::UB) return shadow.emplace(chip_.addressable(memory), initial_);
  shadow.emplace(kShadowedUbBytes, initial_);
  shadow->fill(ByteSet::of({kCompareRegister.offset, kShadowedUbBytes}), Shadow::kClean);
  return *shadow;
}

Taint ShadowMemory::add_origin(Code code, SourceLocation where, FunctionRef<std::string()> describe, Undefined kind) {
  auto known = std::ranges::find_if(origins_, [&](const Origin& origin) {
    return origin.where.line == where.line && origin.where.file == where.file && origin.code == code &&
           origin.previous == 0 && origin.kind == kind;
  });
  // When a block's state can hold no more numbers, the last origin stands for all the later ones.
  constexpr size_t kMostOrigins = 256 - Shadow::kFirstOrigin;
  if (known == origins_.end())
    known = origins_.size() == kMostOrigins ? known - 1 : origins_.insert(known, {code, where, describe(), 0, kind});
  return static_cast<Taint>(Shadow::kFirstOrigin + (known - origins_.begin()));
}

Taint ShadowMemory::add_step(Taint taint, SourceLocation where, std::string_view call) {
  const auto is_here = [&](const Origin& step) {
    return step.where.line == where.line && step.where.file == where.file;
  };
  for (Taint step = taint; step != 0; step = origin(step).previous) {
    if (is_here(origin(step))) return taint;
  }
  auto known =
      std::ranges::find_if(origins_, [&](const Origin& step) { return step.previous == taint && is_here(step); });
  if (known == origins_.end()) {
    constexpr size_t kMostWithSteps = 192;  // The other numbers are kept for new origins.
    if (origins_.size() >= kMostWithSteps) return taint;
    known = origins_.insert(known, Origin{origin(taint).code, where, std::string(call), taint});
  }
  return static_cast<Taint>(Shadow::kFirstOrigin + (known - origins_.begin()));
}

bool ShadowMemory::propagate(const CoreState& state, Taint origin) {
  thread_local Planes planes;
  const uint8_t* inputs[kMemoryCount] = {};
  for (const OperandAccess& operand : state.operands) {
    if (operand.is_filler) continue;
    Shadow& marks = shadow(operand);
    if (operand.reads()) {
      marks.expand(operand.footprint);
      inputs[static_cast<int>(operand.start.memory)] = marks.bits();
    }
    if (!operand.writes()) continue;
    operand.footprint.for_each_run([&](ByteRange run) {
      uint8_t* result = planes.output() + run.low;
      operand.reads() ? std::memcpy(result, marks.bits() + run.low, run.high - run.low)
                      : std::memset(result, 0, run.high - run.low);
    });
  }
  bool taints_offset = false;
  planes.clear_temporaries();
  isa::for_each_flow(*state.instruction, state.core.arch(), state.contents(), [&](const isa::Flow& flow) {
    const bool has_flowed = planes.run(flow, inputs[static_cast<int>(flow.from.memory)]);
    taints_offset |= has_flowed && flow.to.space == isa::StridedView::Space::Offsets;
  });
  for (const OperandAccess& operand : state.operands) {
    if (operand.writes() && !operand.is_filler) shadow(operand).assign(operand.footprint, planes.output(), origin);
  }
  return taints_offset;
}

}  // namespace ascsim::check
