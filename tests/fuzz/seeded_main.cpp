// Stands in for libFuzzer in the ordinary tests: gives a target each of the files that are named,
// and then the same random edits of them on every run.

#include <cstdio>
#include <fstream>
#include <vector>

#include "tests/fuzz/target.hpp"
#include "tests/support/dice.hpp"

using namespace entail;

namespace {

constexpr int rounds = 2000;
constexpr std::size_t longest_text = 4096;

std::size_t place_in(std::string_view text, Dice& dice) {
  return static_cast<std::size_t>(dice.below(static_cast<int>(text.size()) + 1));
}

// Replaces a few bytes with nothing, with any byte, or with a piece of `donor`.
void edit(std::string& text, std::string_view donor, Dice& dice) {
  const auto few = [&] { return static_cast<std::size_t>(dice.below(1 << dice.below(6))); };
  const std::size_t at = place_in(text, dice);
  const std::size_t from = place_in(donor, dice);
  std::string piece(donor.substr(from, few()));
  if (dice.one_in(8)) piece = static_cast<char>(dice.below(256));
  text.replace(at, few(), piece);
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> seeds;
  for (int i = 1; i < argc; ++i) {
    const std::string text(Source::read(argv[i]).text());
    LLVMFuzzerTestOneInput(text.data(), text.size());
    seeds.push_back(text.substr(0, longest_text));
  }
  fuzz::require(!seeds.empty(), "the target has seeds");

  // A fault ends the process, and leaves its input in this file.
  const std::string last_input = std::string(argv[0]) + ".input";
  Dice dice(1);
  const auto any_seed = [&] { return seeds[dice.below(static_cast<int>(seeds.size()))]; };
  for (int round = 0; round < rounds; ++round) {
    std::string text = any_seed();
    for (int edits = 1 + dice.below(3); edits > 0; --edits) edit(text, any_seed(), dice);
    std::remove(last_input.c_str());  // truncating it would wait for the disk
    std::ofstream(last_input, std::ios::binary) << text;
    LLVMFuzzerTestOneInput(text.data(), text.size());
  }
}
