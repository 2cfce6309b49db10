#include "stdlib/loader/embedded.hpp"

#include <algorithm>
#include <array>

namespace entail {
namespace {

struct Alias {
  std::string_view name;
  std::string_view library;
};

// Libraries of other systems whose predicates are built in here, or live in another library.
constexpr std::string_view built_in = "system/built_in";
// clang-format off
constexpr auto aliases = std::to_array<Alias>({
    {"apply_macros", "apply"},
    {"backcomp", "legacy"},
    {"between", built_in},
    {"codesio", "charsio"},
    {"coroutines", built_in},
    {"dcgs", "dcg/sequences"},
    {"dialect", built_in},
    {"edinburgh", "legacy"},
    {"filesex", built_in},
    {"format", built_in},
    {"iso_ext", built_in},
    {"make", built_in},
    {"operators", built_in},
    {"pio", "pure_input"},
    {"prolog_code", "terms"},
    {"prolog_stack", built_in},
    {"quintus", "legacy"},
    {"read_util", "readutil"},
    {"shell", built_in},
    {"statistics", "timing"},
    {"streams", built_in},
    {"system", built_in},
    {"tables", built_in},
    {"tabling", built_in},
    {"thread", "system/one_thread"},
    {"varnumbers", "terms"},
    {"writef", "legacy"},
    {"yall", built_in},
});
// clang-format on

const Library* library_named(std::string_view name) {
  const std::span<const Library> libraries = embedded_libraries();
  const auto found = std::ranges::find(libraries, name, &Library::name);
  return found == libraries.end() ? nullptr : &*found;
}

}  // namespace

const Library* find_library(std::string_view name) {
  if (name.ends_with(".pl")) name.remove_suffix(3);
  if (const Library* library = library_named(name)) return library;
  const auto* alias = std::ranges::find(aliases, name, &Alias::name);
  return alias == aliases.end() ? nullptr : library_named(alias->library);
}

const Library* library_defining(std::string_view name, std::uint32_t arity) {
  for (const LibraryExport& entry : autoload_index()) {
    if (entry.arity == arity && entry.name == name) return &embedded_libraries()[entry.library];
  }
  return nullptr;
}

}  // namespace entail
