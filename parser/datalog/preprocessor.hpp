// Included files and macros. Soufflé passes programs through the C preprocessor, so real ones use
// #include, #define and #ifdef beside its own .include and .once.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "parser/datalog/lexer.hpp"

namespace entail::datalog {

// Owns the text that its tokens point into.
class Preprocessor {
 public:
  Preprocessor(Source main, std::vector<std::string> include_folders);

  const Token& peek(std::size_t ahead = 0);
  Token take();

 private:
  using Tokens = std::vector<Token>;

  struct Macro {
    bool takes_arguments = false;
    std::vector<std::string_view> parameters;
    Tokens body;
    bool is_expanding = false;
  };

  struct Condition {
    Place place;
    bool holds;
    bool is_settled;  // no later branch can hold
  };

  void read_more();
  [[nodiscard]] bool is_skipping() const;
  void obey(const Token& hash, const Tokens& line);
  bool obey_conditional(const Tokens& line);
  void define(const Tokens& line);
  void include(const Token& name);
  void expand(std::span<const Token> tokens, Tokens& out, std::size_t depth);

  std::vector<std::string> include_folders_;
  std::deque<Source> sources_;
  std::vector<Lexer> open_;
  std::set<std::string> once_;
  std::map<std::string_view, Macro> macros_;
  std::vector<Condition> conditions_;
  std::deque<Token> ready_;
  std::size_t expansion_size_ = 0;
};

}  // namespace entail::datalog
