// The profiler. The machine shows it the predicate being entered, at about every thousandth call.

#include <map>

#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"

namespace entail {
namespace {

struct Samples : Service {
  explicit Samples(Machine&) {}

  std::map<const Predicate*, std::int64_t> counts;
};

// '$start_profile'
Outcome start_profile(Machine& m, Args) {
  Samples& samples = m.service<Samples>();
  samples.counts.clear();
  m.hooks.sample = [&samples](const Predicate& predicate) { ++samples.counts[&predicate]; };
  return true;
}

// '$stop_profile'(-Samples), a list of Count-Indicator.
Outcome stop_profile(Machine& m, Args args) {
  m.hooks.sample = nullptr;
  ListBuilder samples(m);
  for (const auto& [predicate, count] : m.service<Samples>().counts) {
    samples.add(m.make_compound(atom::minus,
                                {Cell::small(count), m.database().make_indicator(*predicate)}));
  }
  return m.unify(args[0], samples.finish());
}

constexpr BuiltinRow rows[] = {
    {"$start_profile", 0, start_profile},
    {"$stop_profile", 1, stop_profile},
};

}  // namespace

void install_profiler(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
