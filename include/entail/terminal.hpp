// A person at a keyboard. Given one, an engine reads user_input from it, and the toplevel and the
// debugger wait for keys; without one, they run on without asking.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace entail {

class Terminal {
 public:
  virtual ~Terminal() = default;

  // A line with its end; empty at the end of input; nothing if it was interrupted. Without a
  // prompt, the cursor stands after text that the program has written.
  virtual std::optional<std::string> read_line(std::optional<std::string_view> prompt) = 0;

  // One key, not echoed.
  virtual char read_key() = 0;

  // A whole query, of any number of lines, has been typed.
  virtual void remember(const std::string& /*query*/) {}

  [[nodiscard]] virtual bool shows_colour() const { return false; }
};

}  // namespace entail
