// Joins the reader and the writer to an engine: each module's syntax, and terms on streams.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/backward/database.hpp"
#include "entail/error.hpp"
#include "parser/prolog/reader.hpp"
#include "parser/prolog/writer.hpp"
#include "stdlib/io/streams.hpp"

namespace entail::io {

class TermIo : public Service {
 public:
  explicit TermIo(Machine& machine);

  // A module sees the operators of its parent. Its flags start as those of system.
  prolog::Syntax& syntax(Module& module);

  // Whose syntax read/1, op/3 and the flags use: the module being loaded, otherwise user.
  Module* source_module;
  const prolog::OperatorTable* user_operators;  // what write/1 uses
  prolog::Reader reader;
  prolog::Writer writer;
  bool converts_characters = false;  // the flag char_conversion
  std::map<char32_t, char32_t> conversions;
  std::string converted_clause;  // the latest; the names of its variables point into it

 private:
  Machine& machine_;
  std::map<const Module*, std::unique_ptr<prolog::Syntax>> syntaxes_;
};

inline TermIo& term_io(Machine& m) { return m.service<TermIo>(); }

// Reads a clause, or end_of_file, and says where it starts if `start` is given. Afterwards
// term_io(m).reader.variables() holds its variables. A syntax error skips the clause and raises
// error(syntax_error(Name), position(File, Line, Column, Excerpt, Caret)).
std::optional<Cell> read_term(Machine& m, Stream& stream, const prolog::Syntax& syntax,
                              Position* start = nullptr, std::int64_t* start_byte = nullptr);

// Reads the one term of `text`, with or without a full stop, in the source module's syntax.
std::optional<Cell> parse_term(Machine& m, std::string_view text);
// What becomes of text after the full stop.
enum class Rest : std::uint8_t { refused, ignored };
std::optional<Cell> parse_term(Machine& m, std::string_view text, const prolog::Syntax& syntax,
                               Rest rest = Rest::refused);

// [Name = Variable, ...] for the latest term that was read.
enum class Which : std::uint8_t { all, singletons };
Cell variable_names(Machine& m, Which which = Which::all);

// What to tell the user, if `ball` is a syntax error.
std::optional<Diagnostic> diagnose_syntax_error(const Heap& heap, Cell ball);

// Makes `options` consult portray/1, if the program defines it.
void use_portray(Machine& m, prolog::WriteOptions& options, std::string& out);

// With the operators of user. By default, as writeq/1. A term whose shared parts would make the
// text enormous is cut short under `max_depth`, and otherwise throws std::length_error.
std::string term_to_text(Machine& m, Cell term,
                         const prolog::WriteOptions& options = {.quoted = true,
                                                                .number_vars = true});

}  // namespace entail::io
