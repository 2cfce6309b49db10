#include "parser/tptp/writer.hpp"

#include <cctype>
#include <utility>

#include "engine/prover/formula/names.hpp"
#include "engine/prover/model/display.hpp"
#include "parser/tptp/lexer.hpp"

namespace entail::tptp {

using namespace prover;

namespace {

constexpr Spellings spellings{"$true", "$false", "~",   " & ",  " | ",
                              " => ",  " <=> ",  " = ", " != ", ","};

std::string_view role_name(Role role) {
  switch (role) {
    case Role::axiom: return "axiom";
    case Role::hypothesis: return "hypothesis";
    case Role::negated_conjecture: return "negated_conjecture";
    case Role::conjecture: return "conjecture";
    case Role::question: break;
  }
  return "question";
}

std::string_view role_name(const Theory& theory, const Line& line) {
  if (line.statement) return role_name(theory[*line.statement].role);
  if (line.rule == rules::negate_goal) return "negated_conjecture";
  return line.parents.empty() && !line.new_symbols.empty() ? "definition" : "plain";
}

std::string line_name(std::size_t position) { return "s" + std::to_string(position + 1); }

void write_new_symbols(std::string& out, const Notation& notation, std::string_view kind,
                       const Line& line) {
  out.append("new_symbols(").append(kind).append(",[");
  for (const SymbolId& symbol : line.new_symbols) {
    if (&symbol != line.new_symbols.data()) out += ',';
    notation.write_symbol(out, symbol);
  }
  out += "])";
}

void write_source(std::string& out, const Theory& theory, const Notation& notation,
                  const Line& line) {
  if (line.statement) {
    const Statement& statement = theory[*line.statement];
    const std::string& file = theory.files[statement.file];
    out += "file(" + quote(file.empty() ? "-" : file) + "," + formula_name(statement.name) + ")";
  } else if (line.parents.empty() && !line.new_symbols.empty()) {
    out += "introduced(definition,[";
    write_new_symbols(out, notation, "definition", line);
    out += "],[])";
  } else {
    out += "inference(" + line.rule + ",[";
    if (line.new_symbols.empty()) {
      out += line.rule == rules::negate_goal ? "status(cth)" : "status(thm)";
    } else {
      out += "status(esa),";
      write_new_symbols(out, notation, "skolem", line);
    }
    out += "],[";
    for (const LineId& parent : line.parents) {
      if (&parent != line.parents.data()) out += ',';
      out += line_name(index_of(parent));
    }
    out += "])";
  }
}

// An argument that stands for several elements becomes a variable with a condition.
void write_row(std::string& out, const Notation& notation, const Model& model,
               const std::vector<std::string>& elements, SymbolId symbol, bool predicate,
               std::span<const Element> row) {
  std::string variables;
  std::string conditions;
  std::string application;
  notation.write_symbol(application, symbol);
  for (std::size_t i = 0; i < row.size(); ++i) {
    application += i == 0 ? '(' : ',';
    if (!model.stands_for_rest(symbol, i, row[i])) {
      application += elements[row[i]];
      continue;
    }
    const std::string variable = "X" + std::to_string(i + 1);
    application += variable;
    variables += (variables.empty() ? "" : ",") + variable;
    for (Element other = 0; other < row[i]; ++other)
      conditions += variable + " = " + elements[other] + " | ";
  }
  if (!row.empty()) application += ')';
  const Element value = model[symbol](row);
  const std::string fact =
      predicate ? (value != 0 ? "" : "~") + application : application + " = " + elements[value];
  out += variables.empty() ? fact : "![" + variables + "]: (" + conditions + fact + ")";
}

}  // namespace

std::string quote(std::string_view text, char mark) {
  std::string quoted(1, mark);
  for (const char byte : text) {
    if (byte == mark || byte == '\\') quoted += '\\';
    quoted += std::iscntrl(static_cast<unsigned char>(byte)) != 0 ? ' ' : byte;
  }
  return quoted + mark;
}

std::string formula_name(std::string_view name) {
  const bool integer = !name.empty() && name.find_first_not_of("0123456789") == name.npos &&
                       (name == "0" || name[0] != '0');
  return integer || is_word(name) ? std::string(name) : quote(name);
}

Notation::Notation(const Theory& theory) : prover::Notation(theory, spellings) {}

void Notation::write_symbol(std::string& out, SymbolId id) const {
  const Symbol& symbol = theory().signature[id];
  const std::string_view name = given_name(symbol);
  if (is_string(symbol)) {
    out += quote(name, '"');
  } else if (symbol.origin == SymbolOrigin::distinct || is_word(name) ||
             symbol.name.starts_with("$$")) {
    out += name;
  } else {
    out += quote(name);
  }
}

void Notation::write_variable(std::string& out, Term variable) const {
  const VariableNames& names = theory().variables;
  std::string name = names[variable];
  if (!is_variable(name)) {
    // Capitalising is one to one, and gives no name that starts with "V_" unless "v_" does.
    if (is_word(name) && !name.starts_with("v_")) {
      name[0] = static_cast<char>(name[0] - 'a' + 'A');
    }
    if (!is_variable(name) || names.contains(name)) {
      name = "V_" + std::to_string(variable.variable_number());
      while (names.contains(name)) name += '_';
    }
  }
  out += name;
}

void Notation::write_quantifier(std::string& out, Connective quantifier,
                                std::span<const Term> variables) const {
  out += quantifier == Connective::forall ? "![" : "?[";
  for (const Term& variable : variables) {
    if (&variable != variables.data()) out += ',';
    write_variable(out, variable);
  }
  out += "]: ";
}

std::string write_clauses(const Theory& theory) {
  const Notation notation(theory);
  std::string out;
  std::size_t number = 0;
  for (const InputClause& clause : theory.clauses) {
    const Role role = theory.statements[clause.statement].role;
    out += "cnf(c" + std::to_string(++number) + ", ";
    out.append(role_name(is_goal(role) ? Role::negated_conjecture : role)).append(", ");
    notation.write(out, clause.literals);
    out += ").\n";
  }
  return out;
}

std::string write_proof(const Theory& theory, const Proof& proof) {
  const Notation notation(theory);
  std::string out;
  for (std::size_t position = 0; position < proof.lines.size(); ++position) {
    const Line& line = proof.lines[position];
    out.append(line.is_clause ? "cnf(" : "fof(").append(line_name(position)).append(", ");
    out.append(role_name(theory, line)).append(", ");
    notation.write(out, line.formula);
    out += ", ";
    write_source(out, theory, notation, line);
    out += ").\n";
  }
  return out;
}

std::string write_model(const Theory& theory, const Model& model) {
  const Notation notation(theory);
  const std::vector<std::string> elements = element_names(theory, model, notation, "\"");
  std::string out = "fof(domain, fi_domain, ![X]: (";
  for (const std::string& element : elements) {
    out.append(&element == elements.data() ? "X = " : " | X = ").append(element);
  }
  out += ")).\n";
  for (const SymbolId symbol : symbols_to_show(theory)) {
    const bool predicate = theory.signature[symbol].is_predicate();
    out += "fof(table" + std::to_string(index_of(symbol));
    out += predicate ? ", fi_predicates," : ", fi_functors,";
    std::vector<Element> row(model[symbol].extents.size());
    const char* separator = "\n    ";
    do {
      out += std::exchange(separator, " &\n    ");
      write_row(out, notation, model, elements, symbol, predicate, row);
    } while (next_row(row, model[symbol].extents));
    out += ").\n";
  }
  return out;
}

}  // namespace entail::tptp
