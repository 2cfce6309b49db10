// From the ways in which programs name a source to the library or file that they mean.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/backward/machine.hpp"
#include "stdlib/loader/embedded.hpp"

namespace entail {

// The embedded library that library(Name) stands for, or null.
const Library* library_of(Machine& m, Cell spec);

// The absolute path of the file at `path` or, if there is none, of one with a Prolog ending added.
// Throws FileError unless it can be read.
std::string find_host_file(const std::string& path);

// The absolute path for a name, Dir/Name or Alias(Name). It looks beside the file being loaded,
// then in the working directory. Raises an error if there is no such file, and always in a sandbox.
std::optional<std::string> locate_source(Machine& m, Cell spec);

// The part of an absolute path before its last slash.
std::string_view directory_of(std::string_view path);

// Relative to the working directory, if the file is under it.
std::string display_path(std::string_view path);

}  // namespace entail
