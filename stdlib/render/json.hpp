// Pieces of flat JSON. A tree of values would take several times the memory of a huge proof.
#pragma once

#include <span>
#include <string>
#include <utility>

#include "engine/proof/derivation.hpp"
#include "stdlib/render/escape.hpp"

namespace entail::render {

// What `write` makes of each element, with commas between.
template <class Range, class Write>
std::string json_items(const Range& elements, Write write) {
  std::string out;
  for (const char* separator = ""; const auto& element : elements) {
    out.append(std::exchange(separator, ",")).append(write(element));
  }
  return out;
}

// The member "title", and one for each remark.
inline std::string json_heading(const std::string& title, std::span<const Remark> remarks) {
  std::string out = "\"title\":" + json_string(title);
  for (const Remark& remark : remarks) {
    out += ',' + json_string(remark.name) + ':' + json_string(remark.value);
  }
  return out;
}

}  // namespace entail::render
