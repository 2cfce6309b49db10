#include "parser/prolog/syntax_error.hpp"

#include <cstddef>

namespace entail::prolog {
namespace {

struct Wording {
  std::string_view name;
  std::string_view words;
};

constexpr Wording wordings[] = {
#define ENTAIL_WORDING(name, words) {#name, words},
    ENTAIL_SYNTAX_FAULTS(ENTAIL_WORDING)
#undef ENTAIL_WORDING
};

}  // namespace

std::string_view name_of(Fault fault) { return wordings[static_cast<std::size_t>(fault)].name; }

std::string_view describe_fault(std::string_view name) {
  for (const Wording& wording : wordings) {
    if (wording.name == name) return wording.words;
  }
  return name;
}

}  // namespace entail::prolog
