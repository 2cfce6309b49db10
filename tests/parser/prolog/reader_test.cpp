#include <doctest/doctest.h>

#include "engine/term/stored_term.hpp"
#include "tests/parser/prolog/notation.hpp"

namespace entail::prolog {
namespace {

struct Example {
  std::string_view text;
  std::string_view meaning;
};

void check_meanings(Notation& notation, std::initializer_list<Example> examples) {
  for (const auto& [text, meaning] : examples) {
    CAPTURE(std::string(text));
    CHECK(notation.canonical(text) == std::string(meaning));
  }
}

// The clauses of `text`, with each fault and its offset in place of a bad one.
std::string clauses(std::string_view text, Dialect dialect = Dialect::extended) {
  Notation notation(dialect);
  std::string found;
  for (std::size_t at = 0;;) {
    const Reading reading = notation.reader.read(text.substr(at), notation.syntax);
    if (reading.status == Reading::nothing) return found;
    found +=
        reading.status == Reading::term
            ? to_text(notation.heap, reading.value, notation.syntax.operators)
            : std::string(name_of(reading.fault)) + "@" + std::to_string(at + reading.fault_at);
    found += ' ';
    at += reading.end;
  }
}

TEST_CASE("both dialects read the standard's syntax alike") {
  for (const Dialect dialect : {Dialect::extended, Dialect::iso}) {
    Notation notation(dialect);
    check_meanings(notation,
                   {
                       {"a:-b,c;d->e", ":-(a,;(','(b,c),->(d,e)))"},
                       {"1-2-3", "-(-(1,2),3)"},
                       {"2^3^4", "^(2,^(3,4))"},
                       {"a=b=c", "operator_clash"},
                       {"-1", "-1"},
                       {"-(1)", "-(1)"},
                       {"- (1)", "-(1)"},
                       {"1 -1", "-(1,1)"},
                       {"+1", "+(1)"},
                       {"-1^2", "^(-1,2)"},
                       {"- - a", "-(-(a))"},
                       {"-(a)^2", "^(-(a),2)"},
                       {"\\+ (a,b)", "\\+(','(a,b))"},
                       {"f(-,:-)", "f(-,:-)"},
                       {"(-)-(-)", "-(-,-)"},
                       {"{a,b}", "{}(','(a,b))"},
                       {"[ ]", "[]"},
                       {"{ }(1)", "{}(1)"},
                       {"(a|b)", "'|'(a,b)"},
                       {"0'a", "97"},
                       {"0'''", "39"},
                       {"0'\\n", "10"},
                       {"0' ", "32"},
                       {"0'\\x41\\", "65"},
                       {"0'é", "233"},
                       {"0b101+0o17+0xfF", "+(+(5,15),255)"},
                       {"0xamod 2", "mod(10,2)"},
                       {"1.5e3", "1500.0"},
                       {"1.0e-400", "0.0"},
                       {"1.0e400", "float_overflow"},
                       {"123456789012345678901234567890", "123456789012345678901234567890"},
                       {"-1152921504606846976", "-1152921504606846976"},
                       {"'\\101\\\\x42\\'", "'AB'"},
                       {"'a\\\nb'", "ab"},
                       {"'\\q'", "undefined_char_escape"},
                       {"'\\xD800\\'", "illegal_character_code"},
                       {"'\xFF'", "illegal_encoding"},
                       {"/*/ \xFF */ a % b", "a"},
                       {"f(X,Y,X)", "f(X,Y,X)"},
                       {"父亲(Éa)", "父亲(Éa)"},
                       {"X(a)", "variable_as_functor"},
                       {"f (a)", "space_before_arguments"},
                       {"f(a，b)", "illegal_punctuation"},
                       {"f(a b)", "operator_expected"},
                       {"f(a", "unclosed_parenthesis"},
                       {"[a|b,c]", "unclosed_list"},
                       {"a)", "unopened_bracket"},
                       {"[a,]", "cannot_start_term"},
                       {"a+", "end_of_clause"},
                       {"/* a", "end_of_file_in_block_comment"},
                   });
  }
}

TEST_CASE("the default dialect takes SWI-Prolog's extensions") {
  Notation notation;
  check_meanings(notation, {
                               {"- 1", "-(1)"},
                               {"f(a:-b,c)", "f(:-(a,b),c)"},
                               {"[a:-b|c]", "[:-(a,b)|c]"},
                               {"X = \\+a, b", "','(=(X,\\+(a)),b)"},
                               {"- = a", "=(-,a)"},
                               {"* = *", "=(*,*)"},
                               {"- = mod", "=(-,mod)"},
                               {"dynamic mod/2", "dynamic(/(mod,2))"},
                               {"'dynamic'-1", "-(dynamic,1)"},
                               {"not p, q", "','(not(p),q)"},
                               {"[forward-1,not-(a)]", "[-(forward,1),-(not,a)]"},
                               {"forward p/1", "forward(/(p,1))"},
                               {"1_000_000+1 000", "+(1000000,1000)"},
                               {"[1 2]", "operator_expected"},
                               {"1e3", "1000.0"},
                               {"16'ff", "255"},
                               {"0''", "39"},
                               {"-1.0Inf", "-1.0Inf"},
                               {"'\\e\\s\\u00e9\\c  x'", "'\\x1B\\ éx'"},
                               {"'a\r\nb'", "'a\\nb'"},
                               {"\"a\"\"b\"", "\"a\\\"b\""},
                               {"`ab`", "[97,98]"},
                               {"f()", "f()"},
                           });
}

TEST_CASE("the strict dialect refuses them") {
  Notation notation(Dialect::iso);
  check_meanings(notation, {
                               {"- 1", "-1"},
                               {"'-'1", "-1"},
                               {"f(a:-b)", "operator_clash"},
                               {"X = \\+a", "operator_clash"},
                               {"* = *", "operator_as_operand"},
                               {"X = -", "operator_as_operand"},
                               {"1e3", "operator_expected"},
                               {"1_000", "operator_expected"},
                               {"0''", "operator_expected"},
                               {"'\\e'", "undefined_char_escape"},
                               {"'\\101'", "undefined_char_escape"},
                               {"'a\tb'", "illegal_character"},
                               {"'a\nb'", "end_of_line_in_quoted"},
                               {"f()", "cannot_start_term"},
                               {"\"a\"", "'.'(97,[])"},
                               {"0'\\\n+'1", "+(0,1)"},
                               {"dynamic a", "operator_expected"},
                           });
}

TEST_CASE("a module's operators hide its parent's") {
  Notation notation;
  Syntax module(&notation.syntax);
  module.operators.define(notation.heap.atoms(), atom::minus, {0, OperatorType::yfx});
  CHECK(!module.operators.find(atom::minus).infix);
  CHECK(module.operators.find(atom::minus).prefix.priority == 200);
  CHECK(notation.syntax.operators.find(atom::minus).infix.priority == 500);
}

TEST_CASE("reading goes on after an error") {
  CHECK(clauses("a. b c. d.% e\n") == "a operator_expected@5 d ");
  CHECK(clauses("a. b\n\n") == "a end_of_file@4 ");
  CHECK(clauses("f('a).\ng('b').\nh.") == "end_of_line_in_quoted@2 g(b) h ");
  CHECK(clauses("f('a).\ng('b').\nh.", Dialect::iso) == "end_of_line_in_quoted@2 g(b) h ");
  CHECK(clauses("f(\"a).\r\ng.") == "end_of_line_in_quoted@2 g ");
  CHECK(clauses("f('a.\nb').") == "f('a.\\nb') ");
}

TEST_CASE("a comment ends at any kind of line end") {
  CHECK(clauses("% x\ra. % y\r\nb. % z\nc.") == "a b c ");
}

TEST_CASE("a clause that arrives in pieces is never finished early") {
  const std::string_view text = "f(0'., 1.5e+3, 'a. b', /* . */ \"c. \", =.., 16'f) % d. \n. ";
  Notation notation;
  std::size_t settled = 0;
  for (std::size_t length = 0; length < text.size(); ++length) {
    const std::string_view piece = text.substr(0, length);
    CHECK(notation.reader.read(piece, notation.syntax, Input::partial).status ==
          Reading::unfinished);
    const ClauseScan scan = scan_clause(piece.substr(settled), false, Input::partial);
    REQUIRE(scan.status != ClauseScan::complete);
    settled += scan.offset;
  }
  CHECK(settled + scan_clause(text.substr(settled)).offset == text.size() - 1);
  CHECK(scan_clause(" % a.\n/* b. */").status == ClauseScan::blank);
}

TEST_CASE("a float out of range is zero only if it is too small") {
  Notation notation;
  CHECK(notation.canonical("0.1e400") == "float_overflow");
  CHECK(notation.canonical("1" + std::string(400, '0') + ".0e-1") == "float_overflow");
  CHECK(notation.canonical("0." + std::string(400, '0') + "1e+1") == "0.0");
  CHECK(notation.canonical("1.0e-99999999999999999999") == "0.0");
}

TEST_CASE("random text is read to its end, and its terms read back") {
  constexpr std::string_view pieces[] = {
      "a",  "X",   "_",   "0",   "1",   "0'",  "0x",   "16'", "e",   ".",     ". ", ".\n",
      "(",  ")",   "[",   "]",   "{",   "}",   ",",    "|",   "-",   "+",     "\\", "'",
      "\"", "`",   " ",   "\n",  "%",   "/*",  "*/",   ":-",  "\\+", "=",     "é",  "，",
      "f(", "Inf", "not", "mod", "\\x", "\\u", "\xE4", "\r",  "1.5", "\u00A0"};
  std::uint64_t state = 1;
  const auto below = [&](std::size_t bound) { return (state = mix_hash(state, 1)) % bound; };
  for (const Dialect dialect : {Dialect::extended, Dialect::iso}) {
    Notation notation(dialect);
    for (int round = 0; round < 100'000; ++round) {
      std::string text;
      for (std::size_t count = 1 + below(9); count > 0; --count) {
        text += pieces[below(std::size(pieces))];
      }
      if (!reads_soundly(notation, text)) FAIL(text);
    }
  }
}

TEST_CASE("variables are counted, however many there are") {
  Notation notation;
  std::string text = "f(_";
  for (int index = 0; index < 200; ++index) text += ",V" + std::to_string(index % 150);
  notation.term(text += ")");
  REQUIRE(notation.reader.variables().size() == 150);
  CHECK(notation.reader.variables()[49].occurrences == 2);
  CHECK(notation.reader.variables()[50].occurrences == 1);
}

TEST_CASE("numbers are parsed from whole texts only") {
  Heap heap;
  CHECK(parse_number(heap, "-0x10") == Cell::small(-16));
  CHECK(parse_number_after_layout(heap, " /**/ +7") == Cell::small(7));
  for (const char* text : {"", "-", " 1", "1 ", "1.", "- 1", "a", "1a", "0'"}) {
    CHECK(!parse_number(heap, text));
  }
}

}  // namespace
}  // namespace entail::prolog
