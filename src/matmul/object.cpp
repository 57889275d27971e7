#include "matmul/object.h"

#include <utility>

#include "ascendc/runtime.h"
#include "base/text.h"
#include "matmul/block.h"

namespace ascsim::ascendc::cube {
namespace {

void report_nothing_left(bool is_error, Here here) {
  remark(here, is_error, "matmul-misuse", "every tile of this product is done, so this call computes nothing",
         "call SetTensorA or SetTensorB to start again");
}

/// The vendor's page on `IterateBatch` rules these out.
void require_batch_allowed(const MatmulTraits& traits, const Settings& settings, bool is_sequential, Here here) {
  const auto refuse = [&](const char* message) {
    fail(here, "matmul-misuse", message, "call IterateAll for each matrix");
  };
  if (settings.scaling != isa::Scaling::None) refuse("a batch takes neither SetQuantScalar nor SetQuantVector");
  if (traits.a.dtype == Dtype::I4) refuse("a batch takes no matrices of int4");
  if (traits.is_dual_master) refuse("a Matmul with enableMixDualMaster takes no batch");
  const auto is_interleaved = [](const MatrixType& type) {
    return type.layout == BatchLayout::Bsngd || type.layout == BatchLayout::Sbngd;
  };
  for (const MatrixType* type : {&traits.a, &traits.b, &traits.c}) {
    if (is_interleaved(*type) && type->format == Format::Nz) refuse("a batch in BSNGD or SBNGD cannot be NZ");
  }
  if (is_sequential && is_interleaved(traits.c)) refuse("a C in BSNGD or SBNGD takes no enSequentialWrite");
}

}  // namespace

MatmulObject::MatmulObject(const MatmulTraits& of) : traits(of), id_(this_block().next_serial()) { apply(nullptr); }

void MatmulObject::init(const TCubeTiling* tiling, Here /*here*/) { apply(tiling); }

void MatmulObject::apply(const TCubeTiling* tiling) {
  TCubeTiling& t = settings.tiling = tiling != nullptr ? *tiling : TCubeTiling{.isBias = 1};
#define ASCSIM_TAKE_CONSTANT(name) \
  if (traits.constants.name >= 0) t.name = traits.constants.name;
  ASCSIM_CUBE_TILING_FIELDS(ASCSIM_TAKE_CONSTANT)
#undef ASCSIM_TAKE_CONSTANT
  if (!traits.takes_bias) t.isBias = 0;
  // A constant single shape is only the largest that the kernel uses.
  const TCubeTiling& shapes = tiling != nullptr ? *tiling : t;
  settings.single = {shapes.singleCoreM, shapes.singleCoreN, shapes.singleCoreK};
  const auto or_single = [](int64_t original, int64_t single) { return original > 0 ? original : single; };
  settings.original = {or_single(t.M, t.singleCoreM), or_single(t.N, t.singleCoreN), or_single(t.Ka, t.singleCoreK),
                       or_single(t.Kb, t.singleCoreK)};
  started_a_ = started_b_ = 0;
}

Source& MatmulObject::source(Input input) {
  Source* const sources[] = {&settings.a,       &settings.b,    &settings.bias, &settings.scales,
                             &settings.indices, &settings.a_mx, &settings.b_mx};
  return *sources[static_cast<int>(input)];
}

void MatmulObject::check_enabled(Calls call, const char* name, Here here) const {
  if (!traits.is_served || (traits.disabled_calls & call) == 0) return;
  remark(here, true, "matmul-misuse", cat("the config has turned ", name, " off, so the chip drops this call").c_str(),
         "leave that field of MatmulConfig true");
}

Job MatmulObject::job(Job::Action action, const char* call, Here here) const {
  return {.action = action, .call = call, .here = here, .owner = id_, .settings = settings, .tile = next_tile};
}

Output MatmulObject::output_to(const Destination& to, Here here) const {
  require_range("enAtomic", to.atomic, 0, 3, here);
  if (to.atomic != 0 && to.place.address.memory != Memory::GM)
    fail(here, "unsupported", "only results that go to GM can be atomic", "set enAtomic to 0");
  return {to.place, static_cast<isa::Atomic>(to.atomic), to.is_sequential};
}

void MatmulObject::begin_product(bool /*adds*/, Here here) {
  for (const Source* operand : {&settings.a, &settings.b}) {
    if (operand->version != 0) continue;
    fail(here, "matmul-misuse", operand == &settings.a ? "this Matmul has no A" : "this Matmul has no B",
         "call SetTensorA and SetTensorB first, and after any SetOrgShape or End");
  }
  if (traits.is_mx() && (settings.a_mx.version == 0 || settings.b_mx.version == 0)) {
    fail(here, "matmul-misuse",
         settings.a_mx.version == 0 ? "this Matmul has no scales for A" : "this Matmul has no scales for B",
         "call SetTensorScaleA and SetTensorScaleB first");
  }
  require_usable(traits, settings, here);
  if (!is_rewound()) return;
  started_a_ = settings.a.version;
  started_b_ = settings.b.version;
  next_tile = 0;
  has_ended_ = false;
}

bool MatmulObject::iterate(bool /*is_sync*/, bool accumulates, const Place* sums, Here here) {
  if (traits.policy == TilePolicy::NBuffer33)
    fail(here, "matmul-misuse", "NBuffer33MatmulPolicy gives results only through IterateAll", "call IterateAll");
  if (traits.is_outer_product)
    fail(here, "unsupported", "ascsim has OUTER_PRODUCT only for IterateAll and IterateBatch", "use INNER_PRODUCT");
  begin_product(accumulates, here);
  const TileOrder order(traits, settings);
  next_tile = order.next(next_tile);
  if (next_tile == order.end()) {
    if (std::exchange(has_ended_, true) && order.end() > 0) report_nothing_left(false, here);
    return false;
  }
  Job compute = job(Job::Action::Compute, "Iterate", here);
  compute.accumulates = accumulates;
  if (sums != nullptr) compute.sums = sums->address;
  last_tile = order.at(next_tile++);
  submit(compute, Completion::Never);
  return true;
}

void MatmulObject::get_tile(const Destination& to, const Destination* also, Here here) {
  Job store = job(Job::Action::Store, "GetTensorC", here);
  store.output = output_to(to, here);
  if (also != nullptr) store.second_output = output_to(*also, here);
  submit(store, Completion::Now);
}

int64_t MatmulObject::next_in_workspace(Here here) {
  fail(here, "matmul-misuse", "no product is putting results into the workspace",
       "call SetWorkspace, and then Iterate<false> or IterateNBatch<false>");
}

Job MatmulObject::job_for_rest(const char* call, const Output& output, Here here) {
  const TileOrder order(traits, settings);
  if (order.end() > 0 && order.next(next_tile) == order.end()) report_nothing_left(true, here);
  Job all = job(Job::Action::All, call, here);
  all.output = output;
  next_tile = order.end();
  return all;
}

void MatmulObject::iterate_all(const Destination& to, Completion completion, bool is_fake, Here here) {
  if (traits.gives_partial_sums)
    fail(here, "matmul-misuse", "IterateAll cannot give partial sums",
         "use Iterate, and GetTensorC with enSequentialWrite");
  Job all = job(Job::Action::Skip, "IterateAll", here);
  if (!is_fake) {
    begin_product(to.atomic != 0, here);
    all = job_for_rest("IterateAll", output_to(to, here), here);
  }
  submit(all, completion);
}

void MatmulObject::iterate_batch(const Destination* to, const Batch& batch, bool accumulates, Completion completion,
                                 Here here) {
  if (traits.is_mx())
    fail(here, "unsupported", "ascsim has no batches with MX scales", "call IterateAll for each matrix");
  if (to == nullptr && workspace.pointer == nullptr)
    fail(here, "matmul-misuse", "IterateNBatch puts its results into a workspace, and none is set",
         "call SetWorkspace first");
  require_batch_allowed(traits, settings, to != nullptr && to->is_sequential, here);
  begin_product(accumulates || (to != nullptr && to->atomic != 0), here);
  Job all = job(Job::Action::Batch, to != nullptr ? "IterateBatch" : "IterateNBatch", here);
  all.tile = 0;
  all.output = to != nullptr ? output_to(*to, here) : Output{.place = workspace, .is_sequential = batch.is_sequential};
  all.batch = batch;
  all.accumulates = accumulates;
  all.reports_parts = to == nullptr && completion == Completion::Never;
  submit(all, completion);
}

void MatmulObject::end(Here here) {
  Job last = job(Job::Action::End, "End", here);
  submit(last, Completion::Never);
}

}  // namespace ascsim::ascendc::cube
