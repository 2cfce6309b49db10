#include "parser/source/output_file.hpp"

#include <doctest/doctest.h>
#include <sys/stat.h>

#include "tests/support/temporary_folder.hpp"

namespace entail {

TEST_CASE("an output file replaces the old one only on commit") {
  const test::TemporaryFolder folder;
  const std::string path = folder.write("out", "old");
  const std::string large(200'000, 'x');
  std::string expected = "old";
  {
    OutputFile file(path);
    file.write("new");
    file.write(large);
    CHECK(folder.read("out") == "old");
    SUBCASE("abandoned") {}
    SUBCASE("committed") {
      file.commit();
      expected = "new" + large;
    }
  }
  CHECK(folder.read("out") == expected);
  CHECK(folder.names() == std::vector<std::string>{"out"});
}

TEST_CASE("replacing a file keeps its permissions and the links to it") {
  const test::TemporaryFolder folder;
  const std::string path = folder.write("private", "old");
  REQUIRE(chmod(path.c_str(), 0600) == 0);
  REQUIRE(symlink("private", folder.path("link").c_str()) == 0);
  write_file(folder.path("link"), "new");
  CHECK(folder.read("private") == "new");
  struct stat status{};
  REQUIRE(stat(path.c_str(), &status) == 0);
  CHECK((status.st_mode & ACCESSPERMS) == 0600);
}

TEST_CASE("a write that fails names the cause") {
  const test::TemporaryFolder folder;
  CHECK_THROWS_WITH(write_file("/dev/full", "x"),
                    "cannot write /dev/full: no space left on device");
  CHECK_THROWS_AS(write_file(folder.path(), "x"), FileError);
  CHECK_THROWS_AS(write_file(folder.path("no/such"), "x"), FileError);
}

}  // namespace entail
