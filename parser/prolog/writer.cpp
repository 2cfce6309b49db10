#include "parser/prolog/writer.hpp"

#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/term/inspect.hpp"
#include "engine/term/number.hpp"
#include "parser/prolog/characters.hpp"
#include "parser/prolog/cycles.hpp"
#include "parser/prolog/literals.hpp"
#include "parser/source/utf8.hpp"

namespace entail::prolog {
namespace {

// Appends tokens, with a space wherever two would otherwise read as something else.
class Tokens {
 public:
  void start(std::string& out) {
    out_ = &out;
    last_ = Last::separator;
  }
  std::string& out() { return *out_; }

  // One of ( ) [ ] { } , | or a space.
  void punctuation(char mark) {
    if (mark == '(' && last_ >= Last::prefix_operator) *out_ += ' ';
    *out_ += mark;
    last_ = Last::separator;
  }

  // Prepares for a token that starts with `text`; true if it took a space.
  bool separate(std::string_view text) {
    const Last last = std::exchange(last_, Last::token);
    if (last == Last::separator || text.empty() || !joins(last, text)) return false;
    *out_ += ' ';
    return true;
  }

  bool token(std::string_view text) {
    if (text.empty()) return false;
    const bool spaced = separate(text);
    *out_ += text;
    return spaced;
  }

  void mark_prefix_operator(bool is_minus) {
    if (last_ == Last::token) last_ = is_minus ? Last::prefix_minus : Last::prefix_operator;
  }
  void forget() { last_ = Last::separator; }

  // The last character stays, because it decides whether the next token needs a space.
  bool drain(const std::function<bool()>& empty_output) {
    const std::string last = out_->substr(start_of_last());
    out_->resize(out_->size() - last.size());
    const bool go_on = empty_output();
    *out_ += last;
    return go_on;
  }

 private:
  enum class Last : std::uint8_t { separator, token, prefix_operator, prefix_minus };

  [[nodiscard]] std::size_t start_of_last() const {
    std::size_t at = out_->size() - !out_->empty();
    while (at > 0 && utf8::is_continuation((*out_)[at])) --at;
    return at;
  }

  [[nodiscard]] bool joins(Last last, std::string_view text) const {
    const std::string_view written = *out_;
    if (written.empty()) return false;
    const char left = written.back();
    const char right = text.front();
    if (right == '\'' || right == '"') return left == right || is_decimal_digit(left);
    if (last == Last::prefix_minus && is_decimal_digit(right)) return true;
    std::size_t at = start_of_last();
    const CharClass before = next_class(written, at);
    at = 0;
    const CharClass after = next_class(text, at);
    if (is_alphanumeric(before)) return is_alphanumeric(after);
    return before == CharClass::symbol && after == CharClass::symbol;
  }

  std::string* out_ = nullptr;
  Last last_ = Last::separator;
};

// What is left to write of a compound term.
struct Task {
  enum Kind : std::uint8_t { term, arguments, list_rest, infix, postfix, close, binding };

  Kind kind;
  bool operand = false;  // an atom that is an operator needs brackets here
  char bracket = ')';
  std::uint32_t number = 0;  // a priority limit, or the index of the next argument or cycle
  std::size_t depth = 0;
  Cell cell = Cell::none();
};

bool starts_with_letter(std::string_view name) {
  return !name.empty() && class_of_byte(name.front()) == CharClass::small;
}

// Few terms are larger than this, so only those pay for the search for cycles.
constexpr std::size_t steps_between_checks = 4096;
// A few steps can write much, if they repeat a long atom.
constexpr std::size_t bytes_between_checks = 1 << 20;
constexpr std::uint32_t arguments_in_a_step = 16;

}  // namespace

class Writer::Printer {
 public:
  explicit Printer(Heap& heap) : heap_(heap) {}

  bool write(std::string& out, Cell term, const OperatorTable& operators,
             const WriteOptions& options) {
    operators_ = &operators;
    options_ = &options;
    root_ = deref(term);
    start_ = out.size();
    may_be_cyclic_ = options.max_depth == 0;
    tokens_.start(out);
    if (!names_.empty()) names_ = {};
    if (!cycle_numbers_.empty()) cycle_numbers_ = {};
    for (const VariableName& entry : options.variable_names) {
      const Cell variable = deref(entry.variable);
      if (variable.is_variable()) names_.try_emplace(variable.address(), entry.name);
    }
    tasks_.assign(1, term_task(root_, options.priority, 0, options.priority < argument_priority));
    if (options.portray) restart_if_cyclic();
    if (!run()) return false;
    if (options.full_stop) tokens_.token(".");
    return true;
  }

 private:
  static Task term_task(Cell term, int limit, std::size_t depth, bool operand = false) {
    return {Task::term, operand, ')', static_cast<std::uint32_t>(limit), depth + 1, term};
  }

  bool run() {
    stopped_ = false;
    const std::string& out = tokens_.out();
    std::size_t checked_at_size = out.size() + bytes_between_checks;
    for (std::size_t steps = 1; !tasks_.empty() && !stopped_; ++steps) {
      const Task task = tasks_.back();
      tasks_.pop_back();
      perform(task);
      if (steps % steps_between_checks != 0 && out.size() < checked_at_size) continue;
      restart_if_cyclic();
      if (options_->drain && !tokens_.drain(options_->drain)) return false;
      checked_at_size = out.size() + bytes_between_checks;
    }
    return !stopped_;
  }

  void perform(const Task& task) {
    switch (task.kind) {
      case Task::term: return write_term(task);
      case Task::arguments: return write_arguments(task.cell, task.number, task.depth);
      case Task::list_rest: return write_list_rest(task.cell, task.depth);
      case Task::infix: return write_infix(task);
      case Task::postfix: write_atom(task.cell.atom()); return;
      case Task::close: return tokens_.punctuation(task.bracket);
      case Task::binding: return write_binding(task.number);
    }
  }

  void write_term(const Task& task) {
    const Cell term = task.cell;
    if (options_->max_depth != 0 && task.depth > options_->max_depth) {
      tokens_.token("...");
    } else if (options_->portray && !term.is_variable() && portray(term)) {
      return;
    } else if (term.is_compound()) {
      if (!write_cycle_name(term)) write_compound(task);
    } else if (term.is_atom() && task.operand && visible_roles(term.atom()).any()) {
      tokens_.punctuation('(');
      write_atom(term.atom());
      tokens_.punctuation(')');
    } else {
      write_leaf(term);
    }
  }

  bool portray(Cell term) {
    const Portrayal result = options_->portray(term);
    stopped_ = result == Portrayal::stop;
    if (result != Portrayal::declined) tokens_.forget();
    return result != Portrayal::declined;
  }

  // Leaves.

  void write_leaf(Cell term) {
    if (term.is_atom()) {
      write_atom(term.atom());
    } else if (term.is_variable()) {
      write_variable(term);
    } else if (!term.is_string()) {
      const bool negative =
          term.is_float() ? std::bit_cast<std::int64_t>(term.float_value()) < 0 : sign_of(term) < 0;
      tokens_.separate(negative ? "-" : "0");
      append_number(tokens_.out(), term);
    } else if (options_->quoted) {
      tokens_.separate("\"");
      append_quoted(tokens_.out(), term.string_text(), '"', heap_.iso);
    } else {
      tokens_.token(term.string_text());
    }
  }

  // True if it took a space.
  bool write_atom(Atom atom) {
    const std::string_view name = heap_.text(atom);
    if (!options_->quoted || !needs_quotes(name)) return tokens_.token(name);
    const bool spaced = tokens_.separate("'");
    append_quoted(tokens_.out(), name, '\'', heap_.iso);
    return spaced;
  }

  void write_numbered(std::string_view prefix, std::int64_t number) {
    tokens_.token(prefix);
    append_integer(tokens_.out(), Cell::small(number));
  }

  void write_variable(Cell variable) {
    const auto found = names_.find(variable.address());
    if (found == names_.end()) return write_numbered("_", variable.address() - heap_.base());
    tokens_.token(found->second);
  }

  // '$VAR'(Label), if the options make it a variable's name.
  bool write_label(Cell label) {
    const bool extended = options_->number_vars && !heap_.iso;
    if (label.is_small() && label.small_value() >= 0 && options_->number_vars) {
      const std::int64_t number = label.small_value();
      const char letter = static_cast<char>('A' + number % 26);
      tokens_.token({&letter, 1});
      if (number >= 26) append_integer(tokens_.out(), Cell::small(number / 26));
      return true;
    }
    if (!label.is_atom() || !(extended || options_->named_vars)) return false;
    const std::string_view name = heap_.text(label.atom());
    std::size_t at = 0;
    if (name.empty() || next_class(name, at) != CharClass::capital) return false;
    tokens_.token(name);
    return true;
  }

  // Compound terms.

  void write_compound(const Task& task) {
    const Cell term = task.cell;
    const bool plain = options_->ignore_ops;
    if (term.is_cons() && !options_->dot_lists && !(plain && heap_.iso)) {
      tokens_.punctuation('[');
      return write_list_item(term, task.depth);
    }
    if (term.is(atom::numbered_variable, 1) && write_label(term.argument(0))) return;
    if (term.is(atom::curly, 1) && (!plain || options_->brace_terms)) {
      open('{', '}');
      return tasks_.push_back(term_task(term.argument(0), max_priority, task.depth));
    }
    if (const Operator op = operator_of(term)) return write_operation(task, op);
    write_atom(term.is_cons() ? atom::dot : term.functor().name());
    tokens_.forget();
    tokens_.punctuation('(');
    write_arguments(term, 0, task.depth);
  }

  void open(char opening, char closing) {
    tokens_.punctuation(opening);
    tasks_.push_back({.kind = Task::close, .bracket = closing});
  }

  void write_comma() {
    tokens_.punctuation(',');
    if (options_->spacing) tokens_.punctuation(' ');
  }

  // True if write_leaf() is all that `item` needs.
  [[nodiscard]] bool is_simple(Cell item) const {
    return !item.is_compound() && options_->max_depth == 0 && !options_->portray;
  }

  void write_arguments(Cell term, std::uint32_t index, std::size_t depth) {
    for (const std::uint32_t arity = term.functor().arity(); index < arity; ++index) {
      if (index > 0) write_comma();
      const Cell argument = term.argument(index);
      if (!is_simple(argument) || (index + 1) % arguments_in_a_step == 0) {
        tasks_.push_back(
            {.kind = Task::arguments, .number = index + 1, .depth = depth, .cell = term});
        return tasks_.push_back(term_task(argument, argument_priority, depth));
      }
      write_leaf(argument);
    }
    tokens_.punctuation(')');
  }

  void write_list_item(Cell list, std::size_t depth) {
    tasks_.push_back({.kind = Task::list_rest, .depth = depth + 1, .cell = list.tail()});
    if (is_simple(list.head())) return write_leaf(list.head());
    tasks_.push_back(term_task(list.head(), argument_priority, depth));
  }

  void write_list_rest(Cell rest, std::size_t depth) {
    if (rest == atom::nil) return tokens_.punctuation(']');
    const bool cut_short = options_->max_depth != 0 && depth >= options_->max_depth;
    if (rest.is_cons() && !cut_short && !is_cycle_entry(rest)) {
      write_comma();
      return write_list_item(rest, depth);
    }
    open('|', ']');
    tasks_.push_back(term_task(rest, argument_priority, depth));
  }

  // Operators.

  [[nodiscard]] OperatorRoles visible_roles(Atom name) const {
    OperatorRoles roles = operators_->find(name);
    if (roles.prefix.shy) roles.prefix = {};
    return roles;
  }

  // The operator that `term` is written with, if any.
  [[nodiscard]] Operator operator_of(Cell term) const {
    if (!term.is_structure() || options_->ignore_ops) return {};
    const Functor functor = term.functor();
    if (functor.arity() != 1 && functor.arity() != 2) return {};
    const OperatorRoles roles = visible_roles(functor.name());
    if (functor.arity() == 2) return roles.infix;
    // A postfix operator that is also infix would be ambiguous.
    return roles.postfix && !roles.infix ? roles.postfix : roles.prefix;
  }

  void write_operation(const Task& task, Operator op) {
    const Cell term = task.cell;
    if (op.priority > task.number) open('(', ')');
    const Fixity fixity = fixity_of(op.type);
    if (fixity == Fixity::prefix) return write_prefix(term, op, task.depth);
    if (fixity == Fixity::infix) {
      const auto limit = static_cast<std::uint32_t>(op.right_limit());
      tasks_.push_back({.kind = Task::infix, .number = limit, .depth = task.depth, .cell = term});
    } else {
      tasks_.push_back({.kind = Task::postfix, .cell = term.functor().name()});
    }
    tasks_.push_back(term_task(term.argument(0), left_limit(term, op), task.depth, true));
  }

  // A left operand that is open to the right would capture an operator of its own priority.
  [[nodiscard]] int left_limit(Cell term, Operator op) const {
    if (op.left_limit() < op.priority) return op.left_limit();
    const Operator inner = operator_of(term.argument(0));
    return op.priority - (inner && inner.right_limit() == op.priority ? 1 : 0);
  }

  void write_prefix(Cell term, Operator op, std::size_t depth) {
    const Atom name = term.functor().name();
    const Cell operand = term.argument(0);
    write_atom(name);
    tokens_.mark_prefix_operator(name == atom::minus);
    // In the standard, `- 1` is a negative number.
    if (heap_.iso && name == atom::minus && starts_with_digit(operand, op.right_limit())) {
      open('(', ')');
      return tasks_.push_back(term_task(operand, max_priority, depth));
    }
    tasks_.push_back(term_task(operand, op.right_limit(), depth, true));
  }

  [[nodiscard]] bool starts_with_digit(Cell term, int limit) const {
    // A cyclic term has no more distinct subterms than the heap has cells.
    for (std::size_t steps = heap_.used_cells(); term.is_compound() && steps > 0; --steps) {
      const Operator op = operator_of(term);
      if (!op || op.priority > limit || fixity_of(op.type) == Fixity::prefix) return false;
      limit = left_limit(term, op);
      term = term.argument(0);
    }
    if (term.is_float()) return std::bit_cast<std::int64_t>(term.float_value()) >= 0;
    return term.is_number() && sign_of(term) >= 0;
  }

  void write_infix(const Task& task) {
    const Atom name = task.cell.functor().name();
    if (name == atom::comma) {
      write_comma();
    } else if (name == atom::bar) {
      tokens_.token(heap_.iso ? " | " : "|");
    } else if (write_atom(name) && (!heap_.iso || starts_with_letter(heap_.text(name)))) {
      tokens_.punctuation(' ');
    }
    const auto limit = static_cast<int>(task.number);
    tasks_.push_back(term_task(task.cell.argument(1), limit, task.depth, true));
  }

  // Cyclic terms are written as @(Term, [S_1=Value, ...]).

  void restart_if_cyclic() {
    if (!std::exchange(may_be_cyclic_, false) || is_acyclic(root_)) return;
    cycles_ = cycle_entries(root_);
    for (const Cell entry : cycles_) cycle_numbers_.emplace(entry.address(), cycle_numbers_.size());
    tokens_.out().resize(start_);
    tokens_.out() += "@(";
    tokens_.forget();
    tasks_ = {{.kind = Task::binding}, term_task(root_, argument_priority, 0)};
  }

  [[nodiscard]] bool is_cycle_entry(Cell term) const {
    return !cycle_numbers_.empty() && cycle_numbers_.contains(term.address());
  }

  bool write_cycle_name(Cell term) {
    if (!is_cycle_entry(term)) return false;
    write_numbered("S_", static_cast<std::int64_t>(cycle_numbers_.at(term.address())) + 1);
    return true;
  }

  void write_binding(std::uint32_t index) {
    if (index == cycles_.size()) {
      tokens_.punctuation(']');
      return tokens_.punctuation(')');
    }
    write_comma();
    if (index == 0) tokens_.punctuation('[');
    write_cycle_name(cycles_[index]);
    tokens_.token("=");
    tasks_.push_back({.kind = Task::binding, .number = index + 1});
    write_compound(term_task(cycles_[index], 699, 0));
  }

  Heap& heap_;
  const OperatorTable* operators_ = nullptr;
  const WriteOptions* options_ = nullptr;
  Tokens tokens_;
  std::vector<Task> tasks_;
  std::unordered_map<const Cell*, std::string_view> names_;
  bool stopped_ = false;

  Cell root_ = Cell::none();
  std::size_t start_ = 0;  // of this term's text in the output
  bool may_be_cyclic_ = false;
  std::vector<Cell> cycles_;
  std::unordered_map<const Cell*, std::size_t> cycle_numbers_;
};

Writer::Writer(Heap& heap) : heap_(heap) {}

Writer::~Writer() = default;

bool Writer::write(std::string& out, Cell term, const OperatorTable& operators,
                   const WriteOptions& options) {
  std::unique_ptr<Printer> printer = idle_ ? std::move(idle_) : std::make_unique<Printer>(heap_);
  const bool finished = printer->write(out, term, operators, options);
  idle_ = std::move(printer);
  return finished;
}

std::string to_text(Heap& heap, Cell term, const OperatorTable& operators,
                    const WriteOptions& options) {
  std::string text;
  Writer(heap).write(text, term, operators, options);
  return text;
}

}  // namespace entail::prolog
