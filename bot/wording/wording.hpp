#pragma once

#include "bot/game/outcome.hpp"
#include "bot/wording/reply_writer.hpp"

namespace bot24::wording {

Reply word(const ReplyWriter& writer, const game::Outcome& outcome);

/// What is wrong with the service, not with the message.
enum class Trouble { store_failed, bug, busy, too_fast };
Reply apologise(const ReplyWriter& writer, Trouble trouble);

/// The reply for each outcome, grouped by the file that words it.
namespace outcome = game::outcome;

// solutions.cpp
/// As "in order, no brackets". Empty if there are none.
std::string names_of(const ReplyWriter& writer, solver::Restrictions restrictions);
/// The line that says which rules were applied. Empty if none were.
std::string rules_line(const ReplyWriter& writer, const game::Exercise& exercise);
/// As a command takes it, with its rules.
std::string typed_with_rules(const ReplyWriter& writer, const game::Exercise& exercise);
/// The `{hand}` and the `{target}`.
Arguments hand_and_target(const game::Exercise& exercise);
Reply word(const ReplyWriter& writer, const outcome::Solved& solved);
Reply word(const ReplyWriter& writer, const outcome::Unsolvable& unsolvable);

// teaching.cpp
Reply word(const ReplyWriter& writer, const outcome::Working& working);
/// What it says, with no heading.
std::string clue_text(const ReplyWriter& writer, const game::Clue& clue);
Reply word(const ReplyWriter& writer, const outcome::Hinted& hinted);
Reply word(const ReplyWriter& writer, const outcome::Withheld& withheld);

// mistakes.cpp
Reply word(const ReplyWriter& writer, const outcome::Checked& checked);
Reply word(const ReplyWriter& writer, const outcome::Missed& missed);
Reply word(const ReplyWriter& writer, const outcome::Undone& undone);
Reply word(const ReplyWriter& writer, const outcome::FalseClaim& claim);

// rounds.cpp
Reply word(const ReplyWriter& writer, const outcome::RoundStarted& started);
Reply word(const ReplyWriter& writer, const outcome::Won& won);
Reply word(const ReplyWriter& writer, const outcome::Late& late);
Reply word(const ReplyWriter& writer, const outcome::Repeated& repeated);
Reply word(const ReplyWriter& writer, const outcome::RoundOver& over);
Reply word(const ReplyWriter& writer, const outcome::RunnersUp& runners_up);
Reply word(const ReplyWriter& writer, const outcome::LookedUp& looked_up);

// rankings.cpp
Reply word(const ReplyWriter& writer, const outcome::NewSeason& season);
Reply word(const ReplyWriter& writer, const outcome::Standings& standings);
Reply word(const ReplyWriter& writer, const outcome::MatchOver& over);
Reply word(const ReplyWriter& writer, const outcome::Leaderboard& board);
Reply word(const ReplyWriter& writer, const outcome::DailyRanking& ranking);

// progress.cpp
std::string streak_line(const ReplyWriter& writer, const game::StreakReport& streak);
/// Empty outside practice.
std::string practice_line(const ReplyWriter& writer, const std::optional<outcome::Practised>& told);
/// The kind of hand that they miss most, and a tip for it. Empty if they miss none.
std::string weakness_line(const ReplyWriter& writer, const game::Progress& progress);
Reply word(const ReplyWriter& writer, const outcome::Record& record);
Reply word(const ReplyWriter& writer, const outcome::Worksheet& sheet);

// daily.cpp
std::string hints_used(const ReplyWriter& writer, int hints);
Reply word(const ReplyWriter& writer, const outcome::EarlierDaily& earlier);
Reply word(const ReplyWriter& writer, const outcome::NoSuchDaily& missing);
Reply word(const ReplyWriter& writer, const outcome::DailyShown& post);
Reply word(const ReplyWriter& writer, const outcome::DailySolved& solved);
Reply word(const ReplyWriter& writer, const outcome::DailyClosed& closed);
Reply word(const ReplyWriter& writer, const outcome::Subscribed& subscribed);
Reply word(const ReplyWriter& writer, const outcome::Unsubscribed& unsubscribed);

// preferences.cpp
Reply word(const ReplyWriter& writer, const outcome::OutsideHours& closed);
Reply word(const ReplyWriter& writer, const outcome::Settings& settings);
Reply word(const ReplyWriter& writer, const outcome::Named& named);
Reply word(const ReplyWriter& writer, game::NameRefusal refusal);
Reply word(const ReplyWriter& writer, const outcome::Forgotten& forgotten);

// wording.cpp
Reply word(const ReplyWriter& writer, const outcome::MustWait& wait);
Reply word(const ReplyWriter& writer, const outcome::Room& room);
Reply word(const ReplyWriter& writer, outcome::Notice notice);

}  // namespace bot24::wording
