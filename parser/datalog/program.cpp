#include "parser/datalog/program.hpp"

#include <charconv>

#include "engine/term/formatted.hpp"
#include "parser/datalog/lowering.hpp"

namespace entail::datalog {
namespace {

bool truth(const Name& key, const std::string& value) {
  if (value != "true" && value != "false") key.place.fail(key.text + " must be true or false");
  return value == "true";
}

// "2:0" takes the third field, then the first.
std::vector<std::size_t> read_fields(const Name& key, std::string_view text, std::size_t arity) {
  std::vector<std::size_t> fields;
  for (const char* at = text.data(); at <= text.data() + text.size();) {
    std::uint16_t field = 0;
    const auto [end, error] = std::from_chars(at, text.data() + text.size(), field);
    if (error != std::errc() || (*end != ':' && *end != '\0')) break;
    fields.push_back(field);
    at = end + 1;
    if (*end == '\0' && fields.size() == arity) return fields;
  }
  key.place.fail(formatted("columns must be {} field numbers separated by colons", arity));
}

Transfer read_transfer(const DirectiveSyntax& syntax, forward::RelationId relation,
                       const Program& program) {
  const bool is_input = syntax.kind == "input";
  Transfer transfer{.relation = relation,
                    .is_size_only = syntax.kind == "printsize",
                    .file = program.name_of(relation) + (is_input ? ".facts" : ".csv")};
  bool has_delimiter = false;
  for (const auto& [key, value] : syntax.options) {
    if (key.text == "IO") {
      transfer.is_standard_stream = value == (is_input ? "stdin" : "stdout");
      if (!transfer.is_standard_stream && value != "file") key.place.refuse("IO=" + value);
    } else if (key.text == "filename") {
      transfer.file = value;
    } else if (key.text == "delimiter") {
      if (value.empty() || value.find_first_of("\r\n") != std::string::npos) {
        key.place.fail("a delimiter can be neither empty nor a line break");
      }
      transfer.delimiter = value;
      has_delimiter = true;
    } else if (key.text == "headers") {
      transfer.has_header = truth(key, value);
    } else if (key.text == "rfc4180") {
      transfer.is_quoted = truth(key, value);
    } else if (key.text == "columns" && is_input) {
      transfer.fields = read_fields(key, value, program.schema(relation).types.size());
    } else if (key.text != "compress" || value != "false") {
      key.place.refuse(formatted("the option {} of .{}", key.text, syntax.kind));
    }
  }
  if (transfer.is_quoted && !has_delimiter) transfer.delimiter = ",";
  if (transfer.is_quoted && transfer.delimiter.contains('"')) {
    syntax.relation.place.fail("with rfc4180, the delimiter cannot be a double quote");
  }
  return transfer;
}

}  // namespace

forward::MagicProgram compile(const Program& program) {
  const forward::FlatProgram flat = flatten(program.rules);
  std::vector<bool> restricted = needing_arguments(flat);
  std::vector<forward::RelationId> wanted;
  for (std::size_t id = 0; id < restricted.size(); ++id) {
    restricted[id] = restricted[id] && program.schemas[id].is_inline;
    if (!restricted[id]) wanted.push_back(forward::RelationId(id));
  }
  return restrict_to(flat, wanted, restricted);
}

Program read_program(Source source, forward::Constants& constants,
                     std::vector<std::string> include_folders) {
  Preprocessor tokens(std::move(source), std::move(include_folders));
  const ComponentSyntax syntax = parse(tokens);
  const Instantiation items = instantiate(syntax);

  Program program;
  const Declarations declarations(items, program, constants);
  for (const auto& clause : items.clauses) lower(clause, declarations, program, constants);
  for (const auto& [directive, scope] : items.directives) {
    const forward::RelationId relation = declarations.relation(*scope, directive->relation);
    program.schemas[number_of(relation)].is_inline = false;
    (directive->kind == "input" ? program.inputs : program.outputs)
        .push_back(read_transfer(*directive, relation, program));
  }
  for (const auto& [key, value] : syntax.pragmas) {
    if (key == "fact-dir") program.facts_folder = value;
    if (key == "output-dir") program.output_folder = value;
  }
  return program;
}

}  // namespace entail::datalog
