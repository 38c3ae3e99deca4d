#pragma once

#include "bot/wording/wording.hpp"

namespace bot24::wording {

/// For a group's post.
chat::PrivateAnswer private_answer_to(const ReplyWriter& writer, const outcome::DailyShown& post);

/// The lines of a group's post on today's puzzle, and those that look back.
std::string league_today(const ReplyWriter& writer, const outcome::DailyShown& post);
std::string league_so_far(const ReplyWriter& writer, const outcome::DailyShown::League& league);

Reply word(const ReplyWriter& writer, const outcome::SolvedInPrivate& news);

}  // namespace bot24::wording
