
#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <unordered_set>

#include "engine/term/formatted.hpp"
#include "engine/term/inspect.hpp"
#include "stdlib/builtins/builtins.hpp"
#include "stdlib/forward/chaining.hpp"
#include "stdlib/forward/derive_job.hpp"
#include "stdlib/io/term_io.hpp"
#include "stdlib/loader/loader.hpp"
#include "stdlib/loader/messages.hpp"

namespace entail::forward {
namespace {

void prepare_loading(Machine& m, const DeriveOptions& options) {
  if (options.time_limit) {
    const Cell ball = m.make_compound(atom::unwind, {m.make_atom("time_limit")});
    m.set_alarm({.deadline = wall_seconds() + *options.time_limit, .ball = StoredTerm(m, ball)});
  }
  m.service<Messages>().sink = [&](const Diagnostic& diagnostic) {
    if (options.warn) options.warn(diagnostic);
  };
}

void load(Machine& m, const std::string& path) {
  const Outcome outcome = m.service<Loader>().load_file(path);
  io::streams(m).flush_all();
  if (outcome.was_raised()) {
    if (!is_unwinding(m.ball)) throw BallRaised();
    throw Error("the loading of " + path + " was stopped or halted, so nothing was derived");
  }
  if (m.service<Messages>().error_count() > 0)
    throw Error("nothing was derived, since " + path + " has errors");
}

bool has_rules(Machine& m, const Predicate& predicate) {
  bool found = entail::Database::has_rules(predicate);
  HeapMark mark = m.mark();
  m.database().for_each_clause(predicate, [&](const ClauseTerm& clause) {
    found = found || !is_ground(clause.head);
    m.restore(mark);
    return !found;
  });
  return found;
}

std::vector<Predicate*> predicates_to_derive(Machine& m) {
  std::vector<Predicate*> wanted = m.service<Chaining>().declared();
  if (!wanted.empty()) return wanted;
  std::unordered_set<const Predicate*> seen;
  for (const SourceFile& file : m.service<Loader>().files()) {
    for (Predicate* predicate : file.predicates) {
      if (predicate->library || !seen.insert(predicate).second) continue;
      if (has_rules(m, *predicate)) wanted.push_back(predicate);
    }
  }
  return wanted;
}

// As clauses, or with a folder, as tables.
void write_results(DeriveJob& job, Machine& m, TermCodec& codec,
                   const std::vector<Predicate*>& predicates,
                   const std::vector<const Relation*>& relations) {
  const Constants& constants = job.database.constants;
  const std::string folder = job.options.output_folder.value_or("-");
  const bool as_clauses = folder == "-";
  const Ranking ranking(job.database, relations);

  // The machine belongs to this thread, so its writer cannot help with the rows themselves.
  boost::unordered_flat_map<Value, std::string> texts;
  std::size_t text_bytes = 0;
  HeapMark mark = m.mark();
  const auto prepare = [&](Value value) {
    if (is_small(value) || texts.contains(value)) return;
    const bool is_bare = !as_clauses && constants.kind(value) == Kind::symbol &&
                         constants.text_of(value).find_first_of("\t\r\n") == std::string_view::npos;
    texts[value] = is_bare ? constants.text_of(value)
                           : io::term_to_text(m, codec.decode(value),
                                              {.quoted = true, .spacing = true, .priority = 999});
    m.restore(mark);
    text_bytes += texts[value].size();
    if (text_bytes > job.database.memory.limit()) throw Exhausted{Exhaustion::memory};
  };
  for (const Relation* relation : relations) {
    for (RowNumber number = 0; number < relation->end(); ++number) {
      if (number % batch_size == 0) job.check_limits();
      std::ranges::for_each(relation->row(number), prepare);
    }
  }
  const auto spell = [&](Value value, std::size_t, std::string& scratch) -> std::string_view {
    return is_small(value) ? scratch = std::to_string(small_integer(value)) : texts.at(value);
  };

  for (std::size_t i = 0; i < predicates.size(); ++i) {
    const Functor functor = predicates[i]->functor;
    const std::size_t arity = functor.arity();
    const auto write_as = [&](const datalog::RowFormat& format, const datalog::Write& write) {
      write_rows(job.database, ranking, *relations[i], format, write);
    };
    if (as_clauses) {
      const std::string name = io::term_to_text(m, functor.name());
      write_as({arity, arity > 0 ? name + "(" : name, ", ", arity > 0 ? ").\n" : ".\n", spell},
               [&](std::string_view text) { job.print(text); });
      continue;
    }
    const std::string name(m.text(functor.name()));
    if (name.find_first_of(std::string_view("/\0", 2)) != name.npos)
      throw Error("no file can be named after " + name);
    job.write_file(formatted("{}/{}.csv", folder, name), indicator_text(m, *predicates[i]),
                   [&](const auto& write) {
                     write_as({arity, arity > 0 ? "" : "()", "\t", "\n", spell}, write);
                   });
  }
}

}  // namespace

void derive_prolog(DeriveJob& job, const std::string& path) {
  if (job.options.facts_folder) {
    throw Error("a Prolog program takes no folder of facts; name its tables after it");
  }
  Machine m({.interrupt = job.options.cancelled});
  install_builtins(m);
  try {
    prepare_loading(m, job.options);
    load(m, path);
    for (const std::string& further : job.options.further_files) load(m, further);
    Knowledge knowledge(m, job.database, [&](Predicate& predicate) -> Predicate& {
      return m.service<Chaining>().holder_of(predicate);
    });
    Reasoning reasoning;
    const std::vector<Predicate*> predicates = predicates_to_derive(m);
    std::vector<RelationId> wanted;
    for (Predicate* predicate : predicates)
      wanted.push_back(knowledge.add_predicate(reasoning, *predicate));
    job.start_threads();
    knowledge.prepare(reasoning, wanted, Restriction::where_needed, Afterwards::read,
                      job.controls());
    std::vector<const Relation*> relations;
    for (const RelationId id : wanted) {
      reasoning.evaluation->keep(*reasoning.magic.complete[number_of(id)]);
      relations.push_back(&reasoning.complete(id));
    }
    DeriveJob::make_folder(job.options.output_folder.value_or(""));
    job.evaluate(*reasoning.evaluation, reasoning.program);
    write_results(job, m, knowledge.codec(), predicates, relations);
  } catch (const BallRaised&) {
    throw Error(describe_standard_ball(m, m.ball));
  }
}

}  // namespace entail::forward
