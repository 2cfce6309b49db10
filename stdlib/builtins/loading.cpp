// Loading files and modules.

#include <array>
#include <utility>

#include "engine/term/formatted.hpp"
#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/builtins/choices.hpp"
#include "stdlib/loader/consult.hpp"
#include "stdlib/loader/expansion.hpp"
#include "stdlib/loader/flags.hpp"
#include "stdlib/loader/locate.hpp"
#include "stdlib/loader/messages.hpp"
#include "stdlib/loader/modules.hpp"

namespace entail {
namespace {

Loader& loader(Machine& m) { return m.service<Loader>(); }

Cell optional_argument(Args args, std::size_t index) {
  return index < args.size() ? args[index] : Cell::none();
}

//! consult(:Files) is det.
// Loads a file or a list of files, replacing what an earlier load of each defined. `[File]` is
// short for it, and the file `user` is standard input.
Outcome consult(Machine& m, Args args) { return loader(m).load(m.context(), args[0]); }

//! '[|]'(:File, :Files) is det.
// A list as a goal consults the files in it.
Outcome consult_list(Machine& m, Args args) {
  return loader(m).load(m.context(), m.make_cons(args[0], args[1]));
}

//! ensure_loaded(:Files) is det.
// Loads each file that has not been loaded.

//! use_module(:Files) is det.
//! use_module(:File, +Imports) is det.
//! autoload(:Files) is det.
//! autoload(:File, +Imports) is det.
// Loads a module once and imports its predicates and operators. Imports is a list of `Name/Arity`,
// `Name/Arity as Alias` and `op(P, T, Name)`, or `except(List)`.
Outcome use_module(Machine& m, Args args) {
  return loader(m).load(m.context(), args[0],
                        {LoadOptions::if_not_loaded, optional_argument(args, 1)});
}

//! reexport(:Files) is det.
//! reexport(:File, +Imports) is det.
// As use_module, and exports what it imports.
Outcome reexport(Machine& m, Args args) {
  return loader(m).load(m.context(), args[0],
                        {LoadOptions::if_not_loaded, optional_argument(args, 1), true});
}

// The argument of the first Name(Value) in a list, or none.
Cell option_value(Machine& m, Cell options, std::string_view name) {
  for (const Cell option : ListItems(options)) {
    if (option.is(m.intern(name), 1)) return option.argument(0);
  }
  return Cell::none();
}

//! load_files(:Files) is det.
//! load_files(:Files, +Options) is det.
// The general form of consult/1. Options: `if(true | changed | not_loaded | exists)`,
// `imports(List)`, `reexport(Bool)`, `module(Module)`, and `stream(Stream)`, which reads from the
// stream and takes Files as its name. The readers of other file types see the options too.
Outcome load_files(Machine& m, Args args) {
  const Cell terms = args.size() > 1 ? args[1] : atom::nil;
  if (!need_list(m, terms)) return raised;
  LoadOptions options{.imports = option_value(m, terms, "imports"),
                      .reexport = option_value(m, terms, "reexport") == atom::true_,
                      .terms = terms};
  const Cell condition = option_value(m, terms, "if");
  if (condition == m.make_atom("changed")) options.when = LoadOptions::if_changed;
  if (condition == m.make_atom("not_loaded")) options.when = LoadOptions::if_not_loaded;
  const Cell named = option_value(m, terms, "module");
  if (!named.is_none() && !need_atom(m, named)) return raised;
  Cell files = args[0];
  Module* into =
      m.strip_module(files, named.is_none() ? m.context() : m.database().module(named.atom()));
  if (into == nullptr) return raised;

  if (const Cell source = option_value(m, terms, "stream"); !source.is_none()) {
    io::Stream* stream = io::need_input(m, source);
    const std::optional<Atom> name = stream == nullptr ? std::nullopt : need_atom(m, files);
    return name ? loader(m).load_stream(*into, *name, *stream, options) : raised;
  }
  if (condition == m.make_atom("exists")) {
    if (library_of(m, files) == nullptr && !locate_source(m, files)) return true;
    options.when = LoadOptions::if_changed;
  }
  return loader(m).load(*into, files, options);
}

//! exists_source(+Spec) is semidet.
//! exists_source(+Spec, -Name) is semidet.
// True if consult/1 would find Spec. Name is what source_file/1 would call it.
Outcome exists_source(Machine& m, Args args) {
  std::optional<std::string> name;
  if (const Library* library = library_of(m, args[0])) {
    name = formatted("library({})", library->name);
  } else {
    name = locate_source(m, args[0]);
  }
  return name && (args.size() == 1 || m.unify(args[1], m.make_atom(*name)));
}

//! unload_file(+File) is det.
// Removes the clauses that File defined.
Outcome unload_file(Machine& m, Args args) {
  SourceFile* file = args[0].is_atom() ? loader(m).find_file(args[0].atom()) : nullptr;
  if (file == nullptr) {
    const std::optional<std::string> path = locate_source(m, args[0]);
    if (!path) return raised;
    file = loader(m).find_file(m.intern(*path));
  }
  if (file == nullptr || file->library != nullptr || file->loading) return true;
  loader(m).unload(*file);
  return loader(m).forget_tables();
}

//! make is det.
// Loads again every file that has changed since it was loaded.
Outcome make(Machine& m, Args) { return loader(m).make(); }

Cell qualified(Machine& m, Cell goal) {
  return m.make_compound(atom::colon, {m.context().name, goal});
}

//! initialization(:Goal) is det.
//! initialization(:Goal, +When) is det.
// Runs Goal once the current file has loaded. When is `after_load`, `now`, or `main`, which runs
// Goal in place of the toplevel and then halts: with status 1 if it fails, 2 on an error.
Outcome initialization(Machine& m, Args args) {
  if (!args[0].is_callable()) return expected(m, "callable", args[0]);
  const Atom after_load = m.intern("after_load");
  const std::optional<Atom> when = args.size() > 1 ? need_atom(m, args[1]) : after_load;
  if (!when) return raised;
  Consult* load = loader(m).current();
  if (m.text(*when) == "main") {
    loader(m).main_goal = StoredTerm(m, qualified(m, args[0]));
  } else if (m.text(*when) == "now" || load == nullptr) {
    return m.call(m.make_compound(atom::once, {args[0]}));
  } else {
    load->add_initialization(qualified(m, args[0]));
  }
  return true;
}

//! at_halt(:Goal) is det.
// Runs Goal when the entail program ends.
Outcome at_halt(Machine& m, Args args) {
  if (!args[0].is_callable()) return expected(m, "callable", args[0]);
  loader(m).exit_goals.emplace_back(m, qualified(m, args[0]));
  return true;
}

Outcome run_exit_goals(Machine& m, Args) {
  std::deque<HeldTerm>& goals = loader(m).exit_goals;
  while (!goals.empty()) {
    const Cell goal = goals.front().load(m);
    goals.pop_front();
    if (!m.solve_once(m.database().user(), goal).was_raised()) continue;
    if (is_unwinding(m.ball) || m.service<Messages>().report_ball(m.ball).was_raised()) {
      return raised;
    }
  }
  return true;
}

//! compile_aux_clauses(+Clauses) is det.
// Adds clauses to the file being loaded.
Outcome compile_aux_clauses(Machine& m, Args args) {
  Consult* load = loader(m).current();
  if (load == nullptr) {
    return permission_error(m, "compile", "clauses", args[0], "no file is being loaded");
  }
  Module& context = m.context();
  return load->compile(context.parent == &m.database().system() ? load->module() : context,
                       args[0]);
}

//! expand_term(+Term, -Expanded) is det.
// Applies term_expansion/2, translates grammar rules, and applies goal_expansion/2, as loading
// does.
Outcome expand(Machine& m, Args args) {
  const std::optional<Cell> expanded = expand_term(m, *io::term_io(m).source_module, args[0]);
  return expanded ? Outcome(m.unify(args[1], *expanded)) : raised;
}

//! prolog_load_context(?Key, ?Value) is nondet.
// Describes the load in progress. Key is `module`, `source`, `file` (which differs inside an
// included file), `directory`, `stream`, `variable_names` or `dialect`.
Outcome prolog_load_context(Machine& m, Args args) {
  ListBuilder facts(m);
  const auto add = [&](std::string_view key, Cell value) {
    facts.add(m.make_cons(m.make_atom(key), value));
  };
  add("module", io::term_io(m).source_module->name);
  if (const Consult* load = loader(m).current()) {
    add("source", load->file().name);
    add("file", load->source_name());
    add("directory", m.make_atom(directory_of(m.text(load->source_name()))));
    if (load->stream() != nullptr) add("stream", io::stream_term(m, *load->stream()));
    add("variable_names", load->variable_names());
    add("dialect", m.make_atom("entail"));
  }
  return unify_with_each(m, m.make_cons(args[0], args[1]), facts.finish());
}

//! source_location(-File, -Line) is semidet.
// Where the term being loaded starts.
Outcome source_location(Machine& m, Args args) {
  const Consult* load = loader(m).current();
  return load != nullptr && m.unify(args[0], load->source_name()) &&
         m.unify(args[1], Cell::small(load->origin().line));
}

//! source_file(?File) is nondet.
// File is the absolute name of a file that has been loaded.
Outcome source_file(Machine& m, Args args) {
  ListBuilder names(m);
  for (const SourceFile& file : loader(m).files()) {
    if (file.loaded && file.library == nullptr) names.add(file.name);
  }
  return unify_with_each(m, args[0], names.finish());
}

//! style_check(+Change) is semidet.
// `+Check` and `-Check` switch a warning on and off until the end of the file, and `?(Check)` asks.
// Check is `singleton` or `discontiguous`; others are accepted and ignored.
Outcome style_check(Machine& m, Args args) {
  const Cell change = args[0];
  if (change == atom::nil) return true;
  if (change.is_cons()) {
    return m.call(m.make_compound(atom::comma, {m.make_compound("style_check", {change.head()}),
                                                m.make_compound("style_check", {change.tail()})}));
  }
  if (!change.is(atom::plus, 1) && !change.is(atom::minus, 1) && !change.is(atom::question, 1)) {
    return expected(m, "style_check", change);
  }
  const std::optional<Atom> name = need_atom(m, change.argument(0));
  if (!name) return raised;
  bool ignored = false;
  Loader::Style& style = loader(m).style;
  bool& check = m.text(*name) == "singleton"       ? style.singleton
                : m.text(*name) == "discontiguous" ? style.discontiguous
                                                   : ignored;
  if (change.is(atom::question, 1)) return check;
  check = change.is(atom::plus, 1);
  return true;
}

//! export(:Indicator) is det.
// Adds a predicate to the exports of the module.
Outcome export_predicate(Machine& m, Args args) {
  Cell item = args[0];
  Module* module = m.strip_module(item);
  return module == nullptr ? raised : m.service<Modules>().add_export(*module, item);
}

//! import(+Indicator) is det.
// Imports `Module:Name/Arity`.
Outcome import_predicate(Machine& m, Args args) {
  Module& into = m.context();
  Cell item = args[0];
  Module* from = m.strip_module(item);
  const std::optional<Functor> functor = from == nullptr ? std::nullopt : need_indicator(m, item);
  if (!functor) return raised;
  return m.service<Modules>().import_predicate(*from, *functor, into, functor->name());
}

// '$load_into'(+Module) and '$load_into'(+Module, +Parent) send the rest of the file to Module.
Outcome load_into(Machine& m, Args args) {
  Consult* load = loader(m).current();
  if (load == nullptr) {
    return permission_error(m, "load_into", "module", args[0], "no file is being loaded");
  }
  if (!need_atom(m, args.front()) || !need_atom(m, args.back())) return raised;
  Database& database = m.database();
  const bool is_new = database.find_module(args[0].atom()) == nullptr;
  Module& module = database.module(args[0].atom());
  if (is_new && args.front() != args.back()) {
    module.parent = &database.module(args[1].atom());
    io::TermIo& term_io = io::term_io(m);
    term_io.syntax(module).double_quotes = term_io.syntax(*module.parent).double_quotes;
  }
  load->set_module(module);
  return true;
}

Outcome unknown_predicate(Machine& m, Module& module, Functor functor) {
  Database& database = m.database();
  const Flags::Unknown policy = m.service<Flags>().unknown;
  if (policy == Flags::Unknown::fail) return false;
  const Cell name = database.make_indicator(database.predicate(module, functor));
  const Raised error = existence_error(m, "procedure", name);
  if (policy == Flags::Unknown::error) return error;
  m.service<Messages>().warn(describe_standard_ball(m, m.ball).message);
  return false;
}

struct Hook {
  std::string_view module;
  std::string_view name;
  std::uint32_t arity;
};

//! term_expansion(+Term, -Terms) is semidet.
//! term_expansion(+Term, ?Position, -Terms, -NewPosition) is semidet.
// A hook: replaces each term that is loaded with a term or a list of terms. Position is unbound.

//! goal_expansion(+Goal, -Expanded) is semidet.
//! goal_expansion(+Goal, ?Position, -Expanded, -NewPosition) is semidet.
// A hook: replaces each goal of the clauses that are loaded, until nothing changes.

//! file_search_path(?Alias, ?Directory) is nondet.
// A hook: lets programs write `Alias(Name)` for a file in Directory.

//! library_directory(?Directory) is nondet.
// A hook: a place for `library(Name)`, tried after the libraries of entail.
constexpr std::array<Hook, 14> hooks{{
    {"system", "term_expansion", 2},
    {"system", "term_expansion", 4},
    {"system", "goal_expansion", 2},
    {"system", "goal_expansion", 4},
    {"user", "term_expansion", 2},
    {"user", "term_expansion", 4},
    {"user", "goal_expansion", 2},
    {"user", "goal_expansion", 4},
    {"user", "file_search_path", 2},
    {"user", "library_directory", 1},
    {"user", "message_hook", 3},
    {"user", "portray", 1},
    {"prolog", "message", 3},
    {"prolog", "error_message", 3},
}};

constexpr auto rows = std::to_array<BuiltinRow>({
    {"consult", 1, consult},
    {"[|]", 2, consult_list},
    {"ensure_loaded", 1, use_module},
    {"use_module", 1, use_module},
    {"use_module", 2, use_module},
    {"autoload", 1, use_module},
    {"autoload", 2, use_module},
    {"reexport", 1, reexport},
    {"reexport", 2, reexport},
    {"load_files", 1, load_files},
    {"load_files", 2, load_files},
    {"exists_source", 1, exists_source},
    {"exists_source", 2, exists_source},
    {"unload_file", 1, unload_file, Trait::host},
    {"make", 0, make, Trait::host},
    {"initialization", 1, initialization},
    {"initialization", 2, initialization},
    {"at_halt", 1, at_halt},
    {"$run_exit_goals", 0, run_exit_goals},
    {"compile_aux_clauses", 1, compile_aux_clauses},
    {"expand_term", 2, expand},
    {"prolog_load_context", 2, prolog_load_context},
    {"source_location", 2, source_location},
    {"source_file", 1, source_file},
    {"style_check", 1, style_check},
    {"export", 1, export_predicate},
    {"$load_into", 1, load_into},
    {"$load_into", 2, load_into},
    {"import", 1, import_predicate},
});

}  // namespace

void install_loading(Machine& m) {
  Database& database = m.database();
  database.define(rows);
  for (const Hook& hook : hooks) {
    Predicate& predicate = database.predicate(database.module(m.intern(hook.module)),
                                              {m.intern(hook.name), hook.arity});
    predicate.defined = predicate.dynamic = predicate.multifile = predicate.library = true;
    database.changed(predicate);
  }
  m.hooks.autoload = [&m](Module&, Functor functor) { return loader(m).autoload(functor); };
  m.hooks.unknown = [&m](Module& module, Functor functor) {
    return unknown_predicate(m, module, functor);
  };
}

}  // namespace entail
