// Gives a predicate its entry when it is first called: finds the definition, and compiles it.

#include <algorithm>

#include "engine/backward/assembler.hpp"
#include "engine/backward/compiler/compile.hpp"
#include "engine/backward/outcome.hpp"
#include "engine/backward/tabling.hpp"

namespace entail {
namespace {

Outcome refuse_host_access(Machine& m, Args) {
  return permission_error(m, "call", "sandboxed", m.make_indicator(m.running().functor));
}

// Returns the label of the entry.
Label emit_start(Assembler& out, const Predicate& predicate) {
  const Label start = out.new_label();
  out.place(start);
  out.entry(predicate.functor.arity());
  out.emit({Op::poll});
  return start;
}

void emit_clauses(Machine& m, Predicate& definition, Assembler& out, Label own_start) {
  if (definition.dynamic || !compiler::compile_predicate(m, definition, out, own_start)) {
    out.emit({.op = Op::select_clause, .k = operand(&definition)});
  }
}

// Makes argument `x` into Module:Argument, unless it is qualified already.
void emit_qualification(Assembler& out, Slot x, const Module& module) {
  const Cell colon = Cell::header({atom::colon, 2});
  const Label plain = out.new_label();
  const Label done = out.new_label();
  out.emit(
      {.op = Op::match_functor, .a = x, .b = x, .k = colon.bits(), .target = plain, .fail = plain});
  out.jump(done);
  out.place(plain);
  out.emit({.op = Op::set_constant, .a = 0, .k = colon.bits()});
  out.emit({.op = Op::set_constant, .a = 1, .k = Cell(module.name).bits()});
  out.emit({Op::set_value, 2, x});
  out.emit({.op = Op::put_pointer, .a = x, .k = static_cast<std::uint8_t>(Tag::structure)});
  out.emit({Op::advance, 3});
  out.place(done);
}

void link_to(Machine& m, Predicate& caller, Predicate& definition) {
  const bool is_meta =
      !definition.builtin && std::ranges::any_of(definition.meta_arguments, is_goal_argument);
  const std::size_t arity = definition.functor.arity();
  caller.definition = &definition;
  if (&caller != &definition && !std::ranges::contains(definition.links, &caller))
    definition.links.push_back(&caller);

  Assembler out(m, &caller);
  if (definition.builtin != nullptr) {
    const bool refused = m.options().sandbox &&
                         (static_cast<int>(definition.traits) & static_cast<int>(Trait::host)) != 0;
    emit_start(out, caller);
    out.builtin(Op::builtin, {refused ? refuse_host_access : definition.builtin, &caller}, 0,
                arity);
  } else if (is_meta || definition.tabled) {
    const Instruction* worker = worker_of(m, definition);
    if (definition.tabled) {
      emit_start(out, caller);
    } else {
      out.entry();
    }
    for (std::size_t x = 0; x < std::min(arity, definition.meta_arguments.size()); ++x) {
      if (is_goal_argument(definition.meta_arguments[x]))
        emit_qualification(out, static_cast<Slot>(x), caller.module);
    }
    if (definition.tabled) {
      out.builtin(Op::builtin, {call_tabled, &definition}, 0, arity);
    } else {
      out.emit({.op = Op::go_to, .k = operand(worker)});
    }
  } else if (&caller != &definition) {
    if (!definition.code) link_to(m, definition, definition);
    caller.entry = definition.entry;
    return;
  } else {
    emit_clauses(m, definition, out, emit_start(out, definition));
  }
  caller.code = out.finish();
  caller.entry = caller.code->start();
}

Outcome call_unknown(Machine& m, Predicate& predicate) {
  if (m.hooks.unknown) return m.hooks.unknown(predicate.module, predicate.functor);
  const Cell indicator = m.database().make_indicator(predicate);
  const Cell formal = m.make_compound("existence_error", {m.make_atom("procedure"), indicator});
  return throw_ball(m, m.make_compound(atom::error, {formal, indicator}));
}

void retire(Machine& m, std::unique_ptr<Code>& code) {
  if (code) m.runtime().retired.push_back(std::move(code));
}

}  // namespace

PredicateRecord::PredicateRecord(Machine& machine, Module& module, Functor functor)
    : Predicate(module, functor),
      unlinked{
          .native = machine.runtime().native.exit_address(), .op = Op::link, .k = operand(this)} {
  entry = &unlinked;
}

const Instruction* slow::link(Machine& m, const Instruction& i) noexcept {
  return conclude(m, [&]() -> Outcome {
    Predicate& predicate = *i.pointer<PredicateRecord>();
    m.runtime().running = &predicate;
    m.runtime().argument_count = predicate.functor.arity();
    const std::optional<Predicate*> definition =
        m.database().resolve(predicate.module, predicate.functor);
    if (!definition) return raised;
    if (*definition == nullptr) return call_unknown(m, predicate);
    if (!(*definition)->code && !(*definition)->worker) {
      for (const Functor taker : compiler::unloaded_closure_takers(m, **definition)) {
        if (!m.database().resolve((*definition)->module, taker)) return raised;
      }
    }
    if (predicate.entry == &i) link_to(m, predicate, **definition);
    return jump_to(m, predicate.entry);
  });
}

const Instruction* worker_of(Machine& m, Predicate& definition) {
  if (!definition.worker) {
    Assembler out(m, &definition);
    if (definition.tabled) {
      out.entry();  // no safe point: resuming after one would call the table again
    } else {
      emit_start(out, definition);
    }
    emit_clauses(m, definition, out, Label::none);
    definition.worker = out.finish();
  }
  return definition.worker->start();
}

void unlink(Machine& m, Predicate& predicate) {
  predicate.entry = &record_of(predicate).unlinked;
  predicate.definition = nullptr;
  retire(m, predicate.code);
  retire(m, predicate.worker);
  for (Predicate* link : std::exchange(predicate.links, {})) {
    if (link->definition == &predicate) unlink(m, *link);
  }
}

void unlink_everything(Machine& m) {
  for (const Module* module : m.database().modules()) {
    for (Predicate* predicate : module->predicates) {
      unlink(m, *predicate);
      predicate->inlined = false;
      if (!predicate->clauses) continue;
      for (ClauseTable::Detail& detail : predicate->clauses->details()) retire(m, detail.code);
    }
  }
}

void clauses_changed(Machine& m, Predicate& predicate) {
  if (record_of(predicate).read_by_tables) invalidate_tables(m, predicate);
  if (!predicate.dynamic && (predicate.code || predicate.worker)) {
    unlink(m, predicate);
    invalidate_all_tables(m, predicate);
  }
}

}  // namespace entail
