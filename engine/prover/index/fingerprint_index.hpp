// Finds the stored terms that may unify with a query, or may be instances of it.
//
// After Schulz's fingerprint indexing. A fingerprint packs hashes of the symbols at up to sixteen
// positions into one word, so two terms are compared in a few instructions. Terms with one top
// symbol share a bucket, and a bucket that grows long is split on its most telling position.
// Each distinct term is stored once, with the places where it occurs.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/prover/saturation/clause.hpp"
#include "engine/term/budget.hpp"

namespace entail::prover {

struct Occurrence {
  Clause* clause;
  std::uint32_t literal = 0;
  std::uint32_t side = 0;  // of an equation

  friend bool operator==(const Occurrence&, const Occurrence&) = default;
};

enum class Retrieval : std::uint8_t { unifiable, instances };

class FingerprintIndex {
 public:
  enum class ListId : std::uint32_t {};

  struct Candidate {
    Term term;
    ListId list;
  };

  FingerprintIndex(const TermStore& terms, Budget& budget) : terms_(terms), budget_(budget) {}

  // False if this was already the term's latest occurrence. There is no removal: occurrences in
  // clauses that are no longer active vanish when they are next read.
  bool insert(Term term, Occurrence occurrence);

  // Replaces `candidates` by a superset of the stored terms that are related to `query`.
  void retrieve(Term query, Retrieval retrieval, std::vector<Candidate>& candidates);

  // Valid until the next insertion.
  std::span<const Occurrence> occurrences(Candidate candidate);

  // Roughly how many occurrences unify with `query`.
  std::size_t estimate_partners(Term query);

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Fingerprint {
    std::uint64_t hashes = 0;
    std::uint64_t known = 0;  // the bits of the positions that hold a symbol
  };
  struct Item {
    Fingerprint fingerprint;
    Candidate candidate;
  };
  // A leaf holds items. An inner bucket has one child for each hash at `field`, and one more for
  // the terms that have no symbol there.
  struct Bucket {
    std::vector<Item> items;
    std::uint32_t first_child = 0;
    std::uint32_t field = 0;
    std::size_t split_at = 48;
  };

  void describe(Term term, std::uint32_t field, std::uint32_t count, Fingerprint& into) const;
  void describe_arguments(const TermNode& node, std::uint32_t field, std::uint32_t count,
                          Fingerprint& into) const;
  [[nodiscard]] Fingerprint fingerprint(Term term) const;
  static std::uint32_t branch(Fingerprint fingerprint, std::uint32_t field);
  void place(Candidate candidate);
  void split(std::uint32_t bucket);
  void search(std::uint32_t bucket, Fingerprint query, Retrieval retrieval,
              std::vector<Candidate>& candidates);

  const TermStore& terms_;
  Budget& budget_;
  std::vector<Bucket> buckets_ = std::vector<Bucket>(1);  // bucket 0 holds the variables
  std::vector<std::uint32_t> roots_;                      // by top symbol; 0 if there is none
  boost::unordered_flat_map<Term, ListId> list_of_;
  std::vector<boost::container::small_vector<Occurrence, 1>> lists_;
  std::size_t occurrence_count_ = 0;
  std::vector<Candidate> estimated_;
};

}  // namespace entail::prover
