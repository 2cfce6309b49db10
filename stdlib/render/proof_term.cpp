#include "stdlib/render/proof_term.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <string>
#include <vector>

#include "engine/term/formatted.hpp"
#include "engine/term/list.hpp"
#include "engine/term/named.hpp"
#include "stdlib/io/term_io.hpp"

namespace entail::render {
namespace {

class ProofReader {
 public:
  explicit ProofReader(Machine& m) : m_(m) {}

  std::optional<Derivation> read(Cell proof) && {
    // A term is met twice: to put its premises on the stack, and when they are done.
    std::vector<std::pair<Cell, bool>> pending = {{proof, false}};
    while (!pending.empty()) {
      const auto [term, premises_done] = pending.back();
      pending.pop_back();
      if (m_.interrupted()) return raised;
      if (premises_done) {
        if (!finish(term)) return raised;
        continue;
      }
      if (!is(term, "proof", 3) && !is(term, "solved", 2)) return expected(m_, "proof", term);
      const auto [entry, is_new] = steps_.try_emplace(term.bits());
      if (!is_new && !entry->second) return type_error(m_, "acyclic_term", proof);
      if (!is_new) continue;
      if (!need_list(m_, premises_of(term))) return raised;
      pending.emplace_back(term, true);
      const auto first = static_cast<std::ptrdiff_t>(pending.size());
      for (const Cell premise : ListItems(premises_of(term))) pending.emplace_back(premise, false);
      std::reverse(pending.begin() + first, pending.end());
    }
    return std::move(derivation_);
  }

 private:
  [[nodiscard]] bool is(Cell term, std::string_view name, std::size_t arity) const {
    return is_named(m_, term, name, arity);
  }

  static Cell premises_of(Cell term) { return deref(term.arguments().back()); }

  [[nodiscard]] std::string text_of(Cell term) const {
    if (is(term, "$text", 1)) return io::term_to_text(m_, term.argument(0), {});
    if (!term.is(atom::neck, 2)) return written(term);
    return written(term.argument(0)) + " :- " + written(term.argument(1));
  }

  [[nodiscard]] std::string written(Cell term) const {
    return io::term_to_text(
        m_, term, {.quoted = true, .number_vars = true, .named_vars = true, .spacing = true});
  }

  [[nodiscard]] std::string source_of(Cell term) const {
    if (!term.is(atom::colon, 2)) return "";
    return io::term_to_text(m_, term.argument(0), {}) + ':' + text_of(term.argument(1));
  }

  bool read_reason(Cell reason, Step& step) const {
    if (is(reason, "fact", 1)) {
      step.role = StepRole::given;
      step.rule = "fact";
      step.source = source_of(reason.argument(0));
    } else if (is(reason, "goal", 1)) {
      step.role = StepRole::goal;
      step.rule = text_of(reason.argument(0));
    } else if (is(reason, "builtin", 0)) {
      step.role = StepRole::builtin;
    } else if (is(reason, "absent", 0)) {
      step.role = StepRole::absent;
    } else if ((is(reason, "rule", 3) || is(reason, "failed", 3)) &&
               shape_of(reason.argument(2)).is_proper()) {
      step.role = is(reason, "rule", 3) ? StepRole::derived : StepRole::failed;
      step.rule = text_of(reason.argument(0));
      step.source = source_of(reason.argument(1));
      for (const Cell binding : ListItems(reason.argument(2))) {
        if (!binding.is(atom::equals, 2)) return false;
        step.bindings.push_back(
            {io::term_to_text(m_, binding.argument(0), {}), text_of(binding.argument(1))});
      }
    } else {
      return false;
    }
    return true;
  }

  bool finish(Cell term) {
    Step step{text_of(term.argument(0))};
    for (const Cell premise : ListItems(premises_of(term)))
      step.premises.push_back(*steps_[premise.bits()]);
    if (term.functor().arity() == 2) {
      step.role = step.premises.empty() ? StepRole::given : StepRole::derived;
      step.rule = step.premises.empty() ? "primitive" : "reduction";
    } else if (!read_reason(term.argument(1), step)) {
      expected(m_, "proof_reason", term.argument(1));
      return false;
    }
    std::string key =
        formatted("{}\n{}\n{}\n{}\n", step.conclusion, name_of(step.role), step.rule, step.source);
    for (const StepId premise : step.premises) key += std::to_string(index_of(premise)) + ' ';
    const auto [entry, is_new] = alike_.try_emplace(std::move(key));
    if (is_new) entry->second = derivation_.add(std::move(step));
    steps_[term.bits()] = entry->second;
    return true;
  }

  Machine& m_;
  Derivation derivation_;
  boost::unordered_flat_map<std::uint64_t, std::optional<StepId>> steps_;  // empty while open
  boost::unordered_flat_map<std::string, StepId> alike_;
};

}  // namespace

std::optional<Derivation> derivation_of(Machine& m, Cell proof) {
  return ProofReader(m).read(proof);
}

}  // namespace entail::render
