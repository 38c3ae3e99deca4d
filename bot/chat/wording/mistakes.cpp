#include <fmt/format.h>

#include <algorithm>

#include "bot/chat/wording/notation.hpp"
#include "bot/chat/wording/outcomes.hpp"

namespace bot24::chat::wording {
namespace {

using game::Flaw;

/// An expression may hold hundreds of numbers; a reply repeats this much of them.
constexpr std::size_t max_echo_bytes = 80;

std::string echo(const std::string& text) {
  const auto kept = cut_to_fit(text, max_echo_bytes);
  return kept.size() == text.size() ? text : std::string(kept) + "…";
}

std::string_view key_of(Flaw flaw) {
  switch (flaw) {
    case Flaw::division_by_zero: return "mistake.division_by_zero";
    case Flaw::open_bracket: return "mistake.open_bracket";
    case Flaw::stray_bracket: return "mistake.stray_bracket";
    case Flaw::missing_number: return "mistake.missing_number";
    case Flaw::missing_operator: return "mistake.missing_operator";
    case Flaw::power: return "mistake.power";
    case Flaw::undefined_power: return "mistake.undefined_power";
    case Flaw::factorial: return "mistake.factorial";
    case Flaw::other_operation: return "mistake.other_operation";
    case Flaw::too_deep: return "mistake.too_deep";
    case Flaw::too_long: return "mistake.too_long";
    case Flaw::too_large: break;
  }
  return "mistake.too_large";
}

struct Explain {
  const Speaker& speaker;
  int target;

  std::string operator()(Flaw flaw) const { return speaker.say(key_of(flaw)); }

  std::string operator()(const game::WrongValue& wrong) const {
    return speaker.say("mistake.value",
                       {{"value", shown(wrong.value)}, {"target", std::to_string(target)}});
  }

  std::string operator()(const game::WrongStep& wrong) const {
    const auto claimed = wrong.decimal.empty() ? shown(wrong.claimed) : wrong.decimal;
    return speaker.say(
        "mistake.step",
        {{"step", echo(wrong.step)}, {"value", shown(wrong.value)}, {"claimed", claimed}});
  }

  std::string operator()(const game::JoinedDigits& joined) const {
    return speaker.say("mistake.joined", {{"number", echo(joined.number)}});
  }

  std::string operator()(const game::WrongNumbers& wrong) const {
    std::string text;
    const auto add = [&](std::string_view key, const auto& numbers) {
      if (numbers.empty()) return;
      if (!text.empty()) text += '\n';
      text += speaker.say(key, {{"numbers", echo(fmt::to_string(fmt::join(numbers, " ")))}});
    };
    add("mistake.foreign", wrong.foreign);
    add("mistake.overused", wrong.overused);
    add("mistake.unused", wrong.unused);
    return text;
  }
};

std::string explain(const Speaker& speaker, const game::Mistake& mistake, int target) {
  return std::visit(Explain{speaker, target}, mistake);
}

/// The hand that an expression stands for, if its numbers could be one.
std::optional<game::Puzzle> puzzle_of(const std::vector<game::Fraction>& numbers) {
  game::Puzzle puzzle;
  for (const auto& number : numbers) {
    if (!number.is_whole() || number.numerator() > solver::max_number) return std::nullopt;
    puzzle.numbers.push_back(static_cast<int>(number.numerator()));
  }
  std::ranges::sort(puzzle.numbers);
  return solver::find_fault(puzzle) ? std::nullopt : std::optional{puzzle};
}

}  // namespace

Reply word(const Speaker& speaker, const outcome::Checked& checked) {
  const auto puzzle = puzzle_of(checked.numbers);
  const Arguments numbers{
      {"numbers", puzzle ? spaced(puzzle->numbers) : echo(spaced(checked.numbers))}};
  if (!checked.mistake) {
    return speaker.reply(Kind::correct, {speaker.say("check.right", numbers)},
                         {speaker.suggest("play")}, puzzle);
  }
  return speaker.reply(
      Kind::wrong,
      {speaker.say("mistake.heading",
                   {{"reason", explain(speaker, *checked.mistake, game::usual_target)}}),
       checked.numbers.empty() ? "" : speaker.say("check.wrong", numbers)},
      {puzzle ? speaker.suggest("hint", {}, typed(*puzzle)) : speaker.suggest("help")}, puzzle);
}

Reply word(const Speaker& speaker, const outcome::Missed& missed) {
  const auto* unfinished = std::get_if<game::Unfinished>(&missed.why);
  const Suggestion hint = speaker.suggest("hint", {}, typed(missed.puzzle));
  if (unfinished != nullptr) {
    const Arguments left{{"numbers", spaced(unfinished->remaining)},
                         {"hand", typed(missed.puzzle)}};
    if (missed.steps_kept) {
      return speaker.reply(Kind::hint, {speaker.say("mistake.go_on", left)}, {hint}, missed.puzzle);
    }
    return speaker.reply(speaker.in_group() ? Kind::wrong : Kind::hint,
                         {speaker.to(missed.player, speaker.say("mistake.unfinished", left))}, {},
                         missed.puzzle);
  }
  const auto reason = explain(speaker, std::get<game::Mistake>(missed.why), missed.puzzle.target);
  // In a group a hint costs everyone, so one player's slip does not invite it.
  return speaker.reply(
      Kind::wrong,
      {speaker.to(missed.player, speaker.say("mistake.heading", {{"reason", reason}})),
       speaker.say("mistake.rule", {{"hand", spaced(missed.puzzle.numbers)}})},
      speaker.in_group() ? std::vector<Suggestion>{} : std::vector{hint}, missed.puzzle);
}

Reply word(const Speaker& speaker, const outcome::FalseClaim& claim) {
  const auto text = speaker.say(claim.cost_a_point ? "mistake.solvable_fined" : "mistake.solvable",
                                {{"hand", typed(claim.puzzle)}});
  return speaker.reply(Kind::wrong, {speaker.to(claim.player, text)}, {speaker.suggest("hint")},
                       claim.puzzle);
}

}  // namespace bot24::chat::wording
