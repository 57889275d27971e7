#include "operator/aclnn/package.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <system_error>

#include "base/process_wide.h"
#include "device/device.h"
#include "operator/call_error.h"

namespace ascsim::op {
namespace {

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

File temporary_file() {
  File file(std::tmpfile(), std::fclose);
  if (file == nullptr) throw std::runtime_error(cat("a temporary file cannot be made: ", std::strerror(errno)));
  return file;
}

/// The builder must not report to the tools that watch this process.
std::vector<char*> builder_environment() {
  constexpr std::string_view kDropped[] = {"ASCSIM_REPORT", "ASCSIM_CHECK", "ASCSIM_PROFILE", "ASCSIM_TRACE"};
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const auto starts_it = [&](std::string_view name) { return std::string_view(*variable).starts_with(name); };
    if (std::ranges::none_of(kDropped, starts_it)) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  return variables;
}

/// Returns the `count` fields of the builder's answer.
std::vector<std::string> ask_builder(const AscsimPackage& package, const std::vector<std::string>& request,
                                     size_t count) {
  const File input = temporary_file(), output = temporary_file();
  std::fputs(package.sources, input.get());
  if (std::fseek(input.get(), 0, SEEK_SET) != 0) throw std::system_error(errno, std::generic_category(), "fseek");
  std::vector<char*> words;
  for (const char* const* word = package.command; *word != nullptr; ++word) words.push_back(const_cast<char*>(*word));
  for (const std::string& word : request) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output.get()), STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, words[0], &actions, nullptr, words.data(), builder_environment().data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw CallError(CallError::Kind::Project, "the operator's library needs ", words[0],
                    ", which cannot be run: ", std::strerror(error), "\nhint: build the library again");
  }
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }

  if (std::fseek(output.get(), 0, SEEK_SET) != 0) throw std::system_error(errno, std::generic_category(), "fseek");
  std::vector<std::string> fields(1);
  for (int byte = 0; (byte = std::fgetc(output.get())) != EOF;) {
    if (byte == 0) {
      fields.emplace_back();
    } else {
      fields.back() += static_cast<char>(byte);
    }
  }
  if (fields.size() == 2 && fields[0] == "error") throw CallError(CallError::Kind::Project, fields[1]);
  if (fields.size() != count + 1 || fields[0] != "built") {
    throw CallError(CallError::Kind::Project, words[0], " ended without building the operator");
  }
  return {fields.begin() + 1, fields.end()};
}

struct BuiltCode {
  ForkSafeMutex mutex;
  std::map<std::tuple<const AscsimPackage*, const Chip*, std::string>, Operator> operators;
  std::map<std::pair<const Operator*, std::string>, KernelVariant> kernels;
};

/// No lock is held while `build` runs. The cache's own lock keeps two threads from compiling the same code.
template <class Key, class Code>
const Code& find_or_build(std::map<Key, Code>& known, const Key& key, const auto& build) {
  std::unique_lock lock(process_wide<BuiltCode>().mutex);
  if (const auto found = known.find(key); found != known.end()) return found->second;
  lock.unlock();
  Code code = build();
  lock.lock();
  return known.emplace(key, std::move(code)).first->second;
}

}  // namespace

const Operator& operator_in(const AscsimPackage& package, const std::string& type) {
  const Chip& chip = Device::instance().chip();
  return find_or_build(process_wide<BuiltCode>().operators, {&package, &chip, type}, [&] {
    return Operator(load_host_library(ask_builder(package, {type, std::string(chip.name)}, 1)[0]), type, chip);
  });
}

const KernelVariant& kernel_in(const AscsimPackage& package, const Operator& op, const Plan& plan) {
  const std::string variant = variant_name(plan.signature, plan.key);
  return find_or_build(process_wide<BuiltCode>().kernels, {&op, variant}, [&] {
    const std::vector<std::string> built =
        ask_builder(package, {op.type, std::string(op.platform.chip->name), variant}, 4);
    return KernelVariant(op, built[0], built[1], {std::stoi(built[2]), std::stoi(built[3])});
  });
}

}  // namespace ascsim::op
