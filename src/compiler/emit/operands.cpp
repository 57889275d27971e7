#include "base/text.h"
#include "compiler/emit/function.h"
#include "compiler/emit/prepare.h"

namespace ascsim::emit {

using namespace device;

/// An item of a braced list, which cannot narrow by itself.
std::string FunctionPrinter::narrowed(Field field, Dtype dtype) const {
  if (is_register(field)) return scalar(field, dtype);
  return dtype == Dtype::U64 && (field < 0 || field > UINT16_MAX) ? cat("0x", std::hex, field) : cat(field);
}

std::string FunctionPrinter::tensor(const isa::Address& address, Dtype dtype) const {
  std::string text = (address.memory != Memory::GM ? tiles_
                      : address.bypasses_l2        ? uncached_
                                                   : globals_)
                         .at(address.buffer);
  if (address.offset != 0) text += cat('[', number(address.offset), ']');
  if (stored(dtype) == element_dtype(program_, address)) return text;
  return cat(text, ".ReinterpretCast<", type_of(stored(dtype)), ">()");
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
