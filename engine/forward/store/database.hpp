// What the relations of one evaluator share.
#pragma once

#include <limits>
#include <memory>

#include "engine/forward/store/constants.hpp"
#include "engine/forward/store/relation.hpp"
#include "engine/forward/store/workers.hpp"

namespace entail::forward {

// Must outlive its relations.
struct Database {
  explicit Database(std::size_t jobs = 1,
                    std::size_t memory_limit = std::numeric_limits<std::size_t>::max())
      : memory(memory_limit), constants(memory), workers(jobs) {}

  std::shared_ptr<Relation> new_relation(std::size_t arity) {
    return std::make_shared<Relation>(memory, arity);
  }

  Memory memory;
  Constants constants;
  Workers workers;
};

// Gathers one thread's rows for a relation, and adds them in bulk.
class alignas(Memory::alignment) Outbox {
 public:
  enum class Mode : std::uint8_t {
    alone,     // no other thread is adding
    shared,    // others may be
    distinct,  // the rows are known to be new
  };

  void open(Relation& relation, Mode mode);

  // Room for up to batch_size rows, which count as added.
  Value* reserve(std::size_t count) {
    if (used_ + count > capacity_) flush();
    return rows_.data() + std::exchange(used_, used_ + count) * relation_->width();
  }

  // Adds what remains, and returns how many of the rows since open() were new.
  std::size_t close();

 private:
  void flush();

  Relation* relation_ = nullptr;
  Mode mode_ = Mode::alone;
  std::vector<Value> rows_;  // followed by as much spare room
  std::size_t capacity_ = 0;
  std::size_t used_ = 0;
  std::size_t fresh_ = 0;
};

}  // namespace entail::forward
