// Every choice that steers one saturation. A strategy is written as its differences from the
// defaults, such as "order=lpo split=eager age=2".
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "engine/prover/order/ordering.hpp"

namespace entail::prover {

// Which symbols are great.
enum class Precedence : std::uint8_t { rare, arity, frequent, low_arity, unary, late, random };

enum class SymbolWeights : std::uint8_t { uniform, rarity, arity, precedence };

// Where the symbols of the goal go in the precedence.
enum class GoalSymbols : std::uint8_t { anywhere, low, high };

// Which literals of a clause take part in inferences. The last three are incomplete.
enum class Selection : std::uint8_t {
  negative,  // the best negative literal if there is one, and otherwise the maximal ones
  mixed,     // the maximal ones, unless a negative one is among them or beats them all
  maximal,
  best,      // the best literal, whatever its sign
  positive,  // the best positive literal if there is one, which reasons back from the goal
  guarded,   // the best negative literal if there is one, and otherwise the best positive
};

// Which literal is best.
enum class Preference : std::uint8_t { large, ground, specific, few_variables, lookahead, rare };

// Which clauses simplify others while they are still passive.
enum class Simplifiers : std::uint8_t { active, units, all };

// What a new clause is checked against, besides the rewrite rules, before it is queued.
enum class Screening : std::uint8_t { none, units, all };

enum class Splitting : std::uint8_t { off, eager, given };

// With a set of support, axioms meet only the goal's descendants, by their eligible literals or by
// all of them.
enum class Support : std::uint8_t { off, eligible, all };

struct Strategy {
  // Preprocessing.
  std::uint32_t sine_tolerance = 0;  // in percent; 0 keeps every axiom
  std::uint32_t sine_depth = 0;      // 0 is unbounded
  bool eliminate_predicates = false;
  bool unfold_definitions = true;
  bool flatten_goal = false;
  std::uint32_t seed = 0;  // if nonzero, shuffles the input and breaks ties between symbols

  // Ordering and literal selection.
  TermOrder order = TermOrder::kbo;
  Precedence precedence = Precedence::rare;
  SymbolWeights weights = SymbolWeights::uniform;
  GoalSymbols goal_symbols = GoalSymbols::anywhere;
  bool predicates_first = false;
  Selection selection = Selection::negative;
  Preference preference = Preference::large;

  // Inferences and simplifications.
  Support support = Support::off;
  bool unit_resulting = false;
  bool extensionality = false;  // C | X = Y resolves with the disequations of other clauses

  Simplifiers simplifiers = Simplifiers::active;
  Screening screening = Screening::units;
  bool eager_units = false;       // passive units simplify the active clauses at once
  bool resolve_variables = true;  // C | X != t is replaced by C with t for X
  bool drop_joinable = false;     // equations that hold by AC, or are ground joinable
  Splitting splitting = Splitting::off;
  bool name_known_components = true;  // a clause that is a known component becomes its name

  // How many picks each passive queue gets in a round.
  std::uint32_t age_picks = 1;
  std::uint32_t size_picks = 2;
  std::uint32_t cost_picks = 3;
  std::uint32_t goal_picks = 0;
  std::uint32_t short_picks = 0;
  bool first_in_first_out = false;  // age is the order of arrival, not the depth of derivation
  std::uint32_t distance_age = 0;   // the age of an axiom per step of its distance from the goal

  // The cost of a clause, where an ordinary symbol costs 10.
  std::uint32_t variable_cost = 10;
  std::uint32_t goal_symbol_cost = 5;
  std::uint32_t distance_cost = 0;  // added to a symbol per step of its distance from the goal
  std::uint32_t literal_cost = 0;
  std::uint32_t split_cost = 0;
  bool cheap_goal_terms = false;           // a ground subterm of the goal counts as one symbol
  std::uint32_t positive_percent = 100;    // scales positive literals
  std::uint32_t large_side_percent = 100;  // scales the costlier side of an equation
  std::uint32_t non_goal_percent = 100;    // scales clauses that do not descend from the goal

  // The limited-resource strategy drops the clauses that will not be picked within so many
  // million ticks. 0 keeps them all.
  std::uint32_t horizon = 0;
  bool prejudge = false;  // it judges by size, before a conclusion is built and simplified

  friend bool operator==(const Strategy&, const Strategy&) = default;
};

struct StrategyOption {
  std::string_view name;
  // The words of an enumeration in order, or else the numbers that are worth trying.
  std::string_view values;
  void (*set)(Strategy&, std::uint32_t);
};

std::span<const StrategyOption> strategy_options();

// Empty if the text has an unknown option or value.
std::optional<Strategy> parse_strategy(std::string_view text);

}  // namespace entail::prover
