// Showing proofs.
#include <algorithm>

#include "stdlib/builtins/builtins.hpp"
#include "stdlib/io/streams.hpp"
#include "stdlib/render/derivation.hpp"
#include "stdlib/render/picture_file.hpp"
#include "stdlib/render/proof_term.hpp"

namespace entail {
namespace {

using render::Format;
using render::Reading;

std::string rendered(const Derivation& derivation, Format format) {
  const bool is_refutation = std::ranges::contains(derivation.steps(), StepRole::goal, &Step::role);
  return render::render(derivation, format,
                        is_refutation ? Reading::premises_first : Reading::conclusion_first);
}

//! print_proof(+Proof) is det.
//! print_proof(+Proof, +Format) is det.
// Writes a proof from why/2, or a solution from and_or_search/5, to the current output. Format is
// text, json, dot, svg or html. A subproof that is used twice is shown once.
Outcome print_proof(Machine& m, Args args) {
  std::optional<Format> format = Format::text;
  if (args.size() == 2) {
    if (!need_atom(m, args[1])) return raised;
    format = render::format_named(m.text(args[1].atom()));
    if (!format) return domain_error(m, "proof_format", args[1]);
  }
  if (*format >= Format::svg && m.options().sandbox) {
    return permission_error(m, "call", "sandboxed", args[1], "laying out a picture runs Graphviz");
  }
  const std::optional<Derivation> derivation = render::derivation_of(m, args[0]);
  io::Stream* const out = derivation ? io::need_output(m, Cell::none()) : nullptr;
  if (out == nullptr) return raised;
  try {
    out->buffer() += rendered(*derivation, *format);
  } catch (const render::LayoutError& error) {
    return render::layout_error(m, error);
  }
  return io::finish(m, *out);
}

//! draw_proof(+Proof, +File) is det.
// Writes a picture of Proof to File, whose name ends in .dot, .svg, .html, .json or .txt.
Outcome draw_proof(Machine& m, Args args) {
  std::optional<Derivation> derivation = render::derivation_of(m, args[0]);
  if (!derivation) return raised;
  return render::write_picture(m, args[1], [&](Format format) {
    if (format == Format::html) derivation->title = derivation->steps().back().conclusion;
    return rendered(*derivation, format);
  });
}

constexpr BuiltinRow rows[] = {
    {"print_proof", 1, print_proof},
    {"print_proof", 2, print_proof},
    {"draw_proof", 2, draw_proof, Trait::host},
};

}  // namespace

void install_proof_terms(Machine& machine) { machine.database().define(rows); }

}  // namespace entail
