#pragma once

// The core's identity and modes, and what its scalar unit does to GM.

#include "ascsim/basic/tensor.h"

#define g_coreType (::ascsim::ascendc::identity().is_cube ? ::AscendC::AIC : ::AscendC::AIV)
#define ASCEND_IS_AIC (::ascsim::ascendc::identity().is_cube)
#define ASCEND_IS_AIV (!::ascsim::ascendc::identity().is_cube)
#define ASCEND_IS_NOT_AIC ASCEND_IS_AIV
#define ASCEND_IS_NOT_AIV ASCEND_IS_AIC

namespace AscendC {

inline constexpr int32_t MIX = 0, AIC = 1, AIV = 2;

inline int64_t GetBlockNum() { return asim::identity().blocks; }
inline int64_t GetSubBlockIdx() { return asim::identity().sub_block; }
inline int64_t GetSubBlockNum() { return asim::identity().is_cube ? 1 : asim::identity().vectors_per_block; }
inline int64_t GetBlockIdx() { return asim::identity().block * GetSubBlockNum() + GetSubBlockIdx(); }
inline int64_t GetTaskRatio() { return GetSubBlockNum(); }
inline int64_t GetTaskRation() { return GetSubBlockNum(); }

/// It counts this core's instructions: it only ever rises, but tells no time.
inline int64_t GetSystemCycle() { return asim::instruction_count(); }
inline void GetArchVersion(uint32_t& version) { version = __NPU_ARCH__; }

constexpr uint32_t TOTAL_UB_SIZE = capacity_on(asim::kArch, asim::Memory::UB);
constexpr uint32_t TOTAL_L1_SIZE = capacity_on(asim::kArch, asim::Memory::L1);
constexpr uint32_t TOTAL_L0A_SIZE = capacity_on(asim::kArch, asim::Memory::L0A);
constexpr uint32_t TOTAL_L0B_SIZE = capacity_on(asim::kArch, asim::Memory::L0B);
constexpr uint32_t TOTAL_L0C_SIZE = capacity_on(asim::kArch, asim::Memory::L0C);
constexpr uint32_t TOTAL_VEC_LOCAL_SIZE =
    TOTAL_UB_SIZE - (asim::kArch == asim::Arch::C220 ? asim::isa::kSelectReserveBytes : 0);
constexpr uint32_t GetUBSizeInBytes() { return TOTAL_UB_SIZE; }
constexpr uint32_t GetRuntimeUBSize() { return TOTAL_UB_SIZE; }
constexpr int16_t GetDataBlockSizeInBytes() { return 32; }
constexpr uint32_t GetVecLen() { return 256; }

inline void InitSocState() {
  asim::Modes& modes = asim::modes();
  modes.atomic = asim::isa::Atomic::None;
  modes.mask_counts = modes.mask_is_users = false;
  modes.mask_low = modes.mask_high = ~uint64_t{0};
  modes.image.pad_value = 0;
}

// The workspace

inline constexpr uint64_t RESERVED_WORKSPACE = asim::kSystemWorkspaceBytes;

inline void SetSysWorkspace(uint8_t* workspace) { asim::modes().system_workspace = workspace; }
inline void SetSysWorkSpace(uint8_t* workspace) { SetSysWorkspace(workspace); }
inline void SetSysWorkspaceForce(uint8_t* workspace) { SetSysWorkspace(workspace); }
inline uint8_t* GetSysWorkSpacePtr() { return asim::modes().system_workspace; }

inline uint8_t* GetUserWorkspace(uint8_t* workspace) {
#ifdef ASCENDC_CPU_DEBUG
  return workspace;
#else
  return workspace + RESERVED_WORKSPACE;
#endif
}

// Atomic copies

template <class T>
void SetAtomicType() {
  asim::modes().atomic_dtype = asim::kDtype<T>;
}

}  // namespace AscendC

namespace ascsim::ascendc {

template <class T>
void set_atomic(isa::Atomic atomic, Here here) {
  modes().atomic = atomic;
  modes().atomic_set_at = here;
  AscendC::SetAtomicType<T>();
}

template <class T>
T update(isa::ScalarAtomic::Op op, T* word, T value, T expected, Here here) {
  return from_bits<T>(issue(isa::ScalarAtomic{op, kDtype<T>, locate(word), bits_of(value), bits_of(expected)}, here));
}

/// The bits of the control register that change a result here, or that have only their reset value.
template <int kFirst, int kLast>
constexpr bool kIsKnownControlBit = kFirst == kLast && (kFirst == 48 || kFirst == 60);

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T>
void SetAtomicAdd(asim::Here here = {}) {
  asim::set_atomic<T>(asim::isa::Atomic::Add, here);
}
template <class T>
void SetAtomicMax(asim::Here here = {}) {
  asim::set_atomic<T>(asim::isa::Atomic::Max, here);
}
template <class T>
void SetAtomicMin(asim::Here here = {}) {
  asim::set_atomic<T>(asim::isa::Atomic::Min, here);
}
inline void SetAtomicNone() { asim::modes().atomic = asim::isa::Atomic::None; }
inline void DisableDmaAtomic() { SetAtomicNone(); }

// Scalar accesses to GM

template <class T>
T AtomicAdd(T* word, std::type_identity_t<T> value, asim::Here here = {}) {
  return asim::update<T>(asim::isa::ScalarAtomic::Op::Add, word, value, {}, here);
}
template <class T>
T AtomicMax(T* word, std::type_identity_t<T> value, asim::Here here = {}) {
  return asim::update<T>(asim::isa::ScalarAtomic::Op::Max, word, value, {}, here);
}
template <class T>
T AtomicMin(T* word, std::type_identity_t<T> value, asim::Here here = {}) {
  return asim::update<T>(asim::isa::ScalarAtomic::Op::Min, word, value, {}, here);
}
template <class T>
T AtomicExch(T* word, std::type_identity_t<T> value, asim::Here here = {}) {
  return asim::update<T>(asim::isa::ScalarAtomic::Op::Exchange, word, value, {}, here);
}
template <class T>
T AtomicCas(T* word, std::type_identity_t<T> expected, std::type_identity_t<T> value, asim::Here here = {}) {
  return asim::update<T>(asim::isa::ScalarAtomic::Op::CompareExchange, word, value, expected, here);
}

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

template <class T, CacheLine kLines, DcciDst = DcciDst::CACHELINE_ALL, template <class> class Tensor>
  requires asim::AnyTensor<Tensor>
void DataCacheCleanAndInvalid(const Tensor<T>& tensor, asim::Here here = {}) {
  const bool all = kLines == CacheLine::ENTIRE_DATA_CACHE;
  asim::issue(asim::isa::FlushDataCache{all ? asim::isa::Address{} : tensor.address(), all}, here);
}

// Hints to the caches, with no effect on results.

template <class T>
void DataCachePreload(const GlobalTensor<uint64_t>& /*tensor*/, T /*offset*/) {}
inline void ICachePreLoad(int64_t /*lines*/) {}
inline void NdDmaDci() {}

// Saturation

enum class SaturationMode : uint8_t { FLOAT, FLOAT8, INT, CAST };

template <SaturationMode kMode>
void SetSaturationFlag(bool saturates) {
  static_assert(kMode == SaturationMode::FLOAT, "ascsim has only the saturation of floats");
  asim::modes().saturates = saturates;
}

template <SaturationMode kMode>
bool GetSaturationFlag() {
  static_assert(kMode == SaturationMode::FLOAT, "ascsim has only the saturation of floats");
  return asim::modes().saturates;
}

struct AscendCUtils {
  static void SetOverflow(uint64_t lets_infinity_through) { asim::modes().saturates = lets_infinity_through == 0; }
};

template <int8_t kFirst, int8_t kLast>
void SetCtrlSpr(int64_t value, asim::Here here = {}) {
  static_assert(asim::kIsKnownControlBit<kFirst, kLast>, "ascsim has only bits 48 and 60 of the control register");
  if (kFirst == 48) return AscendCUtils::SetOverflow(value);
  if (value == 0) asim::fail(here, "unsupported", "ascsim has only global saturation", "leave bit 60 set");
}

template <int8_t kFirst, int8_t kLast>
int64_t GetCtrlSpr() {
  static_assert(asim::kIsKnownControlBit<kFirst, kLast>, "ascsim has only bits 48 and 60 of the control register");
  return kFirst == 48 && asim::modes().saturates ? 0 : 1;
}

template <int8_t kFirst, int8_t kLast>
void ResetCtrlSpr() {
  SetCtrlSpr<kFirst, kLast>(kFirst == 48 ? 0 : 1);
}

}  // namespace AscendC

using AscendC::GetSysWorkSpacePtr;
