#include "entail/answer_format.hpp"

#include <cmath>

#include "engine/term/formatted.hpp"
#include "stdlib/facade/term_text.hpp"
#include "stdlib/render/escape.hpp"

namespace entail {
namespace {

// A whole float keeps its fraction, so that a reader can tell it from an integer.
std::string number_text(const Term& number) {
  if (number.kind() == Term::Kind::integer) return number.digits();
  std::string text = formatted("{}", number.to_double());
  if (text.find_first_not_of("-0123456789") == std::string::npos) text += ".0";
  return text;
}

bool is_finite_number(const Term& term) {
  return term.kind() == Term::Kind::integer ||
         (term.kind() == Term::Kind::real && std::isfinite(term.to_double()));
}

bool is_text(const Term& term) {
  return term.kind() == Term::Kind::atom || term.kind() == Term::Kind::string;
}

class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_(out) {}

  void write(const Term& term) {
    require_writable(term);
    write_outermost(term, true);
    while (!pending_.empty()) {
      const Piece piece = pending_.back();
      pending_.pop_back();
      out_ += piece.text;
      if (piece.term) write_outermost(*piece.term, piece.may_be_list);
    }
  }

 private:
  struct Piece {
    std::string_view text;
    std::optional<Term> term;
    bool may_be_list = true;
  };

  void write_outermost(const Term& term, bool may_be_list) {
    if (may_be_list && term.is_list()) {
      out_ += '[';
      schedule(term.items(), "]");
    } else if (term.kind() == Term::Kind::compound) {
      out_ += "{\"functor\":" + render::json_string(term.name()) + ",\"args\":[";
      schedule(term.arguments(), "]}");
      // Asking again at each cell of a partial list would take quadratic time.
      if (term.name() == "[|]" && term.arguments().size() == 2) {
        pending_[pending_.size() - 2].may_be_list = false;
      }
    } else if (term.kind() == Term::Kind::variable) {
      out_ += "{\"var\":" + render::json_string(term.name()) + "}";
    } else if (is_finite_number(term)) {
      out_ += number_text(term);
    } else {
      out_ += render::json_string(is_text(term) ? term.text() : number_text(term));
    }
  }

  void schedule(std::span<const Term> terms, std::string_view closing) {
    pending_.push_back({closing});
    for (std::size_t i = terms.size(); i-- > 0;) pending_.push_back({i > 0 ? "," : "", terms[i]});
  }

  std::string& out_;
  std::vector<Piece> pending_;
};

std::string csv_field(const Term& term, TermPrinter& printer) {
  if (is_finite_number(term)) return number_text(term);
  return render::csv_text(is_text(term) ? term.text() : printer.text(term));
}

}  // namespace

std::string to_json(const Answer& answer, std::string_view proof) {
  std::string out = "{";
  JsonWriter writer(out);
  const auto begin_member = [&](std::string_view key) {
    if (out.size() > 1) out += ',';
    out += render::json_string(key) + ':';
  };
  for (const auto& [name, value] : answer.bindings) {
    begin_member(name);
    writer.write(value);
  }
  if (!answer.constraints.empty()) {
    begin_member("constraints");
    writer.write(Term::list(answer.constraints));
  }
  if (!proof.empty()) {
    begin_member("proof");
    out += proof.substr(0, proof.find_last_not_of('\n') + 1);
  }
  return out + '}';
}

std::string to_csv(const Answer& answer) {
  TermPrinter printer;
  return to_csv(answer, printer);
}

std::string to_csv(const Answer& answer, TermPrinter& printer) {
  std::string row;
  for (const NamedTerm& binding : answer.bindings) {
    if (&binding != answer.bindings.data()) row += ',';
    row += csv_field(binding.value, printer);
  }
  // Readers skip an empty line, and would lose the row.
  return row.empty() && !answer.bindings.empty() ? "\"\"" : row;
}

std::string csv_header(std::span<const std::string> variables) {
  Answer names;
  for (const std::string& name : variables) names.bindings.push_back({name, name});
  return to_csv(names);
}

}  // namespace entail
