#pragma once

#include "bot/chat/wording/speaker.hpp"
#include "bot/game/outcome.hpp"

/// The reply for each outcome, grouped by the file that words it.
namespace bot24::chat::wording {

namespace outcome = game::outcome;

// teaching.cpp
Reply word(const Speaker& speaker, const outcome::Solved& solved);
Reply word(const Speaker& speaker, const outcome::Unsolvable& unsolvable);
Reply word(const Speaker& speaker, const outcome::Working& working);
Reply word(const Speaker& speaker, const outcome::Hinted& hinted);
Reply word(const Speaker& speaker, const outcome::Withheld& withheld);

// mistakes.cpp
Reply word(const Speaker& speaker, const outcome::Checked& checked);
Reply word(const Speaker& speaker, const outcome::Missed& missed);
Reply word(const Speaker& speaker, const outcome::FalseClaim& claim);

// rounds.cpp
Reply word(const Speaker& speaker, const outcome::RoundStarted& started);
Reply word(const Speaker& speaker, const outcome::Won& won);
Reply word(const Speaker& speaker, const outcome::Late& late);
Reply word(const Speaker& speaker, const outcome::Repeated& repeated);
Reply word(const Speaker& speaker, const outcome::RoundOver& over);

// rankings.cpp
Reply word(const Speaker& speaker, const outcome::Standings& standings);
Reply word(const Speaker& speaker, const outcome::MatchOver& over);
Reply word(const Speaker& speaker, const outcome::Leaderboard& board);
Reply word(const Speaker& speaker, const outcome::Record& record);

// daily.cpp
Reply word(const Speaker& speaker, const outcome::DailyShown& post);
Reply word(const Speaker& speaker, const outcome::DailySolved& solved);
Reply word(const Speaker& speaker, const outcome::DailyClosed& closed);
Reply word(const Speaker& speaker, const outcome::Subscribed& subscribed);
Reply word(const Speaker& speaker, const outcome::Unsubscribed& unsubscribed);

// preferences.cpp
Reply word(const Speaker& speaker, const outcome::Settings& settings);
Reply word(const Speaker& speaker, const outcome::Named& named);
Reply word(const Speaker& speaker, const outcome::Forgotten& forgotten);

// wording.cpp
Reply word(const Speaker& speaker, const outcome::Room& room);
Reply word(const Speaker& speaker, outcome::Notice notice);

}  // namespace bot24::chat::wording
