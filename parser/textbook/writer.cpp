#include "parser/textbook/writer.hpp"

#include <algorithm>

#include "engine/prover/formula/names.hpp"
#include "engine/prover/model/display.hpp"
#include "parser/source/utf8.hpp"

namespace entail::textbook {

using namespace prover;

namespace {

constexpr Spellings spellings{"⊤", "□", "¬", " ∧ ", " ∨ ", " → ", " ↔ ", " = ", " ≠ ", ", "};

using Grid = std::vector<std::vector<std::string>>;

// The first row is the header. A rule parts it from the rest, and another the first `keys` columns.
void write_grid(std::string& out, const Grid& grid, std::size_t keys) {
  std::vector<std::size_t> widths(grid[0].size());
  for (const auto& row : grid) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], utf8::width(row[i]));
  }
  std::string rule = "  ";
  for (std::size_t i = 0; i < widths.size(); ++i)
    rule += (i == keys ? "+-" : "") + std::string(widths[i] + 1, '-');
  rule.back() = '\n';
  for (const auto& row : grid) {
    out += "  ";
    for (std::size_t i = 0; i < row.size(); ++i) {
      out += (i == keys ? "| " : "") + row[i];
      out += i + 1 == row.size() ? "\n" : std::string(widths[i] + 1 - utf8::width(row[i]), ' ');
    }
    if (&row == grid.data()) out += rule;
  }
}

class ModelWriter {
 public:
  ModelWriter(const Theory& theory, const Model& model)
      : theory_(theory),
        model_(model),
        notation_(theory),
        elements_(element_names(theory, model, notation_, "")) {}

  std::string run() {
    std::string out = "Domain: {";
    for (const std::string& element : elements_)
      out += (&element == elements_.data() ? "" : ", ") + element;
    out += "}\n";
    std::string tables;
    for (const SymbolId symbol : symbols_to_show(theory_)) {
      std::string name;
      notation_.write_symbol(name, symbol);
      const std::size_t arity = theory_.signature[symbol].arity;
      if (arity == 0) {
        out += "  " + name + (theory_.signature[symbol].is_predicate() ? " is " : " = ") +
               value(symbol, {}) + "\n";
        continue;
      }
      tables += '\n';
      write_grid(tables, arity == 2 ? square(symbol, name) : listing(symbol, name),
                 arity == 2 ? 1 : arity);
    }
    return out + tables;
  }

 private:
  [[nodiscard]] std::string value(SymbolId symbol, std::span<const Element> row) const {
    const Element result = model_[symbol](row);
    if (!theory_.signature[symbol].is_predicate()) return elements_[result];
    return result != 0 ? "true" : "false";
  }

  [[nodiscard]] std::string key(SymbolId symbol, std::size_t argument, Element element) const {
    if (!model_.stands_for_rest(symbol, argument, element)) return elements_[element];
    return element == 0 ? "any" : "other";
  }

  // The first argument runs down, and the second across.
  [[nodiscard]] Grid square(SymbolId symbol, const std::string& name) const {
    const std::vector<Element>& extents = model_[symbol].extents;
    Grid grid{{name + "(↓, →)"}};
    for (Element column = 0; column < extents[1]; ++column)
      grid[0].push_back(key(symbol, 1, column));
    std::vector<Element> row(2);
    do {
      if (row[1] == 0) grid.push_back({key(symbol, 0, row[0])});
      grid.back().push_back(value(symbol, row));
    } while (next_row(row, extents));
    return grid;
  }

  [[nodiscard]] Grid listing(SymbolId symbol, std::string name) const {
    std::vector<Element> row(model_[symbol].extents.size());
    Grid grid(1);
    for (std::size_t i = 0; i < row.size(); ++i) {
      grid[0].push_back(row.size() == 1 ? "x" : "x" + std::to_string(i + 1));
      name += (i == 0 ? "(" : ", ") + grid[0].back();
    }
    grid[0].push_back(name + ")");
    do {
      grid.emplace_back();
      for (std::size_t i = 0; i < row.size(); ++i) grid.back().push_back(key(symbol, i, row[i]));
      grid.back().push_back(value(symbol, row));
    } while (next_row(row, model_[symbol].extents));
    return grid;
  }

  const Theory& theory_;
  const Model& model_;
  Notation notation_;
  std::vector<std::string> elements_;
};

bool is_plain(std::string_view name) {
  for (std::size_t at = 0; at < name.size();) {
    const bool first = at == 0;
    const char32_t code = utf8::next(name, at);
    const bool inner = utf8::is_digit(code) || utf8::is_mark(code) || code == '-' || code == '\'';
    if (!utf8::is_letter(code) && code != '_' && (first || !inner)) return false;
  }
  return !name.empty();
}

}  // namespace

Notation::Notation(const Theory& theory) : prover::Notation(theory, spellings) {}

void Notation::write_symbol(std::string& out, SymbolId id) const {
  const Symbol& symbol = theory().signature[id];
  const std::string_view name = given_name(symbol);
  if (symbol.origin == SymbolOrigin::answer) {
    out += "Answer";
  } else if (!is_string(symbol) && (symbol.origin == SymbolOrigin::distinct || is_plain(name))) {
    out += name;
  } else {
    const char mark = is_string(symbol) ? '"' : '\'';
    out += mark;
    for (std::size_t at = 0; at < name.size();) {
      const char32_t code = utf8::next(name, at);
      utf8::append(out, utf8::is_control(code) ? utf8::replacement : code);
    }
    out += mark;
  }
}

void Notation::write_variable(std::string& out, Term variable) const {
  out += theory().variables[variable];
}

void Notation::write_quantifier(std::string& out, Connective quantifier,
                                std::span<const Term> variables) const {
  for (const Term variable : variables) {
    out.append(quantifier == Connective::forall ? "∀" : "∃")
        .append(theory().variables[variable])
        .append(" ");
  }
}

std::string write_model(const Theory& theory, const Model& model) {
  return ModelWriter(theory, model).run();
}

}  // namespace entail::textbook
