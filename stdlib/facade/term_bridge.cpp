#include "stdlib/facade/term_bridge.hpp"

#include <optional>

#include "engine/term/number.hpp"
#include "entail/answers.hpp"
#include "parser/source/utf8.hpp"
#include "stdlib/loader/allowance.hpp"

namespace entail {
namespace {

// What a node of a Term takes, roughly, beside its text.
constexpr std::size_t node_bytes = 128;

const std::string& checked(const std::string& text) {
  if (utf8::first_invalid(text)) throw Error("the text of a term must be UTF-8");
  return text;
}

}  // namespace

TermBridge::TermBridge(Machine& machine)
    : heap_(machine), bytes_left_(machine.service<Allowance>().bytes) {}

// Nodes do not share their text, so a small term that repeats a long atom can take much.
std::string TermBridge::copy_for_node(std::string_view text) {
  if (text.size() + node_bytes > bytes_left_) throw GaveUp(GaveUp::Reason::memory);
  bytes_left_ -= text.size() + node_bytes;
  return std::string(text);
}

void TermBridge::name(const NamedCell& variable) {
  variables_.push_back(variable);
  cells_by_name_.emplace(variable.name, variable.cell);
  const Cell value = deref(variable.cell);
  if (value.is_variable()) names_by_cell_.emplace(value.address(), variable.name);
}

std::string TermBridge::unused_name() {
  std::string name;
  do {
    name = "_G" + std::to_string(++names_made_);
  } while (cells_by_name_.contains(name));
  return name;
}

Cell TermBridge::leaf_cell(const Term& term) {
  switch (term.kind()) {
    case Term::Kind::variable:
      if (term.name() == "_") return heap_.new_variable();
      if (!cells_by_name_.contains(term.name())) name({term.name(), heap_.new_variable()});
      return cells_by_name_.at(term.name());
    case Term::Kind::integer: {
      if (term.fits_64_bits()) return heap_.make_integer(term.to_integer());
      const std::string digits = term.digits();
      const bool negative = digits.starts_with('-');
      return parse_integer(heap_, std::string_view(digits).substr(negative), 10, negative);
    }
    case Term::Kind::real: return heap_.make_float(term.to_double());
    case Term::Kind::string: return heap_.make_string(checked(term.text()));
    default: return heap_.make_atom(checked(term.name()));
  }
}

Cell TermBridge::to_cell(const Term& term) {
  if (term.arguments().empty()) return leaf_cell(term);
  Cell root;
  boost::unordered_flat_map<const Term*, Cell> built;  // by the address of the arguments
  std::vector<std::pair<const Term*, Cell*>> holes{{&term, &root}};
  while (!holes.empty()) {
    const auto [next, hole] = holes.back();
    holes.pop_back();
    const std::span<const Term> arguments = next->arguments();
    if (arguments.empty()) {
      *hole = leaf_cell(*next);
      continue;
    }
    const auto [entry, is_new] = built.try_emplace(arguments.data());
    if (is_new) {
      entry->second = heap_.make_general({heap_.intern(checked(next->name())), arguments.size()});
      for (std::size_t i = arguments.size(); i-- > 0;) {
        holes.emplace_back(&arguments[i], &entry->second.arguments()[i]);
      }
    }
    *hole = entry->second;
  }
  return root;
}

Term TermBridge::leaf_term(Cell cell) {
  if (cell.is_atom()) return copy_for_node(heap_.text(cell.atom()));
  if (cell.is_small()) return cell.small_value();
  if (cell.is_float()) return cell.float_value();
  if (cell.is_string()) return Term::string(copy_for_node(cell.string_text()));
  if (cell.is_big()) {
    std::string digits;
    append_integer(digits, cell);
    return Term::big_integer(copy_for_node(digits));
  }
  if (!names_by_cell_.contains(cell.address())) name({unused_name(), cell});
  return Term::variable(names_by_cell_.at(cell.address()));
}

Term TermBridge::to_term(Cell cell) {
  cell = deref(cell);
  if (!cell.is_compound()) return leaf_term(cell);

  struct Unfinished {
    Cell compound;
    std::vector<Term> arguments;
  };
  // An entry is empty while its compound is unfinished. Meeting it then closes a cycle, and the
  // entry becomes the variable that stands for the compound.
  boost::unordered_flat_map<std::uint64_t, std::optional<Term>> seen{{cell.bits(), std::nullopt}};
  std::vector<Unfinished> path{{cell, {}}};
  std::vector<Term> equations;
  while (true) {
    auto& [compound, arguments] = path.back();
    if (arguments.size() < compound.arguments().size()) {
      const Cell next = compound.argument(arguments.size());
      if (!next.is_compound()) {
        arguments.push_back(leaf_term(next));
      } else if (const auto [entry, is_new] = seen.try_emplace(next.bits()); is_new) {
        path.push_back({next, {}});
      } else {
        if (!entry->second) entry->second = Term::variable(unused_name());
        arguments.push_back(*entry->second);
      }
      continue;
    }
    const Term finished =
        Term::compound(copy_for_node(heap_.text(compound.functor().name())), std::move(arguments));
    std::optional<Term>& result = seen.at(compound.bits());
    if (result) {
      equations.push_back(Term::compound("=", {*result, finished}));
    } else {
      result = finished;
    }
    path.pop_back();
    if (path.empty()) {
      return equations.empty() ? finished : Term::compound("@", {*result, Term::list(equations)});
    }
    path.back().arguments.push_back(*result);
  }
}

}  // namespace entail
