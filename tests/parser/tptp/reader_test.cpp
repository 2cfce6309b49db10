#include "parser/tptp/reader.hpp"

#include <doctest/doctest.h>

#include "parser/tptp/writer.hpp"
#include "tests/support/logic.hpp"
#include "tests/support/temporary_folder.hpp"

namespace entail::test {
namespace {

using prover::Role;

std::string listing(const Logic& logic) {
  std::string out;
  for (const prover::Statement& statement : logic.theory.statements) {
    out += (out.empty() ? "" : "; ") + tptp::Notation(logic.theory).text(statement.formula);
  }
  return out;
}

std::string read(const std::string& text) { return listing(Logic(tptp::read_problem, text)); }
std::string fof(const std::string& formula) { return read("fof(a, axiom, " + formula + ")."); }
std::string fault(const std::string& text) {
  return error_of([&] { read(text); });
}

TEST_CASE("every connective is read") {
  CHECK(fof("p & q & r") == "p & q & r");
  CHECK(fof("(p => q) <= (p <=> r)") == "(p <=> r) => (p => q)");
  CHECK(fof("(p ~| q) <~> (p ~& q)") == "~(~(p | q) <=> ~(p & q))");
  CHECK(fof("! [X,Y] : ? [Z] : ~ f(X,Y) != Z") == "![X,Y]: ?[Z]: ~(f(X,Y) != Z)");
  CHECK(fof("$true | $false") == "$true | $false");
  CHECK(fof("$distinct(a,b,c)") == "a != b & a != c & b != c");
}

TEST_CASE("a quantifier or a negation covers one operand") {
  CHECK(fof("![X]: p(X) & q") == "(![X]: p(X)) & q");
  CHECK(fof("~ p | q") == "~p | q");
  CHECK(fault("fof(a, axiom, ![X]: p(X) & q(X)).").starts_with("1:30: no quantifier binds X"));
}

TEST_CASE("names, numbers and distinct objects") {
  CHECK(fof(R"('p'('A b', 'it\'s', "say \"x\""))") == R"(p('A b','it\'s',"say \"x\""))");
  CHECK(fof("p(007, +7, -0, 2/4, 4/2, 1.50, 15E-1, -0.0, 1e30, 0.025)") ==
        "p(7,7,0,1/2,2/1,1.5,1.5,0.0,0.1E31,0.025)");
  CHECK(fof(R"(p(1, '1', "1", '"1') & '='(a,b))") == R"(p(1,'1',"1",'"1') & '='(a,b))");
}

TEST_CASE("comments, annotations, roles and repeated names") {
  const Logic logic(
      tptp::read_problem,
      "\xEF\xBB\xBF% a line\r\n/* a\r\nblock */ cnf(1, negated_conjecture, (p(X) | ~q),"
      " file('x.p', c), [a(b, [c]), $fof(p & q)]).\r\n"
      "fof(1, question, ?[X]: p(X)). fof('a b', lemma, q). cnf(g, conjecture, p(X)).");
  CHECK(listing(logic) == "p(X) | ~q; ?[X]: p(X); q; ![X]: p(X)");
  const auto& statements = logic.theory.statements;
  CHECK(statements[0].role == Role::negated_conjecture);
  CHECK(statements[0].line == 3);
  CHECK(statements[1].role == Role::question);
  CHECK(statements[2].name == "a b");
}

TEST_CASE("includes are found beside the file, and may select formulas") {
  const TemporaryFolder folder;
  folder.write("Axioms/one.ax", "fof(a, axiom, p). include('two.ax').");
  folder.write("Axioms/two.ax", "fof(b, axiom, q). fof(c, axiom, r).");
  folder.write("loop.p", "include('loop.p').");
  const auto with = [&](const std::string& text) {
    return listing(Logic(tptp::read_problem, text, folder.path("main.p")));
  };
  CHECK(with("include('Axioms/one.ax'). fof(d, axiom, s).") == "p; q; r; s");
  CHECK(with("fof(d, axiom, s). include('Axioms/one.ax', [a, c]).") == "s; p; r");
  CHECK(error_of([&] { with("include('Axioms/one.ax', [z])."); }) ==
        "1:27: the included file has no formula of this name");
  CHECK(error_of([&] { with("include('loop.p')."); }) == "1:9: this file includes itself");
  CHECK(error_of([&] { with("include('none.ax')."); }).starts_with("1:9: cannot find this file"));
}

TEST_CASE("faults are reported with their place") {
  CHECK(
      fault("fof(a, axiom, p & q | r).").starts_with("1:21: TPTP gives connectives no precedence"));
  CHECK(fault("fof(a, axiom, p)\nfof(b, axiom, q).") == "2:1: expected '.', but found 'fof'");
  CHECK(fault("fof(a, axoim, p).") == "1:8: unknown role 'axoim'; did you mean 'axiom'?");
  CHECK(fault("fof(a, axiom, p(a") == "1:18: expected ',' or ')', but the file ends");
  CHECK(fault("fof(a, axiom, 'a\x16').").starts_with("1:15: this quote"));
  CHECK(fault("/* open") == "1:1: this comment is never closed");
  CHECK(fault("cnf(a, axiom, p & q).").starts_with("1:17: a cnf clause has only"));
  CHECK(fault("cnf(a, axiom, X).").starts_with("1:15: a variable is no formula"));
}

TEST_CASE("typed and higher-order problems are inappropriate") {
  CHECK_THROWS_AS(read("tff(a, type, p: $o)."), tptp::Inappropriate);
  CHECK_THROWS_AS(read("thf(a, axiom, p @ a)."), tptp::Inappropriate);
  CHECK_THROWS_AS(fof("![X: $int]: p(X)"), tptp::Inappropriate);
  CHECK_THROWS_AS(fof("$less(1, 2)"), tptp::Inappropriate);
}

TEST_CASE("what is written is read back as the same formula") {
  RandomFormulas random(1);
  for (int i = 0; i < 300; ++i) {
    Logic logic(tptp::read_problem, "fof(a, axiom, " + random.formula(6) + ").");
    tptp::read_problem(Source("again", "fof(b, axiom, " + listing(logic) + ")."), logic.theory,
                       logic.meter);
    REQUIRE(logic.theory.statements[0].formula == logic.theory.statements[1].formula);
  }
}

TEST_CASE("depth costs no stack") {
  constexpr std::size_t depth = 200'000;
  const std::string formula =
      repeated("~", depth) + "p(" + repeated("f(", depth) + "a" + repeated(")", depth + 1);
  CHECK((fof(repeated("(", depth) + formula + repeated(")", depth)) == formula));
}

TEST_CASE("sequents, system words and the roles of models") {
  CHECK(fof("[p, q | s] --> [r, ![X]: t(X)]") == "(p & (q | s)) => (r | ![X]: t(X))");
  CHECK(fof("(([] --> []))") == "$true => $false");
  CHECK(fof("$$own(a) & '$$own'(a)") == "$$own(a) & '$$own'(a)");
  CHECK(read("fof(a, fi_domain, p). fof(b, interpretation-mapping, q).") == "p; q");
  CHECK_THROWS_AS(read("fof(a, type, p: $o)."), tptp::Inappropriate);
  CHECK(tptp::formula_name("007") == "'007'");
}

TEST_CASE("what has no meaning is not guessed at") {
  CHECK(fault(R"(fof(a, axiom, 'a\b').)").starts_with("1:17: in quotes, a backslash"));
  CHECK(fault("fof(a, axiom, $distinct).") == "1:15: $distinct needs arguments");
  CHECK(fault("fof(a, axiom, p(1e1234567890)).").starts_with("1:17: an exponent"));
  CHECK_THROWS_AS(read("include('a.ax', *, space)."), tptp::Inappropriate);
}

TEST_CASE("a formula that is not selected plays no part") {
  const TemporaryFolder folder;
  folder.write("inner", "fof(a, axiom, p). tff(t, type, c: $i). fof(b, axiom, q(1, 2)).");
  folder.write("outer", "include(inner, [a, b]). fof(c, axiom, $less(1, 2)).");
  const Logic logic(tptp::read_problem, "include(outer, [a]).", folder.path("main.p"));
  CHECK(listing(logic) == "p");
  CHECK(logic.theory.signature.size() == 2);
}

}  // namespace
}  // namespace entail::test
