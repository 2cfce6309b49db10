#include "engine/backward/assembler.hpp"

#include "engine/backward/runtime.hpp"
#include "engine/term/formatted.hpp"

namespace entail {
namespace {

Op fusion_of(Op op, Op next) {
#define ENTAIL_FUSE(first, second) \
  if (op == Op::first && next == Op::second) return Op::first##_then_##second;
  ENTAIL_FUSED_INSTRUCTIONS(ENTAIL_FUSE)
#undef ENTAIL_FUSE
  return op;
}

}  // namespace

Code::Code() = default;
Code::~Code() = default;

Assembler::Assembler(Machine& machine, Predicate* predicate)
    : machine_(machine),
      code_(std::make_unique<Code>()),
      streams_(1),
      labels_(1),
      backtrack_(new_label()) {
  code_->predicate = predicate;
}

Label Assembler::new_label() {
  labels_.emplace_back();
  return static_cast<Label>(labels_.size() - 1);
}

void Assembler::place(Label label) { labels_[static_cast<std::size_t>(label)] = position(); }

void Assembler::emit(const Draft& draft) { streams_[stream_].push_back(draft); }

Site& Assembler::new_site() {
  Site& site = *code_->sites.emplace_back(std::make_unique<Site>());
  site.code = code_.get();
  return site;
}

Site& Assembler::entry(std::size_t arguments) {
  Site& site = new_site();
  site.arguments = static_cast<std::uint16_t>(arguments);
  entry(site);
  return site;
}

void Assembler::builtin(Op op, BuiltinCall call, Slot first, std::size_t count, Label fail) {
  const BuiltinCall* kept = code_->builtins.emplace_back(std::make_unique<BuiltinCall>(call)).get();
  emit({.op = op, .a = static_cast<Slot>(count), .b = first, .k = operand(kept), .fail = fail});
}

std::unique_ptr<Code> Assembler::finish() {
  place(backtrack_);
  emit({Op::backtrack});

  std::vector<std::size_t> starts{0};
  for (const std::vector<Draft>& stream : streams_) starts.push_back(starts.back() + stream.size());
  std::vector<Instruction>& out = code_->instructions;
  out.reserve(starts.back());
  const auto distance_to = [&](Label label) {
    if (label == Label::none) return 0;
    const Position where = labels_[static_cast<std::size_t>(label)];
    return static_cast<std::int32_t>(starts[where.stream] + where.index - out.size());
  };
  const NativeTier& native = machine_.runtime().native;
  for (const std::vector<Draft>& stream : streams_) {
    for (const Draft& d : stream) {
      if (!out.empty()) out.back().dispatch = fusion_of(out.back().op, d.op);
      out.push_back({native.exit_address(), d.op, d.op, d.shallow, d.a, d.b, d.c, 0,
                     distance_to(d.target), distance_to(d.fail), d.k});
    }
  }
  code_->patience = native.patience();
  return std::move(code_);
}

std::string disassemble(const Code& code) {
#define ENTAIL_NAME(name) #name,
  static constexpr const char* names[] = {ENTAIL_INSTRUCTIONS(ENTAIL_NAME)};
#undef ENTAIL_NAME
  std::string text;
  for (const Instruction& i : code.instructions) {
    const std::ptrdiff_t at = &i - code.start();
    text += formatted("{:4} {:18} {:3} {:3} {:3} {:#x}", at, names[static_cast<int>(i.op)], i.a,
                      i.b, i.c, i.k);
    if (i.target != 0) text += formatted(" to {}", at + i.target);
    if (i.fail != 0) text += formatted(" else {}", at + i.fail);
    text += i.shallow ? " shallow\n" : "\n";
  }
  return text;
}

}  // namespace entail
