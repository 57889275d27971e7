#include "matmul/handle.h"

#include "ascendc/kernel_state.h"
#include "base/text.h"
#include "machine/ai_core.h"
#include "matmul/block.h"
#include "matmul/plan.h"

namespace ascsim::ascendc::cube {
namespace {

/// `MatmulImpl`, and the cube core's side of an object with `enableMixDualMaster`. Each call does its work at once.
class Direct final : public MatmulObject {
 public:
  using MatmulObject::MatmulObject;

  void init(const TCubeTiling* tiling, Here here) override {
    MatmulObject::init(tiling, here);
    settings.bias = {};
    if (!is_idle()) this_block().executor.reserve(traits, settings, here);
  }

 private:
  /// In a mixed kernel a vector core skips the cube's instructions.
  static bool is_idle() { return !identity().is_cube && identity().cubes_per_block > 0; }

  void submit(Job& job, Completion /*completion*/) override {
    if (is_idle()) return;
    MatmulBlock& block = this_block();
    if (traits.is_served && job.action != Job::Action::End)
      return block.mailbox.run_on_request(traits, job, block.executor);
    block.executor.run(traits, job, [](int64_t, bool) {});
  }
};

/// The cube core's side of a served object. It works only inside `REGIST_MATMUL_OBJ`, so its own calls do nothing.
class Server final : public MatmulObject {
 public:
  using MatmulObject::MatmulObject;

  bool iterate(bool /*is_sync*/, bool /*accumulates*/, const Place* /*sums*/, Here here) override {
    require_served(here);
    return false;
  }
  int64_t next_in_workspace(Here /*here*/) override { return 0; }
  void iterate_all(const Destination& /*to*/, Completion /*completion*/, bool /*is_fake*/, Here here) override {
    require_served(here);
  }
  void iterate_batch(const Destination* /*to*/, const Batch& /*batch*/, bool /*accumulates*/, Completion /*completion*/,
                     Here here) override {
    require_served(here);
  }

 private:
  void submit(Job& /*job*/, Completion /*completion*/) override {}

  static void require_served(Here here) {
    if (this_block().has_served) return;
    fail(here, "matmul-misuse", "on the cube core, the calls of a served Matmul do nothing",
         "define ASCENDC_CUBE_ONLY before including lib/matmul_intf.h, or use MatmulImpl");
  }
};

std::unique_ptr<MatmulObject> make_object(const MatmulTraits& traits) {
  if (traits.is_served && !identity().is_cube) return std::make_unique<Client>(traits);
  if (traits.is_served && !traits.is_dual_master) return std::make_unique<Server>(traits);
  return std::make_unique<Direct>(traits);
}

}  // namespace

MatmulBlock& this_block() {
  std::shared_ptr<void>& state = block_state().matmul;
  if (state == nullptr) state = std::make_shared<MatmulBlock>();
  return *static_cast<MatmulBlock*>(state.get());
}

MatmulObject& MatmulHandle::object() {
  const bool is_new = key_ == nullptr;
  if (is_new) key_ = this;
  const Identity& self = identity();
  std::unique_ptr<MatmulObject>& object = this_block().objects[{self.is_cube ? -1 : self.sub_block, key_}];
  if (is_new || object == nullptr) {
    // An object that has died at this address may still be registered.
    if (!self.is_cube) std::erase(this_block().vectors[self.sub_block].clients, object.get());
    object = make_object(traits_);
  }
  return *object;
}

void MatmulHandle::init(const TCubeTiling* tiling, Here here) { object().init(tiling, here); }

void MatmulHandle::set_original_shape(int64_t m, int64_t n, int64_t ka, int64_t kb, int64_t kc, Here here) {
  MatmulObject& self = object();
  self.check_enabled(kSetOrgShape, "SetOrgShape", here);
  self.interrupt("SetOrgShape", here);
  self.settings.original = {m, n, ka, kb, kc};
}

void MatmulHandle::set_shape(int64_t m, int64_t n, int64_t k, Here here) {
  MatmulObject& self = object();
  self.check_enabled(kSetTail, "SetTail", here);
  Shape& single = self.settings.single;
  single = {m != -1 ? m : single.m, n != -1 ? n : single.n, k != -1 ? k : single.k};
  self.has_set({}, here);
}

void MatmulHandle::set_input(Input input, const Place& place, bool is_transposed, Here here) {
  MatmulObject& self = object();
  if (input == Input::MxOfA || input == Input::MxOfB) {
    if (is_transposed && !(input == Input::MxOfA ? traits_.a_mx : traits_.b_mx).may_transpose) {
      remark(here, true, "matmul-misuse",
             "the scales are transposed, but their MatmulTypeWithScale does not allow that",
             "pass true as its eighth argument");
    }
  } else if (is_transposed && !(input == Input::A ? traits_.a : traits_.b).may_transpose) {
    // The vendor's page forbids it, but its examples do it with 16 bits, whose fractals are square.
    const bool is_square = traits_.a.dtype == Dtype::F16 || traits_.a.dtype == Dtype::BF16;
    remark(here, !is_square, "matmul-misuse", "the operand is transposed, but its MatmulType does not allow that",
           "pass true as the fourth argument of MatmulType");
  }
  if (is_transposed && input == Input::A && traits_.a.dtype == Dtype::I4)
    fail(here, "unsupported", "the cube cannot transpose an A of int4", "store it as M rows of K");
  if (input == Input::Bias && self.settings.tiling.isBias == 0) {
    return remark(here, true, "matmul-misuse", "the tiling or the config has no bias, so the chip drops this one",
                  "call EnableBias(true) on the host, and leave enableSetBias true");
  }
  if (input == Input::Scales) {
    self.check_enabled(kSetQuant, "SetQuantVector", here);
    self.settings.scaling = isa::Scaling::PerColumn;
  }
  self.source(input) = {place, this_block().next_serial(), is_transposed};
  self.has_set(input, here);
}

void MatmulHandle::set_constant(Input input, Bits value, Here here) {
  MatmulObject& self = object();
  self.source(input) = {.version = this_block().next_serial(), .constant = value};
  self.has_set(input, here);
}

void MatmulHandle::clear_bias(Here here) {
  MatmulObject& self = object();
  self.settings.bias = {};
  self.has_set(Input::Bias, here);
}

void MatmulHandle::set_scale(uint64_t word, Here here) {
  MatmulObject& self = object();
  self.check_enabled(kSetQuant, "SetQuantScalar", here);
  self.settings.scaling = isa::Scaling::Scalar;
  self.settings.scale = word;
}

void MatmulHandle::set_hf32(bool is_on, bool ties_away, Here here) {
  MatmulObject& self = object();
  self.interrupt("SetHF32", here);
  self.settings.hf32 = is_on;
  self.settings.hf32_ties_away = ties_away;
  if (!identity().is_cube) return;
  modes().hf32 = is_on;
  modes().hf32_ties_away = ties_away;
}

void MatmulHandle::set_user_info(uint64_t value, Here here) {
  MatmulObject& self = object();
  self.interrupt("SetUserDefInfo", here);
  self.settings.user_info = value;
}

void MatmulHandle::set_user_data(uint64_t value, Here here) {
  MatmulObject& self = object();
  self.check_enabled(kSetUserData, "SetSelfDefineData", here);
  self.settings.user_data = value;
}

void MatmulHandle::set_workspace(const Place& place) { object().workspace = place; }

bool MatmulHandle::iterate(bool is_sync, bool accumulates, const Place* sums, Here here) {
  return object().iterate(is_sync, accumulates, sums, here);
}

void MatmulHandle::get_tile(const Destination& to, const Destination* also, Here here) {
  object().get_tile(to, also, here);
}

int64_t MatmulHandle::next_in_workspace(Here here) { return object().next_in_workspace(here); }

void MatmulHandle::iterate_all(const Destination& to, Completion completion, bool is_fake, Here here) {
  object().iterate_all(to, completion, is_fake, here);
}

void MatmulHandle::iterate_batch(const Destination* to, const Batch& batch, bool accumulates, Completion completion,
                                 Here here) {
  object().iterate_batch(to, batch, accumulates, completion, here);
}

void MatmulHandle::wait(const char* call, Here here) { object().wait(call, here); }
void MatmulHandle::end(Here here) { object().end(here); }

TilePlace MatmulHandle::last_tile() {
  const MatmulObject& self = object();
  const auto& original = self.settings.original;
  const Tile& tile = self.last_tile;
  return {tile.row * (original.kc != 0 ? original.kc : original.n) + tile.column, tile.row, tile.column, tile.m,
          tile.n};
}

}  // namespace ascsim::ascendc::cube
