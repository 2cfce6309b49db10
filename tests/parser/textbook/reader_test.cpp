#include "parser/textbook/reader.hpp"

#include <doctest/doctest.h>

#include "parser/textbook/writer.hpp"
#include "tests/support/logic.hpp"

namespace entail::test {
namespace {

std::string read(const std::string& text) {
  const Logic logic([](const Source& source, auto& theory,
                       auto& meter) { textbook::read_problem(source, theory, meter); },
                    text);
  std::string out;
  for (const prover::Statement& statement : logic.theory.statements) {
    out += out.empty() ? "" : "; ";
    out += (is_goal(statement.role) ? "?- " : "") +
           textbook::Notation(logic.theory).text(statement.formula);
  }
  return out;
}

std::string fault(const std::string& text) {
  return error_of([&] { read(text); });
}

TEST_CASE("one formula, as different people write it") {
  for (const std::string text : {
           "∀x ((P(x) ∧ ¬Q(x)) → R(x))",
           "(∀x)[P(x) & ~Q(x) -> R(x)]",
           "forall x {P(x) and not Q(x) implies R(x)}.",
           "FORALL x: P(x) AND NOT Q(x) => R(x)",
           "all x (P(x) ^ -Q(x) ⊃ R(x))",
           "（∀ｘ）［Ｐ（ｘ）＆￢Ｑ（ｘ）－＞Ｒ（ｘ）］。",
           "∀𝑥 (𝑃(𝑥) ⋀ ∼𝑄(𝑥) ⇒ 𝑅(𝑥))",
           R"(\forall x (P(x) \land \neg Q(x) \to R(x)))",
           "\uF022x (P(x) \uF0D9 \uF0D8Q(x) \uF0AE R(x))",
           "∀xP(x) ∧ ¬Q(x) → R(x)",
           "∀x, P (x) /\\ !Q (x) --> R (x)",
           "P(x) ∧ ¬Q(x) → R(x)",
           "R(x) ← P(x) ∧ ¬Q(x)",
           "\xEF\xBB\xBF% comment\r\n\r\n1. P(x) ∧  # why\r\n\u00A0¬Q(x)\r\n  → R(x)\r\n",
           "• rule: (P(x)\n∧ ¬Q(\nx)\n) → R(x)",
       }) {
    CAPTURE(text);
    CHECK(read(text) == "∀x ((P(x) ∧ ¬Q(x)) → R(x))");
  }
}

TEST_CASE("precedence runs from negation to equivalence") {
  CHECK(read("¬A ∧ B ∨ C → D ↔ E") == "(((¬A ∧ B) ∨ C) → D) ↔ E");
  CHECK(read("A → B → C") == "A → (B → C)");
  CHECK(read("A v B ∧ C v D") == "A ∨ (B ∧ C) ∨ D");
  CHECK(read("A xor B") == "¬(A ↔ B)");
}

TEST_CASE("a quantifier reaches as far as its variable needs") {
  CHECK(read("∀x P(x) → ∃x P(x)") == "(∀x P(x)) → ∃x P(x)");
  CHECK(read("∀x P(x) → Q") == "(∀x P(x)) → Q");
  CHECK(read("∀x. P(x) → Q") == "∀x (P(x) → Q)");
  CHECK(read("?- ∃pet Dog(pet) ∧ Owns(Ann, pet)") == "?- ∃pet (Dog(pet) ∧ Owns(Ann, pet))");
  CHECK(read("∀x ∃y P(x, y) → Q(x)") == "∀x ∃y (P(x, y) → Q(x))");
  CHECK(read("(∃x P(x)) → Q(x)") == "∀x ((∃x P(x)) → Q(x))");
  CHECK(read("∀x (∃x P(x) → Q(x))") == "∀x ((∃x P(x)) → Q(x))");
}

TEST_CASE("a quantifier may have several variables") {
  CHECK(read("∀x,y P(x,y)") == "∀x ∀y P(x, y)");
  CHECK(read("forall u v (P(u,v))") == "∀u ∀v P(u, v)");
  CHECK(read("(∀a, b)(∃c) a = f(b, c)") == "∀a ∀b ∃c (a = f(b, c))");
  CHECK(read("∀x ∀y x ≠ y") == "∀x ∀y (x ≠ y)");
  CHECK(read("(∀x P(x))") == "∀x P(x)");
  CHECK(read("∀x Q\nR") == "∀x Q; R");
}

TEST_CASE("only bound names and the letters u to z are variables") {
  CHECK(read("P(x₁, t, X, john, 'New York', 007)") == "∀x1 P(x1, t, X, john, 'New York', 7)");
  CHECK(read("is-a(Müller, 人) ∧ All(Some) ∧ And(a, b)") ==
        "is-a(Müller, 人) ∧ All(Some) ∧ And(a, b)");
  CHECK(read("x ∨ y") == "x ∨ y");
  CHECK(read("P. Q\n∴ R") == "P; Q; ?- R");
  CHECK(fault("?- P(x)").starts_with("1:6: x needs a quantifier in a goal"));
}

TEST_CASE("a word that begins a line continues the formula only if an operand follows") {
  CHECK(read("P\nor (Q)\nand not R") == "P ∨ (Q ∧ ¬R)");
  CHECK(read("P\nOr(a)\nV (a)\nV ∧ W") == "P; Or(a); V(a); V ∧ W");
}

TEST_CASE("a minus is a sign, a hyphen or a negation, but no subtraction") {
  CHECK(read("-1 = f(−2.50) ∧ -P(x-ray, B-52)") == "-1 = f(-2.5) ∧ ¬P(x-ray, B-52)");
  CHECK(fault("P(x-1)").starts_with("1:3: there is no arithmetic"));
  CHECK(fault("∀n ∀m P(n−m)").starts_with("1:9: there is no arithmetic"));
}

TEST_CASE("faults name their cause") {
  CHECK(fault("CONJECTURE: A").starts_with("1:1: a label does not make a goal"));
  CHECK(fault("A\n∀x (P(x) → Q(x)\nP(a)") == "2:4: this bracket is never closed");
  CHECK(fault("(A ∨ B]") == "1:7: this bracket does not match the ( that it closes");
  CHECK(fault("A ∧") == "1:4: expected a formula, but the text ends");
  CHECK(fault("P('a\x16')").starts_with("1:3: this quote"));
  CHECK(fault("A, A → B ⊢ B").starts_with("1:2: write each premise"));
  CHECK(fault("A ⊢ A").starts_with("1:3: write each premise"));
  CHECK(fault("{A, ¬B}").starts_with("1:3: write a clause with ∨"));
  CHECK(fault("p(a) :- q(a).").starts_with("1:6: this is Prolog's notation"));
  CHECK(read("a: -b") == "¬b");
  CHECK(fault("a :- b.").starts_with("1:3: this is Prolog's notation"));
  CHECK(fault("A, B").starts_with("1:2: a comma joins arguments only"));
  CHECK(fault("Homework 3\nA").starts_with("1:10: expected a connective"));
  CHECK(fault("Goal: A").starts_with("1:1: a label does not make a goal"));
  CHECK(fault("P(x) → x < 3").starts_with("1:10: there is no arithmetic"));
  CHECK(fault("∃!x P(x)").starts_with("1:2: for 'exactly one'"));
  CHECK(fault("∀x x").starts_with("1:4: a variable stands for an object"));
  CHECK(fault("P(\xE9)").starts_with("1:3: this is not UTF-8"));
}

TEST_CASE("depth costs no stack") {
  constexpr std::size_t depth = 100'000;
  const std::string formula =
      repeated("¬", depth) + "P(" + repeated("f(", depth) + "a" + repeated(")", depth + 1);
  CHECK((read(repeated("[", depth) + formula + repeated("]", depth)) == formula));
}

}  // namespace
}  // namespace entail::test
