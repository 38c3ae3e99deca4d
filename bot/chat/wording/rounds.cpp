#include "bot/chat/wording/notation.hpp"
#include "bot/chat/wording/outcomes.hpp"

namespace bot24::chat::wording {
namespace {

std::string title(const Speaker& speaker, const outcome::RoundStarted& started) {
  std::string text = speaker.say(started.round.own_hand ? "round.own_hand" : "round.new");
  if (started.match) {
    text = speaker.say("round.of_match", {{"number", std::to_string(started.match->dealt)},
                                          {"count", std::to_string(started.match->rounds)}});
  }
  if (started.again) text = (started.match ? text + " · " : "") + speaker.say("round.still_open");
  // The level that was asked for. The hand's own would give a trap away.
  if (started.order.level != game::Level::any) {
    text += speaker.say("common.tag", {{"text", speaker.level(started.order.level)}});
  }
  return text;
}

std::string task(const Speaker& speaker, const outcome::RoundStarted& started) {
  const auto& puzzle = started.round.puzzle;
  Arguments arguments{{"target", std::to_string(puzzle.target)}};
  if (started.order.find_all) {
    arguments.emplace_back("count", std::to_string(started.left_to_find));
    return speaker.say("round.task_all", arguments);
  }
  if (started.order.level == game::Level::kids) return speaker.say("round.task_kids", arguments);
  return speaker.say(puzzle.powers ? "round.task_powers" : "round.task", arguments);
}

std::string others_line(const Speaker& speaker, const outcome::Won& won) {
  const auto others = static_cast<std::int64_t>(won.others);
  if (!won.solution) return {};
  if (won.find_all) return others == 0 ? "" : speaker.count("round.left_to_find", others);
  return others == 0 ? speaker.say("round.only_solution") : speaker.count("round.others", others);
}

std::string_view key_of(outcome::RoundOver::Why why) {
  using Why = outcome::RoundOver::Why;
  switch (why) {
    case Why::timeout: return "round.timeout";
    case Why::all_found: return "round.all_found";
    case Why::gave_up:
    case Why::skipped: break;
  }
  return "round.skipped";
}

}  // namespace

Reply word(const Speaker& speaker, const outcome::RoundStarted& started) {
  const game::Round& round = started.round;
  std::vector<std::string> lines{
      speaker.say("round.heading",
                  {{"title", title(speaker, started)}, {"hand", spaced(round.puzzle.numbers)}}),
      task(speaker, started)};
  std::vector suggestions{speaker.suggest("hint"), speaker.suggest("skip")};
  if (round.may_be_trap && !started.order.find_all) {
    lines.push_back(speaker.say("round.may_be_trap"));
    suggestions.push_back(speaker.suggest("impossible"));
  }
  if (started.needs_slash) lines.push_back(speaker.say("round.needs_slash"));
  if (started.time_left) {
    const auto left = std::chrono::ceil<std::chrono::seconds>(*started.time_left);
    lines.push_back(speaker.say("round.time_left", {{"time", speaker.span(left)}}));
  }
  auto reply = speaker.reply(Kind::round_started, lines, std::move(suggestions), round.puzzle);
  reply.shows_cards = true;
  return reply;
}

Reply word(const Speaker& speaker, const outcome::Won& won) {
  const auto verdict =
      won.solution
          ? speaker.say("round.right",
                        {{"solution", *won.solution + " = " + std::to_string(won.puzzle.target)}})
          : speaker.say("round.trap_called", {{"hand", typed(won.puzzle)}});
  const auto points =
      won.points ? speaker.count("round.gain", *won.points) : speaker.say("round.no_gain");
  std::vector<Suggestion> suggestions;
  if (!won.find_all) {
    suggestions = {speaker.suggest("next"), speaker.suggest(speaker.in_group() ? "top" : "stats")};
    if (won.others > 0) {
      suggestions.push_back(
          speaker.suggest_as("all_solutions", speaker.suggest("solve", {}, typed(won.puzzle))));
    }
  }
  return speaker.reply(
      Kind::correct,
      {speaker.to(won.player, verdict),
       speaker.say("round.result", {{"time", speaker.span(won.taken)}, {"points", points}}),
       others_line(speaker, won)},
      std::move(suggestions), won.puzzle);
}

Reply word(const Speaker& speaker, const outcome::Late& late) {
  const auto& winner = late.round.winner;
  Arguments arguments{{"hand", typed(late.round.puzzle)}, {"time", speaker.span(late.by)}};
  std::string_view key = "late.after_end";
  if (winner && winner->id == late.player.id) {
    key = "late.won_already";
  } else if (winner) {
    key = "late.after_winner";
    arguments.emplace_back("name", speaker.name(*winner));
  }
  return speaker.reply(Kind::late, {speaker.to(late.player, speaker.say(key, arguments))}, {},
                       late.round.puzzle);
}

Reply word(const Speaker& speaker, const outcome::Repeated& repeated) {
  const bool own = !speaker.in_group() || repeated.first.id == repeated.player.id;
  const auto text =
      speaker.say(own ? "late.repeats_own" : "late.repeats",
                  {{"name", speaker.name(repeated.first)},
                   {"solution", equation(repeated.solution, repeated.puzzle.target)}});
  return speaker.reply(Kind::late, {speaker.to(repeated.player, text)}, {}, repeated.puzzle);
}

Reply word(const Speaker& speaker, const outcome::RoundOver& over) {
  std::vector<std::string> lines{speaker.say(key_of(over.why), {{"hand", typed(over.puzzle)}})};
  std::vector suggestions{speaker.suggest("next")};
  const auto count = static_cast<std::int64_t>(over.find_all ? over.shown.size() : over.solutions);
  // Giving up has just shown the working.
  if (over.why != outcome::RoundOver::Why::gave_up && over.solutions == 0) {
    lines.push_back(speaker.say("round.was_trap"));
  } else if (over.why != outcome::RoundOver::Why::gave_up && count > 0) {
    lines.push_back(speaker.count(over.find_all ? "round.not_found" : "round.solution", count));
    for (const auto& solution : over.shown) lines.push_back(equation(solution, over.puzzle.target));
    suggestions.push_back(speaker.suggest("steps", {}, typed(over.puzzle)));
  }
  return speaker.reply(Kind::round_over, lines, std::move(suggestions), over.puzzle);
}

}  // namespace bot24::chat::wording
