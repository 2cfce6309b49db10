#include "parser/datalog/lexer.hpp"

#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/rules.hpp>

#include "engine/term/formatted.hpp"
#include "parser/source/match.hpp"
#include "parser/source/utf8.hpp"

namespace entail::datalog {
namespace {

using namespace tao::pegtl;

using LineBreak = one<'\n', '\r'>;
using Continuation = seq<one<'\\'>, sor<string<'\r', '\n'>, LineBreak>>;
using LineComment = seq<two<'/'>, star<not_one<'\n', '\r'>>>;
using CommentStart = string<'/', '*'>;
using BlockComment = seq<CommentStart, until<string<'*', '/'>>>;
using NoBreakSpace = string<'\xC2', '\xA0'>;
using Blank =
    plus<sor<one<' ', '\t', '\f', '\v'>, NoBreakSpace, Continuation, LineComment, BlockComment>>;

using NameStart = sor<identifier_first, one<'?'>>;
using Name = seq<NameStart, star<sor<NameStart, digit>>>;
using Digits = plus<digit>;
using Exponent = seq<one<'e', 'E'>, opt<one<'+', '-'>>, Digits>;
using Real = seq<Digits, sor<seq<one<'.'>, Digits, opt<Exponent>>, Exponent>>;
using Integer = seq<
    sor<seq<string<'0', 'x'>, plus<xdigit>>, seq<string<'0', 'b'>, plus<one<'0', '1'>>>, Digits>,
    opt<one<'u'>>>;
using String =
    seq<one<'"'>, star<sor<Continuation, seq<one<'\\'>, any>, not_one<'"', '\n', '\r'>>>, one<'"'>>;
using Mark = sor<string<':', '-'>, string<'<', ':'>, seq<one<'<', '>', '!'>, one<'='>>, two<'#'>,
                 one<'(', ')', '[', ']', '{', '}', ',', ';', ':', '.', '=', '<', '>', '!', '+', '-',
                     '*', '/', '%', '^', '|', '$', '@', '#'>>;

}  // namespace

Token Lexer::take() {
  const Token taken = next_;
  advance();
  return taken;
}

void Lexer::advance() {
  const auto rest = [&] { return source_->text().substr(offset_); };
  const std::size_t previous_end = offset_;
  next_ = {.starts_line = offset_ == 0};
  for (offset_ += entail::match<Blank>(rest()); entail::match<LineBreak>(rest()) > 0;) {
    next_.starts_line = true;
    ++offset_;
    offset_ += entail::match<Blank>(rest());
  }
  next_.follows_space = offset_ > previous_end || offset_ == 0;
  next_.place = {source_, offset_};
  if (rest().empty()) {
    next_.starts_line = true;
    next_.place.offset = previous_end;
    return;
  }
  if (entail::match<CommentStart>(rest()) > 0) next_.place.fail("this comment is never closed");

  const auto accept = [&](Token::Kind kind, std::size_t length) {
    next_.kind = kind;
    next_.text = rest().substr(0, length);
    offset_ += length;
    return length > 0;
  };
  if (accept(Token::Kind::name, entail::match<Name>(rest())) ||
      accept(Token::Kind::mark, entail::match<Mark>(rest())) ||
      accept(Token::Kind::real, entail::match<Real>(rest())) ||
      accept(Token::Kind::integer, entail::match<Integer>(rest())) ||
      accept(Token::Kind::string, entail::match<String>(rest()))) {
    return;
  }
  std::size_t length = 0;
  utf8::next(rest(), length);
  accept(Token::Kind::stray, length);
}

void refuse_stray(const Token& token) {
  if (token.is("\"")) token.place.fail("this string is not closed on its line");
  std::size_t at = 0;
  const char32_t code = utf8::next(token.text, at);
  const bool is_quote = code == '\'' || (code >= U'‘' && code <= U'‟');
  token.place.fail(formatted("unexpected character U+{:04X}{}", std::uint32_t{code},
                             is_quote ? "; symbols are written in plain double quotes" : ""));
}

// Any other escape keeps its backslash, as a regular expression needs.
std::string unquote(std::string_view quoted) {
  constexpr std::string_view letters = "\"'\\abfnrtv";
  constexpr std::string_view meanings = "\"'\\\a\b\f\n\r\t\v";
  std::string text;
  for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
    if (const std::size_t length = entail::match<Continuation>(quoted.substr(at))) {
      at += length - 1;
      continue;
    }
    const std::size_t escape = quoted[at] == '\\' ? letters.find(quoted[at + 1]) : letters.npos;
    text += escape == letters.npos ? quoted[at] : meanings[escape];
    at += escape != letters.npos;
  }
  return text;
}

}  // namespace entail::datalog
