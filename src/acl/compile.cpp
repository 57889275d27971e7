// The calls that compile a kernel while the program runs. They hand its files to the command `ascsim-rtc`.

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <optional>
#include <sstream>
#include <system_error>
#include <utility>

#include "acl/acl_rt_compile.h"
#include "acl/call.h"
#include "base/source_text.h"

using namespace ascsim;
using namespace ascsim::acl;

namespace {

namespace fs = std::filesystem;

struct SourceFile {
  std::string name, text;
};

struct SourceProgram {
  std::vector<SourceFile> files;  ///< The source, and then its headers.
  std::vector<std::string> expressions, lowered_names;
  std::string log;
  std::optional<std::string> binary;
};

SourceProgram& program_of(aclrtcProg handle) {
  if (handle == nullptr) throw CallError(ACL_ERROR_RTC_INVALID_PROG, "is given no program");
  return *static_cast<SourceProgram*>(handle);
}

template <class T>
T* given(T* pointer, std::string_view name) {
  if (pointer == nullptr) throw CallError(ACL_ERROR_RTC_INVALID_INPUT, cat("is given a null pointer as `", name, '`'));
  return pointer;
}

const std::string& binary_of(aclrtcProg handle) {
  const std::optional<std::string>& binary = program_of(handle).binary;
  if (!binary) throw CallError(ACL_ERROR_RTC_INVALID_PROG, "is given a program that has not been compiled");
  return *binary;
}

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string pattern = fs::temp_directory_path() / "ascsim-rtc-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category(), pattern);
    path_ = pattern;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

/// The `#line` makes messages show the file's own name, and not the temporary one.
void write_source(const fs::path& path, const SourceFile& file) {
  fs::create_directories(path.parent_path());
  std::string_view text = file.text;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  // Debugging information gives the name as an absolute path.
  for (const std::string& name : {file.name, fs::absolute(file.name).string()})
    remember_source({intern(name), 1}, text);
  if (!(std::ofstream(path, std::ios::binary) << "#line 1 " << std::quoted(file.name) << '\n'
                                              << text << '\n'
                                              << std::flush)) {
    throw std::runtime_error(cat("cannot write ", path));
  }
}

std::string read_whole(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

/// Gives the command's exit status. Its standard error goes to `log`.
int run_command(std::vector<std::string> words, const fs::path& log) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw CallError(ACL_ERROR_RTC_FAILURE,
                    cat("cannot start `", words[0], "`: ", std::generic_category().message(error),
                        "; run the program under `ascsim run` or `ascsim env`"));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

void compile_program(SourceProgram& program, std::span<const char* const> options) {
  const TemporaryFolder folder;
  write_source(folder / "source.asc", program.files[0]);
  for (const SourceFile& header : std::span(program.files).subspan(1))
    write_source(folder / "include" / header.name, header);
  std::vector<std::string> words{"ascsim-rtc", folder / "source.asc", folder / "binary",
                                 cat(program.expressions.size())};
  for (size_t index = 0; index < program.expressions.size(); ++index) {
    words.push_back(program.lowered_names[index] + '=' + program.expressions[index]);
  }
  words.push_back("-I" + (folder / "include").string());
  for (const char* option : options) words.emplace_back(given(option, "options"));

  program.binary.reset();
  const int status = run_command(std::move(words), folder / "log");
  program.log = read_whole(folder / "log");
  if (status != 0 || !fs::exists(folder / "binary")) {
    throw CallError(status == 2 ? ACL_ERROR_RTC_INVALID_OPTION : ACL_ERROR_RTC_COMPILATION, "fails:\n" + program.log);
  }
  program.binary = read_whole(folder / "binary");
}

}  // namespace

aclError aclrtcCreateProg(aclrtcProg* program, const char* source, const char* name, int header_count,
                          const char** headers, const char** header_names) {
  return call(__func__, [&] {
    SourceProgram made{
        .files = {{name != nullptr && *name != '\0' ? name : "default_program", given(source, "source")}}};
    for (int index = 0; index < header_count; ++index) {
      made.files.push_back({given(given(header_names, "header_names")[index], "header_names"),
                            given(given(headers, "headers")[index], "headers")});
      const fs::path path = fs::path(made.files.back().name).lexically_normal();
      if (!path.has_filename() || path.is_absolute() || *path.begin() == "..") {
        throw CallError(ACL_ERROR_RTC_INVALID_INPUT,
                        cat("is given the header name ", path, ", which is no path below an include folder"));
      }
    }
    for (const SourceFile& file : made.files) {
      if (file.name.find_first_of("\r\n") != std::string::npos)
        throw CallError(ACL_ERROR_RTC_INVALID_INPUT, "is given a file name with a line break");
    }
    aclrtcProg& result = *given(program, "program");
    result = new SourceProgram(std::move(made));
  });
}

aclError aclrtcDestroyProg(aclrtcProg* program) {
  return call(__func__, [&] { delete &program_of(std::exchange(*given(program, "program"), nullptr)); });
}

aclError aclrtcAddNameExpr(aclrtcProg program, const char* expression) {
  return call(__func__, [&] {
    SourceProgram& self = program_of(program);
    if (self.binary)
      throw CallError(ACL_ERROR_RTC_NO_NAME_EXPR_AFTER_COMPILATION, "must come before aclrtcCompileProg");
    if (std::ranges::count(self.expressions, given(expression, "expression")) > 0) return;
    self.lowered_names.push_back(cat("ascsim_instance_", self.expressions.size()));
    self.expressions.emplace_back(expression);
  });
}

aclError aclrtcGetLoweredName(aclrtcProg program, const char* expression, const char** name) {
  return call(__func__, [&] {
    const SourceProgram& self = program_of(program);
    if (!self.binary)
      throw CallError(ACL_ERROR_RTC_NO_LOWERED_NAMES_BEFORE_COMPILATION, "must come after aclrtcCompileProg");
    const auto found = std::ranges::find(self.expressions, given(expression, "expression"));
    if (found == self.expressions.end()) {
      throw CallError(ACL_ERROR_RTC_NAME_EXPR_NOT_VALID,
                      cat("is given `", expression, "`, but aclrtcAddNameExpr was not"));
    }
    *given(name, "name") = self.lowered_names[found - self.expressions.begin()].c_str();
  });
}

aclError aclrtcCompileProg(aclrtcProg program, int option_count, const char** options) {
  return call(__func__, [&] {
    if (option_count > 0) given(options, "options");
    compile_program(program_of(program), {options, static_cast<size_t>(std::max(option_count, 0))});
  });
}

aclError aclrtcGetCompileLogSize(aclrtcProg program, size_t* bytes) {
  return call(__func__, [&] { *given(bytes, "bytes") = program_of(program).log.size() + 1; });
}

aclError aclrtcGetCompileLog(aclrtcProg program, char* log) {
  return call(__func__, [&] {
    const std::string& text = program_of(program).log;
    std::memcpy(given(log, "log"), text.c_str(), text.size() + 1);
  });
}

aclError aclrtcGetBinDataSize(aclrtcProg program, size_t* bytes) {
  return call(__func__, [&] { *given(bytes, "bytes") = binary_of(program).size(); });
}

aclError aclrtcGetBinData(aclrtcProg program, char* binary) {
  return call(__func__, [&] { std::ranges::copy(binary_of(program), given(binary, "binary")); });
}
