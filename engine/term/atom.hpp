// An atom is an index into an engine's AtomTable. The atoms named here have the same index in
// every engine and are never collected.
#pragma once

#include <cstdint>

// clang-format off
#define ENTAIL_KNOWN_ATOMS(X)                                                                     \
  X(nil, "[]") X(cons, "[|]") X(dot, ".") X(curly, "{}") X(empty, "") X(comma, ",")               \
  X(semicolon, ";") X(bar, "|") X(arrow, "->") X(soft_arrow, "*->") X(neck, ":-")                 \
  X(query, "?-") X(grammar_arrow, "-->") X(rule_arrow, "=>") X(colon, ":") X(cut, "!")            \
  X(not_provable, "\\+") X(not_, "not") X(true_, "true") X(false_, "false") X(fail, "fail")       \
  X(call, "call") X(once, "once") X(ignore, "ignore") X(forall, "forall") X(findall, "findall")   \
  X(equals, "=") X(not_unifiable, "\\=") X(identical, "==") X(not_identical, "\\==")              \
  X(before, "@<") X(after, "@>") X(not_after, "@=<") X(not_before, "@>=") X(compare, "compare")   \
  X(is, "is") X(less, "<") X(greater, ">") X(at_most, "=<") X(at_least, ">=")                     \
  X(equal_value, "=:=") X(unequal_value, "=\\=") X(plus, "+") X(minus, "-") X(star, "*")          \
  X(slash, "/") X(double_slash, "//") X(mod, "mod") X(rem, "rem") X(shift_left, "<<")             \
  X(shift_right, ">>") X(bit_and, "/\\") X(bit_or, "\\/") X(xor_, "xor") X(backslash, "\\")       \
  X(caret, "^") X(power, "**") X(min, "min") X(max, "max") X(abs, "abs") X(sqrt, "sqrt")          \
  X(sum, "sum") X(first, "first") X(last, "last") X(var, "var") X(nonvar, "nonvar")               \
  X(atom, "atom") X(number, "number") X(integer, "integer") X(float_, "float")                    \
  X(atomic, "atomic") X(compound, "compound") X(callable, "callable") X(string, "string")         \
  X(functor, "functor") X(arg, "arg") X(univ, "=..") X(question, "?") X(error, "error")           \
  X(context, "context") X(user, "user") X(system, "system") X(att, "att")                         \
  X(numbered_variable, "$VAR") X(stream, "$stream") X(clause_reference, "$clause")                \
  X(end_of_file, "end_of_file") X(codes, "codes") X(chars, "chars") X(on, "on") X(off, "off")     \
  X(inf, "inf") X(infinite, "infinite") X(unwind, "unwind") X(halt, "halt") X(abort, "abort")     \
  X(quoted, "quoted") X(variable_names, "variable_names") X(singletons, "singletons")             \
  X(user_input, "user_input") X(user_output, "user_output") X(user_error, "user_error")
// clang-format on

namespace entail {

struct Atom {
  std::uint32_t index;
  constexpr bool operator==(const Atom&) const = default;
};

namespace atom {

enum class Known : std::uint32_t {
#define ENTAIL_ENUMERATE(name, text) name,
  ENTAIL_KNOWN_ATOMS(ENTAIL_ENUMERATE)
#undef ENTAIL_ENUMERATE
};

#define ENTAIL_DEFINE(name, text) \
  inline constexpr Atom name{static_cast<std::uint32_t>(Known::name)};
ENTAIL_KNOWN_ATOMS(ENTAIL_DEFINE)
#undef ENTAIL_DEFINE

}  // namespace atom
}  // namespace entail
