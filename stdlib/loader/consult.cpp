#include "stdlib/loader/consult.hpp"

#include <algorithm>
#include <utility>

#include "engine/term/formatted.hpp"
#include "engine/term/list.hpp"
#include "parser/source/lines.hpp"
#include "stdlib/loader/expansion.hpp"
#include "stdlib/loader/grammar.hpp"
#include "stdlib/loader/locate.hpp"
#include "stdlib/loader/messages.hpp"
#include "stdlib/loader/modules.hpp"
#include "stdlib/loader/rules.hpp"

namespace entail {
namespace {

constexpr std::size_t terms_between_interrupt_checks = 1024;

bool is_directive(Cell term) { return term.is(atom::neck, 1) || term.is(atom::query, 1); }

bool is_named(const Machine& m, Cell term, std::string_view name, std::uint32_t arity) {
  return term.is_callable() && term.functor().arity() == arity &&
         m.text(term.functor().name()) == name;
}

void skip_interpreter_line(io::Stream& stream) {
  if (stream.peek_byte() != '#' || !stream.available().starts_with("#!")) return;
  for (int byte = 0; byte != io::end_of_input && !ends_line(static_cast<char>(byte));) {
    byte = stream.get_byte();
  }
}

}  // namespace

Raised nested_too_deeply(Machine& m) {
  return resource_error(
      m, "load_depth",
      formatted("files load or include one another more than {} deep", max_load_depth));
}

Consult::Consult(Machine& machine, Loader& loader, SourceFile& file, Module& module)
    : AtomHolder(machine.atoms()),
      m_(machine),
      loader_(loader),
      streams_(io::streams(machine)),
      term_io_(io::term_io(machine)),
      file_(file),
      outer_(loader.current_),
      outer_module_(term_io_.source_module),
      outer_style_(loader.style),
      input_{.name = file.name} {
  set_module(module);
  loader.current_ = this;
  ++loader.depth_;
  file.loaded = file.loading = true;
}

Consult::~Consult() {
  if (!finished_) {
    file_.loaded = false;
    leave();
  }
  loader_.current_ = outer_;
  --loader_.depth_;
}

void Consult::leave() {
  file_.loading = false;
  term_io_.source_module = outer_module_;
  loader_.style = outer_style_;
  loader_.current_ = outer_;
}

void Consult::finish() {
  finished_ = true;
  leave();
}

void Consult::mark_atoms(AtomTable& table) const {
  for (const Initialization& pending : initializations_) table.mark(pending.goal.view().cells);
}

void Consult::set_module(Module& module) {
  term_io_.source_module = module_ = &module;
  syntax_ = &term_io_.syntax(module);
  expands_ = has_expansion_hooks(m_, module);
}

// Runs `action` and frees its terms. An error is reported, unless it must end the load.
template <typename Action>
Outcome Consult::reporting_errors(Action action) {
  StoredTerm ball;
  {
    const Scope scope(m_);
    const Outcome outcome = action();
    if (!outcome.was_raised()) return outcome;
    // A library can raise only when a limit strikes. It is loaded afresh on its next use.
    if (file_.library == nullptr && !is_unwinding(m_.ball)) {
      if (!m_.service<Messages>().report_ball(m_.ball).was_raised()) return true;
    }
    ball = StoredTerm(m_, m_.ball);
  }
  return throw_ball(m_, ball.load(m_));
}

void Consult::enter(Atom name) {
  input_ = {.name = m_.atoms().keep(name), .origin = {m_.database().file_number(name)}};
  if (!std::ranges::contains(file_.numbers, input_.origin.file)) {
    file_.numbers.push_back(input_.origin.file);
  }
}

Outcome Consult::call_reader(Cell goal) {
  enter(file_.name);
  file_.stamps.push_back(FileStamp::of(std::string(m_.text(file_.name))));
  return reporting_errors([&] { return m_.solve_once(*module_, goal); });
}

Outcome Consult::read_file(const std::string& path) {
  const Atom name = m_.intern(path);
  io::Stream* stream = io::open_file(m_, path, name, io::Mode::read);
  if (stream == nullptr) return raised;
  const StreamCloser closer(m_, *stream);
  file_.stamps.push_back(FileStamp::of(path));
  stream->peek_byte();
  if (stream->available().substr(0, 64).contains('\0')) {
    return permission_error(m_, "load", "source_sink", name,
                            "it is binary or UTF-16, not UTF-8 text");
  }
  return read(*stream, name);
}

Outcome Consult::read(io::Stream& stream, Atom name) {
  Input outer = std::move(input_);
  enter(name);
  input_.stream = stream.id;
  if (stream.position().characters == 0) skip_interpreter_line(stream);
  const Outcome outcome = read_terms();
  if (!outcome.was_raised() && !input_.branches.empty()) {
    m_.service<Messages>().error("the file ends before the `:- endif` of an `:- if`");
  }
  input_ = std::move(outer);
  return outcome;
}

Outcome Consult::read_terms() {
  for (std::size_t count = 1;; ++count) {
    io::Stream* source = stream();
    if (source == nullptr) return true;
    const Outcome more = reporting_errors([&] { return load_next(*source); });
    if (!more.succeeded()) return more.was_raised() ? more : Outcome(true);
    if (count % terms_between_interrupt_checks == 0 && m_.interrupted()) return raised;
  }
}

// A library means the same whatever mode the program runs in.
std::optional<Cell> Consult::read_term(io::Stream& stream) {
  const bool as_program = file_.library == nullptr;
  const bool iso = std::exchange(m_.iso, m_.iso && as_program);
  const bool converts =
      std::exchange(term_io_.converts_characters, term_io_.converts_characters && as_program);
  io::Position start;
  const std::optional<Cell> term = io::read_term(m_, stream, *syntax_, &start);
  m_.iso = iso;
  term_io_.converts_characters = converts;
  input_.origin.line = static_cast<std::uint32_t>(start.line);
  input_.variable_names = atom::nil;
  return term;
}

// Fails at the end.
Outcome Consult::load_next(io::Stream& stream) {
  const std::optional<Cell> term = read_term(stream);
  if (!term) {
    if (io::diagnose_syntax_error(m_, m_.ball)) return is_skipping() ? Outcome(true) : raised;
    input_.stream = io::StreamId{-1};  // reading on would only repeat the error
    return raised;
  }
  if (*term == atom::end_of_file) {
    input_.stream = io::StreamId{-1};
    if (!expands_ || input_.name != file_.name) return false;
  }
  if (load_term(deref(*term)).was_raised()) return raised;
  return true;
}

Outcome Consult::load_term(Cell term) {
  if (term.is(atom::neck, 1)) {
    const Outcome handled = conditional(term.argument(0));
    if (handled.kind() != Outcome::fail) return handled;
  }
  if (is_skipping()) return true;
  if (!term_io_.reader.variables().empty()) {
    check_singletons();
    if (expands_ || is_directive(term)) input_.variable_names = io::variable_names(m_);
  }
  if (!expands_) return compile_one(*module_, term, true);

  const std::optional<Cell> expanded = expand_term(m_, *module_, term);
  if (!expanded) return raised;
  if (!expanded->is_cons() && *expanded != atom::nil) return compile_one(*module_, *expanded, true);
  for (const Cell item : ListItems(*expanded)) {
    if (compile_one(*module_, item, true).was_raised()) return raised;
  }
  return true;
}

void Consult::check_singletons() {
  if (!loader_.style.singleton) return;
  std::string names;
  std::size_t count = 0;
  for (const prolog::NamedVariable& variable : term_io_.reader.variables()) {
    if (variable.occurrences > 1 || variable.name.starts_with('_')) continue;
    names.append(count++ == 0 ? "" : ", ").append(variable.name);
  }
  if (count == 0) return;
  m_.service<Messages>().warn(
      count == 1 ? formatted("singleton variable {0}; write _{0} if that is meant", names)
                 : formatted("singleton variables {}", names));
}

bool Consult::is_skipping() const {
  return !input_.branches.empty() && input_.branches.back() != Branch::taken;
}

// Fails unless the directive is if/1, elif/1, else or endif.
Outcome Consult::conditional(Cell directive) {
  const auto is = [&](std::string_view name, std::uint32_t arity) {
    return is_named(m_, directive, name, arity);
  };
  std::vector<Branch>& branches = input_.branches;
  if (is("if", 1)) {
    branches.push_back(is_skipping() ? Branch::finished : Branch::awaited);
  } else if (!is("elif", 1) && !is("else", 0) && !is("endif", 0)) {
    return false;
  } else if (branches.empty()) {
    m_.service<Messages>().error(
        formatted("`:- {}` without `:- if`", m_.text(directive.functor().name())));
    return true;
  }
  if (is("endif", 0)) {
    branches.pop_back();
  } else if (branches.back() != Branch::awaited) {
    branches.back() = Branch::finished;
  } else {
    const Outcome holds =
        directive.is_atom() ? Outcome(true) : m_.solve_once(*module_, directive.argument(0));
    if (holds.was_raised()) return raised;
    if (holds.succeeded()) branches.back() = Branch::taken;
  }
  return true;
}

Outcome Consult::compile(Module& module, Cell term) {
  if (!term.is_cons() && term != atom::nil) return compile_one(module, term, false);
  if (!need_list(m_, term)) return raised;
  for (const Cell item : ListItems(term)) {
    if (compile_one(module, item, false).was_raised()) return raised;
  }
  return true;
}

// Clauses that a program generates do not count as coming between those that are `as_read`.
Outcome Consult::compile_one(Module& context, Cell term, bool as_read) {
  Module* module = term.is(atom::colon, 2) ? m_.strip_module(term, context) : &context;
  if (module == nullptr) return raised;
  if (term == atom::end_of_file) return true;
  if (is_directive(term)) return directive(*module, term.argument(0));
  if (term.is(atom::rule_arrow, 2)) return add_rule(*module, term, as_read);
  if (term.is(atom::grammar_arrow, 2)) {
    const std::optional<Cell> clause = translate_grammar_rule(m_, term);
    if (!clause) return raised;
    term = *clause;
  }
  return add_clause(*module, term, as_read);
}

Predicate* Consult::predicate_for(Module& module, Cell head, bool as_read) {
  if (!head.is_callable()) {
    expected(m_, "callable", head);
    return nullptr;
  }
  const Functor functor = head.functor();
  if (latest_ != nullptr && latest_->functor == functor && &latest_->module == &module) {
    return latest_;
  }
  Predicate* predicate = loader_.claim(module, functor);
  if (predicate == nullptr || predicate == latest_) return predicate;
  Progress& progress = seen_[predicate];
  const bool may_scatter =
      predicate->discontiguous || predicate->multifile || !loader_.style.discontiguous || !as_read;
  if (std::exchange(progress.has_clauses, true) && !may_scatter &&
      !std::exchange(progress.warned_of_scattering, true)) {
    m_.service<Messages>().warn(
        formatted("the clauses of {0} are not together; write `:- discontiguous {0}.` if that "
                  "is meant",
                  indicator_text(m_, *predicate)));
  }
  if (as_read) latest_ = predicate;
  return predicate;
}

Outcome Consult::add_clause(Module& context, Cell clause, bool as_read) {
  const bool is_rule = clause.is(atom::neck, 2);
  Cell head = is_rule ? clause.argument(0) : clause;
  Cell body = is_rule ? clause.argument(1) : atom::true_;
  Module* module = head.is(atom::colon, 2) ? m_.strip_module(head, context) : &context;
  if (module == nullptr) return raised;
  const Predicate* before = latest_;
  Predicate* predicate = predicate_for(*module, head, as_read);
  if (predicate == nullptr) return raised;
  if (&predicate->module != &context && body != atom::true_) {
    body = m_.make_compound(atom::colon, {context.name, body});
  }
  if (!m_.database().add(*predicate, head, body, input_.origin)) return raised;
  if (predicate != before && is_expansion_hook(m_, predicate->functor)) set_module(*module_);
  return true;
}

// The clause that raises the error for a call that no rule matches is kept last.
Outcome Consult::add_rule(Module& context, Cell rule, bool as_read) {
  const std::optional<Cell> clause = translate_rule(m_, rule);
  if (!clause) return raised;
  Cell head = clause->argument(0);
  Module* module = m_.strip_module(head, context);
  Predicate* predicate = module == nullptr ? nullptr : predicate_for(*module, head, as_read);
  if (predicate == nullptr || add_clause(context, *clause, as_read).was_raised()) return raised;

  std::optional<ClauseId>& last = seen_[predicate].no_rule_matches;
  if (last) m_.database().erase(*predicate, *last);
  const Cell call = m_.make_general(predicate->functor);
  last = m_.database().add(*predicate, call, m_.make_compound("$no_matching_rule", {call}),
                           input_.origin);
  return last ? Outcome(true) : raised;
}

Outcome Consult::directive(Module& module, Cell goal) {
  if (is_named(m_, goal, "module", 2)) return declare_module(goal.argument(0), goal.argument(1));
  if (is_named(m_, goal, "include", 1)) return include(goal.argument(0));
  if (is_named(m_, goal, "encoding", 1)) return set_encoding(goal.argument(0));
  const Outcome outcome = run_goal(module, goal);
  set_module(*module_);  // it may have brought hooks
  return outcome;
}

Outcome Consult::run_goal(Module& module, Cell goal) {
  const Outcome outcome = m_.solve_once(module, goal);
  if (outcome.kind() != Outcome::fail) return outcome;
  m_.service<Messages>().warn(formatted("the goal {} failed", brief_text(m_, goal)));
  return true;
}

Outcome Consult::declare_module(Cell name, Cell exports) {
  const std::optional<Atom> atom = need_atom(m_, name);
  if (!atom || !need_list(m_, exports)) return raised;
  auto& modules = m_.service<Modules>();
  Module* module = modules.declare(*atom, file_);
  if (module == nullptr) return raised;
  set_module(*module);
  if (file_.library != nullptr && m_.iso) {
    syntax_->operators.define_standard(m_.atoms(), false);
    syntax_->double_quotes = prolog::TextType::string;
    syntax_->back_quotes = prolog::TextType::codes;
  }
  for (const Cell item : ListItems(exports)) {
    if (modules.add_export(*module, item).was_raised()) return raised;
  }
  return true;
}

Outcome Consult::include(Cell spec) {
  const std::optional<std::string> path = locate_source(m_, spec);
  if (!path) return raised;
  if (loader_.depth_ >= max_load_depth) return nested_too_deeply(m_);
  const Atom name = m_.atoms().keep(*path);
  if (name == file_.name || std::ranges::contains(including_, name)) {
    return permission_error(m_, "include", "source_sink", spec, "it would include itself");
  }
  including_.push_back(name);
  ++loader_.depth_;
  const Outcome outcome = read_file(*path);
  --loader_.depth_;
  including_.pop_back();
  return outcome;
}

Outcome Consult::set_encoding(Cell encoding) {
  const io::Stream* source = stream();
  if (source == nullptr) return true;
  const Cell property = m_.make_compound("encoding", {encoding});
  return m_.solve_once(m_.database().system(),
                       m_.make_compound("set_stream", {io::stream_term(m_, *source), property}));
}

void Consult::add_initialization(Cell goal) {
  initializations_.push_back({HeldTerm(m_, goal), input_.name, input_.origin});
}

Outcome Consult::initialize() {
  auto& messages = m_.service<Messages>();
  for (const Initialization& pending : initializations_) {
    const Messages::Place place(messages, pending.source, pending.origin.line);
    const auto run = [&] {
      Cell goal = pending.goal.load(m_);
      Module* module = m_.strip_module(goal, *module_);
      return module == nullptr ? raised : run_goal(*module, goal);
    };
    if (reporting_errors(run).was_raised()) return raised;
  }
  return true;
}

}  // namespace entail
