#include "operator/host_library.h"

#include <dlfcn.h>

#include <mutex>

#include "base/process_wide.h"
#include "operator/call_error.h"
#include "operator/host_call.h"

namespace ascsim::op {
namespace {

/// What static initialisers leave. Constructors run later, when every file's globals are initialised.
struct Registrations {
  struct Definition {
    std::string type;
    ops::OpDef (*make)(const char*);
  };
  struct Config {
    std::string type, family;
    ops::OpAICoreConfig (*make)();
  };

  HostLibrary library;
  std::vector<Definition> definitions;
  std::vector<Config> configs;
};

thread_local Registrations* being_loaded = nullptr;

/// Host code that the user's own program links has no loader. What it registers is never read.
Registrations& registrations() {
  static auto* const unread = new Registrations;
  return being_loaded != nullptr ? *being_loaded : *unread;
}

struct LoadedLibraries {
  ForkSafeMutex mutex;
  /// A second `dlopen` runs no initialiser.
  std::map<std::string, Registrations> by_path;
};

void construct_definitions(Registrations& found) {
  auto& definitions = found.library.definitions;
  for (const Registrations::Definition& each : found.definitions) {
    if (definitions.contains(each.type)) continue;
    call_host(each.type, "definition", [&] {
      definitions.emplace(each.type, each.make(each.type.c_str()));
      return ge::GRAPH_SUCCESS;
    });
  }
  for (; !found.configs.empty(); found.configs.pop_back()) {
    const Registrations::Config& each = found.configs.back();
    if (!definitions.contains(each.type)) continue;
    call_host(each.type, "chip configuration", [&] {
      definitions.at(each.type).AICore().AddConfig(each.family.c_str(), each.make());
      return ge::GRAPH_SUCCESS;
    });
  }
}

}  // namespace

Functions& functions_of(const char* type) { return registrations().library.functions[type]; }

bool add_definition(ops::OpDef (*make)(const char* type), const char* type) {
  registrations().definitions.push_back({type, make});
  return true;
}

bool add_config(const char* type, const char* family, ops::OpAICoreConfig (*make)()) {
  registrations().configs.push_back({type, family, make});
  return true;
}

bool add_tiling_struct(const char* owner, const TilingLayout& layout) {
  registrations().library.tiling_structs.emplace(owner, layout);
  return true;
}

const HostLibrary& load_host_library(const std::string& path) {
  auto& loaded = process_wide<LoadedLibraries>();
  const std::scoped_lock lock(loaded.mutex);
  const auto [entry, is_new] = loaded.by_path.try_emplace(path);
  if (is_new) {
    being_loaded = &entry->second;
    const void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    being_loaded = nullptr;
    if (handle == nullptr) {
      loaded.by_path.erase(entry);
      throw CallError(CallError::Kind::Project, "the operator's host code cannot be loaded: ", dlerror());
    }
  }
  construct_definitions(entry->second);
  return entry->second.library;
}

}  // namespace ascsim::op
