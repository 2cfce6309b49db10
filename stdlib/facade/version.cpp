#include "entail/version.hpp"

namespace entail {

std::string_view version() { return ENTAIL_VERSION; }

}  // namespace entail
