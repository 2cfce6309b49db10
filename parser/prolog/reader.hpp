// Reads terms from UTF-8 text onto the heap. Nesting is limited only by memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "parser/prolog/scanner.hpp"
#include "parser/prolog/syntax.hpp"
#include "parser/prolog/syntax_error.hpp"

namespace entail::prolog {

struct Reading {
  enum Status : std::uint8_t {
    term,
    nothing,     // only layout and comments
    error,       // the clause has been skipped
    unfinished,  // for Input::partial: call again with more text
  };

  Status status = nothing;
  Fault fault = Fault::operator_expected;
  Cell value = atom::end_of_file;
  std::size_t start = 0;     // of the first token
  std::size_t end = 0;       // just past the full stop: where the next clause can be read
  std::size_t fault_at = 0;  // where the error is
};

struct NamedVariable {
  std::string_view name;  // points into the text
  Cell variable;
  std::uint32_t occurrences;
};

// Reuse one: it keeps its storage.
class Reader {
 public:
  explicit Reader(Heap& heap);
  ~Reader();

  // Reads the first clause of `text`.
  Reading read(std::string_view text, const Syntax& syntax, Input input = Input::whole);

  // Those of the latest term, in order of appearance. `_` is not among them.
  [[nodiscard]] std::span<const NamedVariable> variables() const;

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

// The number that is all of `text`, with an optional sign directly before it.
std::optional<Cell> parse_number(Heap& heap, std::string_view text);
// As number_codes/2 reads: layout and comments may come first.
std::optional<Cell> parse_number_after_layout(Heap& heap, std::string_view text);

}  // namespace entail::prolog
