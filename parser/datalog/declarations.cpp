#include "parser/datalog/declarations.hpp"

#include <algorithm>

#include "engine/term/formatted.hpp"

namespace entail::datalog {
namespace {

using forward::RelationId;

constexpr std::size_t primitive_count = 4;
constexpr std::size_t longest_type_chain = 1000;

}  // namespace

Declarations::Declarations(const Instantiation& items, Program& program,
                           forward::Constants& constants)
    : program_(program), constants_(constants) {
  std::vector<Type>& all = program.types.all;
  for (std::size_t i = 0; i < primitive_count; ++i) {
    const std::string name(name_of(Primitive(i)));
    all.push_back(
        {.name = name, .primitive = Primitive(i), .root = TypeId(i), .members = {TypeId(i)}});
    types_.declare(items.scopes.front(), {name}, TypeId(i));
  }
  for (const auto& [syntax, scope] : items.types) {
    types_.declare(*scope, syntax->name, TypeId(all.size()));
    all.push_back({.name = scope->prefix + syntax->name.text});
  }
  for (std::size_t id = primitive_count; id < all.size(); ++id) define(TypeId(id), items, 0);
  for (const auto& item : items.relations) declare(item);
}

// A type is defined once it has members.
void Declarations::define(TypeId id, const Instantiation& items, std::size_t depth) {
  Type& defined = program_.types[id];
  if (!defined.members.empty()) return;
  const auto& item = items.types[static_cast<std::size_t>(id) - primitive_count];
  const TypeSyntax& syntax = *item.syntax;
  if (depth > longest_type_chain) {
    syntax.name.place.fail("the type " + defined.name + " is defined in terms of itself");
  }
  if (syntax.bases.empty()) return define_structure(id, item);

  std::vector<TypeId> members;
  for (const Name& name : syntax.bases) {
    const TypeId base_id = type(*item.scope, name.text, name.place);
    define(base_id, items, depth + 1);
    const Type& base = program_.types[base_id];
    if (!members.empty() && base.root != defined.root) {
      name.place.fail(formatted("type clash: the union {} mixes {} and {}", defined.name,
                                program_.types[defined.root].name, program_.types[base.root].name));
    }
    defined.primitive = base.primitive;
    defined.root = base.root;
    members.append_range(base.members);
  }
  std::ranges::sort(members);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  if (syntax.form == TypeSyntax::Form::subset) {
    if (members.size() > 1) syntax.name.place.fail("a union cannot have a subtype");
    defined.parent = std::exchange(members.front(), id);
  }
  defined.members = std::move(members);
}

void Declarations::define_structure(TypeId id, const Scoped<TypeSyntax>& item) {
  const bool is_record = item.syntax->form == TypeSyntax::Form::record;
  Type& defined = program_.types[id];
  defined.primitive = is_record ? Primitive::record : Primitive::algebraic;
  defined.root = id;
  defined.members = {id};
  for (const TypeSyntax::Branch& branch : item.syntax->branches) {
    if (!is_record) branches_.declare(*item.scope, branch.name, {id, defined.constructors.size()});
    Constructor constructor{.name = item.scope->prefix + branch.name.text};
    constructor.symbol = constants_.symbol(is_record ? record_name : constructor.name);
    for (const Attribute& field : branch.fields) {
      constructor.fields.push_back(type(*item.scope, field.type.text, field.type.place));
    }
    defined.constructors.push_back(std::move(constructor));
  }
}

void Declarations::declare(const Scoped<RelationSyntax>& item) {
  const RelationSyntax& syntax = *item.syntax;
  const RelationId id =
      program_.rules.declare(item.scope->prefix + syntax.name.text, syntax.attributes.size());
  relations_.declare(*item.scope, syntax.name, id);
  Schema schema{.receiver = id, .is_inline = syntax.is_inline};
  for (const auto& [name, type_name] : syntax.attributes) {
    schema.attributes.push_back(name.text);
    schema.types.push_back(type(*item.scope, type_name.text, type_name.place));
  }
  program_.schemas.push_back(std::move(schema));
  if (syntax.is_equivalence) close_under_equivalence(id, syntax.name.place);
}

// The stated pairs go to a relation of their own, so that the closure is a linear recursion.
void Declarations::close_under_equivalence(RelationId id, Place place) {
  const std::vector<TypeId> types = program_.schema(id).types;
  if (types.size() != 2 || !program_.types.overlap(types[0], types[1])) {
    place.fail("an eqrel needs two attributes of one type");
  }
  const RelationId pairs = program_.rules.declare(program_.name_of(id) + ".pairs", 2);
  program_.schemas[number_of(id)].receiver = pairs;
  program_.schemas.push_back(program_.schema(id));

  const auto atom = [](RelationId relation, auto first, auto second) {
    return forward::Literal{
        .relation = relation,
        .arguments = {forward::Expression::of(first), forward::Expression::of(second)}};
  };
  const auto add = [&](forward::Literal head, std::vector<forward::Literal> body) {
    program_.rules.rules.push_back(
        {std::move(head), std::move(body), {"x", "y", "z"}, origin_of(place)});
  };
  constexpr forward::Variable x{0}, y{1}, z{2};
  add(atom(id, x, x), {atom(pairs, x, y)});
  add(atom(id, y, y), {atom(pairs, x, y)});
  add(atom(id, x, z), {atom(id, x, y), atom(pairs, y, z)});
  add(atom(id, x, z), {atom(id, x, y), atom(pairs, z, y)});
}

RelationId Declarations::relation(const Scope& scope, const Node& atom) const {
  const RelationId id = relations_.find(scope, atom.text, atom.place);
  const std::size_t arity = program_.schema(id).types.size();
  if (atom.children.size() != arity) {
    atom.place.fail(formatted("{} has {} attribute{}, not {}", atom.text, arity,
                              arity == 1 ? "" : "s", atom.children.size()));
  }
  return id;
}

}  // namespace entail::datalog
