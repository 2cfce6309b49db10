#include "repl/command.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <format>

namespace entail::repl {
namespace {

[[noreturn]] void refuse(std::string_view name, std::string_view wanted, std::string_view value) {
  throw UsageError(std::format("{} takes {}, not '{}'", name, wanted, value));
}

// Removes a number from the front of `text`.
template <typename Number>
std::optional<Number> take_number(std::string_view& text) {
  Number number{};
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault != std::errc()) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return number;
}

// Units are powers of 1024, in either case: "k", "kb" and "kib" are the same.
std::optional<double> unit_bytes(std::string unit) {
  std::ranges::transform(unit, unit.begin(), [](unsigned char c) { return std::tolower(c); });
  if (unit.empty() || unit == "b") return 1;
  const std::size_t power = std::string_view("kmgt").find(unit.front());
  unit.erase(0, 1);
  if (power == std::string_view::npos || !(unit.empty() || unit == "b" || unit == "ib")) {
    return std::nullopt;
  }
  return std::pow(1024.0, static_cast<double>(power + 1));
}

}  // namespace

bool Invocation::has(std::string_view name) const { return !all(name).empty(); }

const std::vector<std::string>& Invocation::all(std::string_view name) const {
  return options.at(name);
}

std::optional<std::string> Invocation::text(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  return all(name).back();
}

std::optional<std::uint64_t> Invocation::count(std::string_view name, std::uint64_t least) const {
  if (!has(name)) return std::nullopt;
  std::string_view rest = all(name).back();
  const std::optional<std::uint64_t> number = take_number<std::uint64_t>(rest);
  if (!number || !rest.empty() || *number < least) {
    refuse(name, std::format("a whole number from {} up", least), all(name).back());
  }
  return number;
}

std::optional<double> Invocation::seconds(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  std::string_view rest = all(name).back();
  const std::optional<double> number = take_number<double>(rest);
  if (!number || !(rest.empty() || rest == "s") || !(*number > 0)) {
    refuse(name, "a positive number of seconds", all(name).back());
  }
  return number;
}

std::optional<std::size_t> Invocation::bytes(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  std::string_view rest = all(name).back();
  const double number = take_number<double>(rest).value_or(0);
  const double size = number * unit_bytes(std::string(rest)).value_or(0);
  if (!(size >= 1 && size < 0x1p62)) refuse(name, "a size such as 512M or 2G", all(name).back());
  return static_cast<std::size_t>(size);
}

}  // namespace entail::repl
