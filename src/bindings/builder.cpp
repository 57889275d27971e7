#include "compiler/ir/builder.h"

#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "ascendc/entry.h"
#include "ascendc/loader.h"
#include "bindings/bindings.h"

namespace ascsim::bindings {
namespace {

using namespace ir;

/// `build()` gives the loaded kernel that holds the code.
Value inline_vf(Builder& builder, const std::string& code, const Shape& shape, Dtype dtype, const Values& inputs,
                const std::function<ascendc::LoadedKernel()>& build) {
  return builder.inline_vf(shape, dtype, inputs, [&] {
    const ascendc::KernelDescriptor* const kernel = build().descriptor;
    return VectorFunction{code, [kernel](Core& core, std::span<const VectorFunction::Tile> tiles) {
                            std::vector<ascendc::TileInUb> places;
                            for (const auto& [start, bytes] : tiles) places.push_back({start, bytes});
                            ascendc::run_on_tiles(*kernel, core, places);
                          }};
  });
}

template <class Enum>
void bind_enum(nb::module_& module, const char* name, std::initializer_list<const char*> members) {
  nb::enum_<Enum> bound(module, name);
  int next = 0;
  for (const char* member : members) bound.value(member, static_cast<Enum>(next++));
}

template <class Enum>
void bind_table(nb::module_& module, const char* name, const auto& rows) {
  nb::enum_<Enum> bound(module, name);
  int next = 0;
  for (const auto& row : rows) bound.value(std::string(row.name).c_str(), static_cast<Enum>(next++));
}

}  // namespace

void bind_builder(nb::module_& module) {
  bind_table<VectorOp>(module, "VectorOp", kVectorOps);
  bind_table<ScalarOp>(module, "ScalarOp", kScalarOps);
  bind_table<CompareOp>(module, "CompareOp", kCompareOps);
  bind_table<ReduceOp>(module, "ReduceOp", kReduceOps);
  bind_table<isa::Atomic>(module, "Atomic", isa::kAtomics);
  bind_enum<RoundMode>(module, "RoundMode",
                       {"Default", "NoRound", "Rint", "Floor", "Ceil", "Round", "Trunc", "Odd", "Hybrid"});
  bind_enum<DistribMode>(module, "DistribMode", {"FullVec0", "FullVec1", "SplitByM", "SplitByN", "JoinByM", "JoinByN"});

  const nb::class_<Value> value(module, "Value");
  nb::class_<Type>(module, "Type")
      .def_ro("dtype", &Type::dtype)
      .def_ro("shape", &Type::shape)
      .def_ro("location", &Type::location);
  nb::class_<Parameter>(module, "Parameter")
      .def(nb::init<std::string, Dtype, bool, Bits>())
      .def_ro("name", &Parameter::name)
      .def_ro("dtype", &Parameter::dtype)
      .def_ro("is_specialised", &Parameter::is_specialised)
      .def_ro("shapes", &Parameter::shapes);
  nb::class_<GlobalTensor>(module, "GlobalTensor").def(nb::init<int, Operand, Operands, Operands, bool>());
  module.def("broadcast_shapes", broadcast_shapes);

  nb::class_<Builder>(module, "Builder")
      .def(nb::init<std::string, SourceLocation, const Chip&, std::vector<Parameter>, int64_t>())
      .def("follow_asctile", &Builder::follow_asctile)
      .def("use_extensions", &Builder::use_extensions)
      .def("use_two_vector_cores", &Builder::use_two_vector_cores)
      .def("split_along", &Builder::split_along)
      .def("move_to", &Builder::move_to)
      .def("name", &Builder::name)
      .def("type", &Builder::type, nb::rv_policy::copy)
      .def("argument", &Builder::argument)
      .def("block_index", &Builder::block_index)
      .def("block_count", &Builder::block_count)
      .def("sub_block_index", &Builder::sub_block_index)
      .def("sub_block_count", &Builder::sub_block_count)
      .def("sync_all", &Builder::sync_all)
      .def("scalar", &Builder::scalar)
      .def("arithmetic", &Builder::arithmetic)
      .def("floor_divide", &Builder::floor_divide)
      .def("logical", &Builder::logical)
      .def("narrow_to_int32", &Builder::narrow_to_int32)
      .def("specialise", &Builder::specialise)
      .def("begin_loop", &Builder::begin_loop)
      .def("end_loop", &Builder::end_loop)
      .def("discard_loop", &Builder::discard_loop)
      .def("begin_if", &Builder::begin_if)
      .def("begin_else", &Builder::begin_else)
      .def("end_if", &Builder::end_if)
      .def("merged_dtype", &Builder::merged_dtype)
      .def("print", &Builder::print)
      .def("probe", &Builder::probe)
      .def("mention", &Builder::mention)
      .def("assert_true", &Builder::assert_true)
      .def("load_scalar", &Builder::load_scalar)
      .def("load", &Builder::load)
      .def("store", &Builder::store)
      .def("copy", &Builder::copy)
      .def("distribute", &Builder::distribute)
      .def("gather", &Builder::gather)
      .def("scatter", &Builder::scatter)
      .def("full", &Builder::full)
      .def("element", &Builder::element)
      .def("empty", &Builder::empty)
      .def("arange", &Builder::arange)
      .def("cast", &Builder::cast)
      .def("elementwise", &Builder::elementwise)
      .def("compare", &Builder::compare)
      .def("where", &Builder::where)
      .def("push_mask", &Builder::push_mask)
      .def("pop_mask", &Builder::pop_mask)
      .def("unmasked", [](Builder& self, const std::function<Value()>& steps) { return self.unmasked(steps); })
      .def("reshape", &Builder::reshape)
      .def("broadcast", &Builder::broadcast)
      .def("transpose", &Builder::transpose)
      .def("bitcast", &Builder::bitcast)
      .def("reindex", &Builder::reindex)
      .def("concat", &Builder::concat)
      .def("inline_vf", inline_vf)
      .def("reduce", &Builder::reduce)
      .def("cumsum", &Builder::cumsum)
      .def("sort", &Builder::sort)
      .def("softmax", &Builder::softmax)
      .def("rms_norm", &Builder::rms_norm)
      .def("layer_norm", &Builder::layer_norm)
      .def("zeros_acc", &Builder::zeros_acc)
      .def("matmul_acc", &Builder::matmul_acc)
      .def("quantize", &Builder::quantize)
      .def("matmul", &Builder::matmul);
}

}  // namespace ascsim::bindings
