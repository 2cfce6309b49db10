#ifdef ENTAIL_NATIVE

#include "engine/backward/native/emitter.hpp"

#include <algorithm>

namespace entail::native {
namespace {

using Code86 = x86::CondCode;

bool fits_32_bits(std::int64_t value) { return value == static_cast<std::int32_t>(value); }
bool is_small_constant(const Operand& value) {
  return !value.base && !value.in_memory && fits_32_bits(value.offset);
}
bool is_register(const Operand& value) {
  return value.base && !value.in_memory && value.offset == 0;
}

// Indexed by Orderings.
constexpr Code86 signed_codes[] = {Code86::kO, Code86::kL,  Code86::kE, Code86::kLE,
                                   Code86::kG, Code86::kNE, Code86::kGE};
constexpr Code86 float_codes[] = {Code86::kO, Code86::kB,  Code86::kE, Code86::kBE,
                                  Code86::kA, Code86::kNE, Code86::kAE};

x86::Xmm float_register(Slot f) { return x86::xmm(static_cast<std::uint32_t>(f)); }

}  // namespace

Emitter::Emitter(Machine& machine, x86::Assembler& assembler, const Stubs& stubs, const Code& code)
    : m(machine), a(assembler), stubs_(stubs), code_(code), labels_(code.instructions.size()) {
  if (a.code()->newSection(&cold_section_, ".cold", SIZE_MAX, asmjit::SectionFlags::kExecutable) !=
      0)
    throw std::bad_alloc();
}

void Emitter::switch_section(bool cold) {
  a.section(cold ? cold_section_ : a.code()->textSection());
  in_cold_ = cold;
}

asmjit::Label Emitter::label_at(std::int32_t offset) {
  asmjit::Label& label = labels_[current_ + offset - code_.start()];
  if (!label.isValid()) label = a.newLabel();
  return label;
}

void Emitter::begin(const Instruction& instruction, const Instruction* successor) {
  current_ = &instruction;
  successor_ = successor;
  flowing_ = true;
  a.bind(label_at(0));
}

void Emitter::end() {
  jump(1);
  if (in_cold_) switch_section(false);
}

void Emitter::finish(Code** missed) {
  switch_section(true);
  const asmjit::Label leave = a.newLabel();
  for (std::size_t index = 0; index < labels_.size(); ++index) {
    if (!labels_[index].isValid() || a.code()->isLabelBound(labels_[index])) continue;
    a.bind(labels_[index]);
    a.mov(x86::eax, index * sizeof(Instruction));
    a.jmp(leave);
  }
  a.bind(leave);
  a.mov(x86::rcx, immediate(code_.start()));
  a.add(scratch, x86::rcx);
  a.mov(x86::rcx, immediate(missed));
  a.mov(x86::rdx, immediate(&code_));
  a.mov(x86::qword_ptr(x86::rcx), x86::rdx);
  a.jmp(immediate(stubs_.exit));
}

Operand Emitter::peek(Value address) {
  assert(!address.in_memory);
  address.in_memory = true;
  return address;
}

Operand Emitter::peek(Register name) {
  const auto index = static_cast<std::size_t>(name);
  return index < state_registers.size() ? Operand{state_registers[index]} : peek(address_of(name));
}

Operand Emitter::peek(Slot slot) {
  if (slot < 0)
    return peek(peek(Register::frame) + (sizeof(Frame) + sizeof(Cell) * frame_index(slot)));
  const auto index = static_cast<std::size_t>(slot);
  if (index < argument_registers.size()) return {argument_registers[index]};
  return {machine_register, offset_in(m, &m.control.x[index]), true};
}

Operand Emitter::temporary() {
  const auto index = static_cast<std::size_t>(std::ranges::find(claims_, 0) - claims_.begin());
  return {.base = temporaries.at(index), .claim = Claim(claims_[index])};
}

// The value in a register that may be overwritten.
Operand Emitter::own(Value value) {
  Operand owned =
      value.claim.is_sole() ? Operand{.base = value.base, .claim = value.claim} : temporary();
  place(*owned.base, value);
  return owned;
}

Operand Emitter::hold(Value value) {
  return value.in_memory ? own(std::move(value)) : std::move(value);
}

x86::Mem Emitter::memory_of(const Value& value) {
  return x86::qword_ptr(*value.base, static_cast<std::int32_t>(value.offset));
}

void Emitter::place(x86::Gp to, const Value& value) {
  if (!value.base) {
    a.mov(to, value.offset);
    if (value.in_memory) a.mov(to, x86::qword_ptr(to));
  } else if (value.in_memory) {
    a.mov(to, memory_of(value));
  } else if (value.offset != 0) {
    a.lea(to, memory_of(value));
  } else if (to != *value.base) {
    a.mov(to, *value.base);
  }
}

x86::Gp Emitter::in_register(const Value& value) {
  if (is_register(value)) return *value.base;
  place(scratch, value);
  return scratch;
}

asmjit::Operand Emitter::as_source(const Value& value) {
  if (is_small_constant(value)) return asmjit::Imm(value.offset);
  if (value.in_memory && value.base) return memory_of(value);
  return in_register(value);
}

void Emitter::assign(const Value& to, const Value& value) {
  if (!to.in_memory) {
    place(*to.base, value);
  } else if (is_small_constant(value)) {
    a.mov(memory_of(to), value.offset);
  } else {
    a.mov(memory_of(to), in_register(value));
  }
}

void Emitter::follow_bindings(x86::Gp term) {
  const asmjit::Label again = a.newLabel();
  const asmjit::Label done = a.newLabel();
  a.bind(again);
  a.test(term.r8(), 3);
  a.short_().jnz(done);
  a.mov(scratch, term);
  a.and_(term, ~static_cast<std::int64_t>(tag_mask));
  a.mov(term, x86::qword_ptr(term));
  a.cmp(term, scratch);
  a.jne(again);
  a.bind(done);
}

Operand Emitter::dereferenced(Slot slot) {
  Operand term = own(peek(slot));
  follow_bindings(*term.base);
  return term;
}

void Emitter::dereference(Slot to, Slot from) {
  const Operand place = peek(to);
  if (place.in_memory) {
    assign(place, dereferenced(from));
    return;
  }
  assign(place, peek(from));
  follow_bindings(*place.base);
}

// For instructions that need a particular register, which is kept below the stack pointer
// meanwhile.
void Emitter::through_scratch(x86::Gp borrowed, x86::Gp result, auto work) {
  const x86::Mem kept = x86::qword_ptr(x86::rsp, -8);
  a.mov(scratch, result);
  a.mov(kept, borrowed);
  work();
  a.mov(borrowed, kept);
  a.mov(result, scratch);
}

Operand Emitter::compute(Alu operation, Value left, const Value& right) {
  using Id = x86::Inst::Id;
  Operand result = own(std::move(left));
  const x86::Gp to = *result.base;
  switch (operation) {
    case Alu::add: a.emit(Id::kIdAdd, to, as_source(right)); break;
    case Alu::subtract: a.emit(Id::kIdSub, to, as_source(right)); break;
    case Alu::bit_and: a.emit(Id::kIdAnd, to, as_source(right)); break;
    case Alu::bit_or: a.emit(Id::kIdOr, to, as_source(right)); break;
    case Alu::bit_xor: a.emit(Id::kIdXor, to, as_source(right)); break;
    case Alu::multiply: a.imul(to, in_register(right)); break;
    case Alu::minimum:
    case Alu::maximum: {
      const x86::Gp other = in_register(right);
      a.cmp(to, other);
      a.cmov(operation == Alu::minimum ? Code86::kG : Code86::kL, to, other);
      break;
    }
    case Alu::shift_left:
    case Alu::shift_right: {
      const Id shift = operation == Alu::shift_left ? Id::kIdShl : Id::kIdSar;
      if (is_small_constant(right)) {
        a.emit(shift, to, as_source(right));
        break;
      }
      through_scratch(x86::rcx, to, [&] {
        place(x86::rcx, right);
        a.emit(shift, scratch, x86::cl);
      });
      break;
    }
    case Alu::quotient:
    case Alu::remainder: {
      const x86::Mem divisor = x86::qword_ptr(x86::rsp, -16);
      a.mov(divisor, in_register(right));
      through_scratch(x86::rdx, to, [&] {
        a.cqo();
        a.idiv(divisor);
        if (operation == Alu::remainder) a.mov(scratch, x86::rdx);
      });
      break;
    }
  }
  return result;
}

Operand Emitter::get_float(Slot f) {
  Operand bits = temporary();
  a.movq(*bits.base, float_register(f));
  return bits;
}

void Emitter::set_float(Slot f, const Value& bits) {
  if (bits.in_memory) {
    a.movq(float_register(f), memory_of(bits));
  } else {
    a.movq(float_register(f), in_register(bits));
  }
}

void Emitter::convert_to_float(Slot f, const Value& integer) {
  a.xorps(float_register(f), float_register(f));  // breaks the dependency on its old value
  a.cvtsi2sd(float_register(f), in_register(integer));
}

void Emitter::compute_float(FloatOperation operation, Slot f, Slot g) {
  const x86::Xmm x = float_register(f);
  switch (operation) {
    case FloatOperation::add: a.addsd(x, float_register(g)); break;
    case FloatOperation::subtract: a.subsd(x, float_register(g)); break;
    case FloatOperation::multiply: a.mulsd(x, float_register(g)); break;
    case FloatOperation::divide: a.divsd(x, float_register(g)); break;
    case FloatOperation::square_root: a.sqrtsd(x, x); break;
    case FloatOperation::negate:
      a.movq(scratch, x);
      a.btc(scratch, 63);
      a.movq(x, scratch);
      break;
  }
}

Condition Emitter::has_tag(const Value& value, TagSet set) {
  if (std::has_single_bit(set)) {
    a.test(in_register(value - std::countr_zero(set)).r8(), tag_mask);
    return {Code86::kZ};
  }
  if (set == variable_tags || set == static_cast<TagSet>(~variable_tags)) {
    a.test(in_register(value).r8(), 3);
    return {set == variable_tags ? Code86::kZ : Code86::kNZ};
  }
  // The bit's number is taken modulo 32, so the set is repeated four times.
  assert(is_register(value));
  a.mov(x86::eax, set * 0x01010101U);
  a.bt(x86::eax, value.base->r32());
  return {Code86::kC};
}

Condition Emitter::compare(Orderings orderings, const Value& left, const Value& right) {
  const Operand first =
      is_register(left) || (left.in_memory && !right.in_memory) ? left : own(left);
  a.emit(x86::Inst::kIdCmp, as_source(first), as_source(right));
  return {signed_codes[static_cast<int>(orderings)]};
}

Condition Emitter::compare_floats(Orderings orderings, Slot f, Slot g) {
  a.ucomisd(float_register(f), float_register(g));
  return {float_codes[static_cast<int>(orderings)]};
}

Condition Emitter::count_down(std::int64_t amount) {
  a.sub(*peek(Register::fuel).base, amount);
  return {Code86::kL};
}

void Emitter::jump(std::int32_t offset) {
  const bool falls_through = current_ + offset == successor_ && !in_cold_ && nesting_ == 0;
  if (flowing_ && !falls_through) a.jmp(label_at(offset));
  flowing_ = false;
}

bool Emitter::jump_if(Condition condition, std::int32_t offset) {
  if (current_ + offset != successor_ || offset == 1 || in_cold_) {
    a.j(condition.code, label_at(offset));
    return false;
  }
  // The jump is the likely case: it falls through, and the rest of the instruction moves aside.
  const asmjit::Label rest = a.newLabel();
  a.j((!condition).code, rest);
  switch_section(true);
  a.bind(rest);
  return false;
}

void Emitter::go(const Value& entry) {
  place(scratch, entry);
  a.jmp(x86::qword_ptr(scratch));
  flowing_ = false;
}

void Emitter::transfer(Transfer function) {
  a.mov(scratch, immediate(current_));
  a.mov(x86::rcx, reinterpret_cast<std::uintptr_t>(function));
  a.jmp(immediate(stubs_.transfer));
  flowing_ = false;
}

void Emitter::help(Helper function) {
  a.mov(scratch, immediate(current_));
  a.mov(x86::rcx, reinterpret_cast<std::uintptr_t>(function));
  a.call(immediate(stubs_.help));
  if (current_->fail != 0) a.je(label_at(current_->fail));
}

void Emitter::stop() {
  a.mov(scratch, immediate(current_));
  a.jmp(immediate(stubs_.exit));
  flowing_ = false;
}

}  // namespace entail::native

#endif
