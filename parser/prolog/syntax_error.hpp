// What can be wrong with Prolog text.
#pragma once

#include <cstdint>
#include <string_view>

// The name in syntax_error(Name), and the words for it.
// clang-format off
#define ENTAIL_SYNTAX_FAULTS(X)                                                                  \
  X(operator_expected, "operator expected; is a comma, a bracket or a full stop missing?")       \
  X(operator_clash, "operator priority clash; add brackets")                                     \
  X(operator_as_operand, "an operator needs brackets to be an operand")                          \
  X(cannot_start_term, "a term is missing here")                                                 \
  X(space_before_arguments, "no space may stand between a name and its opening bracket")         \
  X(variable_as_functor, "a variable cannot name a compound term; use call/N or =..")            \
  X(unclosed_parenthesis, "expected ) to close an earlier (")                                    \
  X(unclosed_list, "expected ] to close an earlier [")                                           \
  X(unclosed_curly, "expected } to close an earlier {")                                          \
  X(unopened_bracket, "this bracket closes nothing")                                             \
  X(end_of_clause, "the clause ends before the term does")                                       \
  X(end_of_clause_expected, "unexpected text after the term")                                    \
  X(end_of_file, "the text ends inside a clause; is a full stop missing?")                       \
  X(end_of_file_in_block_comment, "this comment is never closed")                                \
  X(end_of_file_in_quoted, "this quote is never closed")                                         \
  X(end_of_line_in_quoted, "this quote is not closed on its line")                               \
  X(undefined_char_escape, "unknown escape sequence; write \\\\ for a backslash")                \
  X(illegal_character_code, "there is no character with this code")                              \
  X(illegal_character, "this character cannot stand here")                                       \
  X(illegal_encoding, "this byte is not UTF-8; save the file as UTF-8, or declare its encoding") \
  X(illegal_punctuation, "Prolog's commas, brackets, quotes and full stops are the ASCII ones")  \
  X(float_overflow, "this number is too large for a float")                                      \
  X(illegal_number, "not a valid number")                                                        \
  X(too_many_arguments, "too many arguments")
// clang-format on

namespace entail::prolog {

enum class Fault : std::uint8_t {
#define ENTAIL_ENUMERATE(name, words) name,
  ENTAIL_SYNTAX_FAULTS(ENTAIL_ENUMERATE)
#undef ENTAIL_ENUMERATE
};

std::string_view name_of(Fault fault);
// The words for a fault's name. Any other name is returned as it is.
std::string_view describe_fault(std::string_view name);

}  // namespace entail::prolog
