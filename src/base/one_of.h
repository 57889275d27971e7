#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

/// Tagged unions for long lists of types, such as the instruction set. `std::variant` nests one union for each type, so
/// its cost to the compiler grows with the square of the list.
namespace ascsim {

template <class Visitor, class Type>
decltype(auto) visit_as(Visitor& visitor, const void* bytes) {
  return visitor(*static_cast<Type*>(const_cast<void*>(bytes)));
}

template <class Visitor, class First, class... Rest>
inline constexpr decltype(&visit_as<Visitor, First>) kVisits[] = {visit_as<Visitor, First>, visit_as<Visitor, Rest>...};

/// It copies bytes and destroys nothing, so by itself it is only for trivially copyable types.
template <class First, class... Rest>
class PlainOneOf {
 public:
  static constexpr size_t kCount = 1 + sizeof...(Rest);
  /// `kCount` for a type that is not in the list.
  template <class Type>
  static constexpr size_t kIndexOf = [] {
    constexpr bool kMatches[] = {__is_same(Type, First), __is_same(Type, Rest)..., true};
    size_t index = 0;
    while (!kMatches[index]) ++index;
    return index;
  }();

  PlainOneOf() : PlainOneOf(First{}) {}
  template <class Value, class Type = std::remove_cvref_t<Value>>
    requires(kIndexOf<Type> < kCount)
  PlainOneOf(Value&& value) : index_(kIndexOf<Type>) {  // NOLINT(bugprone-forwarding-reference-overload)
    new (bytes_) Type(static_cast<Value&&>(value));
  }

  size_t index() const { return index_; }

  template <class Type>
  bool is() const {
    static_assert(kIndexOf<Type> < kCount);
    return index_ == kIndexOf<Type>;
  }
  /// Null if it holds another type.
  template <class Type>
  Type* as() {
    return is<Type>() ? reinterpret_cast<Type*>(bytes_) : nullptr;
  }
  template <class Type>
  const Type* as() const {
    return is<Type>() ? reinterpret_cast<const Type*>(bytes_) : nullptr;
  }

  template <class Visitor>
  decltype(auto) visit(Visitor visitor) {
    return kVisits<Visitor, First, Rest...>[index_](visitor, bytes_);
  }
  template <class Visitor>
  decltype(auto) visit(Visitor visitor) const {
    return kVisits<Visitor, const First, const Rest...>[index_](visitor, bytes_);
  }

 protected:
  alignas(First) alignas(Rest...) std::byte bytes_[std::max({sizeof(First), sizeof(Rest)...})];
  uint8_t index_;
};

// The visitors of `OneOf`. As lambdas they would have the whole list in their names.
struct CopyTo {
  void* place;
  template <class Type>
  void operator()(const Type& value) const {
    new (place) Type(value);
  }
};
struct MoveTo {
  void* place;
  template <class Type>
  void operator()(Type& value) const {
    new (place) Type(static_cast<Type&&>(value));
  }
};
struct Destroy {
  template <class Type>
  void operator()(Type& value) const {
    value.~Type();
  }
};

template <class... Types>
class OneOf : public PlainOneOf<Types...> {
  using Plain = PlainOneOf<Types...>;

 public:
  using Plain::Plain;
  OneOf() = default;
  [[gnu::noinline]] OneOf(const OneOf& other) : Plain(static_cast<const Plain&>(other)) {
    other.visit(CopyTo{this->bytes_});
  }
  [[gnu::noinline]] OneOf(OneOf&& other) noexcept : Plain(static_cast<const Plain&>(other)) {
    other.visit(MoveTo{this->bytes_});
  }
  /// By value, since `other` may be a part of what this one holds.
  OneOf& operator=(OneOf other) noexcept {
    this->~OneOf();
    new (this) OneOf(static_cast<OneOf&&>(other));
    return *this;
  }
  [[gnu::noinline]] ~OneOf() { this->visit(Destroy{}); }
};

}  // namespace ascsim
