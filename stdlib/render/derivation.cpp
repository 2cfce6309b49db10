#include "stdlib/render/derivation.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "engine/term/formatted.hpp"
#include "parser/source/utf8.hpp"
#include "stdlib/render/diagram.hpp"
#include "stdlib/render/json.hpp"

namespace entail::render {
namespace {

constexpr std::size_t widest_aligned_conclusion = 56;
constexpr std::size_t deepest_indent = 20;
constexpr std::size_t most_laid_out = 400;

std::string number_of(StepId id) { return std::to_string(index_of(id) + 1); }

std::string bindings_text(const Step& step) {
  std::string out;
  for (const Binding& binding : step.bindings) {
    out += formatted("{}{} = {}", out.empty() ? "" : ", ", binding.variable, binding.value);
  }
  return out;
}

std::string rule_text(const Step& step) {
  return step.rule.empty() ? std::string(name_of(step.role)) : step.rule;
}

std::string source_text(const Step& step) {
  return step.source.empty() ? "" : " (" + step.source + ")";
}

std::string numbered_lines(const Derivation& derivation) {
  std::size_t width = 0;
  for (const Step& step : derivation.steps()) {
    const std::size_t own = utf8::width(step.conclusion);
    if (own <= widest_aligned_conclusion) width = std::max(width, own);
  }
  const std::size_t digits = std::to_string(derivation.steps().size()).size();
  std::string out;
  for (std::size_t number = 0; const Step& step : derivation.steps()) {
    out += formatted("{:{}}. {}", ++number, digits, step.conclusion);
    out.append(width - std::min(width, utf8::width(step.conclusion)) + 3, ' ');
    out += rule_text(step);
    for (const char* separator = " "; const StepId premise : step.premises) {
      out += std::exchange(separator, ", ") + number_of(premise);
    }
    if (!step.bindings.empty()) out += " {" + bindings_text(step) + "}";
    out += source_text(step) + '\n';
  }
  return out;
}

// A subproof that is used again gets a number, by which later uses refer to it. So does one that
// lies too deep, which is continued at the margin: indentation would make a long chain quadratic.
class TreeWriter {
 public:
  explicit TreeWriter(const Derivation& derivation)
      : derivation_(derivation), uses_(derivation.use_counts()), numbers_(uses_.size()) {}

  std::string write() && {
    for (const StepId conclusion : derivation_.conclusions()) tops_.push_back(conclusion);
    for (; !tops_.empty(); tops_.pop_front()) {
      if (!out_.empty()) out_ += '\n';
      write_step(tops_.front(), "", "", 0);
    }
    return std::move(out_);
  }

 private:
  // Recurses no deeper than deepest_indent.
  void write_step(StepId id, const std::string& branch, const std::string& margin,
                  std::size_t depth) {
    const Step& step = derivation_[id];
    std::size_t& number = numbers_[index_of(id)];
    out_ += branch + step.conclusion;
    if (step.premises.empty() && step.bindings.empty()) {
      out_ += "   " + rule_text(step) + source_text(step) + '\n';
      return;
    }
    if (depth > 0 && number != 0) {
      out_ += formatted("   see [{}]\n", number);
      return;
    }
    if (depth == deepest_indent) {
      out_ += formatted("   see [{}] below\n", number = ++last_number_);
      tops_.push_back(id);
      return;
    }
    if (number == 0 && uses_[index_of(id)] > 1) number = ++last_number_;
    out_ += number == 0 ? "\n" : formatted("   [{}]\n", number);

    const std::string beside = margin + (step.premises.empty() ? "  " : "│ ");
    if (!step.rule.empty()) {
      out_ += beside + (step.role == StepRole::failed ? "not by " : "by ");
      for (const char c : step.rule) out_ += c == '\n' ? '\n' + beside + "   " : std::string(1, c);
      out_ += source_text(step) + '\n';
    }
    if (!step.bindings.empty()) out_ += beside + "with " + bindings_text(step) + '\n';
    for (const StepId& premise : step.premises) {
      const bool last = &premise == &step.premises.back();
      write_step(premise, margin + (last ? "└─ " : "├─ "), margin + (last ? "   " : "│  "),
                 depth + 1);
    }
  }

  const Derivation& derivation_;
  std::vector<std::uint32_t> uses_;
  std::vector<std::size_t> numbers_;
  std::size_t last_number_ = 0;
  std::deque<StepId> tops_;
  std::string out_;
};

std::string json_of(const Derivation& derivation) {
  const auto binding_json = [](const Binding& binding) {
    return json_string(binding.variable) + ':' + json_string(binding.value);
  };
  std::size_t number = 0;
  const auto step_json = [&](const Step& step) {
    return formatted(R"({{"id":{},"conclusion":{},"role":"{}","rule":{},"source":{},)"
                     R"("premises":[{}],"bindings":{{{}}}}})",
                     ++number, json_string(step.conclusion), name_of(step.role),
                     json_string(step.rule), json_string(step.source),
                     json_items(step.premises, number_of), json_items(step.bindings, binding_json));
  };
  return formatted("{{{},\"steps\":[{}],\"conclusions\":[{}]}}\n",
                   json_heading(derivation.title, derivation.remarks),
                   json_items(derivation.steps(), step_json),
                   json_items(derivation.conclusions(), number_of));
}

Tone tone_of(StepRole role, bool is_conclusion) {
  switch (role) {
    case StepRole::given: return Tone::given;
    case StepRole::goal: return Tone::goal;
    case StepRole::failed: return Tone::dead;
    case StepRole::builtin:
    case StepRole::absent: return Tone::visited;
    case StepRole::derived: break;
  }
  return is_conclusion ? Tone::solution : Tone::plain;
}

// Arcs lead from a step to its premises.
Diagram diagram_of(const Derivation& derivation, Reading reading) {
  Diagram diagram{derivation.title, derivation.remarks};
  const std::vector<std::uint32_t> uses = derivation.use_counts();
  for (const Step& step : derivation.steps()) {
    const std::size_t index = diagram.vertices.size();
    Vertex vertex{step.conclusion, rule_text(step) + source_text(step)};
    if (reading == Reading::premises_first) vertex.label.insert(0, formatted("{}. ", index + 1));
    if (!step.bindings.empty()) vertex.note += "\n{" + bindings_text(step) + "}";
    vertex.tone = tone_of(step.role, uses[index] == 0);
    diagram.vertices.push_back(std::move(vertex));
    for (const StepId premise : step.premises) {
      diagram.arcs.push_back({static_cast<VertexId>(index), static_cast<VertexId>(premise)});
    }
  }
  return diagram;
}

}  // namespace

std::string render(const Derivation& derivation, Format format, Reading reading) {
  const bool premises_first = reading == Reading::premises_first;
  if (format == Format::json) return json_of(derivation);
  if (format == Format::text) {
    return heading_text(derivation.title, derivation.remarks) +
           (premises_first ? numbered_lines(derivation) : TreeWriter(derivation).write());
  }
  return render(diagram_of(derivation, reading), format,
                {.upside_down = premises_first,
                 .most_vertices = format == Format::dot ? SIZE_MAX : most_laid_out});
}

}  // namespace entail::render
