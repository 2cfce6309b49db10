#include "stdlib/loader/host_file.hpp"

#include "stdlib/loader/locate.hpp"

namespace entail {

Source read_source(Machine& m, const std::string& path) {
  if (!m.options().sandbox) return Source::read(path);
  const std::optional<std::string>& allowed = m.service<HostFile>().path;
  if (!allowed || (path != *allowed && path != display_path(*allowed))) {
    throw Error("cannot read " + path + ": a sandbox may load only libraries");
  }
  Source source = Source::read(path);
  source.confine();
  return source;
}

}  // namespace entail
