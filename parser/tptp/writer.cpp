#include "parser/tptp/writer.hpp"

#include <cctype>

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
  return line.parents.empty() ? "definition" : "plain";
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
  } else if (line.parents.empty()) {
    out += "introduced(" + line.rule + ",[";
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

}  // namespace

std::string quote(std::string_view text) {
  std::string quoted = "'";
  for (const char byte : text) {
    if (byte == '\'' || byte == '\\') quoted += '\\';
    quoted += std::iscntrl(static_cast<unsigned char>(byte)) != 0 ? ' ' : byte;
  }
  return quoted + "'";
}

std::string formula_name(std::string_view name) {
  const bool integer = !name.empty() && name.find_first_not_of("0123456789") == name.npos;
  return integer || is_token(name, TokenKind::word) ? std::string(name) : quote(name);
}

Notation::Notation(const Theory& theory) : prover::Notation(theory, spellings) {}

void Notation::write_symbol(std::string& out, SymbolId id) const {
  const Symbol& symbol = theory().signature[id];
  const bool as_it_is = is_token(symbol.name, TokenKind::word) || symbol.name.starts_with('\'') ||
                        symbol.name.starts_with("$$") || symbol.origin == SymbolOrigin::distinct;
  out += as_it_is ? symbol.name : quote(symbol.name);
}

void Notation::write_variable(std::string& out, Term variable) const {
  const VariableNames& names = theory().variables;
  std::string name = names[variable];
  if (!is_token(name, TokenKind::variable)) {
    // Capitalising is one to one, and gives no name that starts with "V_" unless "v_" does.
    if (is_token(name, TokenKind::word) && !name.starts_with("v_")) {
      name[0] = static_cast<char>(name[0] - 'a' + 'A');
    }
    if (!is_token(name, TokenKind::variable) || names.contains(name)) {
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

std::string write_clauses(Theory& theory) {
  const Notation notation(theory);
  std::string out;
  std::size_t number = 0;
  for (const InputClause& clause : theory.clauses) {
    const Role role = theory.statements[clause.statement].role;
    out += "cnf(c" + std::to_string(++number) + ", ";
    out.append(role_name(is_goal(role) ? Role::negated_conjecture : role)).append(", ");
    notation.write(out, theory.formulas.clause(clause.literals));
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

}  // namespace entail::tptp
