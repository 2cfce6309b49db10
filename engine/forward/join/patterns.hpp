// Regular expressions, each compiled once.
#pragma once

#include <memory>
#include <string_view>

#include "engine/forward/store/value.hpp"

namespace entail::forward {

// Belongs to one thread.
class Patterns {
 public:
  Patterns();
  ~Patterns();

  // Whether all of `subject` matches `pattern`, the text of `symbol`. Throws Fault.
  bool match(Value symbol, std::string_view pattern, std::string_view subject);

 private:
  struct Cache;
  std::unique_ptr<Cache> cache_;
};

}  // namespace entail::forward
