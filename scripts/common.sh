# Sourced by the other scripts: what must be installed, and how to build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian's and Ubuntu's names. A bar separates alternatives. The compiler and CMake are not here:
# a distribution's own may be older than GCC 16 and CMake 4.4.
build_packages=(
  ninja-build
  'libboost1.81-dev|libboost1.83-dev|libboost1.88-dev'
  tao-pegtl-dev doctest-dev libgmp-dev libcadical-dev libasmjit-dev libedit-dev
  libutf8proc-dev libcli11-dev nlohmann-json3-dev
)
test_packages=(python3 graphviz)
lint_packages=(python3 clang-format-22 clang-tidy-22)

is_installed() {
  # shellcheck disable=SC2086 # one word for each alternative
  [[ $(dpkg-query --show --showformat '${db:Status-Status} ' ${1//|/ } 2>/dev/null) =~ (^| )installed ]]
}

# Installs those of the packages that are missing. Without apt, configure() names them instead.
require() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update --quiet >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get satisfy --quiet --yes --no-remove --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1
  shift
  [[ -f $folder/build.ninja && $# == 0 ]] && return
  cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "$@" >&2 && return
  echo "entail needs GCC 16, CMake 4.4, and these packages, by their Debian names:" \
    "${build_packages[*]}" >&2
  return 2
}

# build FOLDER [TARGET...] says nothing when there is nothing to do.
build() {
  local folder=$1
  shift
  if ninja -C "$folder" -j "$(nproc)" "$@" </dev/null |
    sed --unbuffered -E '/^ninja: (Entering|no work)|Re-checking globbed/d' >&2; then
    return
  fi
  return 2
}
