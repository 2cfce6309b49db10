#include "stdlib/logic/axioms.hpp"

#include <ranges>

#include "engine/prover/clausify/clausifier.hpp"
#include "engine/prover/formula/names.hpp"
#include "engine/prover/formula/traversal.hpp"
#include "engine/prover/formula/variables.hpp"
#include "engine/term/inspect.hpp"
#include "parser/textbook/reader.hpp"
#include "stdlib/loader/host_file.hpp"
#include "stdlib/logic/input.hpp"
#include "stdlib/logic/prolog_terms.hpp"

namespace entail::logic {

using namespace prover;

namespace {

// One positive literal, no equality, and only the user's own symbols.
bool is_definite(const Theory& theory, const Literals& clause) {
  bool plain = true;
  for (const Literal literal : clause) {
    for_each_subterm(theory.terms, literal.atom(), [&](Term term) {
      if (term.is_variable()) return false;
      const SymbolId symbol = theory.terms.symbol(term);
      plain = plain && symbol != equality_symbol && !is_invented(theory.signature[symbol].origin);
      return plain;
    });
  }
  return plain && std::ranges::count_if(clause, &Literal::positive) == 1;
}

}  // namespace

std::vector<Cell> read_statements(Heap& heap, Cell cell, Role role, Theory& theory, Meter& meter) {
  if (cell.is_string()) {
    const std::size_t first = theory.statements.size();
    textbook::read_problem(Source("", std::string(cell.string_text())), theory, meter, role);
    const auto added = std::span(theory.statements).subspan(first);
    if (added.empty() || (is_goal(role) && added.size() > 1)) throw Error("expected one formula");
    if (std::ranges::any_of(added,
                            [&](const Statement& statement) { return statement.role != role; })) {
      throw Error("an axiom cannot be a question; leave out the ?-");
    }
    for (Statement& statement : added) {
      if (statement.name == unnamed(statement.line)) statement.name.clear();
    }
    return {};
  }
  if (!is_acyclic(cell)) throw type_error(heap, "acyclic_term", cell);
  TermReader reader(heap, theory, meter);
  const Formula formula = reader.formula(cell);
  const std::vector<Term> free = FreeVariables(theory, meter).of(formula);
  const Connective quantifier = is_goal(role) ? Connective::exists : Connective::forall;
  theory.add({.role = role, .formula = theory.formulas.quantify(quantifier, free, formula)});
  std::vector<Cell> variables;
  for (const Term variable : free) variables.push_back(reader.cell_of(variable));
  return variables;
}

std::size_t Axioms::extend(Budget& budget, const std::function<void(Meter&)>& read) {
  const std::size_t before = theory_.statements.size();
  // The stores keep what they were given, even if reading fails.
  const auto hold_growth = [this, bytes = theory_.bytes()] {
    machine_.hold_bytes(static_cast<std::ptrdiff_t>(theory_.bytes() - bytes));
  };
  Meter meter(theory_, budget);
  try {
    read(meter);
  } catch (...) {
    theory_.statements.resize(before);
    hold_growth();
    throw;
  }
  hold_growth();
  ++version_;
  return before;
}

void Axioms::erase_before(std::size_t end, const std::function<bool(const Statement&)>& stale) {
  std::vector<Statement>& statements = theory_.statements;
  const auto last = statements.begin() + static_cast<std::ptrdiff_t>(end);
  statements.erase(std::remove_if(statements.begin(), last, stale), last);
}

void Axioms::tell(const std::string& name, Cell formula, Budget& budget) {
  const std::size_t before = extend(budget, [&](Meter& meter) {
    read_statements(machine_, formula, Role::axiom, theory_, meter);
  });
  if (name.empty()) return;
  for (Statement& statement : std::span(theory_.statements).subspan(before)) statement.name = name;
  if (told_.insert(name).second) return;
  erase_before(before, [&](const Statement& statement) {
    return statement.file == 0 && statement.name == name;
  });
}

bool Axioms::forget(const std::string& name) {
  ++version_;
  return std::erase_if(theory_.statements,
                       [&](const Statement& statement) { return statement.name == name; }) > 0;
}

std::size_t Axioms::consult(const std::string& path, Module& module, Budget& budget) {
  const Source source = read_source(machine_, path);
  // Assuming a negated conjecture would make the whole knowledge base contradictory.
  const auto is_denial = [](const Statement& statement) {
    return statement.role == Role::negated_conjecture;
  };
  const auto first_new = static_cast<std::ptrdiff_t>(theory_.statements.size());
  Theory file;
  std::size_t goals = 0;
  const std::size_t before = extend(budget, [&](Meter& meter) {
    read_problem(source, theory_, meter);
    file = theory_;
    file.statements.erase(file.statements.begin(), file.statements.begin() + first_new);
    goals = std::erase_if(file.statements, [&](const Statement& statement) {
      return is_denial(statement) || is_goal(statement.role);
    });
    Meter file_meter(file, budget);
    clausify(file, file_meter);
  });

  const std::uint32_t owner = theory_.file_number(source.name());
  for (Statement& statement : std::span(theory_.statements).subspan(before))
    statement.owner = owner;
  erase_before(before, [&](const Statement& statement) { return statement.owner == owner; });
  std::erase_if(theory_.statements, is_denial);
  copy_definite_clauses(file, module, machine_.database().file_number(machine_.intern(path)));
  return goals;
}

void Axioms::copy_definite_clauses(const Theory& file, Module& module, std::uint16_t number) {
  Database& database = machine_.database();
  if (number == 0) return;  // there are too many files to tell the copies from other clauses
  if (!consulted_.insert(number).second) {
    for (Predicate* predicate : std::vector(module.predicates))
      database.erase_from(*predicate, number);
  }

  // Other files may add to these predicates, and those without clauses fail quietly.
  const auto declared = [&](SymbolId id) -> Predicate* {
    const Symbol& symbol = file.signature[id];
    if (symbol.arity > max_predicate_arity) return nullptr;
    const Functor functor(machine_.intern(given_name(symbol)), symbol.arity);
    const Predicate* const known = database.visible(module, functor);
    if (known != nullptr && &known->module != &module) return nullptr;  // a built-in or an import
    Predicate& predicate = database.predicate(module, functor);
    predicate.multifile = true;
    if (!predicate.defined) {
      predicate.defined = predicate.dynamic = true;
      database.changed(predicate);
    }
    return &predicate;
  };

  Budget unlimited;
  Meter meter(file, unlimited);
  for (const InputClause& clause : file.clauses) {
    const auto is_ours = [&](Literal literal) {
      return declared(file.terms.symbol(literal.atom())) != nullptr;
    };
    if (!is_definite(file, clause.literals) || !std::ranges::all_of(clause.literals, is_ours))
      continue;
    TermWriter writer(machine_, file, meter);
    const Literal head = *std::ranges::find_if(clause.literals, &Literal::positive);
    Cell body = atom::true_;
    for (const auto& literal : std::views::reverse(clause.literals)) {
      if (literal.positive()) continue;
      const Cell goal = writer.term(literal.atom());
      body = body == atom::true_ ? goal : machine_.make_compound(atom::comma, {goal, body});
    }
    const Origin origin{number, file.statements[clause.statement].line};
    if (!database.add(*declared(file.terms.symbol(head.atom())), writer.term(head.atom()), body,
                      origin))
      throw raised;
  }
}

}  // namespace entail::logic
