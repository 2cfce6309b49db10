#include "stdlib/render/escape.hpp"

#include "engine/term/formatted.hpp"

namespace entail::render {
namespace {

bool is_control(char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7f; }

// XML cannot hold most control characters, so they are shown as Prolog writes them.
std::string visible_control(char c) { return formatted("\\x{:x}\\", static_cast<int>(c)); }

}  // namespace

std::string json_string(std::string_view text) {
  std::string out = "\"";
  char previous = 0;
  for (const char c : text) {
    // Only "</" and "<!" can end or derail a script element.
    const bool opens_markup = previous == '<' && (c == '/' || c == '!');
    switch (c) {
      case '"': out += "\\\""; break;
      case '\\': out += "\\\\"; break;
      case '\n': out += "\\n"; break;
      case '\r': out += "\\r"; break;
      case '\t': out += "\\t"; break;
      default:
        if (is_control(c) || opens_markup) {
          out += formatted("\\u{:04x}", static_cast<int>(c));
        } else {
          out += c;
        }
    }
    previous = c;
  }
  return out += '"';
}

std::string dot_string(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    switch (c) {
      case '"': out += "\\\""; break;
      case '\\': out += "\\\\"; break;
      case '\n': out += "\\n"; break;
      case '&': out += "&amp;"; break;  // Graphviz expands entities in labels
      default:
        if (!is_control(c)) {
          out += c;
          break;
        }
        for (const char shown : visible_control(c)) out.append(shown == '\\' ? 2 : 1, shown);
    }
  }
  return out += '"';
}

std::string html_text(std::string_view text) {
  std::string out;
  for (const char c : text) {
    switch (c) {
      case '&': out += "&amp;"; break;
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '"': out += "&quot;"; break;
      case '\'': out += "&#39;"; break;
      default:
        if (is_control(c) && c != '\n' && c != '\t') {
          out += visible_control(c);
        } else {
          out += c;
        }
    }
  }
  return out;
}

std::string csv_text(std::string_view text) {
  constexpr auto none = std::string_view::npos;
  const std::size_t first = text.find_first_not_of(' ');
  const bool formula = first != none && std::string_view("=+-@\t\r").find(text[first]) != none;
  // Semicolons and tabs separate fields in some locales' spreadsheets.
  const bool quoted =
      text.find_first_of(",;\t\"\r\n") != none || text.starts_with(' ') || text.ends_with(' ');
  std::string out = quoted ? "\"" : "";
  if (formula) out += '\'';
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  if (quoted) out += '"';
  return out;
}

}  // namespace entail::render
