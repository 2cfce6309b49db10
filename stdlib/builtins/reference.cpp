// The predicate reference, for help/1.

#include <array>

#include "stdlib/builtins/builtins.hpp"

namespace entail {
namespace {

constexpr char page[] =
#include "predicates.md.inc"
    ;

// '$reference_page'(-String)
Outcome reference_page(Machine& m, Args args) { return m.unify(args[0], m.make_string(page)); }

constexpr auto rows = std::to_array<BuiltinRow>({{"$reference_page", 1, reference_page}});

}  // namespace

void install_reference(Machine& m) { m.database().define(rows); }

}  // namespace entail
