// Forward chaining in one engine: questions, and the predicates that are declared `forward`.
//
// Such a predicate is dynamic and holds nothing but its consequences, so every reader takes them
// for ordinary facts. The clauses that the program gives it move to a hidden predicate beside it.
// Changes are only noted as they happen, and are worked through when one of them is next read.
#pragma once

#include <deque>
#include <set>
#include <unordered_set>

#include "stdlib/forward/knowledge.hpp"

namespace entail::forward {

class Chaining : public Service, PredicateObserver {
 public:
  explicit Chaining(Machine& machine) : m_(machine) {}

  void declare(Predicate& predicate);
  [[nodiscard]] std::vector<Predicate*> declared() const;

  // The predicate that has all the clauses which the program gave to `predicate`.
  Predicate& holder_of(Predicate& predicate);

  // Runs `work`, and turns what it throws into a Prolog error.
  Outcome attempt(const std::function<Outcome(Knowledge&)>& work);

  // The machine's deadline and interrupt flag.
  [[nodiscard]] Limits limits() const;

 private:
  using Tuple = std::vector<Value>;

  struct Declared : PredicateObserver {
    Declared(Chaining& owner, Predicate& shown, Predicate& holder)
        : owner(owner), shown(shown), holder(holder) {}

    void added(Predicate& predicate, Cell head, Cell body) override;
    void erased(Predicate& predicate, Cell head, Cell body) override;
    bool before_read(Predicate& predicate) override;

    Chaining& owner;
    Predicate& shown;
    Predicate& holder;
    std::vector<ClauseId> arrivals;      // the program added them to `shown`
    std::vector<StoredTerm> departures;  // facts that the program erased from it
    std::set<Tuple> disturbed;           // `shown` may be wrong about these
    bool is_mirrored = false;            // apart from those, it matches the materialisation
  };

  // Everything that holds values, so that all can be dropped together.
  struct State {
    State(Machine& machine, Knowledge::FindHolder find_holder);

    Database database;
    Knowledge knowledge;
    std::unique_ptr<Reasoning> materialisation;
    std::size_t constants_derived = 0;
    std::size_t unread_changes = 0;
  };

  void added(Predicate& holder, Cell head, Cell body) override {
    note_change(holder, head, body, true);
  }
  void erased(Predicate& holder, Cell head, Cell body) override {
    note_change(holder, head, body, false);
  }
  void note_change(Predicate& holder, Cell head, Cell body, bool is_added);
  void apply_change(Holding& holding, bool is_added);

  void collect_clauses(Declared& declared);
  void refresh(Declared& declared);
  void materialise(const std::vector<Predicate*>& predicates);
  [[nodiscard]] bool has_changed_wholesale() const;
  void mirror(Declared& declared);
  void propagate();
  void show(Declared& declared, Row row, bool is_present);
  [[nodiscard]] Relation* materialised(const Declared& declared) const;
  void fall_behind();
  void drop_materialisation();
  void drop_everything();
  void shed_garbage();

  Machine& m_;
  std::unique_ptr<State> state_;
  std::deque<Declared> declared_;
  std::unordered_map<const Predicate*, Declared*> by_predicate_;
  std::unordered_set<const Predicate*> watched_;
  Tuple row_;
  bool is_current_ = false;  // no change waits to be worked through
  bool is_editing_ = false;  // the changes to declared predicates are our own
  bool is_busy_ = false;     // state_ is in use
};

}  // namespace entail::forward
