#include <doctest/doctest.h>

#include <cmath>
#include <utility>

#include "engine/term/inspect.hpp"
#include "engine/term/stored_term.hpp"
#include "tests/parser/prolog/notation.hpp"

namespace entail::prolog {
namespace {

void check_unchanged(Notation& notation, std::initializer_list<const char*> texts) {
  for (const std::string text : texts) CHECK(notation.echo(text) == text);
}

class RandomTerms {
 public:
  RandomTerms(Notation& notation, std::uint64_t seed) : notation_(notation), state_(seed) {}

  // The standard lets no name be both infix and postfix.
  void declare_operator() {
    const std::string_view name = names[below(operator_names)];
    const auto type = static_cast<OperatorType>(below(7));
    const OperatorRoles roles = notation_.syntax.operators.find(notation_.heap.intern(name));
    const Fixity fixity = fixity_of(type);
    const bool clash = fixity == Fixity::infix ? roles.postfix.priority != 0
                                               : fixity == Fixity::postfix && roles.infix;
    constexpr int priorities[] = {0, 1, 200, 200, 500, 700, 999, 1000, 1200};
    if (!clash || !notation_.heap.iso) notation_.op(priorities[below(9)], type, name);
  }

  Cell term(int depth) {
    Heap& heap = notation_.heap;
    switch (below(depth == 0 ? 6 : 16)) {
      case 0: return heap.make_integer(static_cast<std::int64_t>(below(5)) - 2);
      case 1: return number();
      case 2: return heap.new_variable();
      case 3: return heap.iso ? name() : heap.make_string(names[below(std::size(names))]);
      case 4:
      case 5: return name();
      case 6: return heap.make_cons(term(depth - 1), term(depth - 1));
      default: break;
    }
    std::vector<Cell> arguments(1 + below(5) / 2);
    for (Cell& argument : arguments) argument = term(depth - 1);
    return heap.make_compound(name().atom(), arguments);
  }

 private:
  static constexpr std::size_t operator_names = 14;
  static constexpr std::string_view names[] = {
      "-", "+", "\\", "*",  "f",  "e",  "x",  "mod", "A b", "",     "→",     "é",   "=", "!",
      ",", "|", ";",  ":-", "[]", "{}", "/*", ".",   "'\"", "\n\1", "table", "\\+", "^", "not"};

  std::size_t below(std::size_t bound) { return (state_ = mix_hash(state_, 1)) % bound; }
  Cell name() { return notation_.heap.make_atom(names[below(std::size(names))]); }
  Cell number() {
    const double value = std::bit_cast<double>(state_ = mix_hash(state_, 1));
    if (below(2) == 0) return notation_.heap.make_integer(std::bit_cast<std::int64_t>(value));
    return notation_.heap.make_float(std::isfinite(value) ? value : -0.0);
  }

  Notation& notation_;
  std::uint64_t state_;
};

TEST_CASE("the default dialect writes as SWI-Prolog does") {
  Notation notation;
  check_unchanged(notation, {"- 1",
                             "- -1",
                             "-a",
                             "- -a",
                             "- 1^2",
                             "(- 1)^2",
                             "-1^2",
                             "- (a+b)",
                             "\\+ (a,b)",
                             "-[a]",
                             "1- -1",
                             "1-(2-3)",
                             "a=(\\+)",
                             "[-|-]",
                             "- (-)",
                             "f(:-,(:-a))",
                             "a|b",
                             "{a,b}",
                             "{}(a,b)",
                             "a mod (b+c)",
                             "(a+b)mod c",
                             "f(a)mod[b]",
                             "a mod -1",
                             "dynamic a,b",
                             "a:-b,c;d->e",
                             "not(a)",
                             "go-forward",
                             "'don\\'t'",
                             "\"a'\\\"\"",
                             "'\\x0\\\\x7F\\\\t\\xA0\\'",
                             "'/*'",
                             "'.'",
                             "f(',','|',;,!,[],{},'')",
                             "1.0e+15",
                             "1.0e-5",
                             "0.0001",
                             "100000000000000.0",
                             "-0.0",
                             "1.0Inf",
                             "1.5NaN",
                             "5.0e-324"});
  CHECK(notation.echo("'$VAR'(27)+'$VAR'('Foo')+'$VAR'(x)") == "B1+Foo+'$VAR'(x)");
}

TEST_CASE("the strict dialect writes as the standard does") {
  Notation notation(Dialect::iso);
  notation.op(9, OperatorType::fy, "fy");
  notation.op(9, OperatorType::yf, "yf");
  notation.op(9, OperatorType::yfx, "yfx");
  check_unchanged(notation,
                  {"- (1)", "- - (1)", "- (1^2)", "- -1", "-a", "(- (1))^2", "a | b", "'\\33\\'",
                   "''''", "fy 1 yf", "(fy 1)yf", "(fy 1)yfx 2", "'$VAR'('Foo')"});
}

TEST_CASE("options") {
  Notation notation;
  CHECK(notation.echo("f('A b',\"c\")", {}) == "f(A b,c)");
  CHECK(notation.echo("f([a,b],(c,d))", {.spacing = true}) == "f([a, b], (c, d))");
  CHECK(notation.echo("f([1,2,3,4],g(h(i(j))))", {.max_depth = 4}) == "f([1,2|...],g(h(i(...))))");
  CHECK(notation.echo("a=b", {.priority = 699}) == "(a=b)");
  CHECK(notation.echo("#", {.full_stop = true}) == "# .");
  CHECK(notation.echo("[a]", {.quoted = true, .dot_lists = true}) == "'.'(a,[])");
}

TEST_CASE("cyclic terms are written with their equations") {
  Notation notation;
  const Cell equation = notation.term("X-Y = f(X,Y)-[a|Y]");
  REQUIRE(notation.heap.unify(equation.argument(0), equation.argument(1)));
  CHECK(to_text(notation.heap, equation.argument(0), notation.syntax.operators) ==
        "@(S_1-S_2,[S_1=f(S_1,S_2),S_2=[a|S_2]])");
}

TEST_CASE("tokens stay apart when the output is drained between them") {
  Notation notation;
  std::string text = "[a";
  for (int count = 0; count < 20'000; ++count) text += count % 7 == 0 ? ",f(é)" : ",é mod é- -1";
  const Cell term = notation.term(text += "]");
  std::string sent;
  std::string buffer;
  const auto drain = [&] {
    sent += std::exchange(buffer, "");
    return true;
  };
  Writer(notation.heap).write(buffer, term, notation.syntax.operators, {.drain = drain});
  CHECK(!sent.empty());
  CHECK((sent + buffer == text));
}

TEST_CASE("terms a million deep are written and read") {
  for (const char* shape : {"f(X)", "[X]", "X-a", "a^X", "-X", "{X}", "(a=X)"}) {
    Notation notation;
    const Cell pattern = notation.term(shape);
    Cell term = atom::nil;
    for (int depth = 0; depth < 1'000'000; ++depth) {
      const Cell inner = std::exchange(term, notation.heap.make_unfilled(pattern.functor()));
      for (std::size_t index = 0; index < term.arguments().size(); ++index) {
        const Cell argument = pattern.argument(index);
        term.arguments()[index] = argument.is_variable() ? inner : argument;
      }
    }
    const std::string text = to_text(notation.heap, term, notation.syntax.operators);
    CHECK(identical(notation.heap, notation.term(text), term));
  }
}

TEST_CASE("random terms read back under random operator tables") {
  for (std::uint64_t seed = 1; seed <= 400; ++seed) {
    Notation notation(seed % 2 == 0 ? Dialect::iso : Dialect::extended);
    RandomTerms random(notation, seed * 7919);
    for (std::uint64_t count = seed % 20; count > 0; --count) random.declare_operator();
    for (int round = 0; round < 150; ++round) {
      const Cell term = random.term(4);
      const WriteOptions options{.quoted = true,
                                 .ignore_ops = round % 10 == 0,
                                 .spacing = round % 3 == 0,
                                 .full_stop = true};
      const std::string text = to_text(notation.heap, term, notation.syntax.operators, options);
      const Reading reading = notation.reader.read(text, notation.syntax);
      if (reading.end == text.size() && is_variant(notation.heap, reading.value, term)) continue;
      FAIL("seed ", seed, ": ", text, " for ",
           to_text(notation.heap, term, notation.syntax.operators,
                   {.quoted = true, .ignore_ops = true}));
    }
  }
}

}  // namespace
}  // namespace entail::prolog
