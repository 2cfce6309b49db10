#include "stdlib/loader/locate.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include "engine/term/inspect.hpp"
#include "stdlib/io/text.hpp"
#include "stdlib/loader/consult.hpp"

namespace entail {
namespace {

// The text of a name or of Dir/Name.
std::optional<std::string> path_text(Machine& m, Cell spec) {
  if (!is_acyclic(spec)) return std::nullopt;
  std::string rest;
  for (; spec.is(atom::slash, 2); spec = spec.argument(0)) {
    std::string segment = "/";
    if (!io::append_atomic(m, segment, spec.argument(1))) return std::nullopt;
    rest.insert(0, segment);
  }
  std::string path;
  if (!io::append_atomic(m, path, spec)) return std::nullopt;
  return path + rest;
}

// If there is none, errno says why.
std::optional<std::string> existing_file(const std::string& path) {
  errno = ENOENT;
  struct stat status{};
  if (path.contains('\0') || stat(path.c_str(), &status) != 0) return std::nullopt;
  errno = EISDIR;
  if (S_ISDIR(status.st_mode)) return std::nullopt;
  std::array<char, PATH_MAX> absolute;
  // A pipe has no real path.
  return realpath(path.c_str(), absolute.data()) == nullptr ? path : absolute.data();
}

std::optional<std::string> find_source(const std::string& path) {
  for (const char* ending : {".pl", "", ".pro", ".prolog"}) {
    if (auto found = existing_file(path + ending)) return found;
  }
  return std::nullopt;
}

std::optional<std::string> find_near_load(Machine& m, std::string path) {
  if (const char* home = std::getenv("HOME"); home != nullptr && path.starts_with("~/")) {
    path.replace(0, 1, home);
  }
  const Consult* consult = m.service<Loader>().current();
  if (consult != nullptr && !path.starts_with('/')) {
    const std::string_view loading = m.text(consult->source_name());
    if (loading.starts_with('/')) {
      if (auto found = find_source(std::string(directory_of(loading)) + "/" + path)) return found;
    }
  }
  return find_source(path);
}

}  // namespace

const Library* library_of(Machine& m, Cell spec) {
  if (!spec.is(m.intern("library"), 1)) return nullptr;
  const std::optional<std::string> name = path_text(m, spec.argument(0));
  return name ? find_library(*name) : nullptr;
}

std::string find_host_file(const std::string& path) {
  std::optional<std::string> found = existing_file(path);
  const int cause = errno;
  if (!found) found = find_source(path);
  if (!found) throw FileError("read", path, cause);
  if (access(found->c_str(), R_OK) != 0) throw FileError("read", path, errno);
  return *found;
}

std::optional<std::string> locate_source(Machine& m, Cell spec) {
  if (!is_ground(spec)) return instantiation_error(m);
  if (m.options().sandbox) {
    return permission_error(m, "load", "source_sink", spec, "a sandbox may load only libraries");
  }
  if (const std::optional<std::string> path = path_text(m, spec)) {
    if (auto found = find_near_load(m, *path)) return found;
  } else if (spec.is_structure() && spec.functor().arity() == 1) {
    const Cell candidate = m.new_variable();
    Query paths(m, m.database().system(), m.make_compound("$expand_alias", {spec, candidate}));
    for (Outcome next = paths.next(); next.kind() != Outcome::fail; next = paths.next()) {
      if (next.was_raised()) return raised;
      if (auto found = find_near_load(m, path_text(m, deref(candidate)).value_or(""))) return found;
    }
  } else {
    return domain_error(m, "source_sink", spec);
  }
  return existence_error(m, "source_sink", spec);
}

std::string_view directory_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return ".";
  return path.substr(0, slash == 0 ? 1 : slash);
}

std::string display_path(std::string_view path) {
  std::array<char, PATH_MAX> buffer;
  if (getcwd(buffer.data(), buffer.size()) != nullptr) {
    const std::string prefix = std::string(buffer.data()) + "/";
    if (path.starts_with(prefix)) path.remove_prefix(prefix.size());
  }
  return std::string(path);
}

}  // namespace entail
