// The Prolog libraries in the binary. cmake/index_libraries.cmake makes the tables, so that
// start-up does not grow with them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace entail {

struct Library {
  std::string_view name;  // "dcg/basics" for library(dcg/basics)
  std::string_view text;
};

struct LibraryExport {
  std::string_view name;
  std::uint32_t arity;
  std::uint32_t library;  // its place in embedded_libraries()
};

std::span<const Library> embedded_libraries();
std::span<const LibraryExport> autoload_index();

// These give null if there is none.
const Library* find_library(std::string_view name);
const Library* library_defining(std::string_view name, std::uint32_t arity);

}  // namespace entail
