// Clause selection: a decision tree that narrows the clauses down, by the functors of any bound
// arguments and by integer comparisons that start the bodies, to chains that are tried in turn.
// Each chain has its own copy of its clauses' code, which skips what the tree has established.

#include <algorithm>
#include <map>

#include "engine/backward/compiler/compile.hpp"
#include "engine/backward/compiler/generator.hpp"
#include "engine/backward/semantics.hpp"

namespace entail::compiler {
namespace {

// Past these, hash indexes on a table beat a decision tree.
constexpr std::size_t max_compiled_facts = 64;
constexpr std::size_t max_compiled_rules = 512;
constexpr std::size_t max_tree_depth = 4;

bool is_rule(const ClauseTable::Detail* detail) { return detail != nullptr && detail->is_rule; }

// Closures in dynamic clauses stay as they are, since their predicates could never be freed.
std::optional<Clause> lower_row(Machine& m, const Predicate& predicate, Position at,
                                Selection selection) {
  ClauseTable& table = *predicate.clauses;
  const std::span<const Cell> parts = table.load(m, at);
  if (!predicate.dynamic && is_rule(table.detail(at))) {
    std::vector<Functor> unknown;
    compile_closures(m, predicate.module, parts, table.origin(at), unknown);
  }
  std::optional<Clause> clause = lower(m, predicate.module, parts, table.origin(at));
  if (clause) analyse(*clause, selection);
  return clause;
}

// All boxes share a key, and a variable has none.
constexpr Cell box_key = Cell::from_bits(static_cast<std::uint64_t>(Tag::box));

Cell selection_key(Cell argument) {
  if (is_numbered(argument)) return Cell::none();
  if (argument.is_box()) return box_key;
  return argument.is_compound() ? Cell::header(argument.functor()) : argument;
}

// An integer constant, an argument, or an argument of an argument.
struct Operand {
  Cell constant = Cell::none();
  Slot argument = 0;
  std::optional<std::uint64_t> field;  // its distance from the tagged pointer

  bool operator==(const Operand&) const = default;
};

// The comparison that starts a clause's body.
struct Comparison {
  Operand left;
  Operand right;
  Orderings orderings;
};

Orderings mirrored(Orderings orderings) {
  const int bits = static_cast<int>(orderings);
  return static_cast<Orderings>((bits & 2) | (bits & 1) << 2 | (bits & 4) >> 2);
}

class Selector {
 public:
  Selector(Machine& machine, Assembler& out, std::vector<Clause> clauses, Label own_start)
      : m(machine),
        out_(out),
        clauses_(std::move(clauses)),
        own_start_(own_start),
        arity_(static_cast<Slot>(clauses_.front().arity)),
        spare_copies_(5 * clauses_.size() + 24) {}

  void run() {
    Candidates all(clauses_.size());
    for (std::size_t index = 0; index < all.size(); ++index)
      all[index].clause = static_cast<std::uint16_t>(index);
    select(all, {});
  }

 private:
  struct Candidate {
    std::uint16_t clause;
    bool first_test_holds = false;
  };
  using Candidates = std::vector<Candidate>;
  using Arguments = std::bitset<max_compiled_arity>;

  // The way from the root of the tree.
  struct Path {
    Arguments examined;
    Arguments matched;
    std::size_t depth = 0;
    bool bound = false;  // some argument was found to be bound
  };

  struct Bucket {
    Cell key;
    Candidates candidates;
  };

  [[nodiscard]] Cell key_of(Candidate candidate, Slot argument) const {
    return selection_key(clauses_[candidate.clause].head[argument]);
  }

  // Trying a few clauses that all commit costs no more than choosing between them.
  [[nodiscard]] bool is_cheap_to_try(const Candidates& candidates) const {
    return candidates.size() <= 3 &&
           std::all_of(candidates.begin(), candidates.end() - 1,
                       [&](Candidate c) { return clauses_[c.clause].guard_commits; });
  }

  void select(const Candidates& candidates, Path path) {
    if (candidates.size() > 1 && path.depth < max_tree_depth &&
        !(path.bound && is_cheap_to_try(candidates))) {
      ++path.depth;
      for (Slot argument = 0; argument < arity_; ++argument) {
        if (!path.examined[argument] && switch_on(argument, candidates, path)) return;
      }
      if (!is_cheap_to_try(candidates) && split_on_comparison(candidates, path)) return;
    }
    chain(candidates, path.matched);
  }

  [[nodiscard]] std::optional<Operand> operand_of(const Clause& clause, Cell term,
                                                  const Path& path) const {
    if (term.is_small()) return Operand{term};
    if (!is_numbered(term)) return std::nullopt;
    if (number_of(term) < arity_) return Operand{.argument = static_cast<Slot>(number_of(term))};
    for (Slot argument = 0; argument < arity_; ++argument) {
      const Cell pattern = clause.head[argument];
      for (const Cell& field : path.matched[argument] ? pattern.arguments() : std::span<Cell>()) {
        if (deref(field) != term) continue;
        return Operand{.argument = argument,
                       .field = Cell::reference(&field).bits() - pattern.bits()};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Comparison> comparison_of(Candidate candidate,
                                                        const Path& path) const {
    const Clause& clause = clauses_[candidate.clause];
    if (clause.head_goals >= clause.guard_goals) return std::nullopt;
    const Goal& first = clause.body[clause.head_goals];
    if (first.kind != GoalKind::number_test) return std::nullopt;
    const std::optional<Operand> left = operand_of(clause, first.arguments[0], path);
    const std::optional<Operand> right = operand_of(clause, first.arguments[1], path);
    if (!left || !right) return std::nullopt;
    return Comparison{*left, *right, first.orderings};
  }

  // The orderings of the two operands under which the clause can pass its first test, if it says.
  [[nodiscard]] std::optional<Orderings> orderings_for(Candidate candidate, const Comparison& asked,
                                                       const Path& path) const {
    const std::optional<Comparison> own = comparison_of(candidate, path);
    if (own && own->left == asked.left && own->right == asked.right) return own->orderings;
    if (own && own->left == asked.right && own->right == asked.left)
      return mirrored(own->orderings);
    return std::nullopt;
  }

  [[nodiscard]] bool excludes_value(Candidate candidate, Slot argument, Cell key) const {
    const std::optional<Comparison> own = comparison_of(candidate, {});
    if (!key.is_small() || !own || own->left != Operand{.argument = argument} ||
        own->right.constant.is_none()) {
      return false;
    }
    return !numbers_are(own->orderings, key, own->right.constant);
  }

  bool split_on_comparison(const Candidates& candidates, Path path) {
    const std::optional<Comparison> asked = comparison_of(candidates.front(), path);
    if (!asked || spare_copies_ < 2 * candidates.size()) return false;
    Candidates outcomes[2];
    const int holds = static_cast<int>(asked->orderings);
    for (const Candidate candidate : candidates) {
      const std::optional<Orderings> own = orderings_for(candidate, *asked, path);
      const int passes = static_cast<int>(own.value_or(Orderings::any));
      for (const int side : {0, 1}) {
        const int possible = side == 0 ? holds : static_cast<int>(Orderings::any) & ~holds;
        if ((passes & possible) == 0) continue;
        outcomes[side].push_back(
            {candidate.clause, candidate.first_test_holds || (own && (possible & ~passes) == 0)});
      }
    }
    if (outcomes[0].size() == candidates.size()) return false;
    spare_copies_ -= 2 * candidates.size();

    const Label other_types = out_.new_label();
    const Label does_not_hold = out_.new_label();
    const Slot left = load_integer(asked->left, arity_, other_types);
    const Slot right = load_integer(asked->right, static_cast<Slot>(arity_ + 1), other_types);
    out_.emit({.op = Op::compare,
               .a = left,
               .b = right,
               .c = static_cast<Slot>(holds),
               .fail = does_not_hold});
    path.bound = true;
    select(outcomes[0], path);
    out_.place(does_not_hold);
    select(outcomes[1], path);
    out_.place(other_types);
    chain(candidates, path.matched);
    return true;
  }

  Slot load_integer(const Operand& operand, Slot spare, Label otherwise) {
    if (!operand.constant.is_none()) {
      out_.emit({.op = Op::load_constant, .a = spare, .k = operand.constant.bits()});
      return spare;
    }
    Slot value = operand.argument;
    if (operand.field) {
      out_.emit({.op = Op::load_field, .a = spare, .b = value, .k = *operand.field});
      value = spare;
    }
    out_.emit(
        {Op::match_tag, value, value, static_cast<Slot>(Tag::integer), 0, otherwise, otherwise});
    return value;
  }

  bool switch_on(Slot argument, const Candidates& candidates, Path path) {
    std::map<std::int64_t, Candidates> by_key;
    Candidates unkeyed;
    for (const Candidate candidate : candidates) {
      const Cell key = key_of(candidate, argument);
      if (key.is_none()) {
        unkeyed.push_back(candidate);
      } else {
        by_key.try_emplace(static_cast<std::int64_t>(key.bits()));
      }
    }
    const std::size_t copies = candidates.size() + by_key.size() * unkeyed.size();
    if (by_key.size() + (unkeyed.empty() ? 0 : 1) < 2 || copies > spare_copies_) return false;
    spare_copies_ -= copies;
    for (const Candidate candidate : candidates) {
      const Cell key = key_of(candidate, argument);
      if (!key.is_none()) {
        by_key[static_cast<std::int64_t>(key.bits())].push_back(candidate);
        continue;
      }
      for (auto& [bits, bucket] : by_key) {
        if (!excludes_value(candidate, argument, Cell::from_bits(bits)))
          bucket.push_back(candidate);
      }
    }
    std::vector<Bucket> lists;
    std::vector<Bucket> structures;
    std::vector<Bucket> constants;
    std::vector<Bucket> boxes;
    for (auto& [bits, bucket] : by_key) {
      const Cell key = Cell::from_bits(bits);
      std::vector<Bucket>& group = key == Cell::header(list_functor) ? lists
                                   : key.tag() == Tag::header        ? structures
                                   : key == box_key                  ? boxes
                                                                     : constants;
      group.push_back({key, std::move(bucket)});
    }

    path.examined.set(argument);
    Path bound = path;
    bound.bound = true;
    Path matched = bound;
    matched.matched.set(argument);
    const Label unbound = out_.new_label();
    const Label no_key = out_.new_label();
    const auto for_tag = [&](Tag tag, auto then) {
      const Label other = out_.new_label();
      out_.emit({Op::match_tag, argument, argument, static_cast<Slot>(tag), 0, unbound, other});
      then();
      out_.place(other);
    };
    if (!lists.empty()) for_tag(Tag::list, [&] { select(lists[0].candidates, matched); });
    if (!structures.empty()) {
      for_tag(Tag::structure, [&] {
        out_.emit({.op = Op::load_field,
                   .a = arity_,
                   .b = argument,
                   .k = -std::uint64_t{static_cast<int>(Tag::structure)}});
        search(structures, arity_, matched, no_key);
      });
    }
    if (!boxes.empty()) for_tag(Tag::box, [&] { select(boxes[0].candidates, bound); });
    for (const Tag tag : {Tag::integer, Tag::atom}) {
      std::vector<Bucket> group;
      std::ranges::copy_if(constants, std::back_inserter(group),
                           [tag](const Bucket& b) { return b.key.tag() == tag; });
      if (!group.empty()) for_tag(tag, [&] { search(group, argument, matched, no_key); });
    }
    out_.place(no_key);
    select(unkeyed, bound);
    out_.place(unbound);
    select(candidates, path);
    return true;
  }

  // Binary search among the sorted keys for the word in `word`.
  void search(std::span<const Bucket> buckets, Slot word, const Path& path, Label absent) {
    const auto test = [&](Orderings orderings, Cell key, Label otherwise) {
      out_.emit({.op = Op::compare_constant,
                 .a = word,
                 .c = static_cast<Slot>(orderings),
                 .k = key.bits(),
                 .fail = otherwise});
    };
    if (buckets.size() > 4) {
      const Label upper = out_.new_label();
      test(Orderings::less, buckets[buckets.size() / 2].key, upper);
      search(buckets.first(buckets.size() / 2), word, path, absent);
      out_.place(upper);
      search(buckets.subspan(buckets.size() / 2), word, path, absent);
      return;
    }
    for (const Bucket& bucket : buckets) {
      const Label other = &bucket == &buckets.back() ? absent : out_.new_label();
      test(Orderings::equal, bucket.key, other);
      select(bucket.candidates, path);
      if (other != absent) out_.place(other);
    }
  }

  [[nodiscard]] Knowledge knowledge_of(Candidate candidate, const Arguments& matched) const {
    Knowledge knowledge{.first_test_holds = candidate.first_test_holds};
    for (Slot argument = 0; argument < arity_; ++argument) {
      knowledge.matched[argument] = matched[argument] && !key_of(candidate, argument).is_none();
    }
    return knowledge;
  }

  // Chains that end alike share that end.
  struct Link {
    Candidate candidate;
    Knowledge knowledge;
    const Link* next;
    Label start;
    bool emitted = false;
  };

  void chain(const Candidates& candidates, const Arguments& matched) {
    std::vector<Link*> links(candidates.size());
    Link* next = nullptr;
    for (std::size_t index = candidates.size(); index-- > 0;) {
      const Candidate candidate = candidates[index];
      const Knowledge knowledge = knowledge_of(candidate, matched);
      const auto [first, last] = links_.equal_range(candidate.clause);
      auto same = std::find_if(first, last, [&](const auto& entry) {
        return entry.second.next == next && entry.second.knowledge == knowledge;
      });
      if (same == last)
        same = links_.emplace(candidate.clause, Link{candidate, knowledge, next, out_.new_label()});
      next = links[index] = &same->second;
    }
    if (links.empty()) out_.jump(out_.backtrack());
    for (Link* link : links) {
      if (link->emitted) {
        out_.jump(link->start);
        return;
      }
      link->emitted = true;
      out_.place(link->start);
      emit_link(*link);
    }
  }

  void emit_link(const Link& link) {
    Generator generator(m, out_, clauses_[link.candidate.clause], own_start_);
    if (link.next == nullptr) {
      generator.compiled_clause(link.knowledge, nullptr);
      return;
    }
    Fallback fallback{link.next->start, out_.new_label(), out_.new_label()};
    for (Slot argument = 0; argument < arity_; ++argument) fallback.needs.set(argument);
    generator.compiled_clause(link.knowledge, &fallback);

    const auto emit_retry = [&] {
      out_.place(fallback.retry);
      out_.entry(arity_);
      out_.emit({Op::retry, arity_});
    };
    const auto emit_undo = [&] {
      out_.place(fallback.after_undo);
      out_.emit({Op::undo_trail});
    };
    const auto aside = [&](auto emit) {
      out_.out_of_line([&] {
        emit();
        out_.jump(fallback.direct);
      });
    };
    // The likelier way into the next clause falls straight through.
    if (clauses_[link.candidate.clause].guard_commits) {
      if (fallback.retry_used) aside(emit_retry);
      if (fallback.undo_used) emit_undo();
    } else {
      if (fallback.undo_used) aside(emit_undo);
      emit_retry();
    }
  }

  Machine& m;
  Assembler& out_;
  std::vector<Clause> clauses_;
  Label own_start_;
  Slot arity_;
  std::size_t spare_copies_;  // bounds the size of the code
  std::multimap<std::uint16_t, Link> links_;
};

// Frees the terms that compiling leaves on the heap.
struct HeapReset {
  Machine& m;
  Cell* top = m.regs.top;
  ~HeapReset() { m.regs.top = top; }
};

}  // namespace

std::vector<Functor> unloaded_closure_takers(Machine& m, const Predicate& predicate) {
  std::vector<Functor> unknown;
  if (predicate.dynamic || !Database::has_rules(predicate)) return unknown;
  const HeapReset reset{m};
  ClauseTable& table = *predicate.clauses;
  for (Position at = table.first(); at != no_position; at = table.after(at)) {
    if (is_rule(table.detail(at)))
      compile_closures(m, predicate.module, table.load(m, at), table.origin(at), unknown);
  }
  return unknown;
}

bool compile_predicate(Machine& m, const Predicate& predicate, Assembler& out, Label own_start) {
  if (predicate.clauses == nullptr || predicate.clauses->size() == 0) return false;
  const ClauseTable& table = *predicate.clauses;
  if (table.size() > (table.has_rules() ? max_compiled_rules : max_compiled_facts)) return false;
  const HeapReset reset{m};
  std::vector<Clause> clauses;
  clauses.reserve(table.size());
  for (Position at = table.first(); at != no_position; at = table.after(at)) {
    std::optional<Clause> clause = lower_row(m, predicate, at, Selection::compiled);
    if (!clause) return false;
    clauses.push_back(std::move(*clause));
  }
  Selector(m, out, std::move(clauses), own_start).run();
  return true;
}

std::unique_ptr<Code> compile_clause(Machine& m, Predicate& predicate, Position position) {
  const HeapReset reset{m};
  const std::optional<Clause> clause = lower_row(m, predicate, position, Selection::from_table);
  if (!clause) return nullptr;
  Assembler out(m, &predicate);
  out.entry();
  Generator(m, out, *clause, Label::none).clause_from_table();
  return out.finish();
}

}  // namespace entail::compiler
