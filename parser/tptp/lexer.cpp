#include "parser/tptp/lexer.hpp"

#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/rules.hpp>
#include <tao/pegtl/utf8.hpp>

#include "parser/source/match.hpp"
#include "parser/source/utf8.hpp"

namespace entail::tptp {
namespace {

namespace grammar {

using namespace tao::pegtl;

struct LineComment : seq<one<'%'>, star<not_one<'\n', '\r'>>> {};
struct BlockComment : seq<string<'/', '*'>, until<string<'*', '/'>>> {};
struct NoBreakSpace : string<'\xC2', '\xA0'> {};
struct Layout : star<sor<space, LineComment, BlockComment, NoBreakSpace>> {};

struct Word : seq<lower, star<identifier_other>> {};
struct Variable : seq<upper, star<identifier_other>> {};
struct Dollar : seq<rep_min_max<1, 2, one<'$'>>, Word> {};

struct Printable : sor<range<' ', '~'>, tao::pegtl::utf8::range<0xA0, 0x10FFFF>> {};

template <char Quote>
struct QuotedCharacter
    : sor<seq<one<'\\'>, one<Quote, '\\'>>, seq<not_at<one<Quote, '\\'>>, Printable>> {};
template <char Quote>
struct OpenQuote : seq<one<Quote>, star<QuotedCharacter<Quote>>> {};
template <char Quote>
struct Quoted : seq<OpenQuote<Quote>, one<Quote>> {};
struct UnfinishedQuote : sor<OpenQuote<'\''>, OpenQuote<'"'>> {};

struct Digits : plus<digit> {};
struct Integer : seq<opt<one<'+', '-'>>, Digits> {};
struct Denominator : seq<one<'/'>, star<one<'0'>>, range<'1', '9'>, star<digit>> {};
struct Exponent : seq<one<'e', 'E'>, opt<one<'+', '-'>>, rep_min_max<1, 9, digit>> {};
struct LongExponent : seq<one<'e', 'E'>, Integer> {};
struct Number : seq<Integer, sor<Denominator, seq<opt<one<'.'>, Digits>, opt<Exponent>>>> {};

struct Sign : sor<string<'<', '=', '>'>, string<'<', '~', '>'>, string<'<', '='>, string<'=', '>'>,
                  seq<one<'~'>, one<'|', '&'>>, string<'!', '='>, string<'-', '-', '>'>,
                  seq<not_at<one<'\'', '"'>>, not_at<string<'/', '*'>>, range<'!', '~'>>> {};

}  // namespace grammar

}  // namespace

Lexer::Lexer(const Source& source) : source_(source), next_(scan(0)) {}

Token Lexer::take() {
  const Token taken = next_;
  next_ = scan(offset_of(taken) + taken.text.size());
  return taken;
}

Token Lexer::scan(std::size_t offset) const {
  offset += match<grammar::Layout>(source_.text().substr(offset));
  const std::string_view rest = source_.text().substr(offset);
  const auto token = [&](TokenKind kind, std::size_t size) {
    return Token{kind, {rest.data(), size}};
  };
  if (rest.empty()) return token(TokenKind::end, 0);
  if (const auto size = match<grammar::Word>(rest)) return token(TokenKind::word, size);
  if (const auto size = match<grammar::Variable>(rest)) return token(TokenKind::variable, size);
  if (const auto size = match<grammar::Number>(rest)) {
    if (match<grammar::LongExponent>(rest.substr(size)) > 0)
      source_.fail(offset, "an exponent may have at most nine digits");
    return token(TokenKind::number, size);
  }
  if (const auto size = match<grammar::Dollar>(rest)) return token(TokenKind::dollar, size);
  if (const auto size = match<grammar::Sign>(rest)) return token(TokenKind::sign, size);
  if (const auto size = match<grammar::Quoted<'\''>>(rest)) return token(TokenKind::quoted, size);
  if (const auto size = match<grammar::Quoted<'"'>>(rest)) return token(TokenKind::distinct, size);
  if (rest[0] == '/') source_.fail(offset, "this comment is never closed");
  if (const auto size = match<grammar::UnfinishedQuote>(rest)) {
    if (rest.substr(size).starts_with('\\'))
      source_.fail(offset + size,
                   "in quotes, a backslash may stand only before a quote or another");
    source_.fail(offset,
                 "this quote is not closed on its line, or holds what is no printable UTF-8");
  }
  if (utf8::first_invalid(rest.substr(0, 4)) == 0) {
    source_.fail(offset, "this is not UTF-8 text; save the file as UTF-8");
  }
  source_.fail(offset,
               "TPTP allows this character only in quotes; textbook notation goes in a .fol file");
}

void Lexer::skip_item() {
  for (std::size_t depth = 0;; take()) {
    const bool closes = at(")") || at("]");
    if (depth == 0 && (closes || at(","))) return;
    if (next_.kind == TokenKind::end) fail_expecting("a closing bracket");
    if (closes) --depth;
    if (at("(") || at("[")) ++depth;
  }
}

void Lexer::fail(const Token& token, std::string message) const {
  source_.fail(offset_of(token), std::move(message));
}

void Lexer::fail_expecting(std::string_view what) const {
  constexpr std::size_t longest_shown = 40;
  std::string message = "expected " + std::string(what);
  if (next_.kind == TokenKind::end) {
    message += ", but the file ends";
  } else if (next_.kind != TokenKind::quoted && next_.kind != TokenKind::distinct) {
    message += ", but found '" + std::string(next_.text.substr(0, longest_shown)) + "'";
  }
  fail(next_, std::move(message));
}

std::string unquote(std::string_view token) {
  std::string text;
  for (std::size_t i = 1; i + 1 < token.size(); ++i) text += token[token[i] == '\\' ? ++i : i];
  return text;
}

bool is_word(std::string_view text) {
  return !text.empty() && match<grammar::Word>(text) == text.size();
}

bool is_variable(std::string_view text) {
  return !text.empty() && match<grammar::Variable>(text) == text.size();
}

}  // namespace entail::tptp
