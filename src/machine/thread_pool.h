#pragma once

#include "base/function_ref.h"

namespace ascsim {

class ThreadPool;

/// The calling thread and some threads of the persistent pool, for one launch. While another launch has the pool, the
/// calling thread works alone.
class ThreadTeam {
 public:
  explicit ThreadTeam(int wanted);
  ThreadTeam(const ThreadTeam&) = delete;
  ThreadTeam& operator=(const ThreadTeam&) = delete;
  ~ThreadTeam();

  int size() const { return size_; }

  /// Calls `work` on this thread, and on each other member that wakes before that call returns. Then waits for those,
  /// calling `while_waiting` every few milliseconds. Neither may throw.
  void run(FunctionRef<void()> work, FunctionRef<void()> while_waiting);

 private:
  ThreadPool* pool_ = nullptr;
  int size_ = 1;
};

/// While one exists, the launches that this thread starts run on it alone, so their blocks start in order.
class SerialLaunches {
 public:
  SerialLaunches();
  SerialLaunches(const SerialLaunches&) = delete;
  SerialLaunches& operator=(const SerialLaunches&) = delete;
  ~SerialLaunches();
};

}  // namespace ascsim
