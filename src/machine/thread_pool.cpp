#include "machine/thread_pool.h"

#include <pthread.h>
#include <sched.h>

#include <atomic>
#include <charconv>
#include <chrono>
#include <condition_variable>
#include <cstring>
#include <mutex>
#include <system_error>
#include <thread>

#include "base/text.h"
#include "machine/launch.h"

namespace ascsim {
namespace {

using namespace std::chrono_literals;

constexpr int kMaxHostThreads = 1024;

/// Waking a sleeping thread takes tens of microseconds, so a thread spins for about that long before it sleeps.
bool spin_until(const auto& is_ready) {
  if (is_ready()) return true;
  const auto deadline = std::chrono::steady_clock::now() + 100us;
  while (std::chrono::steady_clock::now() < deadline) {
    if (is_ready()) return true;
    std::this_thread::yield();
  }
  return false;
}

int default_thread_count() {
  if (const char* text = std::getenv("ASCSIM_THREADS"); text != nullptr && *text != '\0') {
    int threads = 0;
    const char* end = text + std::strlen(text);
    if (std::from_chars(text, end, threads).ptr == end && threads >= 1 && threads <= kMaxHostThreads) return threads;
    throw std::invalid_argument(
        cat("ASCSIM_THREADS is '", text, "', but must be a number from 1 to ", kMaxHostThreads));
  }
#ifdef __linux__
  if (cpu_set_t usable; sched_getaffinity(0, sizeof usable, &usable) == 0) return CPU_COUNT(&usable);
#endif
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

std::atomic<int> chosen_thread_count = 0;
thread_local int serial_scopes = 0;

}  // namespace

class ThreadPool {
 public:
  /// Never destroyed, so its threads need no joining. A forked child has none of them, and starts a pool of its own.
  static ThreadPool& instance() {
    static ThreadPool* pool = [] {
      pthread_atfork(nullptr, nullptr, [] { pool = new ThreadPool; });
      return new ThreadPool;
    }();
    return *pool;
  }

  bool try_acquire() { return !is_taken_.exchange(true); }
  void release() { is_taken_ = false; }

  /// Returns how many helpers there are. That is fewer than asked for if the system refuses more threads.
  int grow_to(int helpers) {
    try {
      for (; threads_ < helpers; ++threads_) std::thread([this] { serve(); }).detach();
    } catch (const std::system_error&) {
      return threads_;
    }
    return helpers;
  }

  void run(int helpers, FunctionRef<void()> work, FunctionRef<void()> while_waiting) {
    work_ = &work;
    finished_ = 0;
    tickets_ = helpers;
    if (sleepers_ > 0) notify(has_tickets_);
    work();
    const int joined = helpers - tickets_.exchange(0);
    const auto all_finished = [&] { return finished_ == joined; };
    if (spin_until(all_finished)) return;
    std::unique_lock lock(mutex_);
    while (!has_finished_.wait_for(lock, 10ms, all_finished)) {
      lock.unlock();
      while_waiting();
      lock.lock();
    }
  }

 private:
  [[noreturn]] void serve() {
    const auto is_wanted = [&] { return tickets_ > 0; };
    for (;;) {
      if (!spin_until(is_wanted)) {
        std::unique_lock lock(mutex_);
        ++sleepers_;
        has_tickets_.wait(lock, is_wanted);
        --sleepers_;
      }
      int tickets = tickets_;
      if (tickets == 0 || !tickets_.compare_exchange_strong(tickets, tickets - 1)) continue;
      (*work_)();
      ++finished_;
      notify(has_finished_);
    }
  }

  /// Taking the lock first keeps the notification from arriving between a waiter's test and its sleep.
  void notify(std::condition_variable& condition) {
    std::unique_lock(mutex_).unlock();
    condition.notify_all();
  }

  std::atomic<bool> is_taken_ = false;
  int threads_ = 0;
  const FunctionRef<void()>* work_ = nullptr;
  std::atomic<int> tickets_ = 0;  ///< How many more threads may join the current work.
  std::atomic<int> finished_ = 0;
  std::atomic<int> sleepers_ = 0;
  std::mutex mutex_;
  std::condition_variable has_tickets_, has_finished_;
};

ThreadTeam::ThreadTeam(int wanted) {
  if (wanted <= 1 || serial_scopes > 0 || !ThreadPool::instance().try_acquire()) return;
  pool_ = &ThreadPool::instance();
  size_ += pool_->grow_to(wanted - 1);
}

ThreadTeam::~ThreadTeam() {
  if (pool_ != nullptr) pool_->release();
}

void ThreadTeam::run(FunctionRef<void()> work, FunctionRef<void()> while_waiting) {
  size_ == 1 ? work() : pool_->run(size_ - 1, work, while_waiting);
}

SerialLaunches::SerialLaunches() { ++serial_scopes; }
SerialLaunches::~SerialLaunches() { --serial_scopes; }

int thread_count() {
  if (chosen_thread_count == 0) chosen_thread_count = default_thread_count();
  return chosen_thread_count;
}

void set_thread_count(int threads) {
  if (threads < 1 || threads > kMaxHostThreads) {
    throw std::invalid_argument(cat("the thread count is ", threads, ", but must be from 1 to ", kMaxHostThreads));
  }
  chosen_thread_count = threads;
}

}  // namespace ascsim
