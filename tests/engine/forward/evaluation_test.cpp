#include <doctest/doctest.h>

#include <cstdlib>

#include "engine/forward/evaluate/explainer.hpp"
#include "engine/forward/evaluate/maintenance.hpp"
#include "engine/forward/rules/magic.hpp"
#include "tests/engine/forward/naive.hpp"

namespace entail::forward::test {
namespace {

// ENTAIL_TEST_EFFORT=100 makes a long run.
std::size_t seeds(std::size_t usual) {
  const char* effort = std::getenv("ENTAIL_TEST_EFFORT");
  return usual * (effort ? std::stoul(effort) : 1);
}

Model contents(const Evaluation& evaluation) {
  Model model;
  for (const Declaration& declared : evaluation.program().relations) {
    model.push_back(test::contents(evaluation.relation(RelationId(model.size())), declared.arity));
  }
  return model;
}

Model solve(const RandomProgram& random, Database& database,
            Afterwards afterwards = Afterwards::read) {
  Evaluation evaluation(database, flatten(random.program), random.load(database), afterwards);
  for (std::size_t id = 0; id < random.facts.size(); ++id) evaluation.keep(RelationId(id));
  evaluation.run();
  return contents(evaluation);
}

// Each row has an inference whose premises are present, and no row depends on itself.
void check_derivations(Evaluation& evaluation, std::size_t relations) {
  Explainer explainer(evaluation);
  std::map<RowId, std::vector<RowId>> unproved;
  for (std::size_t id = RandomProgram::given_count; id < relations; ++id) {
    const Relation& relation = evaluation.relation(RelationId(id));
    for (RowNumber number = 0; number < relation.end(); ++number) {
      if (!relation.is_visible(number, Window::full)) continue;
      const std::optional<Inference> inference = explainer.explain({RelationId(id), number});
      REQUIRE(inference);
      const auto agrees = [&](const Literal& atom, RowId row) {
        for (std::size_t i = 0; i < atom.arguments.size(); ++i) {
          if (atom.arguments[i].op != Op::variable) continue;
          REQUIRE(inference->bindings[number_of(atom.arguments[i].variable)] ==
                  evaluation.relation(row.relation).row(row.number)[i]);
        }
        REQUIRE(atom.relation == row.relation);
        REQUIRE(evaluation.relation(row.relation).is_visible(row.number, Window::full));
      };
      agrees(inference->rule->source->head, {RelationId(id), number});
      auto premise = inference->premises.begin();
      for (const Literal& literal : inference->rule->source->body) {
        if (literal.kind == Literal::Kind::atom) agrees(literal, *premise++);
      }
      unproved[{RelationId(id), number}] = inference->premises;
    }
  }
  const auto follows = [&](const auto& entry) {
    return std::ranges::none_of(entry.second, [&](RowId row) { return unproved.contains(row); });
  };
  while (std::erase_if(unproved, follows) > 0) {
  }
  REQUIRE(unproved.empty());
}

TEST_CASE("random programs agree with naive evaluation") {
  Database database;
  std::size_t derived = 0;
  for (std::size_t seed = 0; seed < seeds(300); ++seed) {
    Dice dice(seed);
    const RandomProgram random(dice, 3 + seed % 3, 16, database.constants);
    INFO(random.text);
    const Model expected = random.solve_naively();
    REQUIRE(solve(random, database) == expected);
    derived += expected.back().size();
  }
  CHECK(derived > 1000);
}

TEST_CASE("on larger data, neither threads nor the indexes of sealed relations change anything") {
  Database alone;
  Database shared(3);
  for (std::size_t seed = 0; seed < seeds(25); ++seed) {
    Dice dice(seed);
    const RandomProgram random(dice, 14, 1500, alone.constants);
    INFO(random.text);
    REQUIRE(solve(random, shared) == solve(random, alone, Afterwards::explain));
  }
}

TEST_CASE("the least and the greatest of equal numbers do not depend on their order") {
  Database database;
  Constants& constants = database.constants;
  Scratch scratch;
  Calculator calculator(constants, scratch);
  const Value ascending[] = {constants.real(-0.0), constants.real(0.0), small_value(0)};
  std::array<std::size_t, 3> order{0, 1, 2};
  do {
    for (const Aggregate function : {Aggregate::min, Aggregate::max}) {
      Total total;
      for (const std::size_t i : order) {
        calculator.accumulate(function, calculator.decode(ascending[i]), total);
      }
      CHECK(calculator.conclude(function, total, Value::none, false) ==
            ascending[function == Aggregate::min ? 0 : 2]);
    }
  } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("after each update, the relations and the reported changes equal a recomputation") {
  Database database;
  for (std::size_t seed = 0; seed < seeds(80); ++seed) {
    Dice dice(seed);
    const std::size_t domain = 3 + seed % 5;
    RandomProgram random(dice, domain, 4 * domain, database.constants);
    INFO(random.text);
    Evaluation evaluation(database, flatten(random.program), random.load(database),
                          Afterwards::update);
    evaluation.run();
    Maintenance maintenance(evaluation);
    Model reported = contents(evaluation);
    for (int update = 0; update < 25; ++update) {
      for (std::size_t changes = 1 + dice.below(3); changes > 0; --changes) {
        const std::size_t id = dice.below(RandomProgram::given_count);
        std::set<Tuple>& facts = random.facts[id];
        if (facts.empty() || dice.one_in(2)) {
          maintenance.insert(
              RelationId(id),
              *facts.insert(dice.tuple(random.program.relations[id].arity, domain)).first);
        } else {
          const auto chosen = std::next(facts.begin(), dice.below(facts.size()));
          maintenance.erase(RelationId(id), facts.extract(chosen).value());
        }
        reported[id] = facts;
      }
      maintenance.update({}, [&](RelationId id, Row row, bool is_added) {
        std::set<Tuple>& rows = reported[number_of(id)];
        const Tuple tuple(row.begin(), row.end());
        REQUIRE((is_added ? rows.insert(tuple).second : rows.erase(tuple) == 1));
      });
      REQUIRE(contents(evaluation) == solve(random, database));
      REQUIRE(contents(evaluation) == reported);
    }
    check_derivations(evaluation, random.facts.size());
  }
}

TEST_CASE("magic sets give exactly the rows that match the question") {
  Database database;
  for (std::size_t seed = 0; seed < seeds(300); ++seed) {
    Dice dice(seed);
    RandomProgram random(dice, 4, 16, database.constants);
    INFO(random.text);
    const std::size_t asked = random.facts.size() - 1 - dice.below(3);
    const std::size_t arity = random.program.relations[asked].arity;
    Rule question{.body = {{.relation = RelationId(asked)}}};
    std::set<Tuple> expected = solve(random, database)[asked];
    for (std::size_t i = 0; i < arity; ++i) {
      const bool is_known = dice.one_in(2);
      const Value value = Value(dice.below(4));
      question.body[0].arguments.push_back(is_known ? Expression::of(value)
                                                    : Expression::of(question.new_variable()));
      if (is_known) std::erase_if(expected, [&](const Tuple& row) { return row[i] != value; });
    }
    Relations relations = random.load(database);
    question.head = {.relation = random.program.declare("question", arity),
                     .arguments = question.body[0].arguments};
    random.program.rules.push_back(question);

    const RelationId wanted[] = {question.head.relation};
    const MagicProgram magic = restrict_to(flatten(random.program), wanted,
                                           std::vector(random.program.relations.size(), true));
    while (relations.size() < magic.program.relations.size()) {
      relations.push_back(database.new_relation(magic.program.relations[relations.size()].arity));
    }
    Evaluation evaluation(database, magic.program, relations, Afterwards::explain);
    evaluation.run();
    REQUIRE(test::contents(evaluation.relation(*magic.complete.back()), arity) == expected);
  }
}

}  // namespace
}  // namespace entail::forward::test
