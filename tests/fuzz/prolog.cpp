// Reads any text as Prolog clauses: in both dialects, under awkward operators, and as a stream
// does that has only the start of it.

#include "parser/prolog/slips.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/parser/prolog/notation.hpp"

using namespace entail;
using namespace entail::prolog;

namespace {

void check_clauses(Notation& notation, std::string_view text) {
  fuzz::require(reads_soundly(notation, text),
                "each read ends inside the text, and its term reads back when written");
}

void check_first_clause(Notation& notation, std::string_view text) {
  const Reading whole = notation.reader.read(text, notation.syntax);
  const Reading early =
      notation.reader.read(text.substr(0, text.size() / 2), notation.syntax, Input::partial);
  fuzz::require(early.status == Reading::unfinished ||
                    (early.status == whole.status && early.end == whole.end),
                "the start of a text is unfinished, or is read as all of it is");
  if (whole.status == Reading::error) {
    Diagnostic shown;
    quote_line(shown, text, whole.fault_at);
    fuzz::require(describe_slip(name_of(whole.fault), shown.excerpt, shown.caret) != "",
                  "a slip has words");
  }
  if (whole.status != Reading::term) return;
  for (const WriteOptions& options : {WriteOptions{.quoted = true, .ignore_ops = true},
                                      WriteOptions{.quoted = true, .spacing = true}}) {
    const std::string written =
        to_text(notation.heap, whole.value, notation.syntax.operators, options);
    fuzz::require(is_variant(notation.heap, notation.term(written), whole.value),
                  "a term reads back when written without operators, or with spaces");
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view text(data, size);
  for (const Dialect dialect : {Dialect::extended, Dialect::iso}) {
    Notation notation(dialect);
    check_clauses(notation, text);
    parse_number_after_layout(notation.heap, text);
    notation.op(200, OperatorType::yf, "a");
    notation.op(700, OperatorType::xf, "!");
    notation.op(200, OperatorType::fy, "e");
    notation.op(200, OperatorType::yfx, "e");
    notation.op(1100, OperatorType::fx, "*");
    check_clauses(notation, text);
    check_first_clause(notation, text);
  }
  return 0;
}
