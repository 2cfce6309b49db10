#include "engine/backward/native/translate.hpp"

#ifdef ENTAIL_NATIVE

#include <algorithm>

#include "engine/backward/native/emitter.hpp"
#include "engine/term/spare_memory.hpp"

namespace entail::native {
namespace {

// Code under construction. asmjit reports errors only for want of memory, or for our own mistakes,
// and it does not survive every failed allocation.
class Workshop : asmjit::ErrorHandler {
 public:
  explicit Workshop(std::size_t instructions) {
    require_spare_memory((96uz << 10) + 1024 * instructions);
    if (holder_.init(asmjit::Environment::host()) != 0) throw std::bad_alloc();
    holder_.setErrorHandler(this);
    if (holder_.attach(&assembler) != 0) throw std::bad_alloc();
  }

  // Null if there is no room, or the host forbids it.
  std::unique_ptr<NativeCode> install(CodeMemory& memory) {
    if (failed_ || holder_.flatten() != 0 || holder_.resolveUnresolvedLinks() != 0) return nullptr;
    std::vector<std::byte> bytes(holder_.codeSize());
    std::unique_ptr<NativeCode> block = memory.allocate(bytes.size());
    if (!block) return nullptr;
    start_ = block->bytes.data();
    const bool ready = holder_.relocateToBase(reinterpret_cast<std::uintptr_t>(start_)) == 0 &&
                       holder_.copyFlattenedData(bytes.data(), bytes.size()) == 0 &&
                       CodeMemory::fill(*block, bytes);
    return ready ? std::move(block) : nullptr;
  }

  [[nodiscard]] std::byte* address_of(const asmjit::Label& label) const {
    return start_ + holder_.labelOffsetFromBase(label);
  }

 private:
  void handleError(asmjit::Error error, const char*, asmjit::BaseEmitter*) override {
    assert(error == asmjit::kErrorOutOfMemory);
    failed_ = error != asmjit::kErrorOk;
  }

  asmjit::CodeHolder holder_;
  std::byte* start_ = nullptr;
  bool failed_ = false;

 public:
  x86::Assembler assembler;  // detaches itself, so it goes first
};

void for_each_kept_register(Machine& m, auto visit) {
  for (std::size_t i = 0; i < state_registers.size(); ++i) {
    visit(state_registers[i], field_of(m, address_of(m, static_cast<Register>(i))));
  }
  for (std::size_t i = 0; i < argument_registers.size(); ++i)
    visit(argument_registers[i], field_of(m, &m.control.x[i]));
}

bool goes_on(Op op) {
  switch (op) {
    case Op::execute:
    case Op::proceed:
    case Op::go_to:
    case Op::jump:
    case Op::stop:
    case Op::backtrack:
    case Op::builtin:
    case Op::select_clause:
    case Op::next_clause: return false;
    default: return true;
  }
}

// Where control most often went from `from`.
const Instruction* likely_successor(const Instruction& from) {
  const Instruction* const next = &from + 1;
  if (from.op == Op::jump) return &from + from.target;
  if (!goes_on(from.op)) return nullptr;
  if (from.fail == 0 || 2 * next->visits >= from.visits) return next;
  const Instruction* const failure = &from + from.fail;
  const Instruction* const target = &from + from.target;
  return from.target != 0 && 2 * target->visits >= from.visits - next->visits ? target : failure;
}

// The visited instructions, each followed where possible by its likely successor.
std::vector<const Instruction*> lay_out(const Code& code) {
  std::vector<const Instruction*> order;
  std::vector<bool> placed(code.instructions.size());
  for (const Instruction& first : code.instructions) {
    for (const Instruction* at = &first;
         at != nullptr && at->visits != 0 && !placed[at - code.start()];
         at = likely_successor(*at)) {
      placed[at - code.start()] = true;
      order.push_back(at);
    }
  }
  return order;
}

void emit(Emitter& emitter, const Instruction& instruction) {
  Semantics semantics(emitter, instruction);
  switch (instruction.op) {
#define ENTAIL_EMIT(name) \
  case Op::name: return semantics.name();
    ENTAIL_INSTRUCTIONS(ENTAIL_EMIT)
#undef ENTAIL_EMIT
    default: assert(false);  // fusions appear only in Instruction::dispatch
  }
}

}  // namespace

std::unique_ptr<NativeCode> make_stubs(Machine& m, CodeMemory& memory,
                                       const Instruction* const& next, Stubs& stubs) {
  constexpr x86::Gp preserved[] = {x86::rbx, x86::rbp, x86::r12, x86::r13, x86::r14, x86::r15};
  Workshop workshop(0);
  x86::Assembler& a = workshop.assembler;
  const auto save = [&] {
    for_each_kept_register(m, [&](x86::Gp in, const x86::Mem& home) { a.mov(home, in); });
  };
  const auto load = [&] {
    for_each_kept_register(m, [&](x86::Gp in, const x86::Mem& home) { a.mov(in, home); });
  };
  // The function is in rcx, and its instruction in the scratch register.
  const auto call = [&] {
    save();
    a.mov(x86::rdi, machine_register);
    a.mov(x86::rsi, scratch);
    a.call(x86::rcx);
    load();
  };
  const auto start = [&] {
    const asmjit::Label label = a.newLabel();
    a.align(asmjit::AlignMode::kCode, 16);
    a.bind(label);
    return label;
  };

  // UBSan looks at the bytes before a function that is called through a pointer.
  a.embedUInt64(0);
  const asmjit::Label enter = start();
  for (const x86::Gp& kept : preserved) a.push(kept);
  a.sub(x86::rsp, 8);  // aligns the stack for calls
  a.mov(machine_register, x86::rdi);
  a.mov(scratch, x86::rsi);
  load();
  a.jmp(x86::qword_ptr(scratch));

  const asmjit::Label exit = start();
  save();
  for (std::uint32_t f = 0; f < m.control.floats.size(); ++f)
    a.movq(field_of(m, &m.control.floats[f]), x86::xmm(f));
  a.add(x86::rsp, 8);
  for (auto kept = std::rbegin(preserved); kept != std::rend(preserved); ++kept) a.pop(*kept);
  a.ret();

  const asmjit::Label transfer = start();
  call();
  a.jmp(x86::qword_ptr(scratch));

  // Returns with the flags saying "equal" for HelperResult::fail.
  const asmjit::Label help = start();
  const asmjit::Label leave = a.newLabel();
  a.sub(x86::rsp, 8);
  call();
  a.add(x86::rsp, 8);
  a.cmp(x86::al, static_cast<int>(HelperResult::fail));
  a.ja(leave);
  a.ret();
  a.bind(leave);
  a.add(x86::rsp, 8);
  a.mov(scratch, immediate(&next));
  a.mov(scratch, x86::qword_ptr(scratch));
  a.jmp(x86::qword_ptr(scratch));

  std::unique_ptr<NativeCode> block = workshop.install(memory);
  if (!block) return nullptr;
  stubs = {reinterpret_cast<decltype(stubs.enter)>(workshop.address_of(enter)),
           workshop.address_of(exit), workshop.address_of(transfer), workshop.address_of(help)};
  return block;
}

bool translate(Machine& m, CodeMemory& memory, const Stubs& stubs, Code& code, Code** missed) {
  const std::vector<const Instruction*> order = lay_out(code);
  Workshop workshop(order.size() + code.instructions.size() / 64);
  Emitter emitter(m, workshop.assembler, stubs, code);
  for (std::size_t i = 0; i < order.size(); ++i) {
    emitter.begin(*order[i], i + 1 < order.size() ? order[i + 1] : nullptr);
    emit(emitter, *order[i]);
    emitter.end();
  }
  emitter.finish(missed);
  std::unique_ptr<NativeCode> block = workshop.install(memory);
  if (!block) return false;

  for (Instruction& instruction : code.instructions) {
    if (instruction.visits == 0) continue;
    if (instruction.op == Op::entry)
      instruction.native = workshop.address_of(emitter.label_of(instruction));
    // From now on only the exceptions are interpreted, and they must not come to look usual.
    if (!code.native)
      instruction.visits = static_cast<std::uint16_t>(std::min(16 * instruction.visits, 0xFFFF));
  }
  code.native = std::move(block);
  return true;
}

}  // namespace entail::native

#else

namespace entail::native {

std::unique_ptr<NativeCode> make_stubs(Machine&, CodeMemory&, const Instruction* const&, Stubs&) {
  return nullptr;
}

bool translate(Machine&, CodeMemory&, const Stubs&, Code&, Code**) { return false; }

}  // namespace entail::native

#endif
