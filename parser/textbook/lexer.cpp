#include "parser/textbook/lexer.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/rules.hpp>
#include <tao/pegtl/utf8.hpp>

#include "parser/source/match.hpp"
#include "parser/source/utf8.hpp"

namespace entail::textbook {
namespace {

using prover::Infix;
using enum TokenKind;

struct Meaning {
  TokenKind kind;
  Infix infix;
  std::string_view signs;  // separated by spaces; the private-use ones are the Symbol font's
  std::string_view words;
};

constexpr Meaning meanings[] = {
    {forall, {}, "∀ \uF022 \\forall", "forall all for_all"},
    {exists, {}, "∃ \uF024 \\exists", "exists exist some"},
    {negation, {}, "¬ ￢ ⌐ ~ ∼ ˜ 〜 ! - \uF0D8 \\neg \\lnot \\+", "not"},
    {infix, Infix::conjunction, "∧ ⋀ & && ^ /\\ \uF0D9 \\land \\wedge", "and Λ"},
    {infix, Infix::disjunction, "∨ ⋁ | || \\/ \uF0DA \\lor \\vee", "or v"},
    {infix, Infix::negated_conjunction, "⊼ ↑ ~&", "nand"},
    {infix, Infix::negated_disjunction, "⊽ ↓ ~|", "nor"},
    {infix, Infix::exclusive_or, "⊕ ⊻ <~> \\oplus", "xor"},
    {infix, Infix::implication,
     "→ ⇒ ⊃ ⟶ ⟹ ➔ ￫ -> => --> ==> –> —> \uF0AE \uF0DE \uF0E0 \\to \\rightarrow \\Rightarrow "
     "\\implies \\supset",
     "implies"},
    {infix, Infix::reverse_implication, "← ⇐ ⟵ ⟸ <- <= \\leftarrow \\Leftarrow", ""},
    {infix, Infix::equivalence,
     "↔ ⇔ ≡ ⟷ ⟺ <-> <=> <--> <==> ←→ \uF0AB \uF0DB \\leftrightarrow \\Leftrightarrow \\iff \\equiv",
     "iff"},
    {truth, {}, "⊤ \\top", "true"},
    {falsity, {}, "⊥ □ \\bot", "false"},
    {equal, {}, "= ==", ""},
    {unequal, {}, "≠ != /= \\= <> \uF0B9 \\neq \\ne", ""},
    {open, {}, "( [ { 【", ""},
    {close, {}, ") ] } 】", ""},
    {comma, {}, ", 、", ""},
    {stop, {}, ". 。", ""},
    {colon, {}, ":", ""},
    {goal, {}, "?- ⊢ ⊨ ∴ |- |= \\vdash \\models \\therefore", ""},
    {bullet, {}, "• ◦ ▪ ‣ \uF0B7", ""},
};

namespace grammar {

using namespace tao::pegtl;

struct Comment : seq<sor<one<'%', '#'>, two<'/'>>, star<not_one<'\n', '\r'>>> {};
struct BlockComment : seq<string<'/', '*'>, until<string<'*', '/'>>> {};
struct Layout : star<sor<one<' ', '\t', '\f', '\v'>, Comment, BlockComment>> {};
struct Number
    : seq<opt<one<'-'>>, plus<digit>, opt<one<'.'>, plus<digit>>, not_at<identifier_other>> {};

template <char Quote>
struct Quoted
    : seq<one<Quote>,
          until<one<Quote>, sor<range<' ', '~'>, tao::pegtl::utf8::range<0xA0, 0x10FFFF>>>> {};
struct Quotation : sor<Quoted<'\''>, Quoted<'"'>> {};

// The x of ∀xP(x).
struct GluedVariable : seq<lower, star<digit>, at<upper, star<identifier_other>, one<'('>>> {};

}  // namespace grammar

// Calls `visit` on each of the spellings.
template <class Visit>
void for_each_spelling(std::string_view spellings, Visit visit) {
  for (std::size_t start = 0; start < spellings.size();) {
    const std::size_t end = std::min(spellings.find(' ', start), spellings.size());
    visit(spellings.substr(start, end - start));
    start = end + 1;
  }
}

// The ASCII that a character is a mere variant of, or else the character.
std::string plain_form(std::string_view character, char32_t code) {
  if (code == U'‘' || code == U'’' || code == U'′') return "'";
  if (code == U'−') return "-";
  if (code == U'“' || code == U'”') return "\"";
  if (code == U'\u200B' || code == U'\uFEFF' || utf8::is_space(code)) return " ";
  const std::string text(character);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
      utf8proc_NFKC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), &std::free);
  const std::string plain = folded ? reinterpret_cast<const char*>(folded.get()) : text;
  return utf8::length(plain) == plain.size() ? plain : text;
}

class Lexer {
 public:
  explicit Lexer(const Source& source) : source_(source) {
    const std::string_view text = source.text();
    if (const auto offset = utf8::first_invalid(text)) {
      source.fail(*offset, "this is not UTF-8 text; save the file as UTF-8");
    }
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t start = at;
      const char32_t code = utf8::next(text, at);
      if (code < 0x80) {
        text_ += static_cast<char>(code);
      } else {
        text_ += plain_form(text.substr(start, at - start), code);
      }
      offsets_.resize(text_.size(), static_cast<std::uint32_t>(start));
    }
    offsets_.push_back(static_cast<std::uint32_t>(text.size()));
    for (const Meaning& meaning : meanings) {
      for_each_spelling(meaning.signs,
                        [&](std::string_view sign) { signs_.emplace_back(sign, &meaning); });
    }
    std::ranges::sort(signs_);
  }

  Token next(bool after_quantifier) {
    const std::size_t layout = match<grammar::Layout>(rest());
    at_ += layout;
    Token token{.spaced = layout > 0, .offset = offsets_[at_]};
    const std::size_t size = classify(token, after_quantifier);
    token.text = token.kind == quoted ? rest().substr(1, size - 2) : rest().substr(0, size);
    at_ += size;
    return token;
  }

 private:
  [[nodiscard]] std::string_view rest() const { return std::string_view(text_).substr(at_); }

  std::size_t classify(Token& token, bool after_quantifier) const {
    const auto as = [&](TokenKind kind, std::size_t size) {
      token.kind = kind;
      return size;
    };
    if (rest().empty()) return as(end, 0);
    if (rest()[0] == '\n' || rest()[0] == '\r') return as(line_end, 1);
    if (const std::size_t size = match<grammar::Number>(rest())) return as(number, size);
    if (const std::size_t size = match<grammar::Quotation>(rest())) return as(quoted, size);
    if (const std::size_t size = match<grammar::GluedVariable>(rest());
        size > 0 && after_quantifier) {
      return as(name, size);
    }
    if (const auto [sign, meaning] = longest_sign(); meaning != nullptr) {
      token.infix = meaning->infix;
      return as(meaning->kind, sign.size());
    }
    if (const std::size_t size = name_size()) return as(name, size);
    if (rest().starts_with("/*")) source_.fail(token.offset, "this comment is never closed");
    if (rest()[0] == '\'' || rest()[0] == '"')
      source_.fail(token.offset,
                   "this quote is not closed on its line, or holds a control character");
    std::size_t size = 0;
    utf8::next(rest(), size);
    return as(unknown, size);
  }

  using Sign = std::pair<std::string_view, const Meaning*>;

  [[nodiscard]] Sign longest_sign() const {
    Sign longest;
    auto sign = std::ranges::lower_bound(signs_, rest().substr(0, 1), {}, &Sign::first);
    for (; sign != signs_.end() && sign->first[0] == rest()[0]; ++sign) {
      if (rest().starts_with(sign->first)) longest = *sign;
    }
    return longest;
  }

  // A name may hold hyphens and primes, as in is-a and x'.
  [[nodiscard]] std::size_t name_size() const {
    const std::string_view text = rest();
    std::size_t size = 0;
    for (std::size_t at = 0; at < text.size();) {
      const bool first = at == 0;
      const bool after_hyphen = at != size;
      const char32_t code = utf8::next(text, at);
      if (code == '-' && !first && !after_hyphen) continue;
      const bool inner = !first && !after_hyphen && (code == '\'' || utf8::is_mark(code));
      if (!utf8::is_letter(code) && !utf8::is_digit(code) && code != '_' && !inner) break;
      size = at;
    }
    return size;
  }

  const Source& source_;
  std::string text_;
  std::vector<std::uint32_t> offsets_;  // in the source, for each byte of `text_`
  std::vector<Sign> signs_;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(const Source& source, prover::Meter& meter) {
  Lexer lexer(source);
  std::vector<Token> tokens;
  bool after_quantifier = false;
  do {
    meter.tick();
    meter.hold(sizeof(Token));
    tokens.push_back(lexer.next(after_quantifier));
    after_quantifier = tokens.back().kind == forall || tokens.back().kind == exists;
  } while (tokens.back().kind != end);
  return tokens;
}

std::string in_small_letters(std::string word) {
  for (char& letter : word)
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return word;
}

Token as_keyword(const Token& token) {
  Token keyword = token;
  if (token.kind != name) return keyword;
  const std::string word = in_small_letters(token.text);
  for (const Meaning& meaning : meanings) {
    for_each_spelling(meaning.words, [&](std::string_view spelling) {
      if (spelling != word) return;
      keyword.kind = meaning.kind;
      keyword.infix = meaning.infix;
    });
  }
  return keyword;
}

}  // namespace entail::textbook
