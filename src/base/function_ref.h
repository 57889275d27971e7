#pragma once

#include <utility>

namespace ascsim {

template <class Signature>
class FunctionRef;

/// A borrowed callable, for passing a lambda across a file boundary without allocating.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class Callable>
    requires requires(const Callable& callable, Arguments... arguments) {
      callable(static_cast<Arguments&&>(arguments)...);
    }
  FunctionRef(const Callable& callable) : callable_(&callable), call_(call<Callable>) {}

  Result operator()(Arguments... arguments) const { return call_(callable_, std::forward<Arguments>(arguments)...); }

 private:
  template <class Callable>
  static Result call(const void* callable, Arguments... arguments) {
    return (*static_cast<const Callable*>(callable))(static_cast<Arguments&&>(arguments)...);
  }

  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace ascsim
