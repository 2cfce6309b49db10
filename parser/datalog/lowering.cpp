#include "parser/datalog/lowering.hpp"

#include <algorithm>

#include "engine/term/formatted.hpp"
#include "parser/datalog/typing.hpp"

namespace entail::datalog {
namespace {

using forward::Aggregate;
using forward::Expression;
using forward::Literal;
using forward::Op;
using forward::Value;
using forward::Variable;
using Kind = Node::Kind;
using Literals = std::vector<Literal>;
using Renaming = std::map<Variable, Variable>;

// Those that the evaluator knows by another name.
constexpr std::pair<std::string_view, Op> operators[] = {
    {"/", Op::quotient},      {"%", Op::remainder},     {"bnot", Op::bit_not},
    {"band", Op::bit_and},    {"bor", Op::bit_or},      {"bxor", Op::bit_xor},
    {"bshl", Op::shift_left}, {"bshr", Op::shift_right}};

constexpr std::string_view aggregate_names[] = {"count", "sum", "min", "max", "mean"};

Value number(const Node& node, Primitive primitive, forward::Constants& constants) {
  std::string_view text = node.text;
  if (text.ends_with('u')) text.remove_suffix(1);
  const Value value = read_number(text, primitive, constants);
  if (value == Value::none) {
    node.place.fail(formatted("{} is out of range for the type {}", text, name_of(primitive)));
  }
  return value;
}

void rename(Expression& expression, const Renaming& renaming) {
  if (const auto found = renaming.find(expression.variable); found != renaming.end()) {
    expression.variable = found->second;
  }
  for (Expression& operand : expression.operands) rename(operand, renaming);
}

void rename(Literal& literal, const Renaming& renaming) {
  for (Expression& argument : literal.arguments) rename(argument, renaming);
  for (Literal& inner : literal.body) rename(inner, renaming);
}

class RuleBuilder {
 public:
  RuleBuilder(const Scope& scope, const Declarations& declarations, Program& program,
              forward::Constants& constants, Typing typing)
      : scope_(scope),
        declarations_(declarations),
        program_(program),
        constants_(constants),
        typing_(std::move(typing)),
        rule_{.variables = typing_.variable_names} {}

  forward::Rule build(const Node& head, const Conjunction& body) && {
    for (const Premise& each : body) premise(each, rule_.body);
    rule_.head = atom(head, rule_.body);
    rule_.head.relation = program_.schema(rule_.head.relation).receiver;
    return std::move(rule_);
  }

 private:
  [[nodiscard]] const Type& type(const Node& node) const {
    return program_.types[typing_.types.at(&node)];
  }

  // Ranges and aggregates among the terms become literals of their own, in `out`.
  std::vector<Expression> terms(const Node& parent, Literals& out) {
    std::vector<Expression> all;
    for (const Node& child : parent.children) all.push_back(term(child, out));
    return all;
  }

  Literal atom(const Node& node, Literals& out) {
    return {.relation = declarations_.relation(scope_, node), .arguments = terms(node, out)};
  }

  void premise(const Premise& premise, Literals& out) {
    const Node& node = *premise.node;
    const auto test = [&](Expression expression) {
      out.push_back({.kind = Literal::Kind::test, .arguments = {std::move(expression)}});
    };
    if (node.kind == Kind::variable) {
      if ((node.text == "true") == premise.is_negated)
        test(Expression::of(forward::small_value(0)));
    } else if (is_text_constraint(node)) {
      Expression holds{.op = *forward::op_named(node.text, 2), .operands = terms(node, out)};
      test(premise.is_negated ? Expression::apply(Op::logical_not, std::move(holds)) : holds);
    } else if (node.kind == Kind::call) {
      Literal literal = atom(node, out);
      if (premise.is_negated) literal = {.kind = Literal::Kind::negation, .body = {literal}};
      out.push_back(std::move(literal));
    } else if (node.text == "=" || node.text == "!=") {
      std::vector<Expression> sides = terms(node, out);
      if ((node.text == "=") == premise.is_negated)
        return test({.op = Op::distinct, .operands = sides});
      out.push_back({.kind = Literal::Kind::equation, .arguments = std::move(sides)});
    } else {
      std::vector<Expression> sides = terms(node, out);
      if (node.text == ">" || node.text == "<=") std::swap(sides[0], sides[1]);
      const bool is_strict = (node.text.size() == 1) != premise.is_negated;
      if (type(node.children[0]).primitive != Primitive::real) {
        return test(
            {.op = is_strict ? Op::precedes : Op::not_precedes, .operands = std::move(sides)});
      }
      // The standard order would put -0.0 below 0.0.
      if (!is_strict) std::swap(sides[0], sides[1]);
      test({.op = is_strict ? Op::less : Op::less_or_equal, .operands = std::move(sides)});
    }
  }

  Expression term(const Node& node, Literals& out) {
    const Primitive primitive = type(node).primitive;
    switch (node.kind) {
      case Kind::variable:
        if (node.text == nil_name) return Expression::of(constants_.symbol(nil_name));
        return Expression::of(typing_.variables.at(&node));
      case Kind::integer:
      case Kind::real: return Expression::of(number(node, primitive, constants_));
      case Kind::string: return Expression::of(constants_.symbol(node.text));
      case Kind::record: return construct(type(node).constructors.front(), terms(node, out));
      case Kind::branch: {
        const BranchId branch = declarations_.branch(scope_, node);
        return construct(type(node).constructors[branch.constructor], terms(node, out));
      }
      case Kind::cast: {
        Expression value = term(node.children[0], out);
        if (type(node.children[0]).primitive == primitive) return value;
        return Expression::apply(primitive == Primitive::number ? Op::to_integer : Op::to_unsigned,
                                 value);
      }
      case Kind::aggregate: return aggregate(node, out);
      default: return operation(node, terms(node, out), out);
    }
  }

  Expression construct(const Constructor& constructor, std::vector<Expression> fields) {
    if (fields.empty()) return Expression::of(constructor.symbol);
    std::vector<Value> parts{constructor.symbol};
    for (const Expression& field : fields) {
      if (field.op == Op::constant) parts.push_back(field.constant);
    }
    if (parts.size() > fields.size()) return Expression::of(constants_.compound(parts));
    return {.op = Op::construct, .constant = constructor.symbol, .operands = std::move(fields)};
  }

  Expression operation(const Node& node, std::vector<Expression> operands, Literals& out) {
    if (node.text == "range") {
      const Expression result = Expression::of(rule_.new_variable());
      operands.insert(operands.begin(), result);
      out.push_back({.kind = Literal::Kind::range, .arguments = std::move(operands)});
      return result;
    }
    const Primitive primitive = type(node).primitive;
    if (node.text == "cat" || node.text == "min" || node.text == "max") {
      return fold(*forward::op_named(node.text, 2), operands);
    }
    // A number is its own ordinal, however it is held.
    if (node.text == "ord" && type(node.children[0]).primitive <= Primitive::natural) {
      return Expression::apply(Op::to_integer, std::move(operands.front()));
    }
    const auto* renamed = std::ranges::find(operators, node.text, [](auto& p) { return p.first; });
    Op op = renamed == std::end(operators) ? *forward::op_named(node.text, operands.size())
                                           : renamed->second;
    if (op == Op::quotient && primitive == Primitive::real) op = Op::divide;
    program_.uses_ordinals |= op == Op::ordinal;
    const bool is_unsigned = primitive == Primitive::natural && node.kind == Kind::operation;
    return {.op = op, .is_unsigned = is_unsigned, .operands = std::move(operands)};
  }

  // By halves, which keeps a long list of operands shallow.
  static Expression fold(Op op, std::span<Expression> operands) {
    if (operands.size() == 1) return std::move(operands.front());
    const std::size_t half = operands.size() / 2;
    return Expression::apply(op, fold(op, operands.first(half)), fold(op, operands.subspan(half)));
  }

  Expression aggregate(const Node& node, Literals& out) {
    const AggregateScope& inside = typing_.aggregates.at(&node);
    const std::size_t first_helper = rule_.variables.size();
    const Primitive primitive = type(node).primitive;
    const auto zero =
        Expression::of(primitive == Primitive::real ? constants_.real(0) : forward::small_value(0));
    Literal literal{
        .kind = Literal::Kind::aggregate,
        .function = Aggregate(std::ranges::find(aggregate_names, node.text) - aggregate_names)};
    for (const Premise& each : inside.body) premise(each, literal.body);
    Expression target = node.children.size() > 1 ? term(node.children[1], literal.body) : zero;
    target.is_unsigned |= primitive == Primitive::natural;
    std::vector<Variable> locals = inside.locals;
    for (std::size_t i = first_helper; i < rule_.variables.size(); ++i)
      locals.push_back(Variable(i));
    const Expression result = Expression::of(rule_.new_variable());
    literal.arguments = {result, target, zero};

    // Witnesses come from a second copy of the body, restricted to where the result is reached.
    if (!inside.witnesses.empty()) {
      Literal copy = literal;
      rename(copy, fresh_names(locals));
      out.append_range(copy.body);
      out.push_back({.kind = Literal::Kind::equation, .arguments = {result, copy.arguments[1]}});
      rename(literal, fresh_names(inside.witnesses));
    }
    out.push_back(std::move(literal));
    return result;
  }

  Renaming fresh_names(const std::vector<Variable>& variables) {
    Renaming renaming;
    for (const Variable variable : variables) {
      if (renaming.contains(variable)) continue;
      renaming[variable] = rule_.new_variable(std::string(rule_.variables[number_of(variable)]));
    }
    return renaming;
  }

  const Scope& scope_;
  const Declarations& declarations_;
  Program& program_;
  forward::Constants& constants_;
  const Typing typing_;
  forward::Rule rule_;
};

// Most facts hold only plain constants of the right types, and need no inference.
std::optional<std::vector<Value>> plain_row(const Node& head, const Schema& schema,
                                            const Types& types, forward::Constants& constants) {
  std::vector<Value> row;
  for (const Node& argument : head.children) {
    const Primitive primitive = types[schema.types[row.size()]].primitive;
    if (argument.kind == Kind::string && primitive == Primitive::symbol) {
      row.push_back(constants.symbol(argument.text));
    } else if (argument.kind == Kind::integer && primitive <= Primitive::real &&
               !argument.text.ends_with('u')) {
      row.push_back(number(argument, primitive, constants));
    } else {
      return std::nullopt;
    }
  }
  return row;
}

}  // namespace

void lower(const Scoped<ClauseSyntax>& clause, const Declarations& declarations, Program& program,
           forward::Constants& constants) {
  const auto& [head, body] = *clause.syntax;
  const Scope& scope = *clause.scope;
  const Schema& schema = declarations.schema(scope, head);
  const auto add_fact = [&](std::vector<Value> row) {
    const Source& source = *head.place.source;
    program.facts.push_back({schema.receiver, std::move(row),
                             &*program.files.insert(source.name()).first,
                             source.line_at(head.place.offset)});
  };
  if (body.empty() && !schema.is_inline) {
    if (auto row = plain_row(head, schema, program.types, constants))
      return add_fact(std::move(*row));
  }
  for (const Conjunction& premises :
       body.empty() ? std::vector<Conjunction>(1) : disjunctive_form(body.front())) {
    Typing typing = infer_types(head, premises, scope, declarations, program.types);
    forward::Rule rule = RuleBuilder(scope, declarations, program, constants, std::move(typing))
                             .build(head, premises);
    std::vector<Value> row;
    for (const Expression& argument : rule.head.arguments) {
      if (argument.op == Op::constant) row.push_back(argument.constant);
    }
    if (rule.body.empty() && row.size() == head.children.size() && !schema.is_inline) {
      add_fact(std::move(row));
    } else {
      rule.origin = origin_of(head.place);
      program.rules.rules.push_back(std::move(rule));
    }
  }
}

}  // namespace entail::datalog
