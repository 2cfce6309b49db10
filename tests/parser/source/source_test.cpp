#include "parser/source/source.hpp"

#include <doctest/doctest.h>

#include <array>

#include "entail/spelling.hpp"
#include "parser/source/utf8.hpp"
#include "tests/support/temporary_folder.hpp"

namespace entail {
namespace {

// The report for a fault at the first '@'.
std::string report(const std::string& text) {
  const Source source("a.pl", text);
  return source.diagnose(source.text().find('@'), "no").to_string();
}

std::string read_error(const std::string& path) {
  try {
    Source::read(path);
  } catch (const FileError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace

TEST_CASE("a diagnostic shows the place, the line and a caret") {
  CHECK(report("a.\nb @ c.\nd.\n") == "a.pl:2:3: error: no\n    b @ c.\n      ^");
  CHECK(report("\xEF\xBB\xBF"
               "a.\r\nb @ c.\r\n") == report("a.\nb @ c.\n"));
}

TEST_CASE("the caret allows for wide characters and tabs") {
  CHECK(report("父(@") == "a.pl:1:3: error: no\n    父(@\n       ^");
  CHECK(report("a\t@") == "a.pl:1:3: error: no\n    a   @\n        ^");
}

TEST_CASE("a fault at the end of the input points past the last token") {
  CHECK(report("p(a\n\n") == "a.pl:1:4: error: no\n    p(a\n       ^");
  CHECK(report("") == "a.pl:1:1: error: no");
}

TEST_CASE("an excerpt is short and holds no control characters or broken bytes") {
  const std::string filler(100'000, 'x');
  const Diagnostic far = Source("a", filler + "@" + filler).diagnose(filler.size(), "no");
  CHECK(far.position == SourcePosition{1, 100'001});
  CHECK(far.excerpt.size() < 200);
  CHECK(far.excerpt[far.caret] == '@');
  CHECK(Source("a", "\x1b\xff@").diagnose(2, "no").excerpt == "\uFFFD\uFFFD@");
}

TEST_CASE("a file that cannot be read gives one line with the cause") {
  const test::TemporaryFolder folder;
  CHECK(Source::read(folder.write("a.pl", "\xEF\xBB\xBFp.\n")).text() == "p.\n");
  CHECK(read_error("nowhere.pl") == "cannot read nowhere.pl: no such file or directory");
  CHECK(read_error(folder.path()).ends_with("is a directory"));
  CHECK(read_error(folder.write("b.pl", "\xFF\xFEp")).ends_with("save it as UTF-8"));
  CHECK(read_error(folder.write("c.pl", {"p\0.\0", 4})).ends_with("not UTF-8 text"));
}

TEST_CASE("UTF-8 survives a round trip, and broken bytes are found") {
  std::string text;
  for (const char32_t code : {U'a', U'é', U'∀', U'😀'}) utf8::append(text, code);
  CHECK(text == "aé∀😀");
  CHECK(utf8::length(text) == 4);
  CHECK(!utf8::first_invalid(text + "\uFFFD"));
  CHECK(utf8::first_invalid("caf\xE9 noir") == 3);
  CHECK(utf8::is_letter(U'父'));
  CHECK(!utf8::is_upper(U'父'));
  CHECK(utf8::is_symbol(U'∀'));
}

TEST_CASE("a suggestion is made only for a near miss") {
  const std::array<std::string_view, 3> names{"append", "length", "prove"};
  CHECK(closest_spelling("lenght", names) == "length");
  CHECK(closest_spelling("APPEND", names) == "append");
  CHECK(did_you_mean("porve", names) == "; did you mean 'prove'?");
  CHECK(did_you_mean("banana", names).empty());
}

}  // namespace entail
