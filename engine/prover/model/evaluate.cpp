#include "engine/prover/model/evaluate.hpp"

#include <optional>
#include <unordered_map>
#include <utility>

#include "engine/prover/formula/variables.hpp"

namespace entail::prover {
namespace {

using enum Connective;

// Kleene's three values. A glance at a formula leaves its quantified variables without a value;
// where that already settles it, none of their values need be tried.
enum class Truth : std::uint8_t { no, unknown, yes };

constexpr Truth operator!(Truth value) { return Truth(2 - static_cast<int>(value)); }

constexpr Element no_element = UINT32_MAX;

class Evaluator {
 public:
  Evaluator(const Theory& theory, const Model& model, Meter& meter)
      : theory_(theory), formulas_(theory.formulas), model_(model), meter_(meter) {}

  Truth run(Formula root, std::span<const Term> variables, std::span<const Element> values) {
    for (std::size_t i = 0; i < variables.size(); ++i) value_of(variables[i]) = values[i];
    Truth last = Truth::unknown;
    for (open_.push_back({root, false}); !open_.empty();) {
      meter_.tick();
      const std::optional<Truth> result = resume(open_.back(), last);
      if (!result) continue;
      last = *result;
      open_.pop_back();
    }
    return last;
  }

 private:
  struct Frame {
    Formula formula;
    bool glance;
    std::uint32_t calls = 0;
    Truth so_far = Truth::unknown;
    Element hidden = no_element;  // the outer value of a quantified variable
  };

  std::optional<Truth> call(Frame& frame, Formula formula, bool glance) {
    ++frame.calls;
    open_.push_back({formula, glance});
    return std::nullopt;
  }

  // Gives the value of the frame, or calls for that of a part, which comes back as `last`.
  std::optional<Truth> resume(Frame& frame, Truth last) {
    const Connective connective = formulas_.connective(frame.formula);
    if (connective == constant) return frame.formula == truth ? Truth::yes : Truth::no;
    if (connective == atom) return atom_value(formulas_.term(frame.formula));
    if (is_quantifier(connective)) return resume_quantifier(frame, last);
    const std::span<const Formula> operands = formulas_.operands(frame.formula);
    if (frame.calls == 1) {
      frame.so_far = connective == negation || connective == implication ? !last : last;
    } else if (frame.calls > 1) {
      frame.so_far = combine(connective, frame.so_far, last);
    }
    const Truth decisive = connective == conjunction   ? Truth::no
                           : connective == equivalence ? Truth::unknown
                                                       : Truth::yes;
    if (frame.calls == operands.size() || (frame.calls > 0 && frame.so_far == decisive)) {
      return frame.so_far;
    }
    return call(frame, operands[frame.calls], frame.glance);
  }

  static Truth combine(Connective connective, Truth left, Truth right) {
    if (connective == equivalence) return left == Truth::yes ? right : !right;
    return connective == conjunction ? std::min(left, right) : std::max(left, right);
  }

  // The first call is a glance; each later one tries an element.
  std::optional<Truth> resume_quantifier(Frame& frame, Truth last) {
    Element& value = value_of(formulas_.term(frame.formula));
    const Formula body = formulas_.operand(frame.formula);
    if (frame.calls == 0) {
      frame.hidden = std::exchange(value, no_element);
      return call(frame, body, true);
    }
    const Truth decisive = formulas_.connective(frame.formula) == forall ? Truth::no : Truth::yes;
    const bool settled = frame.calls == 1 ? frame.glance || last != Truth::unknown
                                          : last == decisive || frame.calls > model_.size;
    if (settled) {
      value = frame.hidden;
      return last;
    }
    value = frame.calls - 1;
    return call(frame, body, false);
  }

  Element& value_of(Term variable) {
    return values_.try_emplace(variable, no_element).first->second;
  }

  Truth atom_value(Term root) {
    subterms_.assign(1, root);
    for (std::size_t i = 0; i < subterms_.size(); ++i) {
      if (subterms_[i].is_variable()) continue;
      const TermNode& node = theory_.terms[subterms_[i]];
      subterms_.append_range(node);
    }
    meter_.tick(subterms_.size() / 2);
    // In breadth-first order, the arguments of each term lie together and after it.
    elements_.resize(subterms_.size());
    std::size_t arguments = subterms_.size();
    for (std::size_t i = subterms_.size(); i-- > 0;) {
      if (subterms_[i].is_variable()) {
        elements_[i] = value_of(subterms_[i]);
      } else {
        const TermNode& node = theory_.terms[subterms_[i]];
        arguments -= node.arity;
        elements_[i] = apply(node.symbol, std::span(elements_).subspan(arguments, node.arity));
      }
    }
    if (elements_[0] == no_element) return Truth::unknown;
    return elements_[0] != 0 ? Truth::yes : Truth::no;
  }

  [[nodiscard]] Element apply(SymbolId symbol, std::span<const Element> arguments) const {
    const bool is_equality = symbol == equality_symbol;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const Element extent = is_equality ? model_.size : model_[symbol].extents[i];
      if (arguments[i] == no_element && extent > 1) return no_element;
    }
    if (is_equality) return model_.size == 1 || arguments[0] == arguments[1] ? 1 : 0;
    return model_[symbol](arguments);
  }

  const Theory& theory_;
  const FormulaStore& formulas_;
  const Model& model_;
  Meter& meter_;
  std::vector<Frame> open_;
  std::unordered_map<Term, Element> values_;
  std::vector<Term> subterms_;
  std::vector<Element> elements_;
};

}  // namespace

bool holds(Theory& theory, const Model& model, Formula formula, Meter& meter) {
  return holds_at(theory, model, closure(theory, formula, meter), {}, {}, meter);
}

bool holds_at(const Theory& theory, const Model& model, Formula formula,
              std::span<const Term> variables, std::span<const Element> values, Meter& meter) {
  return Evaluator(theory, model, meter).run(formula, variables, values) == Truth::yes;
}

}  // namespace entail::prover
