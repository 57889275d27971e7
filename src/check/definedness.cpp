#include "check/definedness.h"

#include <algorithm>

#include "base/text.h"

namespace ascsim::check {

void Definedness::before() {
  Doubt operand = std::exchange(operand_, 0);
  if (const auto* store = step_.as<isa::ScalarStore>();
      store != nullptr && escaped_ && escaped_->value == wrap(store->dtype, store->value)) {
    operand = escaped_->doubt;
    escaped_.reset();
  }
  if (escaped_ && !step_.touches.empty()) give_up_on_scalar();

  Doubt doubt = 0;
  const Touch* source = nullptr;
  for (const Touch& touch : step_.touches) {
    const Doubt own = touch.reads() && !touch.is_global() ? doubt_of(touch) : 0;
    if (own > doubt) std::tie(doubt, source) = std::pair(own, &touch);
  }
  result_ = doubt;

  if (const Touch* store = step_.store_to_gm()) {
    if (doubt == 0 && operand == 0) return;
    return report(std::max(doubt, operand), step_.where, [&] {
      std::string place =
          cat(step_.call, " writes undefined values to `", step_.scene.launch().buffers[store->start.buffer].name, '`');
      if (source == nullptr) return place;
      return cat(place, ", from ", step_.name(*source, marks_.shadow(*source).first_marked(source->region)));
    });
  }
  if (const auto* load = step_.as<isa::ScalarLoad>()) {
    if (doubt != 0 && !step_.is_asc2()) escaped_ = {doubt, step_.where, step_.bits_at(load->src, load->dtype)};
    return;
  }
  if (doubt == 0 || operand != 0) {
    marks_.fill_results(step_, operand);
  } else if (marks_.propagate(step_, doubt)) {
    steer(doubt, cat("where ", step_.call, " puts or finds an element"), step_.where);
  }
  mark_fillers();
}

Doubt Definedness::doubt_of(const Touch& read) {
  Shadow& shadow = marks_.shadow(read);
  const Doubt worst = shadow.worst(read.region);
  if (worst == Shadow::kClean || worst >= Shadow::kFirstOrigin) return worst;
  const bool is_tail = !shadow.is_all_blank(read.region) && step_.store_to_gm() == nullptr;
  return marks_.add_origin(is_tail ? "tail-garbage" : "uninit-read", step_.where, [&] {
    return cat(step_.call, read.writes() ? " adds to " : " reads ", step_.name(read, shadow.first_marked(read.region)),
               is_tail ? ", which lie outside the data that were put there" : ", which nothing has written");
  });
}

void Definedness::mark_fillers() {
  for (const Touch& touch : step_.touches) {
    if (!touch.is_filler) continue;
    Shadow& shadow = marks_.shadow(touch);
    if (step_.pipe != isa::Pipe::V || step_.as<isa::Duplicate>() != nullptr) {
      shadow.fill(touch.region, marks_.add_origin("tail-garbage", step_.where, [] {
        return std::string("this leaves the elements past the end of its data undefined");
      }));
    } else if (std::ranges::none_of(step_.touches, [&](const Touch& other) {
                 return other.writes() && !other.is_filler && other.region.hull.meets(touch.region.hull);
               })) {
      shadow.fill(touch.region, Shadow::kBlank);  // Scratch.
    }
  }
}

void Definedness::steer(Doubt doubt, std::string_view what, const SourceLocation& where) {
  report(doubt, where, [&] { return cat("an undefined value decides ", what); });
}

void Definedness::mark_outside(const isa::Address& start, int64_t bytes) {
  const Doubt doubt = marks_.add_origin("tail-garbage", step_.where, [&] {
    const GlobalBuffer& buffer = step_.scene.launch().buffers[step_.global->start.buffer];
    return cat(step_.call, " reads outside the ", buffer.bytes, " bytes of `", buffer.name,
               "`, where the values are undefined");
  });
  marks_.shadow(block_memory(step_.core, start), start.memory)
      .fill(Region::of({start.offset, start.offset + bytes}), doubt);
}

void Definedness::forget(const isa::Address& tensor) {
  const Region region = Region::of({tensor.tensor_start, tensor.tensor_start + tensor.tensor_bytes});
  marks_.shadow(block_memory(step_.core, tensor), tensor.memory).fill(region, Shadow::kBlank);
}

void Definedness::give_up_on_scalar() {
  if (!escaped_) return;
  report(escaped_->doubt, escaped_->where,
         [] { return std::string("GetValue hands an undefined value to the program"); });
  escaped_.reset();
}

void Definedness::report(Doubt doubt, const SourceLocation& where, FunctionRef<std::string()> message) {
  const Marks::Origin& origin = marks_.origin(doubt);
  step_.findings.report({origin.code, where, origin.where}, [&] {
    const char* const hint =
        origin.code == "uninit-read" ? "write the buffer before it is read; start the first Mmad from zero"
        : step_.is_asc2() ? "give copy_in a pad_value that leaves the result alone, such as 0 for a sum"
                          : "work on the real count only, or fill the rest with a value that leaves the result alone";
    return Words{message() + step_.core.place(), hint, {{origin.where, origin.remark}}};
  });
}

}  // namespace ascsim::check
