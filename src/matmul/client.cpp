#include "matmul/client.h"

#include <algorithm>

#include "ascendc/runtime.h"
#include "base/text.h"
#include "matmul/batch.h"

namespace ascsim::ascendc::cube {

using isa::Pipe;

void Client::connect(Channel& channel, int index) {
  channel_ = &channel;
  index_ = index;
  std::ranges::fill(in_l1_, isa::Scratch{});
}

void Client::disconnect() {
  channel_ = nullptr;
  if (answers_due_ == 0) return;
  remark(last_request_, false, "flag-left-set", "nothing waits for {} of the signals that end this product",
         "call WaitIterateAll or GetTensorC for each, or pass waitIterateAll = false", answers_due_);
}

Channel& Client::channel(Here here) const {
  if (channel_ != nullptr) return *channel_;
  fail(here, "matmul-misuse", "this Matmul is not registered, so no cube core serves it",
       "use it after REGIST_MATMUL_OBJ and inside the macro's scope, or define ASCENDC_CUBE_ONLY");
}

// Settings

void Client::init(const TCubeTiling* tiling, Here here) {
  MatmulObject::init(tiling, here);
  sent_.single = settings.single;
}

void Client::has_set(std::optional<Input> input, Here here) {
  if (input == Input::MxOfA || input == Input::MxOfB) {
    Place& place = source(*input).place;
    if (place.address.memory != Memory::UB) return;
    const LibraryCall call(input == Input::MxOfA ? "SetTensorScaleA" : "SetTensorScaleB", here);
    place.address = channel(here).stage(place.address, place.bytes, here);
  }
  if (input > Input::Bias) return;
  losses_[input ? static_cast<int>(*input) : kLostShape] = {};
  if (!input) return;
  is_bias_new_ |= input == Input::Bias;
  Place& place = source(*input).place;
  if (place.address.memory != Memory::UB || channel(here).is_direct()) return;
  const LibraryCall call(input == Input::A ? "SetTensorA" : input == Input::B ? "SetTensorB" : "SetBias", here);
  place.address = channel_->stage(place.address, place.bytes, here);
}

/// The chip builds the next product's request in the slot that any other request would use.
void Client::discard_unsent(const char* call, Here here) {
  if (traits.is_dual_master) return;
  const auto restore = [&](Lost lost, Source& own, const Source& sent) {
    const bool is_same = sent.version != 0 && own.place.address.offset == sent.place.address.offset &&
                         own.place.pointer == sent.place.pointer;
    if (own.version != sent.version && own.version != 0 && (!is_same || lost == kLostBias))
      losses_[lost] = {call, here};
    if (own.version != 0) own = sent;
  };
  restore(kLostA, settings.a, sent_.a);
  restore(kLostB, settings.b, sent_.b);
  restore(kLostBias, settings.bias, sent_.bias);
  is_bias_new_ = false;
  if (settings.single != sent_.single) losses_[kLostShape] = {call, here};
  settings.single = sent_.single;
}

void Client::interrupt(const char* call, Here here) {
  if (channel_ == nullptr || traits.is_dual_master) return;
  if (channel_->is_direct() && std::string_view(call) == "SetOrgShape") return;
  discard_unsent(call, here);
  const LibraryCall scope(call, here);
  channel_->post({.kind = Request::Kind::Setting}, channel_->is_direct() ? Pipe::S : Pipe::Mte3, {}, here);
}

void Client::report_losses() {
  constexpr const char* kCalls[] = {"SetTensorA", "SetTensorB", "SetBias", "SetTail or SetSingleShape"};
  for (int lost = 0; lost <= kLostShape; ++lost) {
    const Loss loss = std::exchange(losses_[lost], {});
    if (loss.by == nullptr) continue;
    const std::string message =
        cat(loss.by, " discards the ", kCalls[lost], " before it, which no product has used yet");
    const std::string hint = cat("call ", loss.by, " first");
    if (lost <= kLostB && source(static_cast<Input>(lost)).version == 0)
      fail(loss.here, "matmul-misuse", message.c_str(), hint.c_str());
    remark(loss.here, true, "matmul-misuse", message.c_str(), hint.c_str());
  }
}

void Client::begin_product(bool adds, Here here) {
  channel(here);
  report_losses();
  if (is_rewound() && !is_bias_new_ && settings.bias.version != 0 && !traits.is_dual_master) {
    settings.bias = {};
    // A product that adds to an earlier one may well count on this.
    if (!adds) {
      remark(here, false, "matmul-misuse", "this product has no bias, since SetBias lasts for only one",
             "call SetBias before each product, or DisableBias if none is meant");
    }
  }
  is_bias_new_ = false;
  if (is_rewound()) stream_.reset();
  MatmulObject::begin_product(adds, here);
  sent_ = settings;
}

// Requests

bool Client::splits_results() const { return is_joint(traits, identity().vectors_per_block) || traits.is_dual_master; }

bool Client::has_direct_results() const {
  return channel_->is_direct() || (splits_results() && has(identity().arch, cap::kPathL0cToUb));
}

std::optional<Place> Client::route(Output& output, Here here) {
  const Place tensor = output.place;
  if (tensor.address.memory != Memory::UB) return {};
  if (splits_results()) require(cap::kPathL0cToUb, here);
  if (has_direct_results()) {
    output.place.address.sub_block = static_cast<uint8_t>(identity().sub_block);
    return {};
  }
  output.place.address = channel_->staging(tensor.address, tensor.bytes, here);
  return tensor;
}

/// The rows of a matrix in UB start on block boundaries.
void Client::copy_inputs_to_l1(Job& job) {
  for (const Input input : {Input::A, Input::B, Input::Bias}) {
    Source& sent = input == Input::A ? job.settings.a : input == Input::B ? job.settings.b : job.settings.bias;
    if (sent.version == 0 || sent.place.address.memory != Memory::UB) continue;
    if (job.action == Job::Action::Batch)
      fail(job.here, "unsupported", "with SSBUF, a batch cannot come from UB", "put it into GM or L1");
    Operand operand(traits, job.settings, input == Input::A ? Input::A : Input::B);
    const bool is_copied_whole = input == Input::Bias || operand.format != Format::Nd;
    const int64_t bytes =
        is_copied_whole ? round_up(sent.place.bytes, 64) : operand.bytes(operand.outers, operand.depth);
    isa::Scratch& buffer = in_l1_[static_cast<int>(input)];
    if (job.tile == 0 || buffer.bytes == 0) {
      if (buffer.bytes < bytes) buffer = {take_from_pipe(Memory::L1, 1, bytes, job.here), bytes};
      channel_->drain(job.here);
      order_pipes(Pipe::V, Pipe::Mte3, job.here);
      operand.pitch = round_up(operand.columns(operand.whole()), isa::block_elements(operand.dtype));
      is_copied_whole ? issue(isa::Copy{buffer.address, sent.place.address, Dtype::U8, 1,
                                        ceil_div(sent.place.bytes, isa::kBlockBytes)},
                              job.here)
                      : operand.copy_to_l1(operand.panel_at(buffer.address, operand.whole()), job.here);
    }
    sent.place.address = buffer.address;
    sent.is_packed = true;
  }
}

void Client::copy_to_ub(const isa::Address& to, const isa::Address& from, int64_t bytes, Here here) {
  issue(isa::Copy{to, from, Dtype::U8, 1, bytes / isa::kBlockBytes}, here);
}

void Client::await_answer(Pipe held, const char* call, Here here) {
  if (answers_due_ == 0) {
    fail(here, "flag-deadlock",
         cat(call, " waits for a signal that no product will send, so the chip would hang").c_str(),
         "pass waitIterateAll = true, the fourth argument of IterateAll<false>, and wait once for each product");
  }
  --answers_due_;
  channel_->mailbox().await_answer(index_, held, call, here);
}

void Client::submit(Job& job, Completion completion) {
  Channel& line = channel(job.here);
  if (traits.is_dual_master && job.action == Job::Action::End) return;
  const LibraryCall call(job.call, job.here);
  const bool computes =
      job.action != Job::Action::Store && job.action != Job::Action::End && job.action != Job::Action::Skip;
  const auto from_ub = [](const MatrixType& type) { return type.memory == Memory::UB || type.comes_from_ub; };
  const bool reads_ub =
      from_ub(traits.a) || from_ub(traits.b) || from_ub(traits.bias) || from_ub(traits.a_mx) || from_ub(traits.b_mx);
  if (computes && line.is_direct()) copy_inputs_to_l1(job);

  Output& last = job.second_output ? *job.second_output : job.output;
  const bool writes_ub = last.place.address.memory == Memory::UB;
  const std::optional<Place> staged = route(last, job.here);
  if (staged) completion = Completion::Now;
  if (job.action == Job::Action::Batch && job.reports_parts) {
    const Operand a(traits, job.settings, Input::A), b(traits, job.settings, Input::B);
    const int64_t elements = BatchWalk(traits, job, a, b).results() * packed_elements(traits, a.outers, b.outers);
    stream_ = Stream{true, true, job.batch.rounds, isa::bytes_of(elements, traits.c.dtype)};
    answers_due_ += job.batch.rounds;
  }

  std::optional<Pipe> reader;
  if (writes_ub || job.reports_parts) reader = writes_ub && !staged ? Pipe::V : Pipe::Mte2;
  const Pipe after = line.is_direct() && !reads_ub && !writes_ub ? Pipe::S : Pipe::Mte3;
  line.post({.object = index_, .job = job, .wants_answer = completion != Completion::Never}, after, reader, job.here);
  if (completion != Completion::Never || job.reports_parts) last_request_ = job.here;
  if (completion != Completion::Never) ++answers_due_;
  if (completion != Completion::Now) return;
  await_answer(!line.is_direct() ? Pipe::S : writes_ub ? Pipe::V : Pipe::Mte2, job.call, job.here);
  if (!staged) return;
  copy_to_ub(staged->address, last.place.address, staged->bytes, job.here);
  order_pipes(Pipe::Mte2, Pipe::V, job.here);
}

void Client::wait(const char* call, Here here) {
  const Pipe held = channel(here).is_direct() ? Pipe::Mte2 : Pipe::S;
  const LibraryCall scope(call, here);
  await_answer(held, call, here);
}

void Client::end(Here here) {
  discard_unsent("End", here);
  MatmulObject::end(here);
}

// Products that run ahead

Client::Stream& Client::start_stream(bool accumulates, Here here) {
  const TileOrder order(traits, settings);
  Stream& stream = stream_.emplace(
      Stream{.is_in_workspace = traits.c.memory == Memory::UB && !splits_results() &&
                                (workspace.pointer != nullptr || !channel_->is_direct()),
             .parts = order.count_from(next_tile),
             .part_bytes = isa::bytes_of(int64_t{settings.tiling.baseM} * settings.tiling.baseN, traits.c.dtype),
             .next_tile = next_tile});
  if (!stream.is_in_workspace) return stream;
  if (workspace.pointer == nullptr)
    fail(here, "matmul-misuse", "Iterate<false> puts its tiles into a workspace, and none is set",
         "call SetWorkspace first");
  if (accumulates) fail(here, "unsupported", "Iterate<false> leaves no tile in L0C to add to", "use Iterate<true>");
  Job all = job_for_rest("Iterate", {.place = workspace, .is_sequential = true}, here);
  all.reports_parts = true;
  answers_due_ += std::min(stream.parts, kTilesReportedSingly + 1);
  submit(all, Completion::Never);
  return stream;
}

bool Client::iterate(bool is_sync, bool accumulates, const Place* sums, Here here) {
  if (is_sync || (accumulates && traits.c.memory != Memory::UB))
    return MatmulObject::iterate(is_sync, accumulates, sums, here);
  begin_product(accumulates, here);
  Stream& stream = stream_ ? *stream_ : start_stream(accumulates, here);
  if (stream.counted == stream.parts) return false;
  ++stream.counted;
  // The cube has only the tile in L0C to give, so it may be one ahead of `GetTensorC`.
  if (!stream.is_in_workspace && stream.counted == stream.taken + 1)
    MatmulObject::iterate(true, accumulates, sums, here);
  return true;
}

int64_t Client::next_in_workspace(Here here) {
  if (!stream_ || !stream_->is_in_workspace) return MatmulObject::next_in_workspace(here);
  Stream& stream = *stream_;
  const char* call = stream.is_batch ? "GetBatchTensorC" : "GetTensorC";
  if (stream.taken == stream.parts) {
    const bool hangs = stream.is_batch || stream.taken <= kTilesReportedSingly;
    fail(here, hangs ? Code("flag-deadlock") : Code("matmul-misuse"),
         cat(call, " asks for more than the {} parts of this product").c_str(),
         "count the tiles of the shape that is set", stream.parts);
  }
  const LibraryCall scope(call, here);
  if (stream.is_batch || stream.taken <= kTilesReportedSingly) await_answer(Pipe::S, call, here);
  return stream.taken++ * stream.part_bytes;
}

void Client::get_tile(const Destination& to, const Destination* also, Here here) {
  check_enabled(kGetTensorC, "GetTensorC", here);
  if (!stream_ || !stream_->is_in_workspace) {
    const bool is_behind = stream_ && stream_->taken < stream_->parts &&
                           TileOrder(traits, settings).count_from(next_tile) == stream_->parts - stream_->taken;
    if (is_behind) MatmulObject::iterate(true, false, nullptr, here);
    if (stream_) ++stream_->taken;
    return MatmulObject::get_tile(to, also, here);
  }
  Stream& stream = *stream_;
  if (to.place.address.memory != Memory::UB) {
    fail(here, "unsupported", "after Iterate<false> with C in UB, ascsim gives a tile only to UB",
         "take its place in the workspace from GetTensorC<false>()");
  }
  const isa::Address from = workspace.address + next_in_workspace(here);
  const LibraryCall call(stream.is_batch ? "GetBatchTensorC" : "GetTensorC", here);
  int64_t bytes = stream.part_bytes;
  if (!stream.is_batch) {
    const TileOrder order(traits, sent_);
    stream.next_tile = order.next(stream.next_tile);
    last_tile = order.at(stream.next_tile++);
    bytes = isa::bytes_of(packed_elements(traits, last_tile.m, last_tile.n), traits.c.dtype);
  }
  if (bytes > to.place.bytes) {
    remark(here, true, "buffer-overrun", "the results take {} bytes, and the tensor has {}", "make the tensor larger",
           bytes, to.place.bytes);
  }
  // The chip fills the whole tensor. What follows the tile is stale, so it may as well come from where nothing races.
  bytes = std::min(round_up(bytes, isa::kBlockBytes), to.place.bytes);
  copy_to_ub(to.place.address, from, bytes, here);
  const isa::Address rest = to.place.address + bytes;
  if (bytes < to.place.bytes && channel_->has_staging())
    copy_to_ub(rest, channel_->staging(rest, to.place.bytes - bytes, here), to.place.bytes - bytes, here);
  order_pipes(Pipe::Mte2, Pipe::V, here);
}

}  // namespace ascsim::ascendc::cube
