#include "bot/wording/daily.hpp"

#include "bot/chat/tickets.hpp"
#include "bot/wording/league.hpp"
#include "bot/wording/notation.hpp"
#include "bot/wording/progress.hpp"

namespace bot24::wording {
namespace {

Reply about(const game::DailyPuzzle& puzzle, Reply reply) {
  reply.puzzle = game::Puzzle{puzzle.hand};
  reply.date = game::iso_date(puzzle.date);
  return reply;
}

std::string heading_of(const ReplyWriter& writer, const game::DailyPuzzle& puzzle) {
  return writer.say(puzzle.is_ranked() ? "daily.heading" : "daily.kids_heading",
                    {{"number", std::to_string(puzzle.number())},
                     {"date", game::iso_date(puzzle.date)},
                     {"hand", spaced(puzzle.hand)}});
}

/// A command that keeps to the kids' level, if the puzzle is theirs.
Suggestion in_series(const ReplyWriter& writer, std::string_view command,
                     const game::DailyPuzzle& puzzle) {
  return writer.suggest(command, puzzle.is_ranked() ? "" : writer.level(game::Level::kids));
}

std::string task_of(const ReplyWriter& writer, const game::DailyPuzzle& puzzle) {
  return writer.say(puzzle.is_ranked() ? "daily.task" : "round.task_kids",
                    {{"target", std::to_string(game::usual_target)}});
}

std::string gain_line(const ReplyWriter& writer, const outcome::DailySolved& solved) {
  using How = outcome::DailySolved::How;
  if (solved.learning) return learning_lines(writer, *solved.learning);
  if (!solved.puzzle.is_ranked()) return {};
  if (solved.how == How::looked_up) return writer.say("daily.unranked");
  if (solved.how == How::yesterday) return writer.say("daily.caught_up");
  auto points = writer.count("round.gain", solved.points);
  if (solved.how == How::copied) return points + " · " + writer.say("league.copied");
  if (solved.how == How::by_receipt || writer.venue().has_rivals) return points;
  const auto before = solved.puzzle.solvers;
  return points + " · " +
         (before == 0 ? writer.say("daily.first") : writer.count("daily.before", before));
}

std::string share_lines(const ReplyWriter& writer, const outcome::DailySolved& solved) {
  const bool is_looked_up = solved.how == outcome::DailySolved::How::looked_up;
  auto share = writer.say(
      solved.puzzle.is_ranked() ? "daily.share" : "daily.kids_share",
      {{"number", std::to_string(solved.puzzle.number())},
       {"streak", writer.count("unit.days", solved.streak.length)},
       {"hints", is_looked_up ? writer.say("daily.looked_up") : hints_used(writer, solved.hints)}});
  if (!solved.receipt.empty()) share += " · " + chat::Ticket{.code = solved.receipt}.text();
  if (!solved.signature.empty()) share += " · " + solved.signature;
  return writer.say(solved.receipt.empty() ? "daily.share_prompt" : "league.share_prompt") + "\n" +
         share;
}

}  // namespace

std::string hints_used(const ReplyWriter& writer, int hints) {
  return hints == 0 ? writer.say("daily.no_hints") : writer.count("daily.hints", hints);
}

Reply word(const ReplyWriter& writer, const outcome::DailyShown& post) {
  std::vector<std::string> lines{
      heading_of(writer, post.today),
      post.solved ? writer.say("daily.done") : task_of(writer, post.today),
      post.league ? league_today(writer, post) : ""};
  std::vector<Suggestion> suggestions;
  // A hint in a group would spoil it for all.
  if (!post.league) {
    suggestions.push_back(post.solved ? in_series(writer, "play", post.today)
                                      : writer.suggest("hint", {}, spaced(post.today.hand)));
  }
  if (const auto& solution = post.yesterdays_solution) {
    lines.push_back(
        writer.say("daily.yesterday", {{"hand", spaced(post.yesterday.hand)},
                                       {"solution", equation(*solution, game::usual_target)}}));
  } else {
    const auto* open = post.yesterday_is_frozen ? "daily.yesterday_frozen" : "daily.yesterday_open";
    lines.push_back(writer.say(writer.venue().has_rivals ? "daily.yesterday_open_here" : open));
    suggestions.push_back(in_series(writer, "yesterday", post.today));
  }
  if (post.league) lines.push_back(league_so_far(writer, *post.league));
  if (post.offers_subscription) suggestions.push_back(in_series(writer, "subscribe", post.today));
  Reply reply = about(post.today, writer.reply(Kind::daily, lines, std::move(suggestions)));
  reply.shows_cards = true;
  if (post.league) reply.private_answer = private_answer_to(writer, post);
  return reply;
}

Reply word(const ReplyWriter& writer, const outcome::EarlierDaily& earlier) {
  const auto hand = spaced(earlier.puzzle.hand);
  Reply reply = writer.reply(Kind::daily,
                             {heading_of(writer, earlier.puzzle), task_of(writer, earlier.puzzle),
                              writer.say("daily." + game::name_of(earlier.worth))},
                             {writer.suggest("hint", {}, hand),
                              writer.suggest_as("give_up", writer.suggest("steps", {}, hand))});
  reply.shows_cards = true;
  return about(earlier.puzzle, std::move(reply));
}

Reply word(const ReplyWriter& writer, const outcome::DailySolved& solved) {
  using How = outcome::DailySolved::How;
  const auto number = std::to_string(solved.puzzle.number());
  const Arguments puzzle{{"number", number}, {"hand", spaced(solved.puzzle.hand)}};
  const bool is_ranked = solved.puzzle.is_ranked();
  const auto* verdict = is_ranked ? "daily.solved" : "daily.kids_solved";
  std::vector lines{writer.to(
      solved.player, writer.say(solved.how == How::old ? "daily.solved_old" : verdict, puzzle))};
  std::vector suggestions{in_series(writer, "play", solved.puzzle), writer.suggest("stats")};
  if (solved.points > 0 && is_ranked)
    suggestions.push_back(writer.suggest("top", writer.word("command.daily")));
  if (solved.how == How::yesterday || solved.how == How::old)
    suggestions.front() = in_series(writer, "daily", solved.puzzle);
  if (solved.how != How::old) {
    // A group has just seen it happen.
    lines.insert(lines.end(), {gain_line(writer, solved), streak_line(writer, solved.streak),
                               solved.earned_freeze ? writer.say("daily.freeze_earned") : "",
                               writer.venue().has_rivals ? "" : share_lines(writer, solved)});
  }
  Reply reply = writer.reply(Kind::correct, lines, std::move(suggestions));
  reply.streak = solved.streak.length;
  reply.points = solved.points;
  return about(solved.puzzle, std::move(reply));
}

Reply word(const ReplyWriter& writer, const outcome::DailyClosed& closed) {
  std::string_view key = closed.is_credited ? "league.credited" : "daily.solved_already";
  if (closed.why == outcome::DailyClosed::Why::forfeited) key = "daily.forfeited";
  const auto text = writer.say(key, {{"hand", spaced(closed.puzzle.hand)}});
  return about(closed.puzzle, writer.reply(Kind::late, {writer.to(closed.player, text)},
                                           {writer.suggest("play")}));
}

}  // namespace bot24::wording
