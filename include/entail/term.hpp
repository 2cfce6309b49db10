// A Prolog term as a plain value. It is immutable, belongs to no engine, is cheap to copy, and
// may be shared between threads. Nesting is limited only by memory.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace entail {

inline constexpr std::size_t max_written_size = 1uz << 30;

class Term {
 public:
  enum class Kind : std::uint8_t { variable, atom, integer, real, string, compound };

  // C++ text becomes an atom, whatever it holds: it is never parsed.
  Term(const char* name) : Term(atom(name)) {}
  Term(std::string name) : Term(atom(std::move(name))) {}
  Term(std::string_view name) : Term(atom(std::string(name))) {}
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool> && !std::same_as<Integer, char>)
  Term(Integer value)
      : Term(std::in_range<std::int64_t>(value) ? integer(static_cast<std::int64_t>(value))
                                                : big_integer(std::to_string(value))) {}
  Term(double value);
  // These would silently become floats.
  Term(bool) = delete;
  Term(char) = delete;

  // Within one term, variables of the same name are the same, except "_".
  static Term variable(std::string name = "_");
  static Term atom(std::string name);
  static Term integer(std::int64_t value);
  static Term big_integer(std::string decimal);  // throws Error if it is no integer
  static Term string(std::string text);
  static Term compound(std::string name, std::vector<Term> arguments);  // none: an atom
  static Term list(std::vector<Term> items);

  [[nodiscard]] Kind kind() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool fits_64_bits() const;  // true only for an integer

  // Each of these throws Error for a term of another kind.
  [[nodiscard]] const std::string& name() const;  // of an atom, a compound or a variable
  [[nodiscard]] const std::string& text() const;  // of an atom or a string
  [[nodiscard]] std::int64_t to_integer() const;  // also throws if it needs more than 64 bits
  [[nodiscard]] std::string digits() const;       // of any integer, after its sign
  [[nodiscard]] double to_double() const;         // of any number
  [[nodiscard]] std::vector<Term> items() const;  // of a list

  // Empty unless the term is a compound.
  [[nodiscard]] std::span<const Term> arguments() const;

  // About how many bytes its text has. With shared parts, that can be far more than its memory.
  [[nodiscard]] std::size_t written_size() const;

  // As writeq/1 prints it with the standard operators. Throws Error past max_written_size.
  [[nodiscard]] std::string to_string() const;

  // The same structure, with variables of the same names.
  bool operator==(const Term& other) const;

 private:
  struct Node;
  explicit Term(std::shared_ptr<const Node> node) : node_(std::move(node)) {}

  std::shared_ptr<const Node> node_;
};

std::ostream& operator<<(std::ostream& stream, const Term& term);

// Gives the text of Term::to_string(), but sets up only once, which pays for many small terms.
// It belongs to one thread.
class TermPrinter {
 public:
  TermPrinter();
  ~TermPrinter();

  std::string text(const Term& term);

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

}  // namespace entail
