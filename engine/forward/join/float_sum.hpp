// A sum of floats that is the same in whatever order they come. Each is added without rounding, as
// an integer, to the others of about its magnitude (after Kulisch's long accumulator).
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace entail::forward {

class FloatSum {
 public:
  // `number` must be finite. There is room for 2^42 of them.
  void add(double number) {
    int exponent = 0;
    const auto mantissa = static_cast<std::int64_t>(std::frexp(number, &exponent) * 0x1p53);
    const int shift = exponent & 31;
    const int scale = exponent - shift - 53;
    auto bin = std::ranges::lower_bound(bins_, scale, {}, &Bin::scale);
    if (bin == bins_.end() || bin->scale != scale) bin = bins_.insert(bin, {scale, 0});
    bin->units += __int128_t{mantissa} << shift;
  }

  [[nodiscard]] bool empty() const { return bins_.empty(); }

  [[nodiscard]] long double value() const {
    long double sum = 0;
    for (const Bin& bin : bins_) sum += std::ldexp(static_cast<long double>(bin.units), bin.scale);
    return sum;
  }

 private:
  struct Bin {
    int scale;  // a unit is two to this power
    __int128_t units;
  };

  std::vector<Bin> bins_;
};

}  // namespace entail::forward
