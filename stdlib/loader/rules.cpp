#include "stdlib/loader/rules.hpp"

#include <ranges>
#include <unordered_set>
#include <vector>

#include "engine/term/errors.hpp"

namespace entail {
namespace {

// Turns a head into tests:  p([X|Xs], X)  becomes  p(A, X) :- nonvar(A), A = [B|Xs], B == X.
class Matcher {
 public:
  explicit Matcher(Heap& heap) : heap_(heap) {}

  Cell open_head(Cell head) {
    const Cell general = head.is_atom() ? head : open(head);
    for (std::size_t next = 0; next < pending_.size(); ++next) {
      const auto [subject, pattern] = pending_[next];
      if (pattern.is_compound()) {
        goals.push_back(heap_.make_compound(atom::nonvar, {subject}));
        goals.push_back(heap_.make_compound(atom::equals, {subject, open(pattern)}));
      } else {
        goals.push_back(heap_.make_compound(atom::identical, {subject, pattern}));
      }
    }
    return general;
  }

  std::vector<Cell> goals;

 private:
  struct Match {
    Cell subject;
    Cell pattern;
  };

  // A term like `pattern` whose arguments are all new variables.
  Cell open(Cell pattern) {
    const Cell general = heap_.make_general(pattern.functor());
    for (std::size_t index = 0; index < pattern.arguments().size(); ++index) {
      const Cell argument = pattern.argument(index);
      if (argument.is_variable() && seen_.insert(argument.bits()).second) {
        general.arguments()[index] = argument;
      } else {
        pending_.push_back({general.argument(index), argument});
      }
    }
    return general;
  }

  Heap& heap_;
  std::vector<Match> pending_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

std::optional<Cell> translate_rule(Heap& heap, Cell rule) {
  const Cell left = rule.argument(0);
  const bool is_guarded = left.is(atom::comma, 2);
  const Cell head = is_guarded ? left.argument(0) : left;
  const bool is_qualified = head.is(atom::colon, 2);
  const Cell pattern = is_qualified ? head.argument(1) : head;
  if (!pattern.is_callable()) return expected(heap, "callable", pattern);

  Matcher matcher(heap);
  Cell general = matcher.open_head(pattern);
  if (is_qualified) general = heap.make_compound(atom::colon, {head.argument(0), general});
  if (is_guarded) matcher.goals.push_back(left.argument(1));
  matcher.goals.emplace_back(atom::cut);
  Cell body = rule.argument(1);
  for (const Cell goal : std::views::reverse(matcher.goals)) {
    body = heap.make_compound(atom::comma, {goal, body});
  }
  return heap.make_compound(atom::neck, {general, body});
}

}  // namespace entail
