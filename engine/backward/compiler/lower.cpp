// From a clause's term to the intermediate form.

#include <algorithm>

#include "engine/backward/compiler/clause.hpp"
#include "engine/backward/control.hpp"
#include "engine/backward/database.hpp"
#include "engine/backward/runtime.hpp"
#include "engine/backward/semantics.hpp"
#include "engine/term/inspect.hpp"

namespace entail::compiler {
namespace {

// Stops the measuring of a term whose sharing hides a huge tree.
constexpr std::size_t max_measured_cells = 1U << 16;

struct TypeTest {
  Atom name;
  TagSet tags;
  TagSet box_kinds = 0;
};

constexpr TagSet compound_tags = tags(Tag::structure, Tag::list);
constexpr TagSet big_kinds = tags(BoxKind::big_positive, BoxKind::big_negative);

constexpr TypeTest type_tests[] = {
    {atom::var, variable_tags},
    {atom::nonvar, static_cast<TagSet>(~variable_tags)},
    {atom::atom, tags(Tag::atom)},
    {atom::atomic, tags(Tag::atom, Tag::integer, Tag::box)},
    {atom::compound, compound_tags},
    {atom::callable, compound_tags | tags(Tag::atom)},
    {atom::integer, tags(Tag::integer), big_kinds},
    {atom::number, tags(Tag::integer), big_kinds | tags(BoxKind::floating)},
    {atom::float_, 0, tags(BoxKind::floating)},
    {atom::string, 0, tags(BoxKind::string)},
};

struct Primitive {
  Functor functor;
  GoalKind kind;
  Orderings orderings = Orderings::any;
};

constexpr Primitive primitives[] = {
    {{atom::equals, 2}, GoalKind::unify},
    {{atom::is, 2}, GoalKind::is},
    {{atom::less, 2}, GoalKind::number_test, Orderings::less},
    {{atom::at_most, 2}, GoalKind::number_test, Orderings::at_most},
    {{atom::greater, 2}, GoalKind::number_test, Orderings::greater},
    {{atom::at_least, 2}, GoalKind::number_test, Orderings::at_least},
    {{atom::equal_value, 2}, GoalKind::number_test, Orderings::equal},
    {{atom::unequal_value, 2}, GoalKind::number_test, Orderings::different},
    {{atom::identical, 2}, GoalKind::order_test, Orderings::equal},
    {{atom::not_identical, 2}, GoalKind::order_test, Orderings::different},
    {{atom::before, 2}, GoalKind::order_test, Orderings::less},
    {{atom::not_after, 2}, GoalKind::order_test, Orderings::at_most},
    {{atom::after, 2}, GoalKind::order_test, Orderings::greater},
    {{atom::not_before, 2}, GoalKind::order_test, Orderings::at_least},
    {{atom::compare, 3}, GoalKind::compare},
    {{atom::arg, 3}, GoalKind::arg},
    {{atom::functor, 3}, GoalKind::functor},
    {{atom::univ, 2}, GoalKind::inline_builtin},
    {{atom::fail, 0}, GoalKind::fail},
    {{atom::false_, 0}, GoalKind::fail},
};

class Lowering {
 public:
  explicit Lowering(Machine& machine) : m(machine), database_(machine.database()) {}

  std::optional<Clause> run(Module& module, std::span<const Cell> parts, Origin origin) {
    clause_.origin = origin;
    clause_.arity = clause_.variable_count = parts.size() - 1;
    if (clause_.arity > max_compiled_arity) return std::nullopt;
    for (const Cell part : parts.first(clause_.arity)) lower_argument(deref(part));
    clause_.head_goals = clause_.body.size();
    for (const Cell part : parts) {
      for (const Cell variable : variables_of(part)) *variable.address() = numbered(new_variable());
    }
    if (too_large_) return std::nullopt;
    for (Cell& argument : clause_.head) argument = deref(argument);
    for (Goal& goal : clause_.body) finish(goal);
    lower_body(parts.back(), {&module, &clause_.cut_level, 0}, clause_.body);
    if (too_large_) return std::nullopt;
    return std::move(clause_);
  }

 private:
  struct Context {
    Module* module;
    std::optional<Variable>* cut_level;  // made when the first cut is met
    std::size_t nesting;
  };

  Variable new_variable() {
    if (clause_.variable_count < max_variables)
      return static_cast<Variable>(clause_.variable_count++);
    too_large_ = true;
    return 0;
  }

  Variable new_level() {
    const Variable level = new_variable();
    clause_.levels.set(level);
    return level;
  }

  // A variable's first occurrence as an argument is the register itself.
  void lower_argument(Cell argument) {
    const Cell in_register = numbered(static_cast<Variable>(clause_.head.size()));
    clause_.head.push_back(argument);
    if (argument.is_variable()) {
      *argument.address() = in_register;
    } else {
      clause_.body.push_back({GoalKind::unify, {in_register, argument}});
    }
  }

  void finish(Goal& goal) {
    for (Cell& argument : goal.arguments) {
      argument = deref(argument);
      const TermFacts facts = facts_of(argument);
      goal.uses |= facts.variables;
      if (!facts.is_stored()) inline_cells_ += facts.cells;
      too_large_ |= facts.cells >= max_measured_cells;
    }
    too_large_ |= ++goals_ > max_goals || inline_cells_ > max_inline_cells ||
                  goal.arguments.size() > max_compiled_arity;
  }

  void add(Body& body, Goal goal, std::span<const Cell> arguments = {}) {
    goal.arguments.insert(goal.arguments.end(), arguments.begin(), arguments.end());
    finish(goal);
    body.push_back(std::move(goal));
  }

  void add_call(Body& body, Module& module, Functor functor, std::span<const Cell> arguments) {
    too_large_ |= functor.arity() > max_compiled_arity;
    if (too_large_) return;
    add(body, {.kind = GoalKind::call, .predicate = &database_.predicate(module, functor)},
        arguments);
  }

  // A program may give its own meaning to a name that is no ISO built-in.
  Predicate* builtin_for(Module& module, Functor functor) {
    Predicate* definition = database_.visible(module, functor);
    return definition != nullptr && definition->builtin != nullptr ? definition : nullptr;
  }

  void lower_body(Cell term, Context context, Body& body) {
    too_large_ |= ++context.nesting > max_nesting;
    for (term = deref(term); term.is(atom::comma, 2) && !too_large_; term = term.argument(1)) {
      lower_body(term.argument(0), context, body);
    }
    if (too_large_ || term == atom::true_) return;
    if (term == atom::cut) {
      if (!*context.cut_level) *context.cut_level = new_level();
      add(body, {GoalKind::cut, {numbered(**context.cut_level)}});
    } else if (term.is(atom::colon, 2) && term.argument(0).is_atom() &&
               term.argument(1).is_callable()) {
      context.module = &database_.module(term.argument(0).atom());
      lower_body(term.argument(1), context, body);
    } else if (!term.is_callable() || term.is(atom::colon, 2)) {
      add_call(body, *context.module, {atom::call, 1}, std::span(&term, 1));
    } else if (is_control(term)) {
      lower_branch(term, context, body);
    } else {
      Predicate* builtin = builtin_for(*context.module, term.functor());
      if (builtin != nullptr &&
          (lower_primitive(term, *builtin, body) || lower_meta_call(term, context, body))) {
        builtin->inlined = true;
      } else {
        add_call(body, *context.module, term.functor(), term.arguments());
      }
    }
  }

  bool lower_primitive(Cell term, Predicate& builtin, Body& body) {
    for (const Primitive& primitive : primitives) {
      if (primitive.functor != term.functor()) continue;
      add(body, {.kind = primitive.kind, .predicate = &builtin, .orderings = primitive.orderings},
          term.arguments());
      return true;
    }
    for (const TypeTest& test : type_tests) {
      if (!term.is(test.name, 1)) continue;
      add(body, {.kind = GoalKind::type_test, .tags = test.tags, .box_kinds = test.box_kinds},
          term.arguments());
      return true;
    }
    return false;
  }

  // A goal whose cuts stay inside it.
  Body lower_opaque(Cell term, Context context) {
    std::optional<Variable> level;
    context.cut_level = &level;
    Body body;
    lower_body(term, context, body);
    if (level) {
      add(body, {GoalKind::get_level, {numbered(*level)}});
      std::rotate(body.begin(), body.end() - 1, body.end());
    }
    return body;
  }

  Alternative committed(Body condition, Fence fence, Commit commit = Commit::hard) {
    return {
        .commit = commit, .condition = std::move(condition), .level = new_level(), .fence = fence};
  }

  void lower_branch(Cell term, Context context, Body& body) {
    Goal branch{GoalKind::branch};
    for (bool last = false; !last && !too_large_; ++goals_) {
      last = !term.is(atom::semicolon, 2);
      Cell part = last ? term : term.argument(0);
      Alternative alternative;
      if (part.is(atom::arrow, 2) || part.is(atom::soft_arrow, 2)) {
        alternative =
            committed(lower_opaque(part.argument(0), context), last ? Fence::none : Fence::negation,
                      part.is(atom::arrow, 2) ? Commit::hard : Commit::soft);
        part = part.argument(1);
      }
      lower_body(part, context, alternative.then);
      branch.alternatives.push_back(std::move(alternative));
      if (!last) term = term.argument(1);
      too_large_ |= goals_ > max_goals;
    }
    add(body, std::move(branch));
  }

  void add_branch(Body& body, Alternative first, std::optional<Body> otherwise) {
    Goal branch{GoalKind::branch};
    branch.alternatives.push_back(std::move(first));
    if (otherwise) branch.alternatives.push_back({.then = std::move(*otherwise)});
    add(body, std::move(branch));
  }

  void add_negation(Body& body, Body negated) {
    Alternative holds = committed(std::move(negated), Fence::negation);
    add(holds.then, {GoalKind::fail});
    add_branch(body, std::move(holds), Body());
  }

  void add_internal(Body& body, std::string_view name, std::span<const Cell> arguments) {
    Predicate& builtin =
        database_.predicate(database_.system(), {m.intern(name), arguments.size()});
    add(body, {.kind = GoalKind::inline_builtin, .predicate = &builtin}, arguments);
  }

  void lower_findall(Cell term, Context context, Body& body) {
    const std::span<const Cell> arguments = term.arguments();
    add_internal(body, "$findall_start", arguments.last(1));
    Alternative gather{.then = lower_opaque(arguments[1], context), .fence = Fence::findall};
    add_internal(gather.then, "$findall_add", arguments.first(1));
    add(gather.then, {GoalKind::fail});
    add_branch(body, std::move(gather), Body());
    add_internal(body, "$findall_finish", arguments.last(1));
  }

  bool lower_meta_call(Cell term, Context context, Body& body) {
    if (term.is(atom::not_unifiable, 2)) {
      Body unification;
      add(unification, {GoalKind::unify}, term.arguments());
      add_negation(body, std::move(unification));
    } else if (term.is(atom::findall, 3) && is_plain_body(term.argument(1))) {
      lower_findall(term, context, body);
    } else if (term.functor().arity() > 2 ||
               !std::ranges::all_of(term.arguments(), is_plain_body)) {
      return false;
    } else if (term.is(atom::not_provable, 1) || term.is(atom::not_, 1)) {
      add_negation(body, lower_opaque(term.argument(0), context));
    } else if (term.is(atom::once, 1)) {
      add_branch(body, committed(lower_opaque(term.argument(0), context), Fence::none),
                 std::nullopt);
    } else if (term.is(atom::ignore, 1)) {
      add_branch(body, committed(lower_opaque(term.argument(0), context), Fence::negation), Body());
    } else if (term.is(atom::forall, 2)) {
      Body counterexample = lower_opaque(term.argument(0), context);
      add_negation(counterexample, lower_opaque(term.argument(1), context));
      add_negation(body, std::move(counterexample));
    } else {
      return false;
    }
    return true;
  }

  Machine& m;
  Database& database_;
  Clause clause_;
  std::size_t goals_ = 0;
  std::size_t inline_cells_ = 0;
  bool too_large_ = false;
};

}  // namespace

bool is_plain_body(Cell term) {
  boost::container::small_vector<Cell, 16> pending{term};
  for (std::size_t seen = 0; !pending.empty() && seen < max_goals; ++seen) {
    const Cell goal = deref(pending.back());
    pending.pop_back();
    if (!goal.is_callable()) return seen == 0 && is_numbered(goal);
    if (goal.is(atom::colon, 2)) pending.push_back(goal.argument(1));
    if (is_control(goal)) pending.insert(pending.end(), {goal.argument(0), goal.argument(1)});
  }
  return pending.empty();
}

TermFacts facts_of(Cell term) {
  TermFacts facts;
  boost::container::small_vector<Cell, 32> pending{term};
  while (!pending.empty() && facts.cells < max_measured_cells) {
    const Cell next = deref(pending.back());
    pending.pop_back();
    if (is_numbered(next)) facts.variables.set(number_of(next));
    if (next.is_box()) facts.cells += next.box_cells().size();
    facts.cells += next.arguments().size() + (next.is_structure() ? 1 : 0);
    for (const Cell argument : next.arguments()) pending.push_back(argument);
  }
  return facts;
}

std::optional<Clause> lower(Machine& m, Module& module, std::span<const Cell> parts,
                            Origin origin) {
  return Lowering(m).run(module, parts, origin);
}

}  // namespace entail::compiler
