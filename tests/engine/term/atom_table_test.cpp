#include "engine/term/atom_table.hpp"

#include <doctest/doctest.h>

#include <string>
#include <vector>

namespace entail {
namespace {

TEST_CASE("each text is an atom of its own, at every length") {
  std::vector<std::string> texts{""};
  for (std::size_t next = 0; texts[next].size() < 3; ++next) {
    for (int byte = 0; byte < 256; byte += 5)
      texts.push_back(texts[next] + static_cast<char>(byte));
  }
  for (std::size_t size = 4; size < 40; ++size) {
    for (std::size_t at = 0; at < size; ++at) texts.emplace_back(size, '\0')[at] = 'a';
  }
  AtomTable table;
  std::vector<Atom> atoms;
  for (const std::string& text : texts) atoms.push_back(table.intern(text));
  std::size_t wrong = 0;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    wrong += table.text(atoms[index]) != texts[index] || table.intern(texts[index]) != atoms[index];
  }
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace entail
