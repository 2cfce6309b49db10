#include <doctest/doctest.h>

#include <algorithm>
#include <map>

#include "engine/forward/evaluate/sorted_rows.hpp"
#include "tests/engine/forward/naive.hpp"

namespace entail::forward::test {
namespace {

TEST_CASE("a relation of any width keeps each row once, through growth and removal") {
  Database database;
  Dice dice(1);
  for (std::size_t width = 1; width <= 6; ++width) {
    Relation relation(database.memory, width);
    std::set<Tuple> expected;
    for (int step = 0; step < 6000; ++step) {
      const Tuple row = dice.tuple(width, 1uz << (12 / width));
      if (!dice.one_in(4)) {
        REQUIRE(relation.insert(row) == expected.insert(row).second);
        continue;
      }
      const std::optional<RowNumber> number = relation.find(row);
      REQUIRE(number.has_value() == (expected.erase(row) == 1));
      if (number) relation.remove(*number);
      if (dice.one_in(3)) relation.forget_removed();
    }
    CHECK(contents(relation, width) == expected);
  }
  CHECK(database.memory.held() == 0);
}

TEST_CASE("every kind of index finds what a scan finds") {
  Database database;
  Dice dice(2);
  for (const bool is_sealed : {false, true}) {
    for (const std::uint32_t spacing : {1, 100'003}) {
      Relation relation(database.memory, 2);
      std::map<Value, std::vector<Value>> expected;
      for (int step = 0; step < 3000; ++step) {
        const Value key = small_value((static_cast<int>(dice.below(1 + dice.below(500))) - 50) *
                                      static_cast<int>(spacing));
        const Tuple row{key, Value(dice.below(1000))};
        if (relation.insert(row)) expected[key].push_back(row[1]);
      }
      expected[Value(499 * spacing)];
      if (is_sealed) relation.seal();
      Index& index = relation.index({0});
      for (const std::size_t share : {2, 0, 1})
        index.add(relation.rows(), {0, relation.end()}, {share, 3});
      for (const auto& [key, values] : expected) {
        Run run{};
        index.find(&key, 1, &run);
        std::vector<Value> found;
        for (std::size_t i = 0; i < run.count; ++i) {
          found.push_back(run.first[i * index.entry_width() + index.offset_of(1)]);
        }
        REQUIRE(found == values);
      }
    }
  }
}

TEST_CASE("a large sealed relation answers as a plain set does, whether most probes miss or hit") {
  Database database(2);
  Dice dice(4);
  for (const std::size_t width : {2, 5}) {
    Relation relation(database.memory, width);
    while (relation.end() < Sieve::fewest_rows) relation.insert(dice.tuple(width, 1000));
    relation.advance();
    relation.seal();
    relation.complete_set(database.workers);
    const std::set<Tuple> present = contents(relation, width);

    Tuple probes;
    std::vector<bool> expected;
    for (std::size_t i = 0; i < 200 * batch_size; ++i) {
      const Row known = relation.row(dice.below(relation.end()));
      const bool hits = i > 100 * batch_size || dice.one_in(10);
      const Tuple row = hits ? Tuple(known.begin(), known.end()) : dice.tuple(width, 1000);
      probes.append_range(row);
      expected.push_back(hits || present.contains(row));
    }
    const std::size_t held = database.memory.held();
    const auto found = std::make_unique<bool[]>(expected.size());
    database.workers.for_each(200, [&](std::size_t batch, std::size_t) {
      const std::size_t first = batch * batch_size;
      relation.contains(&probes[first * width], batch_size, &found[first]);
    });
    CHECK(std::equal(expected.begin(), expected.end(), found.get()));
    CHECK(database.memory.held() > held);  // the filter was built
  }
}

TEST_CASE("terms that are interned together get the values that they get one by one") {
  Database together;
  Database singly;
  Dice dice(5);
  for (std::size_t count = 0; count < 200; count += 7) {
    std::vector<std::string> names(count);
    for (std::string& name : names) name = std::string(dice.below(40), 'a' + dice.below(26));
    Tuple symbols(count);
    together.constants.symbols(std::vector<std::string_view>(names.begin(), names.end()),
                               symbols.data());
    for (std::size_t i = 0; i < count; ++i)
      REQUIRE(symbols[i] == singly.constants.symbol(names[i]));
    Tuple pairs(count / 2);
    together.constants.compounds(symbols.data(), 2, pairs.size(), pairs.data());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      REQUIRE(pairs[i] == singly.constants.compound({&symbols[2 * i], 2}));
    }
  }
}

TEST_CASE("threads that intern the same terms get the same values") {
  Database database(3);
  std::vector<Tuple> values(3);
  database.workers.for_each(3, [&](std::size_t task, std::size_t) {
    for (int i = 0; i < 20'000; ++i) {
      const Tuple parts{database.constants.symbol(std::to_string(i)), database.constants.real(i)};
      values[task].push_back(database.constants.compound(parts));
    }
  });
  CHECK(values[0] == values[1]);
  CHECK(values[0] == values[2]);
  CHECK(database.constants.text_of(database.constants.parts_of(values[0][123])[0]) == "123");
}

TEST_CASE("rows of every kind of term come out in the order of comparison") {
  Database database(2);
  Constants& constants = database.constants;
  Dice dice(3);
  const auto term = [&]() -> Value {
    const auto number = static_cast<std::int64_t>(dice.below(200)) - 100;
    switch (dice.below(6)) {
      case 0: return constants.integer(number << 40);
      case 1: return constants.real(static_cast<double>(number) / 4);
      case 2: return constants.symbol(std::string(dice.below(20), 'a') + std::to_string(number));
      case 3: return constants.symbol(std::string(dice.below(20), 'a'));
      case 4: return constants.compound(Tuple{constants.symbol("f"), small_value(number)});
      default: return small_value(number);
    }
  };
  Relation relation(database.memory, 3);
  while (relation.end() < 25'000) relation.insert(Tuple{small_value(7), term(), term()});
  const Relation* const all[] = {&relation};
  std::vector<Tuple> parts(64);
  visit_sorted(database, Ranking(database, all), relation,
               [&](std::size_t part, std::size_t, Row rows) {
                 parts.at(part).assign(rows.begin(), rows.end());
               });
  std::vector<Tuple> sorted;
  for (const Tuple& part : parts) {
    for (auto row = part.begin(); row != part.end(); row += 3) sorted.emplace_back(row, row + 3);
  }
  CHECK(std::set(sorted.begin(), sorted.end()) == contents(relation, 3));
  CHECK(std::ranges::is_sorted(sorted, [&](const Tuple& left, const Tuple& right) {
    return std::ranges::lexicographical_compare(
        left, right, [&](Value a, Value b) { return constants.compare(a, b) < 0; });
  }));
}

TEST_CASE("memory stops at its limit, and reuses what was released") {
  Memory memory(1 << 20);
  CHECK_THROWS_AS(Buffer<char>(memory, 2 << 20), Exhausted);
  for (int i = 0; i < 100; ++i) Buffer<char>(memory, 900'000)[899'999] = 1;
  CHECK(memory.held() == 0);
}

}  // namespace
}  // namespace entail::forward::test
