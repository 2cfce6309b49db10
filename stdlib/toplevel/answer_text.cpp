#include "stdlib/toplevel/answer_text.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <deque>

#include "engine/term/inspect.hpp"
#include "engine/term/list.hpp"
#include "parser/source/utf8.hpp"
#include "stdlib/io/term_io.hpp"
#include "stdlib/loader/allowance.hpp"

namespace entail {
namespace {

constexpr int value_priority = 699;

Cell list_of_values(Heap& heap, std::span<const NamedCell> variables) {
  ListBuilder values(heap);
  for (const NamedCell& variable : variables) values.add(variable.cell);
  return values.finish();
}

void replace_values(std::vector<NamedCell>& variables, Cell list) {
  auto variable = variables.begin();
  for (const Cell value : ListItems(list)) (variable++)->cell = value;
}

std::vector<Cell> items_of(Cell list) {
  std::vector<Cell> items;
  for (const Cell item : ListItems(list)) items.push_back(item);
  return items;
}

Cell whole_of(Heap& heap, const Residue& residue) {
  return heap.make_cons(list_of_values(heap, residue.variables), heap.make_list(residue.goals));
}

// Puts a variable where each cycle closes, and returns the equations that define those variables.
std::vector<Cell> cut_cycles(Machine& machine, Residue& residue) {
  const Cell whole = whole_of(machine, residue);
  if (is_acyclic(whole)) return {};
  const Cell factored = TermBridge(machine).to_cell(TermBridge(machine).to_term(whole));
  replace_values(residue.variables, factored.argument(0).head());
  residue.goals = items_of(factored.argument(0).tail());
  return items_of(factored.argument(1));
}

class AnswerWriter {
 public:
  AnswerWriter(Machine& machine, Residue residue, const AnswerStyle& style)
      : machine_(machine),
        style_(style),
        residue_(std::move(residue)),
        cycles_(cut_cycles(machine, residue_)) {
    name_variables();
  }

  // False if an error was raised.
  bool write() {
    for (const NamedCell& variable : residue_.variables) {
      if (is_shown(variable) && !write_binding(variable)) return false;
    }
    for (const Cell cycle : cycles_) {
      if (!write_equation(name_of(cycle.argument(0)), cycle.argument(1))) return false;
    }
    for (const Cell goal : residue_.goals) {
      separate();
      if (!write_term(goal, prolog::argument_priority)) return false;
    }
    if (result.text.empty()) result.text = "true";
    return true;
  }

  AnswerText result;

 private:
  // The query's shown names come first, then its hidden ones, then _A, _B and so on.
  void name_variables() {
    boost::unordered_flat_set<const Cell*> named;
    for (const bool shown : {true, false}) {
      for (const NamedCell& variable : residue_.variables) {
        const Cell value = deref(variable.cell);
        if (is_shown(variable) == shown && value.is_variable() &&
            named.insert(value.address()).second) {
          names_.push_back({value, variable.name});
        }
      }
    }
    const Cell everything =
        machine_.make_cons(whole_of(machine_, residue_), machine_.make_list(cycles_));
    for (const Cell variable : variables_of(everything)) {
      if (!named.contains(variable.address())) names_.push_back({variable, fresh_name()});
    }
  }

  std::string_view fresh_name() {
    do {
      const std::size_t number = fresh_names_.size();
      fresh_names_.push_back({'_', static_cast<char>('A' + number % 26)});
      if (number >= 26) fresh_names_.back() += std::to_string(number / 26);
    } while (std::ranges::contains(residue_.variables, fresh_names_.back(), &NamedCell::name));
    return fresh_names_.back();
  }

  [[nodiscard]] std::string_view name_of(Cell variable) const {
    return std::ranges::find(names_, variable, &prolog::VariableName::variable)->name;
  }

  void separate() {
    if (!result.text.empty()) result.text += style_.separator;
  }

  bool write_binding(const NamedCell& variable) {
    const Cell value = deref(variable.cell);
    if (!value.is_variable()) return write_equation(variable.name, value);
    if (name_of(value) == variable.name) return true;
    separate();
    result.text.append(name_of(value)).append(" = ").append(variable.name);
    return true;
  }

  bool write_equation(std::string_view name, Cell value) {
    separate();
    result.text.append(name).append(" = ");
    return write_term(value, value_priority);
  }

  // True with an error raised.
  bool is_too_long() {
    const std::size_t most = std::min(io::max_text_bytes, machine_.service<Allowance>().bytes);
    if (result.text.size() <= most) return false;
    resource_error(machine_, "memory", "the text of the answer is too long");
    return true;
  }

  bool write_term(Cell term, int priority) {
    std::string& text = result.text;
    std::size_t end = style_.most_bytes > 0 ? text.size() + style_.most_bytes : text.max_size();
    bool stopped = false;
    io::TermIo& io = io::term_io(machine_);
    io.writer.write(text, term, io.syntax(machine_.database().user()).operators,
                    {.quoted = true,
                     .spacing = true,
                     .priority = priority,
                     .variable_names = names_,
                     .drain = [&] {
                       stopped = machine_.interrupted() || is_too_long();
                       return !stopped && text.size() <= end;
                     }});
    if (text.size() > end) {
      while (utf8::is_continuation(text[end])) --end;
      text.replace(end, std::string::npos, " ...");
      result.was_cut = true;
    }
    return !stopped;
  }

  Machine& machine_;
  const AnswerStyle& style_;
  Residue residue_;
  std::vector<Cell> cycles_;
  std::deque<std::string> fresh_names_;
  std::vector<prolog::VariableName> names_;
};

}  // namespace

std::optional<Residue> residue_of(Machine& machine, std::span<const NamedCell> variables) {
  Residue residue{{variables.begin(), variables.end()}, {}};
  const Cell values = list_of_values(machine, variables);
  if (attributed_variables_of(values).empty()) return residue;

  const Cell copy = machine.new_variable();
  const Cell goals = machine.new_variable();
  const Outcome outcome = machine.solve_once(
      machine.database().system(), machine.make_compound("copy_term", {values, copy, goals}));
  if (outcome.was_raised()) return raised;
  replace_values(residue.variables, copy);
  for (const Cell goal : ListItems(goals)) {
    residue.goals.push_back(goal.is(atom::colon, 2) ? goal.argument(1) : goal);
  }
  return residue;
}

std::optional<AnswerText> answer_text(Machine& machine, std::span<const NamedCell> variables,
                                      const AnswerStyle& style) {
  std::optional<Residue> residue = residue_of(machine, variables);
  if (!residue) return raised;
  AnswerWriter writer(machine, std::move(*residue), style);
  if (!writer.write()) return raised;
  return std::move(writer.result);
}

}  // namespace entail
