#include "engine/backward/system_sites.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include "engine/backward/assembler.hpp"

namespace entail {
namespace {

enum class SiteKind : std::uint8_t { then, retry, raw_retry };

struct Key {
  BuiltinCall call;
  std::size_t count;
  SiteKind kind;

  bool operator==(const Key& other) const {
    return call.function == other.call.function && call.predicate == other.call.predicate &&
           count == other.count && kind == other.kind;
  }
};

struct KeyHash {
  std::size_t operator()(const Key& key) const {
    return reinterpret_cast<std::uintptr_t>(key.call.function) * 31 + operand(key.call.predicate) +
           key.count;
  }
};

}  // namespace

struct SystemSites::Known {
  boost::unordered_flat_map<Key, const Instruction*, KeyHash> sites;
};

SystemSites::SystemSites(Machine& machine) : machine_(machine), known_(std::make_unique<Known>()) {}

SystemSites::~SystemSites() = default;

const Instruction* SystemSites::keep(std::unique_ptr<Code> code) {
  return codes_.emplace_back(std::move(code))->start();
}

const Instruction* SystemSites::then(BuiltinCall call, std::size_t count, std::size_t levels,
                                     Fence fence) {
  const Instruction*& known = known_->sites[{call, count, SiteKind::then}];
  if (known != nullptr) return known;
  Assembler out(machine_, nullptr);
  Site& site = out.entry();
  site.fence = fence;
  for (const auto size = static_cast<std::uint16_t>(count); site.frame_size < size;
       ++site.frame_size) {
    site.live.push_back(site.frame_size);
    if (site.frame_size + levels >= count) site.levels.push_back(site.frame_size);
    out.emit({Op::move, static_cast<Slot>(site.frame_size), frame_slot(site.frame_size)});
  }
  out.emit({Op::deallocate});
  out.builtin(Op::builtin, call, 0, count);
  return known = keep(out.finish());
}

const Instruction* SystemSites::retry(BuiltinCall call, std::size_t count) {
  const Instruction*& known = known_->sites[{call, count, SiteKind::retry}];
  if (known != nullptr) return known;
  Assembler out(machine_, nullptr);
  out.entry(count);
  out.emit({Op::retry, static_cast<Slot>(count)});
  out.builtin(Op::builtin, call, 0, count);
  return known = keep(out.finish());
}

const Instruction* SystemSites::raw_retry(BuiltinCall call, std::size_t count) {
  const Instruction*& known = known_->sites[{call, count, SiteKind::raw_retry}];
  if (known != nullptr) return known;
  Assembler out(machine_, nullptr);
  out.entry(count);
  out.builtin(Op::builtin, call, 0, 0);
  return known = keep(out.finish());
}

const Instruction* SystemSites::new_search(std::size_t count) {
  if (count >= searches_.size()) searches_.resize(count + 1);
  Assembler out(machine_, nullptr);
  out.entry(count);
  out.emit({Op::next_clause, static_cast<Slot>(count)});
  return searches_[count] = keep(out.finish());
}

const Instruction* SystemSites::stop(Outcome::Kind outcome) {
  Assembler out(machine_, nullptr);
  out.entry();
  out.emit({Op::stop, outcome});
  return keep(out.finish());
}

}  // namespace entail
