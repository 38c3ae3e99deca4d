#include "bot/wording/mistakes.hpp"

#include <fmt/format.h>

#include "bot/game/homework.hpp"
#include "bot/wording/notation.hpp"
#include "bot/wording/solutions.hpp"

namespace bot24::wording {
namespace {

using game::Flaw;

/// An expression may hold hundreds of numbers; a reply repeats this much of them.
constexpr std::size_t max_echo_bytes = 80;

struct Explain {
  const ReplyWriter& writer;
  int target;

  std::string operator()(Flaw flaw) const { return writer.say("mistake." + name_of(flaw)); }

  std::string operator()(const game::WrongValue& wrong) const {
    return writer.say("mistake.value",
                      {{"value", shown(wrong.value)}, {"target", std::to_string(target)}});
  }

  std::string operator()(const game::WrongStep& wrong) const {
    const auto claimed = wrong.decimal.empty() ? shown(wrong.claimed) : wrong.decimal;
    return writer.say(
        "mistake.step",
        {{"step", echo(wrong.step)}, {"value", shown(wrong.value)}, {"claimed", claimed}});
  }

  std::string operator()(const game::JoinedDigits& joined) const {
    return writer.say("mistake.joined", {{"number", echo(joined.number)}});
  }

  std::string operator()(const game::WrongNumbers& wrong) const {
    std::string text;
    const auto add = [&](std::string_view key, const auto& numbers) {
      if (numbers.empty()) return;
      if (!text.empty()) text += '\n';
      text += writer.say(key, {{"numbers", echo(fmt::to_string(fmt::join(numbers, " ")))}});
    };
    add("mistake.foreign", wrong.foreign);
    add("mistake.overused", wrong.overused);
    add("mistake.unused", wrong.unused);
    return text;
  }
};

/// Only a step that is known to lead on is praised.
std::string_view key_for_step(std::optional<bool> can_finish, const game::Exercise& exercise) {
  if (!can_finish) return "mistake.noted";
  if (*can_finish) return "mistake.go_on";
  return exercise.restrictions.any() ? "mistake.barred" : "mistake.dead_end";
}

std::vector<Suggestion> after_step(const ReplyWriter& writer, const Suggestion& hint,
                                   std::optional<bool> can_finish) {
  const Suggestion undo = writer.suggest("undo");
  return can_finish == false ? std::vector{undo, hint} : std::vector{hint, undo};
}

}  // namespace

std::string echo(const std::string& text) {
  const auto kept = chat::cut_to_fit(text, max_echo_bytes);
  return kept.size() == text.size() ? text : std::string(kept) + "…";
}

std::string explain(const ReplyWriter& writer, const game::Mistake& mistake, int target) {
  return std::visit(Explain{writer, target}, mistake);
}

Reply word(const ReplyWriter& writer, const outcome::Checked& checked) {
  const game::Puzzle own = game::own_numbers(checked.numbers, game::usual_target).puzzle;
  auto puzzle = own.numbers.empty() ? std::nullopt : std::optional(own);
  if (puzzle) puzzle->target = checked.target;
  const auto target = std::to_string(checked.target);
  const Arguments numbers{
      {"target", target},
      {"numbers", puzzle ? spaced(puzzle->numbers) : echo(spaced(checked.numbers))}};
  const auto other_hand =
      checked.not_for ? writer.say("check.other_hand", {{"hand", spaced(checked.not_for->numbers)}})
                      : "";
  if (checked.broken.any()) {
    const Arguments rules{{"target", target}, {"rules", names_of(writer, checked.broken)}};
    return writer.reply(Kind::wrong, {writer.say("check.breaks_rules", rules)}, {}, puzzle);
  }
  if (!checked.mistake) {
    const bool is_usual = checked.target == game::usual_target;
    return writer.reply(
        Kind::correct,
        {writer.say(is_usual ? "check.right" : "check.right_for", numbers), other_hand},
        {writer.suggest("play")}, puzzle);
  }
  return writer.reply(
      Kind::wrong,
      {writer.say("mistake.heading",
                  {{"reason", explain(writer, *checked.mistake, game::usual_target)}}),
       checked.numbers.empty() ? "" : writer.say("check.wrong", numbers), other_hand},
      {puzzle ? writer.suggest("hint", {}, typed(*puzzle)) : writer.suggest("help")}, puzzle);
}

Reply word(const ReplyWriter& writer, const outcome::Missed& missed) {
  const game::Subject& subject = missed.subject;
  const game::Puzzle& puzzle = subject.exercise.puzzle;
  const Suggestion hint = writer.suggest("hint", {}, typed_with_rules(writer, subject.exercise));
  const auto to_player = [&](const std::string& text) {
    return subject.is<game::Brought>() ? text : writer.to(missed.player, text);
  };
  if (const auto* unfinished = std::get_if<game::Unfinished>(&missed.why)) {
    const Arguments left{{"numbers", spaced(unfinished->remaining)},
                         {"hand", typed(puzzle)},
                         {"rules", names_of(writer, subject.exercise.restrictions)},
                         {"target", std::to_string(puzzle.target)}};
    if (!missed.steps_kept) {
      return writer.reply(writer.venue().has_rivals ? Kind::wrong : Kind::hint,
                          {to_player(writer.say("mistake.unfinished", left))}, {}, puzzle);
    }
    Reply reply = writer.reply(
        Kind::hint, {writer.say(key_for_step(missed.can_finish, subject.exercise), left)},
        after_step(writer, hint, missed.can_finish), puzzle);
    reply.can_finish = missed.can_finish;
    reply.steps.emplace();
    for (const auto& step : subject.work.steps) *reply.steps += game::postfix_of(step) + "\n";
    reply.numbers_left.emplace();
    for (const auto& number : unfinished->remaining) reply.numbers_left->push_back(number.text());
    return reply;
  }
  const auto& mistake = std::get<game::Mistake>(missed.why);
  const auto reason = explain(writer, mistake, puzzle.target);
  const bool misuses_numbers = std::holds_alternative<game::WrongNumbers>(mistake) ||
                               std::holds_alternative<game::JoinedDigits>(mistake);
  // In a group everyone sees a hint, so one player's slip does not invite it.
  return writer.reply(
      Kind::wrong,
      {to_player(writer.say("mistake.heading", {{"reason", reason}})),
       misuses_numbers && !subject.exercise.restrictions.subset
           ? writer.say("mistake.rule", {{"hand", spaced(puzzle.numbers)}})
           : "",
       missed.can_finish == true
           ? writer.say("mistake.use_up", {{"target", std::to_string(puzzle.target)}})
           : ""},
      writer.venue().has_rivals ? std::vector<Suggestion>{} : std::vector{hint}, puzzle);
}

Reply word(const ReplyWriter& writer, const outcome::Undone& undone) {
  const game::Puzzle& puzzle = undone.exercise.puzzle;
  const Suggestion hint = writer.suggest("hint", {}, typed_with_rules(writer, undone.exercise));
  const bool is_stuck = undone.can_finish == false;
  const auto text = writer.say(is_stuck ? "mistake.undone_dead_end" : "mistake.undone",
                               {{"numbers", spaced(undone.remaining)}});
  Reply reply = writer.reply(
      Kind::hint, {text}, is_stuck ? after_step(writer, hint, false) : std::vector{hint}, puzzle);
  reply.can_finish = undone.can_finish;
  return reply;
}

Reply word(const ReplyWriter& writer, const outcome::FalseClaim& claim) {
  const auto text =
      writer.say(claim.fine > 0 ? "mistake.solvable_fined" : "mistake.solvable",
                 {{"hand", typed(claim.puzzle)}, {"count", std::to_string(claim.fine)}});
  return writer.reply(Kind::wrong, {writer.to(claim.player, text)}, {writer.suggest("hint")},
                      claim.puzzle);
}

}  // namespace bot24::wording
