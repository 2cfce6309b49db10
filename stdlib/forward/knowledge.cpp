#include "stdlib/forward/knowledge.hpp"

#include "engine/backward/tabling.hpp"
#include "stdlib/loader/locate.hpp"
#include "stdlib/loader/messages.hpp"

namespace entail::forward {

Knowledge::Knowledge(Machine& machine, Database& database, FindHolder find_holder)
    : m_(machine),
      database_(database),
      find_holder_(std::move(find_holder)),
      codec_(machine, database.constants) {}

Holding* Knowledge::find(const Predicate& holder) {
  const auto found = holdings_.find(&holder);
  return found == holdings_.end() ? nullptr : &found->second;
}

const Holding& Knowledge::read(Predicate& holder) {
  if (const Holding* known = find(holder)) return *known;
  Holding holding{.facts = database_.new_relation(holder.functor.arity())};
  const std::size_t constants_before = database_.constants.count();
  std::vector<Value> row;
  HeapMark mark = m_.mark();
  m_.database().for_each_clause(holder, [&](const ClauseTerm& clause) {
    if (deref(clause.body) != atom::true_ || !codec_.encode_arguments(clause.head, row)) {
      holding.rules.push_back(clause.id);
    } else if (!holding.facts->insert(row)) {
      ++holding.repeats[row];
    }
    m_.restore(mark);
    return true;
  });
  constants_read_ += database_.constants.count() - constants_before;
  return holdings_[&holder] = std::move(holding);
}

// A predicate with rules gets two relations, since its facts must stay apart from its conclusions.
RelationId Knowledge::relation_of(Reasoning& reasoning, Predicate& predicate) {
  if (const auto known = reasoning.relations.find(&predicate); known != reasoning.relations.end()) {
    return known->second;
  }
  if (has_table_modes(m_, predicate)) {
    throw RuleError(RuleError::Cause::unsupported, {},
                    "forward chaining cannot take " + indicator_text(m_, predicate) +
                        ", whose table has modes");
  }
  Predicate& holder = find_holder_(predicate);
  const std::size_t arity = predicate.functor.arity();
  const auto declare = [&](Predicate* fact_holder) {
    reasoning.predicates.push_back(&predicate);
    reasoning.fact_holders.push_back(fact_holder);
    return reasoning.program.declare(indicator_text(m_, predicate), arity);
  };
  const Holding& holding = read(holder);
  const bool is_derived = !holding.rules.empty() || &holder != &predicate;
  const RelationId id = reasoning.relations[&predicate] = declare(is_derived ? nullptr : &holder);
  if (!is_derived) return id;

  Rule copy{.head = {.relation = id}, .body = {{.relation = declare(&holder)}}};
  while (copy.variables.size() < arity)
    copy.head.arguments.push_back(Expression::of(copy.new_variable()));
  copy.body.front().arguments = copy.head.arguments;
  reasoning.program.rules.push_back(std::move(copy));
  reasoning.clauses.emplace_back();
  pending_.push_back(&predicate);
  return id;
}

void Knowledge::translate(Reasoning& reasoning, const ClauseToTranslate& clause,
                          Reasoning::ClauseOfRule source) {
  const auto find_relation = [&](Module& module, Functor functor) -> std::optional<RelationId> {
    if (functor.arity() > max_predicate_arity) {
      representation_error(m_, "max_procedure_arity");
      throw BallRaised();
    }
    const std::optional<Predicate*> found = m_.database().resolve(module, functor);
    if (!found) throw BallRaised();
    if (*found && (*found)->defined) {
      const Predicate& callee = **found;
      if (callee.builtin || callee.locked || (callee.library && !callee.meta_arguments.empty()))
        return std::nullopt;
      return relation_of(reasoning, **found);
    }
    // The flag `unknown` decides whether this is an error or an empty relation.
    Predicate& unknown = m_.database().predicate(module, functor);
    if (m_.hooks.unknown(module, functor).was_raised()) throw BallRaised();
    return relation_of(reasoning, unknown);
  };
  for (Rule& rule : translate_clause(m_, codec_, clause, find_relation)) {
    reasoning.program.rules.push_back(std::move(rule));
    reasoning.clauses.push_back(source);
  }
}

void Knowledge::translate_pending(Reasoning& reasoning) {
  while (!pending_.empty()) {
    Predicate& predicate = *pending_.back();
    pending_.pop_back();
    Predicate& holder = find_holder_(predicate);
    for (const ClauseId id : std::vector(read(holder).rules)) {
      const ClauseTerm clause = m_.database().clause(holder, id).value();
      Diagnostic place;
      if (clause.origin.file != 0) {
        place.file = display_path(m_.text(m_.database().file_name(clause.origin.file)));
        place.position.line = clause.origin.line;
      }
      const Cell head = renamed(m_, clause.head, predicate);
      translate(reasoning,
                {holder.module, reasoning.relations.at(&predicate), head, clause.body, place},
                {&holder, id});
    }
  }
}

RelationId Knowledge::add_predicate(Reasoning& reasoning, Predicate& predicate) {
  pending_.clear();
  const RelationId id = relation_of(reasoning, predicate);
  translate_pending(reasoning);
  return id;
}

RelationId Knowledge::add_question(Reasoning& reasoning, Module& module, Cell answer, Cell goal) {
  pending_.clear();
  const RelationId id = reasoning.program.declare("the answer", answer.arguments().size());
  reasoning.predicates.push_back(nullptr);
  reasoning.fact_holders.push_back(nullptr);
  translate(reasoning, {module, id, answer, goal, {}, true}, {});
  translate_pending(reasoning);
  return id;
}

void Knowledge::prepare(Reasoning& reasoning, std::span<const RelationId> wanted,
                        Restriction restriction, Afterwards afterwards, Controls controls) {
  const FlatProgram flat = flatten(reasoning.program);
  reasoning.magic = restrict_to(flat, wanted,
                                restriction == Restriction::where_needed
                                    ? needing_arguments(flat)
                                    : std::vector(flat.relations.size(), true));
  Relations relations;
  for (const Declaration& declared : reasoning.magic.program.relations) {
    const std::size_t id = relations.size();
    Predicate* holder = id < reasoning.fact_holders.size() ? reasoning.fact_holders[id] : nullptr;
    relations.push_back(holder ? read(*holder).facts : database_.new_relation(declared.arity));
  }
  reasoning.evaluation.emplace(database_, std::move(reasoning.magic.program), std::move(relations),
                               afterwards, std::move(controls));
}

Cell renamed(Heap& heap, Cell head, const Predicate& predicate) {
  head = deref(head);
  const Atom name = predicate.functor.name();
  if (head.functor().name() == name) return head;
  return head.is_atom() ? Cell(name) : heap.make_compound(name, head.arguments());
}

}  // namespace entail::forward
