#include "check/shadow.h"

#include <algorithm>
#include <cstring>

#include "base/integer.h"
#include "isa/instruction.h"

namespace ascsim::check {
namespace {

using isa::kBlockBytes;

/// Most stretches are a few bytes long, and then two loads that may overlap do better than a call.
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

Span block_span(int64_t block, Span within) {
  return {std::max(block * kBlockBytes, within.low), std::min((block + 1) * kBlockBytes, within.high)};
}

void for_each_block(const Region& region, const auto& visit) {
  region.for_each_run([&](Span run) {
    for (int64_t block = run.low / kBlockBytes; block * kBlockBytes < run.high; ++block)
      visit(block, block_span(block, run));
  });
}

/// Runs flows on planes of marks.
class Planes {
 public:
  Planes() : output_(isa::StridedView::kTemporaryBytes), temporary_(isa::StridedView::kTemporaryBytes) {}

  uint8_t* output() { return output_.data(); }
  void clear_temporaries() { std::fill_n(temporary_.data(), std::exchange(temporaries_used_, 0), 0); }

  /// Returns whether a dense source had marks. Offsets, whose instructions use no temporary, go to the first one.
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
        const auto start = [&](const isa::StridedView& strand) {
          return strand.bit + (outer * strand.strides[2] + middle * strand.strides[1]) * strand.bits;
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

Doubt Shadow::worst(const Region& region) const {
  const int64_t first = region.hull.low / kBlockBytes;
  if (is_zero(&blocks_[first], ceil_div(region.hull.high, kBlockBytes) - first)) return kClean;
  Doubt worst = kClean;
  for_each_block(region, [&](int64_t block, Span part) {
    const Doubt state = blocks_[block];
    if (state > worst && (state == kBlank || !is_zero(&bits_[part.low], part.high - part.low))) worst = state;
  });
  return worst;
}

bool Shadow::is_all_blank(const Region& region) const {
  bool is_blank = true;
  for_each_block(region, [&](int64_t block, Span part) {
    is_blank = is_blank && (blocks_[block] == kBlank || (blocks_[block] == kPartlyBlank &&
                                                         !std::memchr(&bits_[part.low], 0, part.high - part.low)));
  });
  return is_blank;
}

Span Shadow::first_marked(const Region& region) {
  expand(region);
  for (int64_t index = 0; index < region.runs(); ++index) {
    const Span run = region.run(index);
    const uint8_t *end = bits() + run.high, *first = std::find_if(bits() + run.low, end, std::identity());
    if (first != end) return {first - bits(), std::find(first, end, 0) - bits()};
  }
  return {};
}

void Shadow::expand(int64_t block) {
  if (bits_ == nullptr) bits_.reset(new uint8_t[blocks_.size() * kBlockBytes]);
  if (blocks_[block] < kPartlyBlank) std::memset(&bits_[block * kBlockBytes], -blocks_[block], kBlockBytes);
}

void Shadow::expand(const Region& region) {
  for_each_block(region, [&](int64_t block, Span) { expand(block); });
}

void Shadow::settle(int64_t block, Doubt origin) {
  uint64_t words[4];
  std::memcpy(words, &bits_[block * kBlockBytes], kBlockBytes);
  blocks_[block] = (words[0] | words[1] | words[2] | words[3]) == 0 ? kClean : std::max(origin, kPartlyBlank);
}

void Shadow::fill_part(Span part, Doubt state) {
  const int64_t block = part.low / kBlockBytes;
  if (blocks_[block] == state && state < kPartlyBlank) return;
  if (state == kClean && blocks_[block] >= kPartlyBlank && is_zero(&bits_[part.low], part.high - part.low)) return;
  expand(block);
  std::memset(&bits_[part.low], state == kClean ? 0 : 0xff, part.high - part.low);
  settle(block, state >= kFirstOrigin ? state : blocks_[block]);
}

void Shadow::fill(const Region& region, Doubt state) {
  region.for_each_run([&](Span run) {
    const int64_t low = std::min((run.low + kBlockBytes - 1) & -kBlockBytes, run.high);
    const int64_t high = std::max(run.high & -kBlockBytes, low);
    if (run.low < low) fill_part({run.low, low}, state);
    if (high < run.high) fill_part({high, run.high}, state);
    if (low == high) return;
    if (state >= kPartlyBlank) {
      expand(low / kBlockBytes);
      std::memset(&bits_[low], 0xff, high - low);
    }
    std::memset(&blocks_[low / kBlockBytes], state, (high - low) / kBlockBytes);
  });
}

void Shadow::assign(const Region& region, const uint8_t* from, Doubt origin) {
  for_each_block(region, [&](int64_t block, Span part) {
    const int64_t bytes = part.high - part.low;
    if (bytes == kBlockBytes && bits_ != nullptr) {
      std::memcpy(&bits_[part.low], from + part.low, kBlockBytes);
      return settle(block, origin);
    }
    expand(block);
    std::memcpy(&bits_[part.low], from + part.low, bytes);
    settle(block, is_zero(from + part.low, bytes) ? blocks_[block] : origin);
  });
}

Doubt Marks::add_origin(std::string_view code, SourceLocation where, FunctionRef<std::string()> remark) {
  auto known = std::ranges::find_if(origins_, [&](const Origin& origin) {
    return origin.where.line == where.line && origin.where.file == where.file && origin.code == code;
  });
  // Past the numbers that a block's state can hold, the last origin stands for all that follow.
  constexpr size_t kMostOrigins = 256 - Shadow::kFirstOrigin;
  if (known == origins_.end())
    known = origins_.size() == kMostOrigins ? known - 1 : origins_.insert(known, {code, where, remark()});
  return static_cast<Doubt>(Shadow::kFirstOrigin + (known - origins_.begin()));
}

bool Marks::propagate(const Step& step, Doubt origin) {
  thread_local Planes planes;
  const uint8_t* inputs[kMemoryCount] = {};
  for (const Touch& touch : step.touches) {
    if (touch.is_filler) continue;
    Shadow& marks = shadow(touch);
    if (touch.reads()) {
      marks.expand(touch.region);
      inputs[static_cast<int>(touch.start.memory)] = marks.bits();
    }
    if (!touch.writes()) continue;
    touch.region.for_each_run([&](Span run) {
      uint8_t* result = planes.output() + run.low;
      touch.reads() ? std::memcpy(result, marks.bits() + run.low, run.high - run.low)
                    : std::memset(result, 0, run.high - run.low);
    });
  }
  bool steers = false;
  planes.clear_temporaries();
  isa::for_each_flow(*step.instruction, step.core.arch(), step.contents(), [&](const isa::Flow& flow) {
    const bool has_flowed = planes.run(flow, inputs[static_cast<int>(flow.from.memory)]);
    steers |= has_flowed && flow.to.space == isa::StridedView::Space::Offsets;
  });
  for (const Touch& touch : step.touches) {
    if (touch.writes() && !touch.is_filler) shadow(touch).assign(touch.region, planes.output(), origin);
  }
  return steers;
}

}  // namespace ascsim::check
