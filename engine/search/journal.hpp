// The working of a search: the rows of its trace table, and a picture of what it explored.
// Both stay of a readable size: a list shows its first items, and a full picture takes no more
// vertices. Every operation on VertexId::none does nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "engine/proof/diagram.hpp"
#include "engine/search/interner.hpp"

namespace entail::search {

// A cost or a value: 4 rather than 4.0.
std::string number_text(double number);

TableCell text_cell(std::string text);

inline constexpr std::size_t most_listed = 64;

// A list of `size` items, of which `item(index)` writes those that are shown.
TableCell list_cell(std::size_t size, const std::function<std::string(std::size_t)>& item);

class Journal {
 public:
  struct Settings {
    std::function<std::string(Bytes)> name_state;
    std::function<std::string(Bytes)> name_label;
    bool traces = false;
    std::size_t most_drawn = 0;
  };

  explicit Journal(Settings settings) : settings_(std::move(settings)) {}

  [[nodiscard]] std::string name_state(Bytes state) const { return settings_.name_state(state); }

  // The table. Rows are numbered in a first column of their own.
  void set_columns(const std::vector<std::string>& columns);
  [[nodiscard]] bool wants_rows() const { return settings_.traces || replays(); }
  void add_row(VertexId focus, TableRow row);
  [[nodiscard]] std::size_t untaken_rows() const { return trace_.size(); }
  TraceTable take_rows();

  // The picture. A graph has one vertex for a state, and a tree one for each occurrence.
  VertexId vertex_of(Bytes state);
  VertexId add_occurrence(Bytes state, Shape shape);
  VertexId add_vertex(std::string label, Shape shape);
  void paint(VertexId vertex, Tone tone);
  void annotate(VertexId vertex, std::string note);
  // Draws the arc, or paints it if it is there. An empty `label` is no text.
  void link(VertexId from, VertexId to, Bytes label, Tone tone = Tone::plain);
  void link_named(VertexId from, VertexId to, std::string label, Tone tone = Tone::plain);
  // Paints the arc by which a vertex was first reached.
  void paint_arrival(VertexId vertex, Tone tone);
  // Lets a solution into a picture that is full.
  void make_room();

  // An iterative method draws only its last round, or the one before if that is abandoned.
  void begin_round();
  void abandon_round();

  [[nodiscard]] Diagram diagram() const;
  // The state of each vertex; empty for one that stands for no state.
  [[nodiscard]] const std::vector<std::string>& drawn_states() const { return picture_.states; }

 private:
  enum class KeyId : std::uint32_t {};

  struct Picture {
    Diagram diagram;
    std::vector<std::string> states;
    std::vector<std::size_t> arrivals;  // by vertex: its first incoming arc
    Interner<KeyId> keys;
    std::vector<VertexId> keyed;
    std::map<std::tuple<VertexId, VertexId, std::string>, std::size_t> arc_numbers;
    std::vector<VertexId> changed;  // since the last frame
    bool has_room_for_solution = false;
    bool incomplete = false;
  };

  [[nodiscard]] bool replays() const;
  [[nodiscard]] std::size_t capacity() const;
  bool has_room();

  Settings settings_;
  std::vector<std::string> columns_;
  std::vector<TableRow> trace_;
  std::size_t rows_ = 0;
  Picture picture_;
  Picture previous_round_;
};

}  // namespace entail::search
