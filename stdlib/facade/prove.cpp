#include "entail/prove.hpp"

#include <memory>
#include <new>
#include <utility>

#include "engine/prover/check/checker.hpp"
#include "engine/term/formatted.hpp"
#include "parser/textbook/slips.hpp"
#include "parser/textbook/writer.hpp"
#include "parser/tptp/reader.hpp"
#include "parser/tptp/writer.hpp"
#include "stdlib/logic/report.hpp"

namespace entail {

using namespace prover;
using logic::Syntax;

namespace {

Limits limits_from_now(const LogicLimits& asked) {
  Limits limits{.bytes = asked.bytes.value_or(logic::default_memory_limit()),
                .cancelled = asked.cancelled};
  if (asked.seconds) limits.deadline = wall_seconds() + *asked.seconds;
  return limits;
}

// A problem that has been read, and the budget for what is done with it.
struct Session {
  Session(LogicText problem, const LogicLimits& limits)
      : source(std::move(problem.name), std::move(problem.text)),
        syntax(logic::syntax_of(source)),
        budget(limits_from_now(limits)),
        meter(theory, budget) {}

  // Reads the problem, and gives what `work` makes of it. Throws LimitError.
  template <class Work>
  auto run(Work work) {
    try {
      logic::read_problem(source, theory, meter);
      return work();
    } catch (const OutOfBudget& stop) {
      give_up(logic::status_of(stop.reason));
    } catch (const std::bad_alloc&) {
      give_up(ProofStatus::memory_out);
    }
  }

  [[noreturn]] void give_up(ProofStatus status) const {
    throw LimitError(formatted("work on {} {}", source.name(), logic::cause_of(status)), status);
  }

  [[nodiscard]] std::unique_ptr<Notation> notation(std::optional<ClauseFormat> format) const {
    if (is_tptp(format)) return std::make_unique<tptp::Notation>(theory);
    return std::make_unique<textbook::Notation>(theory);
  }

  [[nodiscard]] bool is_tptp(std::optional<ClauseFormat> format) const {
    return format ? format == ClauseFormat::tptp : syntax == Syntax::tptp;
  }

  Source source;
  Syntax syntax;
  Theory theory;
  Budget budget;
  Meter meter;
};

// Without folders or an ending, and safe for a comment line.
std::string problem_name(std::string_view path) {
  path = path.substr(path.rfind('/') + 1);
  std::string name(path.substr(0, path.rfind('.') == 0 ? path.npos : path.rfind('.')));
  std::erase_if(name, [](char byte) { return static_cast<unsigned char>(byte) < ' '; });
  return name;
}

std::vector<Inquiry> inquiries_of(const Theory& theory, bool conjecture_wants_answers) {
  std::vector<Inquiry> inquiries;
  for (std::vector<StatementId>& goals : goal_sets(theory)) {
    Inquiry& inquiry = inquiries.emplace_back(Inquiry{std::move(goals)});
    if (inquiry.goals.size() == 1 &&
        (conjecture_wants_answers || theory[inquiry.goals[0]].role == Role::question)) {
      inquiry.witnesses = leading_variables(theory, inquiry.goals[0]);
    }
  }
  if (inquiries.empty()) inquiries.emplace_back();
  return inquiries;
}

std::vector<ProveResult> answer_all(Session& session, const std::string& name, ProofFormat format,
                                    const ProveOptions& options) {
  SolveOptions solving{.limits = session.budget.limits(),
                       .jobs = options.jobs,
                       .max_answers = options.max_answers.value_or(1),
                       .readable = format != ProofFormat::tstp};
  if (options.on_progress) {
    solving.on_progress = [&](const Progress& progress) {
      options.on_progress(progress.generated);
    };
  }
  std::vector<ProveResult> results;
  bool sought_slips = false;
  const auto answer = [&](Inquiry& inquiry, Theory& theory, Clausifier clausifier) {
    decide(theory, clausifier, inquiry, solving);
    results.push_back(
        logic::report(name, theory, clausifier, inquiry, session.syntax, format, solving.limits));
    if (inquiry.has_oversized_atom && inquiry.finding == Finding::undecided) {
      results.back().fault = {"the search left out a clause with an atom of over 16,384 symbols",
                              Severity::warning, session.source.name()};
    }
    const bool has_model =
        inquiry.finding == Finding::counter_satisfiable || inquiry.finding == Finding::satisfiable;
    if (has_model && session.syntax == Syntax::textbook && !std::exchange(sought_slips, true)) {
      if (std::optional<std::string> slip = textbook::likely_slip(theory)) {
        results.back().fault = {std::move(*slip), Severity::warning, session.source.name()};
      }
    }
  };
  std::vector<Inquiry> inquiries = inquiries_of(session.theory, options.max_answers.has_value());
  if (inquiries.size() == 1) {
    answer(inquiries[0], session.theory, {});
    if (session.theory.statements.empty()) {
      results[0].fault = {"there are no formulas in it", Severity::warning, session.source.name()};
    }
    return results;
  }
  Clausifier premises;
  premises.add_premises(session.theory, session.meter);
  for (Inquiry& inquiry : inquiries) {
    try {
      Theory theory = session.theory;
      answer(inquiry, theory, premises);
    } catch (const std::bad_alloc&) {
      results.push_back({.status = ProofStatus::memory_out,
                         .report = logic::bare_report(name, ProofStatus::memory_out, format)});
    }
    inquiry = {};
    solving.limits = limits_from_now(options.limits);
  }
  return results;
}

}  // namespace

LogicText LogicText::from_file(const std::string& path) {
  const Source source = Source::read(path);
  return {source.name(), std::string(source.text())};
}

std::string_view szs_name(ProofStatus status) {
  static constexpr std::string_view names[] = {"Theorem",       "ContradictoryAxioms",
                                               "Unsatisfiable", "CounterSatisfiable",
                                               "Satisfiable",   "Timeout",
                                               "MemoryOut",     "User",
                                               "GaveUp",        "Inappropriate",
                                               "InputError"};
  return names[static_cast<std::size_t>(status)];
}

std::vector<ProveResult> prove(LogicText problem, const ProveOptions& options) {
  const std::string name = problem_name(problem.name);
  Session session(std::move(problem), options.limits);
  const ProofFormat format = options.format.value_or(
      session.syntax == Syntax::tptp ? ProofFormat::tstp : ProofFormat::text);
  ProveResult result;
  try {
    return session.run([&] { return answer_all(session, name, format, options); });
  } catch (const LimitError& error) {
    result.status = error.status();
  } catch (const tptp::Inappropriate& error) {
    result = {.status = ProofStatus::inappropriate, .fault = error.diagnostic()};
  } catch (const Error& error) {
    result = {.status = ProofStatus::input_error, .fault = error.diagnostic()};
  } catch (const std::bad_alloc&) {
    result.status = ProofStatus::memory_out;
  }
  result.report = logic::bare_report(name, result.status, format);
  return {result};
}

std::string clause_form(LogicText problem, std::optional<ClauseFormat> format,
                        const LogicLimits& limits) {
  Session session(std::move(problem), limits);
  return session.run([&] {
    Theory& theory = session.theory;
    if (goal_sets(theory).size() > 1) {
      throw Error("each goal of " + session.source.name() +
                  " has a clause set of its own; keep one, or use --steps");
    }
    clausify(theory, session.meter);
    if (session.is_tptp(format)) return tptp::write_clauses(theory);
    const textbook::Notation notation(theory);
    std::string out;
    for (const InputClause& clause : theory.clauses) {
      notation.write(out, clause.literals);
      out += '\n';
    }
    return out;
  });
}

ClauseSteps clause_form_steps(LogicText problem, std::optional<ClauseFormat> format,
                              const LogicLimits& limits) {
  Session session(std::move(problem), limits);
  return session.run([&] {
    Theory& theory = session.theory;
    const std::unique_ptr<Notation> notation = session.notation(format);
    TextbookClausifier clausifier(theory, session.meter);
    ClauseSteps result;
    const auto convert = [&](const Statement& statement, std::string_view what, Formula formula) {
      result.text += formatted("{}{} ({})\n    {}\n", result.text.empty() ? "" : "\n", what,
                               theory.place_of(statement), notation->text(formula));
      const TextbookSteps steps = clausifier.convert(formula);
      if (logic::write_steps(result.text, steps, *notation)) return;
      result.faults.push_back(
          {.message = formatted(
               "step {} would make this formula explode; without --steps, the definitional "
               "method names subformulas and keeps the clauses small",
               steps.formulas.size() + 1),
           .file = theory.files[statement.file],
           .position = {statement.line}});
    };
    for (const Statement& statement : theory.statements) {
      if (!is_goal(statement.role)) convert(statement, "Formula", statement.formula);
    }
    for (const std::vector<StatementId>& goals : goal_sets(theory)) {
      convert(theory[goals[0]], "Negated goal", negated_goal(theory, goals));
    }
    return result;
  });
}

ProofCheck check_proof(LogicText problem, LogicText proof_text, const LogicLimits& limits) {
  Session session(std::move(problem), limits);
  const Source source(std::move(proof_text.name), std::move(proof_text.text));
  return session.run([&] {
    const Proof proof = tptp::read_proof(source, session.theory, session.meter);
    const CheckResult checked = check_proof(session.theory, proof, session.meter);
    ProofCheck result{.steps = proof.lines.size()};
    if (checked.fault && checked.fault->line) {
      const Line& line = proof[*checked.fault->line];
      result.fault = source.diagnose(
          line.offset, formatted("step {} ({}) does not hold: {}", tptp::formula_name(line.name),
                                 tptp::formula_name(line.rule), checked.fault->reason));
    } else if (checked.fault) {
      result.fault = {.message = checked.fault->reason, .file = source.name()};
    } else {
      const ProofStatus without_goal = goal_sets(session.theory).empty()
                                           ? ProofStatus::unsatisfiable
                                           : ProofStatus::contradictory_axioms;
      for (const bool uses_goal : checked.uses_goal)
        result.proved.push_back(uses_goal ? ProofStatus::theorem : without_goal);
    }
    return result;
  });
}

}  // namespace entail
