// The built-ins beneath library(fol).

#include <utility>

#include "engine/prover/clausify/nine_steps.hpp"
#include "engine/prover/inquiry/explain.hpp"
#include "engine/prover/model/display.hpp"
#include "engine/term/formatted.hpp"
#include "engine/term/list.hpp"
#include "parser/textbook/writer.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/loader/allowance.hpp"
#include "stdlib/loader/messages.hpp"
#include "stdlib/logic/knowledge.hpp"
#include "stdlib/logic/report.hpp"

namespace entail {
namespace {

using namespace logic;
using prover::Meter;
using prover::Theory;

Limits limits_of(Machine& m) {
  return {.deadline = m.deadline(),
          .bytes = std::min(default_memory_limit(), m.service<Allowance>().bytes),
          .cancelled = m.options().interrupt};
}

Outcome undecided(Machine& m, ProofStatus status) {
  if (m.interrupted()) return raised;
  const char* const reason = status == ProofStatus::timeout      ? "time_limit"
                             : status == ProofStatus::memory_out ? "memory_limit"
                                                                 : "gave_up";
  return throw_error(m, m.make_compound("undecided", {m.make_atom(reason)}),
                     formatted("undecided: the prover {}", cause_of(status)));
}

// The code below throws. No exception may cross the machine.
template <Outcome (*Work)(Machine&, Args)>
Outcome guarded(Machine& m, Args args) {
  try {
    return Work(m, args);
  } catch (const Raised&) {
    return raised;
  } catch (const prover::OutOfBudget& stop) {
    return undecided(m, status_of(stop.reason));
  } catch (const Error& error) {
    return throw_diagnostic(m, error.diagnostic());
  } catch (const std::logic_error& error) {
    return throw_error(m, m.make_atom("system_error"), error.what());
  }
}

template <class Value>
Value needed(std::optional<Value> value) {
  if (!value) throw raised;
  return *value;
}

std::string text_of(Machine& m, Cell atom) {
  return std::string(m.text(needed(need_atom(m, atom))));
}

Cell list_of(Machine& m, const auto& items, auto make) {
  ListBuilder list(m);
  for (const auto& item : items) list.add(make(item));
  return list.finish();
}

// '$fol_tell'(+Name, +Formula)
Outcome tell(Machine& m, Args args) {
  Budget budget(limits_of(m));
  m.service<Axioms>().tell(text_of(m, args[0]), args[1], budget);
  return true;
}

// '$fol_forget'(+Name)
Outcome forget(Machine& m, Args args) { return m.service<Axioms>().forget(text_of(m, args[0])); }

// '$fol_consult'(+Module, +Path, -Goals)
Outcome consult(Machine& m, Args args) {
  Budget budget(limits_of(m));
  Module& module = m.database().module(needed(need_atom(m, args[0])));
  const std::size_t goals = m.service<Axioms>().consult(text_of(m, args[1]), module, budget);
  return m.unify(args[2], m.make_integer(static_cast<std::int64_t>(goals)));
}

// '$fol_statements'(-List) of axiom(Name, Formula) and goal(Name, Formula).
Outcome statements(Machine& m, Args args) {
  const Theory& theory = m.service<Axioms>().theory();
  Budget budget(limits_of(m));
  Meter meter(theory, budget);
  return m.unify(
      args[0], list_of(m, theory.statements, [&](const prover::Statement& statement) {
        return m.make_compound(
            is_goal(statement.role) ? "goal" : "axiom",
            {m.make_atom(statement.name), TermWriter(m, theory, meter).formula(statement.formula)});
      }));
}

// What to give besides the answers.
enum class Want : std::uint8_t { nothing, steps, report, model };

Want want_of(Machine& m, Cell atom) {
  static constexpr std::string_view names[] = {"nothing", "steps", "report", "model"};
  const auto* const name = std::ranges::find(names, text_of(m, atom));
  if (name == std::end(names)) throw domain_error(m, "fol_want", atom);
  return static_cast<Want>(name - std::begin(names));
}

// A decided Question, and the terms that describe it.
struct Asked {
  // From question(Module, Goal, formula | body, Seconds, Bytes, Jobs). No bytes means the default.
  Asked(Machine& machine, Cell description, std::size_t max_answers, Want want)
      : m(machine), meter(question.theory, unlimited) {
    if (!description.is(m.intern("question"), 6)) throw expected(m, "question", description);
    prover::SolveOptions options{
        limits_of(m), static_cast<unsigned>(needed(need_count(m, description.argument(5)))),
        max_answers};
    options.readable = want != Want::nothing;
    if (want != Want::report) options.max_proofs = want == Want::steps ? max_answers : 0;
    options.limits.deadline = std::min(
        options.limits.deadline, wall_seconds() + needed(need_number(m, description.argument(3))));
    if (const std::size_t bytes = needed(need_count(m, description.argument(4))))
      options.limits.bytes = std::min(bytes, m.service<Allowance>().bytes);
    if (m.options().sandbox) options.jobs = 1;  // threads are the host's to give
    limits = options.limits;
    Budget budget(limits);
    question = m.service<Knowledge>().pose(
        m.database().module(needed(need_atom(m, description.argument(0)))), description.argument(1),
        text_of(m, description.argument(2)) == "body" ? GoalSyntax::body : GoalSyntax::formula,
        budget);
    question.inquiry.wants_model = want == Want::report || want == Want::model;
    decide(question.theory, question.clausifier, question.inquiry, options);
    if (m.interrupted()) throw raised;
  }

  // A list of rows, each a list of values for the variables.
  Cell rows(const prover::Answer& answer) {
    TermWriter writer(m, question.theory, meter);
    return list_of(m, answer.rows, [&](const std::vector<prover::Term>& row) {
      return list_of(m, std::span(row).first(question.variables.size()),
                     [&](prover::Term value) { return writer.term(value); });
    });
  }

  // Sets the ball if something keeps a complete search from showing that there is no other answer.
  bool raise_doubt() {
    // The flag `unknown` decides whether a predicate that nothing defines is an error.
    if (question.unknown &&
        m.hooks.unknown(*question.unknown->module, question.unknown->functor).was_raised()) {
      return true;
    }
    if (!question.omission) return false;
    throw_error(m, m.make_compound("undecided", {m.make_atom("impure")}),
                "undecided: " + *question.omission);
    return true;
  }

  // Why there are no further answers in the list.
  Cell ending(std::size_t max_answers) {
    const prover::Inquiry& inquiry = question.inquiry;
    if (inquiry.finding == prover::Finding::contradictory_axioms)
      return m.make_atom("contradiction");
    if (inquiry.finding == prover::Finding::theorem && question.variables.empty())
      return m.make_atom("all");
    if (inquiry.all_answers || inquiry.finding == prover::Finding::counter_satisfiable) {
      if (!raise_doubt()) return m.make_atom("all");
    } else if (!inquiry.exhaustion && inquiry.refutations_found == max_answers) {
      return m.make_atom("more");
    } else {
      static_cast<void>(
          undecided(m, inquiry.exhaustion ? status_of(*inquiry.exhaustion) : ProofStatus::gave_up));
    }
    return m.make_compound("raise", {std::exchange(m.ball, Cell::none())});
  }

  // model(Elements, Facts): the true atoms and the values of the functions, over e1, e2 and so on.
  Cell model(const prover::Model& model) {
    const Theory& theory = question.theory;
    TermWriter writer(m, theory, meter);
    std::vector<Cell> elements;
    for (const std::string& name : element_names(theory, model, textbook::Notation(theory), ""))
      elements.push_back(m.make_atom(name));
    for (std::uint32_t i = 0; i < model.tables.size(); ++i) {
      const prover::SymbolId symbol{i};
      if (theory.signature[symbol].origin == prover::SymbolOrigin::distinct)
        elements[model[symbol]({})] = writer.constant(symbol);
    }
    // The facts spell out every row, which the model's own tables do not.
    Budget budget(limits);
    Meter rows_meter(theory, budget);
    ListBuilder facts(m);
    for (const prover::SymbolId symbol : symbols_to_show(theory)) {
      const std::vector<prover::Element> extents(theory.signature[symbol].arity, model.size);
      std::vector<prover::Element> row(extents.size());
      do {
        rows_meter.tick(row.size());
        if (theory.signature[symbol].is_predicate() && model[symbol](row) == 0) continue;
        std::vector<Cell> arguments;
        for (const prover::Element element : row) arguments.push_back(elements[element]);
        const Cell name = writer.constant(symbol);
        const Cell left = arguments.empty() ? name : m.make_compound(name.atom(), arguments);
        facts.add(theory.signature[symbol].is_predicate()
                      ? left
                      : m.make_compound("=", {left, elements[model[symbol](row)]}));
      } while (prover::next_row(row, extents));
    }
    return m.make_compound("model", {m.make_list(elements), facts.finish()});
  }

  Cell steps(const prover::Answer& answer) {
    const Derivation derivation = explain(question.theory, question.clausifier, answer.refutation,
                                          textbook::Notation(question.theory));
    const auto number = [&](StepId id) {
      return m.make_integer(static_cast<std::int64_t>(index_of(id)) + 1);
    };
    return list_of(m, derivation.steps(), [&](const Step& step) {
      const Cell bindings = list_of(m, step.bindings, [&](const Binding& binding) {
        return m.make_compound("=",
                               {m.make_string(binding.variable), m.make_string(binding.value)});
      });
      return m.make_compound("step",
                             {m.make_string(step.conclusion), m.make_atom(name_of(step.role)),
                              m.make_string(step.rule), m.make_string(step.source),
                              list_of(m, step.premises, number), bindings});
    });
  }

  // Without its first line, which is the SZS status of no file.
  Cell text() {
    const std::string all = report("", question.theory, question.clausifier, question.inquiry,
                                   Syntax::textbook, ProofFormat::text, limits)
                                .report;
    return m.make_string(std::string_view(all).substr(all.find_first_not_of('\n', all.find('\n'))));
  }

  Machine& m;
  Limits limits;
  Question question;
  Budget unlimited;
  Meter meter;
};

// '$fol_ask'(+Question, +MaxAnswers, +Want, -Variables, -Answers, -Ending, -Extra)
// Each answer is Rows-Steps. Want is `steps` for those, or `report` or `model` for Extra.
// Ending is all, more, contradiction or raise(Ball).
Outcome ask(Machine& m, Args args) {
  const std::size_t max_answers = needed(need_count(m, args[1]));
  const Want want = want_of(m, args[2]);
  const std::vector<Cell> outputs(args.begin() + 3,
                                  args.end());  // autoloading reuses the registers
  Asked asked(m, args[0], max_answers, want);
  const prover::Inquiry& inquiry = asked.question.inquiry;
  const Cell answers = list_of(m, inquiry.answers, [&](const prover::Answer& answer) {
    return m.make_compound(
        "-", {asked.rows(answer), want == Want::steps ? asked.steps(answer) : atom::nil});
  });
  const Cell ending = asked.ending(max_answers);
  const bool is_settled = !inquiry.answers.empty() || ending.is_atom();
  Cell extra = m.make_atom("none");
  if (want == Want::report && is_settled) extra = asked.text();
  if (want == Want::model && is_settled && inquiry.model) extra = asked.model(*inquiry.model);
  return m.unify(m.make_list(outputs),
                 m.make_list({m.make_list(asked.question.variables), answers, ending, extra}));
}

// Clauses from different calls may meet, so no new symbol is ever named twice.
struct NewSymbols final : Service {
  explicit NewSymbols(Machine&) {}
  std::uint64_t count = 0;
};

Outcome explodes(Machine& m) {
  return resource_error(
      m, "clause_form",
      "the textbook method would make this formula explode; method(definitional) keeps it small");
}

// '$fol_clausify'(+Formula, +Method, -Clauses)
Outcome clausify(Machine& m, Args args) {
  Theory theory;
  Budget budget(limits_of(m));
  Meter meter(theory, budget);
  read_statements(m, args[0], prover::Role::axiom, theory, meter);
  std::vector<prover::Literals> clauses;
  if (text_of(m, args[1]) == "textbook") {
    prover::TextbookClausifier clausifier(theory, meter);
    for (const prover::Statement& statement : theory.statements) {
      const prover::TextbookSteps steps = clausifier.convert(statement.formula);
      if (steps.stopped_short()) return explodes(m);
      clauses.append_range(steps.clauses);
    }
  } else {
    prover::clausify(theory, meter);
    for (prover::InputClause& clause : theory.clauses)
      clauses.push_back(std::move(clause.literals));
  }

  TermWriter writer(m, theory, meter);
  for (std::uint32_t i = 0; i < theory.signature.size(); ++i) {
    const prover::Symbol& symbol = theory.signature[prover::SymbolId{i}];
    if (!is_invented(symbol.origin)) continue;
    std::string& name = writer.renamed[prover::SymbolId{i}];
    const auto is_the_users = [&] {
      const auto same = theory.signature.find(name, symbol.arity, symbol.kind);
      return same && theory.signature[*same].origin == prover::SymbolOrigin::input;
    };
    do {
      name =
          (symbol.is_predicate() ? "def" : "sk") + std::to_string(++m.service<NewSymbols>().count);
    } while (is_the_users());
  }
  return m.unify(args[2], list_of(m, clauses, [&](const prover::Literals& clause) {
                   writer.forget_variables();
                   return list_of(m, clause,
                                  [&](prover::Literal literal) { return writer.literal(literal); });
                 }));
}

// '$fol_steps'(+Formula, -Text)
Outcome nine_steps(Machine& m, Args args) {
  Theory theory;
  Budget budget(limits_of(m));
  Meter meter(theory, budget);
  read_statements(m, args[0], prover::Role::axiom, theory, meter);
  prover::TextbookClausifier clausifier(theory, meter);
  std::string text;
  for (const prover::Statement& statement : theory.statements) {
    if (!write_steps(text, clausifier.convert(statement.formula), textbook::Notation(theory)))
      return explodes(m);
  }
  return m.unify(args[1], m.make_string(text));
}

constexpr BuiltinRow rows[] = {
    {"$fol_tell", 2, guarded<tell>},        {"$fol_forget", 1, guarded<forget>},
    {"$fol_consult", 3, guarded<consult>},  {"$fol_statements", 1, guarded<statements>},
    {"$fol_ask", 7, guarded<ask>},          {"$fol_clausify", 3, guarded<clausify>},
    {"$fol_steps", 2, guarded<nine_steps>},
};

}  // namespace

void install_fol(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
