#include "parser/textbook/reader.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "engine/prover/formula/names.hpp"
#include "parser/textbook/lexer.hpp"

namespace entail::textbook {

using namespace prover;

namespace {

using enum TokenKind;

// u to z, and any digits.
bool is_variable_letter(std::string_view name) {
  return name[0] >= 'u' && name[0] <= 'z' && name.find_first_not_of("0123456789", 1) == name.npos;
}

bool is_small_letter(std::string_view name) {
  return name.size() == 1 && name[0] >= 'a' && name[0] <= 'z';
}

bool closes(const Token& closing, const Token& opening) {
  static constexpr std::string_view pairs[] = {"()", "[]", "{}", "【】"};
  return std::ranges::contains(pairs, opening.text + closing.text);
}

// At the start of a line, what follows a word such as "or" tells the connective from a predicate.
bool has_operand(const Token& word, const Token& next) {
  switch (as_keyword(next).kind) {
    case name:
    case quoted:
    case number:
    case forall:
    case exists:
    case negation:
    case TokenKind::truth:
    case TokenKind::falsity: return true;
    case open: return next.spaced && word.text.size() > 1;  // V (x) is an atom
    default: return false;
  }
}

// Books disagree on how far a quantifier reaches in ∀x P(x) → Q(x). Here it covers just the next
// operand, unless that would leave a later x of the same bracket unbound. Then it reaches to the
// end of that bracket, and so do the quantifiers next to it. A first reading finds those cases.
class ReachFinder {
 public:
  void open_bracket() { groups_.push_back(++groups_opened_); }
  void close_bracket() { groups_.pop_back(); }

  void quantifier(const std::string& variable, std::size_t run) {
    quantifiers_[variable].push_back({run, groups_.size() - 1, groups_.back()});
  }

  // True if a quantifier can be made to reach this occurrence.
  bool unbound(const std::string& name) {
    const auto found = quantifiers_.find(name);
    if (found == quantifiers_.end()) return false;
    for (std::vector<Place>& places = found->second; !places.empty(); places.pop_back()) {
      const Place& place = places.back();
      if (place.depth < groups_.size() && groups_[place.depth] == place.group) {
        wide_runs.insert(place.run);
        return true;
      }
    }
    return false;
  }

  std::set<std::size_t> wide_runs;  // by their first token

 private:
  struct Place {
    std::size_t run;
    std::size_t depth;
    std::size_t group;
  };

  std::map<std::string, std::vector<Place>> quantifiers_;
  std::vector<std::size_t> groups_{0};
  std::size_t groups_opened_ = 0;
};

class Reader {
 public:
  Reader(const Source& source, Theory& theory, Meter& meter)
      : source_(source),
        theory_(theory),
        meter_(meter),
        tokens_(tokenize(source, meter)),
        builder_(theory.formulas) {}

  void read(Role unmarked) {
    const std::uint32_t file = theory_.file_number(source_.name());
    for (;;) {
      std::string label = read_label();
      if (peek().kind == end) return;
      Statement statement{.role = accept(goal) ? Role::question : unmarked, .file = file};
      statement.line = static_cast<std::uint32_t>(source_.line_at(peek().offset));
      statement.name = label.empty() ? unnamed(statement.line) : std::move(label);
      statement.formula = read_statement(is_goal(statement.role));
      theory_.add(std::move(statement));
    }
  }

 private:
  struct Application {
    const Token* name;
    std::size_t first_argument;
  };

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  bool accept(TokenKind kind) { return peek().kind == kind && (++at_, true); }
  void skip_line_ends() {
    while (accept(line_end)) continue;
  }

  [[noreturn]] void fail(const Token& token, std::string message) const {
    source_.fail(token.offset, std::move(message));
  }

  [[noreturn]] void refuse_arithmetic(const Token& token) const {
    fail(token, "there is no arithmetic here; write a function or predicate, such as Less(x, y)");
  }

  [[noreturn]] void fail_expecting(const std::string& what) const {
    const Token& found = peek();
    if (found.kind == unknown && found.text.find_first_of("<>+*/") == 0) refuse_arithmetic(found);
    if (found.kind == unknown)
      fail(found, "this character is no part of the notation; expected " + what);
    fail(found, "expected " + what + (found.kind == end ? ", but the text ends" : ""));
  }

  // Skips blank lines, a bullet, a number as in "1." or "(1)", and reads a label as in "rule1:".
  std::string read_label() {
    std::string label;
    for (;;) {
      const bool bracketed = peek().kind == open && peek(1).kind == number && peek(2).kind == close;
      const bool numbered =
          peek().kind == number && (peek(1).kind == stop || peek(1).kind == close);
      const bool named = (peek().kind == name || peek().kind == number || peek().kind == quoted) &&
                         peek(1).kind == colon;
      if (bracketed || numbered || named) {
        label = peek(bracketed ? 1 : 0).text;
        if (named) refuse_goal_label();
        refuse_prolog_neck(1);
        at_ += bracketed ? 3 : 2;
      } else if (!accept(line_end) && !accept(bullet)) {
        return label;
      }
    }
  }

  // "wet :- rain" would otherwise be a label and ¬rain.
  void refuse_prolog_neck(std::size_t ahead) const {
    if (peek(ahead).kind == colon && peek(ahead + 1).text == "-" && !peek(ahead + 1).spaced) {
      fail(peek(ahead), "this is Prolog's notation; write ∀x (P(x) → Q(x)), or use a .pl file");
    }
  }

  // "Goal: P" would otherwise assert P.
  void refuse_goal_label() const {
    static constexpr std::string_view words[] = {"goal",       "prove", "query",      "question",
                                                 "conclusion", "show",  "conjecture", "therefore"};
    const std::string word = in_small_letters(peek().text);
    std::size_t next = 2;
    while (peek(next).kind == line_end) ++next;
    if (peek(next).kind != goal && std::ranges::contains(words, word)) {
      fail(peek(),
           "a label does not make a goal; write ?- before the formula that is to be proved");
    }
  }

  [[nodiscard]] bool line_has_goal_sign() const {
    std::size_t ahead = 0;
    while (peek(ahead).kind != goal && peek(ahead).kind != line_end && peek(ahead).kind != end) {
      ++ahead;
    }
    return peek(ahead).kind == goal;
  }

  Formula read_statement(bool is_goal) {
    const std::size_t start = at_;
    wide_runs_.clear();
    Formula formula = read_formula();
    if (!reach_.wide_runs.empty()) {
      wide_runs_ = std::move(reach_.wide_runs);
      at_ = start;
      formula = read_formula();
    }
    if (is_goal && first_unbound_ != nullptr) {
      const std::string& variable = first_unbound_->text;
      fail(*first_unbound_, variable + " needs a quantifier in a goal: ∃" + variable +
                                " asks for a value, and ∀" + variable + " asks about all values");
    }
    if (peek().kind == goal || (peek().kind == comma && line_has_goal_sign())) {
      fail(peek(), "write each premise, and then the goal, on a line of its own");
    }
    if (peek().kind == comma)
      fail(peek(), "a comma joins arguments only; use ∧, & or 'and' between formulas");
    refuse_prolog_neck(0);
    if (peek().kind == close) fail(peek(), "this bracket closes nothing");
    if (!accept(stop) && !accept(line_end) && peek().kind != end) {
      fail_expecting("a connective or the end of the line (a comment or a title starts with %)");
    }
    return first_unbound_ == nullptr ? formula : closure(theory_, formula, meter_);
  }

  Formula read_formula() {
    reach_ = {};
    first_unbound_ = nullptr;
    for (;;) {
      read_prefixes();
      builder_.operand(read_atomic());
      while (!brackets_.empty() && (skip_line_ends(), peek().kind == close)) close_bracket();
      // A line that starts with a connective can only continue the one before it.
      std::size_t ahead = 0;
      while (peek(ahead).kind == line_end) ++ahead;
      const bool may_be_word = ahead == 0 || has_operand(peek(ahead), peek(ahead + 1));
      const Token next = may_be_word ? as_keyword(peek(ahead)) : peek(ahead);
      if (next.kind != infix) break;
      at_ += ahead + 1;
      builder_.infix(next.infix);
    }
    if (!brackets_.empty() && brackets_.back()->text == "{" && peek().kind == comma) {
      fail(peek(), "write a clause with ∨, | or 'or' between its literals");
    }
    if (!brackets_.empty()) fail_in_bracket(*brackets_.back(), "a connective or a closing bracket");
    return builder_.finish();
  }

  [[noreturn]] void fail_in_bracket(const Token& opening, const std::string& expected) const {
    const bool on_a_new_line = tokens_[at_ - 1].kind == line_end;
    if (on_a_new_line || peek().kind == end || peek().kind == stop)
      fail(opening, "this bracket is never closed");
    fail_expecting(expected);
  }

  void close_bracket() {
    if (!closes(peek(), *brackets_.back())) {
      fail(peek(), "this bracket does not match the " + brackets_.back()->text + " that it closes");
    }
    ++at_;
    brackets_.pop_back();
    builder_.close_bracket();
    reach_.close_bracket();
  }

  void read_prefixes() {
    std::optional<std::size_t> run;
    for (;;) {
      meter_.tick();
      skip_line_ends();
      const std::size_t start = at_;
      if (read_quantifier(run.value_or(start))) {
        run = run.value_or(start);
        continue;
      }
      run.reset();
      if (peek().kind == open) {
        brackets_.push_back(&peek());
        builder_.open_bracket();
        reach_.open_bracket();
      } else if (as_keyword(peek()).kind == negation) {
        builder_.negate();
      } else {
        return;
      }
      ++at_;
    }
  }

  // ∀x, (∀x), ∀x,y and "forall x y". A full stop, colon or comma after it makes it reach far.
  bool read_quantifier(std::size_t run) {
    const std::size_t first = peek().kind == open ? 1 : 0;
    const TokenKind kind = as_keyword(peek(first)).kind;
    if (kind != forall && kind != exists) return false;
    if (peek(first + 1).kind != name) {
      if (peek(first).kind == name) return false;
      at_ += first + 1;
      if (peek().text == "!")
        fail(peek(), "for 'exactly one', write ∃x (P(x) ∧ ∀y (P(y) → y = x))");
      fail_expecting("the variable of the quantifier");
    }
    std::vector<const Token*> variables{&peek(first + 1)};
    std::size_t after = first + 2;
    for (;;) {
      const std::size_t next = peek(after).kind == comma ? after + 1 : after;
      if (!continues_variables(next, next > after)) break;
      variables.push_back(&peek(next));
      after = next + 1;
    }
    if (first == 1 && peek(after).kind != close) return false;  // the bracket holds a formula
    at_ += after + first;
    const bool wide = accept(stop) || accept(colon) || accept(comma) || wide_runs_.contains(run);
    for (const Token* variable : variables) {
      builder_.quantify(kind == forall ? Connective::forall : Connective::exists,
                        theory_.variables.intern(variable->text),
                        wide ? Extent::closing_bracket : Extent::next_operand);
      reach_.quantifier(variable->text, run);
    }
    return true;
  }

  // Whether a name after the variable of a quantifier is another variable, or begins the formula.
  [[nodiscard]] bool continues_variables(std::size_t ahead, bool after_comma) const {
    if (peek(ahead).kind != name) return false;
    const bool letter = is_variable_letter(peek(ahead).text);
    if (!letter && as_keyword(peek(ahead)).kind != name) return false;
    const Token& next = peek(ahead + 1);
    const bool named_v = next.kind == name && next.text == "v" && letter;
    switch (named_v ? name : as_keyword(next).kind) {
      case infix:
      case equal:
      case unequal:
      case end: return false;
      case open:
        return next.text != "(" ||
               (next.spaced && (letter || (after_comma && is_small_letter(peek(ahead).text))));
      case line_end:
      case close:
      case stop: return letter || after_comma;
      default: return true;
    }
  }

  Formula read_atomic() {
    const TokenKind kind = as_keyword(peek()).kind;
    const bool is_term = peek(1).kind == equal || peek(1).kind == unequal || peek(1).text == "(";
    if ((kind == TokenKind::truth || kind == TokenKind::falsity) &&
        (peek().kind != name || !is_term)) {
      ++at_;
      return kind == TokenKind::truth ? prover::truth : prover::falsity;
    }
    const Application left = read_application("a formula");
    if (peek().kind == equal || peek().kind == unequal) {
      const bool positive = tokens_[at_++].kind == equal;
      const Term lhs = make(left, SymbolKind::function);
      const Term rhs = make(read_application("a term"), SymbolKind::function);
      return theory_.formulas.literal({theory_.terms.make(equality_symbol, {lhs, rhs}), positive});
    }
    if (peek().kind == unknown) fail_expecting("a connective");
    if (left.name->kind == number) fail(*left.name, "a number is no formula");
    if (left.first_argument == arguments_.size() && left.name->kind == name &&
        bound_variable(left.name->text)) {
      fail(*left.name, "a variable stands for an object, and is no formula");
    }
    return theory_.formulas.atom(make(left, SymbolKind::predicate));
  }

  // Leaves the outermost symbol to the caller: what follows tells whether it is a predicate.
  Application read_application(const std::string& expected) {
    for (;;) {
      meter_.tick();
      skip_line_ends();
      if (peek().kind != name && peek().kind != quoted && peek().kind != number) {
        fail_expecting(open_.empty() ? expected : "a term");
      }
      Application done{&tokens_[at_++], arguments_.size()};
      if (done.name->kind != number && peek().kind == open && peek().text == "(") {
        ++at_;
        open_.push_back(done);
        continue;
      }
      for (;;) {
        if (open_.empty()) return done;
        const Term argument = make(done, SymbolKind::function);
        arguments_.push_back(argument);
        skip_line_ends();
        if (accept(comma)) break;
        done = open_.back();
        if (peek().kind != close || peek().text != ")") fail_in_bracket(done.name[1], "',' or ')'");
        ++at_;
        open_.pop_back();
      }
    }
  }

  Term bound_variable(std::string_view text) {
    if (!theory_.variables.contains(text)) return {};
    const Term variable = theory_.variables.intern(text);
    return builder_.binds(variable) ? variable : Term{};
  }

  // x-1 and n-m have the form of names, as x-ray has, but nobody means them so.
  bool is_subtraction(std::string_view text) {
    if (!text.contains('-')) return false;
    bool has_variable = false;
    for (std::size_t start = 0; start < text.size();) {
      const std::string_view part = text.substr(start, text.find('-', start) - start);
      const bool is_variable = bound_variable(part) || is_variable_letter(part);
      if (!is_variable && part.find_first_not_of("0123456789") != part.npos) return false;
      has_variable = has_variable || is_variable;
      start += part.size() + 1;
    }
    return has_variable;
  }

  Term make(const Application& application, SymbolKind kind) {
    const Token& token = *application.name;
    const auto arguments = std::span(arguments_).subspan(application.first_argument);
    if (token.kind == name && arguments.empty() && kind == SymbolKind::function) {
      if (const Term variable = bound_variable(token.text)) return variable;
      if (is_subtraction(token.text)) refuse_arithmetic(token);
      if (reach_.unbound(token.text) || is_variable_letter(token.text)) {
        if (first_unbound_ == nullptr) first_unbound_ = &token;
        return theory_.variables.intern(token.text);
      }
    }
    const SymbolId symbol = token.kind == number
                                ? number_symbol(theory_.signature, token.text)
                                : named_symbol(theory_.signature, token.text,
                                               static_cast<std::uint32_t>(arguments.size()), kind);
    const Term term = theory_.terms.make(symbol, arguments);
    arguments_.resize(application.first_argument);
    return term;
  }

  const Source& source_;
  Theory& theory_;
  Meter& meter_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  FormulaBuilder builder_;
  std::vector<const Token*> brackets_;
  std::vector<Application> open_;
  std::vector<Term> arguments_;
  ReachFinder reach_;
  std::set<std::size_t> wide_runs_;
  const Token* first_unbound_ = nullptr;
};

}  // namespace

void read_problem(const Source& source, Theory& theory, Meter& meter, Role unmarked) {
  Reader(source, theory, meter).read(unmarked);
}

}  // namespace entail::textbook
