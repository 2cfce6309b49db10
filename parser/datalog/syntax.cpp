#include "parser/datalog/syntax.hpp"

#include <algorithm>
#include <optional>

#include "engine/term/formatted.hpp"
#include "entail/spelling.hpp"

namespace entail::datalog {
namespace {

using Kind = Node::Kind;

constexpr std::size_t deepest_nesting = 500;

constexpr std::string_view directive_words[] = {
    "decl", "type",   "input",   "output",      "printsize",   "comp",    "init",    "override",
    "plan", "pragma", "include", "number_type", "symbol_type", "functor", "lattice", "limitsize"};

constexpr std::string_view storage_hints[] = {"no_inline", "magic", "no_magic",
                                              "brie",      "btree", "btree_delete"};

// From the loosest.
enum Level : int { comparison = 1, term = 2, prefix = 11, exponent = 12 };

constexpr std::pair<std::string_view, int> infix_levels[] = {
    {"=", comparison}, {"!=", comparison}, {"<", comparison}, {"<=", comparison},
    {">", comparison}, {">=", comparison}, {"lor", term},     {"lxor", 3},
    {"land", 4},       {"bor", 5},         {"bxor", 6},       {"band", 7},
    {"bshl", 8},       {"bshr", 8},        {"bshru", 8},      {"+", 9},
    {"-", 9},          {"*", 10},          {"/", 10},         {"%", 10},
    {"^", exponent}};

// Zero for a token that is no infix operator.
int level_of(const Token& token) {
  const auto* found = std::ranges::find(infix_levels, token.text, [](auto& p) { return p.first; });
  return found == std::end(infix_levels) ? 0 : found->second;
}

bool is_among(std::span<const std::string_view> words, std::string_view word) {
  return std::ranges::contains(words, word);
}

class Parser {
 public:
  explicit Parser(Preprocessor& tokens) : tokens_(tokens) {}

  ComponentSyntax program() {
    ComponentSyntax whole;
    while (peek().kind != Token::Kind::end) item(whole);
    return whole;
  }

 private:
  class Nesting {
   public:
    explicit Nesting(Parser& parser) : depth_(parser.depth_) {
      if (++depth_ > deepest_nesting) fail(parser.peek().place);
    }
    ~Nesting() { --depth_; }

    [[noreturn]] static void fail(Place place) {
      place.fail(formatted("this is nested more than {} levels deep", deepest_nesting));
    }

   private:
    std::size_t& depth_;
  };

  const Token& peek(std::size_t ahead = 0) { return tokens_.peek(ahead); }

  bool accept(std::string_view spelling) {
    if (!peek().is(spelling)) return false;
    tokens_.take();
    return true;
  }

  [[noreturn]] void expected(std::string_view what) {
    const Token& found = peek();
    if (found.kind == Token::Kind::end)
      found.place.fail(formatted("expected {} before the end", what));
    found.place.fail(formatted("expected {}, but found '{}'{}", what, found.text.substr(0, 40),
                               found.is("%") ? "; comments start with //" : ""));
  }

  void expect(std::string_view spelling) {
    if (!accept(spelling)) expected(formatted("'{}'", spelling));
  }

  template <class Read>
  auto separated(std::string_view separator, const Read& read) {
    std::vector<decltype(read())> items;
    do items.push_back(read());
    while (accept(separator));
    return items;
  }

  template <class Read>
  auto bracketed(std::string_view open, std::string_view close, const Read& read) {
    expect(open);
    std::vector<decltype(read())> items;
    if (!peek().is(close)) items = separated(",", read);
    if (!accept(close)) expected(formatted("',' or '{}'", close));
    return items;
  }

  // A full stop qualifies a name only when it touches a name on both sides.
  bool is_qualifier(std::size_t ahead) {
    return peek(ahead).is(".") && !peek(ahead).follows_space &&
           peek(ahead + 1).kind == Token::Kind::name && !peek(ahead + 1).follows_space;
  }

  Name simple_name() {
    if (peek().kind != Token::Kind::name) expected("a name");
    const Token token = tokens_.take();
    return {std::string(token.text), token.place};
  }

  Name name() {
    Name whole = simple_name();
    while (is_qualifier(0) && accept(".")) whole.text += "." + simple_name().text;
    return whole;
  }

  std::vector<Name> names() {
    return separated(",", [&] { return name(); });
  }

  void item(ComponentSyntax& into) {
    if (!accept(".")) return clause(into);
    const Name word = simple_name();
    const std::string& kind = word.text;
    if (kind == "decl") return declaration(into);
    if (kind == "type") return into.types.push_back(type());
    if (kind == "input" || kind == "output" || kind == "printsize") return directive(kind, into);
    if (kind == "comp") return into.components.push_back(component());
    if (kind == "override") return into.overrides.push_back(name());
    if (kind == "plan") return skip_plan();
    if (kind == "init") {
      Name instance = simple_name();
      expect("=");
      into.instances.emplace_back(std::move(instance), component_use());
    } else if (kind == "pragma") {
      std::string key = string();
      into.pragmas.emplace_back(std::move(key), peek().kind == Token::Kind::string ? string() : "");
    } else if (kind == "number_type" || kind == "symbol_type") {
      into.types.push_back({.name = name(), .bases = {{kind.substr(0, 6), word.place}}});
    } else if (is_among(directive_words, kind)) {
      word.place.refuse("the directive ." + kind);
    } else {
      word.place.fail("unknown directive ." + kind + did_you_mean(kind, directive_words));
    }
  }

  std::string string() {
    if (peek().kind != Token::Kind::string) expected("a string");
    return unquote(tokens_.take().text);
  }

  std::vector<Attribute> attributes(std::string_view open, std::string_view close) {
    return bracketed(open, close, [&] {
      Attribute attribute{.name = simple_name()};
      expect(":");
      attribute.type = name();
      if (peek().is("<")) peek().place.refuse("a lattice attribute");
      return attribute;
    });
  }

  void declaration(ComponentSyntax& into) {
    const std::vector<Name> declared = names();
    if (peek().is("=")) peek().place.refuse("debug_delta");
    RelationSyntax relation{.attributes = attributes("(", ")")};
    while (peek().kind == Token::Kind::name && !peek(1).is("(")) {
      const Token word = peek();
      if (word.is("choice")) word.place.refuse("choice-domain");
      if (word.is("input") || word.is("output") || word.is("printsize")) {
        for (const Name& each : declared) into.directives.push_back({std::string(word.text), each});
      } else if (word.is("overridable")) {
        relation.is_overridable = true;
      } else if (word.is("inline")) {
        relation.is_inline = true;
      } else if (word.is("eqrel")) {
        relation.is_equivalence = true;
      } else if (!is_among(storage_hints, word.text)) {
        break;
      }
      tokens_.take();
    }
    for (const Name& each : declared) into.relations.emplace_back(relation).name = each;
  }

  TypeSyntax type() {
    TypeSyntax type{.name = name()};
    if (accept("<:")) {
      type.bases = {name()};
    } else if (!accept("=")) {
      type.bases = {{"symbol", type.name.place}};
    } else if (peek().is("[")) {
      type.form = TypeSyntax::Form::record;
      type.branches.push_back({type.name, attributes("[", "]")});
    } else if (peek(1).is("{")) {
      type.form = TypeSyntax::Form::algebraic;
      type.branches =
          separated("|", [&] { return TypeSyntax::Branch{name(), attributes("{", "}")}; });
    } else {
      type.form = TypeSyntax::Form::alternatives;
      type.bases = separated("|", [&] { return name(); });
    }
    return type;
  }

  void directive(const std::string& kind, ComponentSyntax& into) {
    const std::vector<Name> relations = names();
    std::vector<std::pair<Name, std::string>> options;
    if (peek().is("(")) {
      options = bracketed("(", ")", [&] {
        Name key = simple_name();
        expect("=");
        if (peek().kind == Token::Kind::string) return std::pair(key, string());
        if (peek().kind != Token::Kind::name && peek().kind != Token::Kind::integer)
          expected("a value");
        return std::pair(key, std::string(tokens_.take().text));
      });
    }
    for (const Name& relation : relations) into.directives.push_back({kind, relation, options});
  }

  ComponentUse component_use() {
    ComponentUse use{.name = simple_name()};
    if (peek().is("<")) use.arguments = bracketed("<", ">", [&] { return name(); });
    return use;
  }

  ComponentSyntax component() {
    const Nesting nesting(*this);
    ComponentSyntax component{.header = component_use()};
    if (accept(":")) component.bases = separated(",", [&] { return component_use(); });
    expect("{");
    while (!accept("}")) {
      if (peek().kind == Token::Kind::end) expected("'}'");
      item(component);
    }
    return component;
  }

  void skip_plan() {
    const auto number = [&] {
      if (peek().kind != Token::Kind::integer) expected("a number");
      return tokens_.take();
    };
    separated(",", [&] {
      number();
      expect(":");
      return bracketed("(", ")", number);
    });
  }

  void clause(ComponentSyntax& into) {
    if (peek().kind != Token::Kind::name) expected("a rule, a fact or a directive");
    if (peek().is("?") && peek(1).is("-")) {
      peek().place.fail(
          "a program has no questions; name a relation in .output, or use entail query");
    }
    std::vector<Node> heads = separated(",", [&] { return call(name()); });
    if (peek().is("<=")) peek().place.refuse("subsumption (<=)");
    std::vector<Node> body;
    if (heads.size() > 1 && !peek().is(":-")) expected("':-'");
    if (accept(":-")) body.push_back(formula());
    if (peek().is(".") && peek().starts_line && !peek(1).follows_space &&
        is_among(directive_words, peek(1).text)) {
      heads[0].place.fail("this clause does not end with a full stop");
    }
    if (!accept(".")) expected(body.empty() ? "'.' or ':-'" : "',' or '.'");
    for (Node& head : heads) into.clauses.push_back({std::move(head), body});
  }

  static Node make(Kind kind, std::string_view text, Place place, std::vector<Node> children = {}) {
    Node node{kind, 1, std::string(text), place, std::move(children)};
    for (const Node& child : node.children) node.depth = std::max(node.depth, child.depth + 1);
    if (node.depth > deepest_nesting) Nesting::fail(place);
    return node;
  }

  template <class... Nodes>
  static std::vector<Node> list(Nodes... nodes) {
    std::vector<Node> all;
    (all.push_back(std::move(nodes)), ...);
    return all;
  }

  template <class Read>
  Node connected(std::string_view connective, const Read& read) {
    std::vector<Node> parts = separated(connective, read);
    if (parts.size() == 1) return std::move(parts.front());
    const Place place = parts.front().place;
    return make(Kind::operation, connective, place, std::move(parts));
  }

  Node formula() {
    return connected(";", [&] { return connected(",", [&] { return expression(comparison); }); });
  }

  Node expression(int level) {
    const Nesting nesting(*this);
    return continue_expression(operand(), level);
  }

  Node continue_expression(Node left, int least) {
    for (int level = 0; (level = level_of(peek())) >= least;) {
      const Token token = tokens_.take();
      if (token.is("=") && peek().is("=")) token.place.fail("write = for equality");
      Node right = expression(level == exponent ? prefix : level + 1);
      left =
          make(Kind::operation, token.text, token.place, list(std::move(left), std::move(right)));
    }
    return left;
  }

  std::vector<Node> arguments(std::string_view open = "(", std::string_view close = ")") {
    return bracketed(open, close, [&] { return expression(term); });
  }

  Node call(const Name& called) { return make(Kind::call, called.text, called.place, arguments()); }

  Node operand() {
    const Token token = peek();
    if (token.is("!") || token.is("-") || token.is("bnot") || token.is("lnot")) {
      tokens_.take();
      Node inner = expression(token.is("!") ? comparison : prefix);
      // The sign belongs to the literal, or the least integer could not be written.
      if (token.is("-") && (inner.kind == Kind::integer || inner.kind == Kind::real) &&
          !inner.text.starts_with('-')) {
        return make(inner.kind, "-" + inner.text, token.place);
      }
      return make(Kind::operation, token.text, token.place, list(std::move(inner)));
    }
    switch (token.kind) {
      case Token::Kind::integer: return make(Kind::integer, tokens_.take().text, token.place);
      case Token::Kind::real: return make(Kind::real, tokens_.take().text, token.place);
      case Token::Kind::string: return make(Kind::string, string(), token.place);
      case Token::Kind::name: return named();
      default: break;
    }
    if (token.is("[")) return make(Kind::record, "", token.place, arguments("[", "]"));
    if (token.is("@")) token.place.refuse(formatted("the user-defined functor @{}", peek(1).text));
    if (accept("$")) {
      if (peek().kind != Token::Kind::name) token.place.refuse("the counter $");
      const Name branch = name();
      return make(Kind::branch, branch.text, token.place, peek().is("(") ? arguments() : list());
    }
    if (!accept("(")) expected("a term");
    Node inner = formula();
    expect(")");
    return inner;
  }

  Node named() {
    const Token token = peek();
    if (token.is("not") && peek(1).kind == Token::Kind::name && peek(2).is("(") &&
        level_of(peek(1)) == 0) {
      token.place.fail("write ! for negation");
    }
    if (token.is("as") && peek(1).is("(")) return cast();
    if (token.is("count") && peek(1).is(":")) return aggregate(tokens_.take(), {});
    if (token.is("sum") || token.is("min") || token.is("max") || token.is("mean")) {
      if (std::optional<Node> node = aggregate_or_call()) return std::move(*node);
    }
    std::size_t after = 1;
    while (is_qualifier(after)) after += 2;
    if (peek(after).is("(")) return call(name());
    return make(Kind::variable, tokens_.take().text, token.place);
  }

  // min(x, y) is a functor, and min (x) + 1 : a(x) an aggregate.
  std::optional<Node> aggregate_or_call() {
    const Token next = peek(1);
    if (next.is("(")) {
      const Token word = tokens_.take();
      std::vector<Node> inside = arguments();
      if (inside.size() != 1 || (!peek().is(":") && level_of(peek()) < term)) {
        return make(Kind::call, word.text, word.place, std::move(inside));
      }
      return aggregate(word, continue_expression(std::move(inside.front()), term));
    }
    if (next.kind == Token::Kind::mark ? !next.is("-") : level_of(next) > 0) return std::nullopt;
    const Token word = tokens_.take();
    return aggregate(word, expression(term));
  }

  Node aggregate(const Token& word, std::optional<Node> target) {
    expect(":");
    const bool is_braced = accept("{");
    std::vector<Node> parts = list(is_braced ? formula() : call(name()));
    if (is_braced) expect("}");
    if (target) parts.push_back(std::move(*target));
    return make(Kind::aggregate, word.text, word.place, std::move(parts));
  }

  Node cast() {
    tokens_.take();
    expect("(");
    Node value = expression(term);
    expect(",");
    const Name type = name();
    expect(")");
    return make(Kind::cast, type.text, type.place, list(std::move(value)));
  }

  Preprocessor& tokens_;
  std::size_t depth_ = 0;
};

}  // namespace

ComponentSyntax parse(Preprocessor& tokens) { return Parser(tokens).program(); }

}  // namespace entail::datalog
