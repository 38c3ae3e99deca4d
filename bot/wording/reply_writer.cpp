#include "bot/wording/reply_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bot/wording/levels.hpp"
#include "bot/wording/name_marks.hpp"

namespace bot24::wording {

std::string ReplyWriter::count(std::string_view key, std::int64_t count) const {
  return say(key, {{"count", std::to_string(count)}});
}

std::string ReplyWriter::list(const std::vector<std::string>& items) const {
  std::string text;
  for (std::size_t place = 0; place < items.size(); ++place) {
    if (place > 0) text += say(place + 1 < items.size() ? "common.comma" : "rule.and");
    text += items[place];
  }
  return text;
}

std::string ReplyWriter::level(game::Level level) const { return word(key_of(level)); }

std::string ReplyWriter::zone(const std::string& name) const {
  return name == "Asia/Shanghai" ? say("common.china_time") : name;
}

std::string ReplyWriter::span(game::Duration duration) const {
  using namespace std::chrono;
  if (duration >= hours{2}) return count("unit.hours", floor<hours>(duration).count());
  if (duration >= minutes{3}) return count("unit.minutes", floor<minutes>(duration).count());
  // Rounded up, so that nobody is told that they were 0 s late.
  const auto tenths = (duration.count() + 99) / 100;
  const bool precise = duration < minutes{1} && tenths % 10 != 0;
  if (!precise && tenths > 0) return count("unit.seconds", (tenths + 9) / 10);
  return say(
      "unit.seconds",
      {{"count", fmt::format("{}.{}", tenths / 10, std::max<std::int64_t>(tenths % 10, 1))}});
}

std::string ReplyWriter::name(const game::Person& person) const {
  const auto place =
      static_cast<std::size_t>(std::ranges::find(*named, person.id) - named->begin());
  if (place == named->size()) named->push_back(person.id);
  return name_mark(place);
}

std::string ReplyWriter::slash() const {
  // In a group, only a `/` is sure to reach the bot.
  if (strict_) return (venue_->has_members ? "/24" : say("common.call")) + " ";
  return venue_->has_members ? "/" : "";
}

std::string ReplyWriter::to(const game::Person& person, const std::string& text) const {
  return venue_->has_members ? say("common.to", {{"name", name(person)}, {"text", text}}) : text;
}

Suggestion ReplyWriter::suggest(std::string_view command, const std::string& option,
                                const std::string& detail) const {
  std::string label = word(std::string("command.").append(command));
  if (!option.empty()) label.append(" ").append(option);
  std::string text = slash() + label;
  if (!detail.empty()) text.append(" ").append(detail);
  return {std::move(label), std::move(text)};
}

Suggestion ReplyWriter::suggest_as(std::string_view key, const Suggestion& suggestion) const {
  return {say(std::string("label.").append(key)), suggestion.command};
}

Reply ReplyWriter::reply(Kind kind, const std::vector<std::string>& lines,
                         std::vector<Suggestion> suggestions,
                         std::optional<game::Puzzle> puzzle) const {
  Reply reply{kind, {}, catalogue_->language(), std::move(suggestions), std::move(puzzle)};
  for (const auto& line : lines) {
    if (line.empty()) continue;
    if (!reply.text.empty()) reply.text += '\n';
    reply.text += line;
  }
  return reply;
}

}  // namespace bot24::wording
