#include "stdlib/builtins/builtins.hpp"

// One subject a line, in alphabetical order.
// clang-format off
#define ENTAIL_SUBJECTS(X) \
  X(declarations) \
  X(files) \
  X(flags) \
  X(fol) \
  X(character_types) \
  X(text_conversion) \
  X(text_joining) \
  X(text_parts) \
  X(format) \
  X(forward) \
  X(grammars) \
  X(loading) \
  X(lookup) \
  X(messages) \
  X(reference) \
  X(reflection) \
  X(arithmetic) \
  X(clauses) \
  X(control) \
  X(lambda) \
  X(limits) \
  X(solutions) \
  X(sorting) \
  X(system) \
  X(tables) \
  X(tabling) \
  X(terms) \
  X(variables) \
  X(production) \
  X(proof_terms) \
  X(search) \
  X(profiler) \
  X(toplevel) \
  X(character_io) \
  X(operators) \
  X(streams) \
  X(term_io) \
  /* end */
// clang-format on

namespace entail {

#define ENTAIL_DECLARE(subject) void install_##subject(Machine& machine);
ENTAIL_SUBJECTS(ENTAIL_DECLARE)
#undef ENTAIL_DECLARE

void install_builtins([[maybe_unused]] Machine& machine) {
#define ENTAIL_INSTALL(subject) install_##subject(machine);
  ENTAIL_SUBJECTS(ENTAIL_INSTALL)
#undef ENTAIL_INSTALL
}

}  // namespace entail
