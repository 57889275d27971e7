#pragma once

// `MatmulImpl`, and `MatmulClient`, which is the served `Matmul`. Their calls check types, and the run time does the
// rest.

#include "ascsim/basic/queue.h"
#include "ascsim/matmul/traits.h"

struct MatrixOffset {
  int32_t offset, row, col, height, width;
};

namespace ascsim::ascendc::cube {

/// The calls that need no type.
class UntypedCalls {
 public:
  explicit constexpr UntypedCalls(const MatmulTraits& traits) : handle(traits) {}

  void Init(const TCubeTiling* tiling, AscendC::TPipe* /*pipe*/ = nullptr, Here here = {}) {
    // A copy, since it may be in GM.
    const TCubeTiling own = tiling != nullptr ? *tiling : TCubeTiling{};
    handle.init(tiling != nullptr ? &own : nullptr, here);
  }

  void SetOrgShape(int m, int n, int k, Here here = {}) { handle.set_original_shape(m, n, k, k, 0, here); }
  void SetOrgShape(int m, int n, int ka, int kb, int kc = 0, Here here = {}) {
    handle.set_original_shape(m, n, ka, kb, kc, here);
  }
  void SetSingleShape(int m, int n, int k, Here here = {}) { handle.set_shape(m, n, k, here); }
  void SetTail(int m = -1, int n = -1, int k = -1, Here here = {}) { handle.set_shape(m, n, k, here); }

  void DisableBias(Here here = {}) { handle.clear_bias(here); }
  void ClearBias(Here here = {}) { handle.clear_bias(here); }
  void SetHF32(bool is_on = false, int32_t rounding = 0, Here here = {}) {
    handle.set_hf32(is_on, rounding != 0, here);
  }

  void SetQuantScalar(uint64_t word, Here here = {}) { handle.set_scale(word, here); }
  template <template <class> class Tensor>
  void SetQuantVector(const Tensor<uint64_t>& words, Here here = {}) {
    handle.set_input(Input::Scales, place_of(words), false, here);
  }

  void SetUserDefInfo(uint64_t value, Here here = {}) { handle.set_user_info(value, here); }
  void SetSelfDefineData(uint64_t value, Here here = {}) { handle.set_user_data(value, here); }

  template <class T>
  void SetWorkspace(const AscendC::GlobalTensor<T>& tensor) {
    workspace = tensor.template ReinterpretCast<uint8_t>();
    handle.set_workspace(place_of(workspace));
  }
  template <class T>
  void SetWorkspace(const T* start, int /*elements*/) {
    workspace.SetGlobalBuffer(reinterpret_cast<uint8_t*>(const_cast<T*>(start)));
    handle.set_workspace(place_of(workspace));
  }
  /// Only chips before the A2 need UB for their copies.
  void SetLocalWorkspace(const AscendC::LocalTensor<uint8_t>& /*tensor*/) {}

  void SetSubBlockIdx(uint8_t index) { sub_block = index; }
  uint8_t GetSubBlockIdx() const { return identity().is_cube ? sub_block : identity().sub_block; }

  template <bool = true>
  MatrixOffset GetOffsetC() {
    const TilePlace tile = handle.last_tile();
    const auto field = [](int64_t value) { return static_cast<int32_t>(value); };
    return {field(tile.offset), field(tile.row), field(tile.column), field(tile.rows), field(tile.columns)};
  }

  void End(Here here = {}) { handle.end(here); }

  MatmulHandle handle;

 protected:
  template <class Tensor>
  Destination destination(const Tensor& c, int64_t atomic, bool is_sequential) const {
    Destination to{place_of(c), atomic, is_sequential};
    if (to.place.address.memory == Memory::UB) to.place.address.sub_block = sub_block;
    return to;
  }

  AscendC::GlobalTensor<uint8_t> workspace;
  uint8_t sub_block = 0;
};

/// The calls that both classes have.
template <class A, class B, class C, class Bias>
class TypedCalls : public UntypedCalls {
 public:
  using UntypedCalls::UntypedCalls;
  using AType = A;
  using BType = B;
  using CType = C;
  using BiasType = Bias;
  using SrcAT = typename A::T;
  using SrcBT = typename B::T;
  using DstT = typename C::T;

  template <template <class> class Tensor>
    requires AnyTensor<Tensor>
  void SetTensorA(const Tensor<SrcAT>& a, bool is_transposed = false, Here here = {}) {
    handle.set_input(Input::A, place_of(a), is_transposed, here);
  }
  template <template <class> class Tensor>
    requires AnyTensor<Tensor>
  void SetTensorB(const Tensor<SrcBT>& b, bool is_transposed = false, Here here = {}) {
    handle.set_input(Input::B, place_of(b), is_transposed, here);
  }
  /// Every element has that value.
  void SetTensorA(SrcAT value, Here here = {}) { handle.set_constant(Input::A, bits_of(value), here); }
  void SetTensorB(SrcBT value, Here here = {}) { handle.set_constant(Input::B, bits_of(value), here); }

  template <template <class> class Tensor>
  void SetTensorScaleA(const Tensor<fp8_e8m0_t>& scales, bool is_transposed = false, Here here = {}) {
    static_assert(HasMxScales<A>, "only a MatmulTypeWithScale takes scales");
    handle.set_input(Input::MxOfA, place_of(scales), is_transposed, here);
  }
  template <template <class> class Tensor>
  void SetTensorScaleB(const Tensor<fp8_e8m0_t>& scales, bool is_transposed = false, Here here = {}) {
    static_assert(HasMxScales<B>, "only a MatmulTypeWithScale takes scales");
    handle.set_input(Input::MxOfB, place_of(scales), is_transposed, here);
  }

  template <template <class> class Tensor>
  void SetBias(const Tensor<typename Bias::T>& bias, Here here = {}) {
    handle.set_input(Input::Bias, place_of(bias), false, here);
  }
};

/// The chip's cube core has no code for a request that the config rules out.
template <const auto& kConfig, IterateMode kCall>
void check_request(Here here) {
  constexpr MatmulConfig kPlain = AscendC::ToMatmulConfig(kConfig);
  if constexpr ((kPlain.iterateMode & kCall) == 0) {
    remark(here, true, "matmul-misuse", "the config's iterateMode leaves this call out, so the chip drops it",
           "name this call in iterateMode, or leave that ITERATE_MODE_DEFAULT");
  } else if constexpr (kCall == ITERATE_MODE_N_BATCH && !kPlain.isNBatch) {
    remark(here, true, "matmul-misuse", "IterateNBatch needs isNBatch in the config",
           "set it, for instance with GetNormalConfig(false, true)");
  }
}

/// What the vendor's page demands of a batch.
template <const MatmulTraits& kTraits>
void check_batch(Here here) {
  if constexpr (kTraits.loads_panels) {
    remark(here, false, "matmul-misuse", "the vendor does not support batches with an MDL config", "use CFG_NORM");
  } else if constexpr (kTraits.a.layout == BatchLayout::None || kTraits.a.layout != kTraits.b.layout) {
    remark(here, false, "matmul-misuse", "a batch needs the same LayoutMode for A and B, and not NONE",
           "pass it as the fifth argument of MatmulType");
  }
}

#ifdef ENABLE_CV_COMM_VIA_SSBUF
constexpr bool kUsesSsbuf = ENABLE_CV_COMM_VIA_SSBUF;
#else
constexpr bool kUsesSsbuf = false;
#endif

}  // namespace ascsim::ascendc::cube

namespace AscendC {

/// The cube core runs each call itself, and at once. So the `kSync` of a call changes nothing.
template <class A, class B, class C, class Bias = C, const auto& kConfig = CFG_NORM,
          class Callbacks = MatmulCallBackFunc<>, MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)>
class MatmulImpl : public asim::cube::TypedCalls<A, B, C, Bias> {
  using Calls = asim::cube::TypedCalls<A, B, C, Bias>;
  using Completion = asim::cube::Completion;
  using DstT = typename C::T;
  static constexpr auto kTraits =
      asim::cube::traits_of<A, B, C, Bias, kConfig, Callbacks, MATMUL_POLICY<kConfig>>(false, false);

 public:
  using CallBack = Callbacks;
  static constexpr bool kIsServed = false;

  constexpr MatmulImpl() : Calls(kTraits) {}

  void SetSparseIndex(const GlobalTensor<uint8_t>& indices, asim::Here here = {}) {
    this->handle.set_input(asim::cube::Input::Indices, asim::cube::place_of(indices), false, here);
  }
  void SetBatchNum(int32_t of_a, int32_t of_b) { batch_ = {of_a, of_b}; }

  template <bool kSync = true>
  bool Iterate(bool accumulates = false, asim::Here here = {}) {
    return this->handle.iterate(true, accumulates, nullptr, here);
  }
  template <bool kSync = true, class T>
  bool Iterate(bool accumulates, const LocalTensor<T>& sums, asim::Here here = {}) {
    static_assert(C::pos == TPosition::CO1 && C::format == CubeFormat::NZ, "declare C as NZ in CO1");
    const asim::cube::Place place = asim::cube::place_of(sums);
    return this->handle.iterate(true, accumulates, &place, here);
  }

  template <bool kSync = true, template <class> class Tensor>
  void GetTensorC(const Tensor<DstT>& c, uint8_t atomic = 0, bool is_sequential = false, asim::Here here = {}) {
    this->handle.get_tile(this->destination(c, atomic, is_sequential), nullptr, here);
  }

  /// The vendor's ignores `enSequentialWrite`, as it does the two arguments that concern requests.
  template <bool kSync = true, template <class> class Tensor>
  void IterateAll(const Tensor<DstT>& c, uint8_t atomic = 0, bool /*is_sequential*/ = false, bool /*signals*/ = false,
                  bool /*is_fake*/ = false, asim::Here here = {}) {
    this->handle.iterate_all(this->destination(c, atomic, false), Completion::Now, false, here);
  }

  template <template <class> class Tensor>
  void IterateBatch(const Tensor<DstT>& c, bool accumulates, uint8_t atomic, bool is_sequential, uint32_t stride_a = 0,
                    uint32_t stride_b = 0, uint32_t /*reserved*/ = 0, asim::Here here = {}) {
    asim::cube::check_batch<kTraits>(here);
    const asim::cube::Destination to = this->destination(c, atomic, is_sequential);
    this->handle.iterate_batch(&to, {batch_.a, batch_.b, 1, stride_a, stride_b}, accumulates, Completion::Now, here);
  }

 private:
  asim::cube::Batch batch_{0, 0};
};

/// The calls of a vector core become requests to the cube core, which waits for them in `REGIST_MATMUL_OBJ`.
template <class A, class B, class C, class Bias = C, const auto& kConfig = CFG_NORM,
          class Callbacks = MatmulCallBackFunc<>, MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)>
class MatmulClient : public asim::cube::TypedCalls<A, B, C, Bias> {
  using Calls = asim::cube::TypedCalls<A, B, C, Bias>;
  using Completion = asim::cube::Completion;
  using DstT = typename C::T;
  static constexpr auto kTraits =
      asim::cube::traits_of<A, B, C, Bias, kConfig, Callbacks, MATMUL_POLICY<kConfig>>(true, asim::cube::kUsesSsbuf);

 public:
  using CallBack = Callbacks;
  static constexpr bool kIsServed = true;

  constexpr MatmulClient() : Calls(kTraits) {}

  template <bool kSync = true>
  bool Iterate(bool accumulates = false, asim::Here here = {}) {
    static_assert(!kTraits.is_dual_master, "with enableMixDualMaster, use IterateAll");
    asim::cube::check_request<kConfig, ITERATE_MODE_NORMAL>(here);
    return this->handle.iterate(kSync, accumulates, nullptr, here);
  }

  // Whether these take a tile from the workspace follows from the `Iterate` before them.

  template <bool kSync = true, bool kPads = false, template <class> class Tensor>
  void GetTensorC(const Tensor<DstT>& c, uint8_t atomic = 0, bool is_sequential = false, asim::Here here = {}) {
    static_assert(!kTraits.is_dual_master, "with enableMixDualMaster, use IterateAll");
    static_assert(!kPads, "ascsim does not have doPad, which the vendor is removing");
    this->handle.get_tile(this->destination(c, atomic, is_sequential), nullptr, here);
  }
  template <bool kSync = true>
  void GetTensorC(const GlobalTensor<DstT>& c, const LocalTensor<DstT>& also, uint8_t atomic = 0,
                  bool is_sequential = false, asim::Here here = {}) {
    const asim::cube::Destination second = this->destination(also, 0, is_sequential);
    this->handle.get_tile(this->destination(c, atomic, is_sequential), &second, here);
  }
  template <bool kSync = true>
  GlobalTensor<DstT> GetTensorC(uint8_t /*atomic*/ = 0, bool /*is_sequential*/ = false, asim::Here here = {}) {
    return this->workspace[this->handle.next_in_workspace(here)].template ReinterpretCast<DstT>();
  }
  void AsyncGetTensorC(const LocalTensor<DstT>& c, asim::Here here = {}) { GetTensorC<false>(c, 0, true, here); }
  /// `GetTensorC` has already made the vector pipe wait for its copy.
  void WaitGetTensorC() {}

  template <bool kSync = true, template <class> class Tensor>
  void IterateAll(const Tensor<DstT>& c, uint8_t atomic = 0, bool is_sequential = false, bool signals = false,
                  bool is_fake = false, asim::Here here = {}) {
    asim::cube::check_request<kConfig, ITERATE_MODE_ALL>(here);
    this->handle.iterate_all(this->destination(c, atomic, is_sequential), completion(kSync, signals), is_fake, here);
  }
  void WaitIterateAll(asim::Here here = {}) { this->handle.wait("WaitIterateAll", here); }

  template <bool kSync = true, bool kSignals = false, template <class> class Tensor>
  void IterateBatch(const Tensor<DstT>& c, uint32_t of_a, uint32_t of_b, bool is_sequential, uint32_t stride_a = 0,
                    uint32_t stride_b = 0, uint32_t /*reserved*/ = 0, bool accumulates = false, uint8_t atomic = 0,
                    asim::Here here = {}) {
    asim::cube::check_request<kConfig, ITERATE_MODE_BATCH>(here);
    asim::cube::check_batch<kTraits>(here);
    const asim::cube::Destination to = this->destination(c, atomic, is_sequential);
    this->handle.iterate_batch(&to, {of_a, of_b, 1, stride_a, stride_b}, accumulates, completion(kSync, kSignals),
                               here);
  }
  template <bool kSync = true, bool kSignals = false>
  void IterateNBatch(uint32_t rounds, uint32_t of_a, uint32_t of_b, bool is_sequential, uint32_t stride_a = 0,
                     uint32_t stride_b = 0, uint32_t /*reserved*/ = 0, asim::Here here = {}) {
    asim::cube::check_request<kConfig, ITERATE_MODE_N_BATCH>(here);
    asim::cube::check_batch<kTraits>(here);
    this->handle.iterate_batch(nullptr, {of_a, of_b, rounds, stride_a, stride_b, is_sequential}, false,
                               completion(kSync, kSignals), here);
  }
  void WaitIterateBatch(asim::Here here = {}) { this->handle.wait("WaitIterateBatch", here); }

  template <bool kSync = true>
  GlobalTensor<DstT> GetBatchTensorC(uint32_t /*of_a*/, uint32_t /*of_b*/, bool /*reserved*/ = false,
                                     asim::Here here = {}) {
    return GetTensorC<kSync>(0, false, here);
  }
  template <bool kSync = true>
  void GetBatchTensorC(const LocalTensor<DstT>& c, uint32_t /*of_a*/, uint32_t /*of_b*/, bool /*reserved*/ = false,
                       asim::Here here = {}) {
    GetTensorC<kSync>(c, 0, false, here);
  }
  template <bool kSync = true>
  GlobalTensor<DstT> GetBatchC(uint32_t of_a, uint32_t of_b, bool reserved = false, asim::Here here = {}) {
    return GetBatchTensorC<kSync>(of_a, of_b, reserved, here);
  }
  template <bool kSync = true>
  void GetBatchC(const LocalTensor<DstT>& c, uint32_t of_a, uint32_t of_b, bool reserved = false,
                 asim::Here here = {}) {
    GetBatchTensorC<kSync>(c, of_a, of_b, reserved, here);
  }

 private:
  static constexpr Completion completion(bool is_sync, bool signals) {
    return is_sync ? Completion::Now : signals ? Completion::Later : Completion::Never;
  }
};

}  // namespace AscendC
