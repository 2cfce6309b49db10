#include "stdlib/loader/flags.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "stdlib/io/term_io.hpp"
#include "stdlib/loader/allowance.hpp"

namespace entail {
namespace {

using Limits = std::numeric_limits<std::int64_t>;

struct FlagRow {
  std::string_view name;
  Cell (*get)(Machine&);
  // False if the value is not allowed. Null if the flag is read-only.
  bool (*set)(Machine&, Cell) = nullptr;
};

constexpr std::array<std::string_view, 3> unknown_names{"error", "warning", "fail"};

Cell truth(bool value) { return value ? atom::true_ : atom::false_; }

// The standard's switches are on or off, and SWI-Prolog's true or false.
Cell switch_value(const Machine& m, bool value) {
  return m.iso ? Cell(value ? atom::on : atom::off) : truth(value);
}

bool assign_switch(bool& target, Cell value) {
  const bool is_on = value == atom::true_ || value == atom::on;
  if (!is_on && value != atom::false_ && value != atom::off) return false;
  target = is_on;
  return true;
}

prolog::Syntax& source_syntax(Machine& m) {
  io::TermIo& term_io = io::term_io(m);
  return term_io.syntax(*term_io.source_module);
}

bool assign_text_type(Machine& m, prolog::TextType& target, Cell value) {
  if (!value.is_atom()) return false;
  const std::optional<prolog::TextType> type = prolog::text_type_named(m.text(value.atom()));
  if (type) target = *type;
  return type.has_value();
}

bool set_unknown(Machine& m, Cell value) {
  if (!value.is_atom()) return false;
  const auto* name = std::ranges::find(unknown_names, m.text(value.atom()));
  if (name == unknown_names.end()) return false;
  m.service<Flags>().unknown = static_cast<Flags::Unknown>(name - unknown_names.begin());
  return true;
}

bool set_occurs_check(Machine& m, Cell value) {
  bool is_on = false;
  if (!assign_switch(is_on, value)) return false;
  m.set_occurs_check(is_on);
  return true;
}

bool set_stack_limit(Machine& m, Cell value) {
  if (!value.is_small() || value.small_value() <= 0) return false;
  const auto wanted = static_cast<std::size_t>(value.small_value());
  m.set_stack_limit(std::min(wanted, m.service<Allowance>().bytes));
  return true;
}

constexpr std::array<FlagRow, 14> flag_rows{{
    {"bounded", [](Machine&) { return truth(false); }},
    {"max_integer", [](Machine& m) { return m.make_integer(Limits::max()); }},
    {"min_integer", [](Machine& m) { return m.make_integer(Limits::min()); }},
    {"integer_rounding_function", [](Machine& m) { return m.make_atom("toward_zero"); }},
    {"max_arity",
     [](Machine& m) { return m.iso ? Cell::small(max_arity) : m.make_atom("unbounded"); }},
    {"max_procedure_arity", [](Machine&) { return Cell::small(max_predicate_arity); }},
    {"char_conversion",
     [](Machine& m) { return switch_value(m, io::term_io(m).converts_characters); },
     [](Machine& m, Cell value) {
       return assign_switch(io::term_io(m).converts_characters, value);
     }},
    {"debug", [](Machine& m) { return switch_value(m, m.service<Flags>().debug); },
     [](Machine& m, Cell value) { return assign_switch(m.service<Flags>().debug, value); }},
    {"unknown",
     [](Machine& m) {
       return m.make_atom(unknown_names[static_cast<std::size_t>(m.service<Flags>().unknown)]);
     },
     set_unknown},
    {"double_quotes",
     [](Machine& m) { return m.make_atom(name_of(source_syntax(m).double_quotes)); },
     [](Machine& m, Cell value) {
       return assign_text_type(m, source_syntax(m).double_quotes, value);
     }},
    {"back_quotes", [](Machine& m) { return m.make_atom(name_of(source_syntax(m).back_quotes)); },
     [](Machine& m, Cell value) {
       return assign_text_type(m, source_syntax(m).back_quotes, value);
     }},
    {"occurs_check", [](Machine& m) { return truth(m.occurs_check); }, set_occurs_check},
    {"iso", [](Machine& m) { return truth(m.iso); },
     [](Machine& m, Cell value) { return assign_switch(m.iso, value); }},
    {"stack_limit",
     [](Machine& m) { return m.make_integer(static_cast<std::int64_t>(m.stack_limit())); },
     set_stack_limit},
}};

// Flags that programs read and set, with their first values.
struct Default {
  std::string_view name;
  std::string_view value;
};

constexpr std::array<Default, 11> defaults{{
    {"argv", "[]"},
    {"autoload", "true"},
    {"dialect", "entail"},
    {"encoding", "utf8"},
    {"gc", "true"},
    {"generate_debug_info", "false"},
    {"last_call_optimisation", "true"},
    {"optimise", "false"},
    {"prefer_rationals", "false"},
    {"unix", "true"},
    {"verbose", "normal"},
}};

}  // namespace

void Flags::mark_atoms(AtomTable& table) const {
  for (const auto& [name, value] : stored_) table.mark(value.view().cells);
}

std::optional<Cell> Flags::get(std::string_view name) {
  const auto* row = std::ranges::find(flag_rows, name, &FlagRow::name);
  if (row != flag_rows.end()) return row->get(m_);
  if (const auto found = stored_.find(name); found != stored_.end()) return found->second.load(m_);
  const auto* initial = std::ranges::find(defaults, name, &Default::name);
  if (initial == defaults.end()) return std::nullopt;
  return m_.make_atom(initial->value);
}

Outcome Flags::set(std::string_view name, Cell value) {
  value = deref(value);
  const auto* row = std::ranges::find(flag_rows, name, &FlagRow::name);
  if (row == flag_rows.end()) {
    stored_.insert_or_assign(std::string(name), HeldTerm(m_, value));
    return true;
  }
  const Cell flag = m_.make_atom(name);
  if (row->set == nullptr) return permission_error(m_, "modify", "flag", flag);
  if (row->set(m_, value)) return true;
  return domain_error(m_, "flag_value", m_.make_compound(atom::plus, {flag, value}));
}

std::vector<std::string_view> Flags::names() const {
  std::vector<std::string_view> names;
  for (const FlagRow& row : flag_rows) names.push_back(row.name);
  for (const Default& initial : defaults) {
    if (!stored_.contains(initial.name)) names.push_back(initial.name);
  }
  for (const auto& [name, value] : stored_) names.push_back(name);
  return names;
}

}  // namespace entail
