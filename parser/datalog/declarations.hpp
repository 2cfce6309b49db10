// The types and relations that a program declares.
#pragma once

#include "parser/datalog/components.hpp"
#include "parser/datalog/program.hpp"

namespace entail::datalog {

inline forward::Origin origin_of(Place place) { return {place.source->diagnose(place.offset, "")}; }

struct BranchId {
  TypeId type;
  std::size_t constructor;
};

class Declarations {
 public:
  // Enters them in `program`.
  Declarations(const Instantiation& items, Program& program, forward::Constants& constants);

  [[nodiscard]] TypeId type(const Scope& scope, const std::string& name, Place place) const {
    return types_.find(scope, scope.substitute(name), place);
  }
  [[nodiscard]] BranchId branch(const Scope& scope, const Node& node) const {
    return branches_.find(scope, node.text, node.place);
  }
  [[nodiscard]] forward::RelationId relation(const Scope& scope, const Name& name) const {
    return relations_.find(scope, name.text, name.place);
  }

  // Checks the number of arguments too.
  [[nodiscard]] forward::RelationId relation(const Scope& scope, const Node& atom) const;

  [[nodiscard]] const Schema& schema(const Scope& scope, const Node& atom) const {
    return program_.schema(relation(scope, atom));
  }

 private:
  void define(TypeId id, const Instantiation& items, std::size_t depth);
  void define_structure(TypeId id, const Scoped<TypeSyntax>& item);
  void declare(const Scoped<RelationSyntax>& item);
  void close_under_equivalence(forward::RelationId id, Place place);

  Program& program_;
  forward::Constants& constants_;
  Namespace<TypeId> types_{"type"};
  Namespace<BranchId> branches_{"branch"};
  Namespace<forward::RelationId> relations_{"relation"};
};

}  // namespace entail::datalog
