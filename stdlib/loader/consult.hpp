// One load in progress: reads terms, adds the clauses and runs the directives.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "stdlib/io/term_io.hpp"
#include "stdlib/loader/loader.hpp"

namespace entail {

// Files that load or include files nest on the C++ stack.
inline constexpr std::size_t max_load_depth = 200;
Raised nested_too_deeply(Machine& m);

// Closes a stream at the end of a scope, unless the program has.
class StreamCloser {
 public:
  StreamCloser(Machine& m, const io::Stream& stream) : streams_(io::streams(m)), id_(stream.id) {}
  StreamCloser(const StreamCloser&) = delete;
  StreamCloser& operator=(const StreamCloser&) = delete;
  ~StreamCloser() {
    if (io::Stream* stream = streams_.find(id_)) streams_.close(*stream);
  }

 private:
  io::Streams& streams_;
  io::StreamId id_;
};

class Consult : AtomHolder {
 public:
  Consult(Machine& machine, Loader& loader, SourceFile& file, Module& module);
  ~Consult() override;

  // The three ways to load. These also serve include/1.
  Outcome read(io::Stream& stream, Atom name);
  Outcome read_file(const std::string& path);
  Outcome call_reader(Cell goal);
  // Ends the load; initialize() then runs the goals that waited for that.
  void finish();
  Outcome initialize();

  // Takes a clause, a directive or a list of them as if it had been read and expanded.
  Outcome compile(Module& module, Cell term);
  void add_initialization(Cell goal);
  // True the first time that this load touches `predicate`.
  bool note(Predicate& predicate) { return seen_.try_emplace(&predicate).second; }
  void set_module(Module& module);

  [[nodiscard]] SourceFile& file() const { return file_; }
  [[nodiscard]] Module& module() const { return *module_; }
  // These four describe the term being loaded, which may come from an included file.
  [[nodiscard]] Atom source_name() const { return input_.name; }
  [[nodiscard]] Origin origin() const { return input_.origin; }
  [[nodiscard]] io::Stream* stream() const { return streams_.find(input_.stream); }
  [[nodiscard]] Cell variable_names() const { return input_.variable_names; }

 private:
  // The state of one `:- if`.
  enum class Branch : std::uint8_t { taken, awaited, finished };
  struct Input {
    Atom name;
    Origin origin;
    io::StreamId stream{-1};
    Cell variable_names = atom::nil;
    std::vector<Branch> branches;
  };
  struct Initialization {
    HeldTerm goal;
    Atom source;
    Origin origin;
  };
  struct Progress {
    bool has_clauses = false;
    bool warned_of_scattering = false;
    std::optional<ClauseId> no_rule_matches;  // the last clause of a predicate made of => rules
  };

  void mark_atoms(AtomTable& table) const override;
  template <typename Action>
  Outcome reporting_errors(Action action);
  void enter(Atom name);
  Outcome read_terms();
  Outcome load_next(io::Stream& stream);
  std::optional<Cell> read_term(io::Stream& stream);
  Outcome load_term(Cell term);
  void check_singletons();
  [[nodiscard]] bool is_skipping() const;
  Outcome conditional(Cell directive);
  Outcome compile_one(Module& module, Cell term, bool as_read);
  Outcome add_clause(Module& module, Cell clause, bool as_read);
  Outcome add_rule(Module& module, Cell rule, bool as_read);
  Predicate* predicate_for(Module& module, Cell head, bool as_read);
  Outcome directive(Module& module, Cell goal);
  Outcome run_goal(Module& module, Cell goal);
  Outcome declare_module(Cell name, Cell exports);
  Outcome include(Cell spec);
  Outcome set_encoding(Cell encoding);
  void leave();

  Machine& m_;
  Loader& loader_;
  io::Streams& streams_;
  io::TermIo& term_io_;
  SourceFile& file_;
  Consult* const outer_;
  Module* const outer_module_;
  const Loader::Style outer_style_;
  Module* module_ = nullptr;
  prolog::Syntax* syntax_ = nullptr;
  Input input_;
  Predicate* latest_ = nullptr;  // of the clause before
  bool expands_ = false;         // some hook has clauses
  bool finished_ = false;
  std::unordered_map<const Predicate*, Progress> seen_;
  std::vector<Initialization> initializations_;
  std::vector<Atom> including_;
};

}  // namespace entail
