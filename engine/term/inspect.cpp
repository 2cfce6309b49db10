#include "engine/term/inspect.hpp"

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include "engine/term/number.hpp"
#include "engine/term/stored_term.hpp"
#include "engine/term/visit_guard.hpp"

namespace entail {
namespace {

// Calls `visit` on each occurrence of an unbound variable until it returns false.
template <typename Visit>
bool all_variables(Cell term, Visit visit) {
  VisitGuard guard;
  boost::container::small_vector<std::span<const Cell>, 16> pending;
  std::span<const Cell> rest(&term, 1);
  for (;;) {
    if (rest.empty()) {
      if (pending.empty()) return true;
      rest = pending.back();
      pending.pop_back();
    }
    const Cell next = deref(rest.front());
    rest = rest.subspan(1);
    if (next.is_variable()) {
      if (!visit(next)) return false;
    } else if (next.is_compound() && !guard.repeats(next)) {
      if (!rest.empty()) pending.push_back(rest);
      rest = next.arguments();
    }
  }
}

// Walks two terms in step while `order` returns 0; it must tell different functors apart.
template <typename Order>
int first_difference(Cell left, Cell right, bool skip_shared, Order order) {
  struct Rest {
    const Cell* left;
    const Cell* right;
    std::size_t count;
  };
  VisitGuard guard;
  boost::container::small_vector<Rest, 16> pending;
  Rest rest{&left, &right, 1};
  for (;;) {
    if (rest.count == 0) {
      if (pending.empty()) return 0;
      rest = pending.back();
      pending.pop_back();
    }
    const Cell a = deref(*rest.left++);
    const Cell b = deref(*rest.right++);
    --rest.count;
    if (skip_shared && a == b) continue;
    if (const int difference = order(a, b); difference != 0) return difference;
    if (a.is_compound() && !guard.repeats(a, b)) {
      if (rest.count != 0) pending.push_back(rest);
      rest = {a.arguments().data(), b.arguments().data(), a.arguments().size()};
    }
  }
}

enum class Rank : std::uint8_t { variable, number, string, atom, compound };

Rank rank_of(Cell term) {
  if (term.is_compound()) return Rank::compound;
  if (term.is_variable()) return Rank::variable;
  if (term.is_atom()) return Rank::atom;
  return term.is_string() ? Rank::string : Rank::number;
}

template <typename T>
int three_way(T left, T right) {
  return (left > right) - (left < right);
}

int order_numbers(const Heap& heap, Cell left, Cell right) {
  if (left.is_small() && right.is_small())
    return three_way(left.small_value(), right.small_value());
  const int floats_first = three_way(right.is_float(), left.is_float());
  if (heap.iso && floats_first != 0) return floats_first;
  if (is_nan(left) || is_nan(right)) return three_way(is_nan(right), is_nan(left));
  if (const int by_value = compare_numbers(left, right); by_value != 0) return by_value;
  if (floats_first != 0 || !left.is_float()) return floats_first;
  return three_way(right.address()[1].bits(), left.address()[1].bits());  // -0.0 before 0.0
}

inline int order_atoms(const Heap& heap, Atom left, Atom right) {
  const std::string_view a = heap.text(left);
  const std::string_view b = heap.text(right);
  // A NUL follows each text, so there is always a first byte.
  const int by_first_byte =
      static_cast<unsigned char>(*a.data()) - static_cast<unsigned char>(*b.data());
  return by_first_byte != 0 ? by_first_byte : a.compare(b);
}

// Orders two terms by all but their arguments.
int order_roots(const Heap& heap, Cell left, Cell right) {
  const Rank rank = rank_of(left);
  if (rank != rank_of(right)) return three_way(rank, rank_of(right));
  switch (rank) {
    case Rank::variable: return three_way(left.address(), right.address());
    case Rank::number: return order_numbers(heap, left, right);
    case Rank::atom: return order_atoms(heap, left.atom(), right.atom());
    case Rank::string: return left.string_text().compare(right.string_text());
    case Rank::compound: break;
  }
  if (left.functor() == right.functor()) return 0;
  const int by_arity = three_way(left.functor().arity(), right.functor().arity());
  if (by_arity != 0) return by_arity;
  return heap.text(heap.name_of(left)).compare(heap.text(heap.name_of(right)));
}

// Collects variables once each, by binding them to a constant until it is destroyed.
class VariableCollector {
 public:
  ~VariableCollector() {
    for (const Cell variable : found_) *variable.address() = variable;
  }
  void add_those_of(Cell term) {
    all_variables(term, [this](Cell variable) {
      found_.push_back(variable);
      *variable.address() = atom::nil;
      return true;
    });
  }
  [[nodiscard]] const std::vector<Cell>& found() const { return found_; }

 private:
  std::vector<Cell> found_;
};

}  // namespace

// Most comparisons are settled by constants near the root, which needs neither stack nor guard.
int compare_terms(const Heap& heap, Cell left, Cell right) {
  const auto order = [&](Cell a, Cell b) { return order_roots(heap, a, b); };
  const auto order_parts = [&](Cell a, Cell b) {
    if (a == b) return 0;
    if (a.is_small() && b.is_small()) return three_way(a.small_value(), b.small_value());
    if (a.is_atom() && b.is_atom()) return order_atoms(heap, a.atom(), b.atom());
    return a.is_compound() && b.is_compound() ? first_difference(a, b, true, order) : order(a, b);
  };
  left = deref(left);
  right = deref(right);
  if (left == right || !left.is_structure() || !right.is(left.functor()))
    return order_parts(left, right);
  const Cell* other = right.address();
  for (const Cell argument : left.arguments()) {
    if (const int difference = order_parts(deref(argument), deref(*++other)); difference != 0)
      return difference;
  }
  return 0;
}

bool identical(const Heap& heap, Cell left, Cell right) {
  left = deref(left);
  right = deref(right);
  if (left == right) return true;
  return left.tag() == right.tag() && left.is_pointer() && compare_terms(heap, left, right) == 0;
}

bool is_ground(Cell term) {
  return all_variables(term, [](Cell) { return false; });
}

bool occurs_in(Cell variable, Cell term) {
  return !all_variables(term, [variable](Cell other) { return other != variable; });
}

bool is_acyclic(Cell term) {
  // A walk that ends without repeating itself proves it cheaply.
  VisitGuard guard;
  std::vector<Cell> pending{term};
  bool repeated = false;
  while (!pending.empty() && !repeated) {
    const Cell next = deref(pending.back());
    pending.pop_back();
    if (!next.is_compound()) continue;
    repeated = guard.repeats(next);
    pending.insert(pending.end(), next.arguments().rbegin(), next.arguments().rend());
  }
  if (!repeated) return true;

  // Depth-first search; none() above a term on the stack says that it is being left.
  boost::unordered_flat_map<std::uint64_t, bool> on_path;
  pending.assign(1, term);
  while (!pending.empty()) {
    const Cell top = pending.back();
    pending.pop_back();
    if (top.is_none()) {
      on_path[pending.back().bits()] = false;
      pending.pop_back();
      continue;
    }
    const Cell next = deref(top);
    if (!next.is_compound()) continue;
    const auto [entry, fresh] = on_path.try_emplace(next.bits(), true);
    if (!fresh && entry->second) return false;
    if (!fresh) continue;
    pending.insert(pending.end(), {next, Cell::none()});
    pending.append_range(next.arguments());
  }
  return true;
}

std::vector<Cell> variables_of(Cell term) {
  VariableCollector collector;
  collector.add_those_of(term);
  return collector.found();
}

std::vector<Cell> singletons_of(Heap& heap, Cell term) {
  const std::vector<Cell> variables = variables_of(term);
  std::vector<std::size_t> occurrences(variables.size());
  FlatBuffer buffer;
  std::vector<Cell> roots = variables;
  roots.push_back(term);
  for (const Cell cell : buffer.assign(heap, roots).cells) {
    if (cell.is_variable()) ++occurrences[cell.bits() / sizeof(Cell)];
  }
  std::vector<Cell> singletons;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (occurrences[i] == 2) singletons.push_back(variables[i]);
  }
  return singletons;
}

std::vector<Cell> attributed_variables_of(Cell term) {
  VariableCollector collector;
  collector.add_those_of(term);
  std::vector<Cell> attributed;
  for (std::size_t i = 0; i < collector.found().size(); ++i) {
    const Cell variable = collector.found()[i];
    if (!variable.is_attributed()) continue;
    attributed.push_back(variable);
    collector.add_those_of(variable.attributes());
  }
  return attributed;
}

bool is_variant(Heap& heap, Cell left, Cell right) {
  boost::unordered_flat_map<std::uint64_t, std::uint64_t> forward;
  boost::unordered_flat_map<std::uint64_t, std::uint64_t> backward;
  boost::container::small_vector<std::pair<Cell, Cell>, 1> pending{{left, right}};
  const auto differ = [&](Cell a, Cell b) -> int {
    if (!a.is_variable() || !b.is_variable()) return order_roots(heap, a, b);
    if (a.tag() != b.tag()) return 1;
    const auto [partner, fresh] = forward.try_emplace(a.bits(), b.bits());
    if (fresh && a.is_attributed()) pending.emplace_back(a.attributes(), b.attributes());
    return partner->second != b.bits() ||
           backward.try_emplace(b.bits(), a.bits()).first->second != a.bits();
  };
  while (!pending.empty()) {
    const auto [a, b] = pending.back();
    pending.pop_back();
    if (first_difference(a, b, false, differ) != 0) return false;
  }
  return true;
}

Subsumption subsumes(Heap& heap, Cell general, Cell specific) {
  const std::size_t waiting = heap.wakeups.size();
  const std::vector<Cell> before = variables_of(specific);
  Heap::Trial trial(heap);
  bool holds = heap.unify(general, specific);
  if (holds) {
    VariableCollector still_distinct;
    for (const Cell variable : before) {
      holds = holds && deref(variable).is_variable();
      if (holds) still_distinct.add_those_of(variable);
    }
  }
  const bool woke = heap.wakeups.size() != waiting;
  trial.undo();
  if (!holds) return Subsumption::no;
  return woke ? Subsumption::if_hooks_agree : Subsumption::yes;
}

}  // namespace entail
