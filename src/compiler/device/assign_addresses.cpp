#include <algorithm>
#include <numeric>

#include "base/diagnostic.h"
#include "base/text.h"
#include "compiler/device/occupancy.h"
#include "compiler/device/passes.h"
#include "platform/capabilities.h"

namespace ascsim::device {
namespace {

/// The position of a statement in the program.
struct Place {
  Block* block;
  int parent;  ///< The loop or branch around `block`; -1 in the kernel's body.
  Interval span;
  int depth;
  TileLoop loop;  ///< The nearest loop around it that has an unroll factor, or else the nearest.
  int unrolled_loop;
};

/// When a buffer is needed, in the innermost block that holds all its uses.
struct Life {
  int buffer;
  int first_place = -1, last_place = -1;
  bool is_used = false;
  bool crosses_pipes = false;
  Interval alone, as_ring;  ///< A ring's slots are in flight for as long as its loop runs.
  int slots = 1;

  Interval interval() const { return slots > 1 ? as_ring : alone; }
};

class Allocator {
 public:
  explicit Allocator(Program& program) : program_(program), lives_(program.buffers.size()) {}

  void run() {
    scan(program_.body, {.parent = -1, .depth = 0, .unrolled_loop = -1});
    std::vector<Life*> by_memory[kMemoryCount];
    for (int id = 0; id < std::ssize(lives_); ++id) {
      if (!lives_[id].is_used) continue;
      lives_[id].buffer = id;
      find_live_range(lives_[id]);
      by_memory[static_cast<int>(program_.buffers[id].memory)].push_back(&lives_[id]);
    }
    for (std::vector<Life*>& lives : by_memory) {
      if (!lives.empty()) place(lives);
    }
    for (const Life& life : lives_) {
      if (!life.is_used) continue;
      Block& home = *places_[life.first_place].block;
      home.buffers.push_back(life.buffer);
      program_.buffers[life.buffer].slots = life.slots;
      if (life.crosses_pipes) program_.buffers[life.buffer].loop = places_[life.first_place].loop;
      program_.buffers[life.buffer].slot = program_.counter(home, life.slots);
    }
    remove_declarations(program_.body);
  }

 private:
  void scan(Block& block, Place context) {
    context.block = &block;
    for (Statement& statement : block.statements) {
      const int here = static_cast<int>(places_.size());
      places_.push_back(context);
      const auto touch = [&](int buffer) -> Life& {
        Life& life = lives_[buffer];
        if (life.first_place < 0) life.first_place = here;
        life.last_place = here;
        return life;
      };
      if (const auto* declare = statement.as<Declare>()) touch(declare->buffer);
      if (const auto* capture = statement.as<Capture>(); capture != nullptr && capture->buffer)
        touch(*capture->buffer).is_used = true;
      if (const auto* issue = statement.as<Issue>()) {
        uses_select_ |= issue->instruction.is<isa::Select>();
        const isa::Pipe pipe = isa::pipe_of(issue->instruction);
        for_each_possible_access(*issue, program_.chip->arch(), [&](const isa::Access& access) {
          const std::optional<int> id = buffer_of(access.start);
          if (!id) return;
          Life& life = touch(*id);
          life.crosses_pipes |= pipe != isa::Pipe::V && pipe != isa::Pipe::S;
          life.is_used = true;
        });
      }
      Place inner = context;
      inner.parent = here;
      ++inner.depth;
      if (const auto* loop = statement.as<Loop>()) {
        if (loop->unroll_factor > 1) inner.unrolled_loop = here;
        if (loop->unroll_factor > 1 || inner.unrolled_loop < 0) {
          inner.loop = {statement.where, loop->unroll_factor, loop->gm_barrier};
        }
      }
      if (const auto* branch = statement.as<Branch>(); branch != nullptr && branch->is_fenced) inner.unrolled_loop = -1;
      for (Block* body : blocks_of(statement)) scan(*body, inner);
      places_[here].span = {here, static_cast<int>(places_.size()) - 1};
    }
  }

  void find_live_range(Life& life) const {
    int &first = life.first_place, &last = life.last_place;
    while (places_[first].block != places_[last].block) {
      int& deeper = places_[first].depth > places_[last].depth ? first : last;
      deeper = places_[deeper].parent;
    }
    life.alone = {places_[first].span.first, places_[last].span.last};
    if (!life.crosses_pipes || places_[first].unrolled_loop < 0) return;
    life.slots = places_[first].loop.unroll_factor;
    life.as_ring = places_[places_[first].unrolled_loop].span;
  }

  Buffer& buffer(const Life* life) const { return program_.buffers[life->buffer]; }
  int64_t size(const Life* life) const { return buffer(life).bytes * life->slots; }

  /// Puts each buffer, in turn, into the lowest gap that it has for its whole life.
  bool pack(const std::vector<Life*>& order, int64_t capacity) const {
    Occupancy occupancy(static_cast<int>(places_.size()));
    for (const Life* life : order) {
      const int64_t start = occupancy.lowest_gap(life->interval(), size(life));
      if (start + size(life) > capacity) return false;
      occupancy.take(life->interval(), start, size(life));
      buffer(life).start = start;
    }
    return true;
  }

  bool fits(std::vector<Life*> lives, int64_t capacity) const {
    const auto pack_by = [&](auto key) {
      std::ranges::sort(lives, {}, [&](const Life* life) { return std::pair(key(life), life->buffer); });
      return pack(lives, capacity);
    };
    return pack_by([&](const Life* life) { return -size(life); }) ||
           pack_by([](const Life* life) { return life->interval().first - life->interval().last; }) ||
           pack_by([](const Life* life) { return life->interval().first; });
  }

  void place(const std::vector<Life*>& lives) {
    const Memory memory = buffer(lives[0]).memory;
    if (memory == Memory::GM) {
      // Nothing is reused here, since no flag orders one vector core against the other.
      for (const Life* life : lives)
        buffer(life).start = std::exchange(program_.workspace_bytes, program_.workspace_bytes + size(life));
      return;
    }
    const bool has_reserve = memory == Memory::UB && uses_select_ && has(program_.chip->arch(), cap::kSelectReservesUb);
    const int64_t capacity = program_.chip->capacity(memory) - (has_reserve ? isa::kSelectReserveBytes : 0);
    while (!fits(lives, capacity)) {
      Life* deepest =
          *std::ranges::max_element(lives, {}, [&](const Life* life) { return std::pair(life->slots, size(life)); });
      if (deepest->slots == 1) report_overflow(lives, capacity, has_reserve);
      // Many small rings are reduced together, so that the number of attempts stays small.
      constexpr size_t kFew = 32;
      const int slots = deepest->slots - 1;
      for (Life* life : lives) {
        if (life == deepest || lives.size() > kFew) life->slots = std::min(life->slots, slots);
      }
    }
  }

  [[noreturn]] void report_overflow(const std::vector<Life*>& lives, int64_t capacity, bool has_reserve) const {
    std::vector<int64_t> live_bytes(places_.size() + 1);
    for (const Life* life : lives) {
      live_bytes[life->alone.first] += size(life);
      live_bytes[life->alone.last + 1] -= size(life);
    }
    std::partial_sum(live_bytes.begin(), live_bytes.end(), live_bytes.begin());
    const auto fullest = static_cast<int>(std::ranges::max_element(live_bytes) - live_bytes.begin());
    const int64_t peak_bytes = live_bytes[fullest];
    std::vector<const Life*> peak;
    std::ranges::copy_if(lives, std::back_inserter(peak), [&](const Life* life) { return life->alone.holds(fullest); });
    std::ranges::sort(peak, {}, [](const Life* life) { return std::pair(life->alone.first, life->buffer); });

    const Buffer& last = buffer(peak.back());
    Diagnostic overflow{last.where, "local-overflow"};
    overflow.message =
        cat("live tiles need ", exactly(peak_bytes), " of ", last.memory, ", but ", program_.chip->name, " has ",
            exactly(capacity),
            has_reserve ? cat(" beside the ", format_bytes(isa::kSelectReserveBytes), " that `where` takes") : "",
            peak_bytes <= capacity ? ", and the gaps that earlier tiles leave are too small" : "");
    for (const Life* life : peak) {
      const Buffer& tile = buffer(life);
      overflow.notes.push_back(
          {tile.where, cat(tile.name.empty() ? "this tile" : '`' + tile.name + '`', " (", tile.dtype,
                           ir::to_string(tile.shape), ") takes ", exactly(tile.bytes))});
    }
    overflow.hint = cat("use smaller tiles and loop over them", peak.size() > 1 ? ", or keep fewer alive at once" : "");
    if (peak_bytes > capacity) overflow.hint += cat(": they fit at ", 100 * capacity / peak_bytes, "% of this size");
    throw DeviceError(std::move(overflow));
  }

  static std::string exactly(int64_t bytes) {
    return bytes % 1024 == 0 ? cat(format_bytes(bytes), " (", bytes, " bytes)") : format_bytes(bytes);
  }

  static void remove_declarations(Block& block) {
    std::erase_if(block.statements, [](const Statement& statement) { return statement.as<Declare>() != nullptr; });
    for (Statement& statement : block.statements) {
      for (Block* inner : blocks_of(statement)) remove_declarations(*inner);
    }
  }

  Program& program_;
  std::vector<Place> places_;
  std::vector<Life> lives_;
  bool uses_select_ = false;
};

}  // namespace

void assign_addresses(Program& program) { Allocator(program).run(); }

}  // namespace ascsim::device
