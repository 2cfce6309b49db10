#include "stdlib/io/formatter.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <vector>

#include "engine/term/list.hpp"
#include "engine/term/number.hpp"
#include "stdlib/io/term_io.hpp"
#include "stdlib/io/text.hpp"

namespace entail::io {
namespace {

constexpr std::size_t default_column_width = 8;
constexpr std::size_t default_digits = 6;
constexpr std::size_t largest_count = 1 << 28;

// Puts `separator` between groups of digits, counted from the right.
std::string grouped(std::string_view digits, std::size_t size, char separator) {
  std::string out;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    if (at > 0 && size > 0 && (digits.size() - at) % size == 0) out += separator;
    out += digits[at];
  }
  return out;
}

class Formatter {
 public:
  Formatter(Machine& m, Module& module, Cell arguments, std::int64_t column, std::string& out)
      : m_(m),
        module_(module),
        arguments_(shape_of(arguments).is_proper() ? arguments : m.make_list({arguments})),
        out_(out),
        start_(out.size()),
        position_{.column = column},
        counted_(out.size()) {}

  bool run(std::string_view format) {
    for (rest_ = format;;) {
      const std::string_view plain = rest_.substr(0, rest_.find('~'));
      out_ += plain;
      if (plain.contains('\n')) last_stop_ = 0;
      if (plain.size() == rest_.size()) break;
      rest_.remove_prefix(plain.size() + 1);
      if (!read_count()) return false;
      if (rest_.starts_with(':')) rest_.remove_prefix(1);  // the locale's digit groups: none
      if (rest_.empty()) return fault("truncated format specification");
      const char32_t directive = take_code();
      require_room(directive == 't' ? 0 : count_.value_or(0));
      if (!obey(directive)) return false;
    }
    return arguments_ == atom::nil || fault("too many arguments");
  }

 private:
  struct Fill {
    std::size_t at;
    char32_t code;
  };

  static bool stop(Raised /*error*/) { return false; }

  bool fault(std::string_view message) {
    return stop(throw_error(m_, m_.make_compound("format", {m_.make_atom(message)})));
  }

  void require_room(std::size_t bytes) const {
    if (out_.size() - start_ + bytes > m_.stack_limit()) throw HeapOverflow();
  }

  char32_t take_code() {
    std::size_t size = 0;
    const char32_t code = utf8::next(rest_, size);
    rest_.remove_prefix(size);
    return code;
  }

  bool take_argument() {
    if (!arguments_.is_cons()) return fault("not enough arguments");
    argument_ = arguments_.head();
    arguments_ = arguments_.tail();
    return true;
  }

  // What may stand between the tilde and the directive: digits, * or `c.
  bool read_count() {
    count_.reset();
    if (rest_.starts_with('*')) {
      rest_.remove_prefix(1);
      if (!take_argument()) return false;
      if (!argument_.is_small() || argument_.small_value() < 0) {
        return fault("no or negative integer for `*' argument");
      }
      count_ = argument_.small_value();
    } else if (rest_.size() > 1 && rest_[0] == '`') {
      rest_.remove_prefix(1);
      count_ = take_code();
    } else {
      for (; !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9' && count_ <= largest_count;
           rest_.remove_prefix(1)) {
        count_ = count_.value_or(0) * 10 + static_cast<std::size_t>(rest_[0] - '0');
      }
    }
    return count_ <= largest_count || fault("column argument too large");
  }

  bool obey(char32_t directive) {
    switch (directive) {
      case '~': out_ += '~'; return true;
      case 'n':
        out_.append(count_.value_or(1), '\n');
        last_stop_ = 0;
        return true;
      case 'N':
        if (column() > 0) out_ += '\n';
        last_stop_ = 0;
        return true;
      case 't':
        if (count_ && !utf8::is_valid(static_cast<char32_t>(*count_)))
          return fault("no such fill character");
        fills_.push_back({out_.size(), static_cast<char32_t>(count_.value_or(' '))});
        return true;
      case '|': return stop_at(count_.value_or(column()));
      case '+': return stop_at(last_stop_ + count_.value_or(default_column_width));
      default: break;
    }
    constexpr std::u32string_view with_argument = U"acdDefghiIkpqrRswW@";
    if (!with_argument.contains(directive)) {
      std::string message = "unknown directive: ~";
      append_code(message, directive);
      return fault(message);
    }
    return take_argument() && show_argument(static_cast<char>(directive));
  }

  bool show_argument(char directive) {
    switch (directive) {
      case 'w': return append_atomic(m_, out_, argument_) || write({.number_vars = true});
      case 'q': return write({.quoted = true, .number_vars = true});
      case 'a': return append_atomic(m_, out_, argument_) || append_text(Accept::any_or_nil);
      case 's': return append_text(Accept::any);
      case 'c': return append_characters();
      case 'd':
      case 'D': return append_decimal(directive == 'D');
      case 'I':
      case 'r':
      case 'R': return append_digits(directive);
      case 'i': return true;
      case 'p': return append_output_of(m_.make_compound("print", {argument_}));
      case 'k': return append_output_of(m_.make_compound("write_canonical", {argument_}));
      case '@': return append_output_of(argument_);
      case 'W': {
        const Cell term = argument_;
        return take_argument() &&
               append_output_of(m_.make_compound("write_term", {term, argument_}));
      }
      default: return append_float(directive);
    }
  }

  bool write(prolog::WriteOptions options) {
    options.drain = [this] {
      require_room(0);
      return !m_.interrupted();
    };
    TermIo& io = term_io(m_);
    return io.writer.write(out_, argument_, io.syntax(m_.database().user()).operators, options);
  }

  bool append_output_of(Cell goal) {
    const auto negated = [this](Cell term) { return m_.make_compound(atom::not_provable, {term}); };
    const Cell text = m_.new_variable();
    const Cell undone = negated(negated(m_.make_compound(atom::ignore, {goal})));
    const Cell captured =
        m_.make_compound("with_output_to", {m_.make_compound(atom::string, {text}),
                                            m_.make_compound(atom::colon, {module_.name, undone})});
    if (m_.solve_once(m_.database().system(), captured).was_raised()) return false;
    out_ += deref(text).string_text();
    return true;
  }

  bool append_text(Accept accept) {
    const std::optional<Text> text = need_text(m_, argument_, accept);
    if (text) out_ += text->view();
    return text.has_value();
  }

  bool append_characters() {
    const std::optional<char32_t> code = code_of(argument_);
    if (!code) return stop(expected(m_, "character_code", argument_));
    for (std::size_t count = count_.value_or(1); count > 0; --count) append_code(out_, *code);
    return true;
  }

  // Appends the sign of an integer argument, and gives its digits.
  std::optional<std::string> take_sign(int base) {
    const std::optional<Cell> number = argument_.is_compound() ? m_.evaluate(argument_) : argument_;
    if (!number) return raised;
    if (!number->is_integer()) return expected(m_, "integer", *number);
    std::string digits;
    append_integer(digits, *number, base);
    if (digits[0] != '-') return digits;
    out_ += '-';
    return digits.substr(1);
  }

  // The count says how many of the digits are decimals.
  bool append_decimal(bool groups) {
    std::optional<std::string> digits = take_sign(10);
    if (!digits) return false;
    const std::size_t decimals = count_.value_or(0);
    if (digits->size() <= decimals) digits->insert(0, decimals + 1 - digits->size(), '0');
    const std::string_view all = *digits;
    out_ += grouped(all.substr(0, all.size() - decimals), groups ? 3 : 0, ',');
    if (decimals > 0) out_.append(".").append(all.substr(all.size() - decimals));
    return true;
  }

  bool append_digits(char directive) {
    const std::size_t base = directive == 'I' ? 10 : count_.value_or(0);
    if (base < 2 || base > 36) {
      return count_ ? stop(domain_error(m_, "radix", Cell::small(static_cast<std::int64_t>(base))))
                    : fault("r,R requires radix");
    }
    std::optional<std::string> digits = take_sign(static_cast<int>(base));
    if (!digits) return false;
    for (char& digit : *digits) {
      if (directive == 'R' && digit >= 'a') digit = static_cast<char>(digit - 'a' + 'A');
    }
    out_ += directive == 'I' ? grouped(*digits, count_.value_or(3), '_') : *digits;
    return true;
  }

  bool append_float(char directive) {
    const std::optional<Cell> number = m_.evaluate(argument_);
    if (!number) return false;
    const std::size_t digits = count_.value_or(default_digits);
    // A float would lose the last digits of a large integer.
    if (directive == 'f' && number->is_integer()) {
      append_integer(out_, *number);
      if (digits > 0) out_.append(".").append(digits, '0');
      return true;
    }
    const double value = to_double(*number);
    if (number->is_integer() && std::isinf(value))
      return stop(evaluation_error(m_, "float_overflow"));
    if (directive == 'h') return append_atomic(m_, out_, m_.make_float(value));
    constexpr std::size_t most_other_characters = 320;
    const std::size_t start = out_.size();
    out_.resize(start + digits + most_other_characters);
    const auto style = directive == 'f'   ? std::chars_format::fixed
                       : directive == 'e' ? std::chars_format::scientific
                                          : std::chars_format::general;
    const auto end = std::to_chars(out_.data() + start, out_.data() + out_.size(), value, style,
                                   static_cast<int>(digits));
    out_.resize(static_cast<std::size_t>(end.ptr - out_.data()));
    return true;
  }

  std::size_t column() {
    position_.advance(std::string_view(out_).substr(counted_));
    counted_ = out_.size();
    return static_cast<std::size_t>(position_.column);
  }

  // Shares the space up to `target` among the fill points since the last stop, or pads at the end.
  bool stop_at(std::size_t target) {
    const std::size_t reached = column();
    std::size_t space = target - std::min(target, reached);
    if (fills_.empty()) fills_.push_back({out_.size(), ' '});
    for (; !fills_.empty(); fills_.pop_back()) {
      const std::size_t share = (space + fills_.size() - 1) / fills_.size();
      std::string padding;
      for (std::size_t count = 0; count < share; ++count) append_code(padding, fills_.back().code);
      out_.insert(fills_.back().at, padding);
      space -= share;
    }
    counted_ = out_.size();
    last_stop_ = target;
    // After an overflow, later columns keep their widths.
    position_.column = static_cast<std::int64_t>(target);
    return true;
  }

  Machine& m_;
  Module& module_;
  std::string_view rest_;
  Cell arguments_;
  Cell argument_ = Cell::none();
  std::optional<std::size_t> count_;
  std::string& out_;
  std::size_t start_;
  Position position_;
  std::size_t counted_;  // position_ is that of this byte
  std::size_t last_stop_ = 0;
  std::vector<Fill> fills_;
};

}  // namespace

bool format_text(Machine& m, Module& module, std::string_view format, Cell arguments,
                 std::int64_t column, std::string& out) {
  return Formatter(m, module, arguments, column, out).run(format);
}

}  // namespace entail::io
