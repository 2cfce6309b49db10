#include "engine/prover/unify/substitution.hpp"

namespace entail::prover {
namespace {

// Only a unifier whose instances are far beyond max_atom_size takes this long.
constexpr std::uint32_t max_unification_steps = 1U << 22;

}  // namespace

void Substitution::clear() {
  for (const std::uint32_t slot : bound_slots_) slots_[slot].binding = {};
  bound_slots_.clear();
  bound_variables_ = {};
  restart_numbering();
}

void Substitution::restart_numbering() {
  for (const std::uint32_t slot : imaged_slots_) slots_[slot].image = {};
  imaged_slots_.clear();
  variable_count_ = 0;
  overflowed_ = false;
}

bool Substitution::unify(Term left, Bank left_bank, Term right, Bank right_bank) {
  clear();
  steps_ = 0;
  pending_.clear();
  pending_.push_back({{left, left_bank}, {right, right_bank}});
  const bool unified = unify_pending();
  budget_.spend(2 + steps_);
  if (steps_ <= max_unification_steps) return unified;
  gave_up_ = true;
  return false;
}

inline Substitution::Banked Substitution::resolve(Banked term) const {
  while (term.term.is_variable()) {
    const Banked binding = slots_[slot_of(term)].binding;
    if (!binding.term) break;
    term = binding;
  }
  return term;
}

bool Substitution::unify_pending() {
  while (!pending_.empty() && ++steps_ <= max_unification_steps) {
    const Banked left = resolve(pending_.back().first);
    const Banked right = resolve(pending_.back().second);
    pending_.pop_back();
    if (left == right) continue;
    if (left.term.is_variable()) {
      if (!bind(left, right)) return false;
    } else if (right.term.is_variable()) {
      if (!bind(right, left)) return false;
    } else {
      const TermNode& first = terms_[left.term];
      const TermNode& second = terms_[right.term];
      if (first.symbol != second.symbol) return false;
      if ((first.variables | second.variables) == 0) {
        if (left.term != right.term) return false;
        continue;
      }
      for (std::uint32_t i = first.arity; i-- > 0;) {
        pending_.push_back({{first[i], left.bank}, {second[i], right.bank}});
      }
    }
  }
  return true;
}

bool Substitution::bind(Banked variable, Banked value) {
  if (!value.term.is_variable() && occurs(variable, value)) return false;
  slots_[slot_of(variable)].binding = value;
  bound_slots_.push_back(slot_of(variable));
  bound_variables_[static_cast<std::size_t>(variable.bank)] |= terms_.variables(variable.term);
  return true;
}

bool Substitution::occurs(Banked variable, Banked term) {
  // Only the variable itself and the bound variables can lead to it.
  std::array<std::uint32_t, 2> leads = bound_variables_;
  leads[static_cast<std::size_t>(variable.bank)] |= terms_.variables(variable.term);
  const auto may_lead = [&](Term part, Bank bank) {
    return (terms_.variables(part) & leads[static_cast<std::size_t>(bank)]) != 0;
  };
  if (!may_lead(term.term, term.bank)) return false;
  unsearched_.assign(1, term);
  while (!unsearched_.empty() && ++steps_ <= max_unification_steps) {
    const Banked next = resolve(unsearched_.back());
    unsearched_.pop_back();
    if (next == variable) return true;
    if (next.term.is_variable()) continue;
    for (const Term argument : terms_[next.term]) {
      if (may_lead(argument, next.bank)) unsearched_.push_back({argument, next.bank});
    }
  }
  return false;
}

Term Substitution::instance(Banked term, std::uint32_t depth) {
  if (term.term.is_variable()) {
    Slot& slot = slots_[slot_of(term)];
    if (slot.image) return slot.image;
    const Banked value = resolve(term);
    slot.image = value == term ? Term::variable(variable_count_++) : instance(value, depth + 1);
    imaged_slots_.push_back(slot_of(term));
    return slot.image;
  }
  if (terms_.is_ground(term.term)) return term.term;
  if (depth > max_atom_size) {
    overflowed_ = true;
    return term.term;
  }
  budget_.spend(3);
  const Term result = map_arguments(
      terms_, term.term, [&](Term argument) { return instance({argument, term.bank}, depth + 1); });
  overflowed_ |= terms_[result].size > max_atom_size;
  return result;
}

std::int64_t Substitution::instance_size(Term term, Bank bank, std::int64_t limit) const {
  const Banked value = resolve({term, bank});
  if (value.term.is_variable()) return 1;
  const TermNode& node = terms_[value.term];
  if ((node.variables & bound_variables_[static_cast<std::size_t>(value.bank)]) == 0)
    return node.size;
  budget_.spend();
  std::int64_t size = 1;
  for (const Term argument : node) {
    if (size > limit) break;
    size += instance_size(argument, value.bank, limit - size);
  }
  return size;
}

Literal Substitution::apply_replacing(Literal literal, Bank bank, Term origin, Term from, Term to) {
  Replacement replacement{origin, from, to};
  const Term atom = instance_replacing({literal.atom(), bank}, replacement);
  overflowed_ |= terms_[atom].size > max_atom_size;
  return {atom, literal.positive()};
}

Term Substitution::instance_replacing(Banked term, Replacement& replacement) {
  if (term.term == replacement.origin) {
    ++replacement.count;
    return replacement.to;
  }
  if (term.term.is_variable() || terms_.is_ground(term.term)) {
    const Term plain = instance(term, 0);
    if (overflowed_) return plain;
    const Term result = replace(terms_, plain, replacement.from, replacement.to);
    replacement.count += result != plain ? 1 : 0;
    return result;
  }
  budget_.spend(3);
  const std::uint32_t count_before = replacement.count;
  const Term result = map_arguments(terms_, term.term, [&](Term argument) {
    return instance_replacing({argument, term.bank}, replacement);
  });
  // A term that equals `from` only because of a replacement inside it is no occurrence.
  if (result != replacement.from || replacement.count != count_before) return result;
  ++replacement.count;
  return replacement.to;
}

}  // namespace entail::prover
