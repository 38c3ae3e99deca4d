#include "bot/wording/rounds.hpp"

#include <fmt/format.h>

#include "bot/wording/notation.hpp"
#include "bot/wording/progress.hpp"

namespace bot24::wording {
namespace {

std::string title(const ReplyWriter& writer, const outcome::RoundStarted& started) {
  std::string text = writer.say(started.round.own_hand ? "round.own_hand" : "round.new");
  if (started.match) {
    text = writer.say("round.of_match", {{"number", std::to_string(started.match->dealt)},
                                         {"count", std::to_string(started.match->rounds)}});
  }
  if (started.round.is_review || started.order.mode == game::ModeName::practice) {
    text = (started.match ? text + " · " : "") +
           writer.say(started.round.is_review ? "practice.again" : "practice.heading");
  }
  if (started.again) text = (started.match ? text + " · " : "") + writer.say("round.still_open");
  // The level that was asked for. The hand's own would give a trap away.
  if (started.order.level != game::Level::any) {
    text += writer.say("common.tag", {{"text", writer.level(started.order.level)}});
  }
  return text;
}

std::string task(const ReplyWriter& writer, const outcome::RoundStarted& started) {
  const auto& puzzle = started.round.puzzle;
  Arguments arguments{{"target", std::to_string(puzzle.target)}};
  if (started.left_to_find) {
    arguments.emplace_back("count", std::to_string(*started.left_to_find));
    return writer.say("round.task_all", arguments);
  }
  return writer.say(puzzle.powers ? "round.task_powers" : rules_of(started.order.level).task,
                    arguments);
}

std::string others_line(const ReplyWriter& writer, const outcome::Won& won) {
  const auto others = static_cast<std::int64_t>(won.left_to_find.value_or(won.others));
  if (!won.solution) return {};
  if (won.takes_runners_up) return others == 0 ? "" : writer.count("round.runners_up", others);
  if (won.left_to_find) return others == 0 ? "" : writer.count("round.left_to_find", others);
  return others == 0 ? writer.say("round.only_solution") : writer.count("round.others", others);
}

std::string_view key_of(outcome::RoundOver::Why why) {
  using Why = outcome::RoundOver::Why;
  if (why == Why::timeout) return "round.timeout";
  return why == Why::all_found ? "round.all_found" : "round.skipped";
}

}  // namespace

Reply word(const ReplyWriter& writer, const outcome::RoundStarted& started) {
  const game::Round& round = started.round;
  const bool is_usual =
      started.is_brief && !started.left_to_find && round.puzzle.target == game::usual_target;
  std::vector<std::string> lines{
      writer.say("round.heading",
                 {{"title", title(writer, started)}, {"hand", spaced(round.puzzle.numbers)}}),
      is_usual ? "" : task(writer, started)};
  std::vector suggestions{writer.suggest("hint"), writer.suggest("skip")};
  if (round.may_be_trap && !started.left_to_find) {
    lines.push_back(writer.say("round.may_be_trap"));
    suggestions.push_back(writer.suggest("impossible"));
  }
  if (started.needs_slash) lines.push_back(writer.say("round.needs_slash"));
  if (started.time_left && !started.is_brief) {
    const auto left = std::chrono::ceil<std::chrono::seconds>(*started.time_left);
    lines.push_back(writer.say("round.time_left", {{"time", writer.span(left)}}));
  }
  if (started.is_brief && !round.may_be_trap) suggestions.pop_back();
  auto reply = writer.reply(Kind::round_started, lines, std::move(suggestions), round.puzzle);
  reply.shows_cards = true;
  return reply;
}

Reply word(const ReplyWriter& writer, const outcome::Won& won) {
  const auto verdict =
      won.solution
          ? writer.say("round.right",
                       {{"solution", *won.solution + " = " + std::to_string(won.puzzle.target)}})
          : writer.say("round.trap_called", {{"hand", typed(won.puzzle)}});
  auto points = won.points ? writer.count("round.gain", *won.points) : writer.say("round.no_gain");
  if (!won.points && won.is_review) points = writer.say("practice.no_gain");
  if (won.points == 0) points = writer.say("round.no_gain_after_hint");
  const auto result =
      won.practised && won.practised->learning
          ? learning_lines(writer, *won.practised->learning)
          : writer.say("round.result", {{"time", writer.span(won.taken)}, {"points", points}});
  std::vector<Suggestion> suggestions;
  if (!won.left_to_find && !won.in_match) {
    suggestions = {writer.suggest("next"),
                   writer.suggest(writer.venue().has_rivals ? "top" : "stats")};
    if (won.others > 0 && !won.takes_runners_up) {
      suggestions.push_back(
          writer.suggest_as("all_solutions", writer.suggest("solve", {}, typed(won.puzzle))));
    }
  }
  // Many such verdicts pass in a group's match, so each takes few lines.
  const auto* gap = won.in_match && writer.venue().has_rivals ? " · " : "\n";
  Reply reply = writer.reply(Kind::correct,
                             {writer.to(won.player, verdict) + gap + result,
                              others_line(writer, won), practice_line(writer, won.practised)},
                             std::move(suggestions), won.puzzle);
  reply.points = won.points.value_or(0);
  return reply;
}

Reply word(const ReplyWriter& writer, const outcome::Late& late) {
  const auto& winner = late.round.winner;
  const bool in_time = late.by.count() < 0;
  Arguments arguments{{"hand", typed(late.round.puzzle)},
                      {"time", writer.span(std::chrono::abs(late.by))}};
  std::string_view key = in_time ? "late.in_time" : "late.after_end";
  std::string_view brief = in_time ? "late.brief_in_time" : "late.brief";
  if (late.points > 0) {
    key = in_time ? "late.in_time_scored" : "late.scored";
    brief = "late.brief_scored";
    arguments.emplace_back("points", writer.count("round.gain", late.points));
    if (!in_time) arguments.emplace_back("name", writer.name(winner.value()));
  } else if (late.is_copy) {
    key = "late.copy";
    brief = "late.brief_repeats";
  } else if (winner && winner->id == late.player.id) {
    key = "late.won_already";
    brief = "late.brief_again";
  } else if (winner) {
    key = in_time ? "late.in_time_but_second" : "late.after_winner";
    arguments.emplace_back("name", writer.name(*winner));
  }
  auto reply = writer.reply(Kind::late, {writer.to(late.player, writer.say(key, arguments))}, {},
                            late.round.puzzle);
  if (writer.venue().has_rivals) reply.brief = writer.to(late.player, writer.say(brief, arguments));
  reply.points = late.points;
  return reply;
}

Reply word(const ReplyWriter& writer, const outcome::RunnersUp& runners_up) {
  constexpr std::size_t max_named = 10;
  std::vector<std::string> scored;
  std::vector<std::string> repeated;
  for (const auto& effort : runners_up.efforts) {
    const auto name = writer.name(effort.player);
    if (effort.points > 0) {
      scored.push_back(fmt::format("{} +{}", name, effort.points));
    } else {
      repeated.push_back(name);
    }
  }
  std::string line;
  for (auto [key, names] : {std::pair{"late.runners_up", scored}, {"late.same_way", repeated}}) {
    if (names.empty()) continue;
    const auto unnamed =
        static_cast<std::int64_t>(names.size() - std::min(names.size(), max_named));
    names.resize(names.size() - unnamed);
    auto listed = fmt::to_string(fmt::join(names, writer.say("common.comma")));
    if (unnamed > 0) listed += " " + writer.count("late.more_players", unnamed);
    line += (line.empty() ? "" : " · ") + writer.say(key, {{"names", listed}});
  }
  return writer.reply(Kind::late, {line}, {}, runners_up.puzzle);
}

Reply word(const ReplyWriter& writer, const outcome::LookedUp& looked_up) {
  const auto text = writer.say("late.looked_up", {{"hand", typed(looked_up.puzzle)}});
  Reply reply = writer.reply(Kind::late, {writer.to(looked_up.player, text)}, {}, looked_up.puzzle);
  reply.points = 0;
  return reply;
}

Reply word(const ReplyWriter& writer, const outcome::MustWait& wait) {
  const auto time = writer.span(std::chrono::ceil<std::chrono::seconds>(wait.time));
  return writer.reply(Kind::error,
                      {writer.say("wait." + game::name_of(wait.why), {{"time", time}})});
}

Reply word(const ReplyWriter& writer, const outcome::Repeated& repeated) {
  const bool own = !writer.venue().has_rivals || repeated.first.id == repeated.player.id;
  const auto text = writer.say(own ? "late.repeats_own" : "late.repeats",
                               {{"name", writer.name(repeated.first)},
                                {"solution", equation(repeated.solution, repeated.puzzle.target)}});
  auto reply = writer.reply(Kind::late, {writer.to(repeated.player, text)}, {}, repeated.puzzle);
  if (writer.venue().has_rivals)
    reply.brief = writer.to(repeated.player, writer.say("late.brief_repeats"));
  return reply;
}

Reply word(const ReplyWriter& writer, const outcome::RoundOver& over) {
  std::vector<std::string> lines{writer.say(key_of(over.why), {{"hand", typed(over.puzzle)}})};
  std::vector suggestions{writer.suggest("next")};
  const auto count =
      static_cast<std::int64_t>(over.shows_unfound ? over.shown.size() : over.solutions);
  // Giving up has just shown the working.
  if (over.why != outcome::RoundOver::Why::gave_up && over.solutions == 0) {
    lines.push_back(writer.say("round.was_trap"));
  } else if (over.why != outcome::RoundOver::Why::gave_up && !over.shown.empty()) {
    lines.push_back(writer.count(over.shows_unfound ? "round.not_found" : "round.solution", count));
    for (const auto& solution : over.shown) lines.push_back(equation(solution, over.puzzle.target));
    suggestions.push_back(writer.suggest("steps", {}, typed(over.puzzle)));
  }
  lines.push_back(practice_line(writer, over.practised));
  if (over.in_match && writer.venue().has_rivals) suggestions.clear();
  return writer.reply(Kind::round_over, lines, std::move(suggestions), over.puzzle);
}

}  // namespace bot24::wording
