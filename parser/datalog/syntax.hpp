// A Datalog program as written, before any name is looked up.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "parser/datalog/preprocessor.hpp"

namespace entail::datalog {

struct Name {
  std::string text;
  Place place;
};

// Terms and formulas share one grammar, since a bracket may open either.
struct Node {
  enum class Kind : std::uint8_t {
    variable,  // also "_", "nil", "true" and "false"
    integer,
    real,
    string,
    call,       // an atom, or a functor such as cat
    operation,  // arithmetic, a comparison, or one of "!", "," and ";"
    record,
    branch,
    cast,       // the text is the type
    aggregate,  // the body, then any target
  };

  Kind kind = Kind::variable;
  std::uint32_t depth = 1;
  std::string text;
  Place place;
  std::vector<Node> children;

  [[nodiscard]] bool is(Kind wanted, std::string_view spelling) const {
    return kind == wanted && text == spelling;
  }
};

struct Attribute {
  Name name;
  Name type;
};

struct TypeSyntax {
  enum class Form : std::uint8_t { subset, alternatives, record, algebraic };

  struct Branch {
    Name name;
    std::vector<Attribute> fields;
  };

  Name name;
  Form form = Form::subset;
  std::vector<Name> bases;
  std::vector<Branch> branches;  // a record has one
};

struct RelationSyntax {
  Name name;
  std::vector<Attribute> attributes;
  bool is_overridable = false;
  bool is_equivalence = false;
  bool is_inline = false;
};

struct DirectiveSyntax {
  std::string kind;  // input, output or printsize
  Name relation;
  std::vector<std::pair<Name, std::string>> options;
};

struct ClauseSyntax {
  Node head;
  std::vector<Node> body;  // empty for a fact, otherwise one formula
};

struct ComponentUse {
  Name name;
  std::vector<Name> arguments;
};

// A whole program is the body of a component without a name.
struct ComponentSyntax {
  ComponentUse header;
  std::vector<ComponentUse> bases;
  std::vector<TypeSyntax> types;
  std::vector<RelationSyntax> relations;
  std::vector<DirectiveSyntax> directives;
  std::vector<ClauseSyntax> clauses;
  std::vector<ComponentSyntax> components;
  std::vector<std::pair<Name, ComponentUse>> instances;
  std::vector<Name> overrides;
  std::vector<std::pair<std::string, std::string>> pragmas;
};

// Throws Error at the first fault.
ComponentSyntax parse(Preprocessor& tokens);

}  // namespace entail::datalog
