#include "engine/term/errors.hpp"

#include <limits>

#include "engine/term/list.hpp"
#include "engine/term/number.hpp"

namespace entail {

Raised throw_ball(Heap& heap, Cell ball) {
  heap.ball = ball;
  return raised;
}

Raised throw_error(Heap& heap, Cell formal, std::string_view message) {
  const Cell context = heap.make_general({atom::context, 2});
  if (!message.empty()) context.arguments()[1] = heap.make_atom(message);
  return throw_ball(heap, heap.make_compound(atom::error, {formal, context}));
}

Raised instantiation_error(Heap& heap) {
  return throw_error(heap, heap.make_atom("instantiation_error"));
}

Raised uninstantiation_error(Heap& heap, Cell culprit) {
  return throw_error(heap, heap.make_compound("uninstantiation_error", {culprit}));
}

Raised type_error(Heap& heap, std::string_view type, Cell culprit) {
  return throw_error(heap, heap.make_compound("type_error", {heap.make_atom(type), culprit}));
}

Raised domain_error(Heap& heap, std::string_view domain, Cell culprit) {
  return throw_error(heap, heap.make_compound("domain_error", {heap.make_atom(domain), culprit}));
}

Raised existence_error(Heap& heap, std::string_view kind, Cell culprit, std::string_view message) {
  return throw_error(heap, heap.make_compound("existence_error", {heap.make_atom(kind), culprit}),
                     message);
}

Raised permission_error(Heap& heap, std::string_view action, std::string_view kind, Cell culprit,
                        std::string_view message) {
  const Cell formal = heap.make_compound("permission_error",
                                         {heap.make_atom(action), heap.make_atom(kind), culprit});
  return throw_error(heap, formal, message);
}

Raised representation_error(Heap& heap, std::string_view limit) {
  return throw_error(heap, heap.make_compound("representation_error", {heap.make_atom(limit)}));
}

Raised evaluation_error(Heap& heap, std::string_view what) {
  return throw_error(heap, heap.make_compound("evaluation_error", {heap.make_atom(what)}));
}

Raised resource_error(Heap& heap, std::string_view resource, std::string_view message) {
  return throw_error(heap, heap.make_compound("resource_error", {heap.make_atom(resource)}),
                     message);
}

Raised expected(Heap& heap, std::string_view type, Cell culprit) {
  return deref(culprit).is_variable() ? instantiation_error(heap) : type_error(heap, type, culprit);
}

std::optional<Atom> need_atom(Heap& heap, Cell term) {
  term = deref(term);
  if (term.is_atom()) return term.atom();
  return expected(heap, "atom", term);
}

std::optional<std::int64_t> need_integer(Heap& heap, Cell term) {
  using Limits = std::numeric_limits<std::int64_t>;
  term = deref(term);
  if (term.is_small()) return term.small_value();
  if (!term.is_integer()) return expected(heap, "integer", term);
  return to_int64(term).value_or(sign_of(term) < 0 ? Limits::min() : Limits::max());
}

std::optional<std::size_t> need_count(Heap& heap, Cell term) {
  const std::optional<std::int64_t> value = need_integer(heap, term);
  if (!value) return raised;
  if (*value >= 0) return static_cast<std::size_t>(*value);
  return domain_error(heap, "not_less_than_zero", term);
}

std::optional<double> need_number(Heap& heap, Cell term) {
  term = deref(term);
  if (term.is_number()) return to_double(term);
  return expected(heap, "number", term);
}

std::optional<std::size_t> need_list(Heap& heap, Cell term) {
  const ListShape shape = shape_of(term);
  if (shape.is_proper()) return shape.length;
  return shape.is_partial() ? instantiation_error(heap) : type_error(heap, "list", term);
}

std::optional<std::size_t> need_list_or_partial(Heap& heap, Cell term) {
  const ListShape shape = shape_of(term);
  if (shape.is_proper() || shape.is_partial()) return shape.length;
  return type_error(heap, "list", term);
}

}  // namespace entail
