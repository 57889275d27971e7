#include "matmul/mailbox.h"

#include "ascendc/kernel_state.h"
#include "base/text.h"
#include "machine/ai_core.h"

namespace ascsim::ascendc::cube {
namespace {

using isa::Pipe;

constexpr auto kMessage = isa::CrossCoreMode::Mailbox;
/// The ids of the signals from a vector core. Those to it are the indices of the objects.
enum SignalId : uint8_t { kRequestSent, kReadsDone };
constexpr size_t kRequestsInFlight = 64;

void block_until(FunctionRef<bool()> is_ready, FunctionRef<std::string()> reason, Here here) {
  if (!is_ready()) kernel_state().core.waiter->wait_until(is_ready, Code("flag-deadlock").name(), reason, here);
}

void wake_others() { kernel_state().core.waiter->has_published(); }

bool is_in_tile_loop(const Request& request) {
  const Job::Action action = request.job.action;
  return request.kind == Request::Kind::Job && (action == Job::Action::Compute || action == Job::Action::Store);
}

/// The kernel's queue on the vector core has no flags for the cube's pipes, so the copy is ordered with all around it.
void run_copy(const Request& request) {
  const Here here = request.job.here;
  order_pipes(Pipe::Mte1, Pipe::Mte2, here);
  pipe_barrier(Pipe::Mte2, here);
  request.copy.visit([&]<class Copy>(const Copy& copy) {
    if constexpr (kIsOneOf<Copy, isa::Copy, isa::CopyPad, isa::CopyNdToNz>) issue(copy, here);
  });
  order_pipes(Pipe::Mte2, Pipe::Mte1, here);
}

}  // namespace

bool is_joint(const MatmulTraits& traits, int64_t vector_cores) {
  return traits.a.is_shared && traits.b.is_shared && vector_cores == 2;
}

// The vector cores

Mailbox::Client& Mailbox::client() { return clients_[identity().sub_block]; }

void Mailbox::post(const Request& request, Pipe after, std::optional<Pipe> reader, Here here) {
  std::deque<Request>& requests = client().requests;
  if (request.kind != Request::Kind::Quit) {
    block_until([&] { return requests.size() < kRequestsInFlight; },
                [] { return std::string("waits for the cube core to take its requests to Matmul"); }, here);
    if (reader) issue(isa::CrossCoreSet{kMessage, *reader, kReadsDone}, here);
    issue(isa::CrossCoreSet{kMessage, after, kRequestSent}, here);
  }
  requests.emplace_back(request).follows_reads = reader.has_value();
  wake_others();
}

void Mailbox::await_answer(int object, Pipe held, const char* call, Here here) {
  int64_t& answers = client().answers[object];
  block_until([&] { return answers > 0; }, [&] { return cat("waits in ", call, " for the cube core"); }, here);
  --answers;
  issue(isa::CrossCoreWait{kMessage, held, object}, here);
  wake_others();
}

// The cube core

bool Mailbox::is_product(const Request& request) const {
  return request.kind == Request::Kind::Job && request.job.action != Job::Action::End;
}

bool Mailbox::takes_turns(const Request& request) const {
  if (!is_product(request) || is_in_tile_loop(request) || request.job.reports_parts || client_count_ == 1) return false;
  return objects_[request.object]->a.is_shared != objects_[request.object]->b.is_shared;
}

int Mailbox::choose() const {
  for (const int from : {1 - last_served_, last_served_}) {
    const Client& asker = clients_[from];
    if (asker.has_quit || asker.requests.empty() || only_client_ == 1 - from) continue;
    const Request& request = asker.requests.front();
    if (takes_turns(request) && turns_[request.object] != from) continue;
    if (!is_product(request) || !is_joint(*objects_[request.object], client_count_)) return from;
    const Client& partner = clients_[1];
    if (from == 0 && !partner.has_quit && !partner.requests.empty() && is_product(partner.requests.front())) return 0;
  }
  return -1;
}

std::string Mailbox::describe_wait() const {
  for (int from = 0; from < client_count_; ++from) {
    const Client& asker = clients_[from];
    if (asker.has_quit || asker.requests.empty()) continue;
    const char* call = asker.requests.front().job.call;
    if (only_client_ == 1 - from)
      return cat("serves only its vector core ", 1 - from, " until that has left its loop of Iterate and called End");
    return cat("cannot take the ", call, " of its vector core ", from,
               " without one of the other: ", "with ibShare both must call it equally often");
  }
  for (int from = 0; from < client_count_; ++from) {
    if (clients_[from].sessions >= sessions_) continue;
    return cat("serves Matmul until its vector core ", from, " has passed REGIST_MATMUL_OBJ and left that scope, but ",
               "that core never gets there: an idle core must return after the macro, and not before it");
  }
  return "serves Matmul, and waits for a request";
}

Request Mailbox::take(int from, Here here) {
  Request request = clients_[from].requests.front();
  clients_[from].requests.pop_front();
  wake_others();
  if (request.kind == Request::Kind::Quit) return request;
  const int64_t ids = from * isa::kCrossCoreIds;
  issue(isa::CrossCoreWait{kMessage, Pipe::S, ids + kRequestSent}, here);
  if (request.follows_reads) issue(isa::CrossCoreWait{kMessage, Pipe::S, ids + kReadsDone}, here);
  return request;
}

void Mailbox::answer(int to, int object, Pipe after, Here here) {
  issue(isa::CrossCoreSet{kMessage, after, to * isa::kCrossCoreIds + object}, here);
  ++clients_[to].answers[object];
}

Request Mailbox::take_partner(Job& job) {
  Request partner = take(1, job.here);
  if (job.output.place.address.memory != Memory::UB) return partner;
  job.output.other_half = partner.job.output.place.address;
  job.output.other_half->sub_block = 1;
  return partner;
}

void Mailbox::run_job(int from, Request& request, Executor& executor) {
  const MatmulTraits& traits = *objects_[request.object];
  Job& job = request.job;
  const bool is_for_both = is_product(request) && is_joint(traits, client_count_);
  const bool answers_partner = is_for_both && take_partner(job).wants_answer;
  if (takes_turns(request)) {
    // The second core's product finds the shared operand in L1, if it is the same one.
    Source& own = traits.a.is_shared ? job.settings.a : job.settings.b;
    const Source& first = traits.a.is_shared ? first_turn_.a : first_turn_.b;
    if (from == 1 && own.place.pointer != nullptr && own.place.pointer == first.place.pointer &&
        own.is_transposed == first.is_transposed)
      own.version = first.version;
    first_turn_ = job.settings;
    turns_[request.object] = 1 - from;
  }
  modes().hf32 = job.settings.hf32;
  modes().hf32_ties_away = job.settings.hf32_ties_away;
  executor.run(traits, job, [&](int64_t part, bool is_last) {
    const bool is_reported = job.action == Job::Action::Batch || part < kTilesReportedSingly || is_last;
    if (!job.reports_parts || !is_reported) return;
    answer(from, request.object, Pipe::Fix, job.here);
    if (is_for_both) answer(1, request.object, Pipe::Fix, job.here);
  });
  modes().hf32 = false;
  if (job.action == Job::Action::All && !takes_turns(request)) executor.forget();
  if (request.wants_answer) answer(from, request.object, Pipe::Fix, job.here);
  if (answers_partner) answer(1, request.object, Pipe::Fix, job.here);
  if (is_in_tile_loop(request) && !is_for_both) only_client_ = from;
}

void Mailbox::serve(std::span<const MatmulTraits* const> objects, Executor& executor, Here here) {
  objects_ = objects;
  client_count_ = static_cast<int>(identity().vectors_per_block);
  ++sessions_;
  clients_[0].has_quit = false;
  clients_[1].has_quit = client_count_ == 1;
  std::ranges::fill(turns_, 0);
  while (!clients_[0].has_quit || !clients_[1].has_quit) {
    block_until([&] { return choose() >= 0; }, [&] { return describe_wait(); }, here);
    const int from = last_served_ = choose();
    Request request = take(from, here);
    only_client_ = -1;
    if (request.kind == Request::Kind::Job) run_job(from, request, executor);
    if (request.kind == Request::Kind::Copy) run_copy(request);
    if (request.kind == Request::Kind::Drain) {
      order_pipes(Pipe::Mte2, Pipe::Mte1, here);
      answer(from, kDrained, Pipe::Mte1, here);
    }
    clients_[from].has_quit = request.kind == Request::Kind::Quit;
  }
}

void Mailbox::run_on_request(const MatmulTraits& traits, Job& job, Executor& executor) {
  const int64_t count = identity().vectors_per_block;
  const auto has_asked = [&](int from) { return from >= count || !clients_[from].requests.empty(); };
  block_until([&] { return has_asked(0) && has_asked(1); },
              [&] { return cat("waits for the IterateAll of its vector core ", has_asked(0) ? 1 : 0); }, job.here);
  const Request first = take(0, job.here);
  if (job.output.place.address.memory == Memory::UB) job.output.place = first.job.output.place;
  const bool answers_second = count == 2 && take_partner(job).wants_answer;
  executor.run(traits, job, [](int64_t, bool) {});
  if (first.wants_answer) answer(0, first.object, Pipe::Fix, job.here);
  if (answers_second) answer(1, first.object, Pipe::Fix, job.here);
}

}  // namespace ascsim::ascendc::cube
