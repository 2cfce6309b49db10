#include "stdlib/render/diagram.hpp"

#include "stdlib/render/page.hpp"
#include "stdlib/render/table.hpp"

namespace entail::render {

std::string heading_text(const std::string& title, std::span<const Remark> remarks) {
  std::string out = title.empty() ? "" : title + '\n';
  for (const Remark& remark : remarks) out += remark.name + ": " + remark.value + '\n';
  return out;
}

std::string render(const Diagram& diagram, Format format, const View& view) {
  switch (format) {
    case Format::json: return to_json(diagram);
    case Format::dot: return to_dot(diagram, view);
    case Format::svg: return to_svg(to_dot(diagram, view));
    case Format::html: return to_page(diagram, view);
    case Format::text: break;
  }
  TraceTable table{diagram.columns};
  for (const TraceFrame& frame : diagram.frames) table.rows.push_back(frame.row);
  return heading_text(diagram.title, diagram.remarks) + table_text(table);
}

}  // namespace entail::render
