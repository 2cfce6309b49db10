#pragma once

#include "engine/prover/portfolio/schedule.hpp"

namespace entail::prover {

inline constexpr Slice unit_equality_slices[] = {
    {2000, ""},
    {2000, "models"},
    {20000, "split=eager select=mixed simplifiers=all screen=all"},
    {20000, "sine=150 depth=3 goal=3"},
    {20000, "models"},
    {20000, "select=best prefer=lookahead split=eager horizon=20"},
};

inline constexpr Slice no_equality_slices[] = {
    {2000, ""},
    {2000, "models"},
    {20000, "split=eager select=mixed simplifiers=all screen=all"},
    {20000, "sine=150 depth=3 goal=3"},
    {20000, "models"},
    {20000, "select=best prefer=lookahead split=eager horizon=20"},
};

inline constexpr Slice equality_slices[] = {
    {2000, ""},
    {2000, "models"},
    {20000, "split=eager select=mixed simplifiers=all screen=all"},
    {20000, "sine=150 depth=3 goal=3"},
    {20000, "models"},
    {20000, "select=best prefer=lookahead split=eager horizon=20"},
};

inline constexpr Slice large_slices[] = {
    {2000, ""},
    {2000, "models"},
    {20000, "split=eager select=mixed simplifiers=all screen=all"},
    {20000, "sine=150 depth=3 goal=3"},
    {20000, "models"},
    {20000, "select=best prefer=lookahead split=eager horizon=20"},
};

}  // namespace entail::prover
