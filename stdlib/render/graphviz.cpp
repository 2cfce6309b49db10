#include "stdlib/render/graphviz.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <memory>
#include <system_error>
#include <thread>

#include "engine/term/budget.hpp"
#include "engine/term/formatted.hpp"
#include "parser/source/utf8.hpp"
#include "stdlib/render/escape.hpp"
#include "stdlib/render/format.hpp"

namespace entail::render {
namespace {

constexpr std::size_t label_width = 44;
constexpr std::size_t label_lines = 12;
constexpr std::size_t vertices_of_large_graph = 200;
constexpr int patience_seconds = 30;

struct Palette {
  std::string_view name;
  std::string_view fill;
  std::string_view line;
};

// page.css has the same colours for the replay.
const Palette& palette_of(Tone tone) {
  static constexpr std::array<Palette, 7> palettes = {{{"plain", "#ffffff", "#57606a"},
                                                       {"visited", "#e3ebf6", "#4a6491"},
                                                       {"solution", "#c9efd3", "#1a7f37"},
                                                       {"pruned", "#f6f6f6", "#a8aeb5"},
                                                       {"dead", "#fde0dd", "#c0392b"},
                                                       {"given", "#fff6d6", "#9a7b10"},
                                                       {"goal", "#ecdffb", "#7445b5"}}};
  return palettes[static_cast<std::size_t>(tone)];
}

// Breaks long lines, after a space or a comma if there is one, and cuts a very long text short.
std::string wrapped(std::string_view text) {
  std::string out;
  std::size_t lines = 1;
  std::size_t column = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t code = utf8::next(text, at);
    utf8::append(out, code);
    column += std::max<std::size_t>(utf8::width(code), 1);
    const bool may_break = code == ' ' || code == ',';
    if (code != '\n' && column < (may_break ? label_width * 3 / 4 : label_width)) continue;
    if (at == text.size()) break;
    if (++lines > label_lines) return out + "…";
    if (code != '\n') out += '\n';
    column = 0;
  }
  return out;
}

std::vector<bool> nearest_to_roots(const Diagram& diagram, std::size_t most) {
  std::vector<bool> shown(diagram.vertices.size(), diagram.vertices.size() <= most);
  if (diagram.vertices.size() <= most) return shown;
  std::vector<std::vector<VertexId>> below(shown.size());
  for (const Arc& arc : diagram.arcs) below[index_of(arc.from)].push_back(arc.to);
  std::vector<VertexId> queue = roots_of(diagram);
  for (std::size_t next = 0; next < queue.size() && most > 0; ++next) {
    const std::size_t vertex = index_of(queue[next]);
    if (shown[vertex]) continue;
    shown[vertex] = true;
    --most;
    queue.append_range(below[vertex]);
  }
  return shown;
}

std::string caption_of(const Diagram& diagram, const View& view) {
  std::string caption = view.captioned ? wrapped(diagram.title) : "";
  const auto add = [&](const std::string& line) {
    caption += (caption.empty() ? "" : "\n") + line;
  };
  if (view.captioned) {
    for (const Remark& remark : diagram.remarks) add(wrapped(remark.name + ": " + remark.value));
  }
  if (diagram.vertices.size() > view.most_vertices) {
    add(formatted("{} of {} nodes are drawn", view.most_vertices, diagram.vertices.size()));
  }
  return caption;
}

std::string vertex_line(const Vertex& vertex, std::size_t index) {
  const Palette& palette = palette_of(vertex.tone);
  if (vertex.shape == Shape::junction) {
    return formatted(
        "  v{0} [id=v{0}, shape=point, width=0.1, color=\"{1}\", fillcolor=\"{1}\"];\n", index,
        palette.line);
  }
  std::string label = wrapped(vertex.label);
  if (!vertex.note.empty()) label += '\n' + wrapped(vertex.note);
  std::string extras = vertex.shape == Shape::oval ? ", shape=ellipse" : "";
  if (vertex.tone == Tone::solution) extras += ", penwidth=2";
  if (vertex.tone == Tone::pruned) extras += ", style=\"filled,dashed\", fontcolor=\"#7d858d\"";
  return formatted("  v{0} [id=v{0}, label={1}, fillcolor=\"{2}\", color=\"{3}\"{4}];\n", index,
                   dot_string(label), palette.fill, palette.line, extras);
}

std::string arc_line(const Diagram& diagram, std::size_t index) {
  const Arc& arc = diagram.arcs[index];
  std::string extras;
  if (!arc.label.empty() && arc.ranks) extras += ", label=" + dot_string(" " + wrapped(arc.label));
  if (!arc.ranks) extras += ", constraint=false";
  if (arc.tone == Tone::solution) extras += ", penwidth=2.5";
  if (arc.tone == Tone::pruned) extras += ", style=dashed";
  if (diagram.vertices[index_of(arc.to)].shape == Shape::junction) extras += ", arrowhead=none";
  return formatted("  v{} -> v{} [id=a{}, color=\"{}\"{}];\n", index_of(arc.from), index_of(arc.to),
                   index, palette_of(arc.tone).line, extras);
}

// A nameless file, which unlike a pipe needs no reader while it is written.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view text = "") {
    if (!file_ || std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size() ||
        std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      throw LayoutError("cannot write a temporary file for Graphviz: " +
                        std::generic_category().message(errno));
    }
  }

  [[nodiscard]] int descriptor() const { return fileno(file_.get()); }

  [[nodiscard]] std::string text() const {
    std::string text(static_cast<std::size_t>(lseek(descriptor(), 0, SEEK_END)), '\0');
    const ssize_t count = pread(descriptor(), text.data(), text.size(), 0);
    text.resize(count < 0 ? 0 : static_cast<std::size_t>(count));
    return text;
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::unique_ptr<std::FILE, Close> file_{std::tmpfile()};
};

pid_t start_dot(const std::array<ScratchFile, 3>& standard_streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; const ScratchFile& file : standard_streams) {
    posix_spawn_file_actions_adddup2(&actions, file.descriptor(), stream++);
  }
  std::string program = "dot";
  std::string option = "-Tsvg";
  const std::array<char*, 3> arguments = {program.data(), option.data(), nullptr};
  pid_t child = 0;
  const int failure = posix_spawnp(&child, "dot", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure == ENOENT) {
    throw LayoutError(
        "laying out a picture needs Graphviz, and its program `dot` is not on the PATH; "
        "install the package graphviz, or ask for DOT instead");
  }
  if (failure != 0)
    throw LayoutError("cannot run dot: " + std::generic_category().message(failure));
  return child;
}

}  // namespace

std::string_view name_of(Tone tone) { return palette_of(tone).name; }

std::vector<VertexId> roots_of(const Diagram& diagram) {
  std::vector<bool> reached(diagram.vertices.size());
  for (const Arc& arc : diagram.arcs) {
    if (arc.ranks) reached[index_of(arc.to)] = true;
  }
  std::vector<VertexId> roots;
  for (std::size_t index = 0; index < reached.size(); ++index) {
    if (!reached[index]) roots.push_back(static_cast<VertexId>(index));
  }
  // A search may come back to where it started.
  if (roots.empty() && !reached.empty()) roots.push_back(VertexId{0});
  return roots;
}

std::string to_dot(const Diagram& diagram, const View& view) {
  std::string out =
      "digraph {\n"
      "  graph [fontname=Helvetica, fontsize=13, labelloc=t, nodesep=0.2, ranksep=0.35, "
      "ordering=out];\n"
      "  node [fontname=Helvetica, fontsize=11, shape=box, style=filled, height=0.3, width=0.4];\n"
      "  edge [fontname=Helvetica, fontsize=10, arrowsize=0.6];\n";
  if (view.upside_down) out += "  rankdir=BT;\n  edge [dir=back];\n";
  if (std::min(diagram.vertices.size(), view.most_vertices) > vertices_of_large_graph) {
    out += "  graph [splines=line, nslimit=1, mclimit=0.1];\n";
  }
  if (const std::string caption = caption_of(diagram, view); !caption.empty()) {
    out += formatted("  label={};\n", dot_string(caption));
  }
  const std::vector<bool> shown = nearest_to_roots(diagram, view.most_vertices);
  for (std::size_t index = 0; index < shown.size(); ++index) {
    if (shown[index]) out += vertex_line(diagram.vertices[index], index);
  }
  for (std::size_t index = 0; index < diagram.arcs.size(); ++index) {
    const Arc& arc = diagram.arcs[index];
    if (shown[index_of(arc.from)] && shown[index_of(arc.to)]) out += arc_line(diagram, index);
  }
  return out + "}\n";
}

std::string to_svg(std::string_view dot) {
  const std::array<ScratchFile, 3> streams = {ScratchFile(dot), ScratchFile(), ScratchFile()};
  const pid_t child = start_dot(streams);
  const double deadline = wall_seconds() + patience_seconds;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (wall_seconds() > deadline) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      throw LayoutError(
          formatted("Graphviz did not lay out the picture in {} seconds; ask for DOT instead",
                    patience_seconds));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  std::string svg = streams[1].text();
  if (status != 0 || !svg.contains("<svg")) {
    throw LayoutError("Graphviz failed: " + streams[2].text().substr(0, 500));
  }
  return svg;
}

}  // namespace entail::render
