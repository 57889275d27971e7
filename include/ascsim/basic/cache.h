#pragma once

// The scalar unit's caches.

#include "ascsim/basic/tensor.h"

namespace AscendC {

template <class T>
T ReadGmByPassDCache(T* word, asim::Here here = {}) {
  return asim::from_bits<T>(asim::issue(asim::isa::ScalarLoad{asim::kDtype<T>, asim::locate(word), true}, here));
}

template <class T>
void WriteGmByPassDCache(T* word, std::type_identity_t<T> value, asim::Here here = {}) {
  asim::issue(asim::isa::ScalarStore{asim::kDtype<T>, asim::locate(word), asim::bits_of(value), true}, here);
}

enum class CacheLine : uint8_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint8_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

template <class T, CacheLine kLines, DcciDst kDst = DcciDst::CACHELINE_ALL, template <class> class Tensor>
  requires asim::AnyTensor<Tensor>
void DataCacheCleanAndInvalid(const Tensor<T>& tensor, asim::Here here = {}) {
  if (kDst == DcciDst::CACHELINE_ATOMIC) asim::require(asim::cap::kAtomicCacheLines, here);
  // It leaves the lines of GM in the cache, and no line of UB is ever stale here.
  if (kDst == DcciDst::CACHELINE_UB) return;
  const bool all = kLines == CacheLine::ENTIRE_DATA_CACHE;
  asim::issue(asim::isa::FlushDataCache{all ? asim::isa::Address{} : tensor.address(), all}, here);
}

// Hints, which change no result.

template <class T>
void DataCachePreload(const GlobalTensor<uint64_t>& /*tensor*/, T /*offset*/) {}
inline void ICachePreLoad(int64_t /*lines*/) {}
#define PRELOAD(lines) ::AscendC::ICachePreLoad(lines)
/// 0 means that the preload has finished.
inline int64_t GetICachePreloadStatus() { return 0; }

}  // namespace AscendC

inline void icache_preload(int64_t lines) { AscendC::ICachePreLoad(lines); }
