// Finds the stored terms, or clauses, that generalise a query.
//
// A perfect discrimination tree: a path spells a pattern in prefix order with its variables
// numbered by first occurrence, so reaching a leaf is a complete match. A ground subterm is one
// edge, compared by handle. A clause is the path of its literals, one after another, and the search
// may pair each with any literal of the query, as in the code trees of Voronkov.
//
// Each node knows which symbols all patterns below it need and the highest rank below it. Removal
// leaves both as they were, which only prunes less.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/prover/core/literal.hpp"
#include "engine/term/budget.hpp"

namespace entail::prover {

// Function symbols in the low half, and predicates with their signs in the high half. A clause
// has all the bits of any clause that subsumes it.
std::uint64_t symbol_mask(const TermStore& terms, Literal literal);
std::uint64_t symbol_mask(const TermStore& terms, std::span<const Literal> literals);

class CodeTree {
 public:
  // The caller's number for a pattern.
  using Value = std::uint32_t;

  // Where a pattern is stored. Patterns too long to be worth searching get `none`.
  enum class Entry : std::uint32_t { none };

  struct ClauseMatch {
    Value value;
    // The query literal that was matched with the opposite sign, if the pattern does not subsume.
    std::optional<std::uint32_t> resolved;
  };

  CodeTree(const TermStore& terms, Budget& budget);

  // One tree holds either terms or clauses.
  Entry insert(Term pattern, Value value, std::uint32_t rank);
  Entry insert(std::span<const Literal> pattern, Value value);
  void remove(Entry entry);

  // Offers the patterns that match `query` until `accept(value, bindings)` is true. It may skip
  // those of rank below `min_rank`. `accept` must not change the tree.
  template <class Accept>
  bool find(Term query, std::uint32_t min_rank, Accept&& accept);

  // A clause of at most `max_length` literals that subsumes `query` as a multiset or, failing
  // that and if `resolve` is set, does so with one sign flipped. Gives up on very hard cases.
  std::optional<ClauseMatch> find(std::span<const Literal> query, std::uint32_t max_length,
                                  bool resolve);

  [[nodiscard]] std::size_t bytes() const { return nodes_.size() * (sizeof(Node) + sizeof(Edge)); }

 private:
  enum class NodeId : std::uint32_t { root };

  // The low bits of a key tell a ground term (0), a symbol (01) and a variable (11) apart.
  using Key = std::uint32_t;
  static Key symbol_key(std::uint32_t symbol) { return symbol << 2 | 1; }
  static Key variable_key(std::uint32_t number, bool first) {
    return number << 3 | (first ? 4 : 0) | 3;
  }
  static bool is_variable_key(Key key) { return (key & 3) == 3; }
  [[nodiscard]] Key head_key(Literal literal) const {
    return symbol_key(index_of(terms_.symbol(literal.atom())) * 2 + (literal.positive() ? 0 : 1));
  }

  struct Edge {
    Key key;
    NodeId child;
  };
  struct Node {
    boost::container::small_vector<Edge, 1> edges;  // variables first; each group sorted by key
    std::uint64_t required = ~std::uint64_t{0};
    std::uint32_t rank = 0;
    std::uint32_t variable_edges = 0;
    NodeId parent{};
    Entry first = Entry::none;
  };
  struct Stored {
    Value value;
    NodeId leaf;
    Entry next;
  };
  // The query subterms still to be matched, as a list that backtracking leaves intact.
  struct Pending {
    Term term;
    const Pending* next;
  };
  class ClauseSearch;

  Node& node(NodeId id) { return nodes_[static_cast<std::uint32_t>(id)]; }
  Stored& stored(Entry entry) { return stored_[static_cast<std::uint32_t>(entry)]; }
  static const Edge* rigid_edge(const Node& node, Key key);
  void spell(Term term);
  Entry insert_spelling(Value value, std::uint64_t required, std::uint32_t rank);
  NodeId child(NodeId parent, Key key);
  template <class AtEnd>
  bool walk(NodeId id, const Pending* pending, Pending* spare, AtEnd& at_end);

  const TermStore& terms_;
  Budget& budget_;
  HugeVector<Node> nodes_;
  std::vector<NodeId> free_nodes_;
  std::vector<Stored> stored_;
  std::vector<Entry> free_entries_;

  std::vector<Key> spelling_;
  std::vector<Term> spelled_variables_;
  Literals unspelled_;

  std::vector<Pending> pending_;
  std::vector<Term> bindings_;
  std::uint64_t absent_ = 0;
  std::uint32_t min_rank_ = 0;
  std::uint32_t steps_ = 0;
};

inline const CodeTree::Edge* CodeTree::rigid_edge(const Node& node, Key key) {
  const Edge* low = node.edges.data() + node.variable_edges;
  std::size_t count = node.edges.size() - node.variable_edges;
  if (count == 0) return nullptr;
  while (count > 1) {
    const std::size_t half = count / 2;
    low += low[half].key <= key ? half : 0;
    count -= half;
  }
  return low->key == key ? low : nullptr;
}

// Follows every edge that fits, the last one without recursion.
template <class AtEnd>
bool CodeTree::walk(NodeId id, const Pending* pending, Pending* spare, AtEnd& at_end) {
  for (;;) {
    const Node& here = node(id);
    ++steps_;
    if ((here.required & absent_) != 0 || here.rank < min_rank_) return false;
    if (pending == nullptr) return at_end(here, spare);
    const Term term = pending->term;
    pending = pending->next;

    NodeId next = NodeId::root;
    const auto finish_previous = [&] {
      return next != NodeId::root && walk(next, pending, spare, at_end);
    };
    for (const Edge edge : std::span(here.edges.data(), here.variable_edges)) {
      Term& binding = bindings_[edge.key >> 3];
      if ((edge.key & 4) == 0 && binding != term) continue;
      if (finish_previous()) return true;
      binding = term;
      next = edge.child;
    }
    if (!term.is_variable() && here.edges.size() > here.variable_edges) {
      const TermNode& application = terms_[term];
      const Edge* edge = application.variables == 0 ? rigid_edge(here, term.bits()) : nullptr;
      if (edge != nullptr) {
        if (finish_previous()) return true;
        next = edge->child;
      }
      edge = application.arity > 0 ? rigid_edge(here, symbol_key(index_of(application.symbol)))
                                   : nullptr;
      if (edge != nullptr) {
        if (finish_previous()) return true;
        next = edge->child;
        for (std::uint32_t i = application.arity; i-- > 0;) {
          *spare = {application[i], pending};
          pending = spare++;
        }
      }
    }
    if (next == NodeId::root) return false;
    id = next;
  }
}

template <class Accept>
bool CodeTree::find(Term query, std::uint32_t min_rank, Accept&& accept) {
  absent_ = ~std::uint64_t{terms_.symbols(query)};
  min_rank_ = min_rank;
  steps_ = 0;
  const auto at_end = [&](const Node& leaf, Pending* /*spare*/) {
    for (Entry entry = leaf.first; entry != Entry::none; entry = stored(entry).next) {
      if (accept(stored(entry).value, static_cast<const Term*>(bindings_.data()))) return true;
    }
    return false;
  };
  const Pending start{query, nullptr};
  const bool found = walk(NodeId::root, &start, pending_.data(), at_end);
  budget_.spend(steps_);
  return found;
}

}  // namespace entail::prover
