#include "parser/tptp/reader.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <ranges>
#include <unordered_map>

#include "engine/prover/core/deep_stack.hpp"
#include "engine/prover/core/refutation.hpp"
#include "entail/spelling.hpp"
#include "parser/tptp/formula_reader.hpp"

namespace entail::tptp {

using namespace prover;
namespace fs = std::filesystem;

namespace {

constexpr std::size_t max_include_depth = 200;
constexpr std::size_t shallow_include_depth = 8;  // fits on the stack of any thread

constexpr std::pair<std::string_view, Role> roles[] = {
    {"axiom", Role::axiom},           {"hypothesis", Role::hypothesis},
    {"conjecture", Role::conjecture}, {"negated_conjecture", Role::negated_conjecture},
    {"question", Role::question},     {"definition", Role::axiom},
    {"lemma", Role::axiom},           {"theorem", Role::axiom},
    {"corollary", Role::axiom},       {"assumption", Role::hypothesis},
    {"plain", Role::axiom},           {"unknown", Role::axiom},
    {"interpretation", Role::axiom},  {"fi_domain", Role::axiom},
    {"fi_functors", Role::axiom},     {"fi_predicates", Role::axiom}};

std::string read_name(Lexer& lexer) {
  const TokenKind kind = lexer.peek().kind;
  if (kind == TokenKind::quoted) return unquote(lexer.take().text);
  if (kind == TokenKind::sign || kind == TokenKind::end) lexer.fail_expecting("a name");
  return std::string(lexer.take().text);
}

// Reads `language(name, role, formula` and what may follow, for problems and proofs alike.
class EntryReader {
 public:
  EntryReader(const Source& source, Theory& theory, Meter& meter)
      : lexer(source),
        theory_(theory),
        meter_(meter),
        formulas_(lexer, theory, meter),
        file_(theory.file_number(source.name())) {}

  Lexer lexer;

  Statement read_statement() {
    Statement statement{.file = file_};
    statement.line =
        static_cast<std::uint32_t>(lexer.source().line_at(lexer.offset_of(lexer.peek())));
    const Language language = read_language();
    lexer.expect("(");
    statement.name = read_name(lexer);
    lexer.expect(",");
    statement.role = read_role();
    lexer.expect(",");
    statement.formula = formulas_.read(language);
    if (language == Language::cnf) {
      statement.is_clause = !is_goal(statement.role) && is_flat(statement.formula);
      if (!statement.is_clause) statement.formula = closure(theory_, statement.formula, meter_);
    }
    return statement;
  }

  // The name of the entry that comes next, in whichever language.
  [[nodiscard]] std::string next_name() const {
    Lexer ahead = lexer;
    open_entry(ahead);
    return read_name(ahead);
  }

  void skip_entry() {
    open_entry(lexer);
    lexer.skip_item();
    read_end();
  }

  void read_end() {
    while (lexer.accept(",")) lexer.skip_item();
    if (!lexer.accept(")")) lexer.fail_expecting("a connective or ')'");
    lexer.expect(".");
  }

 private:
  static void open_entry(Lexer& lexer) {
    if (lexer.peek().kind != TokenKind::word) lexer.fail_expecting("fof, cnf or include");
    lexer.take();
    lexer.expect("(");
  }

  Language read_language() {
    if (lexer.accept("fof")) return Language::fof;
    if (lexer.accept("cnf")) return Language::cnf;
    const std::size_t offset = lexer.offset_of(lexer.peek());
    if (lexer.at("tff") || lexer.at("tcf")) refuse(lexer.source(), offset, "a typed formula");
    if (lexer.at("thf")) refuse(lexer.source(), offset, "a higher-order formula");
    if (lexer.at("tpi")) refuse(lexer.source(), offset, "a process instruction");
    lexer.fail_expecting("fof, cnf or include");
  }

  Role read_role() {
    if (lexer.peek().kind != TokenKind::word) lexer.fail_expecting("a role, such as axiom");
    const Token word = lexer.take();
    if (lexer.accept("-")) lexer.skip_item();  // a subrole
    for (const auto& [name, role] : roles) {
      if (name == word.text) return role;
    }
    if (word.text == "type" || word.text == "logic")
      refuse(lexer.source(), lexer.offset_of(word), "the role " + std::string(word.text));
    std::vector<std::string_view> names;
    for (const auto& role : roles) names.push_back(role.first);
    lexer.fail(word,
               "unknown role '" + std::string(word.text) + "'" + did_you_mean(word.text, names));
  }

  // People put brackets and double negations in clauses, too. Those are read as formulas.
  [[nodiscard]] bool is_flat(Formula clause) const {
    const FormulaStore& formulas = theory_.formulas;
    const auto is_simple = [&](Formula part) {
      return formulas.is_literal(part) || formulas.connective(part) == Connective::constant;
    };
    if (formulas.connective(clause) != Connective::disjunction) return is_simple(clause);
    return std::ranges::all_of(formulas.operands(clause), is_simple);
  }

  Theory& theory_;
  Meter& meter_;
  FormulaReader formulas_;
  std::uint32_t file_;
};

class ProblemReader {
 public:
  ProblemReader(Theory& theory, Meter& meter) : theory_(theory), meter_(meter) {}

  void read(const Source& source) {
    meter_.hold(source.text().size());
    std::error_code ignored;
    reading_.push_back({source.name(), fs::weakly_canonical(source.name(), ignored)});
    EntryReader entries(source, theory_, meter_);
    while (entries.lexer.peek().kind != TokenKind::end) {
      meter_.tick();
      if (entries.lexer.accept("include")) {
        read_include(entries);
      } else if (!selections_.empty() && !select(entries.next_name())) {
        entries.skip_entry();
      } else {
        theory_.add(entries.read_statement());
        entries.read_end();
      }
    }
    reading_.pop_back();
  }

 private:
  struct OpenFile {
    fs::path given;
    fs::path canonical;
  };

  struct Wanted {
    Token token;
    bool found = false;
  };
  using Selection = std::map<std::string, Wanted>;  // by the name of the formula

  void read_include(EntryReader& entries) {
    Lexer& lexer = entries.lexer;
    lexer.expect("(");
    const Token file = lexer.peek();
    if (file.kind != TokenKind::quoted && file.kind != TokenKind::word)
      lexer.fail_expecting("a file name in 'quotes'");
    const std::string name = read_name(lexer);
    const bool selects = lexer.accept(",") && !lexer.accept("*");
    if (selects) selections_.push_back(read_selection(lexer));
    if (lexer.accept(",")) refuse(lexer.source(), lexer.offset_of(lexer.peek()), "a name space");
    if (!lexer.accept(")")) lexer.fail_expecting("')' after the file name in 'quotes'");
    lexer.expect(".");

    lexer.source().require_file_access(lexer.offset_of(file));
    const Source included = Source::read(resolve(lexer, file, name));
    if (reading_.size() == shallow_include_depth) {
      on_deep_stack([&] { read(included); });
    } else {
      read(included);
    }
    if (!selects) return;
    for (const auto& [formula, wanted] : selections_.back()) {
      if (!wanted.found) lexer.fail(wanted.token, "the included file has no formula of this name");
    }
    selections_.pop_back();
  }

  static Selection read_selection(Lexer& lexer) {
    Selection selection;
    for (lexer.expect("["); !lexer.accept("]");) {
      if (!selection.empty()) lexer.expect(",");
      const Token token = lexer.peek();
      selection.emplace(read_name(lexer), Wanted{token});
    }
    return selection;
  }

  [[nodiscard]] std::string resolve(const Lexer& lexer, const Token& file,
                                    const std::string& name) const {
    std::vector<fs::path> places;
    for (const OpenFile& open : std::views::reverse(reading_)) {
      places.push_back(open.given.parent_path() / name);
    }
    const char* const root = std::getenv("TPTP");
    if (root != nullptr) places.push_back(fs::path(root) / name);
    std::error_code ignored;
    const auto found = std::ranges::find_if(
        places, [&](const fs::path& place) { return fs::is_regular_file(place, ignored); });
    if (found == places.end()) {
      lexer.fail(file, root != nullptr ? "cannot find this file beside the problem or under " +
                                             std::string(root)
                                       : "cannot find this file beside the problem, and TPTP is "
                                         "not set to the folder that holds it");
    }
    const fs::path canonical = fs::weakly_canonical(*found, ignored);
    if (std::ranges::contains(reading_, canonical, &OpenFile::canonical)) {
      lexer.fail(file, "this file includes itself");
    }
    if (reading_.size() > max_include_depth) {
      lexer.fail(file, "includes nest more than " + std::to_string(max_include_depth) + " deep");
    }
    return found->string();
  }

  // Whether a formula of this name passes each selection, from the innermost outward.
  bool select(const std::string& name) {
    return std::all_of(selections_.rbegin(), selections_.rend(), [&](Selection& selection) {
      const auto entry = selection.find(name);
      if (entry != selection.end()) entry->second.found = true;
      return entry != selection.end();
    });
  }

  Theory& theory_;
  Meter& meter_;
  std::vector<OpenFile> reading_;
  std::vector<Selection> selections_;  // of the open includes that have one
};

class ProofReader {
 public:
  ProofReader(const Source& source, Theory& theory, Meter& meter)
      : entries_(source, theory, meter), lexer_(entries_.lexer) {}

  Proof read() {
    while (lexer_.peek().kind != TokenKind::end) {
      const std::size_t offset = lexer_.offset_of(lexer_.peek());
      Statement statement = entries_.read_statement();
      Line line{.rule = std::string(rules::input),
                .formula = statement.formula,
                .is_clause = statement.is_clause,
                .name = statement.name,
                .offset = offset};
      if (lexer_.accept(",")) read_source(line);
      entries_.read_end();
      lines_[statement.name] = proof_.add(std::move(line));
    }
    return std::move(proof_);
  }

 private:
  void read_source(Line& line) {
    const bool inferred = lexer_.accept("inference");
    if (!inferred && !lexer_.accept("introduced")) {
      lexer_.skip_item();
      return;
    }
    lexer_.expect("(");
    line.rule = read_name(lexer_);
    // TPTP has one word for all definitions. That of a term is the one that is a clause.
    if (line.rule == rules::definition && line.is_clause)
      line.rule = rule_name(Rule::term_definition);
    if (inferred) {
      lexer_.expect(",");
      lexer_.skip_item();
      lexer_.expect(",");
      lexer_.expect("[");
      while (!lexer_.accept("]")) {
        if (!line.parents.empty()) lexer_.expect(",");
        line.parents.push_back(read_parent());
      }
    }
    while (lexer_.accept(",")) lexer_.skip_item();
    lexer_.expect(")");
  }

  LineId read_parent() {
    const Token token = lexer_.peek();
    const auto parent = lines_.find(read_name(lexer_));
    if (lexer_.at("(")) {
      lexer_.fail(token,
                  "a parent must be the name of a step: a nested inference hides its formula");
    }
    if (lexer_.accept(":")) lexer_.skip_item();
    // An unknown parent is a fault of the proof, not of its syntax. The checker reports it.
    return parent == lines_.end() ? LineId{UINT32_MAX} : parent->second;
  }

  EntryReader entries_;
  Lexer& lexer_;
  Proof proof_;
  std::unordered_map<std::string, LineId> lines_;
};

}  // namespace

void refuse(const Source& source, std::size_t offset, const std::string& what) {
  throw Inappropriate(
      source.diagnose(offset, what + " is outside untyped first-order logic (FOF and CNF)"));
}

bool begins_like_tptp(const Source& source) try {
  Lexer lexer(source);
  static constexpr std::string_view words[] = {"fof", "cnf", "include", "tff", "tcf", "thf"};
  return std::ranges::contains(words, lexer.take().text) && lexer.at("(");
} catch (const Error&) {
  return false;
}

void read_problem(const Source& source, Theory& theory, Meter& meter) {
  ProblemReader(theory, meter).read(source);
}

Proof read_proof(const Source& source, Theory& theory, Meter& meter) {
  return ProofReader(source, theory, meter).read();
}

}  // namespace entail::tptp
