#include "engine/prover/index/fingerprint_index.hpp"

#include <algorithm>
#include <array>

namespace entail::prover {
namespace {

constexpr std::uint32_t field_count = 16;
constexpr std::uint32_t field_bits = 4;
constexpr std::uint32_t unknown_branch = 1U << field_bits;
constexpr std::uint32_t branch_count = unknown_branch + 1;

std::uint64_t hash_symbol(SymbolId symbol) {
  const std::uint64_t mixed = (index_of(symbol) + std::uint64_t{1}) * 0x9E3779B97F4A7C15;
  // The first field tells any sixteen consecutive symbols apart.
  return (mixed ^ mixed >> 32) << field_bits | index_of(symbol) % unknown_branch;
}

}  // namespace

// Gives `term` the fields from `field` on. An application keeps one and shares out the rest, so
// terms that agree above a position also agree on which field describes it.
void FingerprintIndex::describe(Term term, std::uint32_t field, std::uint32_t count,
                                Fingerprint& into) const {
  if (term.is_variable()) return;
  const TermNode& node = terms_[term];
  const std::uint32_t own = node.arity == 0 ? count : 1;
  const std::uint64_t mask = ~std::uint64_t{0} >> (field_count - own) * field_bits;
  into.hashes |= (hash_symbol(node.symbol) & mask) << field * field_bits;
  into.known |= mask << field * field_bits;
  describe_arguments(node, field + own, count - own, into);
}

void FingerprintIndex::describe_arguments(const TermNode& node, std::uint32_t field,
                                          std::uint32_t count, Fingerprint& into) const {
  for (std::uint32_t i = 0; i < node.arity && count > 0; ++i) {
    const std::uint32_t remaining = node.arity - i;
    const std::uint32_t share = (count + remaining - 1) / remaining;
    describe(node[i], field, share, into);
    field += share;
    count -= share;
  }
}

FingerprintIndex::Fingerprint FingerprintIndex::fingerprint(Term term) const {
  Fingerprint result;
  if (!term.is_variable()) describe_arguments(terms_[term], 0, field_count, result);
  return result;
}

std::uint32_t FingerprintIndex::branch(Fingerprint fingerprint, std::uint32_t field) {
  const std::uint32_t shift = field * field_bits;
  if ((fingerprint.known >> shift & 1) == 0) return unknown_branch;
  return static_cast<std::uint32_t>(fingerprint.hashes >> shift) % unknown_branch;
}

bool FingerprintIndex::insert(Term term, Occurrence occurrence) {
  budget_.spend(6);
  const auto [entry, is_new] = list_of_.try_emplace(term, static_cast<ListId>(lists_.size()));
  if (is_new) {
    lists_.emplace_back();
    place({term, entry->second});
  }
  auto& list = lists_[static_cast<std::uint32_t>(entry->second)];
  if (!list.empty() && list.back() == occurrence) return false;
  list.push_back(occurrence);
  ++occurrence_count_;
  return true;
}

void FingerprintIndex::place(Candidate candidate) {
  budget_.spend(16);
  const Item item{fingerprint(candidate.term), candidate};
  std::uint32_t bucket = 0;
  if (!candidate.term.is_variable()) {
    const std::uint32_t symbol = index_of(terms_.symbol(candidate.term));
    if (symbol >= roots_.size()) roots_.resize(symbol + 1);
    if (roots_[symbol] == 0) {
      roots_[symbol] = static_cast<std::uint32_t>(buckets_.size());
      buckets_.emplace_back();
    }
    bucket = roots_[symbol];
  }
  while (buckets_[bucket].first_child != 0) {
    bucket = buckets_[bucket].first_child + branch(item.fingerprint, buckets_[bucket].field);
  }
  buckets_[bucket].items.push_back(item);
  if (buckets_[bucket].items.size() >= buckets_[bucket].split_at) split(bucket);
}

void FingerprintIndex::split(std::uint32_t bucket) {
  const std::size_t size = buckets_[bucket].items.size();
  budget_.spend(4 * size);
  // The best field leaves the fewest pairs of items that it cannot tell apart.
  std::size_t fewest_pairs = size * size * 7 / 8;
  std::uint32_t best = field_count;
  for (std::uint32_t field = 0; field < field_count; ++field) {
    std::array<std::size_t, branch_count> counts{};
    for (const Item& item : buckets_[bucket].items) ++counts[branch(item.fingerprint, field)];
    std::size_t pairs = 2 * counts[unknown_branch] * (size - counts[unknown_branch]);
    for (const std::size_t count : counts) pairs += count * count;
    if (pairs < fewest_pairs) {
      fewest_pairs = pairs;
      best = field;
    }
  }
  if (best == field_count) {
    buckets_[bucket].split_at *= 2;
    return;
  }
  const auto first_child = static_cast<std::uint32_t>(buckets_.size());
  buckets_.resize(buckets_.size() + branch_count);
  buckets_[bucket].first_child = first_child;
  buckets_[bucket].field = best;
  for (const Item& item : std::exchange(buckets_[bucket].items, {})) {
    buckets_[first_child + branch(item.fingerprint, best)].items.push_back(item);
  }
}

void FingerprintIndex::retrieve(Term query, Retrieval retrieval,
                                std::vector<Candidate>& candidates) {
  candidates.clear();
  if (retrieval == Retrieval::instances && terms_.is_ground(query)) {
    budget_.spend(4);
    const auto itself = list_of_.find(query);
    if (itself != list_of_.end()) candidates.push_back({query, itself->second});
    return;
  }
  if (query.is_variable() || retrieval == Retrieval::unifiable) {
    search(0, {}, retrieval, candidates);
  }
  if (query.is_variable()) {
    for (const std::uint32_t root : roots_) {
      if (root != 0) search(root, {}, retrieval, candidates);
    }
    return;
  }
  const std::uint32_t symbol = index_of(terms_.symbol(query));
  if (symbol >= roots_.size() || roots_[symbol] == 0) return;
  budget_.spend(6);
  search(roots_[symbol], fingerprint(query), retrieval, candidates);
}

void FingerprintIndex::search(std::uint32_t bucket, Fingerprint query, Retrieval retrieval,
                              std::vector<Candidate>& candidates) {
  const Bucket& here = buckets_[bucket];
  if (here.first_child != 0) {
    budget_.spend(2);
    const std::uint32_t own = branch(query, here.field);
    if (own == unknown_branch) {
      for (std::uint32_t child = 0; child < unknown_branch; ++child) {
        search(here.first_child + child, query, retrieval, candidates);
      }
    } else {
      search(here.first_child + own, query, retrieval, candidates);
      if (retrieval == Retrieval::instances) return;
    }
    search(here.first_child + unknown_branch, query, retrieval, candidates);
    return;
  }
  const std::size_t found_before = candidates.size();
  const std::uint64_t needed = retrieval == Retrieval::instances ? query.known : 0;
  for (const Item& item : here.items) {
    const Fingerprint stored = item.fingerprint;
    const std::uint64_t clashes = (stored.hashes ^ query.hashes) & stored.known & query.known;
    if ((clashes | (needed & ~stored.known)) != 0) continue;
    if (!lists_[static_cast<std::uint32_t>(item.candidate.list)].empty()) {
      candidates.push_back(item.candidate);
    }
  }
  budget_.spend((here.items.size() + 5) / 6 + candidates.size() - found_before);
}

std::span<const Occurrence> FingerprintIndex::occurrences(Candidate candidate) {
  auto& list = lists_[static_cast<std::uint32_t>(candidate.list)];
  budget_.spend(list.size());
  const auto stale = std::remove_if(list.begin(), list.end(), [](const Occurrence& occurrence) {
    return occurrence.clause->state != ClauseState::active;
  });
  list.erase(stale, list.end());
  return {list.data(), list.size()};
}

std::size_t FingerprintIndex::estimate_partners(Term query) {
  retrieve(query, Retrieval::unifiable, estimated_);
  std::size_t count = 0;
  for (const Candidate candidate : estimated_) {
    count += lists_[static_cast<std::uint32_t>(candidate.list)].size();
  }
  return count;
}

std::size_t FingerprintIndex::bytes() const {
  return lists_.size() * 2 * (sizeof(Item) + sizeof(lists_[0])) +
         occurrence_count_ * sizeof(Occurrence) + buckets_.size() * sizeof(Bucket);
}

}  // namespace entail::prover
