#include "engine/backward/machine.hpp"

#include <algorithm>

#include "engine/backward/database.hpp"
#include "engine/backward/runtime.hpp"
#include "engine/backward/tabling.hpp"

namespace entail {
namespace {

constexpr std::size_t min_stack_limit = 64uz << 10;
constexpr std::size_t max_stack_limit = 1uz << 40;

// The heap and the stack each reserve the limit, and the trail twice that. Under `ulimit -v`, half
// of the address space is left for everything else.
std::size_t affordable(std::size_t stack_limit) {
  const std::size_t half = Region::address_space_limit() / 2;
  const std::size_t share = (half - std::min(half, 3 * stack_slack)) / 4;
  return std::clamp(std::min(stack_limit, std::max(share, 4uz << 20)), min_stack_limit,
                    max_stack_limit);
}

// Address space is free, so a program may raise a limit that nobody chose.
std::size_t ceiling_for(const MachineOptions& options) {
  const bool chosen = options.sandbox || options.stack_limit != MachineOptions().stack_limit;
  return affordable(chosen ? options.stack_limit : 8 * options.stack_limit);
}

}  // namespace

Runtime::Runtime(Machine& machine, std::size_t bytes)
    : native(machine, machine.options().native, next),
      sites(machine),
      arithmetic(machine),
      collector(machine),
      stack(bytes + stack_slack),
      reserved_bytes(bytes),
      stack_limit(bytes),
      reserve(std::make_unique_for_overwrite<std::byte[]>(reserve_bytes)),
      sweep_at_atom_bytes(4uz << 20),
      sweep_at_retired(256) {}

Machine::Machine(const MachineOptions& options) : Machine(options, ceiling_for(options)) {}

Machine::Machine(const MachineOptions& options, std::size_t bytes)
    : Heap(bytes, stack_slack),
      options_(options),
      runtime_(std::make_unique<Runtime>(*this, bytes)) {
  iso = options.iso;
  database_ = std::make_unique<Database>(*this);
  make_control_sites(*this);
  make_exception_sites(*this);
  runtime_->running = &database_->predicate(database_->user(), {atom::call, 1});

  control.frame = runtime_->stack.end<Frame>();
  control.choice = control.newest_cleanup = runtime_->stack.end<ChoicePoint>();
  control.continuation = runtime_->control.succeeded;
  runtime_->barrier = push_choice(*this, runtime_->control.failed, {});
  runtime_->barrier->previous = nullptr;
  set_stack_limit(options.stack_limit);
}

// Later things may rely on earlier ones.
Machine::~Machine() {
  hooks = {};
  runtime_->resources.clear();
  while (!services_.empty()) {
    const std::unique_ptr<Service> last = std::move(services_.back().service);
    services_.pop_back();
  }
}

Service& Machine::add_service(const std::type_info& type, std::unique_ptr<Service> service) {
  return *services_.emplace_back(ServiceSlot{&type, std::move(service)}).service;
}

Cell Machine::add_resource(std::unique_ptr<Resource> resource) {
  runtime_->resources.emplace(++runtime_->last_resource, std::move(resource));
  return Cell::small(runtime_->last_resource);
}

void Machine::free_resource(Cell handle) {
  if (find_resource(handle) == nullptr) return;
  const auto found = runtime_->resources.find(deref(handle).small_value());
  const std::unique_ptr<Resource> doomed = std::move(found->second);
  runtime_->resources.erase(found);
}

Resource* Machine::find_resource(Cell handle) {
  handle = deref(handle);
  const auto found = runtime_->resources.find(handle.small_value());
  return handle.is_small() && found != runtime_->resources.end() ? found->second.get() : nullptr;
}

Module& Machine::context() const { return runtime_->running->module; }

const Predicate& Machine::running() const {
  const Predicate& called = *runtime_->running;
  return called.definition != nullptr ? *called.definition : called;
}

Module* Machine::strip_module(Cell& term) { return strip_module(term, context()); }

Module* Machine::strip_module(Cell& term, Module& module) {
  Module* found = &module;
  std::size_t most = used_cells();
  for (term = deref(term); term.is(atom::colon, 2); term = term.argument(1)) {
    const Cell name = term.argument(0);
    if (!name.is_atom() || most-- == 0) {
      expected(*this, "module", name.is_atom() ? term : name);
      return nullptr;
    }
    found = &module_named(*this, name);
  }
  return found;
}

std::optional<Cell> Machine::evaluate(Cell expression) {
  const Cell value = runtime_->arithmetic.evaluate(expression);
  if (value.is_none()) return raised;
  return value;
}

void Machine::set_occurs_check(bool on) {
  if (std::exchange(occurs_check, on) != on) unlink_everything(*this);
}

std::size_t Machine::set_stack_limit(std::size_t bytes) {
  runtime_->stack_limit = std::clamp(bytes, min_stack_limit, runtime_->reserved_bytes);
  regs.hard_limit = base() + runtime_->stack_limit / sizeof(Cell);
  runtime_->collector.schedule();
  return runtime_->stack_limit;
}

std::size_t Machine::stack_limit() const { return runtime_->stack_limit; }

AlarmId Machine::set_alarm(Alarm alarm) {
  const auto id = static_cast<AlarmId>(++runtime_->last_alarm);
  runtime_->alarms.emplace(id, std::move(alarm));
  signal();
  return id;
}

void Machine::clear_alarm(AlarmId id) { runtime_->alarms.erase(id); }

double Machine::deadline() const {
  double nearest = Alarm().deadline;
  for (const auto& [id, alarm] : runtime_->alarms) nearest = std::min(nearest, alarm.deadline);
  return nearest;
}

std::size_t Machine::held_bytes() const {
  return held_bytes_ + atoms().bytes() + bytes_in_bags(*runtime_) + bytes_in_tables(*runtime_);
}

MachineStatistics Machine::statistics() const {
  const Collector& collector = runtime_->collector;
  return {used_cells() * sizeof(Cell),
          static_cast<std::size_t>(runtime_->stack.end<Cell>() - stack_top(*this)) * sizeof(Cell),
          static_cast<std::size_t>(regs.trail - trail_base()) * sizeof(TrailEntry),
          collector.collections,
          collector.collected_cells * sizeof(Cell),
          collector.seconds,
          runtime_->sweeps,
          runtime_->native.bytes()};
}

std::vector<StackEntry> Machine::backtrace(std::size_t most) const {
  std::vector<StackEntry> entries;
  const Frame* frame = control.frame;
  const Instruction* at = control.continuation;
  for (std::size_t looked = 0;
       at != runtime_->control.succeeded && entries.size() < most && looked < 8 * most; ++looked) {
    const Site& site = site_of(at);
    if (site.code->predicate != nullptr)
      entries.push_back({site.code->predicate, site.origin.file, site.origin.line});
    at = frame->continuation;
    frame = frame->previous;
  }
  return entries;
}

}  // namespace entail
