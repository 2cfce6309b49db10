#include "stdlib/forward/datalog_clauses.hpp"

#include <unistd.h>

#include <algorithm>

#include "parser/datalog/facts_reader.hpp"
#include "parser/table/records.hpp"
#include "stdlib/forward/chaining.hpp"
#include "stdlib/loader/consult.hpp"
#include "stdlib/loader/host_file.hpp"
#include "stdlib/loader/messages.hpp"

namespace entail::forward {
namespace {

using Cells = std::vector<Cell>;

// Writes a rule as a clause whose goals Prolog could run from left to right.
class ClauseWriter {
 public:
  ClauseWriter(Machine& m, TermCodec& codec, const std::vector<Predicate*>& predicates,
               const FlatRule& rule)
      : m_(m), codec_(codec), predicates_(predicates) {
    while (cells_.size() < rule.variable_count) cells_.push_back(m.new_variable());
    for (const auto& [variable, value] : rule.constants)
      cells_[number_of(variable)] = codec.decode(value);
    body = conjunction(rule.body, rule.initial_bindings(), true);
    head = atom_of(rule.relation, rule.head);
  }

  Cell head = atom::nil;
  Cell body = atom::nil;

 private:
  Cell cell(Variable variable) {
    return variable == Variable::none ? m_.new_variable() : cells_[number_of(variable)];
  }

  Cells cells(std::span<const Variable> variables) {
    Cells all;
    for (const Variable variable : variables) all.push_back(cell(variable));
    return all;
  }

  Cell atom_of(RelationId relation, std::span<const Variable> arguments) {
    const Functor functor = predicates_[number_of(relation)]->functor;
    return functor.arity() == 0 ? Cell(functor.name())
                                : m_.make_compound(functor.name(), cells(arguments));
  }

  Cell conjoin(const Cells& goals) {
    if (goals.empty()) return atom::true_;
    Cell all = goals.back();
    for (std::size_t i = goals.size() - 1; i-- > 0;)
      all = m_.make_compound(atom::comma, {goals[i], all});
    return all;
  }

  Cells ordered(const std::vector<Goal>& goals, Bindings bound, bool is_outermost) {
    Cells out;
    std::vector<const Goal*> waiting;
    for (const Goal& goal : goals) waiting.push_back(&goal);
    while (!waiting.empty()) {
      auto next = std::ranges::find_if(waiting, [&](auto* goal) { return bound.can_run(*goal); });
      if (next == waiting.end())
        next = waiting.begin();  // an inline rule's caller supplies the values
      add(**next, bound, is_outermost, out);
      bound.run(**next);
      waiting.erase(next);
    }
    return out;
  }

  Cell conjunction(const std::vector<Goal>& goals, const Bindings& bound, bool is_outermost) {
    return conjoin(ordered(goals, bound, is_outermost));
  }

  void add(const Goal& goal, const Bindings& bound, bool is_outermost, Cells& out) {
    // Outside negations and aggregates, an equation can be made true here and now.
    const auto equate = [&](Cell left, Cell right) {
      if (!is_outermost) return out.push_back(m_.make_compound(atom::equals, {left, right}));
      if (!m_.unify_with_occurs_check(left, right)) out.push_back(atom::fail);
    };
    switch (goal.kind) {
      case Goal::Kind::atom: return out.push_back(atom_of(goal.relation, goal.arguments));
      case Goal::Kind::absent:
        return out.push_back(
            m_.make_compound(atom::not_provable, {atom_of(goal.relation, goal.arguments)}));
      case Goal::Kind::same: return equate(cell(goal.arguments[0]), cell(goal.arguments[1]));
      case Goal::Kind::pack:
        return equate(cell(goal.result),
                      m_.make_compound(codec_.decode(goal.constant).atom(), cells(goal.arguments)));
      case Goal::Kind::assign: return compute(goal.expression, cell(goal.result), out);
      case Goal::Kind::test: return add_test(goal.expression, out);
      case Goal::Kind::range:
        return out.push_back(m_.make_compound(
            "datalog_range", {m_.make_list(cells(goal.arguments)), cell(goal.result)}));
      default: return add_aggregate(goal, bound, out);
    }
  }

  void add_aggregate(const Goal& goal, const Bindings& bound, Cells& out) {
    Cells inside = ordered(goal.body, bound, false);
    if (goal.constant == Value::none)
      return out.push_back(m_.make_compound(atom::not_provable, {conjoin(inside)}));
    const Cell target =
        goal.function == Aggregate::count ? atom::nil : evaluable(goal.expression, inside);
    const auto aggregate = [&](Aggregate function, Cell result) {
      const Atom name = function == Aggregate::min   ? atom::min
                        : function == Aggregate::max ? atom::max
                                                     : atom::sum;
      const Cell wanted =
          function == Aggregate::count ? m_.make_atom("count") : m_.make_compound(name, {target});
      out.push_back(m_.make_compound("aggregate_all", {wanted, conjoin(inside), result}));
      return result;
    };
    const auto conclude = [&](Cell expression) {
      out.push_back(m_.make_compound(atom::is, {cell(goal.result), expression}));
    };
    const auto real_sum = [&] {
      return m_.make_compound(atom::float_, {aggregate(Aggregate::sum, m_.new_variable())});
    };
    if (goal.function == Aggregate::mean) {
      const Cell count = aggregate(Aggregate::count, m_.new_variable());
      out.push_back(m_.make_compound(atom::greater, {count, Cell::small(0)}));
      conclude(m_.make_compound(atom::slash, {real_sum(), count}));
    } else if (goal.function == Aggregate::sum && !is_small(goal.constant)) {
      conclude(real_sum());
    } else {
      aggregate(goal.function, cell(goal.result));
    }
  }

  void add_test(const Expression& test, Cells& out) {
    if (test.op == Op::less || test.op == Op::less_or_equal) {
      const Cell left = evaluable(test.operands[0], out);
      const Cell right = evaluable(test.operands[1], out);
      return out.push_back(m_.make_compound(name_of(test.op), {left, right}));
    }
    if (test.op < Op::distinct || test.op > Op::not_precedes) {
      const Cell truth = term(test, out);
      return out.push_back(m_.make_compound(atom::unequal_value, {truth, Cell::small(0)}));
    }
    const bool is_numeric =
        test.op != Op::distinct && std::ranges::any_of(test.operands, [](const Expression& side) {
          return is_prolog_arithmetic(side) || (side.op == Op::constant && is_small(side.constant));
        });
    const auto side = [&](const Expression& operand) {
      return is_numeric ? evaluable(operand, out) : term(operand, out);
    };
    const Cell left = side(test.operands[0]);
    const Cell right = side(test.operands[1]);
    const std::string_view name = name_of(test.op).substr(is_numeric ? 1 : 0);
    out.push_back(m_.make_compound(name, {left, right}));
  }

  static bool is_prolog_arithmetic(const Expression& expression) {
    const Op op = expression.op;
    return !expression.is_unsigned &&
           ((op >= Op::negate && op <= Op::power) || (op >= Op::bit_not && op <= Op::shift_right));
  }

  // These two add the goals that their result depends on.
  Cell evaluable(const Expression& expression, Cells& out) {
    if (!is_prolog_arithmetic(expression)) return term(expression, out);
    Cells operands;
    for (const Expression& operand : expression.operands)
      operands.push_back(evaluable(operand, out));
    return m_.make_compound(m_.intern(name_of(expression.op)), operands);
  }

  Cell term(const Expression& expression, Cells& out) {
    if (expression.op == Op::constant) return codec_.decode(expression.constant);
    if (expression.op == Op::variable) return cell(expression.variable);
    if (expression.op == Op::construct) {
      return m_.make_compound(codec_.decode(expression.constant).atom(),
                              operand_terms(expression, out));
    }
    const Cell result = m_.new_variable();
    compute(expression, result, out);
    return result;
  }

  Cells operand_terms(const Expression& expression, Cells& out) {
    Cells operands;
    for (const Expression& operand : expression.operands) operands.push_back(term(operand, out));
    return operands;
  }

  void compute(const Expression& expression, Cell result, Cells& out) {
    if (is_prolog_arithmetic(expression)) {
      const Cell value = evaluable(expression, out);
      return out.push_back(m_.make_compound(atom::is, {result, value}));
    }
    Cell name = m_.make_atom(name_of(expression.op));
    if (expression.is_unsigned) name = m_.make_compound("unsigned", {name});
    const Cell operands = m_.make_list(operand_terms(expression, out));
    out.push_back(m_.make_compound("datalog_functor", {name, operands, result}));
  }

  Machine& m_;
  TermCodec& codec_;
  const std::vector<Predicate*>& predicates_;
  Cells cells_;
};

// Symbols may hold any bytes, but atoms may not.
Source read_text(const std::string& path) {
  Source source = Source::read(path);
  table::require_utf8(source);
  return source;
}

// Everything is read and checked before the first clause is added.
class Consultation {
 public:
  Consultation(Machine& m, const std::string& path)
      : m_(m),
        database_(1, m.stack_limit()),
        codec_(m, database_.constants),
        program_(datalog::read_program(read_source(m, path), database_.constants)),
        rules_(flatten(program_.rules)),
        complete_(compile(program_).complete) {
    for (const Declaration& declared : rules_.relations)
      facts_.push_back(database_.new_relation(declared.arity));
    std::erase_if(program_.facts, [&](const datalog::Fact& fact) {
      return !facts_of(fact.relation).insert(fact.row);
    });

    const std::string beside = path.substr(0, path.rfind('/') + 1);
    for (const datalog::Transfer& input : program_.inputs) {
      if (m.options().sandbox) {
        throw Error("in a sandbox, .input may not read " + input.file);
      }
      std::string file = path_of(input, program_.facts_folder.value_or(beside));
      if (access(file.c_str(), F_OK) != 0 && access(input.file.c_str(), F_OK) == 0)
        file = input.file;
      const RelationId receiver = program_.schema(input.relation).receiver;
      const RowNumber first = facts_of(receiver).end();
      read_facts(read_text(file), program_, input, database_, facts_of(receiver),
                 [&](const Diagnostic& warning) { m.service<Messages>().report(warning); });
      inputs_.push_back({receiver, {first, facts_of(receiver).end()}, file});
    }
  }

  Outcome add_to(Module& module) {
    for (const Declaration& declared : rules_.relations) {
      Predicate* predicate =
          m_.service<Loader>().claim(module, {m_.atoms().keep(declared.name), declared.arity});
      if (!predicate) return raised;
      predicate->defined = predicate->dynamic = true;
      m_.database().changed(*predicate);
      predicates_.push_back(predicate);
    }
    for (const datalog::Fact& fact : program_.facts)
      add_fact(fact.relation, fact.row, origin(*fact.file, fact.line));
    for (const auto& [relation, rows, file] : inputs_) {
      const entail::Origin from = origin(file, 0);
      for (RowNumber at = rows.begin; at < rows.end; ++at)
        add_fact(relation, facts_of(relation).row(at), from);
    }
    for (const FlatRule& rule : rules_.rules) {
      Predicate& predicate = *predicates_[number_of(rule.relation)];
      if (complete_[number_of(rule.relation)]) m_.service<Chaining>().declare(predicate);
      const ClauseWriter clause(m_, codec_, predicates_, rule);
      const Diagnostic& place = rule.source->origin.place;
      if (!m_.database().add(predicate, clause.head, clause.body,
                             origin(place.file, place.position.line)))
        return raised;
    }
    return true;
  }

 private:
  struct Input {
    RelationId relation;
    RowRange rows;
    std::string file;
  };

  Relation& facts_of(RelationId id) { return *facts_[number_of(id)]; }

  // The file counts as part of the one being loaded, so that loading that again replaces it too.
  entail::Origin origin(const std::string& file, std::size_t line) {
    const std::uint16_t number = m_.database().file_number(m_.intern(file));
    if (const Consult* load = m_.service<Loader>().current();
        load && !std::ranges::contains(load->file().numbers, number)) {
      load->file().numbers.push_back(number);
      load->file().stamps.push_back(FileStamp::of(file));
    }
    return {number, static_cast<std::uint32_t>(line)};
  }

  void add_fact(RelationId relation, Row row, entail::Origin from) {
    Predicate& predicate = *predicates_[number_of(relation)];
    HeapMark mark = m_.mark();
    const Cell fact = codec_.decode(predicate.functor.name(), row.first(predicate.functor.arity()));
    m_.database().add(predicate, fact, atom::true_, from);
    m_.restore(mark);
  }

  Machine& m_;
  Database database_;
  TermCodec codec_;
  datalog::Program program_;
  FlatProgram rules_;
  std::vector<std::optional<RelationId>> complete_;
  Relations facts_;
  std::vector<Input> inputs_;
  std::vector<Predicate*> predicates_;
};

}  // namespace

Outcome consult_datalog(Machine& m, Module& module, const std::string& path) {
  try {
    return Consultation(m, path).add_to(module);
  } catch (const Error& error) {
    return throw_diagnostic(m, error.diagnostic());
  } catch (const Exhausted&) {
    return resource_error(m, "memory", "while reading " + path);
  }
}

}  // namespace entail::forward
