#include "engine/prover/inquiry/inquiry.hpp"

#include <doctest/doctest.h>

#include <map>
#include <numeric>

#include "engine/prover/check/checker.hpp"
#include "engine/prover/inquiry/explain.hpp"
#include "parser/tptp/reader.hpp"
#include "parser/tptp/writer.hpp"
#include "tests/engine/prover/model/brute_force.hpp"
#include "tests/support/logic.hpp"

namespace entail::test {
namespace {

using namespace prover;

struct Decided : Logic {
  explicit Decided(const std::string& problem, std::size_t max_answers = 0,
                   const ClausifyOptions& options = {})
      : Logic(tptp::read_problem, problem), clausifier(options) {
    if (const auto goals = goal_sets(theory); !goals.empty()) inquiry.goals = goals[0];
    if (max_answers > 0) inquiry.witnesses = leading_variables(theory, inquiry.goals[0]);
    decide(theory, clausifier, inquiry,
           {.limits = {.ticks = 30'000'000}, .max_answers = max_answers});
  }

  Proof proof() { return clausifier.complete(theory, inquiry.answers.at(0).refutation, meter); }

  // Sorted, as "a; b|c".
  std::string answers() const {
    const auto sorted = [](std::vector<std::string> items, const std::string& separator) {
      std::ranges::sort(items);
      std::string out;
      for (const std::string& item : items) out += (out.empty() ? "" : separator) + item;
      return out;
    };
    std::vector<std::string> all;
    for (const Answer& answer : inquiry.answers) {
      std::vector<std::string> rows;
      for (const std::vector<Term>& row : answer.rows)
        rows.push_back(tptp::Notation(theory).text(row[0]));
      all.push_back(sorted(rows, "|"));
    }
    return sorted(all, "; ");
  }

  Clausifier clausifier;
  Inquiry inquiry;
};

std::string asking(const std::string& axioms, const std::string& goal) {
  return "fof(a, axiom, " + axioms + "). fof(g, question, " + goal + ").";
}

// Some random problems that have a proof which needs the goal.
std::vector<std::string> theorems(std::size_t count) {
  RandomFormulas random(4);
  std::vector<std::string> found;
  while (found.size() < count) {
    const std::string text = random.problem(4);
    if (Decided(text).inquiry.finding == Finding::theorem) found.push_back(text);
  }
  return found;
}

TEST_CASE("each finding") {
  CHECK(Decided(asking("p & (p => q)", "q")).inquiry.finding == Finding::theorem);
  CHECK(Decided(asking("p & ~p", "q")).inquiry.finding == Finding::contradictory_axioms);
  CHECK(Decided(asking("q => p", "q")).inquiry.finding == Finding::counter_satisfiable);
  CHECK(Decided("fof(a, axiom, p & ~p).").inquiry.finding == Finding::unsatisfiable);
  CHECK(Decided("").inquiry.finding == Finding::satisfiable);
  CHECK(Decided(asking("f(a) = 1", "f(a) != 2")).inquiry.finding == Finding::theorem);
}

TEST_CASE("distinct objects differ even if no clause has them") {
  Decided tautology("fof(a, axiom, ![X,Y]: X = Y). fof(b, axiom, p(1, 2) | ~p(1, 2)).");
  CHECK(tautology.inquiry.finding == Finding::unsatisfiable);
  CHECK_FALSE(check_proof(tautology.theory, tautology.proof(), tautology.meter).fault);
  CHECK(Decided("fof(a, axiom, ![X]: X = a). fof(d, axiom, d <=> p(1, 2)).").inquiry.finding ==
        Finding::unsatisfiable);
}

TEST_CASE("the ordering keeps very many objects apart, as disequations do a few") {
  std::string many;
  for (int i = 0; i < 400; ++i) many += "cnf(n, axiom, number(" + std::to_string(i) + ")).";
  RandomFormulas random(6);
  const auto side = [&] {
    static constexpr const char* sides[] = {"1",    "2",    "3",    "a",      "b",
                                            "f(1)", "f(a)", "f(X)", "f(f(X))"};
    return std::string(sides[random.below(std::size(sides))]);
  };
  const auto literal = [&] { return side() + (random.below(5) == 0 ? " != " : " = ") + side(); };
  std::map<Finding, int> counts;
  for (int i = 0; i < 300; ++i) {
    std::string text;
    for (int clause = 0; clause < 5; ++clause)
      text += "cnf(c, axiom, " + literal() + (random.below(2) == 0 ? "" : " | " + literal()) + ").";
    CAPTURE(text);
    const Finding finding = Decided(text).inquiry.finding;
    REQUIRE(Decided(text + many).inquiry.finding == finding);
    ++counts[finding];
  }
  CHECK(counts[Finding::satisfiable] > 50);
  CHECK(counts[Finding::unsatisfiable] > 50);
}

TEST_CASE("an answer is dropped once a more general one is found") {
  const std::string axioms = "p(f(a)) & (p(f(b)) | p(c)) & q & (q => r) & (r => ![X]: p(f(X)))";
  CHECK(Decided(asking(axioms, "?[X]: p(X)"), 10).inquiry.answers.size() == 1);
}

TEST_CASE("answers are extracted") {
  const Decided all(asking("p(a) & q(b) & ![X]: (q(X) => p(f(X)))", "?[X]: p(X)"), 10);
  CHECK(all.answers() == "a; f(b)");
  CHECK(all.inquiry.all_answers);
  CHECK(Decided(asking("p(a) | p(b)", "?[X]: p(X)"), 10).answers() == "a|b");
  CHECK(Decided(asking("(p(a) | p(b)) & q & (q => r) & (r => p(a))", "?[X]: p(X)"), 10).answers() ==
        "a");
  Decided merged(asking("$true", "?[X]: (p(X) => p(a))"), 10);
  CHECK(merged.answers() == "a");
  CHECK_FALSE(check_proof(merged.theory, merged.proof(), merged.meter).fault);
  const Decided endless(asking("p(z) & ![X]: (p(X) => p(s(X)))", "?[X]: p(X)"), 30);
  REQUIRE(endless.inquiry.answers.size() == 30);
  CHECK(std::ranges::count_if(endless.inquiry.answers, &Answer::has_proof) == 20);
  CHECK_FALSE(endless.inquiry.all_answers);
}

TEST_CASE("a model gives unused definitions their meaning") {
  const Decided decided(
      "fof(a, axiom, ![X]: (p(X) <=> ~q(X))). fof(b, axiom, ![X]: (r(X,X) => (t(X) <=> (p(X) & "
      "s)))). "
      "fof(c, axiom, q(a) & ~q(b) & r(b,b) & s).");
  CHECK(decided.theory.clauses.size() == 4);
  CHECK(decided.inquiry.finding == Finding::satisfiable);
  CHECK(PlainEvaluator(decided.theory, decided.inquiry.model.value()).is_counter_model());
}

TEST_CASE("on random problems, verdicts agree with brute force and proofs pass the checker") {
  RandomFormulas random(5);
  std::map<Finding, int> counts;
  for (unsigned i = 0; i < 1000; ++i) {
    std::string text = random.problem(4);
    if (i % 3 == 0)
      text += "fof(d, axiom, ![X]: (d(X) <=> " + random.formula(2, "X") +
              ")). fof(e, axiom, d(a) | s).";
    CAPTURE(text);
    Decided decided(text, 0, {.naming_limit = 1 + i % 16});
    ++counts[decided.inquiry.finding];
    if (decided.inquiry.model)
      REQUIRE(PlainEvaluator(decided.theory, *decided.inquiry.model).is_counter_model());
    if (decided.inquiry.answers.empty()) continue;

    // Through text, as `entail check` gets it.
    Logic fresh(tptp::read_problem, text);
    REQUIRE_FALSE(smallest_counter_model(fresh.theory));
    const Source written("proof", tptp::write_proof(decided.theory, decided.proof()));
    const Proof proof = tptp::read_proof(written, fresh.theory, fresh.meter);
    REQUIRE_FALSE(check_proof(fresh.theory, proof, fresh.meter).fault);
    const Derivation derivation =
        explain(decided.theory, decided.clausifier, decided.inquiry.answers[0].refutation,
                tptp::Notation(decided.theory));
    REQUIRE(derivation.conclusions().size() == 1);
  }
  CHECK(counts[Finding::theorem] > 20);
  CHECK(counts[Finding::counter_satisfiable] > 20);
  CHECK(counts[Finding::undecided] < 5);
}

// Each way to corrupt a proof edits its text, at one line, and gives false if it does not apply.
using Lines = std::vector<std::string>;

// The sign of the first literal of a derived unit clause.
bool change_literal(Lines& lines, std::size_t at) {
  std::string& line = lines[at];
  const std::size_t formula = line.find("plain, ") + 7;
  if (!line.starts_with("cnf") || formula < 7 || line.find_first_of("|$=") != line.npos)
    return false;
  line[formula] == '~' ? line.erase(formula, 1) : line.insert(formula, "~");
  return true;
}

bool change_parent(Lines& lines, std::size_t at) {
  std::string& line = lines[at];
  const std::size_t parents = line.rfind("],[s");
  if (parents == line.npos || line.find("sat_refutation") != line.npos) return false;
  line.replace(parents + 3, line.find_first_of(",]", parents + 3) - parents - 3, "idle");
  return true;
}

// The Skolem symbol gets the name of one of the problem, throughout.
bool reuse_skolem_symbol(Lines& lines, std::size_t at) {
  const std::size_t record = lines[at].find("new_symbols(skolem,[sk1");
  if (record == std::string::npos || lines[at].find("sk1") > record) return false;
  for (std::string& line : lines) {
    for (std::size_t found = 0; (found = line.find("sk1", found)) != line.npos;)
      line.replace(found, 3, "old");
  }
  return true;
}

bool add_foreign_premise(Lines& lines, std::size_t at) {
  const std::size_t role = lines[at].find("axiom, ");
  if (role != std::string::npos) lines[at].insert(role + 7, "~~");
  return role != std::string::npos;
}

TEST_CASE("the checker names the step at which a proof was corrupted") {
  const std::string idle = "fof(idle, axiom, ![X]: idle(old, old(X), old(X,X), old(X,X,X))).";
  std::map<std::size_t, int> rejected;
  for (const std::string& text : theorems(100)) {
    Decided decided(text);
    const std::string written = tptp::write_proof(decided.theory, decided.proof());
    Lines lines{idle};
    for (std::size_t start = 0; start < written.size(); start += lines.back().size()) {
      lines.push_back(written.substr(start, written.find('\n', start) + 1 - start));
    }
    std::size_t kind = 0;
    for (const auto corrupt :
         {change_literal, change_parent, reuse_skolem_symbol, add_foreign_premise}) {
      for (std::size_t at = 1; at < lines.size(); ++at) {
        Lines corrupted = lines;
        if (!corrupt(corrupted, at)) continue;
        const std::string proof =
            std::accumulate(corrupted.begin(), corrupted.end(), std::string());
        Logic logic(tptp::read_problem, text + idle);
        const std::optional<Fault> fault =
            check_proof(logic.theory,
                        tptp::read_proof(Source("proof", proof), logic.theory, logic.meter),
                        logic.meter)
                .fault;
        CAPTURE(proof);
        CAPTURE(at);
        REQUIRE(fault);
        // By luck the opposite literal may follow too. A later step is then the first to fail.
        CHECK((index_of(fault->line.value()) == at ||
               (corrupt == change_literal && index_of(*fault->line) > at)));
        ++rejected[kind];
      }
      ++kind;
    }
  }
  for (std::size_t kind = 0; kind < 4; ++kind) CHECK(rejected[kind] >= 10);
}

}  // namespace
}  // namespace entail::test
