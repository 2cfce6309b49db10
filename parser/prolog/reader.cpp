// An operator-precedence parser. It is recursive descent with the recursion turned into a stack
// of frames: each frame is a construct that waits for the term being read.
#include "parser/prolog/reader.hpp"

#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "parser/prolog/characters.hpp"
#include "parser/prolog/lexer.hpp"
#include "parser/prolog/literals.hpp"
#include "parser/source/lines.hpp"
#include "parser/source/utf8.hpp"

namespace entail::prolog {
namespace {

// In the standard, an atom that is an operator has this priority, so it can be no operand.
constexpr int lone_operator_priority = max_priority + 1;

// Which marks separate items here, and so are not operators.
enum class Separators : std::uint8_t { none, comma, comma_and_bar };

struct Context {
  int limit;  // the highest priority that the term being read may have
  Separators separators;
};

struct Frame {
  enum Kind : std::uint8_t { clause, parentheses, curly, arguments, list, list_tail, operation };

  Kind kind;
  std::uint16_t priority;  // of an operation
  Atom name;
  Context outer;
  std::size_t first_operand;
};

// The variables of one clause.
class Variables {
 public:
  void clear() {
    named_.clear();
    if (!index_.empty()) index_ = {};
  }

  Cell named(Heap& heap, std::string_view name) {
    const std::size_t position = find(name);
    if (position == named_.size()) named_.push_back({name, heap.new_variable(), 0});
    ++named_[position].occurrences;
    return named_[position].variable;
  }

  [[nodiscard]] std::span<const NamedVariable> all() const { return named_; }

 private:
  static constexpr std::size_t most_to_scan = 24;

  // The position that `name` has, or is about to get.
  std::size_t find(std::string_view name) {
    const std::size_t scanned = std::min(named_.size(), most_to_scan);
    for (std::size_t position = 0; position < scanned; ++position) {
      const std::string_view other = named_[position].name;
      if (other.front() == name.front() && other == name) return position;
    }
    if (scanned < most_to_scan) return scanned;
    return index_.try_emplace(name, named_.size()).first->second;
  }

  std::vector<NamedVariable> named_;
  std::unordered_map<std::string_view, std::size_t> index_;  // of those that are not scanned
};

// True if the current token starts a term, even though it may be an infix or postfix operator.
bool is_operand_start(const Lexer& lexer, const OperatorRoles& roles) {
  return roles.prefix || lexer.before_arguments() || lexer.at_negative_number();
}

// Where a clause most likely ended, if a quote that runs over several lines was left open.
const char* full_stop_inside(const Token& token) {
  const bool open =
      token.kind == TokenKind::error &&
      (token.fault == Fault::end_of_file_in_quoted || token.fault == Fault::end_of_line_in_quoted);
  if (!open && !token.is_quoted()) return nullptr;
  const std::string_view text = token.text();
  for (std::size_t dot = text.find('.'); dot != text.npos; dot = text.find('.', dot + 1)) {
    const std::size_t next = text.find_first_not_of(" \t", dot + 1);
    if (next == text.npos || ends_line(text[next])) return token.begin + dot + 1;
  }
  return nullptr;
}

}  // namespace

class Reader::Parser {
 public:
  explicit Parser(Heap& heap) : heap_(heap) {}

  Reading read(std::string_view text, const Syntax& syntax, Input input) {
    text_ = text;
    syntax_ = &syntax;
    input_ = input;
    variables_.clear();
    lexer_ = Lexer(text, heap_.iso, input);
    const std::size_t start = offset(token().begin);
    if (token().kind == TokenKind::end_of_text) {
      const auto status = input == Input::partial ? Reading::unfinished : Reading::nothing;
      return {.status = status, .start = start, .end = text.size()};
    }
    if (!parse()) return recover(start);
    return {.status = Reading::term, .value = term_, .start = start, .end = offset(token().end)};
  }

  [[nodiscard]] std::span<const NamedVariable> variables() const { return variables_.all(); }

 private:
  enum class Next : std::uint8_t { operand, operators, done, failed };

  [[nodiscard]] const Token& token() const { return lexer_.token(); }
  [[nodiscard]] std::size_t offset(const char* at) const {
    return static_cast<std::size_t>(at - text_.data());
  }

  bool parse() {
    frames_.clear();
    operands_.clear();
    Next next = open(Frame::clause, {max_priority, Separators::none});
    while (next == Next::operand) {
      next = read_operand();
      while (next == Next::operators) next = read_operator();
    }
    return next == Next::done;
  }

  Next open(Frame::Kind kind, Context inner, Atom name = atom::nil, int priority = 0) {
    frames_.push_back(
        {kind, static_cast<std::uint16_t>(priority), name, context_, operands_.size()});
    context_ = inner;
    return Next::operand;
  }

  [[nodiscard]] Context item_context(Separators separators) const {
    return {heap_.iso ? argument_priority : max_priority, separators};
  }

  Next have(Cell term, int priority = 0) {
    term_ = term;
    priority_ = priority;
    return Next::operators;
  }

  Next take(Cell term) {
    lexer_.advance();
    return have(term);
  }

  // Operands.

  Next read_operand() {
    switch (token().kind) {
      case TokenKind::name:
      case TokenKind::quoted_name: return read_name();
      case TokenKind::variable: return read_variable();
      case TokenKind::integer:
      case TokenKind::based_integer:
      case TokenKind::character_code:
      case TokenKind::floating: return read_number(false);
      case TokenKind::double_quoted: return read_text(syntax_->double_quotes);
      case TokenKind::back_quoted: return read_text(syntax_->back_quotes);
      case TokenKind::open:
        lexer_.advance();
        return open(Frame::parentheses, {max_priority, Separators::none});
      case TokenKind::open_list:
        lexer_.advance();
        if (token().kind == TokenKind::close_list) return read_empty_brackets(atom::nil);
        return open(Frame::list, item_context(Separators::comma_and_bar));
      case TokenKind::open_curly:
        lexer_.advance();
        if (token().kind == TokenKind::close_curly) return read_empty_brackets(atom::curly);
        return open(Frame::curly, {max_priority, Separators::none});
      case TokenKind::full_stop: return fail(Fault::end_of_clause);
      case TokenKind::end_of_text:
        return fail(input_ == Input::fragment ? Fault::end_of_clause : Fault::end_of_file);
      default: return fail(Fault::cannot_start_term);
    }
  }

  Next read_variable() {
    if (lexer_.before_arguments()) return fail(Fault::variable_as_functor);
    const std::string_view name = token().text();
    return take(name == "_" ? heap_.new_variable() : variables_.named(heap_, name));
  }

  Next read_number(bool negative) {
    Cell value = Cell::none();
    if (const auto flaw = evaluate_number(heap_, token(), negative, value)) return fail(*flaw);
    return take(value);
  }

  Next read_text(TextType type) {
    const std::optional<std::string_view> text = text_of(token());
    return text ? take(make_text(heap_, type, *text)) : Next::failed;
  }

  Next read_empty_brackets(Atom name) {
    return lexer_.before_arguments() ? read_arguments(name) : take(name);
  }

  Next read_arguments(Atom name) {
    lexer_.advance();
    lexer_.advance();
    if (token().kind == TokenKind::close && !heap_.iso) return take(heap_.make_unfilled({name, 0}));
    return open(Frame::arguments, item_context(Separators::comma), name);
  }

  Next read_name() {
    const std::optional<Atom> name = name_of(token());
    if (!name) return Next::failed;
    if (lexer_.before_arguments()) return read_arguments(*name);
    const char* const place = token().begin;
    const bool quoted = token().kind == TokenKind::quoted_name;
    lexer_.advance();
    if (*name == atom::minus && token().is_number() &&
        (heap_.iso || (!quoted && !token().after_layout))) {
      return read_number(true);
    }
    if (!heap_.iso && !token().starts_term()) return have(*name);

    const OperatorRoles roles = syntax_->operators.find(*name);
    if (roles.prefix && token().starts_term()) {
      const bool shy = roles.prefix.shy || (quoted && !needs_quotes(heap_.text(*name)));
      if (heap_.iso || !infix_follows(shy)) return open_prefix(*name, roles.prefix, place);
    }
    if (!heap_.iso || !roles.any()) return have(*name);
    if (frames_.back().kind == Frame::operation) return fail({Fault::operator_as_operand, place});
    return have(*name, lone_operator_priority);
  }

  // Outside the standard, `X = \+a` is read as if the operator had the priority that fits.
  Next open_prefix(Atom name, Operator op, const char* place) {
    if (heap_.iso && op.priority > context_.limit) return fail({Fault::operator_clash, place});
    const int limit = std::min(op.right_limit(), context_.limit);
    return open(Frame::operation, {limit, context_.separators}, name,
                std::min<int>(op.priority, context_.limit));
  }

  // After a prefix operator: true if that is itself the left operand of the current token, as in
  // `- = x`, and false if the current token starts its operand, as in `dynamic mod/2`.
  bool infix_follows(bool shy) {
    const OperatorRoles roles = roles_of(token());
    if (shy) return roles.infix || roles.postfix;
    if (is_operand_start(lexer_, roles)) return false;
    if (!roles.infix) return static_cast<bool>(roles.postfix);
    Lexer ahead = lexer_;
    ahead.advance();
    if (!ahead.token().starts_term()) return false;
    const OperatorRoles second = roles_of(ahead.token());
    if (!second.infix || is_operand_start(ahead, second)) return true;
    ahead.advance();
    return !ahead.token().starts_term();
  }

  // Operators, and the ends of constructs.

  Next read_operator() {
    Atom name = atom::comma;
    switch (token().kind) {
      case TokenKind::comma:
        if (context_.separators != Separators::none) return close_frame();
        break;
      case TokenKind::bar:
        if (context_.separators == Separators::comma_and_bar) return close_frame();
        name = atom::bar;
        break;
      case TokenKind::name:
      case TokenKind::quoted_name: {
        const std::optional<Atom> found = name_of(token());
        if (!found) return Next::failed;
        if (heap_.iso && *found == atom::comma) return close_frame();
        name = *found;
        break;
      }
      default: return close_frame();
    }
    const OperatorRoles roles = syntax_->operators.find(name);
    if (fits(roles.infix) && (!roles.postfix || term_follows())) {
      lexer_.advance();
      open(Frame::operation, {roles.infix.right_limit(), context_.separators}, name,
           roles.infix.priority);
      operands_.push_back(term_);
      return Next::operand;
    }
    if (fits(roles.postfix) && (!roles.infix || !term_follows())) {
      lexer_.advance();
      return have(heap_.make_compound(name, {term_}), roles.postfix.priority);
    }
    return close_frame();
  }

  [[nodiscard]] bool fits(Operator op) const {
    return op && op.priority <= context_.limit && priority_ <= op.left_limit();
  }

  bool term_follows() {
    Lexer ahead = lexer_;
    ahead.advance();
    const OperatorRoles roles = roles_of(ahead.token());
    return ahead.token().starts_term() && (!roles.any() || is_operand_start(ahead, roles));
  }

  // Hands the finished term to the frame that waits for it.
  Next close_frame() {
    Frame& frame = frames_.back();
    const TokenKind mark = token().kind;
    switch (frame.kind) {
      case Frame::operation: return finish(compound(frame), frame.priority);
      case Frame::arguments:
        if (mark == TokenKind::comma) return next_item();
        if (mark != TokenKind::close) return unexpected(Fault::unclosed_parenthesis);
        if (operands_.size() - frame.first_operand >= max_arity) {
          return fail(Fault::too_many_arguments);
        }
        return finish_bracket(compound(frame));
      case Frame::list:
        if (mark == TokenKind::bar) frame.kind = Frame::list_tail;
        if (mark == TokenKind::comma || mark == TokenKind::bar) return next_item();
        operands_.push_back(std::exchange(term_, atom::nil));
        [[fallthrough]];
      case Frame::list_tail:
        if (mark != TokenKind::close_list) return unexpected(Fault::unclosed_list);
        return finish_bracket(heap_.make_list(operands_of(frame), term_));
      case Frame::parentheses:
        if (mark != TokenKind::close) return unexpected(Fault::unclosed_parenthesis);
        return finish_bracket(term_);
      case Frame::curly:
        if (mark != TokenKind::close_curly) return unexpected(Fault::unclosed_curly);
        return finish_bracket(heap_.make_compound(atom::curly, {term_}));
      case Frame::clause: break;
    }
    if (mark == TokenKind::full_stop) return Next::done;
    if (mark != TokenKind::end_of_text) return unexpected(Fault::unopened_bracket);
    return input_ == Input::fragment ? Next::done : fail(Fault::end_of_file);
  }

  Next next_item() {
    operands_.push_back(term_);
    lexer_.advance();
    return Next::operand;
  }

  [[nodiscard]] std::span<const Cell> operands_of(const Frame& frame) const {
    return std::span(operands_).subspan(frame.first_operand);
  }

  Cell compound(const Frame& frame) {
    operands_.push_back(term_);
    return heap_.make_compound(frame.name, operands_of(frame));
  }

  Next finish(Cell term, int priority) {
    context_ = frames_.back().outer;
    operands_.resize(frames_.back().first_operand);
    frames_.pop_back();
    return have(term, priority);
  }

  Next finish_bracket(Cell term) {
    lexer_.advance();
    return finish(term, 0);
  }

  // Tokens.

  std::optional<std::string_view> text_of(const Token& quoted) {
    if (quoted.verbatim) return std::string_view(quoted.begin + 1, quoted.end - 1);
    const std::optional<Flaw> flaw = unquote(quoted, heap_.iso, unquoted_);
    if (!flaw) return unquoted_;
    flaw_ = *flaw;
    return std::nullopt;
  }

  std::optional<Atom> name_of(const Token& name) {
    if (name.kind == TokenKind::name) return heap_.intern(name.text());
    const std::optional<std::string_view> text = text_of(name);
    if (!text) return std::nullopt;
    return heap_.intern(*text);
  }

  OperatorRoles roles_of(const Token& any) {
    if (!any.is_name()) return {};
    const std::optional<Atom> name = name_of(any);
    return name ? syntax_->operators.find(*name) : OperatorRoles{};
  }

  // Errors.

  Next fail(Flaw flaw) {
    flaw_ = flaw;
    return Next::failed;
  }

  Next fail(Fault fault) {
    return fail({token().kind == TokenKind::error ? token().fault : fault, token().begin});
  }

  // A term is complete, and the current token can neither extend it nor close its frame.
  Next unexpected(Fault if_punctuation) {
    const OperatorRoles roles = roles_of(token());
    if (roles.infix || roles.postfix || (token().kind == TokenKind::bar && heap_.iso)) {
      return fail(priority_ == lone_operator_priority ? Fault::operator_as_operand
                                                      : Fault::operator_clash);
    }
    if (!token().starts_term()) return fail(if_punctuation);
    if (token().kind == TokenKind::open && term_.is_atom()) {
      return fail(Fault::space_before_arguments);
    }
    std::size_t at = 0;
    const char32_t first = utf8::next(token().text(), at);
    return fail(at > 1 && utf8::is_punctuation(first) ? Fault::illegal_punctuation
                                                      : Fault::operator_expected);
  }

  // Skips the faulty clause. A quote that swallowed a full stop is the likelier fault, and
  // stopping there saves the clauses that follow.
  Reading recover(std::size_t start) {
    lexer_ = Lexer(text_.substr(start), heap_.iso, input_);
    const char* last_end = token().begin;
    const char* stop = nullptr;
    std::optional<Flaw> open_quote;
    for (; !token().ends_clause(); lexer_.advance()) {
      last_end = token().end;
      if (open_quote || token().begin > flaw_.at) continue;
      stop = full_stop_inside(token());
      if (stop != nullptr) open_quote = {Fault::end_of_line_in_quoted, token().begin};
    }
    const bool ran_out = token().kind == TokenKind::end_of_text;
    if (ran_out && input_ == Input::partial) return {.status = Reading::unfinished, .start = start};
    if (ran_out && flaw_.at == token().begin) flaw_.at = last_end;
    const Flaw flaw = open_quote.value_or(flaw_);
    return {.status = Reading::error,
            .fault = flaw.fault,
            .start = start,
            .end = offset(open_quote ? stop : token().end),
            .fault_at = offset(flaw.at)};
  }

  Heap& heap_;
  const Syntax* syntax_ = nullptr;
  std::string_view text_;
  Input input_ = Input::whole;
  Lexer lexer_;
  Context context_{};
  Cell term_ = Cell::none();  // the latest complete term
  int priority_ = 0;          // of term_
  Flaw flaw_{};
  std::vector<Frame> frames_;
  std::vector<Cell> operands_;
  Variables variables_;
  std::string unquoted_;
};

Reader::Reader(Heap& heap) : parser_(std::make_unique<Parser>(heap)) {}

Reader::~Reader() = default;

Reading Reader::read(std::string_view text, const Syntax& syntax, Input input) {
  return parser_->read(text, syntax, input);
}

std::span<const NamedVariable> Reader::variables() const { return parser_->variables(); }

}  // namespace entail::prolog
