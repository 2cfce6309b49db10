#include "stdlib/builtins/builtins.hpp"

// One subject a line, in alphabetical order.
// clang-format off
#define ENTAIL_SUBJECTS(X) \
  X(arithmetic) \
  X(character_io) \
  X(character_types) \
  X(clauses) \
  X(control) \
  X(declarations) \
  X(files) \
  X(flags) \
  X(fol) \
  X(format) \
  X(forward) \
  X(grammars) \
  X(lambda) \
  X(limits) \
  X(loading) \
  X(lookup) \
  X(messages) \
  X(operators) \
  X(production) \
  X(profiler) \
  X(proof_terms) \
  X(reference) \
  X(reflection) \
  X(search) \
  X(solutions) \
  X(sorting) \
  X(streams) \
  X(system) \
  X(tables) \
  X(tabling) \
  X(term_io) \
  X(terms) \
  X(text_conversion) \
  X(text_joining) \
  X(text_parts) \
  X(toplevel) \
  X(variables) \
  /* end */
// clang-format on

namespace entail {

#define ENTAIL_DECLARE(subject) void install_##subject(Machine& machine);
ENTAIL_SUBJECTS(ENTAIL_DECLARE)
#undef ENTAIL_DECLARE

void install_builtins(Machine& machine) {
#define ENTAIL_INSTALL(subject) install_##subject(machine);
  ENTAIL_SUBJECTS(ENTAIL_INSTALL)
#undef ENTAIL_INSTALL
}

}  // namespace entail
