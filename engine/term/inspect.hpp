// Questions about terms. All of them end on cyclic terms and use no C++ recursion.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/term/heap.hpp"

namespace entail {

// The standard order: Var < Number < String < Atom < Compound. Negative, zero or positive.
int compare_terms(const Heap& heap, Cell left, Cell right);
bool identical(const Heap& heap, Cell left, Cell right);

bool is_ground(Cell term);
bool is_acyclic(Cell term);
bool occurs_in(Cell variable, Cell term);

// The distinct unbound variables, depth first and left to right.
std::vector<Cell> variables_of(Cell term);
// Those of them that occur once.
std::vector<Cell> singletons_of(Heap& heap, Cell term);
// The attributed variables, including those reached through attributes.
std::vector<Cell> attributed_variables_of(Cell term);

// True if the terms are equal up to renaming of variables, and so are their attributes.
bool is_variant(Heap& heap, Cell left, Cell right);

// `if_hooks_agree` means that the match binds an attributed variable.
enum class Subsumption : std::uint8_t { no, yes, if_hooks_agree };
Subsumption subsumes(Heap& heap, Cell general, Cell specific);

}  // namespace entail
