// A graph to be drawn, and optionally the steps by which it grew. Searches record one as they go,
// and a derivation is turned into one, so that each picture format is written once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/proof/derivation.hpp"

namespace entail {

enum class VertexId : std::uint32_t { none = UINT32_MAX };

constexpr std::size_t index_of(VertexId id) { return static_cast<std::size_t>(id); }

enum class Tone : std::uint8_t { plain, visited, solution, pruned, dead, given, goal };

// MAX moves at a box and MIN at an oval. A junction joins the parts of one reduction.
enum class Shape : std::uint8_t { box, oval, junction };

struct Vertex {
  std::string label;
  std::string note;  // a line under the label, such as "g=2 h=3 f=5"
  Shape shape = Shape::box;
  Tone tone = Tone::plain;
};

struct Arc {
  VertexId from;
  VertexId to;
  std::string label;
  Tone tone = Tone::plain;
  bool ranks = true;  // false for a way back or across, which should not shape the layout
};

// One entry of a trace table: a text, or the first items of a list such as OPEN.
struct TableCell {
  std::vector<std::string> items;
  bool is_list = false;
  std::size_t omitted = 0;
};

using TableRow = std::vector<TableCell>;

struct TraceTable {
  std::vector<std::string> columns;
  std::vector<TableRow> rows;
};

// One step of a replay. Vertices and arcs are listed in the order in which they appeared.
struct TraceFrame {
  struct Change {
    VertexId vertex;
    Tone tone;
    std::string note;
  };

  TableRow row;
  VertexId focus = VertexId::none;
  std::size_t vertices = 0;  // how many exist after this step
  std::size_t arcs = 0;
  std::vector<Change> changes;
};

struct Diagram {
  std::string title;
  std::vector<Remark> remarks;
  std::vector<Vertex> vertices;  // as they are at the end
  std::vector<Arc> arcs;
  std::vector<std::string> columns;  // of each frame's row
  std::vector<TraceFrame> frames;
};

}  // namespace entail
