#include "tests/engine/forward/naive.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <stdexcept>

namespace entail::forward::test {
namespace {

using std::to_string;

constexpr std::size_t relation_count = RandomProgram::given_count + 6;

class Generator {
 public:
  Generator(Dice& dice, std::size_t domain) : dice_(dice), domain_(domain) {}

  std::string program() {
    std::string text;
    for (std::size_t id = 0; id < relation_count; ++id) {
      arities_.push_back(dice_.one_in(8) ? dice_.below(6) : 1 + dice_.below(3));
      text += ".decl r" + to_string(id) + "(";
      for (std::size_t i = 0; i < arities_[id]; ++i)
        text += (i ? ", a" : "a") + to_string(i) + ": number";
      text += ")\n";
    }
    for (std::size_t id = RandomProgram::given_count; id < relation_count; ++id) {
      for (std::size_t count = 1 + dice_.below(3); count > 0; --count) text += rule(id, count == 1);
    }
    return text;
  }

 private:
  std::string constant() { return to_string(dice_.below(domain_)); }
  std::string known() {
    return bound_.empty() || dice_.one_in(12) ? constant() : bound_[dice_.below(bound_.size())];
  }
  std::string fresh() { return "v" + to_string(variables_++); }
  std::string bind() { return bound_.emplace_back(fresh()); }
  std::string arithmetic() {
    return "(" + known() + (dice_.one_in(2) ? " + " : " * ") + known() + ") % " +
           to_string(domain_);
  }

  template <class Argument>
  std::string atom(std::size_t id, const Argument& argument) {
    std::string text = "r" + to_string(id) + "(";
    for (std::size_t i = 0; i < arities_[id]; ++i) text += (i ? ", " : "") + argument();
    return text + ")";
  }

  std::string positive(std::size_t limit) {
    return atom(dice_.below(limit), [&]() -> std::string {
      if (dice_.one_in(8)) return "_";
      if (dice_.one_in(20)) return arithmetic();
      return bound_.size() < 2 || (bound_.size() < 5 && dice_.one_in(2)) ? bind() : known();
    });
  }

  std::string negative(std::size_t limit) {
    return "!" + atom(dice_.below(limit), [&] { return dice_.one_in(6) ? "_" : known(); });
  }

  std::string comparison() {
    const char* comparisons[] = {" != ", " < ", " >= ", " = "};
    return known() + comparisons[dice_.below(4)] + known();
  }

  std::string aggregate(std::size_t limit) {
    const std::size_t outer = bound_.size();
    std::string body = positive(limit);
    if (dice_.one_in(3)) body += ", " + (dice_.one_in(2) ? positive(limit) : negative(limit));
    while (dice_.one_in(3)) body += ", " + comparison();
    const char* functions[] = {"sum ", "min ", "max "};
    const bool counts = bound_.size() == outer || dice_.one_in(4);
    const std::string function = counts ? "count" : functions[dice_.below(3)] + bound_.back();
    bound_.resize(outer);
    return bind() + " = (" + function + " : { " + body + " }) % " + to_string(domain_);
  }

  std::string rule(std::size_t head, bool is_basis) {
    const std::size_t lower = head / 2 * 2;
    const std::size_t limit = is_basis ? lower : lower + 2;
    bound_.clear();
    std::string body = positive(limit);
    for (std::size_t count = dice_.below(4); count > 0; --count) {
      body += ", ";
      switch (dice_.below(12)) {
        case 0:
        case 1: body += negative(lower); break;
        case 2: body += comparison(); break;
        case 3: body += arithmetic() + " = ", body += bind(); break;
        case 4: body += aggregate(lower); break;
        case 5: body += "range(" + known() + ", " + known() + ") = ", body += bind(); break;
        default: body += positive(limit);
      }
    }
    return atom(head, [&] { return dice_.one_in(10) ? arithmetic() : known(); }) + " :- " + body +
           ".\n";
  }

  Dice& dice_;
  std::size_t domain_;
  std::vector<std::size_t> arities_;
  std::vector<std::string> bound_;
  std::size_t variables_ = 0;
};

class Solver {
 public:
  Solver(const Model& model, const Rule& rule)
      : model_(model), values_(rule.variables.size(), Value::none) {}

  // Calls `found` once for each combination of rows that satisfies the literals.
  void solve(std::span<const Literal> literals, const std::function<void()>& found) {
    if (literals.empty()) return found();
    const Literal& literal = literals.front();
    const std::span<const Expression> arguments = literal.arguments;
    const auto go_on = [&] { solve(literals.subspan(1), found); };
    const auto with_first = [&](int result) {
      match(arguments.first(1), {small_value(result)}, go_on);
    };
    std::vector<int> targets;
    switch (literal.kind) {
      case Literal::Kind::atom:
        for (const Tuple& row : model_[number_of(literal.relation)]) match(arguments, row, go_on);
        return;
      case Literal::Kind::equation:
        if (is_unbound(arguments[0])) return with_first(value(arguments[1]));
        return match(arguments.last(1), {small_value(value(arguments[0]))}, go_on);
      case Literal::Kind::test:
        if (value(arguments[0])) go_on();
        return;
      case Literal::Kind::range:
        for (int at = value(arguments[1]), end = value(arguments[2]); at != end;
             at += at < end ? 1 : -1) {
          with_first(at);
        }
        return;
      case Literal::Kind::negation:
        solve(literal.body, [&] { targets.push_back(0); });
        if (targets.empty()) go_on();
        return;
      case Literal::Kind::aggregate:
        solve(literal.body, [&] { targets.push_back(value(arguments[1])); });
    }
    if (literal.function == Aggregate::count) return with_first(static_cast<int>(targets.size()));
    if (literal.function == Aggregate::sum)
      return with_first(std::reduce(targets.begin(), targets.end()));
    if (targets.empty()) return;
    with_first(literal.function == Aggregate::min ? std::ranges::min(targets)
                                                  : std::ranges::max(targets));
  }

  int value(const Expression& expression) const {
    if (expression.op == Op::constant) return small_integer(expression.constant);
    if (expression.op == Op::variable)
      return small_integer(values_[number_of(expression.variable)]);
    const int left = value(expression.operands[0]);
    const int right = value(expression.operands[1]);
    switch (expression.op) {
      case Op::add: return left + right;
      case Op::multiply: return left * right;
      case Op::remainder: return left % right;
      case Op::distinct: return left != right;
      case Op::precedes: return left < right;
      case Op::not_precedes: return left >= right;
      default: throw std::logic_error("an operation that is never generated");
    }
  }

 private:
  bool is_unbound(const Expression& term) const {
    return term.op == Op::variable && values_[number_of(term.variable)] == Value::none;
  }

  template <class Then>
  void match(std::span<const Expression> terms, const Tuple& row, const Then& then,
             std::size_t at = 0) {
    if (at == terms.size()) return then();
    if (!is_unbound(terms[at])) {
      if (small_value(value(terms[at])) == row[at]) match(terms, row, then, at + 1);
      return;
    }
    values_[number_of(terms[at].variable)] = row[at];
    match(terms, row, then, at + 1);
    values_[number_of(terms[at].variable)] = Value::none;
  }

  const Model& model_;
  Tuple values_;
};

}  // namespace

Tuple Dice::tuple(std::size_t arity, std::size_t domain) {
  Tuple row;
  while (row.size() < arity) row.push_back(Value(below(domain)));
  return row;
}

RandomProgram::RandomProgram(Dice& dice, std::size_t domain, std::size_t rows, Constants& constants)
    : text(Generator(dice, domain).program()),
      program(datalog::read_program(Source("random.dl", text), constants).rules),
      facts(relation_count) {
  for (std::size_t id = 0; id < given_count; ++id) {
    for (std::size_t count = 1 + dice.below(rows); count > 0; --count) {
      facts[id].insert(dice.tuple(program.relations[id].arity, domain));
    }
  }
}

Relations RandomProgram::load(Database& database) const {
  Relations relations;
  for (const std::set<Tuple>& rows : facts) {
    relations.push_back(database.new_relation(program.relations[relations.size()].arity));
    for (const Tuple& row : rows) relations.back()->insert(row);
  }
  return relations;
}

Model RandomProgram::solve_naively() const {
  Model model = facts;
  for (std::size_t stratum = 0; stratum < relation_count / 2; ++stratum) {
    for (Model before; before != model;) {
      before = model;
      for (const Rule& rule : program.rules) {
        if (number_of(rule.head.relation) / 2 != stratum) continue;
        Solver solver(before, rule);
        solver.solve(rule.body, [&] {
          Tuple row;
          for (const Expression& term : rule.head.arguments)
            row.push_back(small_value(solver.value(term)));
          model[number_of(rule.head.relation)].insert(row);
        });
      }
    }
  }
  return model;
}

std::set<Tuple> contents(const Relation& relation, std::size_t arity) {
  std::set<Tuple> rows;
  for (RowNumber number = 0; number < relation.end(); ++number) {
    if (!relation.is_visible(number, Window::full)) continue;
    const Row row = relation.row(number).first(arity);
    if (!rows.emplace(row.begin(), row.end()).second) throw std::logic_error("a repeated row");
  }
  return rows;
}

}  // namespace entail::forward::test
