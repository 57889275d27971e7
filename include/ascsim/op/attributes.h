#pragma once

// An operator's attributes, as tiling and inference functions see them.

#include <stddef.h>
#include <stdint.h>

#include <utility>
#include <vector>

namespace gert {

/// A list attribute. It does not know the type of its elements.
class ContinuousVector {
 public:
  ContinuousVector() = default;
  ContinuousVector(const void* elements, size_t count) : elements_(elements), count_(count) {}

  size_t GetSize() const { return count_; }
  size_t GetCapacity() const { return count_; }
  const void* GetData() const { return elements_; }

 private:
  const void* elements_ = nullptr;
  size_t count_ = 0;
};

template <class T>
class TypedContinuousVector : public ContinuousVector {
 public:
  const T* GetData() const { return static_cast<const T*>(ContinuousVector::GetData()); }
};

/// A list of lists.
class ContinuousVectorVector {
 public:
  explicit ContinuousVectorVector(std::vector<ContinuousVector> lists = {}) : lists_(std::move(lists)) {}

  size_t GetSize() const { return lists_.size(); }
  const ContinuousVector* Get(size_t index) const { return index < lists_.size() ? &lists_[index] : nullptr; }

 private:
  std::vector<ContinuousVector> lists_;
};

class RuntimeAttrs {
 public:
  explicit RuntimeAttrs(std::vector<const void*> values = {}) : values_(std::move(values)) {}

  size_t GetAttrNum() const { return values_.size(); }

  /// The cast is unchecked, as the vendor's is. An integer is an `int64_t`, and a real number is a `float`.
  template <class T>
  const T* GetAttrPointer(size_t index) const {
    return index < values_.size() ? static_cast<const T*>(values_[index]) : nullptr;
  }

  const int64_t* GetInt(size_t index) const { return GetAttrPointer<int64_t>(index); }
  const float* GetFloat(size_t index) const { return GetAttrPointer<float>(index); }
  const bool* GetBool(size_t index) const { return GetAttrPointer<bool>(index); }
  const char* GetStr(size_t index) const { return GetAttrPointer<char>(index); }
  const TypedContinuousVector<int64_t>* GetListInt(size_t index) const { return list<int64_t>(index); }
  const TypedContinuousVector<float>* GetListFloat(size_t index) const { return list<float>(index); }
  const TypedContinuousVector<bool>* GetListBool(size_t index) const { return list<bool>(index); }
  const ContinuousVectorVector* GetListListInt(size_t index) const {
    return GetAttrPointer<ContinuousVectorVector>(index);
  }

 private:
  template <class T>
  const TypedContinuousVector<T>* list(size_t index) const {
    return GetAttrPointer<TypedContinuousVector<T>>(index);
  }

  std::vector<const void*> values_;
};

}  // namespace gert
