#include "engine/prover/model/finder.hpp"

#include "engine/prover/model/encoding.hpp"

namespace entail::prover {
namespace {

using namespace model;

// With its share of the clause headers, the watch lists and the learned clauses.
constexpr double bytes_per_literal = 40;
constexpr double max_literals = 5e7;

// The sorts that cannot clone an element must have the size of the whole domain.
void fill_domain(const FlatProblem& problem, Sizes& sizes) {
  const Element domain = *std::ranges::max_element(sizes);
  for (SortNumber sort = 0; sort < sizes.size(); ++sort) {
    if (!problem.sorts[sort].can_grow) sizes[sort] = domain;
  }
}

}  // namespace

ModelFinder::ModelFinder(const Problem& problem) : problem_(problem) {}

ModelFinder::~ModelFinder() = default;

std::optional<Model> ModelFinder::run(Budget& budget) {
  if (!encoding_ && !hopeless_) prepare(budget);
  while (encoding_ && !budget.exhausted()) {
    switch (encoding_->solve(budget)) {
      case Encoding::Outcome::model: return encoding_->model(symbols_);
      case Encoding::Outcome::too_small: enlarge(budget); break;
      case Encoding::Outcome::interrupted: return std::nullopt;
    }
  }
  return std::nullopt;
}

void ModelFinder::prepare(Budget& budget) {
  if (!flat_) {
    symbols_ = problem_.signature.size();
    flat_ = flatten(problem_, budget);
    if (!flat_) return give_up();
  }
  for (; !flat_->unsplit.empty(); flat_->unsplit.pop_back()) {
    if (budget.exhausted()) return;
    add_split(*flat_, std::move(flat_->unsplit.back()), budget);
  }
  encoding_ = std::make_unique<Encoding>(std::move(*flat_));
  flat_.reset();
  encoding_->grow(Sizes(encoding_->sizes().size(), 1), budget);
}

// Grows the smallest of the sorts that are to blame. The domain itself thus grows only when no
// other sizes within it can help, so no model is passed over.
void ModelFinder::enlarge(Budget& budget) {
  const std::vector<SortNumber> blamed = encoding_->sorts_to_blame();
  if (blamed.empty()) return give_up();
  Sizes sizes = encoding_->sizes();
  ++sizes[*std::ranges::min_element(blamed, {}, [&](SortNumber sort) { return sizes[sort]; })];
  fill_domain(encoding_->problem(), sizes);
  const double room = static_cast<double>(budget.limits().bytes) / bytes_per_literal;
  if (encoding_->literals_at(sizes) > std::min(max_literals, room)) return give_up();
  encoding_->grow(std::move(sizes), budget);
}

void ModelFinder::give_up() {
  hopeless_ = true;
  encoding_.reset();
}

}  // namespace entail::prover
