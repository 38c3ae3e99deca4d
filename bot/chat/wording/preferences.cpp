#include "bot/chat/wording/outcomes.hpp"

namespace bot24::chat::wording {
namespace {

const std::string& on_or_off(const Speaker& speaker, bool on) {
  return speaker.word(on ? "option.on" : "option.off");
}

const std::string& listen_word(const Speaker& speaker, game::Listen listen) {
  if (listen == game::Listen::commands) return speaker.word("listen.commands");
  return speaker.word(listen == game::Listen::off ? "listen.off" : "listen.all");
}

}  // namespace

Reply word(const Speaker& speaker, const outcome::Settings& settings) {
  const game::ChatSettings& values = settings.values;
  std::vector<std::string> lines{
      speaker.say(settings.changed ? "settings.changed" : "settings.heading")};
  const auto show = [&](const std::string& key, const std::string& value) {
    lines.push_back(
        speaker.say("settings.line", {{"key", speaker.word("setting." + key)}, {"value", value}}));
  };
  const int seconds = values.seconds.value_or(0);
  show("language", values.language.empty() ? speaker.say("settings.automatic")
                                           : speaker.say("common.language"));
  show("level", speaker.level(values.level));
  show("seconds",
       seconds == 0 ? on_or_off(speaker, false) : speaker.count("unit.seconds", seconds));
  show("cards", std::to_string(values.highest_card));
  show("powers", on_or_off(speaker, values.powers));
  show("traps", on_or_off(speaker, values.traps));
  show("zone", speaker.zone(values.zone));
  if (speaker.in_group()) show("listen", listen_word(speaker, values.listen));

  const auto offer = [&](const std::string& key, const std::string& value) {
    return speaker.suggest("set", speaker.word("setting." + key) + " " + value);
  };
  std::vector<Suggestion> suggestions;
  if (speaker.in_group() && values.listen == game::Listen::off) {
    suggestions = {offer("listen", listen_word(speaker, game::Listen::all))};
  } else if (settings.changed) {
    suggestions = {speaker.suggest("play")};
  } else {
    const auto level = values.level == game::Level::hard ? game::Level::any : game::Level::hard;
    suggestions = {offer("level", speaker.level(level)),
                   offer("traps", on_or_off(speaker, !values.traps))};
  }
  return speaker.reply(Kind::settings, lines, std::move(suggestions));
}

Reply word(const Speaker& speaker, const outcome::Named& named) {
  return speaker.reply(Kind::settings, {speaker.say("settings.named", {{"name", named.name}})},
                       {speaker.suggest("play"), speaker.suggest("top")});
}

Reply word(const Speaker& speaker, const outcome::Forgotten& /*forgotten*/) {
  return speaker.reply(Kind::settings, {speaker.say("settings.forgotten")});
}

}  // namespace bot24::chat::wording
