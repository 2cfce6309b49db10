// The steps of the loop by which library(search) answers a search's requests.
//
// A built-in that hands over an answer fails if the search is content, so that the library's
// failure-driven loop goes straight on to the next. It succeeds with GoOn = true if the search
// wants an estimate for the state just offered, and with false if it has reached a limit.
#include "engine/term/list.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/io/term_io.hpp"
#include "stdlib/render/diagram.hpp"
#include "stdlib/render/picture_file.hpp"
#include "stdlib/search/session.hpp"

namespace entail {
namespace {

using search::Session;
using search::Step;
using search::Task;

constexpr std::size_t rows_in_a_table = 100;

// The session of args[0], if it is the turn of `step` and the session runs that algorithm.
template <auto Algorithm = &Session::search>
Session* session_for(Machine& m, Args args, Step step) {
  Session* const session = m.resource<Session>(args[0]);
  if (session == nullptr) return nullptr;
  if (session->*Algorithm != nullptr && session->protocol.begin(step)) return session;
  permission_error(m, "resume", "search", args[0], "this step of the search is out of turn");
  return nullptr;
}

Outcome reply(Machine& m, Session& session, Step step, bool needs_estimate, Cell go_on) {
  const bool is_exhausted = session.search->exhaustion().has_value();
  session.protocol.offered(step, needs_estimate && !is_exhausted);
  if (is_exhausted) return m.unify(go_on, atom::false_);
  return needs_estimate && m.unify(go_on, atom::true_);
}

// '$search_open'(+Problem, +Options, -Search)
Outcome search_open(Machine& m, Args args) {
  std::unique_ptr<Session> session = Session::open(m, args[0], args[1]);
  if (!session) return raised;
  return m.unify(args[2], m.add_resource(std::move(session)));
}

// '$search_close'(+Search)
Outcome search_close(Machine& m, Args args) {
  Session* const session = m.resource<Session>(args[0]);
  if (session == nullptr) return raised;
  const Outcome written = session->write_trace();
  m.free_resource(args[0]);
  return written;
}

// '$search_next'(+Search, -Task, -Subject)
Outcome search_next(Machine& m, Args args) {
  Session* const session = session_for(m, args, Step::next);
  if (session == nullptr) return raised;
  const search::Request request = session->search->next();
  session->protocol.asked(request.task);
  if (session->journal &&
      (request.task >= Task::solved || session->journal->untaken_rows() >= rows_in_a_table) &&
      session->write_trace().was_raised()) {
    return raised;
  }
  return m.unify(args[1], session->name_of(request.task)) &&
         m.unify(args[2], session->subject_of(request));
}

// '$search_start'(+Search, +State, -GoOn)
Outcome search_start(Machine& m, Args args) {
  Session* const session = session_for<&Session::path>(m, args, Step::start);
  if (session == nullptr) return raised;
  session->codec.clear();
  if (!session->append_state(args[1])) return raised;
  return reply(m, *session, Step::start, session->path->offer_start(session->codec.bytes()),
               args[2]);
}

// '$search_successor'(+Search, +Action, +State, +Cost, -GoOn)
Outcome search_successor(Machine& m, Args args) {
  Session* const session = session_for<&Session::path>(m, args, Step::offer);
  if (session == nullptr) return raised;
  const std::optional<double> cost = search::need_measure(m, args[3], "the cost of a move", false);
  search::TermCodec& codec = session->codec;
  codec.clear();
  if (!cost || !session->append_state(args[2])) return raised;
  const std::size_t label = codec.size();
  if (!session->append_label(args[1]) || !session->append_label(args[3])) return raised;
  const bool needs_estimate =
      session->path->offer({codec.bytes(0, label), codec.bytes(label, codec.size()), *cost});
  return reply(m, *session, Step::offer, needs_estimate, args[4]);
}

// '$search_reduction'(+Search, +Parts, +Cost)
Outcome search_reduction(Machine& m, Args args) {
  Session* const session = session_for<&Session::and_or>(m, args, Step::offer);
  if (session == nullptr || !need_list(m, args[1])) return raised;
  const auto cost = search::need_measure(m, args[2], "the cost of a reduction", false);
  search::TermCodec& codec = session->codec;
  codec.clear();
  if (!cost || !session->append_label(args[2])) return raised;
  std::vector<std::size_t> ends = {codec.size()};
  for (const Cell part : ListItems(args[1])) {
    if (!session->append_state(part)) return raised;
    ends.push_back(codec.size());
  }
  std::vector<search::Bytes> parts;
  for (std::size_t at = 1; at < ends.size(); ++at)
    parts.push_back(codec.bytes(ends[at - 1], ends[at]));
  session->and_or->offer(parts, codec.bytes(0, ends[0]), *cost);
  session->protocol.offered(Step::offer, false);
  return session->search->exhaustion().has_value();
}

// '$search_move'(+Search, +Action, +Position)
Outcome search_move(Machine& m, Args args) {
  Session* const session = session_for<&Session::game>(m, args, Step::offer);
  if (session == nullptr) return raised;
  search::TermCodec& codec = session->codec;
  codec.clear();
  if (!session->append_state(args[2])) return raised;
  const std::size_t label = codec.size();
  if (session->game->wants_labels() && !session->append_label(args[1])) return raised;
  session->game->offer(codec.bytes(0, label), codec.bytes(label, codec.size()));
  session->protocol.offered(Step::offer, false);
  return session->search->exhaustion().has_value();
}

// '$search_value'(+Search, +Number): an estimate, a score to order by, or a position's worth.
Outcome search_value(Machine& m, Args args) {
  Session* const session = session_for(m, args, Step::value);
  if (session == nullptr) return raised;
  if (session->game != nullptr || session->orders_by_score) {
    const std::optional<search::Score> score = session->score_of(args[1]);
    if (!score) return raised;
    session->game != nullptr ? session->game->evaluate(*score)
                             : session->path->estimate(score->value);
  } else {
    const std::optional<double> estimate = search::need_measure(m, args[1], "an estimate", true);
    if (!estimate) return raised;
    if (session->path != nullptr) session->path->estimate(*estimate);
    if (session->and_or != nullptr) session->and_or->estimate(*estimate);
  }
  session->protocol.valued();
  return false;
}

// '$search_report'(+Search): the state is a goal, the problem primitive or the constraint violated.
Outcome search_report(Machine& m, Args args) {
  Session* const session = session_for(m, args, Step::report);
  if (session == nullptr) return raised;
  if (session->path != nullptr) session->path->report_goal();
  if (session->and_or != nullptr) session->and_or->report_primitive();
  if (session->constraints != nullptr) session->constraints->report_violation();
  session->protocol.reported();
  return true;
}

// '$search_solution'(+Search, -Solution)
Outcome search_solution(Machine& m, Args args) {
  Session* const session = session_for(m, args, Step::solution);
  if (session == nullptr) return raised;
  const std::optional<Cell> solution = session->solution();
  if (!solution) return raised;
  session->protocol.solved();
  return m.unify(args[1], *solution);
}

// '$search_statistics'(+Search, -List)
Outcome search_statistics(Machine& m, Args args) {
  Session* const session = m.resource<Session>(args[0]);
  if (session == nullptr) return raised;
  return m.unify(args[1], session->statistics());
}

// '$search_drawn'(+Search, -States)
Outcome search_drawn(Machine& m, Args args) {
  Session* const session = m.resource<Session>(args[0]);
  if (session == nullptr) return raised;
  if (!session->journal) return false;
  ListBuilder states(m);
  for (const std::string& state : session->journal->drawn_states()) {
    if (!state.empty()) states.add(session->codec.decode(state));
  }
  return m.unify(args[1], states.finish());
}

// '$search_draw'(+Search, +File, +Title, +Remarks, +Labels): a remark is Name(Value), and the
// labels, if there are any, stand for the states of '$search_drawn'/2.
Outcome search_draw(Machine& m, Args args) {
  Session* const session = m.resource<Session>(args[0]);
  if (session == nullptr) return raised;
  if (!session->journal) return false;
  if (!need_list(m, args[3])) return raised;
  Diagram diagram = session->journal->diagram();
  diagram.title = io::term_to_text(m, args[2], {});
  std::vector<Remark> remarks;
  for (const Cell remark : ListItems(args[3])) {
    if (remark.arguments().empty()) return type_error(m, "compound", remark);
    remarks.push_back({std::string(m.text(remark.functor().name())),
                       io::term_to_text(m, remark.argument(0), {})});
  }
  diagram.remarks.insert(diagram.remarks.begin(), remarks.begin(), remarks.end());
  Cell labels = args[4];
  for (std::size_t vertex = 0; vertex < diagram.vertices.size() && labels.is_cons(); ++vertex) {
    if (session->journal->drawn_states()[vertex].empty()) continue;
    diagram.vertices[vertex].label = io::term_to_text(m, labels.head(), {});
    labels = labels.tail();
  }
  return render::write_picture(m, args[1],
                               [&](auto format) { return render::render(diagram, format); });
}

// '$picture_file'(+File)
Outcome picture_file(Machine& m, Args args) {
  if (!render::need_picture_file(m, args[0])) return raised;
  return true;
}

constexpr BuiltinRow rows[] = {
    {"$search_open", 3, search_open},
    {"$search_close", 1, search_close},
    {"$search_next", 3, search_next},
    {"$search_start", 3, search_start},
    {"$search_successor", 5, search_successor},
    {"$search_reduction", 3, search_reduction},
    {"$search_move", 3, search_move},
    {"$search_value", 2, search_value},
    {"$search_report", 1, search_report},
    {"$search_solution", 2, search_solution},
    {"$search_statistics", 2, search_statistics},
    {"$search_drawn", 2, search_drawn},
    {"$search_draw", 5, search_draw, Trait::host},
    {"$picture_file", 1, picture_file},
};

}  // namespace

void install_search(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
