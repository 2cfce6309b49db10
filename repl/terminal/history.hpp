// Earlier queries, in libedit's list and in a file.
#pragma once

#include <memory>
#include <string>

struct history;

namespace entail::repl {

// Empty if there is to be no file.
std::string history_path();

class QueryHistory {
 public:
  // Starts with the entries of the file at `path`, which may be empty or missing.
  explicit QueryHistory(std::string path);

  // Adds one entry, of any number of lines, here and to the file.
  void add(const std::string& entry);

  [[nodiscard]] struct history* list() const { return list_.get(); }

 private:
  void enter(const std::string& entry);
  void save() const;

  std::string path_;
  std::unique_ptr<struct history, void (*)(struct history*)> list_;
  bool may_save_ = false;
};

}  // namespace entail::repl
