// The slow, obvious twin of the evaluator, and random programs to compare the two on.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "engine/forward/evaluate/semi_naive.hpp"
#include "parser/datalog/program.hpp"

namespace entail::forward::test {

using Tuple = std::vector<Value>;
using Model = std::vector<std::set<Tuple>>;  // by relation

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed * 2 + 1) {}

  std::size_t below(std::size_t limit) {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return (state_ >> 33) % limit;
  }
  bool one_in(std::size_t odds) { return below(odds) == 0; }
  Tuple tuple(std::size_t arity, std::size_t domain);

 private:
  std::uint64_t state_;
};

// A stratified program over the numbers below `domain`, whose premises can run from left to right.
// Its first `given_count` relations have no rules; each pair of relations after them is a stratum.
struct RandomProgram {
  static constexpr std::size_t given_count = 4;

  RandomProgram(Dice& dice, std::size_t domain, std::size_t rows, Constants& constants);

  // Relations that hold the facts.
  Relations load(Database& database) const;

  // Applies every rule to everything until nothing changes.
  Model solve_naively() const;

  std::string text;
  Program program;
  Model facts;
};

std::set<Tuple> contents(const Relation& relation, std::size_t arity);

}  // namespace entail::forward::test
