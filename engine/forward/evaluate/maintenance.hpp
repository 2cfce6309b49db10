// Keeps a finished evaluation current while its facts change, a stratum at a time.
//
// Removal follows DRed (Gupta, Mumick and Subrahmanian, "Maintaining Views Incrementally", 1993):
// remove what may have lost its support, put back what has another, then propagate the additions.
// Plain DRed removes everything downstream of a change, which in a well-connected graph is nearly
// everything. Here a suspect row stays if it still has a derivation from earlier rows, since that
// cannot be a circular one, and so the removals seldom reach far beyond the true effect.
#pragma once

#include <functional>

#include "engine/forward/evaluate/semi_naive.hpp"

namespace entail::forward {

class Maintenance {
 public:
  using Report = std::function<void(RelationId relation, Row row, bool is_added)>;

  // The evaluation has run, with Afterwards::update. Builds the indexes that updates will need.
  explicit Maintenance(Evaluation& evaluation);

  // For relations that no rule derives. The rest follow at the next update().
  void insert(RelationId relation, Row row);
  void erase(RelationId relation, Row row);

  // Reports the net changes to derived relations. Throws as Evaluation::run does.
  void update(const Limits& limits, const Report& report);

 private:
  // Working relations, for each of the program's.
  struct Ledger {
    RelationId lost;       // removed during this update, even if put back since
    RelationId suspects;   // some derivation of theirs has just broken
    RelationId supported;  // the suspects that stay
    RowNumber first_added = 0;
  };

  struct Repairs {
    Queries suspect_from_below;
    Queries suspect_within;
    Queries check_support;
    Queries put_back;
    Queries add_from_below;
    Queries add_within;
  };

  Relation& relation(RelationId id) { return evaluation_.relation(id); }
  Ledger& ledger(RelationId id) { return ledgers_[number_of(id)]; }
  void add_seeded_queries(const FlatRule& rule, Repairs& repairs);
  void add_head_queries(const FlatRule& rule, Repairs& repairs);
  void repair(const Stratum& stratum, Repairs& repairs);
  bool remove_unsupported(const Stratum& stratum, Repairs& repairs);
  void remove(RelationId id, Row row);
  void report_changes(RelationId id, const Report& report);

  Evaluation& evaluation_;
  std::vector<Ledger> ledgers_;
  std::deque<Repairs> repairs_;  // by level
};

}  // namespace entail::forward
