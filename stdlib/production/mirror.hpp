// Keeps working memory and the database's dynamic facts in step. A change that Prolog makes reaches
// working memory at once. A change that a rule makes stays there until Prolog might look, so a fact
// that comes and goes between two looks costs the database nothing.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <vector>

#include "engine/backward/database.hpp"
#include "engine/backward/machine.hpp"
#include "engine/forward/production/system.hpp"
#include "stdlib/production/value_codec.hpp"

namespace entail::production {

struct Relation {
  Predicate* predicate;
  RelationId id;
  bool is_mirrored = false;    // otherwise it is only watched
  std::size_t irregular = 0;   // clauses that are no ground facts; counted only if it is mirrored
  std::uint64_t revision = 0;  // changes with those clauses
};

class Mirror final : public PredicateObserver {
 public:
  Mirror(Machine& machine, ProductionSystem& system)
      : codec(machine, system.structures()), m_(machine), system_(system) {}

  Relation& watch(Predicate& predicate);
  [[nodiscard]] const Relation* find(const Predicate& predicate) const;

  // Its facts reach working memory at the next catch_up(), in the order in which they were added.
  Relation& mirror(Predicate& predicate);

  // While a match is being sought, Prolog's changes must wait for catch_up().
  void hold_back(bool holds) { holds_back_ = holds; }
  void catch_up() {
    if (!waiting_.empty()) apply_waiting();
  }

  // Writes the rules' changes to the database.
  void save();

  // Whether a clause that is no ground fact has come or gone since the last call.
  bool take_revision() { return std::exchange(revised_, false); }

  Cell term_of(const Fact& fact);
  std::optional<std::vector<Value>> values_of(Cell head);

  void added(Predicate& predicate, Cell head, Cell body) override;
  void erased(Predicate& predicate, Cell head, Cell body) override;

  ValueCodec codec;

 private:
  struct Change {
    enum class Kind : std::uint8_t { addition, removal, other };

    Kind kind;
    RelationId relation;
    std::vector<Value> values;
    ClauseId age{};
  };

  Change change_of(Relation& relation, Change::Kind kind, Cell head, Cell body);
  void observe(Predicate& predicate, Change::Kind kind, Cell head, Cell body);
  void apply(const Change& change);
  void apply_waiting();

  Machine& m_;
  ProductionSystem& system_;
  std::deque<Relation> relations_;  // from RelationId 1
  boost::unordered_flat_map<const Predicate*, Relation*> by_predicate_;
  std::vector<Change> waiting_;
  bool holds_back_ = false;
  bool is_saving_ = false;
  bool revised_ = false;
};

}  // namespace entail::production
