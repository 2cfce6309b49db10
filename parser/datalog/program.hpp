// Reads a program in Soufflé's Datalog.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/forward/rules/magic.hpp"
#include "parser/datalog/types.hpp"
#include "parser/source/source.hpp"

namespace entail::datalog {

struct Schema {
  std::vector<std::string> attributes;
  std::vector<TypeId> types;
  forward::RelationId receiver{};  // where its facts and conclusions go; another for an eqrel
  bool is_inline = false;          // its rules may rely on their callers for values
};

// An .input, .output or .printsize.
struct Transfer {
  forward::RelationId relation{};
  bool is_standard_stream = false;
  bool is_size_only = false;
  std::string file;
  std::string delimiter = "\t";
  bool has_header = false;
  bool is_quoted = false;           // as in RFC 4180
  std::vector<std::size_t> fields;  // of a line, for each attribute; empty for all in order
};

struct Fact {
  forward::RelationId relation{};
  std::vector<forward::Value> row;
  const std::string* file = nullptr;
  std::size_t line = 0;
};

struct Program {
  forward::Program rules;
  Types types;
  std::vector<Schema> schemas;  // by RelationId
  std::vector<Fact> facts;
  std::vector<Transfer> inputs;
  std::vector<Transfer> outputs;
  std::set<std::string> files;               // that facts point to
  std::optional<std::string> facts_folder;   // from a .pragma
  std::optional<std::string> output_folder;  // likewise
  bool uses_ordinals = false;  // its results depend on the order in which symbols are met

  [[nodiscard]] const std::string& name_of(forward::RelationId id) const {
    return rules.relations[number_of(id)].name;
  }
  [[nodiscard]] const Schema& schema(forward::RelationId id) const {
    return schemas[number_of(id)];
  }
};

// The rules, ready to evaluate, and for each relation the one that will hold its rows. An inline
// relation whose rules are not safe on their own has none: it is derived for the arguments that its
// callers supply. Throws RuleError.
forward::MagicProgram compile(const Program& program);

// Checks names and types, and throws Error at the first fault. Safety and stratification are left
// to compile().
Program read_program(Source source, forward::Constants& constants,
                     std::vector<std::string> include_folders = {});

}  // namespace entail::datalog
