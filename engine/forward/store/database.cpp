#include "engine/forward/store/database.hpp"

namespace entail::forward {

void Outbox::open(Relation& relation, Mode mode) {
  relation_ = &relation;
  mode_ = mode;
  // Shared rows are dealt out to the shards, and each should get a full batch.
  const bool dealt = mode == Mode::shared;
  capacity_ = batch_size * (dealt && relation.width() <= 8 ? RowSet::shard_count : 2);
  const std::size_t needed = capacity_ * relation.width() * (dealt ? 2 : 1);
  if (rows_.size() < needed) rows_.resize(needed);
  used_ = fresh_ = 0;
}

std::size_t Outbox::close() {
  flush();
  return fresh_;
}

void Outbox::flush() {
  const std::size_t count = std::exchange(used_, 0);
  if (count == 0) return;
  Value* rows = rows_.data();
  switch (mode_) {
    case Mode::alone: fresh_ += relation_->insert(rows, count); break;
    case Mode::shared:
      fresh_ += relation_->insert_shared(rows, count, rows + capacity_ * relation_->width());
      break;
    case Mode::distinct:
      relation_->append(rows, count);
      fresh_ += count;
      break;
  }
}

}  // namespace entail::forward
