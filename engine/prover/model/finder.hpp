// Looks for a finite model of a clause set, from small domains to larger ones.
#pragma once

#include <memory>
#include <optional>

#include "engine/prover/core/problem.hpp"
#include "engine/prover/model/flatten.hpp"
#include "engine/prover/model/model.hpp"
#include "engine/term/budget.hpp"

namespace entail::prover {

namespace model {
class Encoding;
}

class ModelFinder {
 public:
  // Does no work yet. `problem` is only read, and only by the first run().
  explicit ModelFinder(const Problem& problem);
  ~ModelFinder();

  // Goes on from where the last call stopped, until it has a model, the budget is exhausted, or
  // the search is hopeless. In the model, distinct constants differ and answer literals are false.
  std::optional<Model> run(Budget& budget);

  // True once there is no finite model, or the next domain would not fit in memory.
  [[nodiscard]] bool hopeless() const { return hopeless_; }

 private:
  void prepare(Budget& budget);
  void enlarge(Budget& budget);
  void give_up();

  const Problem& problem_;
  std::size_t symbols_ = 0;
  std::optional<model::FlatProblem> flat_;  // until the encoding takes it over
  std::unique_ptr<model::Encoding> encoding_;
  bool hopeless_ = false;
};

}  // namespace entail::prover
