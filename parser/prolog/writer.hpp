// Writes terms as Prolog text. It takes terms of any depth, and cyclic ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "parser/prolog/syntax.hpp"

namespace entail::prolog {

struct VariableName {
  Cell variable;
  std::string_view name;
};

enum class Portrayal : std::uint8_t { declined, written, stop };

struct WriteOptions {
  bool quoted = false;
  bool ignore_ops = false;
  bool number_vars = false;  // '$VAR'(1) is B
  bool named_vars = false;   // '$VAR'('Foo') is Foo
  bool spacing = false;      // a space after each comma between arguments
  bool dot_lists = false;    // '.'(a,[]) for [a]
  bool brace_terms = false;  // {a} even with ignore_ops
  bool full_stop = false;
  int priority = max_priority;
  std::size_t max_depth = 0;  // 0 is no limit
  std::span<const VariableName> variable_names = {};
  // May append a subterm to the output in its own way.
  std::function<Portrayal(Cell)> portray = nullptr;
  // Called now and then while a large term is written. It may empty the output; false stops.
  std::function<bool()> drain = nullptr;
};

// Reuse one: it keeps its storage. It may be called again from `portray`.
class Writer {
 public:
  explicit Writer(Heap& heap);
  ~Writer();

  // Appends to `out`. False if `portray` or `drain` stopped it.
  bool write(std::string& out, Cell term, const OperatorTable& operators,
             const WriteOptions& options);

 private:
  class Printer;
  Heap& heap_;
  std::unique_ptr<Printer> idle_;
};

// As writeq/1, unless `options` says otherwise.
std::string to_text(Heap& heap, Cell term, const OperatorTable& operators,
                    const WriteOptions& options = {.quoted = true, .number_vars = true});

}  // namespace entail::prolog
