#include <algorithm>

#include "base/text.h"
#include "compiler/emit/function.h"
#include "compiler/emit/prepare.h"

namespace ascsim::emit {

using namespace device;

Expression FunctionPrinter::datum(Field field, Dtype dtype) const {
  return is_register(field) ? scalars_.get(field, dtype) : constants_.operand(field, dtype, statement_->where);
}

std::string FunctionPrinter::extent(Field field, const isa::Address& tile, int axis) const {
  if (is_register(field)) return number(field);
  const Buffer& buffer = program_.buffers[tile.buffer];
  return std::ranges::count(buffer.shape, field) > 0 ? constants_.extent(field, axis, buffer.where).text : cat(field);
}

std::string FunctionPrinter::count(Field field, const isa::Address& tile) const {
  return is_register(field) ? number(field) : constants_.count(field, program_.buffers[tile.buffer]);
}

const std::string& FunctionPrinter::name_of(const isa::Address& address) const {
  if (const auto alias = operand_names_.find(&address); alias != operand_names_.end()) return alias->second;
  return (address.memory != Memory::GM ? tiles_ : address.bypasses_l2 ? uncached_ : globals_).at(address.buffer);
}

/// An item of a braced list, which cannot narrow by itself.
std::string FunctionPrinter::narrowed(Field field, Dtype dtype) const {
  if (is_register(field)) return scalar(field, dtype);
  return dtype == Dtype::U64 && (field < 0 || field > UINT16_MAX) ? cat("0x", std::hex, field) : cat(field);
}

/// `text` is a tensor in the dtype that the address's own has.
std::string FunctionPrinter::viewed(const std::string& text, const isa::Address& address, Dtype dtype) const {
  if (stored(dtype) == element_dtype(program_, address)) return text;
  return cat(text, ".ReinterpretCast<", type_of(stored(dtype)), ">()");
}

std::string FunctionPrinter::tensor(const isa::Address& address, Dtype dtype) const {
  return viewed(name_of(address) + (address.offset != 0 ? cat('[', number(address.offset), ']') : ""), address, dtype);
}

/// Empty if there is none, so that the call takes the overload without it.
std::string FunctionPrinter::scratch(const isa::Scratch& space) {
  if (space.bytes == 0) return {};
  out_.has_scratch = true;
  return tensor(space.address, Dtype::U8);
}

std::string FunctionPrinter::event_id(Event event, Field id) const {
  if (has_pipe_) return cat(events_.at(event).name, '[', number(id), ']');
  return is_register(id) ? number(id) : cat("EVENT_ID", id);
}

/// Declares an array, and returns its name.
std::string FunctionPrinter::array(std::string_view name, Dtype dtype, const std::vector<Field>& items) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const Field item : items) texts.push_back(narrowed(item, dtype));
  const std::string claimed = names_.claim(name);
  line(cat(type_of(dtype), ' ', claimed, "[] = {", join(texts), "};"));
  return claimed;
}

/// Declares the array of a tile's sizes, and returns its name.
std::string FunctionPrinter::shape(std::string_view name, const std::vector<Field>& sizes, const isa::Address& tile) {
  std::vector<std::string> texts;
  texts.reserve(sizes.size());
  for (auto axis = static_cast<int>(sizes.size()); const Field size : sizes) {
    texts.push_back(is_register(size) ? narrowed(size, Dtype::U32) : extent(size, tile, axis));
    --axis;
  }
  const std::string claimed = names_.claim(name);
  line(cat("uint32_t ", claimed, "[] = {", join(texts), "};"));
  return claimed;
}

/// Declares a struct and sets its fields, other than those that are given no text. Returns its name.
std::string FunctionPrinter::filled(std::string_view type, std::string_view name, const Fields& fields) {
  const std::string claimed = names_.claim(name);
  line(cat(type, ' ', claimed, ';'));
  for (const auto& [field, value] : fields) {
    if (!value.empty()) line(cat(claimed, '.', field, " = ", value, ';'));
  }
  return claimed;
}

std::string FunctionPrinter::constructed(std::string_view type, const Fields& fields) {
  std::vector<std::string> arguments;
  for (const auto& [field, value] : fields) arguments.push_back(field.empty() ? value : cat("/*", field, "=*/", value));
  return cat(type, '(', join(arguments), ')');
}

void FunctionPrinter::call(std::string_view function, const std::vector<std::string>& arguments) {
  std::vector<std::string> given = arguments;
  std::erase(given, "");
  line(cat(function, '(', join(given), ");"));
}

}  // namespace ascsim::emit
