#include "parser/table/numeral.hpp"

#include <tao/pegtl.hpp>

namespace entail::table {
namespace {

namespace peg = tao::pegtl;
using peg::digit, peg::eof, peg::one, peg::opt, peg::plus, peg::rep, peg::rep_opt, peg::seq,
    peg::sor, peg::star;

struct nonzero : peg::range<'1', '9'> {};
template <char Group>
struct grouped : seq<nonzero, rep_opt<2, digit>, plus<one<Group>, rep<3, digit>>> {};
template <char Group>
struct whole : seq<opt<one<'-'>>, sor<grouped<Group>, one<'0'>, seq<nonzero, star<digit>>>> {};

// Powers stop short of 300, which keeps clear of the range of a float.
struct power : seq<digit, rep_opt<1, digit>> {};
struct large_power : seq<one<'0', '1', '2'>, digit, digit> {};
template <typename Sign>
struct exponent : seq<one<'e', 'E'>, Sign, sor<large_power, power>> {};
struct sign : one<'+', '-'> {};

// 1E5 alone is more often a product code than a number.
template <char Point>
struct fraction : sor<seq<one<Point>, plus<digit>, opt<exponent<opt<sign>>>>, exponent<sign>> {};

template <char Point, char Group>
[[gnu::flatten]] CellType classify(std::string_view cell) {
  peg::memory_input<peg::tracking_mode::lazy, peg::eol::lf, const char*> in(cell.data(),
                                                                            cell.size(), "");
  if (!peg::parse<whole<Group>>(in)) return CellType::text;
  if (in.empty()) return CellType::integer;
  return peg::parse<seq<fraction<Point>, eof>>(in) ? CellType::floating : CellType::text;
}

}  // namespace

CellType type_of(std::string_view cell, Decimal decimal) {
  return decimal == Decimal::point ? classify<'.', ','>(cell) : classify<',', '.'>(cell);
}

std::string_view plain_numeral(std::string_view cell, Decimal decimal, std::string& storage) {
  if (decimal == Decimal::point && !cell.contains(',')) return cell;
  storage.clear();
  for (const char byte : cell) {
    if (byte == static_cast<char>(decimal)) {
      storage += '.';
    } else if (byte != '.' && byte != ',') {
      storage += byte;
    }
  }
  return storage;
}

}  // namespace entail::table
