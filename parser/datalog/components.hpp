// Instantiates components. Nothing is copied: each item is paired with the scope that says what its
// names mean in one instance.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "entail/spelling.hpp"
#include "parser/datalog/syntax.hpp"

namespace entail::datalog {

struct Scope {
  const Scope* outer = nullptr;  // where the instance was made
  std::string prefix;            // "graph.inner."
  std::map<std::string, std::string> parameters;

  [[nodiscard]] std::string substitute(const std::string& name) const {
    const auto found = parameters.find(name);
    return found == parameters.end() ? name : found->second;
  }
};

// Things of one kind, by their full names.
template <class Meaning>
class Namespace {
 public:
  explicit Namespace(std::string_view noun) : noun_(noun) {}

  void declare(const Scope& scope, const Name& name, Meaning meaning) {
    if (meanings_.emplace(scope.prefix + name.text, meaning).second) return;
    name.place.fail("the " + noun_ + " " + scope.prefix + name.text + " is declared twice");
  }

  // Looks in the instance first, and then outward.
  [[nodiscard]] Meaning find(const Scope& scope, const std::string& name, Place place) const {
    for (const Scope* around = &scope; around; around = around->outer) {
      const auto found = meanings_.find(around->prefix + name);
      if (found != meanings_.end()) return found->second;
    }
    std::vector<std::string_view> known;
    for (const auto& [full_name, meaning] : meanings_) known.push_back(full_name);
    place.fail("the " + noun_ + " " + name + " is not declared" + did_you_mean(name, known));
  }

 private:
  std::string noun_;
  std::map<std::string, Meaning> meanings_;
};

template <class Syntax>
struct Scoped {
  const Syntax* syntax;
  const Scope* scope;
};

// Points into the syntax.
struct Instantiation {
  std::deque<Scope> scopes;
  std::vector<Scoped<TypeSyntax>> types;
  std::vector<Scoped<RelationSyntax>> relations;
  std::vector<Scoped<DirectiveSyntax>> directives;
  std::vector<Scoped<ClauseSyntax>> clauses;
};

Instantiation instantiate(const ComponentSyntax& program);

}  // namespace entail::datalog
