// The environment and the clock.

#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <string>
#include <thread>

#include "engine/term/formatted.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/io/streams.hpp"
#include "stdlib/io/text.hpp"

namespace entail {
namespace {

// Text that C functions take whole.
std::optional<std::string> need_c_text(Machine& m, Cell term) {
  const std::optional<io::Text> text = io::need_text(m, term);
  if (!text) return raised;
  if (!text->view().contains('\0')) return text->string();
  return representation_error(m, "nul_character");
}

//! getenv(+Name, -Value) is semidet.
//! setenv(+Name, +Value) is det.
//! unsetenv(+Name) is det.
// Read and change the environment of the process.
Outcome get_variable(Machine& m, Args args) {
  const std::optional<std::string> name = need_c_text(m, args[0]);
  if (!name) return raised;
  const char* value = std::getenv(name->c_str());
  return value != nullptr && m.unify(args[1], m.make_atom(value));
}

Outcome set_variable(Machine& m, Args args) {
  const std::optional<std::string> name = need_c_text(m, args[0]);
  const std::optional<std::string> value = name ? need_c_text(m, args.back()) : std::nullopt;
  if (!value) return raised;
  const int status =
      args.size() == 2 ? setenv(name->c_str(), value->c_str(), 1) : unsetenv(name->c_str());
  return status == 0 ? Outcome(true) : domain_error(m, "variable_name", args[0]);
}

//! shell(+Command) is semidet.
//! shell(+Command, -Status) is det.
// Runs a command with `sh`. Without Status, it succeeds if the status is 0.
Outcome shell(Machine& m, Args args) {
  const std::optional<std::string> command = need_c_text(m, args[0]);
  if (!command) return raised;
  if (io::Stream* failed = io::streams(m).flush_all()) return io::stream_error(m, *failed);
  const int result = std::system(command->c_str());
  if (result == -1) return resource_error(m, "processes");
  const int status = WIFEXITED(result) ? WEXITSTATUS(result) : 128 + WTERMSIG(result);
  return m.unify(args.size() == 2 ? args[1] : Cell::small(0), Cell::small(status));
}

using Seconds = std::chrono::duration<double>;

//! get_time(-Stamp) is det.
// The seconds since 1970, as a float.
Outcome get_time(Machine& m, Args args) {
  const Seconds now = std::chrono::system_clock::now().time_since_epoch();
  return m.unify(args[0], m.make_float(now.count()));
}

//! sleep(+Seconds) is det.
// Waits. An interrupt or a time limit ends the wait.
Outcome sleep(Machine& m, Args args) {
  constexpr double longest_nap = 0.01;
  const std::optional<double> seconds = need_number(m, args[0]);
  if (!seconds) return raised;
  io::streams(m)[io::Role::user_output].flush();
  const auto start = std::chrono::steady_clock::now();
  while (!m.interrupted()) {
    const double left = *seconds - Seconds(std::chrono::steady_clock::now() - start).count();
    if (!(left > 0)) return true;
    std::this_thread::sleep_for(Seconds(std::min(left, longest_nap)));
  }
  return raised;
}

struct Moment {
  std::tm calendar{};
  double fraction = 0;
};

// `zone` is local, 'UTC', or seconds west of Greenwich.
std::optional<Moment> need_moment(Machine& m, Cell stamp, Cell zone) {
  const std::optional<double> seconds = need_number(m, stamp);
  if (!seconds) return raised;
  if (!(std::abs(*seconds) < 1e15)) return representation_error(m, "time");
  const bool is_local = zone.is_variable() || zone == m.make_atom("local");
  const bool is_offset = zone.is_small() && std::abs(zone.small_value()) < 86'400;
  if (!is_local && !is_offset && zone != m.make_atom("UTC")) {
    return domain_error(m, "timezone", zone);
  }
  const std::int64_t west = is_offset ? zone.small_value() : 0;
  const auto whole = static_cast<std::time_t>(std::floor(*seconds)) - west;
  Moment moment{.fraction = *seconds - std::floor(*seconds)};
  (is_local ? localtime_r : gmtime_r)(&whole, &moment.calendar);
  moment.calendar.tm_gmtoff -= west;
  return moment;
}

//! stamp_date_time(+Stamp, -Date, ?Zone) is det.
// Date is `date(Year, Month, Day, Hour, Minute, Second, Offset, ZoneName, IsSummerTime)`. Zone is
// `local`, `'UTC'`, or an Offset: seconds west of Greenwich.
Outcome stamp_date_time(Machine& m, Args args) {
  const std::optional<Moment> moment = need_moment(m, args[0], args[2]);
  if (!moment) return raised;
  const std::tm& when = moment->calendar;
  const Cell local = m.make_atom("local");
  if (args[2].is_variable()) m.unify(args[2], local);
  const Cell zone = deref(args[2]);
  const Cell name = zone == local ? m.make_atom(when.tm_zone) : zone.is_atom() ? zone : atom::minus;
  const Atom summer = zone != local ? atom::minus : when.tm_isdst > 0 ? atom::true_ : atom::false_;
  return m.unify(
      args[1], m.make_compound(
                   "date", {Cell::small(when.tm_year + 1900), Cell::small(when.tm_mon + 1),
                            Cell::small(when.tm_mday), Cell::small(when.tm_hour),
                            Cell::small(when.tm_min), m.make_float(when.tm_sec + moment->fraction),
                            Cell::small(-when.tm_gmtoff), name, summer}));
}

// '$time_text'(+Format, +Stamp, +Zone, -String), by strftime, with %f and %Nf for the fraction.
Outcome time_text(Machine& m, Args args) {
  const std::optional<std::string> format = need_c_text(m, args[0]);
  const std::optional<Moment> moment = format ? need_moment(m, args[1], args[2]) : std::nullopt;
  if (!moment) return raised;
  std::string text;
  for (std::size_t at = 0; at < format->size(); ++at) {
    if ((*format)[at] != '%') {
      text += (*format)[at];
      continue;
    }
    const std::size_t last = format->find_first_not_of("0123456789-_^EO", at + 1);
    if (last == std::string::npos) return domain_error(m, "time_format", args[0]);
    const std::string directive = format->substr(at, last + 1 - at);
    if (directive.ends_with('f')) {
      const int digits = directive.size() == 3 ? std::clamp(directive[1] - '0', 1, 9) : 6;
      const auto scaled = static_cast<std::int64_t>(moment->fraction * std::pow(10, digits));
      text += formatted("{:0{}}", scaled, digits);
    } else {
      std::array<char, 256> piece;
      text.append(piece.data(),
                  std::strftime(piece.data(), piece.size(), directive.c_str(), &moment->calendar));
    }
    at = last;
  }
  return m.unify(args[3], m.make_string(text));
}

constexpr auto rows = std::to_array<BuiltinRow>({
    {"getenv", 2, get_variable, Trait::host},
    {"setenv", 2, set_variable, Trait::host},
    {"unsetenv", 1, set_variable, Trait::host},
    {"shell", 1, shell, Trait::host},
    {"shell", 2, shell, Trait::host},
    {"get_time", 1, get_time},
    {"sleep", 1, sleep},
    {"stamp_date_time", 3, stamp_date_time},
    {"$time_text", 4, time_text},
});

}  // namespace

void install_system(Machine& m) { m.database().define(rows); }

}  // namespace entail
