#include "stdlib/io/arguments.hpp"

#include "engine/term/list.hpp"

namespace entail::io {

bool for_each_option(Heap& heap, Cell options, std::string_view domain,
                     const std::function<Verdict(std::string_view name, Cell value)>& visit) {
  const auto stop = [](Raised) { return false; };
  if (!need_list(heap, options)) return false;
  for (const Cell option : ListItems(options)) {
    if (option.is_variable()) return stop(instantiation_error(heap));
  }
  for (const Cell option : ListItems(options)) {
    Verdict verdict = Verdict::invalid;
    Cell value = option;
    if (option.is_structure() && option.functor().arity() == 1) {
      value = option.argument(0);
      verdict = visit(heap.text(option.functor().name()), value);
    } else if (!heap.iso && option.is(atom::equals, 2) && option.argument(0).is_atom()) {
      value = option.argument(1);
      verdict = visit(heap.text(option.argument(0).atom()), value);
    }
    if (verdict == Verdict::raised) return false;
    if (verdict == Verdict::invalid && value.is_variable()) return stop(instantiation_error(heap));
    if (verdict == Verdict::invalid || (verdict == Verdict::unknown && heap.iso)) {
      return stop(domain_error(heap, domain, option));
    }
  }
  return true;
}

Verdict read_flag(Cell value, bool& flag) {
  if (value != atom::true_ && value != atom::false_) return Verdict::invalid;
  flag = value == atom::true_;
  return Verdict::accepted;
}

std::string_view atom_text(const Heap& heap, Cell term) {
  return term.is_atom() ? heap.text(term.atom()) : std::string_view();
}

}  // namespace entail::io
