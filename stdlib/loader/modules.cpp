#include "stdlib/loader/modules.hpp"

#include <algorithm>

#include "engine/term/formatted.hpp"
#include "engine/term/list.hpp"
#include "stdlib/loader/locate.hpp"
#include "stdlib/loader/messages.hpp"

namespace entail {
namespace {

bool is_operator(Machine& m, Cell item) { return item.is(m.intern("op"), 3); }

Outcome declare_operator(Machine& m, Module& module, Cell item) {
  const Cell names = m.make_compound(atom::colon, {module.name, item.argument(2)});
  return m.solve_once(m.database().system(),
                      m.make_compound("op", {item.argument(0), item.argument(1), names}));
}

struct Request {
  Functor functor;
  std::optional<Atom> alias;
};

// The items of an import list.
struct Selection {
  bool is_exclusion = true;
  std::vector<Request> predicates;
  std::vector<Cell> operators;
};

std::optional<Selection> need_selection(Machine& m, Cell imports) {
  Selection selection;
  if (imports.is_none() || imports == m.make_atom("all")) return selection;
  selection.is_exclusion = imports.is(m.intern("except"), 1);
  if (selection.is_exclusion) imports = imports.argument(0);
  if (!need_list(m, imports)) return raised;
  for (const Cell item : ListItems(imports)) {
    if (is_operator(m, item)) {
      selection.operators.push_back(item);
      continue;
    }
    const bool renames = item.is(m.intern("as"), 2);
    const std::optional<Functor> functor = need_indicator(m, renames ? item.argument(0) : item);
    if (!functor) return raised;
    const std::optional<Atom> alias = renames ? need_atom(m, item.argument(1)) : std::nullopt;
    if (renames && !alias) return raised;
    selection.predicates.push_back({*functor, alias});
  }
  return selection;
}

// With an exclusion, every export that is not named, and those that are renamed.
std::vector<Request> requests_of(const Selection& selection, const std::vector<Functor>& exports) {
  if (!selection.is_exclusion) return selection.predicates;
  std::vector<Request> requests;
  for (const Functor functor : exports) {
    const auto named = std::ranges::find(selection.predicates, functor, &Request::functor);
    if (named == selection.predicates.end()) {
      requests.push_back({functor});
    } else if (named->alias) {
      requests.push_back(*named);
    }
  }
  return requests;
}

}  // namespace

std::optional<Functor> need_indicator(Machine& m, Cell term) {
  const bool is_grammar = term.is(atom::double_slash, 2);
  if (!is_grammar && !term.is(atom::slash, 2)) return expected(m, "predicate_indicator", term);
  if (term.argument(0).is_variable() || term.argument(1).is_variable()) {
    return instantiation_error(m);
  }
  const std::optional<std::int64_t> arity = need_integer(m, term.argument(1));
  if (!arity) return raised;
  const std::optional<Atom> name = need_atom(m, term.argument(0));
  if (!name) return raised;
  if (*arity < 0) return domain_error(m, "not_less_than_zero", term.argument(1));
  const std::size_t total = static_cast<std::size_t>(*arity) + (is_grammar ? 2 : 0);
  if (total > max_predicate_arity) {
    return representation_error(m, m.iso ? "max_arity" : "max_procedure_arity");
  }
  return Functor(*name, total);
}

void Modules::mark_atoms(AtomTable& table) const {
  for (const auto& [module, interface] : interfaces_) {
    for (const Functor functor : interface.predicates) table.mark(functor.name());
    for (const StoredTerm& declaration : interface.operators) table.mark(declaration.view().cells);
  }
}

Module* Modules::declare(Atom name, SourceFile& file) {
  Database& database = m_.database();
  Module* module = &database.module(name);
  const SourceFile* holder = interface_of(*module).file;
  const bool is_taken = holder != nullptr && holder != &file;
  const auto has_definitions = [&] {
    return std::ranges::any_of(module->predicates,
                               [](const Predicate* own) { return own->defined && !own->library; });
  };
  if (file.library != nullptr && (is_taken || has_definitions())) {
    // The program got to the name first.
    module = &database.module(m_.intern(formatted("$library_{}", m_.text(name))));
  } else if (is_taken || module == &database.system()) {
    const std::string reason =
        is_taken ? formatted("the name is taken by {}", display_path(m_.text(holder->name))) : "";
    permission_error(m_, "redefine", "module", name, reason);
    return nullptr;
  }
  if (file.library != nullptr) {
    module->parent = &database.system();
    for (Predicate* link : std::vector(module->predicates)) database.changed(*link);
  }
  interface_of(*module) = {.file = &file};
  return file.declared_module = module;
}

void Modules::export_predicate(Module& module, Functor functor) {
  std::vector<Functor>& exported = interface_of(module).predicates;
  if (!std::ranges::contains(exported, functor)) exported.push_back(functor);
}

Outcome Modules::add_export(Module& module, Cell item) {
  if (is_operator(m_, item)) {
    if (declare_operator(m_, module, item).was_raised()) return raised;
    interface_of(module).operators.emplace_back(m_, item);
    return true;
  }
  const std::optional<Functor> functor = need_indicator(m_, item);
  if (!functor) return raised;
  export_predicate(module, *functor);
  return true;
}

void Modules::check_exports(Module& module) {
  for (const Functor functor : interface_of(module).predicates) {
    const Predicate& own = m_.database().predicate(module, functor);
    if (own.imported != nullptr || m_.database().visible(module, functor) != nullptr) continue;
    m_.service<Messages>().warn(
        formatted("{} is exported but not defined", indicator_text(m_, own)));
  }
}

Outcome Modules::import(Module& from, Module& into, Cell imports, bool reexport) {
  const std::optional<Selection> selection = need_selection(m_, imports);
  if (!selection) return raised;
  for (const Request& request : requests_of(*selection, interface_of(from).predicates)) {
    const Atom name = request.alias.value_or(request.functor.name());
    if (import_predicate(from, request.functor, into, name).was_raised()) return raised;
    if (reexport) export_predicate(into, {name, request.functor.arity()});
  }
  for (const StoredTerm& stored : interface_of(from).operators) {
    const Cell declaration = stored.load(m_);
    const bool is_named = std::ranges::any_of(
        selection->operators, [&](Cell pattern) { return m_.can_unify(pattern, declaration); });
    if (is_named == selection->is_exclusion) continue;
    if ((reexport ? add_export(into, declaration) : declare_operator(m_, into, declaration))
            .was_raised()) {
      return raised;
    }
  }
  return true;
}

Outcome Modules::import_predicate(Module& from, Functor functor, Module& into, Atom as) {
  Database& database = m_.database();
  Predicate* definition = &database.predicate(from, functor);
  while (definition->imported != nullptr) definition = definition->imported;
  const SourceFile* file = interface_of(from).file;
  const bool from_library = file != nullptr && file->library != nullptr;
  if (from_library && !definition->defined) {
    // It is built in, or another library has it.
    const std::optional<Predicate*> elsewhere = database.resolve(from, functor);
    if (!elsewhere) return raised;
    if (*elsewhere == nullptr || ((*elsewhere)->builtin != nullptr && as == functor.name())) {
      return true;
    }
    definition = *elsewhere;
  }

  Predicate& local = database.predicate(into, {as, functor.arity()});
  if (&local == definition || local.imported == definition) return true;
  const Predicate* rival = local.defined ? &local : local.imported;
  if (rival != nullptr && (rival == &local || !rival->library)) {
    if (from_library) return true;
    m_.service<Messages>().warn(formatted("{} is not imported: module {} defines it already",
                                          indicator_text(m_, *definition),
                                          m_.text(rival->module.name)));
    return true;
  }
  local.imported = definition;
  database.changed(local);
  return true;
}

}  // namespace entail
