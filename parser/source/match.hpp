// Applies one PEGTL rule, for the lexers.
#pragma once

#include <cstddef>
#include <string_view>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>

namespace entail {

// The length of the match at the start of `text`, or 0.
template <class Rule>
std::size_t match(std::string_view text) {
  namespace peg = tao::pegtl;
  peg::memory_input<peg::tracking_mode::lazy, peg::eol::lf_crlf, const char*> input(
      text.data(), text.size(), "");
  return peg::parse<Rule>(input) ? static_cast<std::size_t>(input.current() - text.data()) : 0;
}

}  // namespace entail
