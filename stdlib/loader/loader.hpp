// Loads files into an engine, and remembers what each defined so that it can be loaded again.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/backward/database.hpp"
#include "engine/backward/machine.hpp"
#include "stdlib/loader/held_term.hpp"

namespace entail {

namespace io {
class Stream;
}
class Consult;
struct Library;

// A file on disk as it was when it was read.
struct FileStamp {
  std::string path;
  std::int64_t modified = 0;  // in nanoseconds; 0 if it is missing
  std::int64_t bytes = 0;

  static FileStamp of(const std::string& path);
  bool operator==(const FileStamp&) const = default;
};

// A file, a library or a named text that has been loaded.
struct SourceFile {
  Atom name;  // the absolute path, for a file
  const Library* library = nullptr;
  bool loaded = false;  // or being loaded
  bool loading = false;
  Module* declared_module = nullptr;
  Module* loaded_into = nullptr;
  StoredTerm options;
  // Its own first, then those of the files that it includes.
  std::vector<std::uint16_t> numbers;
  std::vector<FileStamp> stamps;
  std::vector<Predicate*> predicates;

  [[nodiscard]] bool has_changed() const;
};

struct LoadOptions {
  enum When : std::uint8_t { always, if_changed, if_not_loaded };

  When when = always;
  Cell imports = Cell::none();  // a list, except(List), or none for all
  bool reexport = false;
  Cell terms = atom::nil;  // as given to load_files/2, for the readers of other file types
};

// The functions that load report a faulty clause to Messages and go on. They raise an error when
// there is nothing to load, and pass on unwind(_).
class Loader : public Service, AtomHolder {
 public:
  explicit Loader(Machine& machine);

  // For embedders: these load into user, also in a sandbox. The path "-" is standard input.
  // A file that cannot be read throws FileError.
  Outcome load_file(std::string_view path);
  // Loading a name again replaces its clauses. Each text without a name is a source of its own.
  Outcome load_text(std::string_view name, std::string text);

  // `spec` is a file name, library(Name), Alias(Path), user, or a list of these.
  Outcome load(Module& into, Cell spec, const LoadOptions& options = {});
  Outcome load_stream(Module& into, Atom name, io::Stream& stream, const LoadOptions& options = {});
  // Loads again each file that has changed.
  Outcome make();
  void unload(SourceFile& file);
  // Abolishes all tables if static clauses have changed.
  Outcome forget_tables();
  // Makes a library's predicate visible to every module. Fails if no library has it.
  Outcome autoload(Functor functor);

  // The predicate that the file being loaded gives clauses to, cleared of what another file or a
  // library made it mean. Null, with an error raised, if it may not be defined.
  Predicate* claim(Module& module, Functor functor);
  // As claim(), for a declaration, which replaces no clauses.
  Predicate* declare(Module& module, Functor functor);
  [[nodiscard]] std::uint16_t current_file() const;

  // The innermost load in progress, or null.
  [[nodiscard]] Consult* current() const { return current_; }
  [[nodiscard]] std::deque<SourceFile>& files() { return files_; }
  SourceFile* find_file(Atom name);
  [[nodiscard]] SourceFile* owner_of(const Predicate& predicate) const;

  StoredTerm main_goal;             // from initialization(Goal, main)
  std::deque<HeldTerm> exit_goals;  // from at_halt/1
  struct Style {
    bool singleton = true;
    bool discontiguous = true;
  } style;

 private:
  friend class Consult;

  void mark_atoms(AtomTable& table) const override;
  SourceFile& file_named(std::string_view name);
  Outcome load_standard_input();
  Outcome load_one(Module& into, Cell spec, const LoadOptions& options);
  Outcome load_path(Module& into, const std::string& path, const LoadOptions& options);
  Outcome load_library(const Library& library, SourceFile*& file);
  Outcome load_owned(Module& into, SourceFile& file, io::Stream& stream);
  template <typename Read>
  Outcome run_load(Module& into, SourceFile& file, Read read);
  Outcome import_from(SourceFile& file, Module& into, const LoadOptions& options);
  void take_over(Predicate& predicate, const SourceFile& previous);

  Machine& m_;
  Consult* current_ = nullptr;
  std::size_t depth_ = 0;
  std::size_t unnamed_texts_ = 0;
  std::deque<SourceFile> files_;
  std::unordered_map<std::uint32_t, SourceFile*> by_name_;
  std::unordered_map<const Predicate*, SourceFile*> owners_;
  bool replaced_clauses_ = false;
};

}  // namespace entail
