#include "engine/prover/index/code_tree.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace entail::prover {
namespace {

// These bound the depth of the search.
constexpr std::size_t max_path_length = 4096;
constexpr std::size_t max_clause_length = 256;

// Closing the gap in a wider node would make removal slow, so its empty children stay.
constexpr std::size_t max_pruned_width = 256;

// Subsumption is NP-complete, and failing to notice it costs only efficiency.
constexpr std::uint32_t max_search_steps = 30000;

// Shorter clauses rank higher, so that a minimum rank is a maximum length.
std::uint32_t rank_of_length(std::size_t length) {
  return std::numeric_limits<std::uint32_t>::max() - static_cast<std::uint32_t>(length);
}

}  // namespace

std::uint64_t symbol_mask(const TermStore& terms, Literal literal) {
  const TermNode& atom = terms[literal.atom()];
  const std::uint32_t head = index_of(atom.symbol) * 2 + (literal.positive() ? 0 : 1);
  return atom.symbols | std::uint64_t{1} << (32 + head % 31);
}

std::uint64_t symbol_mask(const TermStore& terms, std::span<const Literal> literals) {
  std::uint64_t mask = 0;
  for (const Literal literal : literals) mask |= symbol_mask(terms, literal);
  return mask;
}

CodeTree::CodeTree(const TermStore& terms, Budget& budget)
    : terms_(terms), budget_(budget), nodes_(1), stored_(1) {}

CodeTree::Entry CodeTree::insert(Term pattern, Value value, std::uint32_t rank) {
  spelling_.clear();
  spelled_variables_.clear();
  spell(pattern);
  return insert_spelling(value, terms_.symbols(pattern), rank);
}

CodeTree::Entry CodeTree::insert(std::span<const Literal> pattern, Value value) {
  if (pattern.size() > max_clause_length) return Entry::none;
  spelling_.clear();
  spelled_variables_.clear();
  unspelled_.assign(pattern.begin(), pattern.end());
  std::uint32_t seen = 0;
  // The literal that is hardest to match goes first. Ties fall alike, so that paths are shared.
  const auto difficulty = [&](Literal literal) {
    const TermNode& atom = terms_[literal.atom()];
    const int unbound = std::popcount(atom.variables & ~seen);
    const int either_way = atom.symbol == equality_symbol ? 1 : 0;
    return std::pair(static_cast<int>(atom.size) - unbound - either_way, head_key(literal));
  };
  while (!unspelled_.empty()) {
    budget_.spend(unspelled_.size());
    const auto next = std::ranges::max_element(unspelled_, {}, difficulty);
    const TermNode& atom = terms_[next->atom()];
    spelling_.push_back(head_key(*next));
    if (atom.symbol == equality_symbol && terms_.size(atom[1]) > terms_.size(atom[0])) {
      spell(atom[1]);
      spell(atom[0]);
    } else {
      for (const Term argument : atom) spell(argument);
    }
    seen |= atom.variables;
    unspelled_.erase(next);
  }
  return insert_spelling(value, symbol_mask(terms_, pattern), rank_of_length(pattern.size()));
}

void CodeTree::spell(Term term) {
  if (spelling_.size() > max_path_length) return;
  if (term.is_variable()) {
    const auto known = std::ranges::find(spelled_variables_, term);
    const bool first = known == spelled_variables_.end();
    spelling_.push_back(
        variable_key(static_cast<std::uint32_t>(known - spelled_variables_.begin()), first));
    if (first) spelled_variables_.push_back(term);
  } else if (terms_.is_ground(term)) {
    spelling_.push_back(term.bits());
  } else {
    spelling_.push_back(symbol_key(index_of(terms_.symbol(term))));
    for (const Term argument : terms_[term]) spell(argument);
  }
}

CodeTree::Entry CodeTree::insert_spelling(Value value, std::uint64_t required, std::uint32_t rank) {
  if (spelling_.size() > max_path_length) return Entry::none;
  budget_.spend(4 * spelling_.size());
  pending_.resize(std::max(pending_.size(), spelling_.size()));
  bindings_.resize(std::max(bindings_.size(), spelled_variables_.size()));

  NodeId id = NodeId::root;
  for (std::size_t depth = 0;; ++depth) {
    node(id).required &= required;
    node(id).rank = std::max(node(id).rank, rank);
    if (depth == spelling_.size()) break;
    id = child(id, spelling_[depth]);
  }
  if (free_entries_.empty()) {
    free_entries_.push_back(static_cast<Entry>(stored_.size()));
    stored_.emplace_back();
  }
  const Entry entry = free_entries_.back();
  free_entries_.pop_back();
  stored(entry) = {value, id, node(id).first};
  return node(id).first = entry;
}

CodeTree::NodeId CodeTree::child(NodeId parent, Key key) {
  if (free_nodes_.empty()) {
    free_nodes_.push_back(static_cast<NodeId>(nodes_.size()));
    nodes_.emplace_back();
  }
  Node& here = node(parent);
  const auto rigid = here.edges.begin() + here.variable_edges;
  const auto by_key = [](Edge edge, Key wanted) { return edge.key < wanted; };
  const auto place = is_variable_key(key) ? std::lower_bound(here.edges.begin(), rigid, key, by_key)
                                          : std::lower_bound(rigid, here.edges.end(), key, by_key);
  if (place != here.edges.end() && place->key == key) return place->child;

  const NodeId id = free_nodes_.back();
  free_nodes_.pop_back();
  here.edges.insert(place, {key, id});
  here.variable_edges += is_variable_key(key) ? 1 : 0;
  node(id).parent = parent;
  node(id).required = ~std::uint64_t{0};
  node(id).rank = 0;
  return id;
}

void CodeTree::remove(Entry entry) {
  if (entry == Entry::none) return;
  NodeId id = stored(entry).leaf;
  Entry* link = &node(id).first;
  while (*link != entry) link = &stored(*link).next;
  *link = stored(entry).next;
  free_entries_.push_back(entry);

  while (id != NodeId::root && node(id).first == Entry::none && node(id).edges.empty()) {
    Node& parent = node(node(id).parent);
    budget_.spend(3);
    if (parent.edges.size() > max_pruned_width) return;
    const auto edge = std::find_if(parent.edges.begin(), parent.edges.end(),
                                   [&](Edge candidate) { return candidate.child == id; });
    parent.variable_edges -= is_variable_key(edge->key) ? 1 : 0;
    parent.edges.erase(edge);
    free_nodes_.push_back(id);
    id = node(id).parent;
  }
}

// Called wherever a literal of the patterns ends, to choose a query literal for the next one.
class CodeTree::ClauseSearch {
 public:
  ClauseSearch(CodeTree& tree, std::span<const Literal> query, bool resolve)
      : tree_(tree), may_resolve_(resolve) {
    for (const Literal literal : query) {
      const std::uint64_t flipped = symbol_mask(tree.terms_, ~literal);
      literals_.push_back({&tree.terms_[literal.atom()], tree.head_key(literal), flipped});
      mask_ |= symbol_mask(tree.terms_, literal);
      flipped_mask_ |= flipped;
    }
    allow_symbols();
  }

  // True ends the search.
  bool operator()(const Node& here, Pending* spare) {
    if (here.first != Entry::none) {
      match_ = {tree_.stored(here.first).value, resolved_};
      may_resolve_ = false;
      return !resolved_;
    }
    tree_.steps_ += static_cast<std::uint32_t>(literals_.size() / 2);
    if (tree_.steps_ > max_search_steps) return true;
    for (std::uint32_t i = 0; i < literals_.size(); ++i) {
      if (literals_[i].used) continue;
      if (resolved_ && !may_resolve_) return false;
      const Edge* edge = rigid_edge(here, literals_[i].key);
      if (edge != nullptr && pair_with(literals_[i], edge->child, spare)) return true;
      if (!may_resolve_ || resolved_) continue;
      edge = rigid_edge(here, literals_[i].key ^ sign_bit);
      if (edge == nullptr) continue;
      resolved_ = i;
      allow_symbols();
      if (pair_with(literals_[i], edge->child, spare)) return true;
      resolved_.reset();
      allow_symbols();
    }
    return false;
  }

  [[nodiscard]] std::optional<ClauseMatch> match() const { return match_; }

 private:
  static constexpr Key sign_bit = 4;

  struct QueryLiteral {
    const TermNode* atom;
    Key key;
    std::uint64_t flipped_mask;
    bool used = false;
  };

  void allow_symbols() {
    const std::uint64_t flips = resolved_ ? literals_[*resolved_].flipped_mask : flipped_mask_;
    tree_.absent_ = ~(mask_ | (may_resolve_ ? flips : 0));
  }

  bool pair_with(QueryLiteral& literal, NodeId id, Pending* spare) {
    const TermNode& atom = *literal.atom;
    for (std::uint32_t i = 0; i < atom.arity; ++i) {
      spare[i] = {atom[i], i + 1 < atom.arity ? &spare[i + 1] : nullptr};
    }
    literal.used = true;
    bool done = tree_.walk(id, atom.arity > 0 ? spare : nullptr, spare + atom.arity, *this);
    if (!done && atom.symbol == equality_symbol) {
      std::swap(spare[0].term, spare[1].term);
      done = tree_.walk(id, spare, spare + 2, *this);
    }
    literal.used = false;
    return done;
  }

  CodeTree& tree_;
  boost::container::small_vector<QueryLiteral, 16> literals_;
  std::uint64_t mask_ = 0;
  std::uint64_t flipped_mask_ = 0;
  bool may_resolve_;
  std::optional<std::uint32_t> resolved_;
  std::optional<ClauseMatch> match_;
};

std::optional<CodeTree::ClauseMatch> CodeTree::find(std::span<const Literal> query,
                                                    std::uint32_t max_length, bool resolve) {
  min_rank_ = rank_of_length(std::min<std::size_t>(max_length, query.size()));
  steps_ = 0;
  ClauseSearch search(*this, query, resolve);
  walk(NodeId::root, nullptr, pending_.data(), search);
  budget_.spend(steps_ + query.size());
  return search.match();
}

}  // namespace entail::prover
