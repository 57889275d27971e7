#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>
#include <vector>

#include "machine/sanitizers.h"

namespace ascsim {

/// Zeroed address space that takes host memory only where it is touched.
class Pages {
 public:
  explicit Pages(size_t bytes)
      : data_(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)), bytes_(bytes) {
    if (data_ == MAP_FAILED) throw std::bad_alloc();
  }
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages() {
    sanitizers::allow(data_, bytes_);
    munmap(data_, bytes_);
  }

  std::byte* data() const { return static_cast<std::byte*>(data_); }

 private:
  void* data_;
  size_t bytes_;
};

/// A `T` borrowed from this host thread's pool. It is in the state in which its last user left it.
template <class T>
class Recycled {
 public:
  Recycled() {
    if (pool().empty()) pool().push_back(std::make_unique<T>());
    item_ = std::move(pool().back());
    pool().pop_back();
  }
  Recycled(const Recycled&) = delete;
  Recycled& operator=(const Recycled&) = delete;
  ~Recycled() { pool().push_back(std::move(item_)); }

  T* operator->() const { return item_.get(); }

 private:
  static std::vector<std::unique_ptr<T>>& pool() {
    thread_local std::vector<std::unique_ptr<T>> items;
    return items;
  }

  std::unique_ptr<T> item_;
};

}  // namespace ascsim
