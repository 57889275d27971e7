#pragma once

#include <deque>
#include <span>

#include "isa/instruction.h"
#include "matmul/executor.h"

/// The messages between the vector cores of a block and its cube core. The observers see each as a cross-core signal.
namespace ascsim::ascendc::cube {

/// The answers to requests that belong to no object.
inline constexpr int kDrained = kMaxObjects;
/// Of the tiles that go into the workspace, so many are reported one by one. The next report is for all the rest.
inline constexpr int64_t kTilesReportedSingly = 13;

struct Request {
  enum class Kind : uint8_t {
    Job,
    Setting,  ///< It changes only what later jobs carry.
    Copy,     ///< Into a vector core's buffer in L1.
    Drain,    ///< The answer says that nothing reads L1 or GM for earlier requests any more.
    Quit,
  };

  Kind kind = Kind::Job;
  int object = 0;
  Job job;
  isa::Instruction copy;
  bool wants_answer = false;
  bool follows_reads = false;  ///< A second signal says that the vector core is done with the bytes that it overwrites.
};

/// Whether both vector cores must ask for each product, which the cube then computes once.
bool is_joint(const MatmulTraits& traits, int64_t vector_cores);

class Mailbox {
 public:
  // For a vector core.

  /// The request leaves once the pipe `after` has finished its work so far. So does the second signal, with `reader`.
  void post(const Request& request, isa::Pipe after, std::optional<isa::Pipe> reader, Here here);
  /// Holds that pipe until the next answer for the object has come.
  void await_answer(int object, isa::Pipe held, const char* call, Here here);
  void join() { ++client().sessions; }

  // For the cube core.

  /// Runs requests until every vector core has quit.
  void serve(std::span<const MatmulTraits* const> objects, Executor& executor, Here here);
  /// With `enableMixDualMaster`: runs its own job when every vector core has asked for one.
  void run_on_request(const MatmulTraits& traits, Job& job, Executor& executor);

 private:
  struct Client {
    std::deque<Request> requests;
    int64_t answers[kMaxObjects + 1] = {};
    int64_t sessions = 0;
    bool has_quit = false;
  };

  Client& client();
  /// The vector core whose request can run now, or -1. The scheduler calls it while no core is running.
  int choose() const;
  bool is_product(const Request& request) const;
  bool takes_turns(const Request& request) const;
  std::string describe_wait() const;
  Request take(int from, Here here);
  void answer(int to, int object, isa::Pipe after, Here here);
  void run_job(int from, Request& request, Executor& executor);
  /// Takes the second vector core's request for the same product.
  Request take_partner(Job& job);

  Client clients_[2];
  std::span<const MatmulTraits* const> objects_;
  int client_count_ = 0, last_served_ = 1;
  int64_t sessions_ = 0;
  int only_client_ = -1;  ///< In the middle of a loop over tiles, the cube listens to no other.
  int turns_[kMaxObjects] = {};
  Settings first_turn_;  ///< Of the first vector core's last product with a shared operand.
};

}  // namespace ascsim::ascendc::cube
