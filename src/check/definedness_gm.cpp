// Undefined values on their way from and to GM.

#include <algorithm>

#include "base/integer.h"
#include "base/text.h"
#include "check/definedness.h"

namespace ascsim::check {
namespace {

using MarkVisitor = FunctionRef<void(ByteRange, uint8_t)>;

/// Visits the bytes to which a flow takes marked bytes. `find_marks` visits the marks in a range of its source.
void map_marks(const isa::Flow& flow, FunctionRef<void(ByteRange, MarkVisitor)> find_marks, MarkVisitor visit) {
  const isa::StridedView &to = flow.to, &from = flow.from;
  const auto bytes_at = [](int64_t bit, int64_t bits) { return ByteRange{bit >> 3, (bit + bits + 7) >> 3}; };
  const int64_t step = to.strides[0] == 1 && from.strides[0] == 1 ? flow.counts[0] : 1;
  for (int64_t line = 0; line < flow.counts[1] * flow.counts[2]; ++line) {
    const int64_t middle = line % flow.counts[1], outer = line / flow.counts[1];
    for (int64_t inner = 0; inner < flow.counts[0]; inner += step) {
      const auto start = [&](const isa::StridedView& view) {
        return view.bit + (inner * view.strides[0] + middle * view.strides[1] + outer * view.strides[2]) * view.bits;
      };
      find_marks(bytes_at(start(from), step * from.bits), [&](ByteRange marked, uint8_t mark) {
        const int64_t first = std::max<int64_t>(8 * marked.low - start(from), 0) / from.bits;
        const int64_t end = std::min(ceil_div(8 * marked.high - start(from), from.bits), step);
        visit(bytes_at(start(to) + first * to.bits, (end - first) * to.bits), mark);
      });
    }
  }
}

/// In offsets of the buffer.
void find_undefined(const GmShadows::View& gm, ByteRange bytes, MarkVisitor visit) {
  gm.shadow->for_each_undefined(
      gm.start + bytes.low, gm.start + bytes.high,
      [&](int64_t low, int64_t high, uint8_t id) { visit({low - gm.start, high - gm.start}, id); });
}

}  // namespace

const GmShadows::View& Definedness::gm_view(int32_t buffer) {
  if (buffer >= std::ssize(views_)) views_.resize(buffer + 1);
  std::optional<GmShadows::View>& view = views_[buffer];
  return view ? *view : view.emplace(gm_.of(buffer));
}

void Definedness::for_each_undefined_in_gm(const GmShadows::View& gm, MarkVisitor visit) const {
  if (!gm.may_be_undefined()) return;
  const int64_t shift = state_.context.shift(state_.global->start.buffer);
  for (const OperandAccess& operand : state_.operands) {
    if (!operand.is_global()) continue;
    operand.footprint.for_each_run(
        [&](ByteRange run) { find_undefined(gm, {run.low - shift, run.high - shift}, visit); });
  }
}

Taint Definedness::taint_from_gm(const GmShadows::View& gm, ByteRange bytes, GmShadow::StoreId id) {
  if (id != 0) {
    const UndefinedStore store = gm.shadow->store(id);
    if (store.kind == Undefined::Reported) return 0;
    return shadows_.add_origin(store.code, store.origin, [&] { return store.origin_description; }, store.kind);
  }
  const auto describe = [&] {
    const int64_t shift = state_.context.shift(state_.global->start.buffer);
    return cat(state_.call, state_.global->writes() ? " adds to " : " reads ",
               state_.name(*state_.global, {bytes.low + shift, bytes.high + shift}),
               ", which neither the host nor a kernel has written");
  };
  return shadows_.add_origin("uninit-read", state_.where, describe, Undefined::Copied);
}

Taint Definedness::taint_of_gm_word() {
  const GmShadows::View gm = gm_view();
  Taint taint = 0;
  for_each_undefined_in_gm(gm,
                           [&](ByteRange bytes, uint8_t id) { taint = std::max(taint, taint_from_gm(gm, bytes, id)); });
  return taint;
}

void Definedness::mark_loaded() {
  const GmShadows::View gm = gm_view();
  if (!gm.may_be_undefined()) return;
  std::map<uint8_t, Taint> taints;
  for_each_undefined_in_gm(gm, [&](ByteRange bytes, uint8_t id) {
    if (!taints.contains(id)) taints[id] = taint_from_gm(gm, bytes, id);
  });
  if (taints.empty()) return;
  Shadow& local = shadows_.shadow(*std::ranges::find(state_.operands, false, &OperandAccess::is_global));
  isa::for_each_flow(*state_.instruction, state_.core.arch(), state_.contents(), [&](const isa::Flow& flow) {
    if (flow.from.memory != Memory::GM) return;
    map_marks(
        flow, [&](ByteRange bytes, MarkVisitor visit) { find_undefined(gm, bytes, visit); },
        [&](ByteRange bytes, uint8_t id) {
          if (taints[id] != 0) local.fill(ByteSet::of(bytes), taints[id]);
        });
  });
}

/// Undefined values may rest in a workspace. Those from GM may also be copied on, and may be computed on as the padding
/// of real data. Those from a local memory may go along with real data where every read by the host is seen. They are
/// then reported only if the host reads them.
void Definedness::store_to_gm(const OperandAccess* source, Taint operand) {
  const OperandAccess& target = *state_.global;
  const GlobalBuffer& buffer = state_.context.launch().buffers[target.start.buffer];
  const GmShadows::View gm = gm_view();
  const auto* atomic = state_.as<isa::ScalarAtomic>();
  if (target.reads() && (atomic == nullptr || atomic->op != isa::ScalarAtomic::Op::Exchange)) {
    check_update(gm);
  } else if (gm.may_be_undefined()) {
    const int64_t shift = state_.context.shift(target.start.buffer);
    for (const OperandAccess& part : state_.operands) {
      if (!part.is_global()) continue;
      part.footprint.for_each_run([&](ByteRange run) { gm.define({run.low - shift, run.high - shift}); });
    }
  }
  if (source == nullptr && operand == 0) return;

  const int64_t offset = target.start.offset;
  const std::vector<Marked> marks = source != nullptr
                                        ? stored_marks(*source)
                                        : std::vector<Marked>{{{offset, offset + target.footprint.bytes}, operand}};
  const bool is_padding = look_like_padding(marks), is_followed = gm.shadow != nullptr;
  const bool may_carry = gm.has_only_seen_readers && !state_.leaves_buffer && count_defined(marks) > 0;
  Taint reported = 0;
  std::map<Taint, GmShadow::StoreId> ids;
  for (const auto& [bytes, taint] : marks) {
    const Undefined kind = shadows_.origin(taint).kind;
    const bool may_pass = (is_followed && buffer.is_workspace) || (kind == Undefined::Local && may_carry) ||
                          (kind == Undefined::Copied && (is_followed || is_padding)) ||
                          (kind == Undefined::Computed && is_followed && is_padding);
    if (!may_pass) reported = std::max(reported, taint);
    if (!may_pass || !is_followed) continue;
    if (!ids.contains(taint)) {
      UndefinedStore store = record_of(taint);
      store.is_harmless = kind == Undefined::Copied && is_padding;
      ids[taint] = gm.shadow->add_store(std::move(store));
    }
    gm.shadow->undefine(gm.start + bytes.low, gm.start + bytes.high, ids[taint]);
  }
  if (reported == 0) return;
  report(reported, state_.where, [&] {
    if (source == nullptr) return describe_store();
    return cat(describe_store(), ", from ",
               state_.name(*source, shadows_.shadow(*source).first_marked(source->footprint)));
  });
}

/// An atomic write computes with what GM holds. The bytes stay undefined, so that every core reports the same.
void Definedness::check_update(const GmShadows::View& gm) {
  std::vector<Marked> marks;
  std::map<uint8_t, bool> is_blamed{{0, true}};
  for_each_undefined_in_gm(gm, [&](ByteRange bytes, uint8_t id) {
    if (!is_blamed.contains(id)) is_blamed[id] = gm.shadow->store(id).kind == Undefined::Reported;
    if (is_blamed[id]) marks.push_back({bytes, 0});
  });
  if (marks.empty()) return;
  const Taint taint = taint_from_gm(gm, marks[0].bytes, 0);
  UndefinedStore store = record_of(taint);
  store.kind = look_like_padding(marks) && state_.pipe != isa::Pipe::S ? Undefined::Computed : Undefined::Reported;
  if (store.kind == Undefined::Reported) {
    state_.findings.report({store.code, state_.where}, [&] {
      return Message{store.origin_description + state_.core.place(),
                     "clear that memory first, with aclrtMemset, torch.zeros or a kernel"};
    });
  }
  const GmShadow::StoreId id = gm.shadow->add_store(std::move(store));
  for (const Marked& mark : marks) gm.shadow->undefine(gm.start + mark.bytes.low, gm.start + mark.bytes.high, id);
}

/// It leaves out the allocator's padding, into which a kernel that rounds its last tile up stores undefined lanes.
std::vector<Definedness::Marked> Definedness::stored_marks(const OperandAccess& source) {
  const int64_t size = state_.context.launch().buffers[state_.global->start.buffer].bytes;
  std::vector<Marked> marks;
  Taint unwritten = 0;
  isa::for_each_flow(*state_.instruction, state_.core.arch(), state_.contents(), [&](const isa::Flow& flow) {
    const Shadow& local = shadows_.shadow(block_memory(state_.core, {.memory = flow.from.memory}), flow.from.memory);
    map_marks(
        flow, [&](ByteRange bytes, MarkVisitor visit) { local.for_each_marked(bytes, visit); },
        [&](ByteRange bytes, Taint state) {
          if (bytes.low >= size) return;
          if (state < Shadow::kFirstOrigin && unwritten == 0) unwritten = taint_of_unwritten(source);
          marks.push_back({{bytes.low, std::min(bytes.high, size)}, state < Shadow::kFirstOrigin ? unwritten : state});
        });
  });
  return marks;
}

/// Of the instruction's bytes of GM.
int64_t Definedness::count_defined(const std::vector<Marked>& marks) const {
  int64_t defined = state_.global->footprint.runs() * state_.global->footprint.bytes;
  for (const Marked& mark : marks) defined -= mark.bytes.high - mark.bytes.low;
  return defined;
}

/// Whether those bytes are mostly real data, or data that end inside a block.
bool Definedness::look_like_padding(const std::vector<Marked>& marks) const {
  return !marks.empty() && (2 * count_defined(marks) > count_defined({}) ||
                            (marks[0].bytes.low - state_.global->start.offset) % isa::kBlockBytes != 0);
}

std::string Definedness::describe_store() const {
  return cat(state_.call, " writes undefined values to `",
             state_.context.launch().buffers[state_.global->start.buffer].name, '`');
}

UndefinedStore Definedness::record_of(Taint taint) const {
  const ShadowMemory::Origin& origin = shadows_.origin(taint);
  return {.kind = origin.kind,
          .code = origin.code,
          .where = state_.where,
          .origin = origin.where,
          .description = describe_store(),
          .origin_description = origin.description,
          .kernel = std::string(state_.context.launch().kernel)};
}

}  // namespace ascsim::check
