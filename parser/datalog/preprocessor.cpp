#include "parser/datalog/preprocessor.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "engine/term/formatted.hpp"

namespace entail::datalog {
namespace {

constexpr std::size_t most_open_files = 64;
constexpr std::size_t most_files = 10'000;
constexpr std::size_t deepest_expansion = 200;
constexpr std::size_t largest_expansion = 1 << 20;

// Empty if there is no such file.
std::string real_path(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> real(realpath(path.c_str(), nullptr), std::free);
  return real ? real.get() : "";
}

bool is_zero(std::string_view integer) {
  if (integer.starts_with("0x") || integer.starts_with("0b")) integer.remove_prefix(2);
  return integer.find_first_not_of("0u") == std::string_view::npos;
}

int nesting_change(const Token& token) { return token.is("(") - token.is(")"); }

}  // namespace

Preprocessor::Preprocessor(Source main, std::vector<std::string> include_folders)
    : include_folders_(std::move(include_folders)) {
  open_.emplace_back(sources_.emplace_back(std::move(main)));
  open_.emplace_back(sources_.emplace_back("<predefined>", "#define RAM_DOMAIN_SIZE 64"));
}

const Token& Preprocessor::peek(std::size_t ahead) {
  while (ready_.size() <= ahead) read_more();
  if (ready_[ahead].kind == Token::Kind::stray) refuse_stray(ready_[ahead]);
  return ready_[ahead];
}

Token Preprocessor::take() {
  const Token taken = peek();
  ready_.pop_front();
  return taken;
}

void Preprocessor::read_more() {
  Lexer& lexer = open_.back();
  const Token token = lexer.take();
  const auto is_directive = [&](std::string_view name) {
    return token.is(".") && token.follows_space && lexer.peek().is(name) &&
           !lexer.peek().follows_space;
  };
  if (token.kind == Token::Kind::end) {
    if (open_.size() > 1) return open_.pop_back();
    if (!conditions_.empty()) conditions_.back().place.fail("this #if has no #endif");
    ready_.push_back(token);
  } else if (token.is("#") && token.starts_line) {
    Tokens line;
    while (!lexer.peek().starts_line) line.push_back(lexer.take());
    obey(token, line);
  } else if (is_skipping()) {
    return;
  } else if (is_directive("include")) {
    lexer.take();
    include(lexer.take());
  } else if (is_directive("once")) {
    lexer.take();
    once_.insert(real_path(token.place.source->name()));
  } else if (const auto macro = macros_.find(token.text); macro != macros_.end()) {
    Tokens call{token};
    if (macro->second.takes_arguments && lexer.peek().is("(")) {
      int nesting = 0;
      do {
        nesting += nesting_change(call.emplace_back(lexer.take()));
      } while (nesting > 0 && call.back().kind != Token::Kind::end);
    }
    Tokens expansion;
    expansion_size_ = 0;
    expand(call, expansion, 0);
    ready_.append_range(expansion);
  } else {
    ready_.push_back(token);
  }
}

bool Preprocessor::is_skipping() const { return !conditions_.empty() && !conditions_.back().holds; }

void Preprocessor::obey(const Token& hash, const Tokens& line) {
  if (line.empty() || obey_conditional(line) || is_skipping()) return;
  const Token& word = line.front();
  if (word.is("pragma")) {
    if (line.back().is("once")) once_.insert(real_path(hash.place.source->name()));
  } else if (word.is("error")) {
    hash.place.fail("the program stops itself with #error");
  } else if (!word.is("include") && !word.is("define") && !word.is("undef")) {
    hash.place.fail(formatted("#{} is not supported; comments start with //", word.text));
  } else if (line.size() < 2) {
    word.place.fail(formatted("#{} needs a name", word.text));
  } else if (word.is("include")) {
    include(line[1]);
  } else if (word.is("define")) {
    define(line);
  } else {
    macros_.erase(line[1].text);
  }
}

bool Preprocessor::obey_conditional(const Tokens& line) {
  const Token& word = line.front();
  if (word.is("if") || word.is("ifdef") || word.is("ifndef")) {
    conditions_.push_back({word.place, false, is_skipping()});
  } else if (!word.is("elif") && !word.is("else") && !word.is("endif")) {
    return false;
  } else if (conditions_.empty()) {
    word.place.fail(formatted("#{} without #if", word.text));
  }
  if (word.is("endif")) {
    conditions_.pop_back();
    return true;
  }
  const auto holds = [&] {
    if (word.is("else")) return true;
    if (line.size() == 2 && (word.is("ifdef") || word.is("ifndef"))) {
      return macros_.contains(line[1].text) == word.is("ifdef");
    }
    if (line.size() != 2 || line[1].kind != Token::Kind::integer) {
      word.place.refuse("a condition other than #ifdef NAME, #ifndef NAME or #if NUMBER");
    }
    return !is_zero(line[1].text);
  };
  Condition& condition = conditions_.back();
  condition.holds = !condition.is_settled && holds();
  condition.is_settled |= condition.holds;
  return true;
}

void Preprocessor::define(const Tokens& line) {
  if (line[1].kind != Token::Kind::name) line[1].place.fail("expected the name of a macro");
  Macro macro;
  auto next = line.begin() + 2;
  macro.takes_arguments = next != line.end() && next->is("(") && !next->follows_space;
  if (macro.takes_arguments) {
    for (++next; next != line.end() && !next->is(")"); ++next) {
      if (next->kind == Token::Kind::name) macro.parameters.push_back(next->text);
      if (next->is(".")) next->place.refuse("a macro with a variable number of arguments");
    }
    if (next++ == line.end()) line[1].place.fail("the parameters of this macro are not closed");
  }
  macro.body.assign(next, line.end());
  for (const Token& token : macro.body) {
    if (token.is("#") || token.is("##")) token.place.refuse(formatted("{} in a macro", token.text));
  }
  macros_[line[1].text] = std::move(macro);
}

void Preprocessor::include(const Token& name) {
  if (name.kind != Token::Kind::string) name.place.fail("expected a file name in double quotes");
  name.place.source->require_file_access(name.place.offset);
  if (open_.size() >= most_open_files || sources_.size() >= most_files) {
    name.place.fail(
        formatted("more than {} includes, or {} levels of them; does a file include itself?",
                  most_files, most_open_files));
  }
  const std::string file = unquote(name.text);
  const std::string& including = name.place.source->name();
  std::vector<std::string> paths{including.substr(0, including.rfind('/') + 1) + file};
  for (const std::string& folder : include_folders_) paths.push_back(folder + "/" + file);
  paths.push_back(file);
  for (const std::string& path : std::span(paths).last(file.starts_with('/') ? 1 : paths.size())) {
    const std::string real = real_path(path);
    if (real.empty()) continue;
    if (!once_.contains(real)) open_.emplace_back(sources_.emplace_back(Source::read(path)));
    return;
  }
  name.place.fail(formatted("cannot find {} to include", name.text));
}

void Preprocessor::expand(std::span<const Token> tokens, Tokens& out, std::size_t depth) {
  for (auto next = tokens.begin(); next != tokens.end();) {
    const Token& name = *next++;
    if (depth > deepest_expansion || ++expansion_size_ > largest_expansion) {
      name.place.fail("this macro expands too far");
    }
    const auto found = macros_.find(name.text);
    if (found == macros_.end() || found->second.is_expanding ||
        (found->second.takes_arguments && (next == tokens.end() || !next->is("(")))) {
      out.push_back(name);
      continue;
    }
    Macro& macro = found->second;
    std::vector<Tokens> arguments;
    if (macro.takes_arguments) {
      auto first = ++next;
      for (int nesting = 1; nesting > 0; ++next) {
        if (next == tokens.end()) name.place.fail("the arguments of this macro are not closed");
        nesting += nesting_change(*next);
        if (nesting > 1 || (nesting == 1 && !next->is(","))) continue;
        expand({first, next}, arguments.emplace_back(), depth + 1);
        first = next + 1;
      }
      if (macro.parameters.empty() && arguments[0].empty()) arguments.pop_back();
      if (arguments.size() != macro.parameters.size()) {
        name.place.fail(formatted("{} takes {} arguments", name.text, macro.parameters.size()));
      }
    }
    Tokens replaced;
    for (Token token : macro.body) {
      token.place = name.place;  // messages and derivations cite the use, not the definition
      const auto parameter = std::ranges::find(macro.parameters, token.text);
      const Tokens alone{token};
      const Tokens& piece = parameter == macro.parameters.end()
                                ? alone
                                : arguments[parameter - macro.parameters.begin()];
      if (replaced.size() > largest_expansion) name.place.fail("this macro expands too far");
      const std::size_t start = replaced.size();
      replaced.append_range(piece);
      if (!piece.empty())
        replaced[start].follows_space = start == 0 ? name.follows_space : token.follows_space;
    }
    macro.is_expanding = true;
    expand(replaced, out, depth + 1);
    macro.is_expanding = false;
  }
}

}  // namespace entail::datalog
