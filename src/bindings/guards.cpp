#include "bindings/guards.h"

#include <bit>

namespace ascsim::bindings {
namespace {

bool matches(PyObject* value, PyObject* snapshot);

bool items_match(PyObject* value, PyObject* snapshot) {
  if (PySequence_Fast_GET_SIZE(value) != PySequence_Fast_GET_SIZE(snapshot)) return false;
  for (Py_ssize_t i = 0; i < PySequence_Fast_GET_SIZE(value); ++i) {
    if (!matches(PySequence_Fast_GET_ITEM(value, i), PySequence_Fast_GET_ITEM(snapshot, i))) return false;
  }
  return true;
}

bool entries_match(PyObject* value, PyObject* snapshot) {
  if (PyDict_Size(value) != PyDict_Size(snapshot)) return false;
  Py_ssize_t position = 0, old_position = 0;
  PyObject *key = nullptr, *entry = nullptr, *old_key = nullptr, *old_entry = nullptr;
  while (PyDict_Next(value, &position, &key, &entry) != 0) {
    PyDict_Next(snapshot, &old_position, &old_key, &old_entry);
    if (!matches(key, old_key) || !matches(entry, old_entry)) return false;
  }
  return true;
}

/// Numbers, text, lists, tuples and dicts are compared by value, and everything else by identity. No Python code runs.
bool matches(PyObject* value, PyObject* snapshot) {
  if (value == snapshot) return true;
  const PyTypeObject* type = Py_TYPE(value);
  if (type != Py_TYPE(snapshot)) return false;
  if (type == &PyFloat_Type) {
    return std::bit_cast<uint64_t>(PyFloat_AsDouble(value)) == std::bit_cast<uint64_t>(PyFloat_AsDouble(snapshot));
  }
  if (type == &PyLong_Type || type == &PyUnicode_Type || type == &PyBytes_Type) {
    return PyObject_RichCompareBool(value, snapshot, Py_EQ) == 1;
  }
  if (type == &PyList_Type || (PyTuple_Check(value) && type->tp_dictoffset == 0)) return items_match(value, snapshot);
  return type == &PyDict_Type && entries_match(value, snapshot);
}

}  // namespace

Py_ssize_t first_failed_guard(const nanobind::list& guards) {
  Py_ssize_t position = 0;
  for (const nanobind::handle guard : guards) {
    const nanobind::object value = nanobind::steal(PyObject_CallNoArgs(PyTuple_GET_ITEM(guard.ptr(), 0)));
    if (!value.is_valid()) {
      if (PyErr_ExceptionMatches(PyExc_Exception) == 0) throw nanobind::python_error();
      PyErr_Clear();
      return position;
    }
    if (!matches(value.ptr(), PyTuple_GET_ITEM(guard.ptr(), 1))) return position;
    ++position;
  }
  return -1;
}

}  // namespace ascsim::bindings
