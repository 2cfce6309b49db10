// Building blocks for the walks over terms that saturation makes.
//
// These walks recurse, which is much faster on the small terms that proofs are made of. That is
// safe because saturation keeps no atom of more than max_atom_size symbols, and runs under
// on_deep_stack(). It also keeps the sides of every equation sorted by handle, so that `s = t` and
// `t = s` are one atom.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "engine/prover/core/literal.hpp"

namespace entail::prover {

inline constexpr std::uint32_t max_atom_size = 16384;

inline Term make_equation(TermStore& terms, Term left, Term right) {
  if (right < left) std::swap(left, right);
  return terms.make(equality_symbol, {left, right});
}

// Room for the arguments of one application, on the stack unless there are many.
class ArgumentBuffer {
 public:
  explicit ArgumentBuffer(std::uint32_t arity) {
    if (arity > few_.size()) many_ = std::make_unique<Term[]>(arity);
  }
  Term* data() { return many_ ? many_.get() : few_.data(); }

 private:
  std::array<Term, 6> few_;
  std::unique_ptr<Term[]> many_;
};

// The application `term` with each argument replaced by its image, computed left to right.
template <class Image>
Term map_arguments(TermStore& terms, Term term, Image&& image) {
  const TermNode& node = terms[term];
  ArgumentBuffer buffer(node.arity);
  Term* const arguments = buffer.data();
  bool changed = false;
  for (std::uint32_t i = 0; i < node.arity; ++i) {
    arguments[i] = image(node[i]);
    changed |= arguments[i] != node[i];
  }
  if (!changed) return term;
  if (node.symbol == equality_symbol) return make_equation(terms, arguments[0], arguments[1]);
  return terms.make(node.symbol, std::span<const Term>(arguments, node.arity));
}

// Copies a term to another store, renaming its symbols and its variables.
template <class SymbolImage, class VariableImage>
Term translate(const TermStore& from, TermStore& to, Term term, SymbolImage& symbol_image,
               VariableImage& variable_image) {
  if (term.is_variable()) return variable_image(term);
  const TermNode& node = from[term];
  const SymbolId symbol = symbol_image(node.symbol);
  ArgumentBuffer buffer(node.arity);
  Term* const arguments = buffer.data();
  for (std::uint32_t i = 0; i < node.arity; ++i) {
    arguments[i] = translate(from, to, node[i], symbol_image, variable_image);
  }
  if (symbol == equality_symbol) return make_equation(to, arguments[0], arguments[1]);
  return to.make(symbol, std::span<const Term>(arguments, node.arity));
}

// Visits the applications in `term`, outermost first. `visit` says whether to go inside.
template <class Visit>
void for_each_application(const TermStore& terms, Term term, Visit&& visit) {
  if (term.is_variable() || !visit(term)) return;
  for (const Term argument : terms[term]) for_each_application(terms, argument, visit);
}

// Visits every occurrence of a variable in `term`.
template <class Visit>
void for_each_variable(const TermStore& terms, Term term, Visit&& visit) {
  if (term.is_variable()) {
    visit(term.variable_number());
  } else if (!terms.is_ground(term)) {
    for (const Term argument : terms[term]) for_each_variable(terms, argument, visit);
  }
}

inline std::uint32_t size_of(const TermStore& terms, std::span<const Literal> literals) {
  std::uint32_t total = 0;
  for (const Literal literal : literals)
    total = std::min(total + terms[literal.atom()].size, max_term_size);
  return total;
}

// True if `part` is `whole` or one of its subterms.
bool contains(const TermStore& terms, Term whole, Term part);

// `term` with every occurrence of the application `from` replaced by `to`.
Term replace(TermStore& terms, Term term, Term from, Term to);

// `pattern` with variable n replaced by bindings[n].
Term instantiate(TermStore& terms, Term pattern, const Term* bindings);

// Drops repeated literals and literals `t != t`. Returns false if the clause is a tautology.
bool tidy(const TermStore& terms, Literals& literals);

}  // namespace entail::prover
