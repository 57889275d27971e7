// Prints the rows of the element-wise operations as JSON, for generate_wrappers.py.

#include <iomanip>
#include <iostream>

#include "base/vector_op.h"

namespace {

using namespace ascsim;

void print(std::string_view key, const VectorCall& call) {
  std::cout << std::quoted(key) << ": [" << std::quoted(call.name) << ", " << static_cast<int>(call.overloads) << "], ";
}

void print(std::string_view key, std::string_view text) {
  std::cout << std::quoted(key) << ": " << std::quoted(text) << ", ";
}

void print(std::string_view key, int number) { std::cout << std::quoted(key) << ": " << number << ", "; }

}  // namespace

int main() {
  for (const VectorOpInfo& row : kVectorOps) {
    std::cout << '{';
    print("name", row.name);
    print("doc", row.doc);
    print("tensors", row.tensors);
    print("scalar_right", row.scalar_right);
    print("scalar_left", row.scalar_left);
    print("is_library", row.is_library);
    print("is_in_asc2", row.is_in_asc2);
    print("python_operator", row.python_operator);
    print("has_config", row.has(VectorTrait::Config));
    print("has_precision_flags", row.has(VectorTrait::PrecisionFlags));
    print("takes_number", row.has(VectorTrait::TakesNumber));
    print("is_ours", row.has(VectorTrait::OursInAsc2));
    std::cout << "\"arity\": " << row.arity << "}\n";
  }
}
