#include "repl/terminal/line_editor.hpp"

#include <fmt/core.h>
#include <histedit.h>
#include <langinfo.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <cwchar>

#include "repl/console.hpp"

namespace entail::repl {
namespace {

constexpr int history_entries = 2000;
constexpr std::size_t most_choices_shown = 120;

// libedit decodes keys by the locale, and drops everything but ASCII under "C".
void use_utf8() {
  std::setlocale(LC_CTYPE, "");
  if (std::string_view(nl_langinfo(CODESET)) != "UTF-8") std::setlocale(LC_CTYPE, "C.UTF-8");
}

// Empty if there is to be no file.
std::string history_path() {
  if (const char* chosen = std::getenv("ENTAIL_HISTORY")) return chosen;
  const char* home = std::getenv("HOME");
  return home ? std::string(home) + "/.entail_history" : "";
}

bool input_is_waiting() {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, 0) > 0;
}

// Holds Ctrl-C back while libedit is busy between keys, where it would go unnoticed.
class HeldInterrupts {
 public:
  HeldInterrupts() {
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  ~HeldInterrupts() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_;
};

// Lets Ctrl-C through only while it waits. Returns what read() would for one character.
int read_character(EditLine*, wchar_t* character) {
  sigset_t waiting;
  pthread_sigmask(SIG_BLOCK, nullptr, &waiting);
  sigdelset(&waiting, SIGINT);
  for (std::mbstate_t state{};;) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    char byte = 0;
    if (ppoll(&input, 1, nullptr, &waiting) < 0) return -1;
    if (const ssize_t count = read(STDIN_FILENO, &byte, 1); count != 1)
      return static_cast<int>(count);
    const std::size_t used = std::mbrtowc(character, &byte, 1, &state);
    if (used <= 1) return 1;
    if (used == static_cast<std::size_t>(-1)) state = {};
  }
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
    text += ends_row ? choices[i] + "\n" : fmt::format("{:{}}", choices[i], width);
  }
  if (shown < choices.size()) text += fmt::format("and {} more\n", choices.size() - shown);
  return text;
}

}  // namespace

LineEditor::LineEditor(NameSource names)
    : names_(std::move(names)),
      history_file_(history_path()),
      history_(history_init(), history_end),
      editor_(nullptr, el_end) {
  use_utf8();
  editor_.reset(el_init("entail", stdin, stdout, stderr));
  if (!editor_ || !history_) throw std::bad_alloc();

  HistEvent event;
  ::history(history_.get(), &event, H_SETSIZE, history_entries);
  ::history(history_.get(), &event, H_SETUNIQUE, 1);

  EditLine* editor = editor_.get();
  el_set(editor, EL_CLIENTDATA, this);
  el_set(editor, EL_EDITOR, "emacs");
  el_wset(editor, EL_GETCFN, read_character);
  el_set(editor, EL_HIST, ::history, history_.get());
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
  ::history(history_.get(), &event, H_LOAD, history_file_.c_str());
}

LineEditor& LineEditor::owner_of(EditLine* editor) {
  LineEditor* owner = nullptr;
  el_get(editor, EL_CLIENTDATA, &owner);
  return *owner;
}

std::optional<std::string> LineEditor::read_line(std::string_view prompt) {
  const HeldInterrupts held;
  flush_output();
  prompt_ = prompt;
  el_resize(editor_.get());
  // Raw mode before the prompt shows, so that keys typed at once are not echoed twice.
  el_set(editor_.get(), EL_PREP_TERM, 1);
  int length = 0;
  const char* line = el_gets(editor_.get(), &length);
  const bool interrupted = length < 0 && errno == EINTR;
  el_set(editor_.get(), EL_PREP_TERM, 0);
  if (interrupted) return std::nullopt;
  return line ? line : "";
}

// The file is read again first, so that sessions side by side keep one another's entries.
void LineEditor::remember(const std::string& entry) {
  HistEvent event;
  ::history(history_.get(), &event, H_ENTER, entry.c_str());
  if (history_file_.empty()) return;

  const std::unique_ptr<History, void (*)(History*)> saved(history_init(), history_end);
  ::history(saved.get(), &event, H_SETSIZE, history_entries);
  ::history(saved.get(), &event, H_SETUNIQUE, 1);
  ::history(saved.get(), &event, H_LOAD, history_file_.c_str());
  ::history(saved.get(), &event, H_ENTER, entry.c_str());
  ::history(saved.get(), &event, H_SAVE, history_file_.c_str());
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
