#include "engine/term/stored_term.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <limits>

#include "engine/term/inspect.hpp"
#include "engine/term/visit_guard.hpp"

namespace entail {

namespace {

Cell place_box(std::vector<Cell>& boxes, Cell box) {
  const Cell placed = FlatBuffer::offset(Tag::box, boxes.size());
  boxes.append_range(box.box_cells());
  return placed;
}

}  // namespace

Cell* FlatTerm::load(Heap& heap) const {
  Cell* const start = heap.allocate(cells.size() + boxes.size());
  const std::uint64_t base = Cell::reference(start).bits();
  const std::uint64_t shift[] = {base, base, base, base + cells.size_bytes(), base, 0, 0, 0};
  Cell* next = start;
  for (const Cell cell : cells)
    *next++ = Cell::from_bits(cell.bits() + shift[cell.bits() & tag_mask]);
  for (const Cell word : boxes) *next++ = word;
  return start;
}

std::uint64_t FlatTerm::hash() const {
  std::uint64_t hash = cells.size();
  for (const Cell cell : cells) hash = mix_hash(hash, cell.bits());
  for (const Cell word : boxes) hash = mix_hash(hash, word.bits());
  return hash;
}

bool FlatTerm::is_ground() const { return std::ranges::none_of(cells, &Cell::is_variable); }

bool FlatTerm::operator==(const FlatTerm& other) const {
  return std::ranges::equal(cells, other.cells) && std::ranges::equal(boxes, other.boxes);
}

Cell FlatBuffer::place_compound(Cell compound) {
  const Cell placed = offset(compound.tag(), cells_.size());
  const std::span<const Cell> arguments = compound.arguments();
  const Cell* const end = arguments.data() + arguments.size();
  for (const Cell* cell = compound.address(); cell != end; ++cell) cells_.push_back(*cell);
  return placed;
}

// Cheney's scan. A variable that has been placed is bound, until the end, to a header cell that
// holds its new form. `place` copies a compound term or a box, or gives up with none().
template <typename Place>
bool FlatBuffer::flatten(std::span<const Cell> roots, Attributes attributes, Place place) {
  struct Unbind {
    std::vector<Cell>& variables;
    ~Unbind() {
      for (const Cell variable : variables) *variable.address() = variable;
      variables.clear();
    }
  } const unbind{variables_};
  // No functor header has the bit that marks a box header, and those never occur among the cells.
  constexpr std::uint64_t note = Cell::box_header(BoxKind::floating, 0).bits();
  const auto noted = [](Cell placed) { return Cell::from_bits(placed.bits() << 4 | note); };

  std::size_t scan = cells_.size();
  for (const Cell root : roots) cells_.push_back(root);
  for (; scan < cells_.size(); ++scan) {
    Cell cell = deref(cells_[scan]);
    if (cell.is_compound()) {
      cell = place(cell);
      if (cell.is_none()) return false;
    } else if (cell.is_variable()) {
      const Cell variable = cell;
      variables_.push_back(variable);
      cell = offset(Tag::reference, scan);
      if (variable.is_attributed() && attributes == Attributes::keep) {
        cell = offset(Tag::attributed, cells_.size());
        cells_.insert(cells_.end(), {noted(cell), variable.address()[1]});
      }
      *variable.address() = noted(cell);
    } else if (cell.is_box_header()) {
      cell = Cell::from_bits(cell.bits() >> 4);
    } else if (cell.is_box()) {
      cell = place(cell);
      if (cell.is_none()) return false;
    }
    cells_[scan] = cell;
  }
  return true;
}

std::size_t FlatBuffer::append(Heap& heap, std::span<const Cell> roots, Attributes attributes) {
  const std::size_t start = cells_.size();
  const std::size_t boxes_start = boxes_.size();
  if (start + boxes_start > heap.capacity_cells()) throw HeapOverflow();
  cyclic_ = false;

  // First as a tree. A copy that outgrows the heap must be unfolding shared subterms.
  const std::size_t most = std::max<std::size_t>(heap.used_cells(), 1U << 20);
  const std::size_t limit = start + most;
  VisitGuard guard;
  bool suspicious = true;
  const auto unfold = [&](Cell term) {
    if (term.is_box())
      return boxes_.size() > boxes_start + most ? Cell::none() : place_box(boxes_, term);
    if (cells_.size() > limit || (suspicious && guard.repeats(term))) return Cell::none();
    return place_compound(term);
  };
  const auto rewind = [&] {
    cells_.resize(start);
    boxes_.resize(boxes_start);
  };
  if (flatten(roots, attributes, unfold)) return start;
  rewind();
  cyclic_ = !std::ranges::all_of(roots, is_acyclic);
  suspicious = false;
  if (!cyclic_ && flatten(roots, attributes, unfold)) return start;
  rewind();

  boost::unordered_flat_map<std::uint64_t, Cell> placed;
  flatten(roots, attributes, [&](Cell term) {
    const auto [entry, fresh] = placed.try_emplace(term.bits());
    if (fresh) entry->second = term.is_box() ? place_box(boxes_, term) : place_compound(term);
    return entry->second;
  });
  return start;
}

StoredTerm::StoredTerm(FlatTerm term) {
  const std::size_t size = term.cells.size() + term.boxes.size();
  if (size > std::numeric_limits<std::uint32_t>::max()) throw HeapOverflow();
  words_ = std::make_unique_for_overwrite<Cell[]>(1 + size);
  words_[0] = Cell::from_bits(term.boxes.size() << 32 | term.cells.size());
  std::ranges::copy(term.boxes, std::ranges::copy(term.cells, words_.get() + 1).out);
}

StoredTerm::StoredTerm(Heap& heap, Cell term, Attributes attributes)
    : StoredTerm(FlatBuffer().assign(heap, term, attributes)) {}

}  // namespace entail
