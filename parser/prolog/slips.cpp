#include "parser/prolog/slips.hpp"

#include <algorithm>

#include "parser/prolog/syntax_error.hpp"
#include "parser/source/utf8.hpp"

namespace entail::prolog {
namespace {

struct Slip {
  std::string_view sign;
  std::string_view words;
};

constexpr std::string_view for_and = "write a comma for 'and'";
constexpr std::string_view for_or = "write ; for 'or'";
constexpr std::string_view for_comments = "comments start with %";
constexpr std::string_view for_constraints = "entail has no CLP(FD), and so no such operator";
constexpr std::string_view for_quotes = "these quotes are typographic; write ' or \" instead";

// By the text that begins at the fault.
constexpr Slip unexpected_signs[] = {
    {"!=", "write \\= for 'does not unify', or =\\= for unequal numbers"},
    {"<= ", "write =< for 'at most'"},
    {"=> ", "write >= for 'at least'"},
    {"<- ", "write :- for 'if'"},
    {":- ", "a second :- in one clause; does the clause before it lack its full stop?"},
    {"& ", for_and},
    {"&& ", for_and},
    {"and ", for_and},
    {"or ", for_or},
    {"#=", for_constraints},
    {"#\\=", for_constraints},
    {"#<", for_constraints},
    {"#>", for_constraints},
    {"ins ", for_constraints},
    {".", "a full stop needs a space after it, and a name with a dot needs 'quotes'"},
};

// By the text that ends there.
constexpr Slip preceding_signs[] = {
    {"//", for_comments},
    {"#", for_comments},
    {"‘", for_quotes},
    {"“", for_quotes},
    {" if", "write a conditional as ( Condition -> Then ; Else )"},
};

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

// A sign that ends with a space matches only a whole token.
bool begins_with(std::string_view text, std::string_view sign) {
  if (!sign.ends_with(' ')) return text.starts_with(sign);
  sign.remove_suffix(1);
  if (!text.starts_with(sign)) return false;
  if (text.size() == sign.size()) return true;
  const char next = text[sign.size()];
  return next == ' ' || (is_word_character(next) && !is_word_character(sign.back()));
}

bool ends_with_name(std::string_view text) {
  const auto word = std::find_if_not(text.rbegin(), text.rend(), is_word_character).base();
  return word != text.end() && *word >= 'a' && *word <= 'z';
}

}  // namespace

std::optional<std::string_view> describe_slip(std::string_view fault, std::string_view line,
                                              std::size_t caret) {
  if (line.empty()) return std::nullopt;
  std::size_t at = 0;
  for (std::size_t cells = 0; cells < caret && at < line.size();) {
    cells += utf8::width(utf8::next(line, at));
  }
  const std::string_view after = line.substr(at);
  std::string_view before = line.substr(0, at);
  before = before.substr(0, before.find_last_not_of(" \t") + 1);

  if (fault == name_of(Fault::variable_as_functor) && before.empty()) {
    return "a name with a capital is a variable; start a predicate's name with a small letter";
  }
  const bool lacks_operator = fault == name_of(Fault::operator_expected);
  if (!lacks_operator && fault != name_of(Fault::operator_clash)) return std::nullopt;
  for (const Slip& slip : unexpected_signs) {
    if (begins_with(after, slip.sign)) return slip.words;
  }
  if (!lacks_operator) return std::nullopt;
  for (const Slip& slip : preceding_signs) {
    if (before.ends_with(slip.sign)) return slip.words;
  }
  if (after.starts_with('(') && ends_with_name(before)) {
    return describe_fault(name_of(Fault::space_before_arguments));
  }
  if (before.empty()) return "operator expected; does the line before lack a full stop or a comma?";
  return std::nullopt;
}

}  // namespace entail::prolog
