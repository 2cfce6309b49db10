#include "stdlib/logic/input.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <initializer_list>

#include "parser/textbook/reader.hpp"
#include "parser/tptp/reader.hpp"

namespace entail::logic {
namespace {

bool has_ending(const Source& source, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(
      endings, [&](std::string_view ending) { return source.name().ends_with(ending); });
}

}  // namespace

Syntax syntax_of(const Source& source) {
  if (has_ending(source, {".fol"})) return Syntax::textbook;
  if (has_ending(source, {".p", ".ax", ".tptp"})) return Syntax::tptp;
  return tptp::begins_like_tptp(source) ? Syntax::tptp : Syntax::textbook;
}

void read_problem(const Source& source, prover::Theory& theory, prover::Meter& meter) {
  // Read as textbook notation, the variables of a program would silently become constants.
  if (has_ending(source, {".pl", ".pro", ".prolog", ".dl"})) {
    throw Error(source.name() + " is a program, not a TPTP or .fol problem; ask about it with: " +
                "entail query --by refutation GOAL " + source.name());
  }
  if (syntax_of(source) == Syntax::tptp) {
    tptp::read_problem(source, theory, meter);
  } else {
    textbook::read_problem(source, theory, meter);
  }
}

std::size_t default_memory_limit() {
  const auto machine = static_cast<rlim_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE));
  rlimit process{};
  getrlimit(RLIMIT_AS, &process);
  return std::min(machine, process.rlim_cur) / 2;
}

}  // namespace entail::logic
