// Collection of atoms and of retired code. Both scan the stacks conservatively: a word that only
// looks like an atom or a return address keeps a little more alive, and does no harm.

#include <algorithm>

#include "engine/backward/clause_table.hpp"
#include "engine/backward/runtime.hpp"

namespace entail {
namespace {

void free_unused_code(Machine& m, std::span<const Cell> stack, const Instruction* entry) {
  std::vector<std::unique_ptr<Code>>& retired = m.runtime().retired;
  if (retired.empty()) return;
  std::ranges::sort(retired, std::less(), [](const auto& code) { return code->start(); });
  std::vector<bool> in_use(retired.size());
  const auto note = [&](const Instruction* address) {
    const auto after = std::ranges::upper_bound(retired, address, std::less(),
                                                [](const auto& code) { return code->start(); });
    if (after == retired.begin()) return;
    const Code& code = **(after - 1);
    if (std::less()(address, code.start() + code.instructions.size()))
      in_use[after - 1 - retired.begin()] = true;
  };
  note(entry);
  note(m.control.continuation);
  for (const Cell word : stack) {
    if (word.tag() == Tag::reference) note(reinterpret_cast<const Instruction*>(word.address()));
  }
  for (std::size_t i = 0; i < retired.size(); ++i) {
    if (!in_use[i] && !retired[i]->captured) retired[i].reset();
  }
  std::erase(retired, nullptr);
}

// The atoms of current code are all in its clauses; those of retired code may not be.
void mark_atoms(AtomTable& atoms, const Code& code) {
  for (const Instruction& instruction : code.instructions)
    atoms.mark(std::array{Cell::from_bits(instruction.k)});
  for (const auto& term : code.terms) atoms.mark(term->view().cells);
}

}  // namespace

void sweep(Machine& m, const Instruction* entry) {
  Runtime& runtime = m.runtime();
  const std::span<const Cell> stack(stack_top(m), stack_words(m));
  free_unused_code(m, stack, entry);
  runtime.sweep_at_retired = 2 * runtime.retired.size() + 256 + stack.size() / 64;
  AtomTable& atoms = m.atoms();
  if (atoms.bytes() <= runtime.sweep_at_atom_bytes) return;

  atoms.mark({m.control.x.data(), entry != nullptr ? site_of(entry).arguments : 0uz});
  atoms.mark(runtime.saved_arguments);
  atoms.mark(stack);
  atoms.mark({m.base(), m.regs.top});
  atoms.mark(
      {reinterpret_cast<const Cell*>(m.trail_base()), reinterpret_cast<const Cell*>(m.regs.trail)});
  for (const Wakeup& wakeup : m.wakeups) atoms.mark({&wakeup.value, 1});
  for (const auto& [id, alarm] : runtime.alarms) atoms.mark(alarm.ball.view().cells);
  for (const auto& code : runtime.retired) mark_atoms(atoms, *code);
  std::size_t scanned_bytes = bytes_in_use(m);
  for (const Bag& bag : std::span(runtime.bags).first(runtime.open_bags)) {
    atoms.mark(bag.list.view().cells);
    scanned_bytes += bag.list.view().cells.size_bytes();
  }
  for (const Module* module : m.database().modules()) {
    for (const Predicate* predicate : module->predicates) {
      atoms.mark(predicate->meta_arguments);
      if (predicate->clauses) scanned_bytes += predicate->clauses->mark_atoms(atoms) * sizeof(Cell);
    }
  }
  atoms.sweep();
  ++runtime.sweeps;
  runtime.sweep_at_atom_bytes = 2 * atoms.bytes() + std::max(4uz << 20, scanned_bytes / 4);
}

}  // namespace entail
