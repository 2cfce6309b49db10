#include "engine/prover/saturation/strategy.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <type_traits>

namespace entail::prover {
namespace {

template <auto Member>
constexpr StrategyOption option(std::string_view name, std::string_view values = "off on") {
  return {name, values, [](Strategy& strategy, std::uint32_t value) {
            strategy.*Member = static_cast<std::decay_t<decltype(strategy.*Member)>>(value);
          }};
}

constexpr std::array options{
    option<&Strategy::sine_tolerance>("sine", "0 100 120 150 200 300 500"),
    option<&Strategy::sine_depth>("depth", "0 1 2 3 4 6"),
    option<&Strategy::eliminate_predicates>("eliminate"),
    option<&Strategy::unfold_definitions>("unfold"),
    option<&Strategy::flatten_goal>("flatten"),
    option<&Strategy::seed>("seed", "0 1 2 3"),
    option<&Strategy::order>("order", "kbo lpo"),
    option<&Strategy::precedence>("precedence", "rare arity frequent low_arity unary late random"),
    option<&Strategy::weights>("weights", "uniform rarity arity precedence"),
    option<&Strategy::goal_symbols>("goal_symbols", "anywhere low high"),
    option<&Strategy::predicates_first>("predicates_first"),
    option<&Strategy::selection>("select", "negative mixed maximal best positive guarded"),
    option<&Strategy::preference>("prefer", "large ground specific few_variables lookahead rare"),
    option<&Strategy::support>("support", "off eligible all"),
    option<&Strategy::unit_resulting>("unit_resulting"),
    option<&Strategy::extensionality>("extensionality"),
    option<&Strategy::simplifiers>("simplifiers", "active units all"),
    option<&Strategy::screening>("screen", "none units all"),
    option<&Strategy::eager_units>("eager_units"),
    option<&Strategy::resolve_variables>("resolve_variables"),
    option<&Strategy::drop_joinable>("joinable"),
    option<&Strategy::splitting>("split", "off eager given"),
    option<&Strategy::name_known_components>("name_known"),
    option<&Strategy::age_picks>("age", "0 1 2 4"),
    option<&Strategy::size_picks>("size", "0 1 2 5 12"),
    option<&Strategy::cost_picks>("cost", "1 3 8 20"),
    option<&Strategy::goal_picks>("goal", "0 1 3 8"),
    option<&Strategy::short_picks>("short", "0 1 3"),
    option<&Strategy::first_in_first_out>("fifo"),
    option<&Strategy::distance_age>("distance", "0 1 3"),
    option<&Strategy::variable_cost>("variable", "3 5 7 10 15 20"),
    option<&Strategy::goal_symbol_cost>("goal_symbol", "1 3 5 10"),
    option<&Strategy::distance_cost>("distance_cost", "0 2 5 10"),
    option<&Strategy::literal_cost>("literal", "0 10 30"),
    option<&Strategy::split_cost>("split_cost", "0 5 15"),
    option<&Strategy::cheap_goal_terms>("goal_terms"),
    option<&Strategy::positive_percent>("positive", "60 100 150 250"),
    option<&Strategy::large_side_percent>("large_side", "100 150 300"),
    option<&Strategy::non_goal_percent>("non_goal", "100 130 200 400"),
    option<&Strategy::horizon>("horizon", "0 5 15 40"),
    option<&Strategy::prejudge>("prejudge"),
};

// Removes and returns the text before the first `separator`.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view word = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

std::optional<std::uint32_t> parse_value(std::string_view values, std::string_view word) {
  std::uint32_t number = 0;
  if (std::isdigit(static_cast<unsigned char>(values.front())) != 0) {
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error == std::errc{} && end == word.data() + word.size()) return number;
    return std::nullopt;
  }
  for (; !values.empty(); ++number) {
    if (take_until(values, ' ') == word) return number;
  }
  return std::nullopt;
}

}  // namespace

std::span<const StrategyOption> strategy_options() { return options; }

std::optional<Strategy> parse_strategy(std::string_view text) {
  Strategy strategy;
  while (!text.empty()) {
    std::string_view setting = take_until(text, ' ');
    const std::string_view name = take_until(setting, '=');
    const auto* const known = std::ranges::find(options, name, &StrategyOption::name);
    if (known == options.end()) return std::nullopt;
    const std::optional<std::uint32_t> value = parse_value(known->values, setting);
    if (!value) return std::nullopt;
    known->set(strategy, *value);
  }
  return strategy;
}

}  // namespace entail::prover
