#include "parser/datalog/components.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "engine/term/formatted.hpp"

namespace entail::datalog {
namespace {

constexpr std::size_t deepest_instance = 100;
constexpr std::size_t most_instances = 20'000;

template <class Items, class NameOf>
void refuse_repeats(std::string_view noun, const Items& items, NameOf name_of) {
  std::set<std::string_view> seen;
  for (const auto& item : items) {
    const Name& name = name_of(item);
    if (seen.insert(name.text).second) continue;
    name.place.fail(formatted("the {} {} is declared twice", noun, name.text));
  }
}

class Instantiator {
 public:
  Instantiation run(const ComponentSyntax& program) && {
    add(program, result_.scopes.emplace_back(), {}, 0);
    return std::move(result_);
  }

 private:
  // `overridden` names the relations whose clauses a derived component replaces.
  void add(const ComponentSyntax& component, const Scope& scope,
           const std::set<std::string>& overridden, std::size_t depth) {
    const std::size_t inherited = result_.relations.size();
    refuse_repeats("component", component.components,
                   [](const ComponentSyntax& inner) -> const Name& { return inner.header.name; });
    refuse_repeats("instance", component.instances,
                   [](const auto& instance) -> const Name& { return instance.first; });
    visible_.push_back(&component);
    std::set<std::string> hidden = overridden;
    for (const Name& name : component.overrides) hidden.insert(name.text);
    for (const ComponentUse& base : component.bases) {
      enter(base, scope, {.outer = scope.outer, .prefix = scope.prefix}, hidden, depth);
    }
    for (const Name& name : component.overrides) check_override(name, inherited);

    for (const auto& type : component.types) result_.types.push_back({&type, &scope});
    for (const auto& relation : component.relations)
      result_.relations.push_back({&relation, &scope});
    for (const auto& each : component.directives) result_.directives.push_back({&each, &scope});
    for (const auto& clause : component.clauses) {
      if (!overridden.contains(clause.head.text)) result_.clauses.push_back({&clause, &scope});
    }
    for (const auto& [name, use] : component.instances) {
      const std::size_t before = visible_.size();
      enter(use, scope, {.outer = &scope, .prefix = scope.prefix + name.text + "."}, {}, depth);
      visible_.resize(before);
    }
  }

  void enter(const ComponentUse& use, const Scope& user, Scope inner,
             const std::set<std::string>& overridden, std::size_t depth) {
    if (depth >= deepest_instance || result_.scopes.size() >= most_instances) {
      use.name.place.fail(
          formatted("more than {} instances, or {} levels of them; does a component contain or "
                    "extend itself?",
                    most_instances, deepest_instance));
    }
    const ComponentSyntax& component = find(user.substitute(use.name.text), use.name.place);
    const std::vector<Name>& parameters = component.header.arguments;
    if (parameters.size() != use.arguments.size()) {
      use.name.place.fail(formatted("the component {} takes {} parameters, not {}",
                                    component.header.name.text, parameters.size(),
                                    use.arguments.size()));
    }
    inner.parameters = user.parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      inner.parameters[parameters[i].text] = user.substitute(use.arguments[i].text);
    }
    add(component, result_.scopes.emplace_back(std::move(inner)), overridden, depth + 1);
  }

  [[nodiscard]] const ComponentSyntax& find(const std::string& name, Place place) const {
    for (const auto* around : std::views::reverse(visible_)) {
      for (const ComponentSyntax& component : around->components) {
        if (component.header.name.text == name) return component;
      }
    }
    place.fail("the component " + name + " is not declared");
  }

  void check_override(const Name& name, std::size_t first_inherited) const {
    const auto allows = [&](const Scoped<RelationSyntax>& relation) {
      return relation.syntax->name.text == name.text && relation.syntax->is_overridable;
    };
    if (std::ranges::any_of(std::span(result_.relations).subspan(first_inherited), allows)) return;
    name.place.fail("no base component declares " + name.text + " as overridable");
  }

  Instantiation result_;
  std::vector<const ComponentSyntax*> visible_;  // those being instantiated, and their bases
};

}  // namespace

Instantiation instantiate(const ComponentSyntax& program) { return Instantiator().run(program); }

}  // namespace entail::datalog
