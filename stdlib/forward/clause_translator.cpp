#include "stdlib/forward/clause_translator.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <set>

#include "engine/term/formatted.hpp"
#include "engine/term/inspect.hpp"
#include "engine/term/list.hpp"
#include "engine/term/named.hpp"
#include "engine/term/unfolding.hpp"
#include "parser/datalog/alternatives.hpp"
#include "stdlib/builtins/predicates.hpp"
#include "stdlib/io/term_io.hpp"

namespace entail::forward {
namespace {

using Literals = std::vector<Literal>;
using VariableSet = std::set<std::uint64_t>;

// The operation for one of Prolog's arithmetic functions.
std::optional<Op> function_named(std::string_view name, std::size_t arity) {
  if (arity == 1 && name == "float") return Op::to_real;
  if (arity == 1 && name == "truncate") return Op::to_integer;
  const auto op = op_named(name == "**" ? "^" : name == "integer" ? "round" : name, arity);
  if (op && *op <= Op::ceiling) return op;
  return std::nullopt;
}

// Why a clause cannot be translated.
struct Refusal {
  std::string reason;
};

struct Item {
  enum class Role : std::uint8_t {
    goal,
    own_goal,  // the program defines it, whatever its name means elsewhere
    negated,
    commitment,  // no goal: marks the condition of an if-then-else, whose goals follow
  };

  Cell term;
  Module* module;
  Role role = Role::goal;
};

using Conjunction = std::vector<Item>;
using Alternatives = datalog::Alternatives<Item>;

struct Comparison {
  std::string_view name;
  Op op;
  bool is_swapped = false;
};

constexpr Comparison comparisons[] = {{"==", Op::identical},
                                      {"\\==", Op::distinct},
                                      {"dif", Op::distinct},
                                      {"@<", Op::precedes},
                                      {"@>", Op::precedes, true},
                                      {"@>=", Op::not_precedes},
                                      {"=:=", Op::equal},
                                      {"@=<", Op::not_precedes, true},
                                      {"=\\=", Op::unequal},
                                      {"<", Op::less},
                                      {">", Op::less, true},
                                      {"=<", Op::less_or_equal},
                                      {">=", Op::less_or_equal, true}};

const Comparison* comparison_of(const Heap& heap, Cell goal) {
  if (!goal.is_structure() || goal.arguments().size() != 2) return nullptr;
  const auto* found =
      std::ranges::find(comparisons, heap.text(goal.functor().name()), &Comparison::name);
  return found == std::end(comparisons) ? nullptr : found;
}

bool is_own_goal(Machine& m, Module& module, Cell goal) {
  return goal.is_callable() && goal.functor().arity() <= max_predicate_arity &&
         belongs_to_program(m.database().visible(module, goal.functor()));
}

Alternatives multiply_out(Machine& m, Cell body, Module* module, std::size_t depth) {
  if (depth > max_literals) throw Refusal{formatted("a body of more than {} goals", max_literals)};
  body = deref(body);
  module = m.strip_module(body, *module);
  if (!module) throw BallRaised();
  const auto of = [&](Cell part) { return multiply_out(m, part, module, depth + 1); };
  const auto followed_by = [&](Alternatives starts, Cell part) {
    starts.conjoin(of(part));
    return starts;
  };
  const auto only = [&](Cell term, Item::Role role) {
    return Alternatives::only({{term, module, role}});
  };

  if (is_own_goal(m, *module, body)) return only(body, Item::Role::own_goal);
  if (body == atom::true_) return Alternatives::only({});
  if (body == atom::fail || body == atom::false_) return Alternatives::never();
  if (body.is(atom::call, 1)) return of(body.argument(0));
  if (body.is(atom::comma, 2)) return followed_by(of(body.argument(0)), body.argument(1));
  if (body.is(atom::not_provable, 1) || body.is(atom::not_, 1)) {
    return only(body.argument(0), Item::Role::negated);
  }
  if (body.is(atom::not_unifiable, 2)) {
    return only(m.make_compound(atom::equals, body.arguments()), Item::Role::negated);
  }
  if (is_named(m, body, "memberchk", 2)) {
    const Cell member = m.make_compound(m.intern("member"), body.arguments());
    const Cell in_library = m.make_compound(atom::colon, {atom::system, member});
    return of(m.make_compound(atom::arrow, {in_library, atom::true_}));
  }
  if (body.is(atom::forall, 2)) {
    const Cell exception = m.make_compound(atom::not_provable, {body.argument(1)});
    return only(m.make_compound(atom::comma, {body.argument(0), exception}), Item::Role::negated);
  }
  if (body.is(atom::arrow, 2)) {
    const Cell condition = body.argument(0);
    return followed_by(followed_by(only(condition, Item::Role::commitment), condition),
                       body.argument(1));
  }
  if (!body.is(atom::semicolon, 2)) return only(body, Item::Role::goal);
  const Cell left = body.argument(0);
  Alternatives all = of(left);
  all.disjoin(left.is(atom::arrow, 2)
                  ? followed_by(only(left.argument(0), Item::Role::negated), body.argument(1))
                  : of(body.argument(1)));
  return all;
}

std::vector<Conjunction> alternatives(Machine& m, Cell body, Module* module) {
  try {
    return multiply_out(m, body, module, 0).take();
  } catch (const datalog::BodyTooLarge& excess) {
    throw Refusal{"a body with " + excess.what};
  }
}

// Those that belong to the enclosing clause, negation or aggregate.
std::vector<Cell> exposed_variables(const Heap& heap, const Item& item) {
  if (item.role == Item::Role::own_goal) return variables_of(item.term);
  if (item.role != Item::Role::goal) return {};
  return variables_of(is_named(heap, item.term, "aggregate_all", 3) ? item.term.argument(2)
                                                                    : item.term);
}

class Translator {
 public:
  Translator(Machine& m, TermCodec& codec, const FindRelation& find_relation, Rule& rule,
             std::span<const Cell> variables)
      : m_(m), codec_(codec), find_relation_(find_relation), rule_(rule) {
    for (const Cell variable : variables)
      numbers_.emplace(variable.bits(), Variable(numbers_.size()));
  }

  void translate(RelationId relation, Cell head, const Conjunction& body) {
    head_ = head;
    expose(variables_of(head));
    add(body, rule_.body);
    rule_.head = {.relation = relation, .arguments = terms(head.arguments())};
  }

 private:
  // The variables that the current negation, aggregate or clause can see.
  using Scope = std::map<std::uint64_t, Variable>;

  enum class Place : std::uint8_t { clause, negation, aggregate };

  // A variable that is first seen inside a negation or an aggregate is its own.
  void expose(const std::vector<Cell>& variables) {
    for (const Cell variable : variables) {
      if (scope_.contains(variable.bits())) continue;
      const Variable number = numbers_.at(variable.bits());
      scope_[variable.bits()] =
          nesting_ == 0 ? number
                        : rule_.new_variable(std::string(rule_.variables[number_of(number)]));
    }
  }

  void add(const Conjunction& items, Literals& out) {
    for (const Item& item : items) expose(exposed_variables(m_, item));
    VariableSet earlier = settled_;
    for (const Item& item : items) {
      if (++literal_count_ > max_literals)
        throw Refusal{formatted("more than {} goals", max_literals)};
      if (item.role == Item::Role::commitment) check_commitment(item, items);
      if (item.role == Item::Role::goal) add_goal(item.term, *item.module, out);
      if (item.role == Item::Role::own_goal) add_atom(item.term, *item.module, out);
      if (item.role == Item::Role::negated) add_negation(item, out);
      for (const Cell variable : exposed_variables(m_, item)) settled_.insert(variable.bits());
    }
    settled_ = std::move(earlier);
  }

  // Prolog keeps only the first solution of a condition. That has a logical reading if the choice
  // of solution cannot matter.
  void check_commitment(const Item& condition, const Conjunction& items) {
    const std::vector<Conjunction> ways = alternatives(m_, condition.term, condition.module);
    const auto is_determinate = [&](const Item& item) {
      if (item.role == Item::Role::own_goal) return false;
      return item.role != Item::Role::goal || comparison_of(m_, item.term) ||
             item.term.is(atom::equals, 2) || item.term.is(atom::is, 2) || type_test(item.term);
    };
    const auto has_one_solution = [&](auto& way) {
      return std::ranges::all_of(way, is_determinate);
    };
    if (ways.size() == 1 && has_one_solution(ways.front())) return;
    for (const Cell variable : variables_of(condition.term)) {
      if (settled_.contains(variable.bits())) continue;
      const auto is_in_condition = [&](const Item& item) {
        return std::ranges::any_of(ways, [&](const Conjunction& way) {
          return std::ranges::contains(way, item.term, &Item::term);
        });
      };
      const bool escapes =
          place_ == Place::aggregate || occurs_in(variable, head_) ||
          std::ranges::any_of(items, [&](const Item& item) {
            return &item != &condition && !is_in_condition(item) && occurs_in(variable, item.term);
          });
      if (escapes)
        throw Refusal{"an if-then-else that keeps only the first solution of its condition"};
    }
  }

  template <class Add>
  void nested(Place place, const Add& add_inside) {
    if (++nesting_ > max_literals) throw Refusal{"negations nested so deeply"};
    const Scope outside = scope_;
    const Place around = std::exchange(place_, place);
    add_inside();
    place_ = around;
    scope_ = outside;
    --nesting_;
  }

  void add_negation(const Item& item, Literals& out) {
    for (const Conjunction& way : alternatives(m_, item.term, item.module)) {
      Literal negation{.kind = Literal::Kind::negation};
      nested(Place::negation, [&] { add(way, negation.body); });
      out.push_back(std::move(negation));
    }
  }

  void add_goal(Cell goal, Module& module, Literals& out) {
    if (!goal.is_callable()) throw Refusal{"a goal that is a variable or a number"};
    const auto test = [&](Expression holds) {
      out.push_back({.kind = Literal::Kind::test, .arguments = {std::move(holds)}});
    };
    const auto equate = [&](Cell left, Expression right) {
      out.push_back({.kind = Literal::Kind::equation, .arguments = {term(left), std::move(right)}});
    };
    const auto is = [&](std::string_view name, std::size_t arity) {
      return is_named(m_, goal, name, arity);
    };
    const Expression one = Expression::of(small_value(1));

    if (is("=", 2)) return equate(goal.argument(0), term(goal.argument(1)));
    if (is("is", 2)) return equate(goal.argument(0), checked(arithmetic(goal.argument(1))));
    if (const Comparison* comparison = comparison_of(m_, goal)) {
      const auto side = [&](bool second) {
        const Cell operand = goal.argument(second != comparison->is_swapped);
        return comparison->op >= Op::equal ? arithmetic(operand) : term(operand);
      };
      return test(Expression::apply(comparison->op, side(false), side(true)));
    }
    if (type_test(goal)) return test(type_test_of(goal));
    if (is("between", 3)) {
      const Expression end = Expression::apply(Op::add, whole_number(goal.argument(1)), one);
      return out.push_back(
          {.kind = Literal::Kind::range,
           .arguments = {term(goal.argument(2)), whole_number(goal.argument(0)), end, one}});
    }
    if (is("aggregate_all", 3)) return add_aggregate(goal, module, out);
    if (is("datalog_range", 2) && list_length(goal.argument(0)) / 2 == 1) {
      std::vector<Expression> arguments = list_items(goal.argument(0));
      arguments.insert(arguments.begin(), term(goal.argument(1)));
      return out.push_back({.kind = Literal::Kind::range, .arguments = std::move(arguments)});
    }
    if (is("datalog_functor", 3)) {
      std::optional<Expression> applied =
          functor_named(m_, goal.argument(0), list_length(goal.argument(1)));
      if (!applied) throw Refusal{"an unknown functor"};
      applied->operands = list_items(goal.argument(1));
      return equate(goal.argument(2), std::move(*applied));
    }
    if (goal == atom::cut) throw Refusal{"a cut"};
    add_atom(goal, module, out);
  }

  void add_atom(Cell goal, Module& module, Literals& out) {
    const std::optional<RelationId> relation = find_relation_(module, goal.functor());
    if (!relation) throw Refusal{"the built-in " + indicator(goal)};
    out.push_back({.relation = *relation, .arguments = terms(goal.arguments())});
  }

  void add_aggregate(Cell goal, Module& module, Literals& out) {
    const Cell wanted = goal.argument(0);
    Literal literal{.kind = Literal::Kind::aggregate};
    if (wanted.is(atom::sum, 1) || wanted.is(atom::min, 1) || wanted.is(atom::max, 1)) {
      const Atom name = wanted.functor().name();
      literal.function = name == atom::sum   ? Aggregate::sum
                         : name == atom::min ? Aggregate::min
                                             : Aggregate::max;
    } else if (!is_named(m_, wanted, "count", 0)) {
      throw Refusal{"an aggregate other than count, sum, min and max"};
    }
    const std::vector<Conjunction> ways = alternatives(m_, goal.argument(1), &module);
    if (ways.size() != 1) throw Refusal{"a disjunction inside an aggregate"};
    const Expression zero = Expression::of(small_value(0));
    literal.arguments = {term(goal.argument(2)), zero, zero};
    nested(Place::aggregate, [&] {
      add(ways.front(), literal.body);
      expose(variables_of(wanted));
      if (wanted.is_compound()) literal.arguments[1] = arithmetic(wanted.argument(0));
    });
    out.push_back(std::move(literal));
  }

  [[nodiscard]] bool type_test(Cell goal) const {
    return std::ranges::any_of(std::array{atom::atom, atom::integer, atom::float_, atom::number,
                                          atom::atomic, atom::compound, atom::string},
                               [&](Atom name) { return goal.is(name, 1); });
  }

  Expression type_test_of(Cell goal) {
    const auto has = [&](Op op) { return Expression::apply(op, term(goal.argument(0))); };
    if (goal.is(atom::atomic, 1)) return Expression::apply(Op::logical_not, has(Op::is_compound));
    if (goal.is(atom::number, 1))
      return Expression::apply(Op::logical_or, has(Op::is_integer), has(Op::is_real));
    return has(*op_named(m_.text(goal.functor().name()), 1));
  }

  static std::size_t list_length(Cell list) {
    const ListShape shape = shape_of(list);
    return shape.is_proper() ? shape.length : 0;
  }

  std::vector<Expression> list_items(Cell list) {
    std::vector<Expression> items;
    for (const Cell item : ListItems(list)) items.push_back(term(item));
    return items;
  }

  std::vector<Expression> terms(std::span<const Cell> cells, std::size_t depth = 0) {
    std::vector<Expression> all;
    for (const Cell cell : cells) all.push_back(term(deref(cell), depth));
    return all;
  }

  static void check_depth(std::size_t depth) {
    if (depth <= max_expression_depth) return;
    throw Refusal{formatted("a variable more than {} levels deep in a term", max_expression_depth)};
  }

  Expression term(Cell cell, std::size_t depth = 0) {
    if (cell.is_variable()) return Expression::of(scope_.at(cell.bits()));
    if (is_ground(cell)) return Expression::of(codec_.encode(cell));
    check_depth(depth);
    return {.op = Op::construct,
            .constant = codec_.encode(cell.functor().name()),
            .operands = terms(cell.arguments(), depth + 1)};
  }

  static Expression checked(Expression operand) {
    return operand.op == Op::variable ? Expression::apply(Op::number, std::move(operand)) : operand;
  }

  // Dividing by one changes no integer, and is a fault for a float.
  Expression whole_number(Cell cell) {
    if (cell.is_integer()) return term(cell);
    return Expression::apply(Op::floor_divide, arithmetic(cell), Expression::of(small_value(1)));
  }

  Expression arithmetic(Cell cell, std::size_t depth = 0) {
    if (cell.is_string()) throw Refusal{"a string in arithmetic"};
    if (!cell.is_callable()) return term(cell);
    check_depth(depth);
    std::string_view name = m_.text(cell.functor().name());
    if (cell.is_atom() && (name == "pi" || name == "e")) {
      return term(m_.make_float(name == "e" ? std::numbers::e : std::numbers::pi));
    }
    const std::size_t arity = cell.arguments().size();
    const std::optional<Op> op = function_named(name, arity);
    if (!op) throw Refusal{"the function " + indicator(cell)};
    Expression applied{.op = *op};
    const bool takes_anything = *op == Op::minimum || *op == Op::maximum || *op > Op::ceiling;
    for (std::size_t i = 0; i < arity; ++i) {
      Expression operand = arithmetic(cell.argument(i), depth + 1);
      applied.operands.push_back(takes_anything ? checked(std::move(operand)) : std::move(operand));
    }
    return applied;
  }

  std::string indicator(Cell term) {
    return io::term_to_text(m_, m_.make_indicator(term.functor()));
  }

  Machine& m_;
  TermCodec& codec_;
  const FindRelation& find_relation_;
  Rule& rule_;
  Scope numbers_;  // of all the clause's variables
  Scope scope_;
  VariableSet settled_;  // mentioned by a goal to the left
  Cell head_ = atom::nil;
  Place place_ = Place::clause;
  std::size_t nesting_ = 0;
  std::size_t literal_count_ = 0;
};

}  // namespace

std::vector<Rule> translate_clause(Machine& m, TermCodec& codec, const ClauseToTranslate& clause,
                                   const FindRelation& find_relation) {
  const Cell whole = m.make_compound(atom::neck, {clause.head, clause.body});
  const std::vector<Cell> variables = variables_of(whole);
  Rule blank{.origin = {.place = clause.place}};
  for (std::size_t i = 0; i < variables.size(); ++i) {
    blank.new_variable(static_cast<char>('A' + i % 26) + (i < 26 ? "" : std::to_string(i / 26)));
  }
  std::vector<prolog::VariableName> names;
  for (const Cell variable : variables) names.push_back({variable, blank.variables[names.size()]});
  const Cell shown = clause.is_question                  ? clause.body
                     : deref(clause.body) == atom::true_ ? clause.head
                                                         : whole;
  blank.origin.clause = io::term_to_text(
      m, shown, {.quoted = true, .spacing = true, .max_depth = 20, .variable_names = names});

  std::vector<Rule> rules;
  try {
    if (unfolds_hugely(m, whole)) throw Refusal{"over a million terms, when written out in full"};
    for (const Conjunction& way : alternatives(m, clause.body, &clause.module)) {
      Translator(m, codec, find_relation, rules.emplace_back(blank), variables)
          .translate(clause.relation, deref(clause.head), way);
    }
  } catch (const Refusal& refusal) {
    throw RuleError(RuleError::Cause::unsupported, blank.origin,
                    "forward chaining cannot take " + refusal.reason);
  }
  return rules;
}

std::vector<Cell> answer_variables(Machine& m, Module& module, Cell goal) {
  if (unfolds_hugely(m, goal)) return {};  // translating the goal will report it
  std::vector<Cell> exposed;
  try {
    for (const Conjunction& way : alternatives(m, goal, &module)) {
      for (const Item& item : way)
        std::ranges::copy(exposed_variables(m, item), back_inserter(exposed));
    }
  } catch (const Refusal&) {
    // Translating the goal will report it.
  }
  return variables_of(m.make_list(exposed));
}

std::optional<Expression> functor_named(const Heap& heap, Cell name, std::size_t arity) {
  const bool is_unsigned = is_named(heap, name, "unsigned", 1);
  if (is_unsigned) name = name.argument(0);
  const std::optional<Op> op =
      name.is_atom() ? op_named(heap.text(name.atom()), arity) : std::nullopt;
  return op ? std::optional(Expression{.op = *op, .is_unsigned = is_unsigned}) : std::nullopt;
}

}  // namespace entail::forward
