#include "bot/wording/methods.hpp"

#include <fmt/format.h>

#include <boost/mp11/algorithm.hpp>

#include "bot/wording/notation.hpp"

namespace bot24::wording {
namespace {

std::string method_key(game::Method method, std::string_view part) {
  return fmt::format("method.{}.{}", game::name_of(method), part);
}

/// As `1, 5 and 11`.
std::string in_a_sentence(const ReplyWriter& writer, game::Numbers numbers) {
  std::ranges::sort(numbers, {}, game::to_double);
  std::vector<std::string> items;
  std::ranges::transform(numbers, std::back_inserter(items), shown);
  return writer.list(items);
}

/// A line for each side of the aim that is not on the table yet.
std::string sides_to_make(const ReplyWriter& writer, const game::Lesson& lesson) {
  std::string text;
  for (const auto& [value, from] : {lesson.left, lesson.right}) {
    if (from.size() > 1)
      text += "\n" + writer.say("lesson.make",
                                {{"value", shown(value)}, {"from", in_a_sentence(writer, from)}});
  }
  return text;
}

/// Any method's texts may use any of these.
Arguments facts_of(const ReplyWriter& writer, const game::Lesson& lesson) {
  const game::Fraction& target = lesson.aim.result;
  const auto gap = lesson.reached.numerator() - target.numerator();
  return {{"target", shown(target)},
          {"aim", equation(lesson.aim)},
          {"blank", lesson.box ? with_blank(lesson.box->step, lesson.box->hides_right) : ""},
          {"sides", sides_to_make(writer, lesson)},
          {"start", lesson.box ? shown(lesson.box->given()) : ""},
          {"taken", in_a_sentence(writer, lesson.taken)},
          {"sought", shown(lesson.sought.value)},
          {"from", in_a_sentence(writer, lesson.sought.from)},
          {"reached", shown(lesson.reached)},
          {"gap", shown(gap < 0 ? -gap : gap)},
          {"half_gap", shown({gap, 2})}};
}

std::string spare_line(const ReplyWriter& writer, const game::Lesson& lesson) {
  game::Numbers spare = lesson.spare;
  if (spare.empty()) return {};
  // That method has already said what to make of them.
  if (std::ranges::is_permutation(spare, lesson.sought.from)) spare = {lesson.sought.value};
  const auto are_all = [&](int number) {
    return std::ranges::count(spare, number) == std::ssize(spare);
  };
  const auto* key = are_all(1)   ? "lesson.spare_ones"
                    : are_all(0) ? "lesson.spare_zero"
                                 : "lesson.spare";
  return "\n" + writer.say(key, {{"spare", in_a_sentence(writer, spare)}});
}

}  // namespace

std::string name_of(const ReplyWriter& writer, game::Method method) {
  return writer.say(method_key(method, "name"));
}

std::string tip_for(const ReplyWriter& writer, game::Method method, const game::Fraction& target) {
  return writer.say(method_key(method, "tip"), {{"target", shown(target)}});
}

std::string example_of(const ReplyWriter& writer, game::Method method) {
  return writer.say(method_key(method, "example"));
}

std::string all_tips(const ReplyWriter& writer) {
  std::string text = writer.say("help.tips");
  int place = 0;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<game::Method>>([&](auto method) {
    text += fmt::format("\n{}. {}\n   {}", ++place, tip_for(writer, method.value),
                        example_of(writer, method.value));
  });
  return text;
}

std::string first_try(const ReplyWriter& writer, const game::Lesson& lesson) {
  return writer.say(method_key(lesson.method, "try"), facts_of(writer, lesson));
}

std::string goals_of(const ReplyWriter& writer, const game::Lesson& lesson) {
  const bool overshoots = lesson.reached.numerator() > lesson.aim.result.numerator();
  return writer.say(method_key(lesson.method, overshoots ? "goal_over" : "goal"),
                    facts_of(writer, lesson)) +
         spare_line(writer, lesson);
}

}  // namespace bot24::wording
