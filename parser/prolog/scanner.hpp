// Finds where a clause ends, without building it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace entail::prolog {

enum class Input : std::uint8_t {
  whole,     // the text is all that there is
  partial,   // more text may follow
  fragment,  // as whole, and the last full stop may be left out
};

struct ClauseScan {
  enum Status : std::uint8_t {
    complete,    // `offset` is just past the full stop
    blank,       // only layout and finished comments
    unfinished,  // once there is more text, scanning can go on from `offset`
  };

  Status status;
  std::size_t offset;
};

ClauseScan scan_clause(std::string_view text, bool iso = false, Input input = Input::whole);

}  // namespace entail::prolog
