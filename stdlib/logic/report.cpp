#include "stdlib/logic/report.hpp"

#include <unordered_set>

#include "engine/prover/core/writing_time.hpp"
#include "engine/prover/formula/traversal.hpp"
#include "engine/prover/formula/variables.hpp"
#include "engine/prover/inquiry/explain.hpp"
#include "engine/term/formatted.hpp"
#include "parser/textbook/writer.hpp"
#include "parser/tptp/writer.hpp"
#include "stdlib/render/derivation.hpp"

namespace entail::logic {

using namespace prover;

namespace {

template <class Items, class Text>
std::string joined(const Items& items, std::string_view separator, Text text) {
  std::string out;
  for (const auto& item : items)
    out.append(&item == &*items.begin() ? "" : separator).append(text(item));
  return out;
}

std::string joined(const std::vector<std::string>& texts, std::string_view separator) {
  return joined(texts, separator, [](const std::string& text) { return text; });
}

std::string status_line(const std::string& name, ProofStatus status) {
  return formatted("% SZS status {} for {}\n", szs_name(status), name);
}

std::string rendered(const Derivation& derivation, ProofFormat format) {
  const render::Format target = format == ProofFormat::json   ? render::Format::json
                                : format == ProofFormat::dot  ? render::Format::dot
                                : format == ProofFormat::html ? render::Format::html
                                                              : render::Format::text;
  return render::render(derivation, target, render::Reading::premises_first);
}

class Reporter {
 public:
  Reporter(const std::string& name, Theory& theory, const Clausifier& clausifier,
           const Inquiry& inquiry, const Limits& limits)
      : name_(name),
        theory_(theory),
        clausifier_(clausifier),
        inquiry_(inquiry),
        limits_(limits),
        status_(status_of(inquiry)),
        tptp_(theory),
        textbook_(theory),
        meter_(theory, unlimited_) {}

  ProveResult run(Syntax syntax, ProofFormat format) {
    const Notation& of_problem = notation(syntax == Syntax::tptp);
    ProveResult result{.status = status_};
    for (const Term witness : inquiry_.witnesses)
      result.variables.push_back(of_problem.text(witness));
    list_answers(notation(format == ProofFormat::tstp));
    result.all_answers = all_answers_;
    result.report = format == ProofFormat::tstp   ? tstp()
                    : format == ProofFormat::text ? text()
                                                  : graph(format);
    result.answers = std::move(listed_);
    if (&of_problem != &notation(format == ProofFormat::tstp)) {
      for (std::size_t i = 0; i < result.answers.size(); ++i)
        result.answers[i] = values(inquiry_.answers[i], of_problem);
    }
    return result;
  }

 private:
  [[nodiscard]] const Notation& notation(bool is_tptp) const {
    return is_tptp ? static_cast<const Notation&>(tptp_) : textbook_;
  }

  // A variable in a value stands for anything.
  ProofAnswer values(const Answer& answer, const Notation& notation) {
    Scopes names;
    for (const Term variable :
         variables_of(theory_.terms, answer.refutation.steps.back().literals)) {
      names.bind(variable, theory_.variables.intern("Any" + std::to_string(names.size() + 1)));
    }
    ProofAnswer texts;
    for (const std::vector<Term>& row : answer.rows) {
      texts.emplace_back();
      for (const Term value : row)
        texts.back().push_back(notation.text(names.apply(theory_.terms, value, meter_)));
    }
    return texts;
  }

  // Leaves time and memory for copying the texts into the report, and for the proofs.
  void list_answers(const Notation& notation) {
    constexpr std::size_t copies = 6;
    WritingTime time(limits_, 1.0 / 3);
    std::size_t bytes = 0;
    for (const Answer& answer : inquiry_.answers) {
      if (answer.rows.empty()) return;
      const bool is_full = bytes > limits_.bytes / copies;
      if (!listed_.empty() && (is_full || time.is_up())) {
        all_answers_ = false;
        exhaustion_ = exhaustion_.value_or(is_full ? Exhaustion::memory : Exhaustion::time);
        return;
      }
      for (const std::vector<std::string>& row : listed_.emplace_back(values(answer, notation))) {
        for (const std::string& value : row) bytes += value.size();
      }
    }
  }

  template <class Write>
  void for_each_proof(Write write) {
    WritingTime time(limits_, 1);
    for (const Answer& answer : inquiry_.answers) {
      if (!answer.has_proof()) continue;
      write(answer.refutation);
      if (time.is_up()) return;
    }
  }

  [[nodiscard]] std::string block(std::string_view kind, const std::string& body) const {
    return formatted("% SZS output start {0} for {1}\n{2}% SZS output end {0} for {1}\n", kind,
                     name_, body);
  }

  std::string tstp() {
    std::string out = status_line(name_, status_);
    const auto tuple = [](const std::vector<std::string>& row) {
      return "[" + joined(row, ",") + "]";
    };
    if (!listed_.empty()) {
      const std::string list = joined(listed_, ",", [&](const ProofAnswer& answer) {
        return answer.size() == 1 ? tuple(answer[0]) : "(" + joined(answer, "|", tuple) + ")";
      });
      out +=
          formatted("% SZS answers Tuple [{}{}] for {}\n", list, all_answers_ ? "" : "|_", name_);
    }
    for_each_proof([&](const Refutation& refutation) {
      out += block("CNFRefutation",
                   tptp::write_proof(theory_, clausifier_.complete(theory_, refutation, meter_)));
    });
    if (inquiry_.model) out += block("FiniteModel", tptp::write_model(theory_, *inquiry_.model));
    return out;
  }

  std::string text() {
    std::string out = status_line(name_, status_);
    // A proof shows its goal. Without one, the reader may need to be told which goal is meant.
    if (inquiry_.answers.empty()) {
      for (const StatementId goal : inquiry_.goals)
        out += "Goal: " + textbook_.text(theory_[goal].formula) + "\n";
    }
    for_each_proof([&](const Refutation& refutation) {
      out +=
          "\n" + rendered(explain(theory_, clausifier_, refutation, textbook_), ProofFormat::text);
    });
    out += "\n" + verdict() + "\n";
    for (const ProofAnswer& answer : listed_) out += "Answer: " + sentence(answer) + "\n";
    if (has_skolem_value())
      out += "A name such as sk1 stands for something that the axioms only say exists.\n";
    if (const std::string others = other_answers(); !others.empty()) out += others + "\n";
    if (inquiry_.model) out += "\n" + textbook::write_model(theory_, *inquiry_.model);
    return out;
  }

  std::string graph(ProofFormat format) {
    Derivation derivation;
    for_each_proof([&](const Refutation& refutation) {
      const std::size_t earlier = derivation.steps().size();
      const Derivation own = explain(theory_, clausifier_, refutation, textbook_);
      for (entail::Step step : own.steps()) {
        for (entail::StepId& premise : step.premises)
          premise = static_cast<entail::StepId>(index_of(premise) + earlier);
        derivation.add(std::move(step));
      }
    });
    derivation.title = name_;
    derivation.remarks = {{"status", std::string(szs_name(status_))}, {"verdict", verdict()}};
    if (!listed_.empty()) {
      derivation.remarks.push_back(
          {"answers",
           joined(listed_, "; ", [&](const ProofAnswer& answer) { return sentence(answer); })});
    }
    if (const std::string others = other_answers(); !others.empty())
      derivation.remarks.push_back({"others", others});
    if (inquiry_.model)
      derivation.remarks.push_back({"model", textbook::write_model(theory_, *inquiry_.model)});
    return rendered(derivation, format);
  }

  [[nodiscard]] std::string sentence(const ProofAnswer& answer) const {
    const std::string rows = joined(answer, " or ", [&](const std::vector<std::string>& row) {
      std::vector<std::string> equations;
      for (std::size_t i = 0; i < row.size(); ++i)
        equations.push_back(textbook_.text(inquiry_.witnesses[i]) + " = " + row[i]);
      const std::string all = joined(equations, ", ");
      return answer.size() > 1 && row.size() > 1 ? "(" + all + ")" : all;
    });
    return answer.size() == 1 ? rows : rows + " (the proof does not tell which)";
  }

  // Nothing if the search only stopped at as many answers as were wanted.
  [[nodiscard]] std::string other_answers() const {
    if (status_ != ProofStatus::theorem || inquiry_.witnesses.empty()) return "";
    if (all_answers_) return "There are no other answers.";
    if (!exhaustion_) return "";
    return formatted("There may be other answers: the prover {}.",
                     cause_of(status_of(*exhaustion_)));
  }

  [[nodiscard]] bool has_skolem_value() const {
    bool found = false;
    std::unordered_set<Term> seen;
    for (const Answer& answer : std::span(inquiry_.answers).first(listed_.size())) {
      for (const Literal literal : answer.refutation.steps.back().literals) {
        for_each_subterm(theory_.terms, literal.atom(), [&](Term term) {
          found = found ||
                  (!term.is_variable() &&
                   theory_.signature[theory_.terms.symbol(term)].origin == SymbolOrigin::skolem);
          return !found && seen.insert(term).second;
        });
      }
    }
    return found;
  }

  [[nodiscard]] std::string verdict() const {
    const std::string saturated = "every inference was made, and no contradiction arose.";
    switch (status_) {
      case ProofStatus::theorem: return "The goal follows from the axioms.";
      case ProofStatus::contradictory_axioms:
        return "The axioms contradict each other, so anything follows from them. The goal played "
               "no part.";
      case ProofStatus::unsatisfiable: return "The formulas contradict each other.";
      case ProofStatus::counter_satisfiable:
        return "The goal does not follow from the axioms: " +
               (inquiry_.model ? "in this model they are true and it is false." : saturated);
      case ProofStatus::satisfiable:
        return "The formulas are consistent: " +
               (inquiry_.model ? "in this model they are all true." : saturated);
      default:
        return formatted("Undecided: the prover {} before it found a proof or a model.",
                         cause_of(status_));
    }
  }

  const std::string& name_;
  Theory& theory_;
  const Clausifier& clausifier_;
  const Inquiry& inquiry_;
  const Limits& limits_;
  ProofStatus status_;
  tptp::Notation tptp_;
  textbook::Notation textbook_;
  Budget unlimited_;
  Meter meter_;
  std::vector<ProofAnswer> listed_;  // the first of the inquiry's answers, as the report has them
  bool all_answers_ = inquiry_.all_answers;
  std::optional<Exhaustion> exhaustion_ = inquiry_.exhaustion;
};

}  // namespace

ProofStatus status_of(Exhaustion exhaustion) {
  switch (exhaustion) {
    case Exhaustion::time: return ProofStatus::timeout;
    case Exhaustion::memory: return ProofStatus::memory_out;
    case Exhaustion::cancelled: return ProofStatus::interrupted;
    case Exhaustion::ticks: break;
  }
  return ProofStatus::gave_up;
}

ProofStatus status_of(const Inquiry& inquiry) {
  switch (inquiry.finding) {
    case Finding::theorem: return ProofStatus::theorem;
    case Finding::contradictory_axioms: return ProofStatus::contradictory_axioms;
    case Finding::unsatisfiable: return ProofStatus::unsatisfiable;
    case Finding::counter_satisfiable: return ProofStatus::counter_satisfiable;
    case Finding::satisfiable: return ProofStatus::satisfiable;
    case Finding::undecided: break;
  }
  return inquiry.exhaustion ? status_of(*inquiry.exhaustion) : ProofStatus::gave_up;
}

std::string_view cause_of(ProofStatus undecided) {
  switch (undecided) {
    case ProofStatus::timeout: return "ran out of time";
    case ProofStatus::memory_out: return "ran out of memory";
    case ProofStatus::interrupted: return "was interrupted";
    default: return "gave up";
  }
}

std::string bare_report(const std::string& name, ProofStatus status, ProofFormat format) {
  if (format == ProofFormat::tstp || format == ProofFormat::text) return status_line(name, status);
  Derivation nothing;
  nothing.title = name;
  nothing.remarks = {{"status", std::string(szs_name(status))}};
  return rendered(nothing, format);
}

ProveResult report(const std::string& name, Theory& theory, const Clausifier& clausifier,
                   const Inquiry& inquiry, Syntax syntax, ProofFormat format,
                   const Limits& limits) {
  return Reporter(name, theory, clausifier, inquiry, limits).run(syntax, format);
}

bool write_steps(std::string& out, const TextbookSteps& steps, const Notation& notation) {
  std::size_t step = 0;
  const auto write = [&](const auto& formulas) {
    out += formatted("({}) {}\n", step + 1, textbook_step_titles[step]);
    ++step;
    for (const auto& formula : formulas) out += "    " + notation.text(formula) + "\n";
    if (formulas.empty()) out += "    no clauses: the formula is always true\n";
  };
  for (const Formula formula : steps.formulas) write(std::span(&formula, 1));
  if (steps.stopped_short()) return false;
  write(steps.split);
  write(steps.clauses);
  return true;
}

}  // namespace entail::logic
