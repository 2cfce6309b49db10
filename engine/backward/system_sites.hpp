// The small units of code that let C++ take part in control: return addresses and alternatives
// that run a built-in function. They live as long as the engine.
#pragma once

#include <memory>
#include <vector>

#include "engine/backward/instruction.hpp"

namespace entail {

class SystemSites {
 public:
  explicit SystemSites(Machine& machine);
  ~SystemSites();

  // A return address that pops its frame of `count` slots and calls the function on them. The last
  // `levels` slots hold choice points.
  const Instruction* then(BuiltinCall call, std::size_t count, std::size_t levels = 0,
                          Fence fence = Fence::none);
  // An alternative that pops its choice point and calls the function on the `count` saved cells.
  const Instruction* retry(BuiltinCall call, std::size_t count);
  // An alternative that leaves everything to the function, even restoring the state.
  const Instruction* raw_retry(BuiltinCall call, std::size_t count);
  // The alternative of a search through a ClauseTable.
  const Instruction* search(std::size_t count) {
    return count < searches_.size() && searches_[count] != nullptr ? searches_[count]
                                                                   : new_search(count);
  }
  // A site that ends a query with this outcome.
  const Instruction* stop(Outcome::Kind outcome);

 private:
  struct Known;

  const Instruction* new_search(std::size_t count);
  const Instruction* keep(std::unique_ptr<Code> code);

  Machine& machine_;
  std::vector<std::unique_ptr<Code>> codes_;
  std::vector<const Instruction*> searches_;
  std::unique_ptr<Known> known_;
};

}  // namespace entail
