#include "stdlib/render/picture_file.hpp"

#include "parser/source/output_file.hpp"
#include "stdlib/io/streams.hpp"
#include "stdlib/io/text.hpp"

namespace entail::render {

std::optional<Format> need_picture_file(Machine& m, Cell file) {
  const std::optional<io::Text> name = io::need_text(m, file);
  if (!name) return raised;
  if (const std::optional<Format> format = format_of_file(name->view())) return format;
  return throw_error(m, m.make_compound("domain_error", {m.make_atom("picture_file"), file}),
                     "its name must end in .dot, .svg, .html, .json or .txt");
}

Raised layout_error(Machine& m, const LayoutError& error) {
  if (m.interrupted()) return raised;  // Ctrl-C reaches dot too
  return throw_error(m, m.make_atom("layout_error"), error.diagnostic().message);
}

Outcome write_picture(Machine& m, Cell file, const std::function<std::string(Format)>& draw) {
  const std::optional<Format> format = need_picture_file(m, file);
  if (!format) return raised;
  try {
    write_file(io::text_of(m, file)->string(), draw(*format));
    return true;
  } catch (const LayoutError& error) {
    return layout_error(m, error);
  } catch (const FileError& error) {
    return io::file_error(m, static_cast<int>(error.cause()), "open", "source_sink", file);
  }
}

}  // namespace entail::render
