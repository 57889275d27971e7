#include "operator/signature.h"

#include <algorithm>

#include "operator/call_error.h"

namespace ascsim::op {
namespace {

constexpr size_t kMostListedSignatures = 24;

template <class Entry>
std::span<const Entry> entries_for(const std::vector<Entry>& list, bool combines, size_t row) {
  return combines || list.empty() ? std::span(list) : std::span(list).subspan(row, 1);
}

/// The input whose dtype or format this parameter has.
std::optional<size_t> followed_input(const Operator& op, const ops::OpParamDef& parameter, ops::FollowType what) {
  const bool follows = parameter.followed == ops::FollowType::ALL || parameter.followed == what;
  if (!parameter.follows.empty() && follows) return op.find_input(parameter.follows);
  const bool is_converted = what == ops::FollowType::DTYPE && !parameter.scalar_type_of.empty();
  return is_converted ? op.find_input(parameter.scalar_type_of) : std::nullopt;
}

/// What the caller may pass in that row. `chosen` has the other parameters' dtypes.
std::span<const ge::DataType> allowed_types(const Operator& op, size_t index, const Signature& chosen) {
  const ops::OpParamDef& parameter = op.parameters[index];
  if (const auto input = followed_input(op, parameter, ops::FollowType::DTYPE)) return {&chosen.types[*input].type, 1};
  if (parameter.scalar_type != ge::DT_UNDEFINED) return {&parameter.scalar_type, 1};
  return entries_for(parameter.types, parameter.combines_types, chosen.row);
}

std::span<const ge::Format> allowed_formats(const Operator& op, size_t index, const Signature& chosen) {
  static constexpr ge::Format kPlain = ge::FORMAT_ND;
  const ops::OpParamDef& parameter = op.parameters[index];
  if (const auto input = followed_input(op, parameter, ops::FollowType::FORMAT))
    return {&chosen.types[*input].format, 1};
  if (parameter.formats.empty()) return {&kPlain, 1};
  return entries_for(parameter.formats, parameter.combines_formats, chosen.row);
}

/// These formats only name the axes of a row-major tensor.
ge::Format without_axis_names(ge::Format format) {
  constexpr ge::Format kNamed[] = {ge::FORMAT_NCHW, ge::FORMAT_NHWC, ge::FORMAT_NCL, ge::FORMAT_NCDHW,
                                   ge::FORMAT_DHWCN};
  return std::ranges::count(kNamed, format) > 0 ? ge::FORMAT_ND : format;
}

/// How far a tensor is from a dtype or a format: 0 if it has it, more if it can stand for it, or `kNoMatch`.
constexpr int kNoMatch = 1 << 20;

int distance_to(const Argument& tensor, ge::DataType type) {
  if (tensor.type == type || tensor.type == ge::DT_UNDEFINED) return 0;
  if (tensor.numbers == nullptr || !Argument(tensor).convert_to(type)) return kNoMatch;
  const Dtype from = engine_dtype(tensor.type).value_or(Dtype::I1), to = engine_dtype(type).value_or(Dtype::I1);
  return (is_float(from) != is_float(to) ? 8 : 1) + (bit_width(to) < 32 ? 1 : 0);
}

int distance_to(const Operator& op, const Argument& tensor, ge::Format format) {
  if (tensor.format == format || format == ge::FORMAT_ALL) return 0;
  if (tensor.format == ge::FORMAT_ALL) return format == ge::FORMAT_ND ? 0 : 1;
  return !op.has_strict_formats && without_axis_names(tensor.format) == without_axis_names(format) ? 1 : kNoMatch;
}

/// Chooses the nearest of `allowed`, and returns its distance.
template <class Entry>
int choose_nearest(Entry& chosen, std::span<const Entry> allowed, const std::vector<Argument>& tensors,
                   const auto& distance) {
  int least = kNoMatch;
  for (const Entry& entry : allowed) {
    int worst = 0;
    for (const Argument& tensor : tensors) worst = std::max(worst, distance(tensor, entry));
    if (worst < least) chosen = entry;
    least = std::min(least, worst);
  }
  return least;
}

/// Those that follow another come last.
std::vector<size_t> matching_order(const Operator& op) {
  std::vector<size_t> order;
  for (const bool follows : {false, true}) {
    for (size_t index = 0; index < op.parameters.size(); ++index) {
      const ops::OpParamDef& parameter = op.parameters[index];
      if (follows == !(parameter.follows.empty() && parameter.scalar_type_of.empty())) order.push_back(index);
    }
  }
  return order;
}

struct RowMatch {
  Signature signature;
  int distance = 0;
  size_t matched = 0;  ///< The parameters, in matching order, before the first that does not fit.
};

RowMatch match_row(const Operator& op, const Arguments& arguments, std::span<const size_t> order, size_t row) {
  RowMatch match{{std::vector<TensorType>(op.parameters.size(), {ge::DT_UNDEFINED, ge::FORMAT_ND}), row}};
  for (const size_t index : order) {
    TensorType& chosen = match.signature.types[index];
    match.distance +=
        choose_nearest(chosen.type, allowed_types(op, index, match.signature), arguments[index],
                       [](const Argument& tensor, ge::DataType type) { return distance_to(tensor, type); });
    match.distance +=
        choose_nearest(chosen.format, allowed_formats(op, index, match.signature), arguments[index],
                       [&](const Argument& tensor, ge::Format format) { return distance_to(op, tensor, format); });
    if (match.distance >= kNoMatch) break;
    ++match.matched;
  }
  return match;
}

std::string describe_types(const std::vector<Argument>& tensors) {
  std::vector<std::string> kinds;
  for (const Argument& tensor : tensors) {
    std::string kind = tensor.numbers != nullptr ? cat(info(tensor.type).name, " numbers") : info(tensor.type).name;
    const bool is_plain = tensor.format == ge::FORMAT_ALL || tensor.format == ge::FORMAT_ND;
    if (!is_plain) kind += cat(" in format ", ge::GetFormatName(tensor.format));
    if (std::ranges::count(kinds, kind) == 0) kinds.push_back(kind);
  }
  return join(kinds, ", ", " and ");
}

}  // namespace

Signature first_signature(const Operator& op, size_t row) {
  return match_row(op, Arguments(op.parameters.size()), matching_order(op), row).signature;
}

std::vector<Signature> matching_signatures(const Operator& op, const Call& call) {
  const std::vector<size_t> order = matching_order(op);
  std::vector<RowMatch> matches;
  size_t most_matched = 0;
  for (size_t row = 0; row < op.signature_count; ++row) {
    RowMatch match = match_row(op, call.arguments, order, row);
    most_matched = std::max(most_matched, match.matched);
    if (match.matched == order.size()) matches.push_back(std::move(match));
  }
  if (matches.empty()) {
    std::vector<std::string> before;
    for (const size_t index : std::span(order).first(most_matched)) {
      const std::vector<Argument>& tensors = call.arguments[index];
      if (tensors.empty() || tensors[0].type == ge::DT_UNDEFINED) continue;
      before.push_back(cat('`', op.parameters[index].name, "` is ", describe_types(tensors)));
    }
    const size_t index = order[most_matched];
    throw CallError(CallError::Kind::WrongType, '`', op.parameters[index].name, "` of ", op.type, " cannot be ",
                    describe_types(call.arguments[index]), before.empty() ? "" : " when ", join(before, ", ", " and "),
                    ". The signatures are:\n", list_signatures(op));
  }
  std::ranges::sort(matches, {}, [](const RowMatch& match) { return std::pair(match.distance, match.signature.row); });
  std::vector<Signature> signatures;
  signatures.reserve(matches.size());
  for (RowMatch& match : matches) signatures.push_back(std::move(match.signature));
  return signatures;
}

std::string list_signatures(const Operator& op) {
  std::vector<std::string> lines;
  for (size_t row = 0; row < op.signature_count; ++row) {
    const Signature signature = first_signature(op, row);
    std::vector<std::string> parts[2];
    for (size_t index = 0; index < op.parameters.size(); ++index) {
      const std::optional<size_t> input = followed_input(op, op.parameters[index], ops::FollowType::DTYPE);
      std::vector<std::string> types, formats;
      for (const ge::DataType type : allowed_types(op, index, signature)) types.emplace_back(info(type).name);
      for (const ge::Format format : allowed_formats(op, index, signature))
        formats.emplace_back(ge::GetFormatName(format));
      std::string text = input ? cat("as ", op.parameters[*input].name) : join(types, " | ");
      if (formats != std::vector<std::string>{"ND"}) text += cat(" in ", join(formats, " | "));
      parts[index < op.input_count() ? 0 : 1].push_back(cat(op.parameters[index].name, ": ", text));
    }
    const std::string line = cat("  (", join(parts[0]), ") -> (", join(parts[1]), ')');
    if (std::ranges::count(lines, line) == 0) lines.push_back(line);
  }
  if (lines.size() > kMostListedSignatures) {
    lines[kMostListedSignatures - 1] = cat("  and ", lines.size() - kMostListedSignatures + 1, " more");
    lines.resize(kMostListedSignatures);
  }
  return join(lines, "\n");
}

}  // namespace ascsim::op
