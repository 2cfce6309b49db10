// Running Prolog from C++. A scope and a query each stand on a choice point of their own.

#include "engine/backward/database.hpp"
#include "engine/backward/interpreter.hpp"
#include "engine/backward/outcome.hpp"

namespace entail {
namespace {

// Each level holds some C++ stack.
constexpr std::size_t max_query_depth = 200;

// Keeps the state of the built-in, if any, that is running while Prolog runs inside it.
class Nesting {
 public:
  Nesting(Machine& machine, ChoicePoint* barrier)
      : m(machine),
        runtime_(machine.runtime()),
        frame_(m.control.frame),
        continuation_(m.control.continuation),
        running_(runtime_.running),
        count_(runtime_.argument_count),
        outer_barrier_(runtime_.barrier) {
    const Cell* const x = m.control.x.data();
    runtime_.saved_arguments.insert(runtime_.saved_arguments.end(), x, x + count_);
    runtime_.barrier = barrier;
    wakeups_.swap(m.wakeups);
    cleanups_.swap(runtime_.cleanups);
    ++runtime_.query_depth;
  }

  ~Nesting() {
    --runtime_.query_depth;
    std::vector<Cell>& saved = runtime_.saved_arguments;
    std::copy(saved.end() - static_cast<std::ptrdiff_t>(count_), saved.end(), m.control.x.begin());
    saved.resize(saved.size() - count_);
    m.control.frame = frame_;
    m.control.continuation = continuation_;
    runtime_.running = running_;
    runtime_.argument_count = count_;
    runtime_.barrier = outer_barrier_;
    m.wakeups = std::move(wakeups_);
    runtime_.cleanups = std::move(cleanups_);
    if (!m.wakeups.empty() || !runtime_.cleanups.empty()) m.signal();
  }

 private:
  Machine& m;
  Runtime& runtime_;
  Frame* frame_;
  const Instruction* continuation_;
  const Predicate* running_;
  std::size_t count_;
  ChoicePoint* outer_barrier_;
  std::vector<Wakeup> wakeups_;
  std::vector<Cell> cleanups_;
};

ChoicePoint* push_barrier(Machine& m) { return push_choice(m, m.runtime().control.failed, {}); }

Outcome run(Machine& m, const Instruction* start) {
  return static_cast<Outcome::Kind>(interpret(m, start).a);
}

// Runs the cleanup handlers of the choice points above `barrier`, and removes those.
void discard_choices(Machine& m, ChoicePoint* barrier) {
  if (m.control.newest_cleanup < barrier) {
    const Nesting nesting(m, barrier);
    m.control.continuation = m.runtime().control.succeeded;
    (void)run(m, conclude(m, [&] {
                cut_to(m, barrier);
                return Outcome(true);
              }));
  }
  set_choice(m, barrier);
}

}  // namespace

Scope::Scope(Machine& machine) : machine_(machine), barrier_(push_barrier(machine)) {}

Scope::~Scope() {
  Machine& m = machine_;
  assert(m.control.choice == barrier_);
  m.restore(barrier_->mark);
  pop_choice(m);
  // With nothing else open, only global variables are left of what they kept on the heap.
  Runtime& runtime = m.runtime();
  if (m.control.choice->previous == nullptr && runtime.query_depth == 0 &&
      runtime.collector.is_due() && !m.options().gc_stress) {
    try {
      runtime.collector.collect_all({});
    } catch (const std::bad_alloc&) {
      // Marking changed nothing, and a later collection can try again.
    }
  }
}

Query::Query(Machine& machine, Module& module, Cell goal)
    : machine_(machine), module_(module), goal_(goal), barrier_(push_barrier(machine)) {}

Query::~Query() {
  discard_choices(machine_, barrier_);
  pop_choice(machine_);
}

Outcome Query::next() {
  Machine& m = machine_;
  if (finished_) return false;
  finished_ = true;
  if (m.runtime().query_depth >= max_query_depth) return resource_error(m, "nested_queries");
  const Nesting nesting(m, barrier_);
  m.control.continuation = m.runtime().control.succeeded;
  const bool again = std::exchange(started_, true);
  const Outcome outcome =
      run(m, conclude(m, [&]() -> Outcome { return again ? false : m.call(module_, goal_); }));
  if (outcome.kind() == Outcome::fail) restore_choice(m, barrier_);
  finished_ = !outcome.succeeded();
  return outcome;
}

bool Query::may_have_more() const { return !finished_ && machine_.control.choice != barrier_; }

Outcome Machine::solve_once(Module& module, Cell goal) { return Query(*this, module, goal).next(); }

}  // namespace entail
