#pragma once

#include <nanobind/nanobind.h>

#include <string>

namespace ascsim::bindings {

/// A Python `str` that may hold a user's path, name or source. Bytes that are not UTF-8 survive in both directions.
struct Text {
  std::string bytes;
};

}  // namespace ascsim::bindings

template <>
struct nanobind::detail::type_caster<ascsim::bindings::Text> {
  NB_TYPE_CASTER(ascsim::bindings::Text, const_name("str"))

  bool from_python(handle source, uint8_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    const object encoded = steal(PyUnicode_AsEncodedString(source.ptr(), "utf-8", "surrogateescape"));
    if (!encoded.is_valid()) {
      PyErr_Clear();
      return false;
    }
    value.bytes.assign(PyBytes_AsString(encoded.ptr()), PyBytes_Size(encoded.ptr()));
    return true;
  }

  static handle from_cpp(const Value& text, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    return PyUnicode_DecodeUTF8(text.bytes.data(), std::ssize(text.bytes), "surrogateescape");
  }
};
