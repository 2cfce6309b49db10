#include "stdlib/render/page.hpp"

#include "engine/term/formatted.hpp"
#include "stdlib/render/escape.hpp"
#include "stdlib/render/format.hpp"
#include "stdlib/render/json.hpp"

namespace entail::render {
namespace {

constexpr std::string_view style =
#include "page.css.inc"
    ;

constexpr std::string_view script =
#include "page.js.inc"
    ;

constexpr std::string_view skeleton = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0}</title>
<style>
{1}</style>
</head>
<body>
<header><h1>{0}</h1><dl>{2}</dl></header>
<main>
<section id="picture" aria-label="Picture">
<nav>
<button id="zoom-out" aria-label="Zoom out">&minus;</button>
<button id="zoom-in" aria-label="Zoom in">+</button>
<button id="zoom-fit">Fit</button>
<span>Click a node to fold or unfold it.</span>
</nav>
<div id="canvas">{3}</div>
</section>
<aside>
<section id="replay" aria-label="Replay" hidden>
<nav>
<button id="first">Start</button>
<button id="back">Back</button>
<button id="play">Play</button>
<button id="forward">Next</button>
<button id="last">End</button>
<input id="position" type="range" min="0" aria-label="Step">
</nav>
<dl id="row"></dl>
</section>
<section id="steps" aria-label="Outline">
<nav>
<button id="unfold">Unfold more</button>
<button id="fold">Fold all</button>
<input id="find" type="search" placeholder="Find" aria-label="Find">
</nav>
<div id="outline"></div>
</section>
</aside>
</main>
<script id="data" type="application/json">{4}</script>
<script>
{5}</script>
</body>
</html>
)";

std::string id_json(VertexId id) {
  return id == VertexId::none ? "null" : std::to_string(index_of(id));
}

std::string vertex_json(const Vertex& vertex) {
  return formatted(R"({{"label":{},"note":{},"tone":"{}"{}}})", json_string(vertex.label),
                   json_string(vertex.note), name_of(vertex.tone),
                   vertex.shape == Shape::junction ? R"(,"junction":true)" : "");
}

std::string arc_json(const Arc& arc) {
  return formatted(R"({{"from":{},"to":{},"label":{},"tone":"{}","ranks":{}}})", id_json(arc.from),
                   id_json(arc.to), json_string(arc.label), name_of(arc.tone), arc.ranks);
}

std::string cell_json(const TableCell& cell) {
  const std::string items = json_items(cell.items, json_string);
  return cell.is_list ? formatted(R"({{"items":[{}],"omitted":{}}})", items, cell.omitted) : items;
}

std::string change_json(const TraceFrame::Change& change) {
  return formatted(R"({{"vertex":{},"tone":"{}","note":{}}})", id_json(change.vertex),
                   name_of(change.tone), json_string(change.note));
}

std::string frame_json(const TraceFrame& frame) {
  return formatted(R"({{"row":[{}],"focus":{},"vertices":{},"arcs":{},"changes":[{}]}})",
                   json_items(frame.row, cell_json), id_json(frame.focus), frame.vertices,
                   frame.arcs, json_items(frame.changes, change_json));
}

std::string picture_of(const Diagram& diagram, const View& view) {
  if (diagram.vertices.empty()) return "<p>There is nothing to draw.</p>";
  try {
    const std::string svg = to_svg(to_dot(diagram, view));
    return svg.substr(svg.find("<svg"));
  } catch (const LayoutError& error) {
    return formatted("<p>No picture: {}.</p>", html_text(error.diagnostic().message));
  }
}

}  // namespace

std::string to_json(const Diagram& diagram) {
  return formatted(
      R"({{{},"roots":[{}],"vertices":[{}],"arcs":[{}],"columns":[{}],"frames":[{}]}})"
      "\n",
      json_heading(diagram.title, diagram.remarks), json_items(roots_of(diagram), id_json),
      json_items(diagram.vertices, vertex_json), json_items(diagram.arcs, arc_json),
      json_items(diagram.columns, json_string), json_items(diagram.frames, frame_json));
}

std::string to_page(const Diagram& diagram, View view) {
  view.captioned = false;
  std::string remarks;
  for (const Remark& remark : diagram.remarks) {
    remarks += formatted("<div><dt>{}</dt><dd>{}</dd></div>", html_text(remark.name),
                         html_text(remark.value));
  }
  return formatted(skeleton, html_text(diagram.title.empty() ? "entail" : diagram.title), style,
                   remarks, picture_of(diagram, view), to_json(diagram), script);
}

}  // namespace entail::render
