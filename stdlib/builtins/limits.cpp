// Time and inference limits, memory management and statistics.

#include <ctime>

#include "engine/backward/assembler.hpp"
#include "engine/backward/runtime.hpp"
#include "engine/term/budget.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/builtins/predicates.hpp"

namespace entail {
namespace {

// A resource, so that a program can clear no alarm but its own.
class ArmedAlarm : public Resource {
 public:
  ArmedAlarm(Machine& machine, Alarm alarm)
      : m(machine), id_(machine.set_alarm(std::move(alarm))) {}
  ~ArmedAlarm() override { m.clear_alarm(id_); }

 private:
  Machine& m;
  AlarmId id_;
};

// '$alarm'(+Seconds, +Inferences, +Ball, -Handle); either bound may be `inf`.
Outcome set_alarm(Machine& m, Args args) {
  Alarm alarm{.ball = StoredTerm(m, args[2])};
  if (args[0] != atom::inf) {
    const auto seconds = need_number(m, args[0]);
    if (!seconds) return raised;
    alarm.deadline = wall_seconds() + *seconds;
  }
  if (args[1] != atom::inf) {
    const auto inferences = need_count(m, args[1]);
    if (!inferences) return raised;
    alarm.inferences = m.inferences() + *inferences;
  }
  return m.unify(args[3], m.add_resource(std::make_unique<ArmedAlarm>(m, std::move(alarm))));
}

Outcome clear_alarm(Machine& m, Args args) {
  if (m.resource<ArmedAlarm>(args[0]) != nullptr) m.free_resource(args[0]);
  return true;
}

//! garbage_collect is det.
// Collects the whole heap now.
Outcome garbage_collect(Machine& m, Args) {
  m.runtime().collector.request_all();
  return true;
}

//! garbage_collect_atoms is det.
//! garbage_collect_clauses is det.
// Frees the atoms and the code that nothing refers to.
Outcome garbage_collect_atoms(Machine& m, Args args) {
  m.runtime().sweep_at_atom_bytes = 0;
  return garbage_collect(m, args);
}

// The readings that statistics/2 reports differences from.
struct Clocks : Service {
  explicit Clocks(Machine&) {}

  double started = wall_seconds();
  std::int64_t runtime = 0;
  std::int64_t walltime = 0;
  std::int64_t real_time = std::time(nullptr);
};

Cell count(Machine& m, std::size_t value) {
  return m.make_integer(static_cast<std::int64_t>(value));
}

Cell with_difference(Machine& m, std::int64_t now, std::int64_t& last) {
  return m.make_list({m.make_integer(now), m.make_integer(now - std::exchange(last, now))});
}

std::int64_t milliseconds(double seconds) { return static_cast<std::int64_t>(seconds * 1000); }

Cell statistic(Machine& m, std::string_view key) {
  Clocks& clocks = m.service<Clocks>();
  const MachineStatistics now = m.statistics();
  const std::size_t used = now.heap_bytes + now.stack_bytes + now.trail_bytes;
  const auto with_room = [&](std::size_t bytes) {
    return m.make_list(
        {count(m, bytes), count(m, m.stack_limit() - std::min(used, m.stack_limit()))});
  };
  if (key == "inferences") return count(m, m.inferences());
  if (key == "cputime") return m.make_float(thread_cpu_seconds());
  if (key == "process_cputime")
    return m.make_float(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  if (key == "runtime")
    return with_difference(m, milliseconds(thread_cpu_seconds()), clocks.runtime);
  if (key == "walltime")
    return with_difference(m, milliseconds(wall_seconds() - clocks.started), clocks.walltime);
  if (key == "real_time") return with_difference(m, std::time(nullptr), clocks.real_time);
  if (key == "stack") return count(m, used);
  if (key == "stack_limit") return count(m, m.stack_limit());
  if (key == "globalused") return count(m, now.heap_bytes);
  if (key == "localused") return count(m, now.stack_bytes);
  if (key == "trailused") return count(m, now.trail_bytes);
  if (key == "global_stack") return with_room(now.heap_bytes);
  if (key == "local_stack") return with_room(now.stack_bytes);
  if (key == "memory") return with_room(used);
  if (key == "atoms") return count(m, m.atoms().size());
  if (key == "agc") return count(m, now.atom_collections);
  if (key == "collections") return count(m, now.collections);
  if (key == "collected") return count(m, now.collected_bytes);
  if (key == "native_code") return count(m, now.native_bytes);
  if (key != "garbage_collection") return Cell::none();
  return m.make_list({count(m, now.collections), count(m, now.collected_bytes),
                      m.make_integer(milliseconds(now.collection_seconds)),
                      with_room(used).argument(1).head()});
}

//! statistics(+Key, -Value) is det.
// Key is inferences, cputime, process_cputime, runtime, walltime, real_time, stack, stack_limit,
// globalused, localused, trailused, global_stack, local_stack, memory, atoms, agc, collections,
// collected, garbage_collection or native_code.
Outcome statistics(Machine& m, Args args) {
  const auto key = need_atom(m, args[0]);
  if (!key) return raised;
  const Cell value = statistic(m, m.text(*key));
  if (value.is_none()) return domain_error(m, "key", args[0]);
  return m.unify(args[1], value);
}

// '$disassemble'(:Head, -Text): the code that calls have made for the predicate so far.
Outcome disassemble_predicate(Machine& m, Args args) {
  const std::optional<Predicate*> found = predicate_of(m, args[0]);
  if (!found) return raised;
  const Predicate* predicate = *found;
  if (predicate == nullptr || (!predicate->code && !predicate->worker)) return false;
  return m.unify(args[1], m.make_string(disassemble(predicate->worker ? *predicate->worker
                                                                      : *predicate->code)));
}

constexpr BuiltinRow rows[] = {
    {"$alarm", 4, set_alarm},
    {"$clear_alarm", 1, clear_alarm},
    {"garbage_collect", 0, garbage_collect},
    {"garbage_collect_atoms", 0, garbage_collect_atoms},
    {"garbage_collect_clauses", 0, garbage_collect_atoms},
    {"statistics", 2, statistics},
    {"$disassemble", 2, disassemble_predicate},
};

}  // namespace

void install_limits(Machine& machine) {
  machine.service<Clocks>();
  machine.database().define(rows);
}

}  // namespace entail
