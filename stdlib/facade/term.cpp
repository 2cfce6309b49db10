#include "entail/term.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <limits>
#include <variant>

#include "engine/term/formatted.hpp"
#include "entail/error.hpp"

namespace entail {

// An integer beyond 64 bits keeps its digits in `text` and has no `number`.
struct Term::Node {
  Kind kind;
  std::string text;
  std::variant<std::monostate, std::int64_t, double> number;
  mutable std::vector<Term> arguments;  // changed only while the last owner takes it apart
  std::size_t written_size;

  Node(Kind kind, std::string text, decltype(number) number = {}, std::vector<Term> arguments = {})
      : kind(kind),
        text(std::move(text)),
        number(number),
        arguments(std::move(arguments)),
        written_size(this->text.size() + 1) {
    constexpr std::size_t saturated = std::numeric_limits<std::size_t>::max() / 2;
    for (const Term& argument : this->arguments) {
      written_size = std::min(written_size + argument.written_size(), saturated);
    }
  }
  ~Node();
};

// Takes over the arguments of the nodes that die with it, so that destructors do not nest.
Term::Node::~Node() {
  while (!arguments.empty()) {
    const std::shared_ptr<const Node> last = std::move(arguments.back().node_);
    arguments.pop_back();
    if (last.use_count() != 1) continue;
    // Dropping a copy, unlike use_count(), waits for other threads' last reads.
    std::shared_ptr<const Node>(last).reset();
    std::move(last->arguments.begin(), last->arguments.end(), std::back_inserter(arguments));
    last->arguments.clear();
  }
}

namespace {

constexpr const char* cons_name = "[|]";
constexpr const char* nil_name = "[]";

[[noreturn]] void refuse(const Term& term, std::string_view wanted) {
  constexpr std::size_t most_bytes_shown = 1000;
  const bool is_shown = term.written_size() <= most_bytes_shown;
  throw Error(
      formatted("expected {}, found {}", wanted, is_shown ? term.to_string() : "a large term"));
}

bool is_cons(const Term& term) { return term.arguments().size() == 2 && term.name() == cons_name; }

}  // namespace

Term::Term(double value) : node_(std::make_shared<Node>(Kind::real, "", value)) {}

Term Term::variable(std::string name) {
  return Term(std::make_shared<Node>(Kind::variable, std::move(name)));
}

Term Term::atom(std::string name) {
  return Term(std::make_shared<Node>(Kind::atom, std::move(name)));
}

Term Term::integer(std::int64_t value) {
  return Term(std::make_shared<Node>(Kind::integer, "", value));
}

Term Term::big_integer(std::string decimal) {
  std::int64_t value = 0;
  const char* last = decimal.data() + decimal.size();
  const auto [end, fault] = std::from_chars(decimal.data(), last, value);
  if (end != last || fault == std::errc::invalid_argument) {
    throw Error(formatted("'{}' is not an integer", decimal));
  }
  if (fault == std::errc()) return integer(value);
  const std::size_t start = decimal.starts_with('-') ? 1 : 0;
  decimal.erase(start, decimal.find_first_not_of('0', start) - start);
  return Term(std::make_shared<Node>(Kind::integer, std::move(decimal)));
}

Term Term::string(std::string text) {
  return Term(std::make_shared<Node>(Kind::string, std::move(text)));
}

Term Term::compound(std::string name, std::vector<Term> arguments) {
  const Kind kind = arguments.empty() ? Kind::atom : Kind::compound;
  return Term(
      std::make_shared<Node>(kind, std::move(name), std::monostate(), std::move(arguments)));
}

Term Term::list(std::vector<Term> items) {
  Term list = nil_name;
  for (; !items.empty(); items.pop_back()) list = compound(cons_name, {items.back(), list});
  return list;
}

Term::Kind Term::kind() const { return node_->kind; }

bool Term::is_list() const {
  const Term* rest = this;
  while (is_cons(*rest)) rest = &rest->arguments()[1];
  return rest->kind() == Kind::atom && rest->name() == nil_name;
}

bool Term::fits_64_bits() const { return std::holds_alternative<std::int64_t>(node_->number); }

const std::string& Term::name() const {
  if (kind() != Kind::atom && kind() != Kind::compound && kind() != Kind::variable) {
    refuse(*this, "an atom, a compound or a variable");
  }
  return node_->text;
}

const std::string& Term::text() const {
  if (kind() != Kind::atom && kind() != Kind::string) refuse(*this, "an atom or a string");
  return node_->text;
}

std::int64_t Term::to_integer() const {
  if (!fits_64_bits()) refuse(*this, "an integer of at most 64 bits");
  return std::get<std::int64_t>(node_->number);
}

std::string Term::digits() const {
  if (kind() != Kind::integer) refuse(*this, "an integer");
  return fits_64_bits() ? std::to_string(to_integer()) : node_->text;
}

double Term::to_double() const {
  if (kind() == Kind::real) return std::get<double>(node_->number);
  if (kind() != Kind::integer) refuse(*this, "a number");
  return fits_64_bits() ? static_cast<double>(to_integer()) : std::atof(node_->text.c_str());
}

std::vector<Term> Term::items() const {
  if (!is_list()) refuse(*this, "a list");
  std::vector<Term> items;
  for (const Term* rest = this; is_cons(*rest); rest = &rest->arguments()[1]) {
    items.push_back(rest->arguments()[0]);
  }
  return items;
}

std::span<const Term> Term::arguments() const { return node_->arguments; }

std::size_t Term::written_size() const { return node_->written_size; }

bool Term::operator==(const Term& other) const {
  std::vector<std::pair<const Node*, const Node*>> pending{{node_.get(), other.node_.get()}};
  while (!pending.empty()) {
    const auto [left, right] = pending.back();
    pending.pop_back();
    if (left == right) continue;
    if (left->kind != right->kind || left->text != right->text || left->number != right->number ||
        left->arguments.size() != right->arguments.size()) {
      return false;
    }
    for (std::size_t i = left->arguments.size(); i-- > 0;) {
      pending.emplace_back(left->arguments[i].node_.get(), right->arguments[i].node_.get());
    }
  }
  return true;
}

}  // namespace entail
