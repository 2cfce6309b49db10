#include "engine/search/journal.hpp"

#include <utility>

#include "engine/term/formatted.hpp"

namespace entail::search {
namespace {

constexpr std::size_t no_arc = SIZE_MAX;
constexpr std::size_t arcs_per_vertex = 3;
constexpr std::size_t frames_per_vertex = 4;

}  // namespace

std::string number_text(double number) { return formatted("{:.12g}", number); }

TableCell text_cell(std::string text) { return {.items = {std::move(text)}}; }

TableCell list_cell(std::size_t size, const std::function<std::string(std::size_t)>& item) {
  const std::size_t shown = std::min(size, most_listed);
  TableCell cell{.is_list = true, .omitted = size - shown};
  for (std::size_t index = 0; index < shown; ++index) cell.items.push_back(item(index));
  return cell;
}

void Journal::set_columns(const std::vector<std::string>& columns) {
  columns_ = {"step"};
  columns_.append_range(columns);
}

bool Journal::replays() const {
  return !picture_.incomplete &&
         picture_.diagram.frames.size() < frames_per_vertex * settings_.most_drawn;
}

void Journal::add_row(VertexId focus, TableRow row) {
  row.insert(row.begin(), text_cell(std::to_string(rows_++)));
  if (replays()) {
    Diagram& diagram = picture_.diagram;
    TraceFrame frame{row, focus, diagram.vertices.size(), diagram.arcs.size()};
    for (const VertexId id : std::exchange(picture_.changed, {})) {
      const Vertex& vertex = diagram.vertices[index_of(id)];
      frame.changes.push_back({id, vertex.tone, vertex.note});
    }
    diagram.frames.push_back(std::move(frame));
  }
  if (settings_.traces) trace_.push_back(std::move(row));
}

TraceTable Journal::take_rows() { return {columns_, std::exchange(trace_, {})}; }

std::size_t Journal::capacity() const {
  return settings_.most_drawn * (picture_.has_room_for_solution ? 2 : 1);
}

bool Journal::has_room() {
  if (picture_.diagram.vertices.size() < capacity()) return true;
  picture_.incomplete = true;
  return false;
}

void Journal::make_room() { picture_.has_room_for_solution = true; }

VertexId Journal::vertex_of(Bytes state) {
  if (const auto key = picture_.keys.find(state)) {
    return picture_.keyed[static_cast<std::size_t>(*key)];
  }
  const VertexId vertex = add_occurrence(state, Shape::box);
  if (vertex != VertexId::none) {
    picture_.keys.intern(state);
    picture_.keyed.push_back(vertex);
  }
  return vertex;
}

VertexId Journal::add_occurrence(Bytes state, Shape shape) {
  if (!has_room()) return VertexId::none;
  const VertexId vertex = add_vertex(name_state(state), shape);
  picture_.states.back() = state;
  return vertex;
}

VertexId Journal::add_vertex(std::string label, Shape shape) {
  if (!has_room()) return VertexId::none;
  picture_.diagram.vertices.push_back({.label = std::move(label), .shape = shape});
  picture_.states.emplace_back();
  picture_.arrivals.push_back(no_arc);
  return static_cast<VertexId>(picture_.states.size() - 1);
}

void Journal::paint(VertexId vertex, Tone tone) {
  if (vertex == VertexId::none) return;
  picture_.diagram.vertices[index_of(vertex)].tone = tone;
  if (replays()) picture_.changed.push_back(vertex);
}

void Journal::annotate(VertexId vertex, std::string note) {
  if (vertex == VertexId::none) return;
  picture_.diagram.vertices[index_of(vertex)].note = std::move(note);
  if (replays()) picture_.changed.push_back(vertex);
}

void Journal::link(VertexId from, VertexId to, Bytes label, Tone tone) {
  if (from == VertexId::none || to == VertexId::none) return;
  link_named(from, to, label.empty() ? "" : settings_.name_label(label), tone);
}

void Journal::link_named(VertexId from, VertexId to, std::string label, Tone tone) {
  if (from == VertexId::none || to == VertexId::none) return;
  std::vector<Arc>& arcs = picture_.diagram.arcs;
  auto& numbers = picture_.arc_numbers;
  if (const auto known = numbers.find({from, to, label}); known != numbers.end()) {
    if (tone != Tone::pruned) arcs[known->second].tone = tone;
    return;
  }
  std::size_t& arrival = picture_.arrivals[index_of(to)];
  if (tone == Tone::pruned && arrival != no_arc && arcs.size() >= arcs_per_vertex * capacity()) {
    return;
  }
  // Where moves can be undone, half of all arcs would only lead straight back.
  const auto back = numbers.lower_bound({to, from, ""});
  const bool undoes =
      back != numbers.end() && arcs[back->second].from == to && arcs[back->second].to == from;
  if (undoes && tone == Tone::pruned) return;
  const bool ranks = tone != Tone::pruned || (arrival == no_arc && from < to);
  if (arrival == no_arc && ranks) arrival = arcs.size();
  numbers.emplace(std::tuple(from, to, label), arcs.size());
  arcs.push_back({from, to, std::move(label), tone, ranks});
}

void Journal::paint_arrival(VertexId vertex, Tone tone) {
  if (vertex == VertexId::none) return;
  const std::size_t arc = picture_.arrivals[index_of(vertex)];
  if (arc != no_arc) picture_.diagram.arcs[arc].tone = tone;
}

void Journal::begin_round() { previous_round_ = std::exchange(picture_, {}); }

void Journal::abandon_round() { picture_ = std::exchange(previous_round_, {}); }

Diagram Journal::diagram() const {
  Diagram diagram = picture_.diagram;
  diagram.columns = columns_;
  if (picture_.incomplete) {
    diagram.remarks.push_back(
        {"drawn", formatted("only the first {} nodes", settings_.most_drawn)});
  }
  return diagram;
}

}  // namespace entail::search
