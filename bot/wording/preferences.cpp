#include <fmt/format.h>

#include "bot/chat/names.hpp"
#include "bot/wording/wording.hpp"

namespace bot24::wording {
namespace {

const std::string& on_or_off(const ReplyWriter& writer, bool on) {
  return writer.word(on ? "option.on" : "option.off");
}

const std::string& listen_word(const ReplyWriter& writer, game::Listen listen) {
  if (listen == game::Listen::commands) return writer.word("listen.commands");
  return writer.word(listen == game::Listen::off ? "listen.off" : "listen.all");
}

std::string text_of_hours(const ReplyWriter& writer, const game::Hours& hours) {
  if (hours.is_all_day()) return writer.word("option.all_day");
  const auto clock = [](std::chrono::minutes time) {
    return fmt::format("{:02}:{:02}", time.count() / 60, time.count() % 60);
  };
  return clock(hours.from) + "-" + clock(hours.to);
}

}  // namespace

Reply word(const ReplyWriter& writer, const outcome::OutsideHours& closed) {
  return writer.reply(Kind::error, {writer.say("notice.outside_hours",
                                               {{"hours", text_of_hours(writer, closed.hours)}})});
}

Reply word(const ReplyWriter& writer, const outcome::Settings& settings) {
  const game::ChatSettings& values = settings.values;
  std::vector<std::string> lines{
      writer.say(settings.changed ? "settings.changed" : "settings.heading")};
  const auto show = [&](const std::string& key, const std::string& value) {
    lines.push_back(
        writer.say("settings.line", {{"key", writer.word("setting." + key)}, {"value", value}}));
  };
  const auto time_or_off = [&](std::optional<int> seconds) {
    return seconds.value_or(0) == 0 ? on_or_off(writer, false)
                                    : writer.count("unit.seconds", *seconds);
  };
  show("language",
       values.language.empty() ? writer.say("settings.automatic") : writer.say("common.language"));
  show("level", writer.level(values.level));
  show("seconds", time_or_off(values.seconds));
  if (writer.in_group() || values.pause > 0) show("pause", time_or_off(values.pause));
  show("cards", std::to_string(values.highest_card));
  show("powers", on_or_off(writer, values.powers));
  show("traps", on_or_off(writer, values.traps));
  show("zone", writer.zone(values.zone));
  if (writer.in_group() || !values.hours.is_all_day())
    show("hours", text_of_hours(writer, values.hours));
  if (writer.in_group()) {
    show("start", writer.word(values.admins_start ? "starter.admins" : "starter.anyone"));
    show("listen", listen_word(writer, values.listen));
  }

  const auto offer = [&](const std::string& key, const std::string& value) {
    return writer.suggest("set", writer.word("setting." + key) + " " + value);
  };
  std::vector<Suggestion> suggestions;
  if (writer.in_group() && values.listen == game::Listen::off) {
    suggestions = {offer("listen", listen_word(writer, game::Listen::all))};
  } else if (settings.changed) {
    suggestions = {writer.suggest("play")};
  } else {
    const auto level = values.level == game::Level::hard ? game::Level::any : game::Level::hard;
    suggestions = {offer("level", writer.level(level)),
                   offer("traps", on_or_off(writer, !values.traps))};
  }
  return writer.reply(Kind::settings, lines, std::move(suggestions));
}

Reply word(const ReplyWriter& writer, const outcome::Named& named) {
  const auto text = named.awaits_approval
                        ? writer.say("settings.named_for_review")
                        : writer.say("settings.named", {{"name", writer.name(named.player)}});
  return writer.reply(Kind::settings, {text}, {writer.suggest("play"), writer.suggest("top")});
}

Reply word(const ReplyWriter& writer, game::NameRefusal refusal) {
  return writer.reply(Kind::error, {writer.say(chat::key_of(refusal))});
}

Reply word(const ReplyWriter& writer, const outcome::Forgotten& /*forgotten*/) {
  Reply reply = writer.reply(Kind::settings, {writer.say("settings.forgotten")});
  reply.forgotten = true;
  return reply;
}

}  // namespace bot24::wording
