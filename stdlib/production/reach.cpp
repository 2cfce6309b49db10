#include "stdlib/production/reach.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <string_view>

#include "engine/term/visit_guard.hpp"
#include "stdlib/production/ball.hpp"

namespace entail::production {
namespace {

class Walk {
 public:
  explicit Walk(Machine& m) : m_(m) {}

  Reach run(Module& module, Cell goal) && {
    const Scope scope(m_);
    calls_.push_back({&module, deref(goal), 0});
    for (VisitGuard guard; !calls_.empty();) {
      const Pending call = calls_.back();
      calls_.pop_back();
      // Clauses may share their subgoals.
      const std::size_t use = call.module->name.index * (max_predicate_arity + 1) + call.extra;
      if (!guard.repeats(call.goal, Cell::small(static_cast<std::int64_t>(use)))) follow(call);
    }
    return std::move(reach_);
  }

 private:
  struct Pending {
    Module* module;
    Cell goal;
    std::size_t extra;  // arguments that will be appended
  };

  void follow(Pending call) {
    while (call.goal.is(atom::colon, 2) && call.goal.argument(0).is_atom()) {
      call.module = &m_.database().module(call.goal.argument(0).atom());
      call.goal = call.goal.argument(1);
    }
    const std::size_t arity = call.goal.arguments().size() + call.extra;
    if (!call.goal.is_callable() || call.goal.is(atom::colon, 2) || arity > max_predicate_arity) {
      reach_.is_unbounded = true;
      return;
    }
    if (follow_control(call)) return;
    const auto resolved =
        m_.database().resolve(*call.module, Functor(call.goal.functor().name(), arity));
    if (!resolved) throw Ball(m_, raised);
    Predicate* const predicate = *resolved;
    if (predicate == nullptr || !predicate->defined || predicate->announces_reads) {
      reach_.is_unbounded = true;
    } else if (!predicate->dynamic && (predicate->library || predicate->builtin != nullptr)) {
      follow_arguments(call, *predicate);
    } else if (seen_.insert(predicate).second) {
      reach_.predicates.push_back(predicate);
      if (!Database::has_rules(*predicate)) return;
      m_.database().for_each_clause(*predicate, [&](const ClauseTerm& clause) {
        calls_.push_back({&predicate->module, deref(clause.body), 0});
        return true;
      });
    }
  }

  bool follow_control(const Pending& call) {
    const Atom name = call.goal.functor().name();
    const std::size_t given = call.goal.arguments().size();
    if (name == atom::call && given > 0) {
      calls_.push_back({call.module, call.goal.argument(0), given - 1 + call.extra});
    } else if (name == atom::caret && given == 2) {
      calls_.push_back({call.module, call.goal.argument(1), call.extra});
    } else if (m_.text(name) == ">>" && given >= 2) {
      calls_.push_back({call.module, call.goal.argument(1), 0});
    } else if (is_among(name, {",", ";", "->", "*->", "\\+", "not", "once", "ignore", "forall"})) {
      reach_.is_unbounded = reach_.is_unbounded || call.extra > 0;
      for (const Cell part : call.goal.arguments()) calls_.push_back({call.module, deref(part), 0});
    } else if (is_among(name, {"clause", "retract", "predicate_property", "current_predicate"})) {
      reach_.is_unbounded = true;
    } else {
      return false;
    }
    return true;
  }

  void follow_arguments(const Pending& call, const Predicate& predicate) {
    if (m_.text(predicate.functor.name()) == "format") return;
    for (std::size_t index = 0; index < predicate.meta_arguments.size(); ++index) {
      const Cell kind = predicate.meta_arguments[index];
      const bool is_goal = kind.is_small() || kind == atom::caret || kind == atom::double_slash;
      if (kind == atom::colon || (is_goal && index >= call.goal.arguments().size())) {
        reach_.is_unbounded = true;
      } else if (is_goal) {
        const std::int64_t extra =
            kind.is_small() ? kind.small_value() : (kind == atom::caret ? 0 : 2);
        calls_.push_back({call.module, call.goal.argument(index), static_cast<std::size_t>(extra)});
      }
    }
  }

  [[nodiscard]] bool is_among(Atom name, std::initializer_list<std::string_view> names) const {
    return std::ranges::contains(names, m_.text(name));
  }

  Machine& m_;
  Reach reach_;
  std::vector<Pending> calls_;
  boost::unordered_flat_set<const Predicate*> seen_;
};

}  // namespace

Reach reach_of(Machine& m, Module& module, Cell goal) { return Walk(m).run(module, goal); }

}  // namespace entail::production
