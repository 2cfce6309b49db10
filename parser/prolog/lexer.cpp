#include "parser/prolog/lexer.hpp"

#include <optional>
#include <tao/pegtl.hpp>

#include "parser/prolog/characters.hpp"

namespace entail::prolog {
namespace {

namespace peg = tao::pegtl;
using Text = peg::memory_input<peg::tracking_mode::lazy, peg::eol::lf, const char*>;

namespace grammar {

using peg::any, peg::digit, peg::not_at, peg::not_one, peg::odigit, peg::one, peg::opt, peg::plus,
    peg::rep, peg::seq, peg::sor, peg::star, peg::string, peg::two, peg::until, peg::xdigit;

// Any number of characters whose class is between the two.
template <CharClass First, CharClass Last = First>
struct run_of {
  using rule_t = run_of;
  using subs_t = peg::empty_list;

  static bool match(Text& in) {
    const auto accepts = [](CharClass kind) { return kind >= First && kind <= Last; };
    const std::string_view rest(in.current(), in.end());
    std::size_t length = 0;
    while (length < rest.size()) {
      const CharClass kind = class_of_byte(rest[length]);
      if (accepts(kind)) {
        ++length;
        continue;
      }
      std::size_t next = length;
      if (kind != CharClass::wide || !accepts(next_class(rest, next))) break;
      length = next;
    }
    in.bump(length);
    return true;
  }
};

using alphanumerics = run_of<CharClass::small, CharClass::digit>;
using symbols = run_of<CharClass::symbol>;
using spaces = run_of<CharClass::layout>;

struct line_comment : seq<one<'%'>, star<not_one<'\n', '\r'>>> {};
struct comment_opening : string<'/', '*'> {};
struct block_comment : seq<comment_opening, until<string<'*', '/'>>> {};

struct digits : plus<digit> {};
struct digit_group
    : sor<seq<one<'_'>, spaces, digits>, seq<one<' '>, rep<3, digit>, not_at<digit>>> {};
struct fraction : seq<one<'.'>, digits> {};
struct exponent : seq<one<'e', 'E'>, opt<one<'+', '-'>>, digits> {};
struct not_finite : sor<string<'I', 'n', 'f'>, string<'N', 'a', 'N'>> {};

struct numeric_escape : seq<sor<seq<one<'x'>, plus<xdigit>>, plus<odigit>>, opt<one<'\\'>>> {};
struct unicode_escape : sor<seq<one<'u'>, rep<4, xdigit>>, seq<one<'U'>, rep<8, xdigit>>> {};
struct escape : seq<one<'\\'>, sor<numeric_escape, unicode_escape, string<'\r', '\n'>, any>> {};

// What follows 0' in a character code.
struct character : sor<two<'\''>, seq<not_at<one<'\\'>, one<'\n', '\r'>>, escape>,
                       seq<not_at<one<'\'', '\\'>>, peg::utf8::range<' ', 0x10FFFF>>> {};
struct lenient_character : sor<character, one<'\'', '\t', '\n'>> {};

template <char Quote>
struct verbatim_body : star<not_at<one<Quote, '\\'>>, peg::range<' ', '~'>> {};
template <char Quote>
struct closing : seq<one<Quote>, not_at<one<Quote>>> {};
template <char Quote, char... Forbidden>
struct quoted_body : star<sor<two<Quote>, escape, not_one<Quote, Forbidden...>>> {};

}  // namespace grammar

}  // namespace

class Lexer::Rules {
 public:
  explicit Rules(Lexer& lexer)
      : lexer_(lexer), token_(lexer.token_), in_(lexer.token_.end, lexer.end_, "") {}

  void read_token() {
    skip_layout();
    token_.after_layout = in_.current() != token_.end;
    token_.begin = in_.current();
    token_.kind = in_.empty() ? TokenKind::end_of_text : classify();
    token_.end = in_.current();
  }

 private:
  template <typename... Rule>
  bool accept() {
    return peg::parse<peg::seq<Rule...>, peg::nothing, peg::normal, peg::apply_mode::nothing,
                      peg::rewind_mode::required>(in_);
  }

  TokenKind single(TokenKind kind) {
    in_.bump();
    return kind;
  }

  TokenKind error(Fault fault) {
    token_.fault = fault;
    return TokenKind::error;
  }

  void skip_layout() {
    do {
      accept<grammar::spaces>();
    } while (accept<grammar::line_comment>() || accept<grammar::block_comment>());
  }

  TokenKind classify() {
    switch (in_.peek_char()) {
      case '(': return single(TokenKind::open);
      case ')': return single(TokenKind::close);
      case '[': return single(TokenKind::open_list);
      case ']': return single(TokenKind::close_list);
      case '{': return single(TokenKind::open_curly);
      case '}': return single(TokenKind::close_curly);
      case ',': return single(TokenKind::comma);
      case '|': return single(TokenKind::bar);
      case '!':
      case ';': return single(TokenKind::name);
      case '\'': return quoted<'\''>(TokenKind::quoted_name);
      case '"': return quoted<'"'>(TokenKind::double_quoted);
      case '`':
        if (lexer_.iso_) return illegal();
        return quoted<'`'>(TokenKind::back_quoted);
      default: break;
    }
    CharClass kind = class_of_byte(in_.peek_char());
    if (kind == CharClass::digit) return number();
    if (kind == CharClass::wide) kind = class_at(0);
    if (kind == CharClass::symbol) return symbolic();
    if (kind != CharClass::small && kind != CharClass::capital) return illegal();
    accept<grammar::alphanumerics>();
    return kind == CharClass::small ? TokenKind::name : TokenKind::variable;
  }

  [[nodiscard]] std::string_view rest() const { return {in_.current(), in_.end()}; }
  [[nodiscard]] CharClass class_at(std::size_t offset) const { return next_class(rest(), offset); }

  TokenKind illegal() {
    if (accept<peg::utf8::any>()) return error(Fault::illegal_character);
    in_.bump();
    return error(Fault::illegal_encoding);
  }

  TokenKind symbolic() {
    if (in_.peek_char() == '.') {
      if (in_.size() == 1) {
        return single(lexer_.input_ == Input::partial ? TokenKind::end_of_text
                                                      : TokenKind::full_stop);
      }
      if (in_.peek_char(1) == '%' || class_at(1) == CharClass::layout) {
        return single(TokenKind::full_stop);
      }
    }
    if (accept<grammar::comment_opening>()) {
      in_.bump(in_.size());
      return error(Fault::end_of_file_in_block_comment);
    }
    accept<grammar::symbols>();
    return TokenKind::name;
  }

  template <char Quote>
  TokenKind quoted(TokenKind kind) {
    accept<peg::one<Quote>, grammar::verbatim_body<Quote>>();
    token_.verbatim = accept<grammar::closing<Quote>>();
    if (token_.verbatim) return kind;
    if (lexer_.iso_) {
      accept<grammar::quoted_body<Quote, '\n', '\r'>>();
    } else {
      accept<grammar::quoted_body<Quote>>();
    }
    if (accept<peg::one<Quote>>()) return kind;
    if (in_.empty()) return error(Fault::end_of_file_in_quoted);
    return error(Fault::end_of_line_in_quoted);
  }

  TokenKind number() {
    accept<grammar::digits>();
    if (const std::optional<TokenKind> kind = number_with_prefix()) return *kind;
    if (lexer_.iso_) {
      const bool floating = accept<grammar::fraction, peg::opt<grammar::exponent>>();
      return floating ? TokenKind::floating : TokenKind::integer;
    }
    accept<peg::star<grammar::digit_group>>();
    const bool floating =
        accept<grammar::fraction, peg::opt<peg::sor<grammar::exponent, grammar::not_finite>>>() ||
        accept<grammar::exponent>();
    return floating ? TokenKind::floating : TokenKind::integer;
  }

  // After the first digits: the forms 0'c, 0x1F and 16'1F.
  std::optional<TokenKind> number_with_prefix() {
    const std::string_view digits(token_.begin, in_.current());
    if (in_.empty() || digits.size() > 2) return std::nullopt;
    const char mark = in_.peek_char();
    int base = 0;
    if (digits == "0") {
      if (lexer_.iso_ ? accept<peg::one<'\''>, grammar::character>()
                      : accept<peg::one<'\''>, grammar::lenient_character>()) {
        return TokenKind::character_code;
      }
      base = prefixed_base(mark);
    } else if (mark == '\'' && !lexer_.iso_) {
      for (const char digit : digits) base = base * 10 + digit_value(digit);
    }
    if (base < 2 || base > 36 || !accept_mark_and_digits(base)) return std::nullopt;
    while (!lexer_.iso_ && rest().starts_with('_') && accept_mark_and_digits(base)) {
    }
    return TokenKind::based_integer;
  }

  bool accept_mark_and_digits(int base) {
    const std::string_view text = rest();
    std::size_t length = 1;
    while (length < text.size() && digit_value(text[length]) < base) ++length;
    if (length > 1) in_.bump(length);
    return length > 1;
  }

  const Lexer& lexer_;
  Token& token_;
  Text in_;
};

[[gnu::flatten]] void Lexer::advance() { Rules(*this).read_token(); }

ClauseScan scan_clause(std::string_view text, bool iso, Input input) {
  const auto offset = [&](const char* at) { return static_cast<std::size_t>(at - text.data()); };
  Lexer lexer(text, iso, input);
  const Token& token = lexer.token();
  if (token.kind == TokenKind::end_of_text && token.begin == token.end)
    return {ClauseScan::blank, 0};
  // More text can change how the last few tokens are split, but not back past layout or a comma.
  std::size_t settled = 0;
  for (; !token.ends_clause(); lexer.advance()) {
    if (token.kind == TokenKind::comma || (token.after_layout && !token.is_number())) {
      settled = offset(token.begin);
    }
  }
  if (token.kind == TokenKind::full_stop) return {ClauseScan::complete, offset(token.end)};
  return {ClauseScan::unfinished, settled};
}

}  // namespace entail::prolog
