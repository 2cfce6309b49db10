#include "engine/forward/store/constants.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <limits>

namespace entail::forward {
namespace {

bool is_inline(Kind kind) { return kind <= Kind::natural; }

std::uint64_t hash_of(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

template <class T>
std::string_view bytes_of(const T* first, std::size_t count) {
  return {reinterpret_cast<const char*>(first), count * sizeof(T)};
}

std::uint64_t load(std::uint64_t& place) {
  return std::atomic_ref(place).load(std::memory_order_acquire);
}

void put(const Buffer<std::uint64_t>& table, std::uint64_t content) {
  const std::size_t mask = table.size() - 1;
  std::size_t at = (content >> 32) & mask;
  while (load(table[at]) != 0) at = (at + 1) & mask;
  std::atomic_ref(table[at]).store(content, std::memory_order_release);
}

template <class T>
int three_way(const T& left, const T& right) {
  return (right < left) - (left < right);
}

// Orders the bits of floats as IEEE 754's totalOrder does.
std::int64_t float_rank(std::int64_t bits) { return bits < 0 ? bits ^ INT64_MAX : bits; }

}  // namespace

Constants::Constants(Memory& memory) : memory_(memory), entries_(memory, 1) {}

Value Constants::natural(std::uint64_t number) {
  const auto same_bits = static_cast<std::int64_t>(number);
  return same_bits >= 0 ? integer(same_bits) : intern_number(Kind::natural, same_bits);
}

Value Constants::real(double number) {
  if (std::isnan(number)) number = std::numeric_limits<double>::quiet_NaN();
  return intern_number(Kind::real, std::bit_cast<std::int64_t>(number));
}

Value Constants::text(Kind kind, std::string_view characters) {
  return intern(kind, characters, hash_of(characters));
}

Value Constants::compound(Row name_and_arguments) {
  return text(Kind::compound, bytes_of(name_and_arguments.data(), name_and_arguments.size()));
}

Value Constants::intern_number(Kind kind, std::int64_t number) {
  return text(kind, bytes_of(&number, 1));
}

Value Constants::intern(Kind kind, std::string_view bytes, std::uint64_t full_hash) {
  Shard& shard = shards_[(full_hash >> 32) % shards_.size()];
  const auto hash = static_cast<std::uint32_t>(full_hash);
  const Value known = find(shard.table.load(std::memory_order_acquire), hash, kind, bytes);
  return known != Value::none ? known : add(shard, hash, kind, bytes);
}

// Finding a term reads its place, its entry and its bytes, each of which tells where the next is.
// So each is fetched for a whole group before the next.
template <class BytesOf>
void Constants::intern_each(Kind kind, std::size_t count, const BytesOf& nth, Value* values) {
  constexpr std::size_t group = 64;
  for (std::size_t first = 0; first < count; first += group) {
    const std::size_t size = std::min(group, count - first);
    std::uint64_t hashes[group];
    std::uint64_t* homes[group];
    for (std::size_t i = 0; i < size; ++i) {
      hashes[i] = hash_of(nth(first + i));
      homes[i] = home_of(hashes[i]);
      __builtin_prefetch(homes[i]);
    }
    Value likely[group];
    std::size_t known = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint64_t content = homes[i] ? load(*homes[i]) : 0;
      likely[known] = static_cast<Value>(content);
      known += content != 0 && content >> 32 == static_cast<std::uint32_t>(hashes[i]);
    }
    prefetch_terms({likely, known});
    for (std::size_t i = 0; i < size; ++i) {
      values[first + i] = intern(kind, nth(first + i), hashes[i]);
    }
  }
}

void Constants::symbols(std::span<const std::string_view> names, Value* values) {
  intern_each(Kind::symbol, names.size(), [&](std::size_t i) { return names[i]; }, values);
}

void Constants::compounds(const Value* parts, std::size_t width, std::size_t count, Value* values) {
  const auto nth = [&](std::size_t i) { return bytes_of(parts + i * width, width); };
  intern_each(Kind::compound, count, nth, values);
}

// Where the search starts; null while the shard is empty.
std::uint64_t* Constants::home_of(std::uint64_t full_hash) const {
  const Shard& shard = shards_[(full_hash >> 32) % shards_.size()];
  const Table* table = shard.table.load(std::memory_order_acquire);
  return table ? &(*table)[static_cast<std::uint32_t>(full_hash) & (table->size() - 1)] : nullptr;
}

void Constants::prefetch_number(std::int64_t number) const {
  __builtin_prefetch(home_of(hash_of(bytes_of(&number, 1))));
}

void Constants::prefetch_terms(std::span<const Value> terms) const {
  for (const Value term : terms) __builtin_prefetch(&entry(term));
  for (const Value term : terms) {
    const Entry& found = entry(term);
    if (is_inline(found.kind)) continue;
    __builtin_prefetch(found.data);
    __builtin_prefetch(found.data + found.bytes);
  }
}

Value Constants::find(const Table* table, std::uint32_t hash, Kind kind,
                      std::string_view bytes) const {
  if (!table) return Value::none;
  const std::size_t mask = table->size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const std::uint64_t content = load((*table)[at]);
    if (content == 0) return Value::none;
    if (content >> 32 != hash) continue;
    const auto value = static_cast<Value>(content);
    const Entry& found = entry(value);
    if (found.kind != kind) continue;
    const char* data = is_inline(kind) ? reinterpret_cast<const char*>(&found.number) : found.data;
    if (std::string_view(data, found.bytes) == bytes) return value;
  }
}

Value Constants::add(Shard& shard, std::uint32_t hash, Kind kind, std::string_view bytes) {
  const std::scoped_lock lock(shard.mutex);
  const Value known = find(shard.table, hash, kind, bytes);
  if (known != Value::none) return known;
  if (!shard.table || shard.used * 2 >= shard.table.load()->size()) grow(shard);

  Entry added{.bytes = static_cast<std::uint32_t>(bytes.size()), .kind = kind};
  if (is_inline(kind)) {
    std::memcpy(&added.number, bytes.data(), sizeof added.number);
  } else {
    added.data = keep(shard, bytes);
  }
  const std::size_t number = count_.fetch_add(1, std::memory_order_relaxed);
  if (is_small(numbered(number)) || bytes.size() != added.bytes) {
    throw Exhausted{Exhaustion::memory};
  }
  entries_.reserve(number + 1);
  *entries_.at(number) = added;
  put(*shard.table, std::uint64_t{hash} << 32 | bits(numbered(number)));
  ++shard.used;
  return numbered(number);
}

const char* Constants::keep(Shard& shard, std::string_view bytes) {
  const std::size_t size = (bytes.size() + alignof(Value) - 1) / alignof(Value) * alignof(Value);
  if (shard.pages.empty() || shard.page_used + size > shard.pages.back().size()) {
    const std::size_t usual = 512uz << std::min<std::size_t>(shard.pages.size(), 11);
    shard.pages.emplace_back(memory_, std::max(size, usual));
    shard.page_used = 0;
  }
  char* kept = shard.pages.back().data() + shard.page_used;
  std::ranges::copy(bytes, kept);
  shard.page_used += size;
  return kept;
}

void Constants::grow(Shard& shard) {
  const Table* old = shard.table;
  auto table = std::make_unique<Table>(memory_, old ? old->size() * 2 : 16);
  std::fill_n(table->data(), table->size(), 0);
  for (std::size_t at = 0; old && at < old->size(); ++at) {
    if (const std::uint64_t content = load((*old)[at])) put(*table, content);
  }
  shard.tables.push_back(std::move(table));
  shard.table.store(shard.tables.back().get(), std::memory_order_release);
}

// Equal subterms are the same value, so only the first difference is followed, and needs no stack.
int Constants::compare(Value left, Value right) const {
  while (left != right) {
    const Kind shared = kind(left);
    if (shared != kind(right)) return three_way(shared, kind(right));
    if (shared == Kind::real) {
      return three_way(float_rank(entry(left).number), float_rank(entry(right).number));
    }
    if (is_inline(shared)) return three_way(integer_of(left), integer_of(right));
    if (shared != Kind::compound) return text_of(left).compare(text_of(right));
    const Row these = parts_of(left);
    const Row those = parts_of(right);
    if (these.size() != those.size()) return three_way(these.size(), those.size());
    const auto difference = std::ranges::mismatch(these, those);
    left = *difference.in1;
    right = *difference.in2;
  }
  return 0;
}

}  // namespace entail::forward
