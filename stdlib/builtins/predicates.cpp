#include "stdlib/builtins/predicates.hpp"

#include <vector>

#include "engine/term/inspect.hpp"
#include "engine/term/unfolding.hpp"

namespace entail {

std::optional<Predicate*> predicate_of(Machine& m, Cell head) {
  Module* module = m.strip_module(head);
  if (module == nullptr) return raised;
  if (!head.is_callable()) return expected(m, "callable", head);
  return m.database().visible(*module, head.functor());
}

Outcome for_each_declared(Machine& m, Cell items,
                          const std::function<Outcome(const Declared&)>& visit) {
  if (!is_acyclic(items)) return type_error(m, "acyclic_term", items);
  if (unfolds_hugely(m, items))
    return resource_error(m, "memory", "written out in full, the declaration is too large");
  std::vector<Declared> pending{{m.context(), items, atom::nil}};
  while (!pending.empty()) {
    auto [outer, term, options] = pending.back();
    pending.pop_back();
    Module* module = m.strip_module(term, outer);
    if (module == nullptr) return raised;
    if (term.is_cons() || term.is(atom::comma, 2)) {
      pending.push_back({*module, term.argument(1), options});
      pending.push_back({*module, term.argument(0), options});
    } else if (term.is(m.intern("as"), 2)) {
      pending.push_back({*module, term.argument(0), term.argument(1)});
    } else if (term != atom::nil && visit({*module, term, options}).was_raised()) {
      return raised;
    }
  }
  return true;
}

}  // namespace entail
