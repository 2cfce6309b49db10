#include "parser/datalog/typing.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "engine/term/formatted.hpp"
#include "parser/datalog/alternatives.hpp"

namespace entail::datalog {
namespace {

using forward::Variable;
using Kind = Node::Kind;
using Names = std::set<std::string>;

// A set of primitives.
using Kinds = unsigned;

constexpr Kinds only(Primitive primitive) { return 1U << static_cast<unsigned>(primitive); }

constexpr Kinds number = only(Primitive::number);
constexpr Kinds symbol = only(Primitive::symbol);
constexpr Kinds whole = number | only(Primitive::natural);
constexpr Kinds numeric = whole | only(Primitive::real);
constexpr Kinds ordered = numeric | symbol;
constexpr Kinds anything = ordered | only(Primitive::record) | only(Primitive::algebraic);

struct Signature {
  std::string_view name;
  std::size_t least;
  std::size_t most;
  Kinds first;
  Kinds others;
  Kinds result;  // zero if all the operands and the result have one type
};

constexpr Signature functors[] = {
    {"cat", 1, SIZE_MAX, symbol, symbol, symbol},
    {"strlen", 1, 1, symbol, 0, number},
    {"substr", 3, 3, symbol, number, symbol},
    {"ord", 1, 1, anything, 0, number},
    {"to_number", 1, 1, ordered, 0, number},
    {"to_unsigned", 1, 1, ordered, 0, only(Primitive::natural)},
    {"to_float", 1, 1, ordered, 0, only(Primitive::real)},
    {"to_string", 1, 1, ordered, 0, symbol},
    {"min", 2, SIZE_MAX, ordered, ordered, 0},
    {"max", 2, SIZE_MAX, ordered, ordered, 0},
    {"range", 2, 3, numeric, numeric, 0},
};

bool is_comparison(const Node& node) {
  return node.kind == Kind::operation && node.text != "!" &&
         std::string_view("=!<>").contains(node.text[0]);
}

bool is_connective(const Node& node) {
  return node.kind == Kind::operation && (node.text == "!" || node.text == "," || node.text == ";");
}

bool is_atom(const Node& node) { return node.kind == Kind::call && !is_text_constraint(node); }

Alternatives<Premise> alternatives(const Node& node, bool is_negated) {
  if (!is_connective(node)) return Alternatives<Premise>::only({{&node, is_negated}});
  if (node.text == "!") return alternatives(node.children[0], !is_negated);
  const bool is_conjunction = (node.text == ",") != is_negated;
  Alternatives<Premise> all = alternatives(node.children[0], is_negated);
  for (const Node& child : std::span(node.children).subspan(1)) {
    Alternatives<Premise> these = alternatives(child, is_negated);
    is_conjunction ? all.conjoin(these) : all.disjoin(std::move(these));
  }
  return all;
}

// Leaves out the inside of aggregates.
void collect_names(const Node& node, Names& names) {
  if (node.kind == Kind::variable) names.insert(node.text);
  if (node.kind == Kind::aggregate) return;
  for (const Node& child : node.children) collect_names(child, names);
}

// The variables that matching can bind.
void collect_pattern(const Node& node, Names& names) {
  if (node.kind == Kind::variable) names.insert(node.text);
  if (node.kind != Kind::record && node.kind != Kind::branch && node.kind != Kind::cast) return;
  for (const Node& child : node.children) collect_pattern(child, names);
}

Names grounded_by(const Conjunction& body) {
  Names names;
  for (const auto& [node, is_negated] : body) {
    if (is_negated || (!is_atom(*node) && !node->is(Kind::operation, "="))) continue;
    for (const Node& child : node->children) collect_pattern(child, names);
  }
  return names;
}

class Inference {
 public:
  Inference(const Scope& scope, const Declarations& declarations, const Types& types)
      : scope_(scope), declarations_(declarations), types_(types) {}

  Typing run(const Node& head, const Conjunction& body) && {
    open_level(body);
    collect_names(head, levels_.back().mentioned);
    for (const Premise& each : body) premise(each);
    atom(head, false);
    resolve_records();
    for (const VariableInfo& info : variables_) {
      if (!info.only_negation || info.first->text == "_") continue;
      info.first->place.fail("unsafe variable " + info.first->text +
                             ": it occurs only under a negation; write _ for any value");
    }
    for (const auto& [node, id] : classes_of_) typing_.types.emplace(node, settle(id));
    return std::move(typing_);
  }

 private:
  using ClassId = std::size_t;

  // Terms that must have one type.
  struct Class {
    ClassId parent;
    Kinds kinds;
    std::optional<TypeId> structure;
  };

  struct VariableInfo {
    const Node* first;
    ClassId type;
    const Node* only_negation;  // the negated atom that holds all its occurrences
    std::vector<TypeId> declared;
  };

  // The rule, or an aggregate in it.
  struct Level {
    Names mentioned;
    Names grounded;
    Names shadowing;
    std::map<std::string, Variable> variables;
    AggregateScope* aggregate = nullptr;
    bool allows_witnesses = false;
  };

  void open_level(const Conjunction& body) {
    Level& level = levels_.emplace_back();
    level.grounded = grounded_by(body);
    for (const Premise& each : body) collect_names(*each.node, level.mentioned);
  }

  ClassId fresh(Kinds kinds, std::optional<TypeId> structure = {}) {
    classes_.push_back({classes_.size(), kinds, structure});
    return classes_.size() - 1;
  }

  ClassId fresh(TypeId type) {
    const Primitive primitive = types_[type].primitive;
    return fresh(only(primitive),
                 primitive >= Primitive::record ? std::optional(types_[type].root) : std::nullopt);
  }

  Class& find(ClassId id) {
    while (classes_[id].parent != id)
      id = classes_[id].parent = classes_[classes_[id].parent].parent;
    return classes_[id];
  }

  [[nodiscard]] std::string describe(const Class& type) const {
    if (type.structure) return types_[*type.structure].name;
    return std::string(name_of(Primitive(std::countr_zero(type.kinds))));
  }

  [[noreturn]] static void clash(const Node& node, std::string_view found,
                                 std::string_view wanted) {
    node.place.fail(formatted("type clash: {} has the type {}, where {} is needed",
                              node.kind == Kind::variable ? node.text : "this", found, wanted));
  }

  // Gives `node` the type `wanted`.
  ClassId require(const Node& node, ClassId wanted_id) {
    const ClassId found_id = term(node);
    Class& found = find(found_id);
    Class& wanted = find(wanted_id);
    if ((found.kinds & wanted.kinds) == 0 ||
        (found.structure && wanted.structure && found.structure != wanted.structure)) {
      clash(node, describe(found), describe(wanted));
    }
    wanted.kinds &= found.kinds;
    if (found.structure) wanted.structure = found.structure;
    found.parent = wanted.parent;
    return wanted_id;
  }

  // Unless `restricts`, only the root of the type matters.
  void require(const Node& node, TypeId type, bool restricts) {
    require(node, fresh(type));
    const auto variable = typing_.variables.find(&node);
    if (!restricts || variable == typing_.variables.end()) return;
    std::vector<TypeId>& declared = variables_[number_of(variable->second)].declared;
    for (const TypeId earlier : declared) {
      if (!types_.overlap(earlier, type)) clash(node, types_[earlier].name, types_[type].name);
    }
    if (!std::ranges::contains(declared, type)) declared.push_back(type);
  }

  void atom(const Node& node, bool is_negated) {
    const std::vector<TypeId>& types = declarations_.schema(scope_, node).types;
    const Node* const outer = std::exchange(negation_, is_negated ? &node : nullptr);
    for (std::size_t i = 0; i < types.size(); ++i) require(node.children[i], types[i], !is_negated);
    negation_ = outer;
  }

  void premise(const Premise& premise) {
    const Node& node = *premise.node;
    if (is_atom(node)) return atom(node, premise.is_negated);
    if (node.is(Kind::variable, "true") || node.is(Kind::variable, "false")) return;
    if (!is_comparison(node) && !is_text_constraint(node)) {
      node.place.fail("expected an atom or a comparison");
    }
    const bool is_equality = node.text == "=" || node.text == "!=";
    const ClassId shared = fresh(is_equality ? anything : is_comparison(node) ? ordered : symbol);
    for (const Node& side : node.children) require(side, shared);
  }

  ClassId term(const Node& node) {
    if (const auto known = classes_of_.find(&node); known != classes_of_.end())
      return known->second;
    const ClassId id = classify(node);
    return classes_of_[&node] = id;
  }

  ClassId classify(const Node& node) {
    switch (node.kind) {
      case Kind::variable:
        if (node.text == nil_name) return fresh(only(Primitive::record));
        return variable(node);
      case Kind::integer:
        return fresh(node.text.ends_with('u') ? only(Primitive::natural) : numeric);
      case Kind::real: return fresh(only(Primitive::real));
      case Kind::string: return fresh(symbol);
      case Kind::call: return functor(node);
      case Kind::aggregate: return aggregate(node);
      case Kind::record:
        // The fields are entered now, while their scope is open, and matched later.
        for (const Node& field : node.children) term(field);
        records_.push_back(&node);
        return fresh(only(Primitive::record));
      case Kind::branch: {
        const BranchId branch = declarations_.branch(scope_, node);
        require_fields(node, types_[branch.type].constructors[branch.constructor]);
        return fresh(branch.type);
      }
      case Kind::cast: {
        const TypeId type = declarations_.type(scope_, node.text, node.place);
        const bool is_whole = (only(types_[type].primitive) & whole) != 0;
        require(node.children[0], is_whole ? fresh(whole) : fresh(type));
        return fresh(type);
      }
      case Kind::operation: break;
    }
    if (is_comparison(node) || is_connective(node))
      node.place.fail("expected a term, not a formula");
    const bool takes_floats = node.text.size() == 1 && node.text != "%";
    const ClassId shared = fresh(takes_floats ? numeric : whole);
    for (const Node& operand : node.children) require(operand, shared);
    return shared;
  }

  void require_fields(const Node& node, const Constructor& constructor) {
    if (node.children.size() != constructor.fields.size()) {
      node.place.fail(formatted("{} has {} fields, not {}", constructor.name,
                                constructor.fields.size(), node.children.size()));
    }
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      require(node.children[i], constructor.fields[i], false);
    }
  }

  ClassId functor(const Node& node) {
    const auto* signature = std::ranges::find(functors, node.text, &Signature::name);
    if (signature == std::end(functors)) node.place.refuse("the functor " + node.text);
    if (node.children.size() < signature->least || node.children.size() > signature->most) {
      node.place.fail(formatted("{} cannot take {} arguments", node.text, node.children.size()));
    }
    const ClassId first = require(node.children[0], fresh(signature->first));
    for (const Node& other : std::span(node.children).subspan(1)) {
      // An unsigned range may count down.
      const bool is_step = node.text == "range" && &other == &node.children.back() &&
                           node.children.size() == 3 && other.text.starts_with('-') &&
                           other.kind == Kind::integer;
      require(other, signature->result == 0 && !is_step ? first : fresh(signature->others));
    }
    return signature->result == 0 ? first : fresh(signature->result);
  }

  ClassId aggregate(const Node& node) {
    std::vector<Conjunction> bodies = disjunctive_form(node.children[0]);
    if (bodies.size() != 1) node.place.refuse("a disjunction inside an aggregate");
    AggregateScope& inside = typing_.aggregates[&node];
    inside.body = std::move(bodies.front());
    open_level(inside.body);
    Level& level = levels_.back();
    level.aggregate = &inside;
    level.allows_witnesses = node.text == "min" || node.text == "max";
    const Node* target = node.children.size() > 1 ? &node.children[1] : nullptr;
    // As in Soufflé, a variable of the target that the body binds hides one of the rule.
    if (target) collect_names(*target, level.shadowing);
    std::erase_if(level.shadowing, [&](auto& name) { return !level.grounded.contains(name); });

    const Node* const outer = std::exchange(negation_, nullptr);
    for (const Premise& each : inside.body) premise(each);
    ClassId result = fresh(target_kinds(node));
    if (target) require(*target, result);
    if (node.text == "mean") result = fresh(only(Primitive::real));
    negation_ = outer;
    levels_.pop_back();
    return result;
  }

  static Kinds target_kinds(const Node& aggregate) {
    if (aggregate.text == "count") return number;
    return aggregate.text == "min" || aggregate.text == "max" ? ordered : numeric;
  }

  ClassId variable(const Node& node) {
    std::size_t at = levels_.size() - 1;
    AggregateScope* witnessed = nullptr;
    for (std::size_t outer = at; node.text != "_" && outer-- > 0;) {
      if (!levels_[outer].mentioned.contains(node.text)) continue;
      const Level& inner = levels_[at];
      const bool is_grounded = levels_[outer].grounded.contains(node.text);
      if (is_grounded && inner.shadowing.contains(node.text)) break;
      const bool is_witness = !is_grounded && outer == 0 && at == 1 && inner.allows_witnesses;
      if (is_witness) witnessed = inner.aggregate;
      at = outer;
    }
    Level& level = levels_[at];
    if (node.text == "_") level.variables.erase("_");
    const auto [entry, is_new] = level.variables.emplace(node.text, Variable(variables_.size()));
    const Variable variable = entry->second;
    if (is_new) {
      variables_.push_back({&node, fresh(anything), negation_});
      typing_.variable_names.push_back(node.text);
      if (at > 0) levels_[1].aggregate->locals.push_back(variable);
    }
    if (witnessed) witnessed->witnesses.push_back(variable);
    VariableInfo& info = variables_[number_of(variable)];
    if (info.only_negation != negation_) info.only_negation = nullptr;
    typing_.variables[&node] = variable;
    return info.type;
  }

  // A record takes its type from where it stands, which may be inside another record.
  void resolve_records() {
    std::ranges::reverse(records_);
    const auto resolve = [&](const Node* record) {
      const std::optional<TypeId> type = find(classes_of_.at(record)).structure;
      if (type) require_fields(*record, types_[*type].constructors.front());
      return type.has_value();
    };
    while (std::erase_if(records_, resolve) > 0) {
    }
    if (!records_.empty()) records_.front()->place.fail("nothing says which type this record has");
  }

  TypeId settle(ClassId id) {
    const Class& type = find(id);
    const auto first = Primitive(std::countr_zero(type.kinds));
    return type.structure.value_or(type_of(std::min(first, Primitive::symbol)));
  }

  const Scope& scope_;
  const Declarations& declarations_;
  const Types& types_;
  Typing typing_;
  std::vector<Class> classes_;
  std::unordered_map<const Node*, ClassId> classes_of_;
  std::vector<VariableInfo> variables_;
  std::deque<Level> levels_;
  std::vector<const Node*> records_;
  const Node* negation_ = nullptr;
};

}  // namespace

std::vector<Conjunction> disjunctive_form(const Node& formula) {
  try {
    return alternatives(formula, false).take();
  } catch (const BodyTooLarge& excess) {
    formula.place.fail("this rule has " + excess.what);
  }
}

bool is_text_constraint(const Node& node) {
  return (node.is(Kind::call, "match") || node.is(Kind::call, "contains")) &&
         node.children.size() == 2;
}

Typing infer_types(const Node& head, const Conjunction& body, const Scope& scope,
                   const Declarations& declarations, const Types& types) {
  return Inference(scope, declarations, types).run(head, body);
}

}  // namespace entail::datalog
