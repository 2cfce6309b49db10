// Puts error terms into words.

#include <algorithm>
#include <array>
#include <vector>

#include "engine/term/formatted.hpp"
#include "engine/term/inspect.hpp"
#include "engine/term/list.hpp"
#include "entail/spelling.hpp"
#include "stdlib/io/term_io.hpp"
#include "stdlib/io/text.hpp"
#include "stdlib/loader/embedded.hpp"
#include "stdlib/loader/locate.hpp"
#include "stdlib/loader/messages.hpp"

namespace entail {
namespace {

constexpr std::size_t brief_depth = 12;
constexpr std::size_t brief_bytes = 400;

struct Wording {
  std::string_view name;
  std::string_view words;
};

constexpr std::array<Wording, 21> wordings{{
    {"bool", "true or false"},
    {"boolean", "true or false"},
    {"callable", "a goal"},
    {"atomic", "an atomic term"},
    {"compound", "a compound term"},
    {"text", "text"},
    {"chars", "a list of characters"},
    {"codes", "a list of character codes"},
    {"not_less_than_zero", "an integer that is not negative"},
    {"nonneg", "an integer that is not negative"},
    {"predicate_indicator", "Name/Arity"},
    {"pair", "a Key-Value pair"},
    {"var", "an unbound variable"},
    {"source_sink", "a file name"},
    {"stream_or_alias", "a stream or an alias"},
    {"prolog_flag", "the name of a flag"},
    {"zero_divisor", "division by zero"},
    {"undefined", "the result is undefined"},
    {"float_overflow", "the result is too large for a float"},
    {"underflow", "the result is too small for a float"},
    {"int_overflow", "the result is too large for an integer"},
}};

bool is_private(std::string_view name) { return name.starts_with('$'); }

// "; did you mean ...?" for a predicate that `module` lacks.
std::string suggest_predicate(Machine& m, Module& module, Functor unknown) {
  struct Known {
    std::string_view name;
    std::uint32_t arity;
  };
  std::vector<Known> known;
  for (const Module* next = &module; next != nullptr; next = next->parent) {
    for (const Predicate* predicate : next->predicates) {
      if (!predicate->defined && predicate->imported == nullptr) continue;
      known.push_back({m.text(predicate->functor.name()), predicate->functor.arity()});
    }
  }
  for (const LibraryExport& entry : autoload_index()) known.push_back({entry.name, entry.arity});

  std::string_view name = m.text(unknown.name());
  if (!std::ranges::contains(known, name, &Known::name)) {
    std::vector<std::string_view> names;
    for (const bool same_arity : {true, false}) {
      for (const Known& candidate : known) {
        if ((candidate.arity == unknown.arity()) != same_arity) continue;
        if (!is_private(candidate.name)) names.push_back(candidate.name);
      }
    }
    const std::optional<std::string_view> closest = closest_spelling(name, names);
    if (!closest) return "";
    name = *closest;
  }
  std::vector<std::uint32_t> arities;
  for (const Known& candidate : known) {
    if (candidate.name == name) arities.push_back(candidate.arity);
  }
  if (std::ranges::contains(arities, unknown.arity())) {
    if (name == m.text(unknown.name())) return "";
    arities = {unknown.arity()};
  }
  std::ranges::sort(arities);
  arities.erase(std::unique(arities.begin(), arities.end()), arities.end());
  std::string text;
  for (const std::uint32_t arity : arities) {
    text += text.empty() ? "; did you mean " : arity == arities.back() ? " or " : ", ";
    text += brief_text(m, m.make_indicator({m.intern(name), arity}));
  }
  return text + "?";
}

// Names the module of a program that has the predicate, if there is one.
std::string suggest_module(Machine& m, Functor unknown) {
  Database& database = m.database();
  for (const Module* module : database.modules()) {
    const Predicate* hidden = database.find(*module, unknown);
    if (hidden == nullptr || !hidden->defined || hidden->library) continue;
    return formatted("; module {} has one, but it is not imported here", m.text(module->name));
  }
  return "";
}

class ErrorText {
 public:
  ErrorText(Machine& m, Cell formal, Cell context) : m_(m), formal_(formal) {
    if (context.is(atom::context, 2)) {
      culprit_ = context.argument(0);
      if (culprit_.is(atom::colon, 2) && culprit_.argument(0) == atom::system) {
        culprit_ = culprit_.argument(1);
      }
      context = context.argument(1);
      if (context.is_compound()) note_ = brief_text(m, context);
    }
    if (context.is_atom() || context.is_string()) io::append_atomic(m, note_, context);
  }

  std::string sentence() {
    if (is("existence_error", 2) && kind() == "procedure") return unknown_predicate();
    if (is("resource_error", 1) && kind() == "stack_overflow") return stack_overflow();
    std::string text = cause();
    if (text.empty()) {
      text = note_.empty() ? "unknown error term " + brief_text(m_, formal_) : note_;
    } else if (!note_.empty()) {
      text += formatted(" ({})", note_);
    }
    const bool names_culprit = !culprit_.is_none() && !culprit_.is_variable() &&
                               !brief_text(m_, culprit_).starts_with("'$");
    return names_culprit ? formatted("{}: {}", indicator(culprit_), text) : text;
  }

 private:
  [[nodiscard]] bool is(std::string_view name, std::uint32_t arity) const {
    return formal_.is_callable() && formal_.functor() == Functor(m_.intern(name), arity);
  }
  [[nodiscard]] std::string_view kind(std::size_t index = 0) const {
    return formal_.argument(index).is_atom() ? m_.text(formal_.argument(index).atom()) : "";
  }
  std::string shown(std::size_t index) { return brief_text(m_, formal_.argument(index)); }

  std::string indicator(Cell term) {
    if (!term.is(atom::slash, 2) || !term.argument(0).is_atom()) return brief_text(m_, term);
    const std::string name = brief_text(m_, term.argument(0));
    if (name[0] < 'a' || name[0] > 'z') return brief_text(m_, term);
    return name + "/" + brief_text(m_, term.argument(1));  // a word needs no brackets
  }

  // An argument such as static_procedure, with spaces.
  std::string words(std::size_t index) {
    std::string text(kind(index));
    std::ranges::replace(text, '_', ' ');
    return text.empty() ? shown(index) : text;
  }

  std::string expectation() {
    const auto* wording = std::ranges::find(wordings, kind(), &Wording::name);
    if (wording != wordings.end()) return std::string(wording->words);
    const std::string text = words(0);
    if (kind().empty() || is("evaluation_error", 1)) return text;
    return (std::string_view("aeio").contains(text[0]) ? "an " : "a ") + text;
  }

  std::string unknown_predicate() {
    Cell name = formal_.argument(1);
    Module* module = &m_.database().user();
    if (name.is(atom::colon, 2) && name.argument(0).is_atom()) {
      module = &m_.database().module(name.argument(0).atom());
      name = name.argument(1);
    }
    std::string text = "unknown predicate " + shown(1);
    if (!name.is(atom::slash, 2) || !name.argument(0).is_atom() || !name.argument(1).is_small()) {
      return text;
    }
    const Functor functor(name.argument(0).atom(),
                          static_cast<std::size_t>(name.argument(1).small_value()) & max_arity);
    if (functor == Functor(atom::neck, 2) || functor == Functor(atom::neck, 1) ||
        functor == Functor(atom::grammar_arrow, 2)) {
      return text + "; rules and directives belong in a file, or type [user]. to enter some";
    }
    const std::string hidden = suggest_module(m_, functor);
    const std::string_view word = functor.arity() == 0 ? m_.text(functor.name()) : "";
    if (hidden.empty() && (word == "exit" || word == "quit")) return text + "; halt/0 leaves";
    return text + (hidden.empty() ? suggest_predicate(m_, *module, functor) : hidden);
  }

  std::string stack_overflow() {
    const bool is_named = !culprit_.is_none() && !culprit_.is_variable();
    const std::string name = is_named ? brief_text(m_, culprit_) : "";
    const std::size_t kilobytes = m_.stack_limit() >> 10;
    const std::string limit =
        kilobytes < 1024 ? formatted("{} KB", kilobytes) : formatted("{} MB", kilobytes >> 10);
    const std::string text =
        formatted("stack overflow{}{}: the limit is {}", is_named ? " in " : "", name, limit);
    if (note_ == "left_recursion") {
      return formatted("{0}; {1} is left-recursive, so try `:- table {1}.`", text, name);
    }
    if (note_ == "unevaluated_argument") {
      return text + "; an argument such as N - 1 is not evaluated, so write M is N - 1 first";
    }
    return text + "; look for recursion that never ends, or raise --stack-limit";
  }

  std::string missing_source() {
    const Cell spec = formal_.argument(1);
    if (!spec.is(m_.intern("library"), 1)) return formatted("there is no file {}", shown(1));
    std::vector<std::string_view> names;
    for (const Library& library : embedded_libraries()) names.push_back(library.name);
    return formatted("entail has no {}{}", shown(1),
                     did_you_mean(brief_text(m_, spec.argument(0)), names));
  }

  std::string permission() {
    if (kind(0) == "modify" && kind(1) == "static_procedure") {
      const Cell name = formal_.argument(2);
      const bool is_plain =
          name.is(atom::slash, 2) && name.argument(0).is_atom() && name.argument(1).is_small();
      if (is_plain && name.argument(0) == atom::comma) {
        return "a clause cannot be a conjunction; is a full stop typed for a comma, or :- missing?";
      }
      const auto is_named = [&](const Predicate* own) {
        return (own->builtin != nullptr || own->locked) &&
               own->functor.name() == name.argument(0).atom() &&
               own->functor.arity() == name.argument(1).small_value();
      };
      if (is_plain && std::ranges::any_of(m_.database().system().predicates, is_named)) {
        return formatted("no permission to modify the built-in {}", shown(2));
      }
      return formatted(
          "no permission to modify the static predicate {0}; declare it with "
          "`:- dynamic {0}.`",
          shown(2));
    }
    if (kind(1) == "source_sink") return formatted("cannot {} {}", words(0), shown(2));
    return formatted("no permission to {} {} {}", words(0), words(1), shown(2));
  }

  // Empty if the formal term is none of those that entail knows, or the note says it all.
  std::string cause() {
    if (is("instantiation_error", 0)) return "arguments are not sufficiently instantiated";
    if (is("uninstantiation_error", 1)) return "expected an unbound variable, found " + shown(0);
    if (is("type_error", 2) && kind() == "evaluable") {
      return formatted("{} is not an arithmetic function", shown(1));
    }
    if (is("type_error", 2)) {
      return formatted("type error: expected {}, found {}", expectation(), shown(1));
    }
    if (is("domain_error", 2)) {
      return formatted("domain error: expected {}, found {}", expectation(), shown(1));
    }
    if (is("existence_error", 2) && kind() == "source_sink") return missing_source();
    if (is("existence_error", 2) && kind() == "matching_rule") return "no rule matches " + shown(1);
    if (is("existence_error", 2) && kind() == "value" && !note_.empty()) return "";
    if (is("existence_error", 2)) return formatted("there is no {} {}", words(0), shown(1));
    if (is("existence_error", 3)) {
      return formatted("there is no {} {} in {}", words(0), shown(1), shown(2));
    }
    if (is("permission_error", 3)) return permission();
    if (is("representation_error", 1)) return "cannot represent that: " + words(0);
    if (is("evaluation_error", 1)) return expectation();
    if (is("resource_error", 1)) return "not enough resources: " + words(0);
    if (is("syntax_error", 1)) return "syntax error: " + words(0);
    if (is("io_error", 2)) return formatted("cannot {} {}", words(0), shown(1));
    if (is("occurs_check", 2)) return formatted("{} occurs in {}", shown(0), shown(1));
    if (is("assertion_failed", 1)) return "assertion failed: " + shown(0);
    if (is("format", 1) || is("system_error", 1)) {
      const std::optional<io::Text> text = io::text_of(m_, formal_.argument(0));
      return text ? text->string() : shown(0);
    }
    if (is("tabling_error", 1) && formal_.argument(0).is(m_.intern("negation_cycle"), 1)) {
      return "negation through a cycle of tabled predicates: " +
             brief_text(m_, formal_.argument(0).argument(0));
    }
    return "";
  }

  Machine& m_;
  Cell formal_;
  Cell culprit_ = Cell::none();
  std::string note_;
};

// The inverse of throw_diagnostic().
std::optional<Diagnostic> carried_diagnostic(Machine& m, Cell formal, Cell place) {
  if (!formal.is(m.intern("input_error"), 1) || !place.is(m.intern("position"), 5)) {
    return std::nullopt;
  }
  const auto count = [&](std::size_t index) {
    const Cell value = place.argument(index);
    return value.is_small() ? static_cast<std::uint32_t>(value.small_value()) : 0;
  };
  Diagnostic diagnostic{.position = {count(1), count(2)}};
  io::append_atomic(m, diagnostic.message, formal.argument(0));
  io::append_atomic(m, diagnostic.file, place.argument(0));
  io::append_atomic(m, diagnostic.excerpt, place.argument(3));
  diagnostic.caret = std::min<std::size_t>(count(4), 2 * diagnostic.excerpt.size());
  return diagnostic;
}

}  // namespace

Raised throw_diagnostic(Machine& m, const Diagnostic& diagnostic) {
  const auto number = [&](std::size_t value) {
    return m.make_integer(static_cast<std::int64_t>(value));
  };
  const Cell place =
      m.make_compound("position", {m.make_atom(diagnostic.file), number(diagnostic.position.line),
                                   number(diagnostic.position.column),
                                   m.make_string(diagnostic.excerpt), number(diagnostic.caret)});
  const Cell formal = m.make_compound("input_error", {m.make_string(diagnostic.message)});
  return throw_ball(m, m.make_compound(atom::error, {formal, place}));
}

Diagnostic describe_standard_ball(Machine& m, Cell ball) {
  ball = deref(ball);
  if (ball.is(atom::error, 2)) {
    if (auto carried = carried_diagnostic(m, ball.argument(0), ball.argument(1))) return *carried;
    if (auto syntax = io::diagnose_syntax_error(m, ball)) return *syntax;
    return {ErrorText(m, ball.argument(0), ball.argument(1)).sentence()};
  }
  const Cell reason = is_unwinding(ball) ? ball.argument(0) : ball;
  if (reason == atom::abort) return {"interrupted"};
  if (reason == m.make_atom("time_limit_exceeded")) return {"the time limit was exceeded"};
  if (reason == m.make_atom("inference_limit_exceeded")) {
    return {"the inference limit was exceeded"};
  }
  return {"uncaught exception: " + brief_text(m, ball)};
}

std::string brief_text(Machine& m, Cell term) {
  constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  std::vector<prolog::VariableName> names;
  for (const Cell variable : variables_of(term)) {
    if (names.size() == letters.size()) break;
    names.push_back({variable, letters.substr(names.size(), 1)});
  }
  std::string text;
  io::TermIo& io = io::term_io(m);
  io.writer.write(text, term, *io.user_operators,
                  {.quoted = true,
                   .number_vars = true,
                   .spacing = true,
                   .max_depth = brief_depth,
                   .variable_names = names,
                   .drain = [&] { return text.size() <= brief_bytes; }});
  if (text.size() <= brief_bytes) return text;
  std::size_t end = brief_bytes;
  while (utf8::is_continuation(text[end])) --end;
  return text.substr(0, end) + "...";
}

std::string indicator_text(Machine& m, const Predicate& predicate) {
  return brief_text(m, m.database().make_indicator(predicate));
}

}  // namespace entail
