#include "engine/prover/clausify/normal_form.hpp"

#include "engine/prover/formula/traversal.hpp"
#include "engine/prover/formula/variables.hpp"

namespace entail::prover {
namespace {

using enum Connective;

Formula negate(FormulaStore& formulas, Formula formula) {
  if (formulas.connective(formula) != constant) return formulas.negation(formula);
  return formula == truth ? falsity : truth;
}

Formula fold_constants(FormulaStore& formulas, Formula formula, std::span<const Formula> operands) {
  const auto is_constant = [&](Formula operand) {
    return formulas.connective(operand) == constant;
  };
  if (std::ranges::none_of(operands, is_constant)) return formulas.with_operands(formula, operands);
  const Connective connective = formulas.connective(formula);
  const Formula left = operands.front();
  const Formula right = operands.back();
  switch (connective) {
    case negation: return negate(formulas, left);
    case implication:
      if (left == falsity || right == truth) return truth;
      return left == truth ? right : negate(formulas, left);
    case equivalence:
      if (is_constant(left)) return left == truth ? right : negate(formulas, right);
      return right == truth ? left : negate(formulas, left);
    case conjunction:
    case disjunction: {
      const Formula decisive = connective == conjunction ? falsity : truth;
      if (std::ranges::contains(operands, decisive)) return decisive;
      std::vector<Formula> rest(operands.begin(), operands.end());
      std::erase_if(rest, is_constant);
      return formulas.junction(connective, rest);
    }
    default: return left;  // a quantifier, and domains are not empty
  }
}

class NormalForm {
 public:
  NormalForm(FormulaStore& formulas, Meter& meter) : formulas_(formulas), meter_(meter) {}

  Formula run(Formula root) {
    return recurse<Formula>(
        expose({root, true}), meter_,
        [&](Signed task, std::vector<Signed>& parts) { enter(task, parts); },
        [&](Signed task, std::span<const Formula> parts) { return leave(task, parts); });
  }

 private:
  struct Signed {
    Formula formula;
    bool positive;
  };

  // The same, with neither a negation nor an equivalence on top.
  Signed expose(Signed task) {
    auto [formula, positive] = task;
    for (; formulas_.connective(formula) == negation; positive = !positive) {
      formula = formulas_.operand(formula);
    }
    if (formulas_.connective(formula) != equivalence) return {formula, positive};
    // ¬(A ↔ B) is A ↔ ¬B. Either way the result is a conjunction, which gives fewer clauses.
    const Formula left = formulas_.operand(formula, 0);
    Formula right = formulas_.operand(formula, 1);
    if (!positive) right = formulas_.negation(right);
    const Formula forward = formulas_.binary(implication, left, right);
    const Formula backward = formulas_.binary(implication, right, left);
    return {formulas_.binary(conjunction, forward, backward), true};
  }

  [[nodiscard]] Connective connective_of(Signed task) const {
    Connective connective = formulas_.connective(task.formula);
    if (connective == implication) connective = disjunction;
    return task.positive ? connective : dual(connective);
  }

  // A nest of junctions is flattened from the top, which takes linear time.
  void enter(Signed task, std::vector<Signed>& parts) {
    const Connective connective = connective_of(task);
    if (is_quantifier(connective)) {
      parts.push_back(expose({formulas_.operand(task.formula), task.positive}));
    }
    if (!is_junction(connective)) return;
    for (nested_.assign(1, task); !nested_.empty();) {
      const Signed next = expose(nested_.back());
      nested_.pop_back();
      if (connective_of(next) != connective) {
        parts.push_back(next);
        continue;
      }
      const bool has_premise = formulas_.connective(next.formula) == implication;
      const std::span<const Formula> operands = formulas_.operands(next.formula);
      for (std::size_t i = operands.size(); i-- > 0;) {
        nested_.push_back({operands[i], next.positive != (has_premise && i == 0)});
      }
    }
  }

  Formula leave(Signed task, std::span<const Formula> parts) {
    const Connective connective = connective_of(task);
    if (is_junction(connective)) return formulas_.junction(connective, parts);
    if (is_quantifier(connective)) {
      return formulas_.quantify(connective, formulas_.term(task.formula), parts[0]);
    }
    return task.positive ? task.formula : negate(formulas_, task.formula);
  }

  FormulaStore& formulas_;
  Meter& meter_;
  std::vector<Signed> nested_;
};

class Miniscoper {
 public:
  Miniscoper(Theory& theory, Meter& meter)
      : formulas_(theory.formulas), meter_(meter), free_(theory, meter) {}

  Formula run(Formula root) {
    constexpr std::uint64_t steps_per_subformula = 64;
    last_step_ = meter_.steps();
    for_each_subformula(formulas_, root, [&](Formula) { last_step_ += steps_per_subformula; });
    const Formula result = transform(
        formulas_, root, meter_,
        [&](Formula formula) {
          return formulas_.contains(formula, forall) || formulas_.contains(formula, exists);
        },
        [&](Formula formula, std::span<const Formula> operands) {
          if (too_costly()) return formula;
          const Connective connective = formulas_.connective(formula);
          if (is_junction(connective)) return join(connective, operands);
          return push(connective, formulas_.term(formula), operands[0]);
        });
    return too_costly() ? root : result;
  }

 private:
  [[nodiscard]] bool too_costly() const { return meter_.steps() > last_step_; }

  Formula join(Connective connective, std::span<const Formula> operands) {
    const Formula joined = formulas_.flat_junction(connective, operands);
    meter_.tick(formulas_.operands(joined).size());
    return joined;
  }

  // The quantifier over `body`, as far inside as it goes.
  Formula push(Connective quantifier, Term variable, Formula body) {
    const Connective spreads_over = quantifier == forall ? conjunction : disjunction;
    const auto mentions = [&](Formula formula) { return free_.occurs(variable, formula); };
    const auto enter = [&](Formula formula, std::vector<Formula>& parts) {
      const Connective connective = formulas_.connective(formula);
      if (!is_junction(connective) || !mentions(formula)) return;
      const std::span<const Formula> operands = formulas_.operands(formula);
      if (connective == spreads_over || std::ranges::count_if(operands, mentions) == 1) {
        parts.append_range(operands);
      }
    };
    const auto leave = [&](Formula formula, std::span<const Formula> parts) {
      const Connective connective = formulas_.connective(formula);
      if (!parts.empty()) return join(connective, parts);
      if (!mentions(formula)) return formula;
      if (!is_junction(connective)) return formulas_.quantify(quantifier, variable, formula);
      std::vector<Formula> inside;
      std::vector<Formula> outside;
      std::size_t position = 0;
      for (const Formula operand : formulas_.operands(formula)) {
        if (inside.empty()) position = outside.size();
        (mentions(operand) ? inside : outside).push_back(operand);
      }
      meter_.tick(inside.size());
      outside.insert(outside.begin() + static_cast<std::ptrdiff_t>(position),
                     formulas_.quantify(quantifier, variable, join(connective, inside)));
      return join(connective, outside);
    };
    return recurse<Formula>(body, meter_, enter, leave);
  }

  FormulaStore& formulas_;
  Meter& meter_;
  FreeVariables free_;
  std::uint64_t last_step_ = 0;
};

}  // namespace

Formula remove_constants(FormulaStore& formulas, Formula root, Meter& meter) {
  return transform(
      formulas, root, meter, [&](Formula formula) { return formulas.contains(formula, constant); },
      [&](Formula formula, std::span<const Formula> operands) {
        return fold_constants(formulas, formula, operands);
      });
}

Formula negation_normal_form(FormulaStore& formulas, Formula formula, Meter& meter) {
  return formulas.is_literal(formula) ? formula : NormalForm(formulas, meter).run(formula);
}

Formula miniscope(Theory& theory, Formula formula, Meter& meter) {
  return Miniscoper(theory, meter).run(formula);
}

}  // namespace entail::prover
