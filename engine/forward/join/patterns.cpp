#include "engine/forward/join/patterns.hpp"

// std::regex recurses over its subject, and overflows the stack on a long one.
#define BOOST_REGEX_STANDALONE
#include <boost/regex.hpp>
#include <unordered_map>

#include "engine/forward/join/calculator.hpp"

namespace entail::forward {

struct Patterns::Cache : std::unordered_map<Value, boost::regex> {};

Patterns::Patterns() : cache_(std::make_unique<Cache>()) {}
Patterns::~Patterns() = default;

bool Patterns::match(Value symbol, std::string_view pattern, std::string_view subject) {
  try {
    const auto known = cache_->try_emplace(symbol, pattern.data(), pattern.data() + pattern.size());
    return boost::regex_match(subject.data(), subject.data() + subject.size(), known.first->second,
                              boost::match_not_dot_newline);
  } catch (const std::runtime_error& error) {
    throw Fault{"cannot match the pattern \"" + std::string(pattern) + "\": " + error.what()};
  }
}

}  // namespace entail::forward
