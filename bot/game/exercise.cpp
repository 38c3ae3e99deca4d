#include "bot/game/exercise.hpp"

namespace bot24::game {
namespace {

using solver::Restrictions;

/// Calls `visit(stated, restriction)` for each rule that both have.
void for_each_rule(auto& stated, auto& restrictions, const auto& visit) {
  visit(stated.ordered, restrictions.ordered);
  visit(stated.no_brackets, restrictions.no_brackets);
  visit(stated.no_fractions, restrictions.no_fractions);
  visit(stated.subset, restrictions.subset);
  visit(stated.nearest, restrictions.nearest);
  visit(stated.missing_card, restrictions.missing_card);
  visit(stated.operators, restrictions.operators);
  visit(stated.required, restrictions.required);
}

}  // namespace

Exercise Exercise::of(Puzzle typed, Restrictions restrictions) {
  Exercise exercise{typed, std::move(typed.numbers), std::move(restrictions)};
  std::ranges::sort(exercise.puzzle.numbers);
  return exercise;
}

std::vector<Puzzle> Exercise::puzzles_shown() const {
  std::vector<Puzzle> shown{puzzle};
  if (restrictions.nearest) shown.push_back({puzzle.numbers, any_target});
  for (int card = 1; restrictions.missing_card && card <= king; ++card)
    shown.push_back(of(solver::with_card(puzzle, {}, card)).puzzle);
  return shown;
}

std::vector<std::string> names_of(const Restrictions& restrictions) {
  const bool has_blanks = restrictions.frame.find('?') != std::string::npos;
  const bool is_partly_given = restrictions.is_partly_given();
  std::vector<std::string> names;
  const auto name_if = [&](bool applies, const char* name) {
    if (applies) names.emplace_back(name);
  };
  name_if(restrictions.ordered, "ordered");
  // A sum that is partly given stands as it is, unless brackets are asked for.
  name_if(restrictions.no_brackets && !is_partly_given, "no_brackets");
  name_if(restrictions.no_fractions, "no_fractions");
  name_if(!restrictions.operators.empty(), "operators");
  name_if(!restrictions.required.empty(), "require");
  name_if(restrictions.subset, "subset");
  name_if(restrictions.nearest, "nearest");
  name_if(has_blanks, "blanks");
  name_if(is_partly_given && !restrictions.no_brackets, "add_brackets");
  name_if(restrictions.missing_card, "missing_card");
  return names;
}

const char* complaint_key(solver::Fault fault) {
  if (fault == solver::Fault::bad_frame) return "complaint.some_blanks";
  return fault == solver::Fault::powers_on_many ? "complaint.powers_on_many"
                                                : "complaint.rules_conflict";
}

StatedRules StatedRules::of(const Restrictions& restrictions) {
  StatedRules stated;
  for_each_rule(stated, restrictions, []<class Value>(auto& rule, const Value& value) {
    if (value != Value{}) rule = value;
  });
  return stated;
}

void StatedRules::apply_to(Exercise& exercise) const {
  for_each_rule(*this, exercise.restrictions, [](const auto& rule, auto& value) {
    if (rule) value = *rule;
  });
  if (!exercise.restrictions.ordered) exercise.restrictions.frame.clear();
  exercise.puzzle.powers = powers.value_or(exercise.puzzle.powers);
  if (powers) exercise.refuses_powers = !*powers;
}

}  // namespace bot24::game
