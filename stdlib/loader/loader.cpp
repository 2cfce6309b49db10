#include "stdlib/loader/loader.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "engine/term/formatted.hpp"
#include "engine/term/list.hpp"
#include "stdlib/io/streams.hpp"
#include "stdlib/loader/consult.hpp"
#include "stdlib/loader/embedded.hpp"
#include "stdlib/loader/host_file.hpp"
#include "stdlib/loader/locate.hpp"
#include "stdlib/loader/messages.hpp"
#include "stdlib/loader/modules.hpp"

namespace entail {
namespace {

struct FileType {
  std::string_view ending;
  std::string_view reader;  // called with the path and the options
};

constexpr std::array<FileType, 8> file_types{{
    {".p", "$load_logic"},
    {".ax", "$load_logic"},
    {".tptp", "$load_logic"},
    {".fol", "$load_logic"},
    {".dl", "$load_datalog"},
    {".csv", "$load_table"},
    {".tsv", "$load_table"},
    {".facts", "$load_table"},
}};

// Null for Prolog.
const FileType* type_of(std::string_view path) {
  std::string ending(path.substr(std::min(path.rfind('.'), path.size())));
  for (char& letter : ending) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  const auto* type = std::ranges::find(file_types, ending, &FileType::ending);
  return type == file_types.end() ? nullptr : type;
}

}  // namespace

FileStamp FileStamp::of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return {path};
  return {path, status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec, status.st_size};
}

bool SourceFile::has_changed() const {
  return std::ranges::any_of(
      stamps, [](const FileStamp& stamp) { return FileStamp::of(stamp.path) != stamp; });
}

Loader::Loader(Machine& machine) : AtomHolder(machine.atoms()), m_(machine) {}

void Loader::mark_atoms(AtomTable& table) const {
  table.mark(main_goal.view().cells);
  for (const StoredTerm& goal : exit_goals) table.mark(goal.view().cells);
  for (const SourceFile& file : files_) table.mark(file.options.view().cells);
}

SourceFile* Loader::find_file(Atom name) {
  const auto found = by_name_.find(name.index);
  return found == by_name_.end() ? nullptr : found->second;
}

SourceFile& Loader::file_named(std::string_view name) {
  const Atom key = m_.atoms().keep(name);
  if (SourceFile* file = find_file(key)) return *file;
  m_.hold_bytes(sizeof(SourceFile));
  return *(by_name_[key.index] = &files_.emplace_back(SourceFile{.name = key}));
}

SourceFile* Loader::owner_of(const Predicate& predicate) const {
  const auto found = owners_.find(&predicate);
  return found == owners_.end() ? nullptr : found->second;
}

std::uint16_t Loader::current_file() const {
  return current_ == nullptr ? 0 : current_->origin().file;
}

// Replaces what `file` defined with what `read` adds.
template <typename Read>
Outcome Loader::run_load(Module& into, SourceFile& file, Read read) {
  if (file.loading) return true;
  if (depth_ >= max_load_depth) return nested_too_deeply(m_);
  unload(file);
  file.loaded_into = &into;
  Consult consult(m_, *this, file, into);
  if (read(consult).was_raised()) return raised;
  if (file.declared_module != nullptr && file.library == nullptr) {
    m_.service<Modules>().check_exports(*file.declared_module);
  }
  consult.finish();
  if (forget_tables().was_raised()) return raised;
  return consult.initialize();
}

// Tables follow dynamic predicates by themselves, but not static ones.
Outcome Loader::forget_tables() {
  if (!std::exchange(replaced_clauses_, false)) return true;
  Database& database = m_.database();
  const Atom abolish = m_.intern("abolish_all_tables");
  if (database.visible(database.system(), {abolish, 0}) == nullptr) return true;
  return m_.solve_once(database.system(), abolish);
}

void Loader::unload(SourceFile& file) {
  Database& database = m_.database();
  for (Predicate* predicate : std::exchange(file.predicates, {})) {
    for (const std::uint16_t number : file.numbers) database.erase_from(*predicate, number);
    replaced_clauses_ = true;
    if (owner_of(*predicate) != &file) continue;
    owners_.erase(predicate);
    if (predicate->multifile || predicate->dynamic || Database::clause_count(*predicate) > 0) {
      continue;
    }
    predicate->defined = predicate->tabled = predicate->discontiguous = false;
    predicate->meta_arguments.clear();
    database.changed(*predicate);
  }
  file.numbers.clear();
  file.stamps.clear();
  file.loaded = false;
}

Outcome Loader::load_owned(Module& into, SourceFile& file, io::Stream& stream) {
  const StreamCloser closer(m_, stream);
  return run_load(into, file, [&](Consult& consult) { return consult.read(stream, file.name); });
}

Outcome Loader::load_library(const Library& library, SourceFile*& file) {
  file = &file_named(formatted("library({})", library.name));
  if (file->loaded) return true;
  file->library = &library;
  auto stream = std::make_unique<io::Stream>(std::string(library.text));
  stream->file_name = m_.text(file->name);
  return load_owned(m_.database().system(), *file, io::streams(m_).add(std::move(stream)));
}

Outcome Loader::load_path(Module& into, const std::string& path, const LoadOptions& options) {
  SourceFile& file = file_named(path);
  const bool is_current =
      file.loaded && (options.when == LoadOptions::if_not_loaded ||
                      (options.when == LoadOptions::if_changed && !file.has_changed()));
  if (is_current) return import_from(file, into, options);

  file.options = StoredTerm(m_, options.terms);
  const Outcome outcome = run_load(into, file, [&](Consult& consult) -> Outcome {
    const FileType* type = type_of(path);
    if (type == nullptr) return consult.read_file(path);
    return consult.call_reader(m_.make_compound(type->reader, {file.name, options.terms}));
  });
  if (outcome.was_raised()) return raised;
  return import_from(file, into, options);
}

Outcome Loader::import_from(SourceFile& file, Module& into, const LoadOptions& options) {
  if (file.declared_module == nullptr || file.declared_module == &into) return true;
  return m_.service<Modules>().import(*file.declared_module, into, options.imports,
                                      options.reexport);
}

Outcome Loader::load_one(Module& context, Cell spec, const LoadOptions& options) {
  Module* into = m_.strip_module(spec, context);
  if (into == nullptr) return raised;
  if (spec == atom::user) {
    // Each round of typing is a source of its own, so that it keeps the clauses of the last.
    const Atom name = m_.intern(formatted("user://{}", files_.size()));
    io::Stream& input = io::streams(m_)[io::Role::user_input];
    const Outcome outcome = load_stream(*into, name, input);
    io::streams(m_)[io::Role::user_input].forget_end();
    return outcome;
  }
  if (const Library* library = library_of(m_, spec)) {
    SourceFile* file = nullptr;
    if (load_library(*library, file).was_raised()) return raised;
    return import_from(*file, *into, options);
  }
  const std::optional<std::string> path = locate_source(m_, spec);
  if (!path) return raised;
  return load_path(*into, *path, options);
}

Outcome Loader::load(Module& context, Cell spec, const LoadOptions& options) {
  Module* into = m_.strip_module(spec, context);
  if (into == nullptr) return raised;
  if (!spec.is_cons() && spec != atom::nil) return load_one(*into, spec, options);
  if (!need_list(m_, spec)) return raised;
  for (const Cell item : ListItems(spec)) {
    if (load_one(*into, item, options).was_raised()) return raised;
  }
  return true;
}

Outcome Loader::load_stream(Module& into, Atom name, io::Stream& stream,
                            const LoadOptions& options) {
  SourceFile& file = file_named(m_.text(name));
  const auto read = [&](Consult& consult) { return consult.read(stream, file.name); };
  if (run_load(into, file, read).was_raised()) return raised;
  return import_from(file, into, options);
}

Outcome Loader::load_standard_input() {
  io::Stream& input = io::streams(m_).standard(io::Role::user_input);
  input.skip_byte_order_mark();
  if (input.error != 0 && input.error != EINTR) {
    throw FileError("read", "standard input", std::exchange(input.error, 0));
  }
  input.file_name = "<stdin>";
  const Outcome outcome = load_stream(m_.database().user(), m_.intern(input.file_name), input);
  input.file_name.clear();
  return outcome;
}

Outcome Loader::load_file(std::string_view path) {
  if (path == "-") return load_standard_input();
  const std::string found = find_host_file(std::string(path));
  std::optional<std::string>& allowed = m_.service<HostFile>().path;
  std::optional<std::string> outer = std::exchange(allowed, found);
  const Outcome outcome = load_path(m_.database().user(), found, {});
  allowed = std::move(outer);
  return outcome;
}

Outcome Loader::load_text(std::string_view name, std::string text) {
  Module& user = m_.database().user();
  SourceFile& file =
      file_named(name.empty() ? formatted("<text {}>", ++unnamed_texts_) : std::string(name));
  io::Stream& stream = io::streams(m_).add(std::make_unique<io::Stream>(std::move(text)));
  stream.file_name = m_.text(file.name);
  stream.skip_byte_order_mark();
  if (load_owned(user, file, stream).was_raised()) return raised;
  return import_from(file, user, {});
}

Outcome Loader::make() {
  // Loading may add files.
  for (std::size_t index = 0; index < files_.size(); ++index) {
    const SourceFile& file = files_[index];
    if (!file.has_changed()) continue;
    const std::string path(m_.text(file.name));
    if (!file.options || FileStamp::of(path).modified == 0) continue;
    if (load_path(*file.loaded_into, path, {.terms = file.options.load(m_)}).was_raised()) {
      return raised;
    }
  }
  return true;
}

Outcome Loader::autoload(Functor functor) {
  const Library* library = library_defining(m_.text(functor.name()), functor.arity());
  if (library == nullptr) return false;
  SourceFile* file = nullptr;
  if (load_library(*library, file).was_raised()) return raised;
  if (file->declared_module == nullptr) return false;
  Database& database = m_.database();
  Predicate* definition = database.visible(*file->declared_module, functor);
  if (definition == nullptr) return false;
  Predicate& link = database.predicate(database.system(), functor);
  if (&link == definition) return true;
  link.imported = definition;
  database.changed(link);
  return true;
}

Predicate* Loader::declare(Module& module, Functor functor) {
  if (functor.arity() > max_predicate_arity) {
    representation_error(m_, "max_procedure_arity");
    return nullptr;
  }
  Database& database = m_.database();
  Predicate* predicate = database.target_for(module, m_.make_general(functor));
  if (predicate == nullptr) return nullptr;
  const bool in_library = current_ != nullptr && current_->file().library != nullptr;
  const bool is_open = predicate->dynamic || predicate->multifile;
  if (predicate->builtin != nullptr || (predicate->library && !is_open && !in_library)) {
    permission_error(m_, "modify", "static_procedure", database.make_indicator(*predicate));
    return nullptr;
  }
  if (const Predicate* overridden = std::exchange(predicate->imported, nullptr)) {
    if (!overridden->library) {
      m_.service<Messages>().warn(formatted("this definition of {} hides the one in module {}",
                                            indicator_text(m_, *predicate),
                                            m_.text(overridden->module.name)));
    }
    database.changed(*predicate);
  }
  if (in_library && &predicate->module == &current_->module()) predicate->library = true;
  return predicate;
}

Predicate* Loader::claim(Module& module, Functor functor) {
  Predicate* predicate = declare(module, functor);
  if (predicate == nullptr || current_ == nullptr || !current_->note(*predicate)) return predicate;
  SourceFile& file = current_->file();
  file.predicates.push_back(predicate);
  const auto [entry, is_new] = owners_.try_emplace(predicate, &file);
  if (is_new || entry->second == &file) return predicate;
  if (predicate->multifile || predicate->dynamic) {
    replaced_clauses_ |= !predicate->dynamic && file.library == nullptr;
    return predicate;
  }
  take_over(*predicate, *std::exchange(entry->second, &file));
  return predicate;
}

void Loader::take_over(Predicate& predicate, const SourceFile& previous) {
  if (Database::clause_count(predicate) == 0) return;
  m_.service<Messages>().warn(
      formatted("this replaces the definition of {} in {}; declare it multifile to keep both",
                indicator_text(m_, predicate), display_path(m_.text(previous.name))));
  m_.database().erase_all(predicate);
  replaced_clauses_ = true;
}

}  // namespace entail
