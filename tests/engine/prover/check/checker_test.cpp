#include "engine/prover/check/checker.hpp"

#include <doctest/doctest.h>

#include "parser/tptp/reader.hpp"
#include "tests/support/logic.hpp"

namespace entail::test {
namespace {

using namespace prover;

// "NAME: reason" for the first step that does not hold, or "holds" if each does.
std::string verdict(const std::string& problem, const std::string& steps) {
  Logic logic(tptp::read_problem, problem);
  const Proof proof = tptp::read_proof(Source("proof", steps), logic.theory, logic.meter);
  const std::optional<Fault> fault = check_proof(logic.theory, proof, logic.meter).fault;
  return fault && fault->line ? proof[*fault->line].name + ": " + fault->reason : "holds";
}

// Whether `conclusion` follows from the premises by the rule. All are in one language.
bool follows(const std::string& language, const std::string& rule,
             const std::vector<std::string>& premises, const std::string& conclusion) {
  std::string problem;
  std::string names;
  for (const std::string& premise : premises) {
    const std::string name = "n" + std::to_string(names.size());
    problem += language + "(" + name + ", axiom, " + premise + ").\n";
    names += (names.empty() ? "" : ",") + name;
  }
  const std::string step =
      language + "(last, plain, " + conclusion + ", inference(" + rule + ",[],[" + names + "])).";
  return verdict(problem, problem + step) == "holds";
}

bool by(const std::string& rule, const std::vector<std::string>& premises,
        const std::string& conclusion) {
  return follows("cnf", rule, premises, conclusion);
}

bool turns(const std::string& rule, const std::string& premise, const std::string& conclusion) {
  return follows("fof", rule, {premise}, conclusion);
}

TEST_CASE("resolution and factoring") {
  CHECK(by("resolution", {"p(X) | q(X)", "~p(f(X)) | r(X)"}, "r(Y) | q(f(Y))"));
  CHECK(by("resolution", {"a = b", "b != a"}, "$false"));
  CHECK_FALSE(by("resolution", {"p(X) | q(X)", "~p(f(X)) | r(X)"}, "r(Y) | q(f(Z))"));
  CHECK_FALSE(by("resolution", {"p(X,X)", "~p(Y,f(Y))"}, "$false"));  // occurs check
  CHECK_FALSE(by("resolution", {"p | q", "~p | ~q"}, "$false"));
  CHECK(by("factoring", {"p(X) | p(a) | q(X)"}, "p(a) | q(a)"));
  CHECK_FALSE(by("factoring", {"p(X) | p(a) | q(X)"}, "p(a) | q(b)"));
  CHECK(by("subsumption_resolution", {"p(a) | q(a) | r", "~p(X) | q(X) | ~s"}, "q(a) | r | ~s"));
  CHECK_FALSE(by("subsumption_resolution", {"p(X) | q(X)", "~p(a)"}, "q(X)"));
}

TEST_CASE("the rules of equality") {
  CHECK(by("superposition", {"p(f(a),f(a)) | q", "f(X) = X | r(X)"}, "p(a,a) | q | r(a)"));
  CHECK_FALSE(by("superposition", {"p(f(a))", "f(X) = X | r(X)"}, "p(a)"));
  CHECK_FALSE(by("rewriting", {"p(f(a))", "f(X) != X"}, "p(a)"));
  CHECK(by("equality_resolution", {"f(X) != f(a) | p(X)"}, "p(a)"));
  CHECK_FALSE(by("equality_resolution", {"f(X) != X | p(X)"}, "p(X)"));
  CHECK(by("equality_factoring", {"f(X) = a | f(c) = b"}, "a != b | f(c) = b"));
  CHECK_FALSE(by("equality_factoring", {"f(X) = a | f(c) = b"}, "f(c) = b"));
  CHECK(by("distinct_objects", {"1 = 2 | p"}, "p"));
  CHECK_FALSE(by("distinct_objects", {"1 = a | p"}, "p"));
  const auto differ = [](const std::string& clause) {
    return verdict("cnf(a, axiom, p(1,2,a)).",
                   "cnf(d, plain, " + clause + ", inference(distinct_objects,[],[])).") == "holds";
  };
  CHECK(differ("1 != 2"));
  for (const char* clause : {"1 != 1", "1 != a", "1 = 2", "X != X", "X = Y", "~p(1,2,a)"})
    CHECK_FALSE(differ(clause));
  CHECK_FALSE(by("simplification", {"X = Y"}, "1 = 2"));  // the problem has no two objects
}

TEST_CASE("propositional refutations, also those that need search") {
  std::vector<std::string> pigeons;
  const auto in = [](int pigeon, int hole) {
    return "p" + std::to_string(pigeon) + std::to_string(hole);
  };
  constexpr int holes = 5;
  for (int pigeon = 0; pigeon <= holes; ++pigeon) {
    std::string somewhere = "$false";
    for (int hole = 0; hole < holes; ++hole) {
      somewhere += " | " + in(pigeon, hole);
      for (int other = 0; other < pigeon; ++other)
        pigeons.push_back("~" + in(pigeon, hole) + " | ~" + in(other, hole));
    }
    pigeons.push_back(somewhere);
  }
  CHECK(by("sat_refutation", pigeons, "$false"));
  pigeons.pop_back();
  CHECK_FALSE(by("sat_refutation", pigeons, "$false"));
}

TEST_CASE("steps between formulas") {
  CHECK(turns("nnf", "~![X]: (p(X) => q)", "?[X]: (~q & p(X))"));
  CHECK_FALSE(turns("nnf", "~![X]: (p(X) => q)", "![X]: (~q & p(X))"));
  CHECK(turns("miniscope", "![X]: ?[Y]: (p(X) & q(Y))", "(![X]: p(X)) & ?[Y]: q(Y)"));
  CHECK_FALSE(turns("miniscope", "![X]: (p(X) | q(X))", "(![X]: p(X)) | ![X]: q(X)"));
  CHECK(turns("distribute", "![X]: (p(X) | (q & r))", "![X]: (r | p(X))"));
  CHECK_FALSE(turns("distribute", "![X]: (p(X) | (q & r))", "r"));
  CHECK_FALSE(turns("distribute", "?[X]: p(X)", "![X]: p(X)"));
  CHECK_FALSE(turns("one_direction", "p => q", "q => p"));
  CHECK_FALSE(turns("magic", "p", "p"));
}

TEST_CASE("a Skolem function is new, and has every argument that it needs") {
  CHECK(turns("skolemize", "![X]: ?[Y]: r(X,Y)", "![Z]: r(Z,sk(Z))"));
  CHECK(turns("skolemize", "![X]: (p(X) | ?[Y]: q(Y))", "![X]: (p(X) | q(sk))"));
  CHECK_FALSE(turns("skolemize", "![X]: ?[Y]: r(X,Y)", "![X]: r(X,sk)"));
  CHECK_FALSE(turns("skolemize", "![X]: ?[Y]: r(X,Y)", "![X]: r(X,X)"));
  CHECK_FALSE(turns("skolemize", "?[Y]: r(a,Y)", "r(a,a)"));
  CHECK_FALSE(turns("skolemize", "?[Y]: p(Y)", "p(1)"));
  CHECK_FALSE(turns("skolemize", "?[X,Y]: r(X,Y)", "r(sk,sk)"));
  CHECK_FALSE(turns("skolemize", "?[Y]: ![X]: r(X,Y)", "![X]: r(X,sk(X))"));
  CHECK_FALSE(turns("skolemize", "~?[Y]: p(Y)", "~p(sk)"));
  CHECK_FALSE(
      turns("skolemize", "![X]: ?[Y]: (p(X,Y) & ?[Z]: r(Y,Z))", "![X]: (p(X,f(X)) & r(f(X),sk))"));
  CHECK_FALSE(
      turns("skolemize", "![X]: ?[Y]: (p(X) & ![Z]: r(Y,Z))", "![X]: (p(X) & ![X]: r(f(X),X))"));
}

TEST_CASE("a definition only gives meaning to a new symbol") {
  const auto defines = [](const std::string& rule, const std::string& formula) {
    return verdict("fof(a, axiom, p(f(a))).", "fof(d, definition, " + formula + ", introduced(" +
                                                  rule + ",[],[])).") == "holds";
  };
  CHECK(defines("definition", "![X]: (d(X) <=> ~p(X))"));
  CHECK_FALSE(defines("definition", "![X]: (p(X) <=> $false)"));
  CHECK_FALSE(defines("definition", "d <=> ~d"));
  CHECK_FALSE(defines("definition", "![X]: (d <=> p(X))"));
  CHECK(defines("term_definition", "![X]: f(f(X)) = g(X)"));
  CHECK_FALSE(defines("term_definition", "![X]: f(X) = c"));
  CHECK_FALSE(defines("term_definition", "![X]: g(X) = f(g(X))"));
  CHECK_FALSE(defines("term_definition", "![X]: f(X) = X"));
}

TEST_CASE("a clause splits only into components that share no variable") {
  const auto splits = [](const std::string& clause) {
    const std::string problem = "cnf(c, axiom, " + clause + ").";
    return verdict(problem, problem + R"(
        fof(d1, definition, s1 <=> ![X]: p(X), introduced(split_definition,[],[])).
        fof(d2, definition, s2 <=> ![X]: q(X), introduced(split_definition,[],[])).
        cnf(part, plain, p(Y) | ~s1, inference(split_component,[],[d1])).
        cnf(split, plain, s1 | s2, inference(split_clause,[],[c,d1,d2])).
        cnf(converse, plain, ~p(Y) | s1, inference(split_component,[],[d1])).)");
  };
  CHECK(splits("p(X) | q(Y)").starts_with("converse:"));
  CHECK(splits("p(X) | q(X)").starts_with("split:"));
}

TEST_CASE("premises come from the problem, and the goal is only ever negated") {
  const std::string problem =
      "fof(a, axiom, ![X]: p(X)). fof(g, conjecture, q). fof(h, conjecture, r).";
  const std::string goals = "fof(g, conjecture, q). fof(h, conjecture, r).";
  CHECK(verdict(problem, "fof(x, axiom, ![Y]: p(Y)).") == "holds");
  CHECK(verdict(problem, "fof(a, axiom, ?[X]: p(X)).") == "a: it is not in the problem");
  CHECK(verdict(problem, "fof(n, negated_conjecture, ~q).") == "n: it is not in the problem");
  CHECK(verdict(problem, goals + "fof(n, plain, ~(q & r), inference(negate_goal,[],[g,h])).") ==
        "holds");
  CHECK(verdict(problem, goals + "fof(n, plain, ~q, inference(negate_goal,[],[g])).")
            .starts_with("n: its parents are neither"));
  CHECK(verdict(problem, goals + "cnf(n, plain, q, inference(distribute,[],[g])).") ==
        "n: it assumes the goal that is to be proved");
  CHECK(verdict(problem, "cnf(n, plain, $false, inference(simplification,[],[n])).") ==
        "n: one of its parents is no earlier step");
}

}  // namespace
}  // namespace entail::test
