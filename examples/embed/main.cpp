// Decides who may open a document, from rules in Prolog and facts that the host keeps.

#include <entail/entail.hpp>
#include <iostream>
#include <map>

int main() {
  entail::Engine engine({.sandbox = true});
  engine.load_text(R"(
    may_read(Person, Document) :- owns(Owner, Document), reports_to(Owner, Person).
    reports_to(Person, Person).
    reports_to(Person, Boss) :- manager(Person, Next), reports_to(Next, Boss).
  )");
  engine.add(entail::Term::compound("owns", {"O'Brien", "budget.xlsx"}));

  const std::map<std::string, std::string> managers{{"O'Brien", "Lee"}, {"Lee", "Ada"}};
  engine.define("manager", 2, [&](std::span<entail::Term> arguments) {
    const auto found = managers.find(arguments[0].text());
    if (found != managers.end()) arguments[1] = found->second;
    return found != managers.end();
  });

  for (const entail::Answer& answer :
       engine.query("may_read(Who, File)", {{"File", "budget.xlsx"}})) {
    std::cout << answer["Who"].text() << " may read it\n";
  }

  try {
    engine.holds("repeat, fail", {}, {.seconds = 0.05});
  } catch (const entail::GaveUp& stop) {
    std::cout << stop.what() << '\n';
  }

  const auto results =
      entail::prove({"mortal.fol", "∀x (Man(x) → Mortal(x))\nMan(Plato)\n?- Mortal(Plato)"});
  std::cout << entail::szs_name(results[0].status) << '\n';
}
