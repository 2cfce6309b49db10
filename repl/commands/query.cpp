#include <chrono>
#include <limits>

#include "entail/answer_format.hpp"
#include "repl/commands/commands.hpp"
#include "repl/console.hpp"
#include "repl/session.hpp"

namespace entail::repl {
namespace {

enum class AnswerFormat : std::uint8_t { text, json, csv };

Reasoning reasoning_of(const Invocation& invocation) {
  const std::optional<std::string> by = invocation.text("--by");
  if (by == "backward") return Reasoning::backward;
  if (by == "forward") return Reasoning::forward;
  return by == "refutation" ? Reasoning::refutation : Reasoning::prolog;
}

AnswerFormat format_of(const Invocation& invocation) {
  const std::optional<std::string> format = invocation.text("--format");
  if (format == "json") return AnswerFormat::json;
  return format == "csv" ? AnswerFormat::csv : AnswerFormat::text;
}

// No variable can have this name.
constexpr const char* proof_column = "proof";

std::string current_answer(Answers& answers, AnswerFormat format, bool explain,
                           TermPrinter& printer) {
  if (format == AnswerFormat::text) {
    std::string text = answers.text() + '\n';
    return explain ? text + answers.explanation() + '\n' : text;
  }
  Answer answer = answers.answer();
  if (format == AnswerFormat::json) {
    return to_json(answer, explain ? answers.explanation(ProofFormat::json) : "") + '\n';
  }
  if (explain) answer.bindings.push_back({proof_column, answers.explanation()});
  return to_csv(answer, printer) + '\n';
}

// The first answers and slow ones are sent at once; only a flood is worth buffering.
std::uint64_t print_answers(Answers& answers, std::uint64_t limit, AnswerFormat format,
                            bool explain) {
  using Clock = std::chrono::steady_clock;
  constexpr std::uint64_t sent_singly = 100;
  constexpr std::chrono::milliseconds longest_delay(20);
  TermPrinter printer;
  Clock::time_point sent;
  std::uint64_t count = 0;
  while (count < limit && answers.next()) {
    print(current_answer(answers, format, explain, printer));
    if (++count > sent_singly && Clock::now() - sent < longest_delay) continue;
    flush_output();
    sent = Clock::now();
  }
  return count;
}

ExitStatus run(const Invocation& invocation) {
  const AnswerFormat format = format_of(invocation);
  const bool explain = invocation.has("--explain");
  const std::uint64_t limit =
      invocation.count("--limit").value_or(std::numeric_limits<std::uint64_t>::max());
  Session& session = Session::open(invocation);
  QueryOptions options = session.limits();
  options.by = reasoning_of(invocation);

  return session.run(std::span(invocation.operands).subspan(1), [&] {
    Answers answers = session.engine().query(invocation.operands.front(), {}, options);
    if (format == AnswerFormat::csv) {
      std::vector<std::string> columns = answers.variables();
      if (explain) columns.emplace_back(proof_column);
      print(csv_header(columns) + '\n');
    }
    const std::uint64_t count = print_answers(answers, limit, format, explain);
    if (count == 0 && format == AnswerFormat::text) print("false\n");
    return count > 0 ? ExitStatus::success : ExitStatus::failure;
  });
}

}  // namespace

Command query_command() {
  return {
      .name = "query",
      .summary = "Print every answer to a goal.",
      .operands = "GOAL [FILE...]",
      .options = with_engine_options({
          {"--by", "prolog|backward|forward|refutation", "how to reason; the default is prolog"},
          {"--limit", "N", "stop after N answers"},
          {"--format", "text|json|csv", "JSON is one object a line; CSV has a header"},
          {"--explain", "", "show why each answer holds"},
      }),
      .examples = {{"entail query 'parent(X, bob)' family.pl", "who are Bob's parents?"},
                   {"entail query 'ancestor(ann, X)' family.pl --by forward --explain",
                    "derive the answers from the facts, and show how"},
                   {"entail query 'adult(Name)' people.csv rules.pl --format csv",
                    "apply rules to a table, and write a table"}},
      .run = run,
  };
}

}  // namespace entail::repl
