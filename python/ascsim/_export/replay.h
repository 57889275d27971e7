#pragma once

// The host's side of a launch: files into device memory, and device memory against files.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

#include "acl/acl.h"

namespace replay {

/// The chip adds in its own order and has its own approximations, so floats agree within a tolerance. An error is
/// measured against the expected magnitude plus the tensor's median one.
struct Format {
  size_t bytes;
  int mantissa_bits;  ///< 0 for an integer.
  double tolerance;
  bool has_infinity = true;
};

constexpr Format kFloat16{2, 10, 4e-3}, kBfloat16{2, 7, 2e-2}, kFloat32{4, 23, 1e-4}, kFloat64{8, 52, 1e-12};
constexpr Format kFloat8_e4m3fn{1, 3, 0.125, false}, kFloat8_e5m2{1, 2, 0.25};
constexpr Format Integer(size_t bytes) { return {bytes, 0, 0}; }

template <class T>
T FromBits(uint64_t bits) {
  T value;
  std::memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

inline std::string Beside(const std::string& file, const std::string& name) {
  return file.substr(0, file.rfind('/') + 1) + name;
}

inline double Decode(const char* element, Format format) {
  uint64_t bits = 0;
  std::memcpy(&bits, element, format.bytes);
  const int width = static_cast<int>(8 * format.bytes), top = (1 << (width - 1 - format.mantissa_bits)) - 1;
  const int exponent = static_cast<int>(bits >> format.mantissa_bits) & top;
  const double fraction =
      std::ldexp(static_cast<double>(bits % (uint64_t{1} << format.mantissa_bits)), -format.mantissa_bits);
  const bool is_special = exponent == top && (format.has_infinity || (bits & 0x7f) == 0x7f);
  const double magnitude = is_special ? (fraction == 0 ? INFINITY : NAN)
                                      : std::ldexp(fraction + (exponent != 0), std::max(exponent, 1) - top / 2);
  return bits >> (width - 1) != 0 ? -magnitude : magnitude;
}

/// The value that one in `parts` of the values is below.
inline double Quantile(std::vector<double>& values, size_t parts) {
  const auto at = values.begin() + static_cast<std::ptrdiff_t>(values.size() / parts);
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

/// Leaves out zeros and outliers, such as the -1e9 of an attention mask, which would hide every error.
inline double MedianMagnitude(const char* elements, size_t size, Format format) {
  std::vector<double> magnitudes;
  for (size_t at = 0; at < size; at += format.bytes) {
    const double value = Decode(elements + at, format);
    if (std::isfinite(value) && value != 0) magnitudes.push_back(std::abs(value));
  }
  if (magnitudes.empty()) return 0;
  const double outlier = 1000 * Quantile(magnitudes, 10);
  magnitudes.erase(std::remove_if(magnitudes.begin(), magnitudes.end(), [&](double each) { return each > outlier; }),
                   magnitudes.end());
  return Quantile(magnitudes, 2);
}

inline double Error(double actual, double expected, double scale) {
  if (actual == expected || (std::isnan(actual) && std::isnan(expected))) return 0;
  const double error = std::abs(actual - expected) / (std::abs(expected) + scale);
  return std::isnan(error) ? INFINITY : error;
}

class Device {
 public:
  explicit Device(std::string folder) : folder_(std::move(folder)) {
    Check(aclInit(nullptr), "aclInit");
    Check(aclrtSetDevice(0), "aclrtSetDevice");
    Check(aclrtCreateStream(&stream_), "aclrtCreateStream");
  }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device() {
    aclrtDestroyStream(stream_);
    aclrtResetDevice(0);
    aclFinalize();
  }

  aclrtStream stream() const { return stream_; }
  bool agrees() const { return agrees_; }
  void Wait() const { Check(aclrtSynchronizeStream(stream_), "the launch"); }

  uint8_t* Load(const std::string& file) {
    const std::vector<char> bytes = Read(file, 0);
    void* memory = nullptr;
    Check(aclrtMalloc(&memory, std::max<size_t>(bytes.size(), 1), ACL_MEM_MALLOC_HUGE_FIRST), "aclrtMalloc");
    if (!bytes.empty())
      Check(aclrtMemcpy(memory, bytes.size(), bytes.data(), bytes.size(), ACL_MEMCPY_HOST_TO_DEVICE), "aclrtMemcpy");
    loaded_.push_back(memory);
    return static_cast<uint8_t*>(memory);
  }

  void Free() {
    for (void* memory : std::exchange(loaded_, {})) Check(aclrtFree(memory), "aclrtFree");
  }

  /// The tensor is `size` bytes at `offset`, in the memory as in the file.
  void Compare(const char* name, Format format, const uint8_t* memory, const std::string& file, size_t offset,
               size_t size) {
    const std::vector<char> whole = Read(file, offset + size);
    const char* expected = whole.data() + offset;
    std::vector<char> actual(size);
    if (size > 0)
      Check(aclrtMemcpy(actual.data(), size, memory + offset, size, ACL_MEMCPY_DEVICE_TO_HOST), "aclrtMemcpy");
    if (size == 0 || std::memcmp(actual.data(), expected, size) == 0) return void(std::printf("%s: same bits\n", name));

    const bool is_float = format.mantissa_bits > 0;
    const double scale = is_float ? MedianMagnitude(expected, size, format) : 0;
    double worst = 0;
    size_t wrong = 0, first = 0;
    for (size_t at = 0; at < size; at += format.bytes) {
      if (std::memcmp(&actual[at], expected + at, format.bytes) == 0) continue;
      const double error = is_float ? Error(Decode(&actual[at], format), Decode(expected + at, format), scale) : 1;
      worst = std::max(worst, error);
      if (error > format.tolerance && wrong++ == 0) first = at / format.bytes;
    }
    if (wrong == 0) return void(std::printf("%s: close, with a largest error of %.2g\n", name, worst));
    std::printf("%s: DIFFERS in %zu of %zu elements, first at %zu\n", name, wrong, size / format.bytes, first);
    agrees_ = false;
  }

 private:
  static void Check(aclError status, const char* step) {
    if (status == ACL_SUCCESS) return;
    std::fprintf(stderr, "%s failed with error %d\n", step, static_cast<int>(status));
    std::exit(2);
  }

  std::vector<char> Read(const std::string& file, size_t least) const {
    const std::string path = folder_ + '/' + file;
    std::ifstream in(path, std::ios::binary | std::ios::ate);
    std::vector<char> bytes(in ? static_cast<size_t>(in.tellg()) : 0);
    if (in.seekg(0).read(bytes.data(), static_cast<std::streamsize>(bytes.size())) && bytes.size() >= least)
      return bytes;
    std::fprintf(stderr, "%s is missing or too short; pass the folder of data as an argument\n", path.c_str());
    std::exit(2);
  }

  std::string folder_;
  aclrtStream stream_ = nullptr;
  std::vector<void*> loaded_;
  bool agrees_ = true;
};

}  // namespace replay
