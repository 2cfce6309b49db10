#include "entail/engine.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <thread>

#include "tests/support/temporary_folder.hpp"

namespace entail {
namespace {

using Strings = std::vector<std::string>;

Strings all_answers(Engine& engine, std::string_view goal) {
  Strings texts;
  for (Answers answers = engine.query(goal); answers.next();) texts.push_back(answers.text());
  return texts;
}

std::optional<GaveUp::Reason> reason_to_give_up(Engine& engine, std::string_view goal,
                                                const QueryOptions& options) {
  try {
    for (Answers answers = engine.query(goal, {}, options); answers.next();) continue;
  } catch (const GaveUp& stop) {
    return stop.reason();
  }
  return std::nullopt;
}

std::string uncaught_ball(Engine& engine, std::string_view goal) {
  try {
    engine.holds(goal);
  } catch (const PrologError& error) {
    return error.ball().to_string();
  }
  return "none";
}

}  // namespace

TEST_CASE("a range-for visits the answers, and may stop early") {
  Engine engine;
  std::int64_t sum = 0;
  for (const Answer& answer : engine.query("between(1, inf, X), _Hidden = 1")) {
    CHECK(answer.bindings.size() == 1);
    if ((sum += answer["X"].to_integer()) >= 10) break;
  }
  CHECK(sum == 10);
  CHECK(!engine.first("fail"));
}

TEST_CASE("parameters are data, whatever they hold") {
  Engine engine;
  engine.add(Term::compound("name", {"a'), halt, ('"}));
  CHECK(engine.holds("name(X)", {{"X", "a'), halt, ('"}}));
  CHECK(!engine.holds("name(X)", {{"X", "Y"}}));
  CHECK_THROWS_WITH(engine.holds("name(Name)", {{"Nmae", 1}}),
                    "the goal has no variable Nmae; did you mean 'Name'?");
}

TEST_CASE("an answer's text uses the names of the query") {
  Engine engine;
  CHECK(all_answers(engine, "X = Y, Z = f(X, _, _A)") == Strings{"X = Y, Z = f(X, _B, _A)"});
  CHECK(all_answers(engine, "X = [a|X]") == Strings{"X = [a|X]"});
  CHECK(all_answers(engine, "X = (a :- b), dif(Y, 1)") == Strings{"X = (a:-b), dif(Y, 1)"});
  CHECK(all_answers(engine, "member(_, [1, 2])") == Strings{"true", "true"});
}

TEST_CASE("each method of reasoning can explain its answers") {
  Engine engine;
  engine.load_text("mortal(X) :- man(X).\nman(plato).\n", "greeks");
  for (const Reasoning by :
       {Reasoning::prolog, Reasoning::backward, Reasoning::forward, Reasoning::refutation}) {
    Answers answers = engine.query("mortal(Who)", {}, {.by = by});
    REQUIRE(answers.next());
    CHECK(answers.text() == "Who = plato");
    CHECK(answers.proof().name() == "proof");
    CHECK(answers.explanation().contains("man(plato)"));
    CHECK(!answers.next());
  }
}

TEST_CASE("loading goes on past faults, and reports them to the host") {
  std::vector<Diagnostic> reported;
  std::string output;
  Engine engine({.on_output = [&](std::string_view text) { output += text; },
                 .on_diagnostic = [&](const Diagnostic& fault) { reported.push_back(fault); }});
  CHECK(engine.load_text("p(1).\np(2 3).\np(4).\n:- write(hello).\n") == 1);
  CHECK(all_answers(engine, "p(X)") == Strings{"X = 1", "X = 4"});
  CHECK(reported.at(0).position == SourcePosition{2, 5});
  CHECK(output == "hello");
  CHECK_THROWS_AS(engine.load_file("nowhere.pl"), FileError);
}

TEST_CASE("a text replaces an earlier one only if they have the same name") {
  Engine engine;
  engine.load_text("a.");
  engine.load_text("b(1).", "rules");
  engine.load_text("c.");
  engine.load_text("b(2).", "rules");
  CHECK(all_answers(engine, "a, b(X), c") == Strings{"X = 2"});
}

TEST_CASE("halt, an error and a stack overflow end only the query") {
  Engine engine({.stack_limit = 8 << 20});
  engine.load_text("deep :- deep, true(_).");
  CHECK_THROWS_WITH_AS(engine.holds("catch(halt(3), _, true)"), "halted with status 3", Halted);
  CHECK(uncaught_ball(engine, "throw(oops)") == "oops");
  CHECK(uncaught_ball(engine, "deep").starts_with("error(resource_error("));
  CHECK_THROWS_AS(engine.holds("p(("), PrologError);
  CHECK(engine.holds("true"));
}

TEST_CASE("no catch/3 gets around a limit, and the next query is free of it") {
  Engine engine;
  engine.load_text("spin :- catch((repeat, fail), _, spin).  grow(L) :- grow([x|L]), grow(L).");
  CHECK(reason_to_give_up(engine, "spin", {.seconds = 0.02}) == GaveUp::Reason::time);
  CHECK(reason_to_give_up(engine, "spin", {.inferences = 5000}) == GaveUp::Reason::inferences);
  CHECK(reason_to_give_up(engine, "repeat", {.inferences = 5000}) == GaveUp::Reason::inferences);
  CHECK(reason_to_give_up(engine, "grow([])", {.bytes = 4 << 20}) == GaveUp::Reason::memory);
  CHECK(reason_to_give_up(engine, "setup_call_cleanup(true, spin, spin)", {.seconds = 0.02}) ==
        GaveUp::Reason::time);
  CHECK(engine.holds("setup_call_cleanup(true, repeat, spin)", {}, {.seconds = 0.02}));
  CHECK(engine.holds("numlist(1, 500000, _)"));
}

TEST_CASE("the memory limit holds wherever a query puts its data") {
  for (const char* goal : {
           "between(1, inf, N), assertz(p(f(N))), fail",
           "between(1, inf, N), atom_concat(p, N, P), dynamic(P/0), fail",
           "between(1, inf, N), format(atom(A), '~d~t~10000|', N), nb_setval(A, 1), fail",
           "all(_)",
           "between(1, inf, N), axiom(N, p(N)), fail",
           ("numlist(1, 999, L), between(1, inf, N), atom_concat(f, N, F), set_prolog_flag(F, L), "
            "fail"),
           "repeat, at_halt(true), fail",
           "findall(X, repeat, X)",
           "with_output_to(string(_), (repeat, write(abcdefghijklmnop), fail))",
           "repeat, open_string(a, _), fail",
           "format(atom(_), '~200000000c~200000000c', [0'a, 0'b])",
           ("set_prolog_flag(stack_limit, 1000000000), numlist(1, 1000000, L), length(L, _), L = "
            "[_|_]"),
           "format(atom(A), '~100000c', 0'a), length(L, 1000), maplist(=(A), L), throw(L)",
       }) {
    INFO(std::string(goal));
    Engine engine;
    engine.load_text(":- table all/1.  all(N) :- between(1, inf, N).");
    CHECK(reason_to_give_up(engine, goal, {.seconds = 60, .bytes = 4 << 20}) ==
          GaveUp::Reason::memory);
    CHECK(engine.holds("numlist(1, 1000, _)", {}, {.bytes = 4 << 20}));
  }
}

TEST_CASE("what a query frees does not count against its memory limit") {
  Engine engine;
  engine.holds("forall(between(1, 400, N), (format(atom(A), '~d~t~100000|', N), assertz(big(A))))");
  const char* churn =
      "forall(between(1, 100000, N), (atom_concat(a, N, A), assertz(p(f(A))), retract(p(_)),"
      "  with_output_to(string(_), write(A))))";
  CHECK(engine.holds(churn, {}, {.bytes = 4 << 20}));
}

TEST_CASE("a sandbox has a memory limit of itself") {
  Engine engine({.sandbox = true, .stack_limit = 4 << 20});
  CHECK(reason_to_give_up(engine, "repeat, assertz(p(f(a))), fail", {.seconds = 60}) ==
        GaveUp::Reason::memory);
  engine.holds("set_prolog_flag(stack_limit, 1)");
  CHECK(engine.holds("numlist(1, 20000, _)"));
}

TEST_CASE("the limits hold while an exception is put into words") {
  Engine engine;
  engine.load_text("prolog:message(_) --> { repeat, fail }.");
  CHECK_THROWS_AS(engine.holds("throw(a)", {}, {.inferences = 100'000}), PrologError);
  CHECK_THROWS_AS(engine.holds("p(("), PrologError);
  const char* wide =
      "length(L, 9), foldl([_, A, T]>>(length(As, 500), maplist(=(A), As), T =.. [f|As]), L, a, B),"
      "throw(B)";
  CHECK_THROWS_AS(Engine().holds(wide), PrologError);
}

TEST_CASE("another thread can cancel a query") {
  Engine engine;
  std::stop_source stop;
  std::jthread canceller;
  engine.define("started", 0, [&](std::span<Term>) {
    canceller = std::jthread([&] { stop.request_stop(); });
    return true;
  });
  const QueryOptions options{.stop = stop.get_token()};
  const char* stubborn = "started, repeat, '$catch_abort'((repeat, fail), fail)";
  CHECK(reason_to_give_up(engine, stubborn, options) == GaveUp::Reason::cancelled);
  CHECK(reason_to_give_up(engine, "true", options) == GaveUp::Reason::cancelled);
  CHECK(engine.holds("numlist(1, 100000, L), sum_list(L, _)"));
}

TEST_CASE("predicates written in C++ bind, fail, backtrack and throw") {
  Engine engine;
  engine.define("twice", 2, [](std::span<Term> arguments) {
    arguments[1] = 2 * arguments[0].to_integer();
    return arguments[0] != 0;
  });
  engine.define_relation("colour", 2, [](std::span<const Term>) {
    return std::vector<std::vector<Term>>{{"sky", "blue"}, {"grass", "green"}, {"sea", "blue"}};
  });
  engine.define("refuse", 1, [](std::span<Term> ball) -> bool { throw PrologError(ball[0]); });
  CHECK(all_answers(engine, "twice(21, X)") == Strings{"X = 42"});
  CHECK(!engine.holds("twice(21, 43) ; twice(0, _)"));
  CHECK(all_answers(engine, "colour(X, blue)") == Strings{"X = sky", "X = sea"});
  CHECK(engine.holds("catch(refuse(f(1)), f(X), true), X == 1"));
  CHECK(uncaught_ball(engine, "twice(a, _)").starts_with("error(host_error(\"expected an integer"));
  CHECK_THROWS_AS(engine.define("atom", 1, nullptr), Error);
}

TEST_CASE("queries nest, and an outer one closes those inside it") {
  Engine engine;
  Answers outer = engine.query("member(X, [1, 2, 3]), nested(X, Y)");
  std::optional<Answers> left_open;
  engine.define("nested", 2, [&](std::span<Term> arguments) {
    CHECK_THROWS_AS(outer.next(), Error);
    arguments[1] = engine.first("Y is X * X", {{"X", arguments[0]}}).value()["Y"];
    left_open.reset();
    left_open = engine.query("repeat");
    return left_open->next();
  });
  REQUIRE(outer.next());
  CHECK_THROWS_AS(left_open->next(), Error);
  Answers inner = engine.query("member(Z, [a, b])");
  REQUIRE(inner.next());
  CHECK(outer.text() == "X = 1, Y = 1");
  REQUIRE(outer.next());
  CHECK(outer.text() == "X = 2, Y = 4");
  CHECK_THROWS_AS(inner.next(), Error);
}

TEST_CASE("an older query does not spoil one that has yet to begin") {
  Engine engine;
  Answers answers = engine.query("member(X, [1, 2])");
  REQUIRE(answers.next());
  answers = engine.query("member(X, L)", {{"L", Term::list({3, 4})}});
  Answers later = engine.query("Y = 5");
  REQUIRE(answers.next());
  REQUIRE(later.next());
  CHECK(answers.text() == "X = 3");
  CHECK(later.text() == "Y = 5");
}

TEST_CASE("a query outlives the Engine object") {
  Answers answers = Engine().query("member(X, [a])");
  REQUIRE(answers.next());
  CHECK(answers.answer()["X"] == "a");
}

TEST_CASE("a sandbox keeps programs from the host, but lets the host load files") {
  const test::TemporaryFolder folder;
  const std::string program = folder.write("rules.pl", ":- use_module(library(lists)).\np(1).\n");
  Engine engine({.sandbox = true});
  CHECK(engine.load_file(program) == 0);
  CHECK(engine.holds("p(1)"));
  for (const char* goal :
       {"open(F, read, _)", "open(F, write, _)", "consult(F)", "see(F)", "tell(F)",
        "delete_file(F)", "exists_file(F)", "read_file_to_string(F, _, [])", "shell(true), F = F",
        "getenv('HOME', _), F = F", "read(F)", "get_char(user_input, _), F = F"}) {
    INFO(std::string(goal));
    const std::string refused =
        std::string("catch((") + goal + ", fail), error(E, _), functor(E, permission_error, _))";
    CHECK(engine.holds(refused, {{"F", program}}));
  }
}

TEST_CASE("eight engines on eight threads share nothing") {
  std::vector<std::int64_t> results(8);
  {
    std::vector<std::jthread> threads;
    for (std::size_t id = 0; id < results.size(); ++id) {
      threads.emplace_back([id, &result = results[id]] {
        Engine engine({.on_output = [](std::string_view) {}});
        engine.load_text(R"(
          :- table fib/2.
          fib(N, F) :- N < 2, F = N.
          fib(N, F) :- N >= 2, A is N - 1, B is N - 2, fib(A, X), fib(B, Y), F is X + Y.
          count(0) :- !.
          count(N) :- atom_concat(a, N, _), M is N - 1, count(M).
        )");
        engine.add(Term::compound("mine", {id}));
        const char* goal = "count(20000), fib(200, F), print(F), findall(I, mine(I), [Id])";
        result = engine.first(goal).value()["Id"].to_integer();
      });
    }
  }
  CHECK(results == std::vector<std::int64_t>{0, 1, 2, 3, 4, 5, 6, 7});
}

// Under AddressSanitizer this is the test for leaks; ENTAIL_ENGINES sets how many.
TEST_CASE("engines can be made and destroyed over and over") {
  const char* wanted = std::getenv("ENTAIL_ENGINES");
  for (int i = wanted ? std::atoi(wanted) : 200; i > 0; --i) {
    Engine engine;
    engine.load_text("p(X) :- X is 2 ^ 100.  p(a).");
    REQUIRE(engine.holds("p(X)"));
  }
}

}  // namespace entail
