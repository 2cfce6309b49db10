#include "parser/datalog/structures.hpp"

#include <algorithm>

#include "engine/term/formatted.hpp"
#include "parser/datalog/lexer.hpp"

namespace entail::datalog {
namespace {

using forward::Value;

class StructureReader {
 public:
  StructureReader(std::string_view& text, const Types& types, forward::Constants& constants)
      : text_(text), types_(types), constants_(constants) {}

  Value read(TypeId type) {
    begin(type);
    while (!open_.empty()) {
      const auto [constructor, first, closer] = open_.back();
      const std::size_t done = parts_.size() - first - 1;
      if (done < constructor->fields.size()) {
        if (done > 0) expect(",");
        begin(constructor->fields[done]);
        continue;
      }
      expect(closer);
      const Value whole =
          done == 0 ? parts_[first] : constants_.compound(std::span(parts_).subspan(first));
      parts_.resize(first);
      parts_.push_back(whole);
      open_.pop_back();
    }
    return parts_.front();
  }

 private:
  struct Open {
    const Constructor* constructor;
    std::size_t first;  // of its parts
    std::string_view closer;
  };

  void skip_spaces() { text_.remove_prefix(std::min(text_.find_first_not_of(' '), text_.size())); }

  bool accept(std::string_view word) {
    skip_spaces();
    if (!text_.starts_with(word)) return false;
    text_.remove_prefix(word.size());
    return true;
  }

  void expect(std::string_view word) {
    if (!accept(word)) throw Malformed{text_.data(), formatted("expected '{}'", word)};
  }

  std::string_view take(std::size_t size) {
    const std::string_view taken = text_.substr(0, size);
    text_.remove_prefix(taken.size());
    return taken;
  }

  void open(const Constructor& constructor, std::string_view closer) {
    open_.push_back({&constructor, parts_.size(), closer});
    parts_.push_back(constructor.symbol);
  }

  void begin(TypeId id) {
    const Type& type = types_[types_[id].root];
    if (type.primitive == Primitive::algebraic) return begin_branch(type);
    if (type.primitive != Primitive::record) return parts_.push_back(scalar(type.primitive));
    if (accept(nil_name)) return parts_.push_back(constants_.symbol(nil_name));
    expect("[");
    open(type.constructors.front(), "]");
  }

  void begin_branch(const Type& type) {
    expect("$");
    const auto is_name = [](char c) {
      return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '?' || c == '.';
    };
    const std::string_view name = take(std::ranges::find_if_not(text_, is_name) - text_.begin());
    const auto branch = std::ranges::find(type.constructors, name, &Constructor::name);
    if (branch == type.constructors.end()) {
      throw Malformed{name.data(), formatted("the type {} has no branch {}", type.name, name)};
    }
    if (branch->fields.empty() && !text_.starts_with('(')) return parts_.push_back(branch->symbol);
    expect("(");
    open(*branch, ")");
  }

  Value scalar(Primitive primitive) {
    skip_spaces();
    if (primitive == Primitive::symbol && text_.starts_with('"')) {
      std::size_t end = 1;
      while (end < text_.size() && text_[end] != '"') end += text_[end] == '\\' ? 2 : 1;
      if (end >= text_.size()) throw Malformed{text_.data(), "this quote is not closed"};
      return constants_.symbol(unquote(take(end + 1)));
    }
    const std::string stops =
        std::string(open_.back().closer) + (primitive == Primitive::symbol ? "," : ", ");
    const std::string_view word = take(text_.find_first_of(stops));
    if (primitive == Primitive::symbol) return constants_.symbol(word);
    const Value value = read_number(word, primitive, constants_);
    if (value != Value::none) return value;
    throw Malformed{word.data(), formatted("expected a value of the type {}", name_of(primitive))};
  }

  std::string_view& text_;
  const Types& types_;
  forward::Constants& constants_;
  std::vector<Open> open_;
  std::vector<Value> parts_;
};

void write_scalar(Value value, Primitive primitive, const forward::Constants& constants,
                  bool quotes_symbols, std::string& out) {
  if (primitive == Primitive::number) {
    out += std::to_string(constants.integer_of(value));
  } else if (primitive == Primitive::natural) {
    out += std::to_string(static_cast<std::uint64_t>(constants.integer_of(value)));
  } else if (primitive == Primitive::real) {
    out += formatted("{}", constants.real_of(value));
  } else if (!quotes_symbols) {
    out += constants.text_of(value);
  } else {
    out += '"';
    for (const char c : constants.text_of(value)) out.append(c == '"' || c == '\\', '\\') += c;
    out += '"';
  }
}

}  // namespace

Value read_structure(std::string_view& text, TypeId type, const Types& types,
                     forward::Constants& constants) {
  return StructureReader(text, types, constants).read(type);
}

void write_value(Value value, TypeId id, const Types& types, const forward::Constants& constants,
                 bool quotes_symbols, std::string& out) {
  struct Open {
    const Constructor* constructor;
    forward::Row fields;
    std::size_t done;
    char closer;
  };
  std::vector<Open> open;
  for (;;) {
    const Type& type = types[types[id].root];
    const bool is_compound = constants.kind(value) == forward::Kind::compound;
    const forward::Row parts = is_compound ? constants.parts_of(value) : forward::Row(&value, 1);
    const auto made = std::ranges::find(type.constructors, parts[0], &Constructor::symbol);
    if (type.primitive < Primitive::record) {
      write_scalar(value, type.primitive, constants, quotes_symbols && !open.empty(), out);
    } else if (made == type.constructors.end()) {
      out += nil_name;
    } else if (type.primitive == Primitive::record) {
      out += '[';
      open.push_back({&*made, parts.subspan(1), 0, ']'});
    } else {
      out.append("$").append(made->name).append(is_compound, '(');
      if (is_compound) open.push_back({&*made, parts.subspan(1), 0, ')'});
    }
    for (; !open.empty() && open.back().done == open.back().fields.size(); open.pop_back()) {
      out += open.back().closer;
    }
    if (open.empty()) return;
    Open& inner = open.back();
    if (inner.done > 0) out += ", ";
    id = inner.constructor->fields[inner.done];
    value = inner.fields[inner.done++];
  }
}

}  // namespace entail::datalog
