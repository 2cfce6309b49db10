// Files and directories.

#include <dirent.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "engine/term/list.hpp"
#include "parser/source/output_file.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/io/streams.hpp"
#include "stdlib/io/text.hpp"

namespace entail {
namespace {

std::optional<std::string> need_path(Machine& m, Cell term) {
  const std::optional<io::Text> text = io::need_text(m, term);
  if (!text) return raised;
  if (text->view().contains('\0')) return domain_error(m, "file_name", term);
  return text->string();
}

// Turns a function of a path, and of the other arguments, into a built-in.
template <Outcome (*Function)(Machine&, const std::string&, Args)>
Outcome on_path(Machine& m, Args args) {
  const std::optional<std::string> path = need_path(m, args[0]);
  return path ? Function(m, *path, args) : raised;
}

// '$replace_file'(+Path, +Encoding, +Text). If writing fails, the file keeps what it held.
Outcome replace_file(Machine& m, const std::string& path, Args args) {
  const std::optional<Atom> name = need_atom(m, args[1]);
  const std::optional<io::Text> text = name ? io::need_text(m, args[2]) : std::nullopt;
  if (!text) return raised;
  const std::optional<io::Encoding> encoding = io::encoding_named(m.text(*name));
  if (!encoding) return domain_error(m, "encoding", args[1]);
  std::string bytes;
  io::encode(*encoding, text->view(), bytes);
  try {
    write_file(path == "-" ? "./-" : path, bytes);
  } catch (const FileError& error) {
    return io::file_error(m, static_cast<int>(error.cause()), "write", "source_sink", args[0]);
  }
  return true;
}

// For a system call that gave `status`.
Outcome checked(Machine& m, int status, std::string_view action, std::string_view kind, Cell name) {
  return status == 0 ? Outcome(true) : io::file_error(m, errno, action, kind, name);
}

std::string_view without_final_slashes(std::string_view path) {
  while (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
  return path;
}

std::string parent_of(std::string_view path) {
  path = without_final_slashes(path);
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return ".";
  return std::string(without_final_slashes(path.substr(0, slash + 1)));
}

std::optional<std::string> current_directory(Machine& m) {
  std::array<char, PATH_MAX> buffer;
  if (getcwd(buffer.data(), buffer.size()) != nullptr) return buffer.data();
  return io::file_error(m, errno, "read", "directory", atom::dot);
}

//! exists_file(+Path) is semidet.
//! exists_directory(+Path) is semidet.
// Path names a regular file; a directory.
template <mode_t Kind>
Outcome exists(Machine&, const std::string& path, Args) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && (status.st_mode & S_IFMT) == Kind;
}

//! access_file(+Path, +Mode) is semidet.
// Mode is `exist`, `read`, `write`, `append`, `execute`, `search` or `none`. A file that does not
// exist is writable if its directory is.
Outcome access_file(Machine& m, const std::string& path, Args args) {
  if (!need_atom(m, args[1])) return raised;
  const std::string_view mode = m.text(args[1].atom());
  if (mode == "none") return true;
  if (mode == "exist") return access(path.c_str(), F_OK) == 0;
  if (mode == "read") return access(path.c_str(), R_OK) == 0;
  if (mode == "execute" || mode == "search") return access(path.c_str(), X_OK) == 0;
  if (mode != "write" && mode != "append") return domain_error(m, "io_mode", args[1]);
  return access((access(path.c_str(), F_OK) == 0 ? path : parent_of(path)).c_str(), W_OK) == 0;
}

//! size_file(+Path, -Bytes) is det.
//! time_file(+Path, -Stamp) is det.
// The size of a file; when it was last changed, as get_time/1 counts.
Outcome size_file(Machine& m, const std::string& path, Args args) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return io::file_error(m, errno, "size", "file", args[0]);
  return m.unify(args[1], m.make_integer(status.st_size));
}

Outcome time_file(Machine& m, const std::string& path, Args args) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return io::file_error(m, errno, "time", "file", args[0]);
  return m.unify(args[1], m.make_float(static_cast<double>(status.st_mtim.tv_sec) +
                                       static_cast<double>(status.st_mtim.tv_nsec) * 1e-9));
}

//! delete_file(+Path) is det.
//! rename_file(+Path, +New) is det.
//! make_directory(+Path) is det.
//! delete_directory(+Path) is det.
// Change the file system. Only an empty directory can be deleted.
Outcome delete_file(Machine& m, const std::string& path, Args args) {
  return checked(m, unlink(path.c_str()), "delete", "file", args[0]);
}

Outcome rename_file(Machine& m, const std::string& path, Args args) {
  const std::optional<std::string> target = need_path(m, args[1]);
  if (!target) return raised;
  return checked(m, std::rename(path.c_str(), target->c_str()), "rename", "file", args[0]);
}

Outcome make_directory(Machine& m, const std::string& path, Args args) {
  return checked(m, mkdir(path.c_str(), 0777), "create", "directory", args[0]);
}

Outcome delete_directory(Machine& m, const std::string& path, Args args) {
  return checked(m, rmdir(path.c_str()), "delete", "directory", args[0]);
}

//! directory_files(+Directory, -Names) is det.
// The entries of a directory, `.` and `..` included.
Outcome directory_files(Machine& m, const std::string& path, Args args) {
  struct Close {
    void operator()(DIR* directory) const { closedir(directory); }
  };
  const std::unique_ptr<DIR, Close> directory(opendir(path.c_str()));
  if (!directory) return io::file_error(m, errno, "read", "directory", args[0]);
  ListBuilder names(m);
  while (const dirent* entry = readdir(directory.get())) names.add(m.make_atom(entry->d_name));
  return m.unify(args[1], names.finish());
}

//! expand_file_name(+Pattern, -Paths) is det.
// The sorted paths that match a pattern with `*`, `?`, `[...]`, `{a,b}` and `~`. A name without
// wildcards stands for itself.
Outcome expand_file_name(Machine& m, const std::string& pattern, Args args) {
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, globfree);
  glob(pattern.c_str(), GLOB_BRACE | GLOB_TILDE | GLOB_NOMAGIC, nullptr, &found);
  ListBuilder paths(m);
  for (const char* path : std::span(found.gl_pathv, found.gl_pathc)) paths.add(m.make_atom(path));
  return m.unify(args[1], paths.finish());
}

//! working_directory(-Old, +New) is det.
// Gives the working directory of the process, with a final slash, and changes it to New.
Outcome working_directory(Machine& m, Args args) {
  const std::optional<std::string> old = current_directory(m);
  if (!old) return raised;
  if (!m.unify(args[0], m.make_atom(*old == "/" ? *old : *old + "/"))) return false;
  const std::optional<std::string> target = need_path(m, deref(args[1]));
  if (!target) return raised;
  return checked(m, chdir(target->c_str()), "chdir", "directory", args[1]);
}

//! absolute_file_name(+Path, -Absolute) is det.
// Puts the working directory before a relative path, and removes `.` and `..` steps.
Outcome absolute_file_name(Machine& m, Args args) {
  if (args[0].is_structure()) {
    return m.call(m.database().system(),
                  m.make_compound("absolute_file_name", {args[0], args[1], atom::nil}));
  }
  const std::optional<std::string> path = need_path(m, args[0]);
  if (!path) return raised;
  std::optional<std::string> result = path->starts_with('/') ? "/" : current_directory(m);
  if (!result) return raised;
  for (std::size_t start = 0; start < path->size();) {
    const std::size_t end = std::min(path->find('/', start), path->size());
    const std::string_view step = std::string_view(*path).substr(start, end - start);
    if (step == "..") {
      result = parent_of(*result);
    } else if (!step.empty() && step != ".") {
      result->append(*result == "/" ? "" : "/").append(step);
    }
    start = end + 1;
  }
  return m.unify(args[1], m.make_atom(*result));
}

//! file_directory_name(+Path, -Directory) is det.
//! file_base_name(+Path, -Name) is det.
// The parts of a path before and after its last slash.
Outcome file_directory_name(Machine& m, const std::string& path, Args args) {
  return m.unify(args[1], m.make_atom(parent_of(path)));
}

Outcome file_base_name(Machine& m, const std::string& path, Args args) {
  const std::string_view trimmed = without_final_slashes(path);
  const std::size_t start = trimmed == "/" ? 0 : trimmed.rfind('/') + 1;
  return m.unify(args[1], m.make_atom(trimmed.substr(start)));
}

//! file_name_extension(?Base, ?Extension, ?Name) is semidet.
// Splits a name at its last dot, or adds an extension that Base does not have yet.
Outcome file_name_extension(Machine& m, Args args) {
  const bool joins = args[2].is_variable();
  const std::optional<std::string> name = need_path(m, args[joins ? 0 : 2]);
  if (!name) return raised;
  if (args[1].is_variable() && !joins) {
    const std::size_t mark = name->find_last_of("./");
    const bool has_dot = mark != std::string::npos && (*name)[mark] == '.';
    return m.unify(args[0], m.make_atom(has_dot ? name->substr(0, mark) : *name)) &&
           m.unify(args[1], m.make_atom(has_dot ? name->substr(mark + 1) : ""));
  }
  std::optional<std::string> ending = need_path(m, args[1]);
  if (!ending) return raised;
  if (!ending->empty() && !ending->starts_with('.')) ending->insert(0, ".");
  const bool has_ending = name->ends_with(*ending);
  if (joins) return m.unify(args[2], m.make_atom(has_ending ? *name : *name + *ending));
  return has_ending &&
         m.unify(args[0], m.make_atom(name->substr(0, name->size() - ending->size())));
}

// Temporary names lie in a directory that only this user can enter, so nobody can take one first.
class TemporaryNames : public Service {
 public:
  explicit TemporaryNames(Machine&) {}
  ~TemporaryNames() override {
    for (const std::string& path : paths_) std::remove(path.c_str());
    if (!directory_.empty()) rmdir(directory_.c_str());
  }

  // Empty, with errno set, on failure.
  std::optional<std::string> make(std::string base) {
    if (directory_.empty()) {
      const char* root = std::getenv("TMPDIR");
      std::string pattern = std::string(root != nullptr && *root != 0 ? root : "/tmp");
      if (mkdtemp(pattern.append("/entail-XXXXXX").data()) == nullptr) return std::nullopt;
      directory_ = pattern;
    }
    std::ranges::replace(base, '/', '_');
    return paths_.emplace_back(directory_ + "/" + base + "_" + std::to_string(paths_.size()));
  }

 private:
  std::string directory_;
  std::vector<std::string> paths_;
};

//! tmp_file(+Base, -Path) is det.
// A fresh name for a temporary file, which is deleted when the engine ends.
Outcome tmp_file(Machine& m, const std::string& base, Args args) {
  const std::optional<std::string> path = m.service<TemporaryNames>().make(base);
  if (!path) return io::file_error(m, errno, "create", "temporary_file", args[0]);
  return m.unify(args[1], m.make_atom(*path));
}

constexpr auto rows = std::to_array<BuiltinRow>({
    {"exists_file", 1, on_path<exists<S_IFREG>>, Trait::host},
    {"exists_directory", 1, on_path<exists<S_IFDIR>>, Trait::host},
    {"access_file", 2, on_path<access_file>, Trait::host},
    {"size_file", 2, on_path<size_file>, Trait::host},
    {"time_file", 2, on_path<time_file>, Trait::host},
    {"delete_file", 1, on_path<delete_file>, Trait::host},
    {"rename_file", 2, on_path<rename_file>, Trait::host},
    {"$replace_file", 3, on_path<replace_file>, Trait::host},
    {"make_directory", 1, on_path<make_directory>, Trait::host},
    {"delete_directory", 1, on_path<delete_directory>, Trait::host},
    {"directory_files", 2, on_path<directory_files>, Trait::host},
    {"expand_file_name", 2, on_path<expand_file_name>, Trait::host},
    {"working_directory", 2, working_directory, Trait::host},
    {"absolute_file_name", 2, absolute_file_name, Trait::host},
    {"tmp_file", 2, on_path<tmp_file>, Trait::host},
    {"file_directory_name", 2, on_path<file_directory_name>},
    {"file_base_name", 2, on_path<file_base_name>},
    {"file_name_extension", 3, file_name_extension},
});

}  // namespace

void install_files(Machine& m) { m.database().define(rows); }

}  // namespace entail
