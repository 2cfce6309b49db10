#include <doctest/doctest.h>

#include <limits>

#include "entail/answer_format.hpp"
#include "entail/engine.hpp"

namespace entail {
namespace {

Term echoed(const Term& term) { return Engine().first("Out = In", {{"In", term}}).value()["Out"]; }

Answer answer_to(std::string_view goal) { return Engine().first(goal).value(); }

}  // namespace

TEST_CASE("every kind of term comes back from an engine as it went in") {
  const Term term = Term::compound(
      "f", {"it's", Term::string("父\n"), -7, std::numeric_limits<std::int64_t>::min(),
            std::numeric_limits<std::uint64_t>::max(),
            Term::big_integer("-00123456789012345678901"), 2.5, Term::list({1, Term::list({})})});
  CHECK(echoed(term) == term);
  CHECK(term.arguments()[5].digits() == "-123456789012345678901");
}

TEST_CASE("a term prints as writeq/1 would") {
  const Term sum = Term::compound("+", {Term::variable("X"), Term::list({"A b", 1.0})});
  CHECK(sum.to_string() == "X+['A b',1.0]");
}

TEST_CASE("one printer serves for many terms, small and large") {
  TermPrinter printer;
  for (int i = 0; i < 30'000; ++i) {
    const std::string name = "a" + std::to_string(i);
    REQUIRE(printer.text(Term::compound("-", {name, Term::variable("X")})) == name + "-X");
  }
  CHECK(printer.text(Term::list(std::vector<Term>(50'000, 1))).size() == 100'001);
  CHECK(printer.text("A b") == "'A b'");
}

TEST_CASE("a term whose text would be endless is refused at once") {
  Term term = "leaf";
  for (int i = 0; i < 100; ++i) term = Term::compound("f", {term, term});
  CHECK_THROWS_AS((void)term.to_string(), Error);
  CHECK_THROWS_AS(to_json({.bindings = {{"X", term}}}), Error);
  CHECK_THROWS_WITH((void)term.text(), "expected an atom or a string, found a large term");
}

static_assert(!std::is_convertible_v<bool, Term> && !std::is_convertible_v<char, Term>);

TEST_CASE("asking a term for what it is not throws") {
  CHECK_THROWS_WITH((void)Term("a").to_integer(),
                    "expected an integer of at most 64 bits, found a");
  CHECK_THROWS_AS((void)Term(1).text(), Error);
  CHECK_THROWS_AS((void)Term("a").items(), Error);
  CHECK_THROWS_AS(Term::big_integer("12x"), Error);
  CHECK_THROWS_AS(echoed("caf\xE9"), Error);
}

TEST_CASE("a deep term is converted, compared, printed and destroyed without recursion") {
  Term term = "z";
  for (int i = 0; i < 200'000; ++i) term = Term::compound("s", {term, i});
  const bool same = echoed(term) == term;
  CHECK(same);
  CHECK(term.to_string().starts_with("s(s(s("));
  CHECK(to_json({.bindings = {{"X", term}}}).ends_with(",199999]}}"));
}

TEST_CASE("sharing is kept, so a term with 2^100 leaves crosses at once") {
  Term term = "leaf";
  for (int i = 0; i < 100; ++i) term = Term::compound("pair", {term, term});
  CHECK(echoed(term).arguments().size() == 2);
}

TEST_CASE("a cyclic term comes out as a skeleton and equations") {
  CHECK(answer_to("X = f(X)")["X"].to_string() == "@(_G1,[_G1=f(_G1)])");
}

TEST_CASE("JSON holds any term") {
  CHECK(to_json(answer_to(R"(A = 'a"b', B = [1, 2.0, []], C = f(D), E is 2^70, F is inf)")) ==
        R"({"A":"a\"b","B":[1,2.0,[]],"C":{"functor":"f","args":[{"var":"D"}]},"D":{"var":"D"},)"
        R"("E":1180591620717411303424,"F":"inf"})");
  CHECK(to_json(answer_to("dif(X, a)")) ==
        R"({"X":{"var":"X"},"constraints":[{"functor":"dif","args":[{"var":"X"},"a"]}]})");
}

TEST_CASE("CSV keeps text as text and numbers as numbers") {
  CHECK(to_csv(answer_to("A = 'a,b', B = -1, C = f(x), D = \"=1+1\"")) == "\"a,b\",-1,f(x),'=1+1");
  CHECK(to_csv(answer_to("A = ''")) == "\"\"");
}

}  // namespace entail
