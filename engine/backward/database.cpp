#include "engine/backward/database.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>

#include "engine/backward/clause_search.hpp"
#include "engine/backward/runtime.hpp"
#include "engine/backward/tabling.hpp"

namespace entail {
namespace {

// Roughly what a module or a predicate costs, before any clauses.
constexpr std::ptrdiff_t bytes_per_entry = 512;

struct PredicateKey {
  const Module* module;
  Functor functor;
  bool operator==(const PredicateKey&) const = default;
};

struct PredicateHash {
  using is_avalanching = void;
  std::size_t operator()(const PredicateKey& key) const {
    return mix_hash(reinterpret_cast<std::uintptr_t>(key.module), key.functor.bits());
  }
};

ClauseTerm clause_at(Heap& heap, const Predicate& predicate, Position at) {
  const ClauseTable& table = *predicate.clauses;
  const std::span<const Cell> parts = table.load(heap, at);
  return {table.id(at), make_head(heap, predicate.functor, parts.first(parts.size() - 1)),
          deref(parts.back()), table.origin(at)};
}

}  // namespace

Predicate::Predicate(Module& module, Functor functor) : module(module), functor(functor) {}
Predicate::~Predicate() = default;

struct Database::Maps {
  std::deque<Module> modules;
  std::deque<PredicateRecord> predicates;
  boost::unordered_flat_map<std::uint32_t, Module*> module_by_name;
  boost::unordered_flat_map<PredicateKey, Predicate*, PredicateHash> predicate_by_key;
  boost::unordered_flat_map<std::uint32_t, std::uint16_t> file_by_name;
  FlatBuffer clause;
};

Database::Database(Machine& machine)
    : machine_(machine),
      maps_(std::make_unique<Maps>()),
      files_{atom::empty},
      system_(nullptr),
      user_(nullptr) {
  maps_->predicate_by_key.reserve(1024);
  system_ = &module(atom::system);
  user_ = &module(atom::user);
  user_->parent = system_;
}

Database::~Database() = default;

Module* Database::find_module(Atom name) {
  const auto found = maps_->module_by_name.find(name.index);
  return found == maps_->module_by_name.end() ? nullptr : found->second;
}

Module& Database::module(Atom name) {
  if (Module* found = find_module(name)) return *found;
  Module& made = maps_->modules.emplace_back(Module{machine_.atoms().keep(name), user_, {}});
  machine_.hold_bytes(bytes_per_entry);
  modules_.push_back(&made);
  maps_->module_by_name.emplace(name.index, &made);
  return made;
}

Predicate* Database::find(const Module& module, Functor functor) {
  const auto found = maps_->predicate_by_key.find({&module, functor});
  return found == maps_->predicate_by_key.end() ? nullptr : found->second;
}

Predicate& Database::predicate(Module& module, Functor functor) {
  if (Predicate* found = find(module, functor)) return *found;
  machine_.atoms().keep(functor.name());
  Predicate& made = maps_->predicates.emplace_back(machine_, module, functor);
  machine_.hold_bytes(bytes_per_entry);
  module.predicates.push_back(&made);
  maps_->predicate_by_key.emplace(PredicateKey{&module, functor}, &made);
  return made;
}

Predicate* Database::visible(Module& module, Functor functor) {
  // Both bounds end cycles, which programs can make of imports and of parents.
  std::size_t steps = 2 * modules_.size();
  for (const Module* scope = &module; scope != nullptr && steps-- > 0; scope = scope->parent) {
    Predicate* found = find(*scope, functor);
    for (std::size_t hops = modules_.size(); found != nullptr && !found->defined && hops-- > 0;)
      found = found->imported;
    if (found != nullptr && found->defined) return found;
  }
  return nullptr;
}

std::optional<Predicate*> Database::resolve(Module& module, Functor functor) {
  Predicate* found = visible(module, functor);
  if (found != nullptr || !machine_.hooks.autoload) return found;
  if (machine_.hooks.autoload(module, functor).was_raised()) return raised;
  return visible(module, functor);
}

void Database::define(std::span<const BuiltinRow> rows) {
  for (const BuiltinRow& row : rows) {
    Predicate& builtin = predicate(system(), {machine_.intern(row.name), row.arity});
    builtin.builtin = row.function;
    builtin.traits = row.traits;
    builtin.defined = builtin.library = true;
    builtin.locked = (static_cast<int>(row.traits) & static_cast<int>(Trait::iso)) != 0;
    if (builtin.code || !builtin.links.empty()) unlink(machine_, builtin);
  }
}

void Database::changed(Predicate& predicate) {
  if (predicate.code || predicate.worker) invalidate_all_tables(machine_, predicate);
  unlink(machine_, predicate);
  for (const Module* module : modules_) {
    Predicate* namesake = find(*module, predicate.functor);
    if (namesake == nullptr) continue;
    if (namesake->inlined) unlink_everything(machine_);
    if (!namesake->defined) unlink(machine_, *namesake);
  }
}

void Database::observe(Predicate& predicate, PredicateObserver& observer) {
  if (!std::ranges::contains(predicate.observers, &observer))
    predicate.observers.push_back(&observer);
}

Predicate* Database::target_for(Module& module, Cell head) {
  head = deref(head);
  if (!head.is_callable()) {
    expected(machine_, "callable", head);
    return nullptr;
  }
  const Functor functor = head.functor();
  if (functor.arity() > max_predicate_arity) {
    representation_error(machine_, "max_procedure_arity");
    return nullptr;
  }
  Predicate* own = find(module, functor);
  if (own != nullptr && own->defined && !own->locked) return own;
  const Predicate* builtin = find(system(), functor);
  if ((builtin != nullptr && builtin->locked) || (own != nullptr && own->locked)) {
    permission_error(machine_, "modify", "static_procedure", machine_.make_indicator(functor));
    return nullptr;
  }
  if (own == nullptr) return &predicate(module, functor);
  Predicate* imported = own->imported != nullptr ? visible(module, functor) : nullptr;
  return imported != nullptr && (imported->dynamic || imported->multifile) ? imported : own;
}

std::optional<ClauseId> Database::add(Predicate& predicate, Cell head, Cell body, Origin origin,
                                      Where where) {
  head = deref(head);
  body = deref(body);
  const std::span<const Cell> arguments = head.arguments();
  FlatTerm term;
  if (body != atom::true_ ||
      std::ranges::any_of(arguments, [](Cell x) { return deref(x).is_pointer(); })) {
    const std::optional<Cell> checked = make_body(machine_, body);
    if (!checked) return raised;
    boost::container::small_vector<Cell, 16> parts(arguments.begin(), arguments.end());
    parts.push_back(body = *checked);
    term = maps_->clause.assign(machine_, std::span(parts.data(), parts.size()));
    if (maps_->clause.was_cyclic()) return representation_error(machine_, "cyclic_term");
  }
  if (!predicate.clauses) predicate.clauses = std::make_unique<ClauseTable>(arguments.size());
  const Generation now = ++machine_.runtime().generation;
  const Position at = predicate.clauses->add(arguments, term, origin, where, now);
  machine_.hold_bytes(predicate.clauses->bytes_of(at));
  if (!std::exchange(predicate.defined, true)) changed(predicate);
  clauses_changed(machine_, predicate);
  for (PredicateObserver* observer : predicate.observers) observer->added(predicate, head, body);
  return ClauseId{now};
}

bool Database::erase(Predicate& predicate, ClauseId clause) {
  const Position at = predicate.clauses ? predicate.clauses->find(clause) : no_position;
  if (at == no_position) return false;
  erase_clause(machine_, predicate, at);
  tidy_clauses(machine_, predicate);
  return true;
}

bool Database::erase_fact(Predicate& predicate, Cell head) {
  return erase_matching(machine_, predicate, deref(head), Erasing::first_fact) != 0;
}

void Database::erase_all(Predicate& predicate) {
  if (!predicate.clauses) return;
  const ClauseTable& table = *predicate.clauses;
  for (Position at = table.first(); at != no_position; at = table.after(at))
    erase_clause(machine_, predicate, at);
  tidy_clauses(machine_, predicate);
}

void Database::erase_from(Predicate& predicate, std::uint16_t file) {
  if (!predicate.clauses) return;
  const ClauseTable& table = *predicate.clauses;
  for (Position at = table.first(); at != no_position; at = table.after(at)) {
    if (table.origin(at).file == file) erase_clause(machine_, predicate, at);
  }
  tidy_clauses(machine_, predicate);
}

std::size_t Database::clause_count(const Predicate& predicate) {
  return predicate.clauses ? predicate.clauses->size() : 0;
}

bool Database::has_rules(const Predicate& predicate) {
  return predicate.clauses && predicate.clauses->has_rules();
}

std::uint64_t Database::generation(const Predicate& predicate) {
  return predicate.clauses ? predicate.clauses->generation() : 0;
}

std::optional<ClauseTerm> Database::clause(const Predicate& predicate, ClauseId id) {
  const Position at = predicate.clauses ? predicate.clauses->find(id) : no_position;
  if (at == no_position) return std::nullopt;
  return clause_at(machine_, predicate, at);
}

void Database::for_each_clause(const Predicate& predicate,
                               const std::function<bool(const ClauseTerm&)>& visit) {
  if (!predicate.clauses) return;
  const ClauseTable& table = *predicate.clauses;
  for (Position at = table.first(); at != no_position && visit(clause_at(machine_, predicate, at));)
    at = table.after(at);
}

Cell Database::make_reference(const Predicate& predicate, ClauseId id) {
  return machine_.make_compound(
      atom::clause_reference,
      {predicate.module.name, predicate.functor.name(), Cell::small(predicate.functor.arity()),
       Cell::small(static_cast<std::int64_t>(id))});
}

std::optional<Database::Reference> Database::need_reference(Cell term) {
  term = deref(term);
  if (term.is(atom::clause_reference, 4) && term.argument(0).is_atom() &&
      term.argument(1).is_atom() && term.argument(2).is_small() && term.argument(3).is_small()) {
    const Module* module = find_module(term.argument(0).atom());
    const auto arity = static_cast<std::size_t>(term.argument(2).small_value());
    Predicate* predicate = module != nullptr && arity <= max_predicate_arity
                               ? find(*module, {term.argument(1).atom(), arity})
                               : nullptr;
    if (predicate != nullptr)
      return Reference{predicate, static_cast<ClauseId>(term.argument(3).small_value())};
  }
  return expected(machine_, "db_reference", term);
}

Cell Database::make_indicator(const Predicate& predicate) {
  const Cell plain = machine_.make_indicator(predicate.functor);
  if (&predicate.module == user_ || &predicate.module == system_ || predicate.library) return plain;
  return machine_.make_compound(atom::colon, {predicate.module.name, plain});
}

std::uint16_t Database::file_number(Atom name) {
  if (const auto found = maps_->file_by_name.find(name.index); found != maps_->file_by_name.end())
    return found->second;
  if (files_.size() > std::numeric_limits<std::uint16_t>::max()) return 0;
  files_.push_back(machine_.atoms().keep(name));
  return maps_->file_by_name[name.index] = static_cast<std::uint16_t>(files_.size() - 1);
}

}  // namespace entail
