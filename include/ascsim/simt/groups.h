#pragma once

// Cooperative groups: the block, its tiles, and the lanes of a warp that are together.

#include "ascsim/simt/simt.h"

namespace cooperative_groups {

namespace simt = ascsim::ascendc::simt;
using ascsim::ascendc::Here;

enum class group_type : unsigned { thread_block_type, tiled_group_type, coalesced_group_type };

/// On the chip, tiles of several warps meet in this. Here they need none of its bytes.
template <unsigned kMostThreads = 1024>
struct alignas(8) block_tile_memory {
  static_assert(kMostThreads > 0 && kMostThreads <= 2048 && kMostThreads % 32 == 0, "it is for 1 to 64 whole warps");
  unsigned char storage[40 + kMostThreads / 4];
};

/// Any group: some lanes of one warp, or consecutive warps.
class thread_group {
 public:
  unsigned long long num_threads() const { return count_; }
  unsigned long long size() const { return count_; }
  unsigned long long thread_rank() const {
    return lanes_ != 0 ? __popc(lanes_ & lanemask_lt()) : simt::thread_rank() % count_;
  }
  group_type get_type() const { return type_; }

  void sync(Here here = {}) const {
    if (type_ == group_type::thread_block_type) return simt::barrier(here);
    votes(false, here);
  }

 protected:
  friend struct partitions;

  /// How many vote for it.
  unsigned votes(bool vote, Here here) const {
    return lanes_ != 0 ? __popc(simt::ballot(vote, here) & lanes_) : simt::meet_in_tile(count_, vote, -1, here);
  }

  /// The value of the member with that rank, or this thread's own if there is none.
  template <class T>
  T read(T value, int64_t rank, Here here) const {
    if (rank < 0 || rank >= count_) rank = thread_rank();
    if (lanes_ == 0) return ascsim::ascendc::from_bits<T>(simt::meet_in_tile(count_, simt::to_word(value), rank, here));
    unsigned rest = lanes_;
    for (; rank > 0; --rank) rest &= rest - 1;
    // A struct goes in words of 8 bytes.
    uint64_t words[(sizeof(T) + 7) / 8] = {};
    __builtin_memcpy(words, &value, sizeof value);
    for (uint64_t& word : words) word = simt::shuffle(word, __ffs(rest) - 1, here);
    __builtin_memcpy(static_cast<void*>(&value), words, sizeof value);
    return value;
  }

  group_type type_ = group_type::thread_block_type;
  unsigned count_ = 0;
  unsigned lanes_ = 0;  ///< 0 for a group of whole warps.
  unsigned meta_rank_ = 0, meta_size_ = 1;
  unsigned scratch_threads_ = 0;  ///< What the block's `block_tile_memory` has room for.
};

class thread_block : public thread_group {
 public:
  static void sync(Here here = {}) { simt::barrier(here); }
  static unsigned thread_rank() { return simt::thread_rank(); }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 dim_threads() { return blockDim; }
  static dim3 group_dim() { return blockDim; }
  static unsigned num_threads() { return dim_threads().x * dim_threads().y * dim_threads().z; }
  static unsigned size() { return num_threads(); }
};

/// What tiles and coalesced groups share.
class subgroup : public thread_group {
 public:
  unsigned meta_group_rank() const { return meta_rank_; }
  unsigned meta_group_size() const { return meta_size_; }

  int any(int vote, Here here = {}) const { return votes(vote, here) != 0; }
  int all(int vote, Here here = {}) const { return votes(!vote, here) == 0; }
  /// A bit for each rank.
  unsigned ballot(int vote, Here here = {}) const {
    require_one_warp(here);
    const unsigned by_lane = simt::ballot(vote, here);
    unsigned by_rank = 0, rank = 0;
    for (unsigned rest = lanes_; rest != 0; rest &= rest - 1)
      by_rank |= ((by_lane & rest & -rest) != 0 ? 1U : 0U) << rank++;
    return by_rank;
  }

  template <class T>
  T shfl(T value, int rank, Here here = {}) const {
    return read(value, static_cast<unsigned>(rank) % count_, here);
  }
  template <class T>
  T shfl_up(T value, unsigned delta, Here here = {}) const {
    return require_one_warp(here), read(value, static_cast<int64_t>(thread_rank()) - delta, here);
  }
  template <class T>
  T shfl_down(T value, unsigned delta, Here here = {}) const {
    return require_one_warp(here), read(value, static_cast<int64_t>(thread_rank()) + delta, here);
  }

 protected:
  void require_one_warp(Here here) const {
    if (lanes_ == 0)
      fail(here, "unsupported", "a tile of {} threads does not have this call", "use a tile of at most 32", count_);
  }
};

class coalesced_group : public subgroup {};

template <unsigned kSize, class Parent = void>
class thread_block_tile : public subgroup {
  static_assert(kSize >= 1 && kSize <= 2048 && (kSize & (kSize - 1)) == 0,
                "a tile's size is a power of two up to 2048");

 public:
  template <class OtherParent>
  thread_block_tile(const thread_block_tile<kSize, OtherParent>& other) : subgroup(other) {}

  static constexpr unsigned long long num_threads() { return kSize; }
  static constexpr unsigned long long size() { return kSize; }
  static unsigned long long thread_rank() { return simt::thread_rank() % kSize; }

  template <class T>
  T shfl_xor(T value, unsigned mask, Here here = {}) const {
    return require_one_warp(here), read(value, thread_rank() ^ mask, here);
  }

 private:
  friend struct partitions;
  thread_block_tile() = default;
};

/// Makes every kind of group.
struct partitions {
  static thread_block block(unsigned scratch_threads) {
    thread_block whole;
    whole.count_ = thread_block::num_threads();
    whole.scratch_threads_ = scratch_threads;
    return whole;
  }

  static coalesced_group of_lanes(unsigned lanes, unsigned meta_rank = 0, unsigned meta_size = 1) {
    coalesced_group group;
    group.type_ = group_type::coalesced_group_type;
    group.lanes_ = lanes;
    group.count_ = __popc(lanes);
    group.meta_rank_ = meta_rank;
    group.meta_size_ = meta_size;
    return group;
  }

  template <class Group>
  static Group tile(const thread_group& parent, unsigned size, unsigned largest, Here here) {
    if (size == 0 || size > largest || (size & (size - 1)) != 0)
      fail(here, "field-overflow", "a tile of {} threads is no power of two up to {}", "choose such a size", size,
           largest);
    if (size > 32 && parent.scratch_threads_ == 0)
      fail(here, "unsupported", "a tile of {} threads needs scratch memory",
           "give this_thread_block a block_tile_memory", size);
    if (size > 32 && parent.scratch_threads_ < thread_block::num_threads())
      fail(here, "buffer-overrun", "the block has {} threads, but its block_tile_memory is for {}",
           "raise its template argument", thread_block::num_threads(), parent.scratch_threads_);
    Group part;
    const auto rank = static_cast<unsigned>(parent.thread_rank()), first = rank & -size;
    part.type_ = parent.type_ == group_type::coalesced_group_type ? parent.type_ : group_type::tiled_group_type;
    part.scratch_threads_ = parent.scratch_threads_;
    part.meta_rank_ = rank / size;
    part.meta_size_ = (parent.count_ + size - 1) / size;
    part.count_ = size;
    if (size > 32) return part;
    // The members of the parent that are in this warp, from the rank of the first of them on.
    unsigned rest = parent.lanes_ != 0 ? parent.lanes_ : ~0U;
    for (unsigned member = parent.lanes_ != 0 ? 0 : rank & ~31U; rest != 0; rest &= rest - 1, ++member)
      part.lanes_ |= member - first < size ? rest & -rest : 0;
    part.count_ = __popc(part.lanes_);
    return part;
  }

  static coalesced_group halves(const thread_group& parent, bool side, Here here) {
    if (parent.lanes_ == 0)
      fail(here, "unsupported", "binary_partition takes a group of at most 32 threads", "use a smaller tile");
    const unsigned yes = simt::ballot(side, here) & parent.lanes_;
    return of_lanes(side ? yes : parent.lanes_ & ~yes, side, yes == 0 || yes == parent.lanes_ ? 1 : 2);
  }
};

inline thread_block this_thread_block() { return partitions::block(0); }
template <unsigned kMostThreads>
thread_block this_thread_block(block_tile_memory<kMostThreads>& /*scratch*/) {
  return partitions::block(kMostThreads);
}

inline coalesced_group coalesced_threads(Here here = {}) { return partitions::of_lanes(simt::ballot(true, here)); }

template <unsigned kSize, class Parent>
thread_block_tile<kSize, Parent> tiled_partition(const Parent& parent, Here here = {}) {
  return partitions::tile<thread_block_tile<kSize, Parent>>(parent, kSize, 2048, here);
}
inline thread_group tiled_partition(const thread_group& parent, unsigned size, Here here = {}) {
  return partitions::tile<thread_group>(parent, size, 32, here);
}
inline coalesced_group tiled_partition(const coalesced_group& parent, unsigned size, Here here = {}) {
  return partitions::tile<coalesced_group>(parent, size, 32, here);
}
inline coalesced_group binary_partition(const subgroup& parent, bool side, Here here = {}) {
  return partitions::halves(parent, side, here);
}

}  // namespace cooperative_groups
