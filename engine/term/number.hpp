// Numbers as cells: conversion and comparison. All arguments are dereferenced numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/term/heap.hpp"

namespace entail {

int sign_of(Cell number);
bool is_nan(Cell number);
// Exact, also between integers and floats. Neither may be NaN.
int compare_numbers(Cell left, Cell right);

// Rounds to nearest; an integer that is too large gives an infinity.
double to_double(Cell number);
std::optional<std::int64_t> to_int64(Cell integer);

// `digits` are valid in `base`, from 2 to 36, and have no sign.
Cell parse_integer(Heap& heap, std::string_view digits, int base = 10, bool negative = false);
// Appends the digits, in lower case, after a minus sign if there is one.
void append_integer(std::string& out, Cell integer, int base = 10);

}  // namespace entail
