#include "bot/wording/wording.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "bot/wording/daily.hpp"
#include "bot/wording/league.hpp"
#include "bot/wording/marks.hpp"
#include "bot/wording/mistakes.hpp"
#include "bot/wording/rankings.hpp"
#include "bot/wording/rounds.hpp"
#include "bot/wording/solutions.hpp"
#include "bot/wording/teaching.hpp"

namespace bot24::wording {
namespace {

Suggestion suggestion_of(const ReplyWriter& writer, std::string_view text) {
  std::vector<std::string> words;
  boost::split(words, text, boost::is_space());
  for (auto& part : words) {
    if (part.find('.') != std::string::npos) part = writer.word(part);
  }
  return writer.suggest(words.front(),
                        fmt::to_string(fmt::join(words.begin() + 1, words.end(), " ")));
}

Kind kind_of(game::Notice::Tone tone) {
  using enum game::Notice::Tone;
  switch (tone) {
    case question:
    case private_question: return Kind::settings;
    case late: return Kind::late;
    case round_over: return Kind::round_over;
    case paused: return Kind::paused;
    case league: return Kind::league;
    case help: return Kind::help;
    default: return Kind::error;
  }
}

}  // namespace

Reply word(const ReplyWriter& writer, const game::Notice& notice) {
  using Tone = game::Notice::Tone;
  std::vector<Suggestion> suggestions;
  suggestions.reserve(notice.suggestions.size());
  for (const auto text : notice.suggestions) suggestions.push_back(suggestion_of(writer, text));
  Arguments arguments = notice.arguments;
  if (!suggestions.empty()) arguments.emplace_back("command", suggestions.front().command);
  if (notice.tone == Tone::private_question && writer.venue().has_members) suggestions.clear();
  Reply reply =
      writer.reply(kind_of(notice.tone), {writer.say(notice.key, arguments)}, suggestions);
  if (notice.tone == Tone::private_question) reply.is_private = true;
  if (notice.tone == Tone::call_for_vote) reply.is_private = false;
  return reply;
}

Reply word(const ReplyWriter& writer, const game::Outcome& outcome) {
  std::vector<std::string> people;
  ReplyWriter noting = writer;
  noting.named = &people;
  const auto with_rules = [&](const auto& what) {
    Reply told = word(noting, what);
    if constexpr (requires { what.exercise; }) {
      if (what.exercise.restrictions.any()) told.rules = game::names_of(what.exercise.restrictions);
    }
    return told;
  };
  Reply reply = visit(with_rules, outcome);
  if (!people.empty()) reply.people = std::move(people);
  return reply;
}

}  // namespace bot24::wording
