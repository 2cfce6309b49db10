
#include <algorithm>
#include <array>

#include "engine/term/formatted.hpp"
#include "entail/spelling.hpp"
#include "stdlib/facade/query_state.hpp"
#include "stdlib/toplevel/answer_text.hpp"

namespace entail {
namespace {

// A program may have an ask/2 of its own, hence the modules.
Cell asked_by(Machine& m, Cell goal, Reasoning method) {
  constexpr std::array names{"prolog", "backward", "forward", "refutation"};
  goal = m.make_compound(atom::colon, {atom::user, goal});
  if (method == Reasoning::prolog) return goal;
  const Cell by = m.make_compound("by", {m.make_atom(names[static_cast<std::size_t>(method)])});
  const Cell ask = m.make_compound("ask", {goal, m.make_list({by})});
  return m.make_compound(atom::colon, {atom::system, ask});
}

Answer answer_from(Machine& m, const Residue& residue) {
  TermBridge bridge(m);
  for (const NamedCell& variable : residue.variables) bridge.name(variable);
  Answer answer;
  for (const NamedCell& variable : residue.variables) {
    if (is_shown(variable)) {
      answer.bindings.push_back({variable.name, bridge.to_term(variable.cell)});
    }
  }
  for (const Cell goal : residue.goals) answer.constraints.push_back(bridge.to_term(goal));
  return answer;
}

}  // namespace

const Term& Answer::operator[](std::string_view name) const {
  const auto found = std::ranges::find(bindings, name, &NamedTerm::name);
  if (found != bindings.end()) return found->value;
  std::vector<std::string_view> names;
  for (const NamedTerm& binding : bindings) names.push_back(binding.name);
  throw Error(formatted("the answer has no variable {}{}", name, did_you_mean(name, names)));
}

Answers::State::State(std::shared_ptr<EngineCore> core, QueryOptions options,
                      std::function<Cell(TermBridge&)> make_goal)
    : core_(std::move(core)), options_(std::move(options)), make_goal_(std::move(make_goal)) {
  open();
}

void Answers::State::open() try {
  Machine& m = core_->machine();
  std::vector<OpenQuery*>& others = core_->open_queries;
  // One that has not begun makes way, so that queries nest in the order in which they begin.
  if (others.size() > core_->busy_depth() && !others.back()->has_begun()) others.back()->close();
  depth_ = others.size();
  scope_.emplace(m);
  TermBridge bridge(m);
  goal_ = asked_by(m, make_goal_(bridge), options_.by);
  variables_ = bridge.variables();
  query_.emplace(m, core_->user(), goal_);
  others.push_back(this);
} catch (...) {
  query_.reset();
  scope_.reset();
  throw;
}

Answers::State::~State() {
  if (scope_) core_->close_queries_from(depth_);
}

void Answers::State::close() {
  (void)core_->enter(options_, [this] {
    query_.reset();  // runs cleanup handlers
    return true;
  });
  scope_.reset();
  core_->open_queries.pop_back();
  if (stage_ == Stage::running) stage_ = Stage::exhausted;
  if (stage_ == Stage::solved) stage_ = Stage::closed;
}

void Answers::State::come_to_top() {
  if (stage_ == Stage::closed) throw Error("this query was closed by an older one");
  if (!scope_) open();
  if (depth_ < core_->busy_depth()) throw Error("this query waits for the code that is running");
  core_->close_queries_from(depth_ + 1);
}

std::vector<std::string> Answers::State::variables() const {
  std::vector<std::string> names;
  for (const NamedCell& variable : variables_) {
    if (is_shown(variable)) names.push_back(variable.name);
  }
  return names;
}

bool Answers::State::next() {
  if (stage_ == Stage::exhausted) return false;
  come_to_top();
  stage_ = Stage::running;
  try {
    if (core_->run(options_, [this] { return query_->next(); })) stage_ = Stage::solved;
  } catch (...) {
    close();
    throw;
  }
  if (stage_ == Stage::running) close();
  return stage_ == Stage::solved;
}

// Looking at a solution leaves inner queries open: it is done on top of them.
Machine& Answers::State::at_solution() {
  if (stage_ != Stage::solved) throw Error("this query has no current answer");
  return core_->machine();
}

Answer Answers::State::answer() {
  Machine& m = at_solution();
  const Scope scope(m);
  Answer answer;
  core_->run(options_, [&]() -> Outcome {
    const std::optional<Residue> residue = residue_of(m, variables_);
    if (!residue) return raised;
    answer = answer_from(m, *residue);
    return true;
  });
  return answer;
}

std::string Answers::State::text() {
  Machine& m = at_solution();
  const Scope scope(m);
  std::optional<AnswerText> text;
  core_->run(options_, [&]() -> Outcome {
    text = answer_text(m, variables_, {.separator = ", "});
    return text ? Outcome(true) : raised;
  });
  return std::move(text->text);
}

Term Answers::State::ask_about_solution(const std::function<Cell(Machine&, Cell)>& make_goal) {
  Machine& m = at_solution();
  const Scope scope(m);
  const Cell result = m.new_variable();
  const Cell goal = make_goal(m, result);
  std::optional<Term> term;
  core_->run(options_, [&] {
    const Outcome outcome = m.solve_once(m.database().system(), goal);
    if (outcome.succeeded()) term = TermBridge(m).to_term(result);
    return outcome;
  });
  if (!term) throw Error("no derivation of this answer was found");
  return *term;
}

std::string Answers::State::explanation(ProofFormat format) {
  constexpr std::array names{"tstp", "text", "json", "dot", "html"};
  const auto make_goal = [&](Machine& m, Cell text) {
    const Cell proof = m.new_variable();
    const Cell print = m.make_compound(
        "print_proof", {proof, m.make_atom(names[static_cast<std::size_t>(format)])});
    const Cell capture =
        m.make_compound("with_output_to", {m.make_compound(atom::string, {text}), print});
    return m.make_compound(atom::comma, {m.make_compound("why", {goal_, proof}), capture});
  };
  return ask_about_solution(make_goal).text();
}

Term Answers::State::proof() {
  return ask_about_solution(
      [this](Machine& m, Cell proof) { return m.make_compound("why", {goal_, proof}); });
}

Answers::Answers(std::unique_ptr<State> state) : state_(std::move(state)) {}
Answers::Answers(Answers&&) noexcept = default;
Answers& Answers::operator=(Answers&&) noexcept = default;
Answers::~Answers() = default;

std::vector<std::string> Answers::variables() const { return state_->variables(); }
bool Answers::next() { return state_->next(); }
Answer Answers::answer() { return state_->answer(); }
std::string Answers::text() { return state_->text(); }
std::string Answers::explanation(ProofFormat format) { return state_->explanation(format); }
Term Answers::proof() { return state_->proof(); }

Answers::Iterator& Answers::Iterator::operator++() {
  answer_.reset();
  if (answers_->next()) answer_ = answers_->answer();
  return *this;
}

}  // namespace entail
