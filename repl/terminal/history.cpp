#include "repl/terminal/history.hpp"

#include <histedit.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <new>

namespace entail::repl {
namespace {

namespace fs = std::filesystem;

constexpr int most_entries = 2000;

}  // namespace

std::string history_path() {
  if (const char* chosen = std::getenv("ENTAIL_HISTORY")) return chosen;
  const char* home = std::getenv("HOME");
  return home ? std::string(home) + "/.entail_history" : "";
}

QueryHistory::QueryHistory(std::string path)
    : path_(std::move(path)), list_(history_init(), history_end) {
  if (!list_) throw std::bad_alloc();
  HistEvent event;
  ::history(list(), &event, H_SETSIZE, most_entries);
  ::history(list(), &event, H_SETUNIQUE, 1);

  // A device, or a file that holds something else, is never replaced.
  std::error_code ignored;
  const fs::file_type type = fs::status(path_, ignored).type();
  if (type == fs::file_type::regular) {
    may_save_ =
        fs::is_empty(path_, ignored) || ::history(list(), &event, H_LOAD, path_.c_str()) >= 0;
  } else {
    may_save_ = type == fs::file_type::not_found && !path_.empty();
  }
}

// The file is read again first, so that sessions side by side keep one another's entries.
void QueryHistory::add(const std::string& entry) {
  enter(entry);
  QueryHistory shared(path_);
  shared.enter(entry);
  if (shared.may_save_) shared.save();
}

void QueryHistory::enter(const std::string& entry) {
  HistEvent event;
  ::history(list(), &event, H_ENTER, entry.c_str());
}

// H_SAVE writes in place and overlooks errors, so a full disk would cost the file its entries.
void QueryHistory::save() const {
  std::error_code ignored;
  const std::string target = fs::weakly_canonical(path_, ignored);
  std::string temporary = target + ".XXXXXX";
  std::FILE* file = target.empty() ? nullptr : fdopen(mkstemp(temporary.data()), "w");
  if (file == nullptr) return;
  HistEvent event;
  const bool written = ::history(list(), &event, H_SAVE_FP, file) >= 0 && !std::ferror(file);
  if (std::fclose(file) != 0 || !written || std::rename(temporary.c_str(), target.c_str()) != 0) {
    unlink(temporary.c_str());
  }
}

}  // namespace entail::repl
