#include "stdlib/loader/grammar.hpp"

#include <algorithm>
#include <vector>

#include "engine/term/errors.hpp"
#include "engine/term/list.hpp"
#include "parser/prolog/syntax.hpp"

namespace entail {
namespace {

bool is_terminals(Cell body) { return body.is_cons() || body == atom::nil || body.is_string(); }

bool is_choice(Cell body) { return body.is(atom::semicolon, 2) || body.is(atom::bar, 2); }

bool is_sequence(Cell body) {
  return body.is(atom::comma, 2) || body.is(atom::arrow, 2) || body.is(atom::soft_arrow, 2);
}

bool consumes_nothing(Cell body) {
  return body == atom::cut || body == atom::curly || body.is(atom::curly, 1) ||
         body.is(atom::not_provable, 1);
}

// The terminals, followed by `rest`.
std::optional<Cell> prepend(Heap& heap, Cell terminals, Cell rest) {
  if (terminals.is_string()) {
    return prolog::make_text(heap, prolog::TextType::codes, terminals.string_text(), rest);
  }
  if (!need_list(heap, terminals)) return raised;
  ListBuilder list(heap);
  for (const Cell item : ListItems(terminals)) list.add(item);
  return list.finish(rest);
}

std::optional<Cell> extend(Heap& heap, Cell nonterminal, Cell before, Cell after) {
  if (!nonterminal.is_callable()) return expected(heap, "callable", nonterminal);
  const Functor functor = nonterminal.functor();
  const Cell goal = heap.make_unfilled({functor.name(), functor.arity() + 2});
  std::ranges::copy(nonterminal.arguments(), goal.arguments().begin());
  goal.arguments()[functor.arity()] = before;
  goal.arguments()[functor.arity() + 1] = after;
  return goal;
}

class BodyTranslator {
 public:
  explicit BodyTranslator(Heap& heap) : heap_(heap) {}

  std::optional<Cell> translate(Cell body, Cell before, Cell after) {
    Cell goal = atom::true_;
    pending_.push_back({deref(body), before, after, &goal});
    while (!pending_.empty()) {
      const Task task = pending_.back();
      pending_.pop_back();
      const std::optional<Cell> part = translate_outermost(task);
      if (!part) return raised;
      *task.result = *part;
    }
    return goal;
  }

 private:
  struct Task {
    Cell body;
    Cell before;
    Cell after;
    Cell* result;
  };

  Cell make_pair(Atom name) { return heap_.make_compound(name, {atom::true_, atom::true_}); }

  void defer(Cell body, Cell before, Cell after, Cell parent, std::size_t index) {
    pending_.push_back({body, before, after, &parent.arguments()[index]});
  }

  Cell translate_test(Cell body, Cell input) {
    if (body == atom::cut) return body;
    if (body == atom::curly) return atom::true_;
    if (body.is(atom::curly, 1)) return body.argument(0);
    const Cell negation = heap_.make_compound(atom::not_provable, {atom::true_});
    defer(body.argument(0), input, heap_.new_variable(), negation, 0);
    return negation;
  }

  Cell translate_sequence(const Task& task) {
    const Cell first = task.body.argument(0);
    const Cell goal = make_pair(task.body.functor().name());
    const bool is_test = consumes_nothing(first);
    const Cell middle = is_test ? task.before : heap_.new_variable();
    defer(task.body.argument(1), middle, task.after, goal, 1);
    if (is_test) {
      goal.arguments()[0] = translate_test(first, task.before);
    } else {
      defer(first, task.before, middle, goal, 0);
    }
    return goal;
  }

  std::optional<Cell> translate_outermost(const Task& task) {
    const auto [body, before, after, result] = task;
    if (body.is_variable()) return heap_.make_compound("phrase", {body, before, after});
    if (is_sequence(body)) return translate_sequence(task);
    if (is_choice(body)) {
      const Cell goal = make_pair(atom::semicolon);
      defer(body.argument(1), before, after, goal, 1);
      defer(body.argument(0), before, after, goal, 0);
      return goal;
    }
    if (body.is(atom::colon, 2)) {
      const Cell goal = heap_.make_compound(atom::colon, {body.argument(0), atom::true_});
      defer(body.argument(1), before, after, goal, 1);
      return goal;
    }
    // The output is bound after the test, so that a cut commits whatever the output is.
    if (consumes_nothing(body)) {
      const Cell test = translate_test(body, before);
      return heap_.make_compound(atom::comma,
                                 {test, heap_.make_compound(atom::equals, {after, before})});
    }
    if (!is_terminals(body)) return extend(heap_, body, before, after);
    const std::optional<Cell> list = prepend(heap_, body, after);
    if (!list) return raised;
    return heap_.make_compound(atom::equals, {before, *list});
  }

  Heap& heap_;
  std::vector<Task> pending_;
};

std::optional<Cell> make_clause(Heap& heap, Cell head, Cell before, Cell after, Cell body) {
  const bool is_qualified = head.is(atom::colon, 2);
  const Cell nonterminal = is_qualified ? head.argument(1) : head;
  if (nonterminal.is_callable() && !is_nonterminal(nonterminal)) {
    return permission_error(heap, "define", "dcg_nonterminal", nonterminal);
  }
  std::optional<Cell> goal = extend(heap, nonterminal, before, after);
  if (!goal) return raised;
  if (is_qualified) goal = heap.make_compound(atom::colon, {head.argument(0), *goal});
  return body.is_none() ? *goal : heap.make_compound(atom::neck, {*goal, body});
}

}  // namespace

bool is_nonterminal(Cell body) {
  return body.is_callable() && !is_terminals(body) && !is_choice(body) && !is_sequence(body) &&
         !consumes_nothing(body) && !body.is(atom::colon, 2);
}

std::optional<Cell> translate_grammar_body(Heap& heap, Cell body, Cell before, Cell after) {
  return BodyTranslator(heap).translate(body, before, after);
}

std::optional<Cell> translate_grammar_rule(Heap& heap, Cell rule) {
  const Cell head = rule.argument(0);
  const Cell body = rule.argument(1);
  const Cell after = heap.new_variable();
  if (head.is(atom::comma, 2)) {
    const std::optional<Cell> output = prepend(heap, head.argument(1), after);
    if (!output) return raised;
    const Cell before = heap.new_variable();
    const Cell rest = heap.new_variable();
    const std::optional<Cell> goal = translate_grammar_body(heap, body, before, after);
    if (!goal) return raised;
    const Cell push_back = heap.make_compound(atom::equals, {rest, *output});
    return make_clause(heap, head.argument(0), before, rest,
                       heap.make_compound(atom::comma, {*goal, push_back}));
  }

  // Terminals at the start go into the head, where indexing sees them.
  if (is_terminals(body) && body != atom::nil) {
    const std::optional<Cell> input = prepend(heap, body, after);
    return input ? make_clause(heap, head, *input, after, Cell::none()) : raised;
  }
  const bool leads = body.is(atom::comma, 2) && is_terminals(body.argument(0));
  const Cell before = heap.new_variable();
  const std::optional<Cell> input = leads ? prepend(heap, body.argument(0), before) : before;
  if (!input) return raised;
  const std::optional<Cell> goal =
      translate_grammar_body(heap, leads ? body.argument(1) : body, before, after);
  return goal ? make_clause(heap, head, *input, after, *goal) : raised;
}

}  // namespace entail
