#include "repl/terminal/line_editor.hpp"

#include <histedit.h>
#include <langinfo.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cwchar>
#include <format>

#include "repl/console.hpp"

namespace entail::repl {
namespace {

constexpr std::size_t most_choices_shown = 120;

// libedit decodes keys by the locale, and drops everything but ASCII under "C".
void use_utf8() {
  std::setlocale(LC_CTYPE, "");
  if (std::string_view(nl_langinfo(CODESET)) != "UTF-8") std::setlocale(LC_CTYPE, "C.UTF-8");
}

bool input_is_waiting() {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, 0) > 0;
}

std::string in_columns(const std::vector<std::string>& choices) {
  winsize window{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  const std::size_t shown = std::min(choices.size(), most_choices_shown);
  std::size_t width = 0;
  for (std::size_t i = 0; i < shown; ++i) width = std::max(width, choices[i].size() + 2);
  const std::size_t columns =
      std::max<std::size_t>(1, (window.ws_col ? window.ws_col : 80) / width);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    const bool ends_row = (i + 1) % columns == 0 || i + 1 == shown;
    text += ends_row ? choices[i] + "\n" : std::format("{:{}}", choices[i], width);
  }
  if (shown < choices.size()) text += std::format("and {} more\n", choices.size() - shown);
  return text;
}

}  // namespace

LineEditor::LineEditor(NameSource names, std::string history_file)
    : names_(std::move(names)), history_(std::move(history_file)), editor_(nullptr, el_end) {
  use_utf8();
  editor_.reset(el_init("entail", stdin, stdout, stderr));
  if (!editor_) throw std::bad_alloc();

  EditLine* editor = editor_.get();
  el_set(editor, EL_CLIENTDATA, this);
  el_set(editor, EL_EDITOR, "emacs");
  el_wset(
      editor, EL_GETCFN,
      +[](EditLine* from, wchar_t* character) { return owner_of(from).read_character(character); });
  el_set(editor, EL_HIST, ::history, history_.list());
  el_set(editor, EL_PROMPT, +[](EditLine* from) { return owner_of(from).prompt_.data(); });
  el_set(
      editor, EL_ADDFN, "complete", "complete the word before the cursor",
      +[](EditLine* from, int) { return owner_of(from).complete_word(); });
  constexpr std::pair<const char*, const char*> keys[] = {
      {"^I", "complete"},
      {"^R", "em-inc-search-prev"},
      {"^W", "ed-delete-prev-word"},
      {"\\e[3~", "ed-delete-next-char"},
      {"\\e[1~", "ed-move-to-beg"},
      {"\\e[4~", "ed-move-to-end"},
      {"\\e[1;5C", "em-next-word"},
      {"\\e[1;5D", "ed-prev-word"},
  };
  for (const auto& [key, action] : keys) el_set(editor, EL_BIND, key, action, nullptr);
  el_source(editor, nullptr);
}

LineEditor& LineEditor::owner_of(EditLine* editor) {
  void* owner = nullptr;
  el_get(editor, EL_CLIENTDATA, &owner);
  return *static_cast<LineEditor*>(owner);
}

std::optional<std::string> LineEditor::read_line(std::string_view prompt) {
  flush_output();
  signals_.emplace();
  prompt_ = prompt;
  el_resize(editor_.get());
  // Raw mode before the prompt shows, so that keys typed at once are not echoed twice.
  el_set(editor_.get(), EL_PREP_TERM, 1);
  int length = 0;
  const char* line = el_gets(editor_.get(), &length);
  const bool interrupted = length < 0 && errno == EINTR;
  el_set(editor_.get(), EL_PREP_TERM, 0);
  signals_.reset();
  if (interrupted) return std::nullopt;
  return line ? line : "";
}

// With a reading function of our own, signals are ours to handle too: the terminal must be in its
// normal mode when the process stops or ends, and libedit must hear of a new size. False for
// Ctrl-C.
bool LineEditor::wait_for_key() {
  EditLine* editor = editor_.get();
  while (const std::optional<int> signal = signals_->wait()) {
    if (signal == SIGWINCH) {
      el_resize(editor);
      continue;
    }
    el_set(editor, EL_PREP_TERM, 0);
    HeldSignals::deliver(*signal);
    if (signal == SIGINT) return false;
    el_set(editor, EL_PREP_TERM, 1);
    if (signal == SIGCONT) el_set(editor, EL_REFRESH);
  }
  return true;
}

// Returns what read() would for one character. Bytes that are not UTF-8 are dropped.
int LineEditor::read_character(wchar_t* character) {
  for (std::mbstate_t state{}; wait_for_key();) {
    char byte = 0;
    if (const ssize_t count = read(STDIN_FILENO, &byte, 1); count != 1) {
      return static_cast<int>(count);
    }
    if ((byte & 0xC0) != 0x80) state = {};
    const std::size_t used = std::mbrtowc(character, &byte, 1, &state);
    if (used <= 1) return 1;
    if (used == static_cast<std::size_t>(-1)) state = {};
  }
  errno = EINTR;
  return -1;
}

// Called from C, so no exception may leave it.
unsigned char LineEditor::complete_word() try {
  const LineInfo* line = el_line(editor_.get());
  const std::string before(line->buffer, line->cursor);
  // A tab that indents, or that arrives in pasted text, is only white space.
  if (before.find_first_not_of(' ') == std::string::npos || input_is_waiting()) {
    el_insertstr(editor_.get(), "    ");
    return CC_REFRESH;
  }
  const Completion completion = complete(before, names_);
  if (!completion.insertion.empty()) {
    el_insertstr(editor_.get(), completion.insertion.c_str());
    return CC_REFRESH;
  }
  if (completion.choices.size() < 2) return CC_REFRESH_BEEP;
  print("\n" + in_columns(completion.choices));
  return CC_REDISPLAY;
} catch (const std::exception&) {
  return CC_ERROR;
}

}  // namespace entail::repl
