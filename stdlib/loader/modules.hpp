// What modules export, and the links that importing makes.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "stdlib/loader/loader.hpp"

namespace entail {

// Name/Arity or Name//Arity.
std::optional<Functor> need_indicator(Machine& m, Cell term);

class Modules : public Service, AtomHolder {
 public:
  struct Interface {
    SourceFile* file = nullptr;
    std::vector<Functor> predicates;
    std::vector<HeldTerm> operators;  // op(Priority, Type, Names)
  };

  explicit Modules(Machine& machine) : AtomHolder(machine.atoms()), m_(machine) {}

  // Gives `file` the module, with no exports yet. Null, with an error raised, if another has it.
  Module* declare(Atom name, SourceFile& file);
  // `item` is an indicator or an operator.
  Outcome add_export(Module& module, Cell item);
  // Warns of each export that the module neither defines nor sees.
  void check_exports(Module& module);
  // `imports` is as in use_module/2, or none for everything.
  Outcome import(Module& from, Module& into, Cell imports, bool reexport);
  Outcome import_predicate(Module& from, Functor functor, Module& into, Atom as);

  Interface& interface_of(const Module& module) { return interfaces_[&module]; }

 private:
  void mark_atoms(AtomTable& table) const override;
  void export_predicate(Module& module, Functor functor);

  Machine& m_;
  std::map<const Module*, Interface> interfaces_;
};

}  // namespace entail
