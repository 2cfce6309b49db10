// Code that builds terms and unifies with them. A pattern has two streams of code: one that takes
// a term apart, and one, out of line, that builds it and binds the variable that was found.

#include <algorithm>

#include "engine/backward/compiler/generator.hpp"

namespace entail::compiler {
namespace {

// Each level of a pattern has its own building code, so a deeper one is built and then unified.
constexpr std::size_t max_match_depth = 6;

std::uint64_t pointer_to(Tag tag, Slot cell) { return FlatBuffer::offset(tag, cell).bits(); }

Slot cells_of_root(Cell term) {
  return static_cast<Slot>(term.is_box() ? term.box_cells().size()
                                         : term.arguments().size() + term.is_structure());
}

}  // namespace

// Fills the cells above the heap's top, breadth first.
Generator::Layout Generator::lay_out(Cell term) {
  Layout layout{pointer_to(term.tag(), 0), cells_of_root(term)};
  boost::container::small_vector<Cell, 8> queue{term};
  Slot at = 0;
  for (std::size_t done = 0; done < queue.size(); ++done) {
    const Cell node = queue[done];
    const std::size_t raw_words = node.is_box() ? node.box_cells().size() : node.is_structure();
    for (const Cell word : std::span(node.address(), raw_words)) {
      emit({.op = Op::set_constant, .a = at++, .k = word.bits()});
    }
    for (Cell argument : node.arguments()) {
      argument = deref(argument);
      if (is_new(argument)) {
        const Variable variable = number_of(argument);
        auto first =
            std::ranges::find(layout.new_variables, variable, &std::pair<Variable, Slot>::first);
        const Slot home = first == layout.new_variables.end() ? at : first->second;
        if (home == at && !clause_.voids[variable]) layout.new_variables.emplace_back(variable, at);
        emit({.op = Op::set_pointer, .a = at, .k = pointer_to(Tag::reference, home)});
      } else if (is_numbered(argument)) {
        emit({Op::set_value, at, place_of(number_of(argument))});
      } else if (argument.is_pointer()) {
        emit({.op = Op::set_pointer, .a = at, .k = pointer_to(argument.tag(), layout.cells)});
        layout.cells = static_cast<Slot>(layout.cells + cells_of_root(argument));
        queue.push_back(argument);
      } else {
        emit({.op = Op::set_constant, .a = at, .k = argument.bits()});
      }
      ++at;
    }
  }
  return layout;
}

void Generator::build(Cell term, Slot to) {
  if (is_new(term)) {
    emit({Op::new_variable, to});
    define(number_of(term), to);
  } else if (is_numbered(term)) {
    move(to, place_of(number_of(term)));
  } else if (!term.is_pointer()) {
    emit({.op = Op::load_constant, .a = to, .k = term.bits()});
  } else if (facts_of(term).is_stored()) {
    const auto& stored = out_.code().terms.emplace_back(std::make_unique<StoredTerm>(m, term));
    emit({.op = Op::load_term, .a = to, .k = operand(stored.get())});
  } else {
    const Layout layout = lay_out(term);
    for (const auto& [variable, home] : layout.new_variables) {
      define(variable, register_for(variable));
      emit({.op = Op::put_pointer, .a = place_of(variable), .k = pointer_to(Tag::reference, home)});
    }
    emit({.op = Op::put_pointer, .a = to, .k = layout.root});
    emit({Op::advance, layout.cells});
  }
}

// A slot that holds the term until the end of the goal.
Slot Generator::value_of(Cell term) {
  if (is_numbered(term) && !is_new(term)) return place_of(number_of(term));
  const Slot slot = is_new(term) ? register_for(number_of(term)) : temporary();
  build(term, slot);
  return slot;
}

void Generator::will_bind() {
  state_.may_wake = true;
  if (!shallow() || guard_.has_bound) return;
  guard_.has_bound = guard_.fallback->undo_used = true;
  emit({Op::mark_trail});
  fail_ = guard_.fallback->after_undo;
}

void Generator::unify_values(Slot left, Slot right) {
  will_bind();
  emit({.op = m.occurs_check ? Op::unify_checked : Op::unify,
        .a = left,
        .b = right,
        .fail = fail_,
        .shallow = shallow()});
}

// With `source_dies`, nothing else needs the source's register. With `matched`, its root is known
// to be the pattern's.
void Generator::match(Cell pattern, Slot source, bool source_dies, bool matched,
                      std::size_t depth) {
  if (!is_numbered(pattern) && !pattern.is_pointer()) {
    if (matched) return;
    will_bind();
    emit({.op = Op::match_constant,
          .a = source,
          .k = pattern.bits(),
          .fail = fail_,
          .shallow = shallow()});
    return;
  }
  if (!pattern.is_compound() || depth > max_match_depth || m.occurs_check ||
      facts_of(pattern).is_stored()) {
    const Slot value = value_of(pattern);
    unify_values(source, value);
    if (!is_numbered(pattern)) release(value);
    return;
  }
  if (matched) {
    match_arguments(pattern, source, source_dies, depth);
    return;
  }

  // Dereferencing in place through a guard's own bindings would outlast their undoing.
  const bool in_place = source >= 0 && (source_dies || !guard_.has_bound);
  const Slot term = in_place ? source : temporary();
  const Label unbound = out_.new_label();
  const Label done = out_.new_label();
  const Label mismatch = fail_;
  will_bind();
  emit({pattern.is_cons() ? Op::match_tag : Op::match_functor, term, source,
        static_cast<Slot>(Tag::list), pattern.functor().bits(), unbound, mismatch});
  State before = state_;
  match_arguments(pattern, term, source_dies || !in_place, depth);
  out_.place(done);

  out_.out_of_line([&] {
    std::swap(state_, before);
    out_.place(unbound);
    const Layout layout = lay_out(pattern);
    emit({.op = Op::bind_pointer, .a = term, .k = layout.root, .shallow = shallow()});
    std::swap(state_, before);
    for (const auto& [variable, home] : layout.new_variables) {
      emit({.op = Op::put_pointer, .a = place_of(variable), .k = pointer_to(Tag::reference, home)});
    }
    emit({Op::advance, layout.cells});
    out_.jump(done);
  });
}

// New variables are loaded first, so that the term's register can be reused by the last load.
void Generator::match_arguments(Cell pattern, Slot term, bool term_dies, std::size_t depth) {
  boost::container::small_vector<std::size_t, 8> loads;
  boost::container::small_vector<std::size_t, 8> matches;
  Variables loaded;
  for (std::size_t index = 0; index < pattern.arguments().size(); ++index) {
    const Cell argument = pattern.argument(index);
    if (!is_new(argument) || loaded[number_of(argument)]) {
      matches.push_back(index);
    } else if (!clause_.voids[number_of(argument)]) {
      loaded.set(number_of(argument));
      loads.push_back(index);
    }
  }
  std::ranges::stable_partition(loads, [&](std::size_t index) {
    return clause_.preferred[number_of(pattern.argument(index))] != term;
  });

  std::size_t remaining = loads.size() + matches.size();
  const auto load = [&](std::size_t index, auto destination) {
    if (--remaining == 0 && term_dies) release(term);
    const Slot to = destination();
    const std::size_t distance =
        (index + pattern.is_structure()) * sizeof(Cell) - static_cast<int>(pattern.tag());
    emit({.op = Op::load_field, .a = to, .b = term, .k = distance});
    return to;
  };
  for (const std::size_t index : loads) {
    const Variable variable = number_of(pattern.argument(index));
    define(variable, load(index, [&] { return register_for(variable); }));
  }
  for (const std::size_t index : matches) {
    const Cell argument = pattern.argument(index);
    const Slot field = load(index, [&] { return temporary(); });
    match(argument, field, true, false, depth + 1);
    const bool reused = std::ranges::contains(state_.registers, field);
    if (!reused) release(field);
  }
}

void Generator::assign(Variable variable, Cell term) {
  if (is_numbered(term) && reserved_[variable] == no_register && value_of(term) >= 0) {
    define(variable, value_of(term));
    return;
  }
  if (is_new(term)) value_of(term);
  const Slot slot = register_for(variable);
  build(term, slot);
  define(variable, slot);
}

void Generator::unify(const Goal& goal) {
  const Cell left = goal.arguments[0];
  const Cell right = goal.arguments[1];
  if (goal.effect == Effect::assigns) {
    assign(number_of(left), right);
    return;
  }
  const Slot source = value_of(left);
  if (!is_numbered(left)) {
    match(right, source, true, false, 0);
    return;
  }
  const Variable variable = number_of(left);
  const Variables in_pattern = facts_of(right).variables;
  if (in_pattern[variable]) {
    // The occurs_check flag may have been set since this was compiled.
    const Slot value = value_of(right);
    will_bind();
    emit({.op = Op::unify_checked, .a = source, .b = value, .fail = fail_, .shallow = shallow()});
    return;
  }
  bool dies = source >= 0 && !pinned_[source];
  for_each(goal.live_after | in_pattern, clause_.variable_count,
           [&](Variable v) { dies = dies && state_.registers[v] != source; });
  const bool in_head =
      &goal >= clause_.body.data() && &goal < clause_.body.data() + clause_.head_goals;
  const bool matched = in_head && !is_numbered(right) && knowledge_.matched[variable];
  match(right, source, dies, matched, 0);
}

}  // namespace entail::compiler
