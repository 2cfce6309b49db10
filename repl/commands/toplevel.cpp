#include "repl/commands/commands.hpp"

namespace entail::repl {
namespace {

ExitStatus run(const Invocation&) { throw Error("this build has no Prolog machine"); }

}  // namespace

Command toplevel_command() {
  return {
      .name = "",
      .summary = "Load the files and answer queries, from the terminal or from piped input.",
      .operands = "[FILE...]",
      .options = {{"-g", "GOAL", "run GOAL after loading; may be repeated"},
                  {"-t", "GOAL", "run GOAL in place of the prompt"}},
      .examples = {{"entail family.pl", "load a program and ask about it"}},
      .takes_program_arguments = true,
      .run = run,
  };
}

}  // namespace entail::repl
