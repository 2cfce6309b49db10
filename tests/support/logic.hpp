// Theories from text, and random formulas, for the tests of first-order logic.
#pragma once

#include <cstdint>
#include <string>

#include "engine/prover/formula/theory.hpp"
#include "parser/source/source.hpp"

namespace entail::test {

// A theory without limits, filled by `read`: that of TPTP or of the textbook.
struct Logic {
  template <class Read>
  Logic(Read read, std::string text, std::string name = "test") {
    read(Source(std::move(name), std::move(text)), theory, meter);
  }

  prover::Theory theory;
  Budget budget;
  prover::Meter meter{theory, budget};
};

// "line:column: message" of the Error that `action` throws, or "no error".
template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    const Diagnostic& fault = error.diagnostic();
    return std::to_string(fault.position.line) + ":" + std::to_string(fault.position.column) +
           ": " + fault.message;
  }
  return "no error";
}

inline std::string repeated(const std::string& piece, std::size_t times) {
  std::string text;
  for (std::size_t i = 0; i < times; ++i) text += piece;
  return text;
}

// Closed TPTP formulas over s, p/1, r/2, a, f/1 and equality. Variables often hide one another.
class RandomFormulas {
 public:
  explicit RandomFormulas(std::uint64_t seed) : state_(seed) {}

  unsigned below(unsigned limit) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<unsigned>(state_ >> 33) % limit;
  }

  std::string formula(unsigned depth, const std::string& bound = "") {
    static constexpr const char* connectives[] = {" & ",   " | ",  " & ",   " | ",  " => ",
                                                  " <=> ", " <= ", " <~> ", " ~| ", " ~& "};
    if (depth == 0) return atom(bound);
    const unsigned choice = below(10);
    if (choice == 0) return "~" + formula(depth - 1, bound);
    if (choice <= 4) {
      const std::string variable(1, "XYZ"[below(3)]);
      return (choice <= 2 ? "![" : "?[") + variable + "]: " + formula(depth - 1, bound + variable);
    }
    std::string text = "(" + formula(depth - 1, bound);
    text += connectives[below(std::size(connectives))];
    return text + formula(below(depth), bound) + ")";
  }

  std::string problem(unsigned depth) {
    std::string text;
    for (unsigned i = below(4); i > 0; --i) text += "fof(a, axiom, " + formula(depth) + ").\n";
    return text + "fof(c, conjecture, " + formula(depth) + ").\n";
  }

 private:
  std::string term(const std::string& bound) {
    const std::string leaf = bound.empty() || below(6) == 0
                                 ? "a"
                                 : bound.substr(below(static_cast<unsigned>(bound.size())), 1);
    return below(6) == 0 ? "f(" + leaf + ")" : leaf;
  }

  std::string atom(const std::string& bound) {
    const unsigned choice = below(20);
    if (choice < 2) return choice == 0 ? "s" : below(2) == 0 ? "$true" : "$false";
    const std::string first = term(bound);
    if (choice < 10) return "p(" + first + ")";
    return choice < 17 ? "r(" + first + "," + term(bound) + ")"
                       : "(" + first + " = " + term(bound) + ")";
  }

  std::uint64_t state_;
};

}  // namespace entail::test
