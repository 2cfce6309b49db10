#include <doctest/doctest.h>

#include <algorithm>

#include "stdlib/render/derivation.hpp"
#include "stdlib/render/escape.hpp"
#include "stdlib/render/table.hpp"

namespace entail::render {
namespace {

Derivation diamond() {
  Derivation proof;
  const StepId p = proof.add({"p(a)", StepRole::given, "fact", "f.pl:1"});
  const StepId q =
      proof.add({"q(a)", StepRole::derived, "q(X) :- p(X)", "f.pl:2", {p}, {{"X", "a"}}});
  proof.add({"r", StepRole::derived, "r :- q(a), q(a)", "", {q, q}});
  return proof;
}

}  // namespace

TEST_CASE("users' text stays text") {
  CHECK(json_string("a\"\\\n\x01</script><!--<é") == R"("a\"\\\n\u0001<\u002fscript><\u0021--<é")");
  CHECK(dot_string("\\N\"&lt;\n\x01") == R"("\\N\"&amp;lt;\n\\x1\\")");
  CHECK(html_text("<a b='c'>&\"") == "&lt;a b=&#39;c&#39;&gt;&amp;&quot;");
  CHECK(csv_text("plain") == "plain");
  CHECK(csv_text("a,\"b\"") == R"("a,""b""")");
  CHECK(csv_text("=1+1") == "'=1+1");
  CHECK(csv_text(" @x") == "\"' @x\"");
}

TEST_CASE("a format is known by its name or by a file's ending") {
  CHECK(format_named("svg") == Format::svg);
  CHECK(format_of_file("a.b/Tree.HTM") == Format::html);
  CHECK(!format_of_file("a.dot/tree"));
  CHECK(!format_of_file("tree.png"));
}

TEST_CASE("a derivation as numbered lines") {
  CHECK(render(diamond(), Format::text, Reading::premises_first) ==
        "1. p(a)   fact (f.pl:1)\n"
        "2. q(a)   q(X) :- p(X) 1 {X = a} (f.pl:2)\n"
        "3. r      r :- q(a), q(a) 2, 2\n");
}

TEST_CASE("a tree prints a shared subproof once") {
  CHECK(render(diamond(), Format::text, Reading::conclusion_first) ==
        "r\n"
        "│ by r :- q(a), q(a)\n"
        "├─ q(a)   [1]\n"
        "│  │ by q(X) :- p(X) (f.pl:2)\n"
        "│  │ with X = a\n"
        "│  └─ p(a)   fact (f.pl:1)\n"
        "└─ q(a)   see [1]\n");
}

TEST_CASE("JSON is flat and carries the remarks") {
  Derivation proof;
  proof.remarks = {{"status", "Theorem"}};
  proof.add({.conclusion = "b",
             .premises = {proof.add({"a", StepRole::goal})},
             .bindings = {{"X", "1"}}});
  CHECK(
      render(proof, Format::json, Reading::premises_first) ==
      R"({"title":"","status":"Theorem","steps":[)"
      R"({"id":1,"conclusion":"a","role":"goal","rule":"","source":"","premises":[],"bindings":{}},)"
      R"({"id":2,"conclusion":"b","role":"derived","rule":"","source":"","premises":[1],)"
      R"("bindings":{"X":"1"}}],"conclusions":[2]})"
      "\n");
}

TEST_CASE("DOT has every step and every use") {
  const std::string dot = render(diamond(), Format::dot, Reading::premises_first);
  CHECK(dot.contains(R"(label="2. q(a)\nq(X) :- p(X) (f.pl:2)\n{X = a}")"));
  CHECK(dot.contains("v2 -> v1 [id=a1"));
  CHECK(dot.contains("v2 -> v1 [id=a2"));
}

TEST_CASE("a very deep proof takes space in proportion") {
  constexpr std::size_t steps = 200'000;
  Derivation proof;
  StepId last = proof.add({"p", StepRole::given});
  while (proof.steps().size() < steps)
    last = proof.add({.conclusion = "p", .premises = {last, last}});
  const std::string text = render(proof, Format::text, Reading::conclusion_first);
  CHECK(text.size() < 200 * steps);
  CHECK(text.contains("given"));
}

TEST_CASE("a table is aligned, or set in paragraphs when it is wide") {
  TraceTable table{{"step", "state", "OPEN"}, {{{{"1"}}, {{"甲乙丙"}}, {{"b", "c"}, true, 2}}}};
  CHECK(table_text(table) == "step  state   OPEN\n1     甲乙丙  [b, c, ... 2 more]\n");
  const std::string wide(70, 'x');
  table.rows[0][2] = {{wide, wide}, true};
  CHECK(table_text(table) ==
        "step 1\n  state  甲乙丙\n  OPEN   [" + wide + ",\n          " + wide + "]\n");
}

}  // namespace entail::render
