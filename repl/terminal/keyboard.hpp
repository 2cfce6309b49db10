// The terminal on standard input, as an engine sees it.
#pragma once

#include <optional>

#include "entail/terminal.hpp"
#include "repl/terminal/line_editor.hpp"

namespace entail::repl {

class Keyboard : public Terminal {
 public:
  Keyboard(NameSource names, std::string history_file)
      : names_(std::move(names)), history_file_(std::move(history_file)) {}

  std::optional<std::string> read_line(std::optional<std::string_view> prompt) override;
  char read_key() override;
  void remember(const std::string& query) override { editor().remember(query); }
  [[nodiscard]] bool shows_colour() const override;

 private:
  LineEditor& editor();

  NameSource names_;
  std::string history_file_;
  std::optional<LineEditor> editor_;  // made when first needed: most batch runs never read
};

}  // namespace entail::repl
